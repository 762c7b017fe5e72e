"""What NumPy, pandas and scikit-learn once had, put back for code that was written then."""

import builtins
import math
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from inspect import signature
from typing import Any

MOVED = {
    "sklearn.cross_validation": "sklearn.model_selection",
    "sklearn.grid_search": "sklearn.model_selection",
    "sklearn.datasets.samples_generator": "sklearn.datasets",
}
RENAMED_IN_NUMPY = {
    "mat": "asmatrix",
    "float": "float64",
    "float_": "float64",
    "int": "int_",
    "object": "object_",
    "Inf": "inf",
    "infty": "inf",
    "Infinity": "inf",
    "NaN": "nan",
    "product": "prod",
    "row_stack": "vstack",
    "in1d": "isin",
    "trapz": "trapezoid",
}
DROPPED_KEYWORDS = {"multi_class", "presort", "min_impurity_split", "normalize"}  # scikit-learn's


def import_as_of_old(name: str, fromlist: Any) -> Any:
    module = builtins.__import__(MOVED.get(name, name), fromlist=fromlist)
    package = name.partition(".")[0]
    if package == "numpy":
        restore_numpy(vars(sys.modules["numpy"]))
    if package == "pandas":
        restore_pandas(sys.modules["pandas"])
    if package == "sklearn":
        for estimator in (getattr(module, wanted, None) for wanted in fromlist or ()):
            if isinstance(estimator, type) and hasattr(estimator, "fit"):
                tolerate_dropped_keywords(estimator)
    return module


def restore_numpy(numpy: dict[str, Any]) -> None:
    for old, new in RENAMED_IN_NUMPY.items():
        if new in numpy:
            numpy.setdefault(old, numpy[new])
    numpy.setdefault("math", math)


def restore_pandas(pandas: Any) -> None:
    def append(table: Any, more: Any, ignore_index: bool = False, **_: Any) -> Any:
        if isinstance(table, pandas.DataFrame) and isinstance(more, dict | pandas.Series):
            more = pandas.DataFrame([more])
        parts = [table, *(more if isinstance(more, list) else [more])]
        return pandas.concat([p for p in parts if len(p)] or parts, ignore_index=ignore_index)

    def set_value(table: Any, row: Any, column: Any, value: Any) -> None:
        table.at[row, column] = value

    def by_label_or_position(series: Any, key: Any) -> Any:
        if type(key) is int and series.index.dtype.kind == "O" and key not in series.index:
            return series.iloc[key]
        return by_label(series, key)

    def to_numeric(values: Any, errors: str = "raise", **keywords: Any) -> Any:
        with suppress(*(ValueError, TypeError) * (errors == "ignore")):
            return to_number(values, errors.replace("ignore", "raise"), **keywords)
        return values

    if hasattr(pandas.Series, "as_matrix"):  # old enough, or restored already
        return
    to_number, pandas.to_numeric = pandas.to_numeric, to_numeric
    by_label, pandas.Series.__getitem__ = pandas.Series.__getitem__, by_label_or_position
    with suppress(AttributeError):  # a column used to change its type to suit what was put in it
        block = pandas.core.internals.blocks.Block
        coerce = block.coerce_to_target_dtype
        if "raise_on_upcast" in signature(coerce).parameters:
            block.coerce_to_target_dtype = lambda self, other, **_: coerce(self, other, False)
    with suppress(KeyError):
        pandas.set_option("future.infer_string", False)  # so a text column can take numbers
    pandas.read_csv, pandas.read_table = map(split_at_spaces, (pandas.read_csv, pandas.read_table))
    for kind in (pandas.DataFrame, pandas.Series):
        kind.values, kind.to_numpy = property(writable(kind.values.fget)), writable(kind.to_numpy)
        old: dict[str, Callable[..., Any]] = {"append": append, "set_value": set_value}
        old |= {"iteritems": kind.items, "as_matrix": kind.to_numpy, "applymap": kind.map}
        for name, method in old.items():
            if not hasattr(kind, name):
                setattr(kind, name, method)


def split_at_spaces(read: Callable[..., Any]) -> Callable[..., Any]:
    def reading(*arguments: Any, delim_whitespace: bool = False, **keywords: Any) -> Any:
        return read(*arguments, **keywords | ({"sep": r"\s+"} if delim_whitespace else {}))

    return reading


def writable(method: Callable[..., Any]) -> Callable[..., Any]:
    """pandas 3 hands out arrays that cannot be changed."""

    @wraps(method)
    def unlocked(*arguments: Any, **keywords: Any) -> Any:
        array = method(*arguments, **keywords)
        with suppress(AttributeError, ValueError):
            array.flags.writeable = True
        return array

    return unlocked


def tolerate_dropped_keywords(estimator: Any) -> None:
    original = estimator.__init__
    dropped = DROPPED_KEYWORDS - set(signature(original).parameters)

    @wraps(original)
    def initialise(self: Any, *arguments: Any, **keywords: Any) -> None:
        original(self, *arguments, **{k: v for k, v in keywords.items() if k not in dropped})

    if not hasattr(original, "__wrapped__"):
        estimator.__init__ = initialise


def is_frame(value: Any) -> bool:
    return type(value).__name__ == "DataFrame"


def single(value: Any, *container: Any) -> Any:
    """The number in a one-element array, where NumPy before 2.4 took it out unasked."""
    if type(value) in (float, int) or not hasattr(type(value), "flat") or value.size != 1:
        return value
    takes_numbers = all(hasattr(type(c), "flat") and c.dtype != object for c in container)
    return value.flat[0] if takes_numbers else value
