"""What pandas once had or allowed, put back for code that was written then."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from inspect import signature
from typing import Any

from .old_signatures import lenient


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

    def drop(table: Any, *arguments: Any, **keywords: Any) -> Any:
        if {"columns", "index"} & keywords.keys():
            keywords.pop("axis", None)
        return strict_drop(table, *arguments, **keywords)

    def groupby(table: Any, *arguments: Any, **keywords: Any) -> Any:
        if keywords.get("axis") == 0:
            del keywords["axis"]
        return by_rows(table, *arguments, **keywords)

    def median(column: Any, *arguments: Any, **keywords: Any) -> Any:
        return of_numbers(to_numeric(column, "ignore"), *arguments, **keywords)

    def draw(rows: int, size: int, replace: bool, weights: Any, generator: Any) -> Any:
        if weights is None or replace:
            return strict_draw(rows, size, replace, weights, generator)
        return generator.choice(rows, size, False, weights / weights.sum())

    if hasattr(pandas.Series, "as_matrix"):  # old enough, or restored already
        return
    strict_drop, pandas.DataFrame.drop = lenient(pandas.DataFrame.drop), drop
    by_rows, pandas.DataFrame.groupby = pandas.DataFrame.groupby, groupby
    of_numbers, pandas.Series.median = pandas.Series.median, median
    strict_draw, pandas.core.sample.sample = pandas.core.sample.sample, draw
    pandas.concat = lenient(pandas.concat)
    pandas.get_dummies = partial(pandas.get_dummies, dtype="uint8")
    to_number, pandas.to_numeric = pandas.to_numeric, to_numeric
    by_label, pandas.Series.__getitem__ = pandas.Series.__getitem__, by_label_or_position
    with suppress(AttributeError):  # a column used to change its type to suit what was put in it
        block = pandas.core.internals.blocks.Block
        coerce = block.coerce_to_target_dtype
        if "raise_on_upcast" in signature(coerce).parameters:
            block.coerce_to_target_dtype = lambda self, other, **_: coerce(self, other, False)
    with suppress(KeyError):
        pandas.set_option("future.infer_string", False)  # so a text column can take numbers
    pandas.read_csv = split_at_spaces(lenient(pandas.read_csv))
    pandas.read_table = split_at_spaces(lenient(pandas.read_table))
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


def is_frame(value: Any) -> bool:
    return type(value).__name__ == "DataFrame"
