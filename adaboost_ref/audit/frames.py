"""A DataFrame of our rows, whose columns go by the names that their code uses."""

import ast
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle
from typing import Any, NamedTuple

from .outline import last_name
from .roles import role_of, words_of

OUTCOMES = {"class", "output", "outcome", "result", "category", "diagnosis", "species"}


class Columns(NamedTuple):
    features: list[str]
    weights: list[str]  # only those that it expects to find; it makes the others itself
    label: str

    def names(self, width: int) -> list[str]:
        """Of the features: all of theirs, and then ours up to this many."""
        return padded(self.features, width)[: max(width, len(self.features))]


def padded(names: Sequence[str], count: int) -> list[str]:
    """These names, and then x1, x2 and so on up to this count, each once."""
    return list(dict.fromkeys([*names, *(f"x{j}" for j in range(1, count + 1))]))


@cache
def columns_in(code: ast.AST) -> Columns:
    uses = sorted(mentions(code), key=lambda use: use[0])
    firsts = {name: how for _, name, how in reversed(uses)}
    names = [name for name in dict.fromkeys(name for _, name, _ in uses) if firsts[name] != "set"]
    dropped = [name for _, name, how in uses if how == "dropped" and role_of(name) != "D"]
    compared = [name for _, name, how in uses if how == "compared"]
    labels = [n for n in firsts if role_of(n) == "y" or OUTCOMES.intersection(words_of(n))]
    labels.sort(key=lambda name: (name not in names, name not in dropped, len(words_of(name))))
    declared = [name for _, name, how in uses if how == "labels"]
    return Columns(
        [name for name in reversed(firsts) if role_of(name) == "X"],
        [name for name in names if role_of(name) == "D"],
        next(iter(declared + labels + dropped + compared), "y"),
    )


def mentions(code: ast.AST) -> Iterator[tuple[int, str, str]]:
    """Each text that may name a column: its line, and how it is used."""
    for node in ast.walk(code):
        match node:
            case ast.Subscript(
                _, ast.Constant(str(name)) | ast.Tuple([_, ast.Constant(str(name))])
            ):
                yield node.lineno, name, "read" if isinstance(node.ctx, ast.Load) else "set"
            case ast.Compare(ast.Subscript(_, ast.Constant(str(name))), [ast.Eq() | ast.NotEq()]):
                yield node.lineno, name, "compared"
            case ast.Assign([target], ast.Constant(str(name))):
                if role_of(last_name(target)) in ("y", "column"):
                    yield node.lineno, name, "labels"
            case ast.Call(called, arguments, keywords) if last_name(called) in ("drop", "pop"):
                given = [*arguments[:1], *(k.value for k in keywords if k.arg == "columns")]
                texts = (getattr(part, "value", None) for v in given for part in ast.walk(v))
                yield from ((node.lineno, t, "dropped") for t in texts if isinstance(t, str))


def frame(pandas: Any, names: Columns, X: Sequence[Sequence[float]], y: Sequence[int]) -> Any:
    """The labels come last."""
    columns: dict[str, Any] = dict(zip(names.names(len(X[0])), cycle(zip(*X))))
    return pandas.DataFrame(columns | dict.fromkeys(names.weights, 1 / len(y)) | {names.label: y})
