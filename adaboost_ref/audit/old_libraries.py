"""What NumPy, pandas and scikit-learn once had, put back for code that was written then."""

import builtins
import math
import sys
from collections.abc import Callable, Iterable
from functools import wraps
from importlib import import_module
from inspect import isfunction
from typing import Any

from .old_pandas import restore_pandas
from .old_signatures import lenient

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


def import_as_of_old(name: str, fromlist: Any) -> Any:
    module = builtins.__import__(MOVED.get(name, name), fromlist=fromlist)
    package = name.partition(".")[0]
    if package == "numpy":
        restore_numpy(vars(sys.modules["numpy"]))
    if package == "pandas":
        restore_pandas(sys.modules["pandas"])
    if package == "sklearn":
        restore_sklearn(module, fromlist or ())
    if name == "multiprocessing":  # another process could not be watched
        vars(module)["Pool"] = import_module("multiprocessing.pool").ThreadPool
    if package == "time":
        vars(module).setdefault("clock", module.perf_counter)
    return module


def restore_numpy(numpy: dict[str, Any]) -> None:
    def allowing_ragged(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def allowing(*arguments: Any, **keywords: Any) -> Any:
            try:
                return function(*arguments, **keywords)
            except ValueError as error:
                if "inhomogeneous" not in str(error):
                    raise
            return function(numpy["fromiter"](arguments[0], object), *arguments[1:], **keywords)

        return allowing

    if not hasattr(numpy["array"], "__wrapped__"):  # else it is restored already
        for old, new in RENAMED_IN_NUMPY.items():
            if new in numpy:  # NumPy 1 has no `trapezoid`
                numpy.setdefault(old, numpy[new])
        numpy |= {name: allowing_ragged(numpy[name]) for name in ("array", "asarray", "delete")}
        numpy["math"] = math
        numpy.setdefault("asscalar", lambda array: array.item())


def restore_sklearn(module: Any, names: Iterable[str]) -> None:
    if module.__name__ == "sklearn.preprocessing" and "Imputer" in names:
        module.Imputer = import_module("sklearn.impute").SimpleImputer
    for name in names:
        member = getattr(module, name, None)
        if isinstance(member, type) and hasattr(member, "fit"):
            member.__init__ = lenient(member.__init__)  # type: ignore[misc]
        elif isfunction(member):
            setattr(module, name, lenient(member))


def single(value: Any, *container: Any) -> Any:
    """The number in a one-element array, where NumPy before 2.4 took it out unasked."""
    if type(value) in (float, int) or not hasattr(type(value), "flat") or value.size != 1:
        return value
    takes_numbers = all(hasattr(type(c), "flat") and c.dtype != object for c in container)
    return value.flat[0] if takes_numbers else value
