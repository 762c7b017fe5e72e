"""Put our data into the training's own variables, whatever its code loads or prepares for them.

Before the loop, `X = load(path)` becomes: try that, and then set X to ours if the call pins it.
"""

import ast
from collections.abc import Iterable, Iterator
from functools import cache

from .adapting import parsed
from .outline import Function, Loop, Outline, called_name, last_name
from .roles import data_role

PIN = "if {0!r} in __pins__: {0} = __pins__[{0!r}]"
ATTEMPT = "try: pass\nexcept Exception as __error__: __pass_over__(__error__, {!r})"


def variables(nodes: Iterable[ast.AST], use: type[ast.AST] = ast.AST) -> set[str]:
    """Those that are mentioned, or only those that are used in this way, as `x` or `self.x`."""
    found = set()
    for node in nodes:
        match node:
            case ast.Name(name, how) if isinstance(how, use):
                found.add(name)
            case ast.Attribute(ast.Name("self"), name, how) if isinstance(how, use):
                found.add(f"self.{name}")
    return found - {"self"}


def altered_by(statement: ast.AST) -> set[str]:
    """The variables that it sets, sets a part of, or calls a method of for its effect."""
    wholes = []
    for node in ast.walk(statement):
        match node:
            case ast.Subscript(whole, _, ast.Store()) | ast.Expr(ast.Call(ast.Attribute(whole))):
                wholes.append(whole)
    return variables(ast.walk(statement), ast.Store) | variables(wholes)


def preparers(loop: Loop) -> list[Function]:
    """The constructor of the loop's class, and the function that holds the loop."""
    members = (s for d in loop.within if isinstance(d, ast.ClassDef) for s in d.body)
    makers = [s for s in members if isinstance(s, Function) and s.name == "__init__"]
    return list(dict.fromkeys([*makers, *filter(None, [loop.owner])]))


def preparations(block: ast.AST, loop: Loop) -> Iterator[ast.stmt]:
    """Its statements up to the loop, or up to a call of the function that holds that."""
    owner = loop.owner.name if loop.owner else None
    for statement in (s for s in ast.iter_child_nodes(block) if isinstance(s, ast.stmt)):
        nodes = list(ast.walk(statement))
        if statement is not loop.node and loop.node in nodes:
            yield from preparations(statement, loop)
        if loop.node in nodes or (block not in loop.within and owner in {*map(called_name, nodes)}):
            return
        yield statement


@cache
def pins_of(outline: Outline, loop: Loop) -> dict[ast.stmt, set[str]]:
    """The variables that may be pinned as each preparer begins, and after each preparation."""
    called = {ast.unparse(node.func) for node in outline.nodes if isinstance(node, ast.Call)}
    reached = {node for function in preparers(loop) for node in outline.reached(function)}
    used = variables(reached & {node for holder in loop.within for node in ast.walk(holder)})
    stored = {last_name(n) for n in outline.nodes if isinstance(getattr(n, "ctx", 0), ast.Store)}
    attributes = {name for name in used if name != bare(name) and bare(name) in stored}
    found: dict[ast.stmt, set[str]] = {}
    for function in preparers(loop):
        parameters = {node.arg for node in function.args.args}
        statements = list(preparations(function, loop))
        own = parameters.union(*(variables(ast.walk(s), ast.Store) for s in statements))
        outer = (s.names for s in ast.walk(function) if isinstance(s, ast.Global | ast.Nonlocal))
        held = attributes if "self" in parameters else set()
        names = (own | held).difference(called, {"self"}, altered_by(loop.node), *outer)
        found[function] = names - parameters
        for statement in statements:
            may_set_any = any(called_name(node) for node in ast.walk(statement))
            found[statement] = names & (altered_by(statement) | (held if may_set_any else set()))
    return found


def data_among(names: Iterable[str]) -> dict[str, str]:
    """
    >>> data_among({"self.img_features", "labels_val", "n_rows"})
    {'labels_val': 'y_test', 'self.img_features': 'X'}
    """
    return {name: role for name in sorted(names) if (role := data_role(bare(name)))}


def bare(name: str) -> str:
    return name.removeprefix("self.")


class Pinner(ast.NodeTransformer):
    """Rewrites a copy of their tree, whose statements it knows by where they begin."""

    def __init__(self, pins: dict[ast.stmt, set[str]]) -> None:
        self.pins = {(node.lineno, node.col_offset): names for node, names in pins.items()}

    def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
        if not isinstance(node, ast.stmt):
            return node
        names = self.pins.get((node.lineno, node.col_offset))
        self.generic_visit(node)
        if names is None or isinstance(node, ast.Global | ast.Nonlocal):
            return node
        pins = parsed("\n".join(map(PIN.format, sorted(names))), node)
        if isinstance(node, Function):
            node.body[:0] = pins
            return node
        [attempt] = parsed(ATTEMPT.format(altered_by(node)), node)
        assert isinstance(attempt, ast.Try)
        attempt.body = [node]
        return [attempt, *pins]
