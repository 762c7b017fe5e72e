"""The names in their code that we set: the data and the number of rounds."""

import ast
from collections.abc import Iterator

from .loading import Module
from .options import Options
from .outline import (
    Definition,
    Function,
    Loop,
    Outline,
    changed_by,
    flattened,
    is_one,
    last_name,
    names_in,
)
from .roles import DATA, data_role, fetches_data, role_of, words_of

# The rows together with their labels, in our names.
JOINED = ("table", "pairs", "frame", "our_labels_first", "our_records", "(X, y)")
MOST_AFTER = 10  # statements that use the results of a script's loop


def passed_to(name: str, parameters: list[str], outline: Outline) -> Iterator[tuple[str, ast.expr]]:
    """Each argument of the file's own calls of this function, with its parameter."""
    for call in ast.walk(outline.tree):
        if isinstance(call, ast.Call) and last_name(call.func) == name:
            yield from zip(parameters, call.args)
            yield from ((keyword.arg, keyword.value) for keyword in call.keywords if keyword.arg)


def constants_of(name: str, outline: Outline) -> list[str]:
    """The numbers and texts that are assigned to a variable of this name, anywhere in the file."""
    return [
        ast.unparse(node.value)
        for node in ast.walk(outline.tree)
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant)
        if ast.unparse(node.targets[0]) == name
    ]


def words_for(name: str, outline: Outline) -> list[str]:
    """The texts that this name is compared with, or that it picks from a dictionary."""
    words: list[object] = []
    for node in outline.nodes:
        match node:
            case ast.Compare(left, [ast.Eq()], [ast.Constant(word)]) if last_name(left) == name:
                words.append(word)
            case ast.Subscript(ast.Call(keywords=keywords), key) if last_name(key) == name:
                words += [keyword.arg for keyword in keywords]
            case ast.Subscript(ast.Dict(keys), key) if last_name(key) == name:
                words += [getattr(key, "value", None) for key in keys]
    return [repr(word) for word in words if isinstance(word, str)]


def round_names(outline: Outline, loop: Loop) -> set[str]:
    """The names that hold the number of rounds: in the loop, and in the author's calls of it."""
    names = with_sources(loop.bounds, outline)
    for owner in loop.within:
        is_class = isinstance(owner, ast.ClassDef)
        for function in (
            f for f in (owner.body if is_class else [owner]) if isinstance(f, Function)
        ):
            parameters = [a.arg for a in function.args.args if a.arg != "self"]
            called = owner.name if function.name == "__init__" else function.name
            for name, value in passed_to(called, parameters, outline):
                if isinstance(value, ast.Name) and (name in loop.bounds or role_of(name) == "T"):
                    names.add(value.id)
    shares = (n.right for n in outline.nodes if isinstance(n, ast.BinOp) and is_share(n))
    return names.difference(map(last_name, shares))  # the N of 1 / N counts rows too


def is_share(node: ast.BinOp) -> bool:
    return isinstance(node.op, ast.Div) and is_one(node.left)


def with_sources(names: set[str], outline: Outline) -> set[str]:
    """These names, and each `n` of a `self.T = n` that sets one of them."""
    sources = set()
    for node in ast.walk(outline.tree):
        match node:
            case ast.Assign([ast.Attribute(attr=name)], ast.Name(source)) if name in names:
                sources.add(source)
            case ast.AnnAssign(ast.Attribute(attr=name), _, ast.Name(source)) if name in names:
                sources.add(source)
    return names | sources


def only_counts(name: str, outline: Outline) -> bool:
    """Is this name, or an attribute like it, used for nothing but copying and `range`?"""
    nodes = outline.nodes
    harmless: list[ast.expr] = []
    for node in nodes:
        match node:
            case ast.Call(ast.Name("range"), arguments):
                harmless += arguments
            case ast.Assign([target], value) if last_name(target) == name:
                harmless.append(value)
    reads = (node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Load))
    return all(node in harmless for node in reads if last_name(node) == name)


def with_labels_joined(given: dict[str, str]) -> Iterator[dict[str, str]]:
    """A script's globals as guessed, and then with rows that carry their labels."""
    yield given
    for joined in JOINED:
        instead = {"X": joined, "X_test": joined, "y_test": "y"}
        yield {name: instead.get(value, value) for name, value in given.items()}


def given_globals(module: Module, options: Options) -> dict[str, str]:
    """Their global variables that hold the data. Where there is an X, `data` is not the rows."""
    given: dict[str, str] = {}
    for role in DATA:
        names = sorted(name for name in module.variables if data_role(name, strictly=True) == role)
        lettered = [name for name in names if role[0].lower() in words_of(name)]
        given |= dict.fromkeys(lettered or names, role)
    for statement in flattened(module.source.tree.body):
        match statement:
            case ast.Assign([ast.Tuple([a, b, c, d])], ast.Call(called)):
                if last_name(called) == "train_test_split":
                    given |= dict(zip(map(last_name, (a, c, b, d)), DATA))
    return given | {k: value for k, value in options.arguments.items() if k in module.variables}


def script_parts(outline: Outline, loop: Loop) -> tuple[list[ast.stmt], list[ast.stmt]]:
    """For a loop that stands in a script: what comes before it, and what later uses its results."""
    statements = list(flattened(outline.tree.body, around=loop.node))
    at = statements.index(loop.node)
    later_definitions = [s for s in statements[at:] if isinstance(s, Definition)]
    later = [s for s in statements[at + 1 :] if not isinstance(s, Definition)]
    results, users = changed_by(loop.node), list[ast.stmt]()
    for statement in later:
        if results & names_in(statement) and len(users) < MOST_AFTER:
            results |= changed_by(statement)
            users.append(statement)
    after, needed = [], set[str]()
    for statement in reversed(later):
        if statement in users or (needed & changed_by(statement) and not fetches_data(statement)):
            needed |= names_in(statement)
            after.append(statement)
    return statements[:at] + later_definitions, after[::-1]
