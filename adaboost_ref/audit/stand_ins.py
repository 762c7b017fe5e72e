"""What their code gets in place of a screen, a base class or a learner."""

import sys
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from itertools import permutations
from math import fsum
from typing import Any, Self

from ..learners.stump import best_stump
from ..rounds import Matrix
from .old_libraries import single
from .values import rows_of

# Packages that only show or speed up a run, or mount Colab's drive.
DECORATIVE = (
    r"\w*(plot|progress)\w*|pylab|seaborn|graphviz|IPython|ipywidgets|tqdm|numba"
    r"|loguru|tabulate|prettytable|colorama|termcolor|google"
)


class Inert:
    """Takes any call and does nothing. As a progress bar or decorator, it passes things through."""

    def __init__(self, name: str = "", items: Any = None) -> None:
        self._name, self._items = name, items

    def __getattr__(self, name: str) -> "Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return Inert(name)

    def __call__(self, *arguments: Any, **_: Any) -> Any:
        if self._name == "trange":
            return Inert(items=range(*arguments))
        first = arguments[0] if arguments else None
        return first if callable(first) else Inert(items=first)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items if hasattr(self._items, "__iter__") else (Inert(), Inert()))

    def __getitem__(self, _: object) -> Self:
        return self

    def __setitem__(self, *_: object) -> None:
        pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass


def base_class(fetch: Callable[[], Any]) -> Any:
    """A base class, or an empty one if its package is missing: the algorithm seldom needs it."""
    try:
        return fetch()
    except ImportError as error:
        missing = error

    def initialise(_: object, *arguments: object, **keywords: object) -> None:
        if arguments or keywords:  # then it was needed after all
            raise missing

    return type("Missing", (), {"__init__": initialise})


class Stump:
    """Our stump, for code that is handed its learner: `L().fit(X, y, D)`, or `L(D, X, y)`."""

    def __init__(self, *data: Any, **_: Any) -> None:
        if data:
            X = next(part for part in data if hasattr(part[0], "__len__"))
            one, other = (part for part in data if part is not X)
            are_labels = all(label == int(label) for label in one) and len(set(one)) > 1
            self.fit(X, *((one, other) if are_labels else (other, one)))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {}

    def set_params(self, **_: Any) -> Self:
        return self

    def copy(self) -> Self:
        return copy(self)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        D = [1.0] * len(y) if sample_weight is None else list(sample_weight)
        right = (D_i for D_i, h_i, y_i in zip(D, self.predict(X), y) if h_i == y_i)
        return fsum(right) / fsum(D)

    def fit(self, X: Any, y: Any, sample_weight: Any = None, **named: Any) -> Self:
        sample_weight = next(iter(named.values()), sample_weight)
        y = y.__array__().ravel().tolist() if hasattr(y, "shape") else y
        D = [1.0] * len(y) if sample_weight is None else [float(single(w)) for w in sample_weight]
        if any(label != int(label) for label in y):  # some courses pass y·D, and no weights
            D, y = [abs(label) for label in y], [1 if label > 0 else -1 for label in y]
        self.tree = best_stump(Matrix(rows_of(X)), list(y), D)
        return self

    def predict(self, X: Any) -> Any:
        if not hasattr(rows_of(X)[0], "__len__"):
            return self.tree(X)
        labels = self.tree.predict(Matrix(rows_of(X)))
        return sys.modules["numpy"].array(labels) if hasattr(X, "shape") else labels

    def __call__(self, *X: Any, **_: Any) -> Any:
        """With no rows, it serves code that expects a maker of learners."""
        return self.predict(*X) if X else Stump()

    classify = predict
    train = fit


def all_stumps(X: Sequence[Sequence[float]], labels: Sequence[int]) -> list[Callable[[Any], int]]:
    """Each stump as a function of one row, for code that is handed a pool to choose from."""

    def stump(feature: int, threshold: float, left: int, right: int) -> Callable[[Any], int]:
        return lambda row: left if row[feature] <= threshold else right

    return [
        stump(feature, threshold, left, right)
        for feature, column in enumerate(zip(*X))
        for threshold in sorted(set(column))
        for left, right in permutations(labels, 2)
    ]
