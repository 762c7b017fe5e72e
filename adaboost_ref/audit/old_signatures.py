"""Let a library's function be called as it could be once."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Any

DROPPED = {"multi_class", "presort", "min_impurity_split", "normalize", "squared"}  # scikit-learn's
RENAMED = {"base_estimator": "estimator", "sparse": "sparse_output"}


def lenient(function: Callable[..., Any]) -> Callable[..., Any]:
    """Take by position what must now be named, and the keywords that are gone or renamed.

    >>> lenient(lambda labels, *, axis=0: (labels, axis))("y", 1, presort=True)
    ('y', 1)
    """
    parameters = signature(function).parameters
    named = [name for name, one in parameters.items() if one.kind is one.KEYWORD_ONLY]
    most = sum(one.kind <= one.POSITIONAL_OR_KEYWORD for one in parameters.values())
    takes_any = any(one.kind is one.VAR_POSITIONAL for one in parameters.values())
    if takes_any or hasattr(function, "is_lenient"):
        return function

    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        for old in keywords.keys() - parameters.keys():
            if old in DROPPED:
                del keywords[old]
            elif RENAMED.get(old) in parameters:
                keywords[RENAMED[old]] = keywords.pop(old)
        return function(*arguments[:most], **dict(zip(named, arguments[most:])), **keywords)

    vars(call)["is_lenient"] = True
    return call
