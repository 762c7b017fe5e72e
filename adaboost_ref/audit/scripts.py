"""Which statements of the author's program to run, so as to reach the loop."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from .outline import Definition, Function, Loop, Outline, changed_by, flattened, has, last_name
from .top_level import Import

MOST_STARTS = 3  # functions of one file that we may start from


class Script(NamedTuple):
    """Statements to run in turn. The `asides` set nothing that the training is seen to read."""

    statements: list[ast.stmt]
    asides: set[ast.stmt]
    start: str = ""  # the function whose body it is, if the file's top level does not call that


def scripts_of(tree: ast.Module, outline: Outline, loop: Loop) -> Iterator[Script]:
    """The top level; then each function that needs no arguments, as a menu or a test calls it."""
    top = list(flattened(tree.body))
    plain = [s for s in top if not isinstance(s, Definition | Import)]
    functions = {s.name: s for s in top if isinstance(s, Function)}
    starts = {
        name: function
        for name, function in functions.items()
        if len(function.args.args) == len(function.args.defaults)
        if loop.node in outline.mentioned(function)
    }
    if script := leading_part(plain, outline, loop):
        main = starts.pop(called_by(script.statements[-1]), None)
        opened = [*script.statements[:-1], *body_of(main, outline, loop)] if main else []
        yield leading_part(opened, outline, loop) or script
    preamble = [s for s in plain if loop.node not in outline.mentioned(s)]
    for function in sorted(starts.values(), key=lambda f: len(outline.mentioned(f)))[:MOST_STARTS]:
        if script := leading_part(preamble + body_of(function, outline, loop), outline, loop):
            yield script._replace(start=function.name)


def called_by(statement: ast.stmt) -> str:
    match statement:
        case ast.Expr(ast.Call(ast.Name(name), [], [])):
            return name
    return ""


def body_of(function: Function, outline: Outline, loop: Loop) -> list[ast.stmt]:
    """As top-level statements, so that one may fail alone; or else a call of it."""
    body = list(flattened(function.body))
    exits = [s for s in body if has(s, ast.Return) and not isinstance(s, Definition)]
    if function.args.args or any(loop.node in outline.mentioned(s) for s in exits):
        return ast.parse(f"{function.name}()").body
    return [statement for statement in body if statement not in exits]


def leading_part(statements: list[ast.stmt], outline: Outline, loop: Loop) -> Script | None:
    """Up to the last statement that may lead to the loop."""
    kept: list[ast.stmt] = []
    asides, needed = set(), set[str]()
    for statement in reversed(statements):
        nodes = outline.mentioned(statement)
        defines = isinstance(statement, Definition | Import)
        if (loop.node in nodes and not defines) or needed & changed_by(statement):
            needed |= {last_name(node) for node in nodes if isinstance(node, ast.Name)}
        elif not needed:
            continue
        elif not defines:
            asides.add(statement)
        kept.append(statement)
    return Script(kept[::-1], asides) if kept else None
