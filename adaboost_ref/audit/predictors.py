"""The calls that might give the ensemble's answer: which functions, with which arguments."""

import ast
import inspect
import re
from collections.abc import Iterator
from itertools import islice, product
from typing import Any, NamedTuple

from .calling import Caller, Run
from .outline import Function, Loop, Outline, has
from .roles import PREDICTS, role_of
from .settings import passed_to

MOST_CALLS = 150  # of one function
OURS = {"X": "rows", "X_test": "rows", "y": "y_test", "y_test": "y_test", "K": "K", "rate": "rate"}
PREDICTS_LESS = r"prob|stump|weak|single|stage|score|err|base|acc|tree|each|plot|threshold"
# Under any other name, it may be meant to differ, as a threshold for screening is.
ANSWERS = (
    r"predict|classif|vot|majority|final|decide|strong|boost|^(h|result)$"
    r"|acc|err|mistake|eval|test|score"
)
OTHER_ENSEMBLES = r"bag|forest|uniform|unweighted|^(?!.*weight).*majority"


class Predictor(NamedTuple):
    """An expression in `rows`, which is all the rows or, in turn, each one."""

    call: str
    each_row: bool
    joined: bool  # do the rows carry their labels, as they did in training?
    named: bool  # does its name say that it gives the ensemble's answer?
    whole: bool  # or at least not that it gives something less?
    trusted: bool  # can a wrong answer be held against it?

    @property
    def sees_labels(self) -> bool:
        return self.joined or "=y_test" in self.call


class Finder(NamedTuple):
    """Looks for the predictors that go with one loop."""

    caller: Caller
    outline: Outline
    loop: Loop
    wanted: str | None

    @property
    def has_predict(self) -> bool:
        """Is there one that the loop does not use? Then a vote in the loop is not the last word."""
        used = self.outline.reached(self.loop.node)
        owner = self.loop.within[0] if self.loop.within else None
        beside = owner.body if isinstance(owner, ast.ClassDef) else self.outline.top
        return any(
            re.search(PREDICTS, f.name.lower()) and (f not in used or f.name == "predict")
            for f in beside
            if isinstance(f, Function) and not re.search(PREDICTS_LESS, f.name.lower())
        )

    def predictors(self, run: Run) -> Iterator[Predictor]:
        owner = "model" if "model" in run.ours else "result"
        trained = run.watch.passes[0].functions | run.watch.before.functions
        is_joined = run.plan and run.plan.joined
        shapes = list(product((False, True), (False, True) if is_joined else (False,)))
        for name, function in self._functions(run.ours.get(owner), run.ours.get("result")):
            if self.wanted and name != self.wanted.rpartition(".")[2]:
                continue
            is_method = inspect.ismethod(function)
            whole = name not in trained and not re.search(PREDICTS_LESS, name.lower())
            is_rival = not self.wanted and re.search(OTHER_ENSEMBLES, name.lower())
            named = bool(self.wanted or (is_method and name in ("predict", "__call__")))
            named |= whole and name[0] != "_" and bool(re.search(PREDICTS, name.lower()))
            ways = list(islice(self._arguments(name, function, run), MOST_CALLS + 1))
            trusted = not is_rival and len(ways) <= MOST_CALLS  # or we may miss the right call
            trusted &= named or bool(re.search(ANSWERS, name.lower()))
            for arguments, (each_row, joined) in product(ways, shapes):
                call = f"{owner}.{name}({arguments})" if is_method else f"{name}({arguments})"
                is_sure = trusted and is_plain(arguments)
                yield Predictor(call, each_row, joined, named and not is_rival, whole, is_sure)

    def _functions(self, model: Any, result: Any) -> Iterator[tuple[str, Any]]:
        """The trained model's own methods, and the file's functions, unless they train."""
        definitions = (node for node in self.outline.nodes if isinstance(node, Function))
        training = {d.name for d in self.loop.within} | {"fit", "train"}
        training |= {d.name for d in definitions if self._trains(d)}
        for kind in type(model).__mro__:
            if kind.__module__.startswith("audited_"):
                for name, member in vars(kind).items():
                    is_open = name[0] != "_" or re.search(f"__call__|{PREDICTS}", name)
                    if inspect.isfunction(member) and is_open and name not in training:
                        yield name, getattr(model, name)
        if inspect.isfunction(result):
            yield "result", result
        for top in self.outline.top:
            if isinstance(top, Function) and top.name not in training and says_something(top):
                function = self.caller.find(top.name)
                if inspect.isfunction(function):
                    yield top.name, function

    def _trains(self, function: Function) -> bool:
        """A `predict` may only seem to, by calling something that is named as the training is."""
        is_predict = re.search(PREDICTS, function.name.lower())
        return not is_predict and self.loop.node in self.outline.reached(function)

    def _arguments(self, called: str, function: Any, run: Run) -> Iterator[str]:
        """Ways to fill the parameters that use the rows once, and no part of the model twice."""
        parameters = inspect.signature(function).parameters
        is_method = inspect.ismethod(function)
        held = set() if is_method else self.caller.program.main.namespace.keys() - run.ours.keys()
        passed = list(passed_to(called, list(parameters), self.outline))
        choices = {}
        for name, parameter in parameters.items():
            role, default = role_of(name), parameter.default
            needed = default is parameter.empty or role in ("X", "X_test")
            authors = [value.id for k, value in passed if k == name and isinstance(value, ast.Name)]
            variables = [v for v in dict.fromkeys([*authors, name]) if v in held]
            parts = variables + pieces_of(run.ours.get("result"))
            if parameter.kind is not parameter.POSITIONAL_OR_KEYWORD:
                continue
            if role == "T" and (needed or type(default) is int):
                choices[name] = ["ran", *(parts if needed and len(name) == 1 else [])]  # M, a model
            elif needed and role and role in OURS:
                choices[name] = [OURS[role], *(parts if name.lower() == "features" else [])]
            elif needed:
                choices[name] = ["rows", *parts, *["ran"] * is_method]
                choices[name] += ["1"] * (role == "depth") + ["0"] * (role == "switch")
        for values in islice(product(*choices.values()), 50_000):
            if "rows" in values and len(set(values)) == len(values):
                yield ", ".join(map("{}={}".format, choices, values))


def is_plain(arguments: str) -> bool:
    """Given a count that it did not ask for by name, it may take it for a cut-off."""
    return all(role_of(name) == "T" for name in re.findall(r"(\w+)=ran\b", arguments))


def says_something(function: Function) -> bool:
    """Does it return anything, or make a comparison that we might overhear?"""
    returns = any(isinstance(node, ast.Return) and node.value for node in ast.walk(function))
    takes_labels = any(role_of(a.arg) in ("y", "y_test") for a in function.args.args)
    return returns or (takes_labels and has(function, ast.Compare))


def pieces_of(result: Any) -> list[str]:
    """Expressions for what training returned, and for its parts."""
    if isinstance(result, tuple):
        return ["result", *(f"result[{k}]" for k in range(min(len(result), 10)))]
    if isinstance(result, dict):
        return [
            "result",
            *(f"result[{key!r}]" for key in list(result)[:10] if isinstance(key, str)),
        ]
    return [] if result is None else ["result"]
