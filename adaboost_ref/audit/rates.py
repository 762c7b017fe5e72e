"""Find the learning rate in their code, so that it can be run at ours."""

import ast
import re
from collections.abc import Iterator

from .outline import Loop, Outline, called_name, is_log_odds, is_operation, last_name
from .roles import is_rate

OF_ROWS = r"^(y|h|g)(_|$)|pred|label"
SCALED = r"^log|^exp|alpha|beta|weight|say|coef"


def rates_of(outline: Outline, loop: Loop) -> set[str]:
    """What multiplies the log of the odds, and whatever else scales a round and says "rate"."""
    nodes = outline.reached(loop.node)
    named = {key for node in filter(scales, nodes) for key in keys_in(node) if is_rate(key)}
    # In an update that works α out on the spot, the other factors are y and h.
    updates = {part for node in nodes if called_name(node) == "exp" for part in ast.walk(node)}
    products = [list(factors(n)) for n in nodes if is_operation(n, ast.Mult) and n not in updates]
    alphas = (parts for parts in products if any(map(holds_log_odds, parts)))
    varying = {key_of(node) for node in nodes if isinstance(getattr(node, "ctx", 0), ast.Store)}
    fixed = {key_of(part) for parts in alphas for part in parts} - varying - {""}
    return named | {name for name in fixed if not re.search(OF_ROWS, name.lower())}


def scales(node: ast.AST) -> bool:
    """Is it a simple statement about α or the update, and not about a grid of thresholds?"""
    is_simple = isinstance(node, ast.stmt) and not hasattr(node, "body")
    return is_simple and any(re.search(SCALED, key.lower()) for key in keys_in(node))


def key_of(node: ast.AST) -> str:
    """`lr` for `lr`, `args.lr` and `config["lr"]`."""
    match node:
        case ast.Subscript(_, ast.Constant(str(key))):
            return key
    return last_name(node)


def keys_in(node: ast.AST) -> set[str]:
    return set(map(key_of, ast.walk(node)))


def factors(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
        yield from (*factors(node.left), *factors(node.right))
    else:
        yield node


def holds_log_odds(node: ast.AST) -> bool:
    return any(map(is_log_odds, ast.walk(node)))
