"""The shapes in which code may expect its data: arrays, lists, a DataFrame, and so on."""

import ast
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from .roles import role_of

LABELS = {"signs": (-1, 1), "bits": (0, 1), "classes": (0, 1, 2)}
NAMES = [f"x{j}" for j in range(1, 2001)]
SIDE = 6  # of an image


class Form(NamedTuple):
    """How to hand over the rows, their labels, one row, and a vector of weights."""

    name: str
    rows: Callable[[Any], Any]
    labels: Callable[[Any], Any]
    row: Callable[[Any], Any]
    features: int = 2
    decoded: Callable[[Any], Any] = lambda answers: answers  # their answers, as numbers
    change: str = ""  # what was done to the features

    def __str__(self) -> str:
        return self.name + self.change


def forms(numpy: Any, pandas: Any) -> list[Form]:
    """The forms that can be made with the packages that their code imports, the commonest first."""
    found = [
        Form("lists", nested, list, list),
        Form("lists, with one feature", first_column, list, lambda row: row[0], 1),
        Form("lists, with one column", nested, list, list, 1),
    ]
    if numpy:
        array = numpy.array

        def floats(values: Sequence[float]) -> Any:
            return array(values, dtype=None if isinstance(values[0], str | bool) else float)

        def column(values: Sequence[float]) -> Any:
            return floats(values).reshape(-1, 1)

        found = [
            Form("arrays", array, floats, array),
            Form("arrays, with integer labels", array, array, array),
            *found[:1],
            Form("arrays, with the labels as a column", array, column, array),
            Form("arrays, with a column of integers", array, lambda y: array(y)[:, None], array),
            Form("a matrix and a list", numpy.asmatrix, list, array),
            Form("matrices, with the labels as a row", numpy.asmatrix, numpy.asmatrix, array),
            Form("matrices", numpy.asmatrix, lambda y: numpy.asmatrix(column(y)), numpy.asmatrix),
            Form("arrays, with one feature", lambda X: array(X)[:, 0], floats, lambda x: x[0], 1),
            Form("arrays, with one column", array, floats, array, 1),
            *found[1:],
            Form("arrays, with a column for each row", lambda X: array(X).T, floats, array),
            Form("arrays, all transposed", lambda X: array(X).T, lambda y: column(y).T, column),
        ]
    found.append(Form("dictionaries", lambda X: list(map(by_position, X)), list, by_position))
    if pandas:
        labels = partial(pandas.Series, name="y")
        found.insert(2, Form("a DataFrame", pandas.DataFrame, labels, pandas.Series))
        found.append(named_form(pandas, NAMES))
        if numpy:
            found.append(Form("a DataFrame and a column", pandas.DataFrame, column, pandas.Series))
        found.append(Form("two DataFrames", pandas.DataFrame, pandas.DataFrame, pandas.Series))
    return found


def image_forms(numpy: Any) -> list[Form]:
    """Each row as a small picture, whose corners are bright where its features are large."""

    def image(row: Sequence[float]) -> Any:
        corners = numpy.resize(numpy.array(row, dtype=float), (2, 2)) * [[1, -1], [1, 1]]
        return numpy.kron(corners, numpy.ones((SIDE // 2,) * 2)).cumsum(0).cumsum(1)

    return [
        Form("a list of images", lambda X: list(map(image, X)), numpy.array, image),
        Form("an array of images", lambda X: numpy.array(list(map(image, X))), numpy.array, image),
    ]


def in_booleans(form: Form) -> Form:
    """The same, for code that asks whether a feature `is True`."""
    return converted(form, "booleans", bool)


def in_text(form: Form) -> Form:
    """The same, for code that takes its categories as they come from a file."""
    return converted(form, "texts", "{:g}".format)


def converted(form: Form, kind: str, convert: Callable[[float], Any]) -> Form:
    """With each feature converted. The labels in a table are no floats, and stay as they are."""

    def rows(X: Sequence[Sequence[Any]]) -> Any:
        return form.rows([[convert(v) if type(v) is float else v for v in row] for row in X])

    return form._replace(change=f" of {kind}", rows=rows)


def widened(form: Form, width: int) -> Form:
    """The same, with the features repeated, for code that fixes their number."""

    def rows(X: Sequence[Sequence[float]]) -> Any:
        return form.rows([[row[j % len(row)] for j in range(width)] for row in X])

    return form._replace(change=f", {width} features wide", rows=rows)


def named_form(pandas: Any, names: Sequence[str]) -> Form:
    """Rows whose features go by the first of these names."""
    return Form(
        "a DataFrame with named columns",
        lambda X: pandas.DataFrame(X, columns=names[: len(X[0])]),
        partial(pandas.Series, name="y"),
        lambda row: pandas.Series(row, names[: len(row)]),
    )


def form_of_theirs(rows: Any, classes: list[Any]) -> Form:
    """Rows that their code made, which go by their numbers, and labels that may be text."""
    indexable = getattr(rows, "iloc", rows)
    codes = dict(zip(classes, (-1, 1) if len(classes) == 2 else range(len(classes))))

    def decoded(answers: Any) -> Any:
        labels = plain_list(answers)
        return [codes[label] for label in labels] if {*labels} <= {*codes} and labels else answers

    return Form("its own", lambda _: rows, list, lambda row: indexable[row[0]], decoded=decoded)


def plain_list(values: Any) -> list[Any]:
    """The numbers or texts in a list, array, column or Series; and none for anything else."""
    flat = values.__array__().ravel().tolist() if hasattr(values, "__array__") else values
    if not isinstance(flat, list | tuple):
        return []
    items = [v.item() if getattr(v, "size", 0) == 1 else v for v in flat]
    return items if all(isinstance(item, int | float | str) for item in items) else []


def wants_categories(code: Iterable[ast.AST]) -> bool:
    """Does it ask what a feature equals, as in `data[feature] == 0`, and never what it exceeds?"""
    tests = {
        type(node.ops[0])
        for node in code
        if isinstance(node, ast.Compare) and any(map(is_feature, (node.left, *node.comparators)))
    }
    return ast.Eq in tests and tests <= {ast.Eq, ast.NotEq}


def is_feature(node: ast.expr) -> bool:
    match node:
        case ast.Subscript(
            ast.Name(rows), ast.Name(column) | ast.Tuple([_, ast.Name(column)])
        ) | ast.Subscript(ast.Subscript(ast.Name(rows), ast.Name()), ast.Name(column)):
            return role_of(rows) == "X" and role_of(column) not in ("y", "column")
    return False


def nested(X: Sequence[Sequence[float]]) -> list[list[float]]:
    return [list(row) for row in X]


def by_position(row: Sequence[float]) -> dict[int, float]:
    return dict(enumerate(row))


def first_column(X: Sequence[Sequence[float]]) -> list[float]:
    return [row[0] for row in X]
