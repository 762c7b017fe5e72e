"""Our data, in each shape that a call may name. docs/audit.md lists the names."""

import re
from collections.abc import Callable, Sequence
from itertools import cycle
from typing import Any

from .forms import Form, by_position
from .frames import Columns, frame
from .program import Program
from .samples import Sample
from .stand_ins import Stump, all_stumps


def offered(
    program: Program,
    form: Form,
    labels: Sequence[Any],
    columns: Columns,
    sample: Sample,
    calls: str,
) -> dict[str, Any]:
    """The plain names, and of the others those that these calls mention."""
    X, n, test_rows = sample.X, len(sample.X), sample.test_rows
    y = [labels[k] for k in sample.classes]
    numpy, pandas = map(program.library, ("numpy", "pandas"))
    others: dict[str, Callable[[], Any]] = {
        "table": lambda: form.rows([[*x, label] for x, label in zip(X, y)]),
        "pairs": lambda: [(form.row(x), label) for x, label in zip(X, y)],
        "frame": lambda: frame(pandas, columns, X, y) if pandas else None,
        "our_labels_first": lambda: form.rows([[label, *x] for x, label in zip(X, y)]),
        "our_records": lambda: records(X, y, columns.label),
        "our_levels": lambda: dict(enumerate(levels_of(X))),
        "our_names": lambda: [*columns.names(len(X[0])), columns.label],
        "our_named_levels": lambda: dict(zip(columns.names(len(X[0])), cycle(levels_of(X)))),
        "our_classes": lambda: list(labels),
        "our_positives": lambda: form.rows([x for x, k in zip(X, sample.classes) if k]),
        "our_negatives": lambda: form.rows([x for x, k in zip(X, sample.classes) if not k]),
        "our_learners": lambda: [Stump() for _ in range(sample.rounds)],
        "our_stumps": lambda: all_stumps(X, labels),
        "our_mistakes": lambda: {
            f"h{k}": [row for row in range(n) if stump(X[row]) != y[row]]
            for k, stump in enumerate(all_stumps(X, labels))
        },
    }
    return {
        "X": form.rows(X),
        "y": form.labels(y),
        "X_test": form.rows(test_rows),
        "y_test": form.labels([labels[k] for k in sample.test_classes]),
        "D": numpy.full(n, 1 / n) if numpy else [1 / n] * n,
        "T": sample.rounds,
        "K": len(labels),
        "n": n,
        "d": len(X[0]),
        "our_stump": Stump,
        "theirs": program.definition,
    } | {name: make() for name, make in others.items() if re.search(rf"\b{name}\b", calls)}


def levels_of(X: Sequence[Sequence[float]]) -> list[list[float]]:
    return [sorted(set(column)) for column in zip(*X)]


def records(X: Sequence[Sequence[float]], y: Sequence[Any], key: str) -> list[dict[Any, Any]]:
    return [{**by_position(x), key: label} for x, label in zip(X, y)]
