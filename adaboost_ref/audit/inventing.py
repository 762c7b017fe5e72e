"""Our rows as a file, for a program whose own is missing, in the layouts it may expect."""

import ast
import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from itertools import cycle, product
from math import isqrt
from pathlib import Path
from typing import Any, NamedTuple

from .data_files import ARCHIVE
from .frames import columns_in, mentions, padded
from .hints import label_pairs, names_missed, row_counts, widths
from .outline import Outline, called_name
from .roles import data_role
from .samples import main_samples
from .source import Failure

SEPARATORS = (",", " ", "\t", ";", ", ")
USUAL_ROWS, FEW_ROWS = 61, 21
SENTENCE = 15  # words
MOST_LABELS = 8  # of the named columns, those that are tried as the labels


class Layout(NamedTuple):
    """How a file of ours is written."""

    names: tuple[str, ...]  # of the features
    label: str
    has_header: bool
    separator: str
    labels: tuple[Any, ...] = (-1, 1)
    label_first: bool = False
    labels_apart: bool = False  # in a file whose name says so
    rows: int = USUAL_ROWS
    levels: tuple[tuple[str, ...], ...] = ()  # the words of each feature, in place of numbers
    sentence: bool = False  # is each feature a word, and the row's features one cell?

    def write(self, path: Path, name: str, variant: int) -> None:
        if path.suffix.lower() == ARCHIVE:
            import_module("numpy").savez(path, **self.arrays(variant))
        else:
            path.write_text(self.text(name, variant), "utf-8")

    def arrays(self, variant: int) -> dict[str, Any]:
        """Named as MNIST's are. A square number of features makes each row a picture."""
        sample, width = main_samples(self.rows, 3)[variant], len(self.names)
        rows = [[noisy(sample.X, i, j) for j in range(width)] for i in range(self.rows)]
        shape = (isqrt(width),) * 2 if isqrt(width) ** 2 == width else (width,)
        X = import_module("numpy").reshape(rows, (-1, *shape))
        y = [self.labels[k] for k in sample.classes]
        return {"x_train": X, "y_train": y, "x_test": X[:USUAL_ROWS], "y_test": y[:USUAL_ROWS]}

    def text(self, name: str, variant: int) -> str:
        """The file of this name. Each variant has other rows."""
        sample = main_samples(self.rows, 3)[variant]
        table = [[*self.names, self.label]] * self.has_header
        for i, k in enumerate(sample.classes):
            row = (noisy(sample.X, i, j) for j in range(len(self.names)))
            values = zip(row, cycle(self.levels or [()]))
            cells = [words[int(v) * len(words) // 11] if words else f"{v:g}" for v, words in values]
            table.append([*([" ".join(cells)] if self.sentence else cells), str(self.labels[k])])
        if self.labels_apart:
            part = slice(-1, None) if data_role(name) in ("y", "y_test") else slice(-1)
            table = [cells[part] for cells in table]
        ordered = ([cells[-1], *cells[:-1]] if self.label_first else cells for cells in table)
        return "".join(self.separator.join(cells) + "\n" for cells in ordered)

    def widened(self, width: int) -> "Layout":
        return self._replace(names=tuple(padded(self.names, width)[:width]))


def noisy(X: Sequence[Sequence[float]], i: int, j: int) -> float:
    """Column j of row i. Each column past ours is one of ours, with some rows' values swapped."""
    turn, column = divmod(j, len(X[0]))
    return X[(i + turn * ((i + turn) % 3 == 0)) % len(X)][column]


def first_layouts(code: ast.AST, missing: str) -> list[Layout]:
    """An archive has pictures of 0 and 1, and then enough to hold back a thousand of each."""
    if not missing.lower().endswith(ARCHIVE):
        return [first_layout(code)]
    pixels = 784 if re.search(r"\b(784|28)\b", ast.unparse(code)) else 16
    digits = Layout((), "", False, "", (0, 1)).widened(pixels)
    return [digits, digits._replace(rows=2000 + 2 * USUAL_ROWS)]


def first_layout(code: ast.AST) -> Layout:
    """A column for each name that the program reads, and the separator that it mentions."""
    text, columns = ast.unparse(code), columns_in(code)
    read = dict.fromkeys(name for _, name, how in sorted(mentions(code)) if how != "set")
    names = tuple(name for name in read if name != columns.label)
    has_header = "read_csv" in text and not re.search(r"header=None|names=", text)
    told = (
        s for s in SEPARATORS if re.search(rf"(split\(|sep=|delimiter=){re.escape(repr(s))}", text)
    )
    separator = next(told, "," if "csv" in text else " ")
    layout = Layout(names * has_header, columns.label, has_header, separator)
    return layout.widened(len(layout.names) + 3)


def layouts_near(layout: Layout, outline: Outline, failure: Failure | None) -> Iterator[Layout]:
    """Those that differ in one thing, as far as their code or its failure hints at any."""
    if not layout.sentence:
        yield from sentences(outline)
    if new := [name for name in names_missed(failure) if name not in layout.names]:
        for has_header in (layout.has_header, True):
            yield layout._replace(names=(*new, *layout.names), has_header=has_header)
            yield layout._replace(label=new[0], has_header=has_header)
    for names, levels in declared_columns(outline):
        yield layout._replace(names=names, levels=levels)
        yield layout._replace(names=names[:-1], label=names[-1], levels=levels[:-1])
    pairs = [(-1, 1), *label_pairs(outline), (0, 1), (1, 2)]
    yield from (layout._replace(labels=pair) for pair in pairs)
    columns = (*layout.names, layout.label)
    for name in layout.names[:MOST_LABELS] * layout.has_header:
        names = tuple(other for other in columns if other != name)
        yield from (layout._replace(names=names, label=name, labels=pair) for pair in pairs[:2])
    yield layout._replace(has_header=not layout.has_header)
    yield layout._replace(label_first=not layout.label_first)
    yield layout._replace(labels_apart=not layout.labels_apart)
    yield from (layout._replace(separator=separator) for separator in SEPARATORS)
    yield from map(layout.widened, (2, 1, *widths(outline, failure), 30))
    yield from (layout._replace(rows=rows) for rows in row_counts(outline, failure))
    yield from (layout._replace(levels=(words,)) for words in (("0", "1"), ("a", "b", "c")))


@cache
def sentences(outline: Outline) -> list[Layout]:
    """Lines such as `spam|win a prize`, of the words that the code looks for."""
    calls = (ast.unparse(node) for node in outline.nodes if called_name(node) == "split")
    bars = {bar for call in calls for bar in "|\t" if f"split({bar!r}" in call}
    sought = [node.left for node in outline.nodes if isinstance(node, ast.Compare)]
    listed = (node.elts for node in outline.nodes if isinstance(node, ast.List | ast.Set))
    words = [text for node in sought for text in texts_in([node])]
    words += (text for nodes in listed for text in texts_in(nodes)[:1])
    levels = tuple(("x", "xx", word.strip()) for word in dict.fromkeys(words) if word.strip())
    return [
        Layout((), "", False, bar, pair, True, levels=levels, sentence=True).widened(SENTENCE)
        for bar, pair in product(sorted(bars), label_pairs(outline)[:2])
    ]


@cache
def declared_columns(
    outline: Outline,
) -> list[tuple[tuple[str, ...], tuple[tuple[str, ...], ...]]]:
    """The longest dictionaries of names and their values, and the longest lists of names."""
    found = []
    for node in outline.nodes:
        if isinstance(node, ast.Dict) and (names := texts_in(node.keys)):
            levels = (texts_in(getattr(value, "elts", ())) for value in node.values)
            found.append((names, tuple(words if words[1:] else () for words in levels)))
        elif isinstance(node, ast.List) and (names := texts_in(node.elts)):
            found.append((names, ()))
    return sorted(dict.fromkeys(found), key=lambda one: -len(one[0]))[:4]


def texts_in(nodes: Sequence[ast.expr | None]) -> tuple[str, ...]:
    """All of them, if all are texts."""
    values = [getattr(node, "value", None) for node in nodes]
    texts = tuple(value for value in values if isinstance(value, str))
    return texts if len(texts) == len(values) else ()
