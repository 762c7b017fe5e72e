"""Their values as plain floats, whatever list, array or Series they come in."""

from array import array
from collections.abc import Container
from contextlib import suppress
from typing import Any, TypeAlias

Vector: TypeAlias = tuple[float, ...]


def as_numbers(value: Any, lengths: Container[int]) -> float | Vector | None:
    """A number, or a list, array, column or Series of one of these lengths, in plain floats.

    >>> as_numbers(True, (2,)), as_numbers([[1], [-1]], (2,)), as_numbers("12", (2,))
    (1.0, (1.0, -1.0), None)
    """
    try:
        if isinstance(value, (float, int)):  # by far the commonest
            return float(value)
        if isinstance(value, dict):
            value = list(value.values())
        elif hasattr(type(value), "shape") and value.shape:
            if value.size != 1 and (value.size not in lengths or value.size not in value.shape):
                return None
            flat = value.__array__().ravel().tolist()
            value = flat[0] if len(flat) == 1 else flat
        if not isinstance(value, list | tuple):
            return float(value) if hasattr(type(value), "__float__") else None
        if len(value) not in lengths:
            return None
        with suppress(TypeError):
            return tuple(array("d", value))
        return tuple(map(one_number, value))
    except (TypeError, ValueError, AttributeError, OverflowError):
        return None


def are_labels(vector: Vector) -> bool:
    return set(vector) <= {-1, 0, 1, 2}


def rows_of(table: Any) -> Any:
    return table.__array__().tolist() if hasattr(table, "__array__") else table


def length_of(value: Any) -> int:
    if isinstance(value, list | tuple):
        return len(value)
    shape = value.shape if hasattr(type(value), "shape") else ()
    return int(shape[0]) if isinstance(shape, tuple) and shape else 0


def one_number(value: Any) -> float:
    number = as_numbers(value[0] if isinstance(value, list) and len(value) == 1 else value, ())
    if not isinstance(number, float):
        raise TypeError("not a single number")
    return number
