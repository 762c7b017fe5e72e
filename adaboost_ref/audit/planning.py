"""The ways in which their training code might be called, as Python expressions.

An expression may use their globals, and the names in `offering`.
"""

import ast
import builtins
import inspect
import re
from collections.abc import Iterator, Sequence
from itertools import islice, product
from operator import eq
from typing import Any, NamedTuple, TypeAlias, TypeGuard

from .data_files import training_files
from .loading import Module
from .options import Options
from .outline import Function, Loop, Outline, bases_of, class_counts
from .rates import rates_of
from .roles import DATA, fetches_data, role_of, words_of
from .settings import (
    JOINED,
    constants_of,
    given_globals,
    only_counts,
    passed_to,
    with_sources,
    words_for,
)

MOST_PLANS = 24  # for one function
OMITTED = ""
POSITIONS = "list(range(d))"
ROW_NUMBERS = "list(range(n))"
LABEL_NAME = "our_names[-1]"
FEATURE_NAMES = "our_names[:-1]"
FALLBACKS = ("T", "1", "K", "1e-12")  # for a parameter whose name tells nothing
IN_A_FORM = r"\b([Xy](_test)?|table|pairs|our_(labels_first|positives|negatives))\b"
CARRY_LABELS = rf"\b({'|'.join(filter(str.isidentifier, JOINED))})\b"
Entry: TypeAlias = tuple[str, ...]  # a function, or a class and the methods to call in turn


class Slot(NamedTuple):
    """A parameter of the constructor (step 0) or of a method called after it."""

    step: int
    parameter: inspect.Parameter
    authors: list[str]  # what the author passes for it


class Plan(NamedTuple):
    """What to call, and with what. A script has no entry: its loop is just run."""

    given: dict[str, str]  # globals of theirs that we set
    entry: Entry = ()
    slots: Sequence[Slot] = ()
    values: Sequence[str] = ()  # one for each slot
    guesses: tuple[str, ...] = ()  # parameters and globals whose values we made up
    skips_preparing: bool = False  # our rows stand in for some that a script derives from its own
    pins: bool = False  # does `given` reach into the training, whose preparations may then fail?

    @property
    def calls(self) -> list[str]:
        """To be made in turn. The first gives `model`."""
        return [
            f"{'model.' * bool(step)}{called}({arguments_text(self.slots, self.values, step)})"
            for step, called in enumerate(self.entry)
        ]

    @property
    def names_columns(self) -> bool:
        return "frame" in self.values and any(
            re.search(r"our_name(?!s\[-1)", v) for v in self.values
        )

    @property
    def needs_form(self) -> bool:
        """Or is it given nothing but `frame`, which is the same in every form?"""
        values = " ".join([*self.values, *self.given.values()])
        return "frame" not in values or bool(re.search(IN_A_FORM, values))

    @property
    def shows_globals(self) -> bool:
        """Beside a call, they are worth naming only where we guessed at one."""
        return self.pins or bool(self.given.keys() & self.guesses if self.entry else self.given)

    @property
    def data(self) -> dict[str, str]:
        """What is given as the training rows and labels, under "X" and "y"."""
        named = [
            *zip((slot.parameter.name for slot in self.slots), self.values),
            *self.given.items(),
        ]
        return {role: v for name, v in named[::-1] if (role := role_of(name)) in ("X", "y") and v}

    @property
    def joined(self) -> str | None:
        """What is given as the training rows, if they carry their labels."""
        values = (*self.values, *self.given.values())
        return next((v for v in values if re.search(CARRY_LABELS, v)), None)

    def pinning(self, values: dict[str, str]) -> "Plan":
        return self._replace(given=self.given | values, pins=True, skips_preparing=True)

    def is_like(self, other: "Plan") -> bool:
        """Does it give the same entry its data in the same way, whatever else it gives?"""
        data = (*DATA, *JOINED)
        shapes = ([v if v in data else "" for v in plan.values] for plan in (self, other))
        return (self.entry, self.given) == (other.entry, other.given) and eq(*shapes)

    def __str__(self) -> str:
        given = ", ".join(f"{name}={value}" for name, value in self.given.items())
        calls = "; ".join(self.calls).replace("; model.", ".", len(self.calls) == 2)
        return (calls or "the loop where it stands") + f", with {given}" * self.shows_globals


class Context(NamedTuple):
    """What bears on the value of any one parameter."""

    roles: set[str | None]  # of all the parameters
    bounds: set[str]
    rates: set[str]
    classes: set[str]
    learners: list[str]
    impurities: list[str]  # what their code may take for a way to score a split
    files: list[str]  # the names of their data files, if those may be used


def entries(outline: Outline, loop: Loop, wanted: str | None) -> list[Entry]:
    """The functions, and classes with their methods, that lead to the loop; the likeliest first."""
    ranked = []
    for top in outline.top:
        functions = [top] if isinstance(top, Function) else top.body
        for function in (f for f in functions if isinstance(f, Function)):
            names = (None, top.name, function.name, f"{top.name}.{function.name}")
            if wanted in names and loop.node in outline.reached(function):
                methods = [] if function is top or function.name == "__init__" else [function.name]
                usual = function.name in ("fit", "train")
                at_once = trains_at_once(function, loop)
                rank = (top not in loop.within, not at_once, not usual, function not in loop.within)
                ranked.append((rank, (top.name, *methods)))
                if methods and not takes_data(function):  # then another method may take it first
                    setters = [f.name for f in functions if takes_data(f) and f.name != "__init__"]
                    ranked += [(rank, (top.name, name, *methods)) for name in setters[:1]]
    for rank, (name, *methods) in list(ranked):  # a subclass may supply what the loop calls
        heirs = (top.name for top in outline.top if name in bases_of(top) and top.name != name)
        ranked += [(rank, (heir, *methods)) for heir in islice(heirs, 1)]
    return [entry for _, entry in sorted(ranked, key=lambda pair: pair[0])[:5]]


def trains_at_once(function: Function, loop: Loop) -> bool:
    """Is it a constructor that runs the loop? Calling the method too would train twice."""
    calls = {ast.unparse(node.func) for node in ast.walk(function) if isinstance(node, ast.Call)}
    return function.name == "__init__" and bool(loop.owner and f"self.{loop.owner.name}" in calls)


def takes_data(node: ast.AST) -> TypeGuard[Function]:
    return isinstance(node, Function) and {"X", "y"} <= {role_of(a.arg) for a in node.args.args}


def call_plans(
    module: Module, outline: Outline, loop: Loop, entry: Entry, options: Options, is_open: bool
) -> Iterator[Plan]:
    """Calls of one entry, the likeliest first."""
    name, *methods = entry
    target = module.find(name)
    slots = slots_of(0, target, name, outline)
    for step, method in enumerate(methods, 1):
        if hasattr(target, method):  # a private name is out of reach
            has_self = inspect.isfunction(inspect.getattr_static(target, method))
            slots += slots_of(step, getattr(target, method), method, outline, skip=has_self)
    given = given_globals(module, options)
    data_files = training_files(module.source.path.parent) if is_open else []
    context = Context(
        {role_of(slot.parameter.name) for slot in slots},
        with_sources(loop.bounds, outline),
        rates_of(outline, loop),
        class_counts(outline.reached(loop.node)),
        own_learners(outline, loop),
        [
            *islice((t.name for t in outline.top if re.search("entropy|gini", t.name)), 1),
            "'entropy'",
        ],
        [repr(file.name) for file in data_files[:2]],
    )
    slots = [s._replace(authors=[v for v in s.authors if can_be_had(v, module)]) for s in slots]
    choices = [
        [options.arguments[key]]
        if (key := slot.parameter.name) in options.arguments
        else candidates(slot, context)
        for slot in slots
    ]
    fetches = any(
        fetches_data(node) for top in outline.top if top.name == name for node in ast.walk(top)
    )
    has_data = bool(is_open or fetches or options.arguments or {"X", "y"} <= set(given.values()))
    numbered = islice(product(*map(enumerate, choices)), 50_000)
    ordered = sorted(numbered, key=lambda combination: sum(k for k, _ in combination))
    combinations = ([value for _, value in combination] for combination in ordered)
    complete = (c for values in combinations for c in completed(slots, values, has_data))
    has_pandas = "pandas" in module.program.packages
    possible = (values for values in complete if has_pandas or "frame" not in values)
    for values in islice(possible, MOST_PLANS):
        guesses = (g for g in guesses_in(slots, values, choices) if not only_counts(g, outline))
        yield Plan(given, entry, slots, values, tuple(guesses))


def can_be_had(argument: str, module: Module) -> bool:
    """Not if it uses a local variable of the author's call."""
    call = ast.parse(f"_({argument})")
    names = {node.id for node in ast.walk(call) if isinstance(node, ast.Name)} - {"_"}
    return module.has_stars or all(
        name in module.setters or hasattr(builtins, name) for name in names
    )


def guesses_in(slots: list[Slot], values: list[str], choices: list[list[str]]) -> tuple[str, ...]:
    """A lone T is no guess: something must count the rounds."""
    blind = {*FALLBACKS, "n", "d", "None"} - ({"T"} if values.count("T") == 1 else set())
    return tuple(
        slot.parameter.name
        for slot, value, offered in zip(slots, values, choices)
        if value in blind or (value == "T" and role_of(slot.parameter.name) == "names")
        if FALLBACKS[-1] in offered
    )


def slots_of(step: int, function: Any, name: str, outline: Outline, skip: int = 0) -> list[Slot]:
    """Its parameters, each with what the file's own calls pass for it."""
    parameters = list(inspect.signature(function).parameters.values())[skip:]
    names = [parameter.name for parameter in parameters]
    passed = [(key, ast.unparse(value)) for key, value in passed_to(name, names, outline)]
    slots = []
    for parameter in parameters:
        authors = [value for key, value in passed if key == parameter.name]
        if parameter.kind is parameter.VAR_KEYWORD:
            authors = [f"{key}={value}" for key, value in passed if key not in names]
        else:
            authors = [
                fixed for value in authors for fixed in constants_of(value, outline) or [value]
            ]
            authors += words_for(parameter.name, outline)
        slots.append(Slot(step, parameter, list(dict.fromkeys(authors))[:2]))
    return slots


def own_learners(outline: Outline, loop: Loop) -> list[str]:
    """Their definitions that could be passed as the weak learner, and then ours."""
    found = []
    for top in outline.top:
        if loop.node not in ast.walk(top) and role_of(top.name) == "learner":
            found += [top.name, f"{top.name}()"] if isinstance(top, ast.ClassDef) else [top.name]
        elif isinstance(top, Function) and "D" in map(role_of, (a.arg for a in top.args.args)):
            found.append(top.name)
    return [*found[:5], "our_stump()", "our_stump", "our_stumps"]


def candidates(slot: Slot, context: Context) -> list[str]:
    """What a parameter might be given, the likeliest first."""
    name, default = slot.parameter.name, slot.parameter.default
    role, required = role_of(name), default is inspect.Parameter.empty
    if slot.parameter.kind in (inspect.Parameter.VAR_KEYWORD, inspect.Parameter.VAR_POSITIONAL):
        return [*slot.authors[:1], OMITTED]
    if (
        name in context.bounds
        and role not in (*DATA, "target error", "pool", "mistakes")
        and (
            required
            or str(default) == "inf"
            or (type(default) is int and not re.match("min|start", name))
        )
    ):
        return ["T"]
    if name in context.classes and role not in DATA and (required or type(default) is int):
        return ["K"]
    if re.match("(max|min)_?(feat\\w*_)?(width|height)", name.lower()) and required:
        return ["4" if name.startswith("max") else "1"]  # of a Haar feature, in our small images
    if role in ("seed", "switch") and required:
        return ["0"]
    if role == "target error" and required:
        return ["1e-12", *slot.authors[:1]]
    if role == "depth":
        return ["1", "2"]  # some count the root
    if role == "rate" and context.rates:  # a "rate" of 0.5 may be α's own ½
        may_be_half = "0.5" in slot.authors or not any(map(is_number, slot.authors))
        return ["rate", *["0.5"] * may_be_half] if required else ["rate", OMITTED]
    if role == "K" or (role == "T" and type(default) is int):
        return [role]
    return required_values(slot, context) if required else optional_values(slot, context)


def is_number(expression: str) -> bool:
    return expression.replace(".", "").isdigit()


def optional_values(slot: Slot, context: Context) -> list[str]:
    role, default = role_of(slot.parameter.name), slot.parameter.default
    if default is None and role == "learner":
        return [OMITTED, *slot.authors, *context.learners]
    if role and role in (*DATA, "T") and (default is None or role in ("X", "y")):
        return [OMITTED, role]
    may_be_rate = type(default) is float and 0.01 <= default < 1
    return [OMITTED, "rate"] if may_be_rate else [OMITTED]


def required_values(slot: Slot, context: Context) -> list[str]:
    name = slot.parameter.name
    role = role_of(name)
    unplaced = [data for data in ("X", "y") if data not in context.roles]
    if role == "learner":
        several = ["our_learners"] * bool(re.search("s$|list", name))
        return [*slot.authors, *several, *context.learners, "T"]
    if role == "mistakes":
        return ["our_mistakes"]
    if role == "output":
        return ["'output'"]
    if role == "file":
        return [*slot.authors, *context.files, "'data.csv'"]
    if role == "pool":
        return ["our_stumps", *slot.authors, *unplaced, *FALLBACKS, *context.learners]
    if role == "column":
        return ["d", LABEL_NAME]
    if role == "names":  # "attributes" may also be the rows themselves
        return [*unplaced, POSITIONS, "our_levels", *slot.authors[:1], *FALLBACKS, "None"]
    if role in ("positives", "negatives"):
        return [f"our_{role}"]
    if role in ("number of positives", "number of negatives"):
        return [f"len(our_{role.split()[-1]})"]
    if role == "X":
        return ["X", *unplaced, *([POSITIONS] if "features" in words_of(name) else [])]
    if role == "T" and len(name) == 1:  # M or k may count something else
        return ["T", *unplaced, "K", "n", "d"]
    if role:
        return [role] if role in DATA else [role, *unplaced]
    counts = ["n", "d"] if name.lower() in ("n", "m", "size") else []
    counts += ["d"] * bool(re.search("^(n|num)_?(word|col|pixel)", name.lower()))
    if re.search("criteri|impurity|fitness|gain|metric|measure", name.lower()):
        counts += context.impurities
    return [*unplaced, *counts, *slot.authors[:1], *FALLBACKS, *context.learners, "None"]


def completed(slots: list[Slot], values: list[str], has_data: bool) -> Iterator[list[str]]:
    """The arguments, if the data gets in. Without labels, the rows must carry them."""
    placed = [(slot.step, value) for slot, value in zip(slots, values) if value in ("X", "y")]
    roles = [role_of(slot.parameter.name) for slot in slots]
    if placed[1:] == placed[:1] and roles.count("X") == values.count("X") == 2 and "y" not in roles:
        sides = iter(("our_positives", "our_negatives"))  # as `data_1` and `data_2` may be
        yield [next(sides) if value == "X" else value for value in values]
    if len(placed) > len(set(placed)):
        return
    if "our_mistakes" in values:  # then a row needs no more than a name
        yield [ROW_NUMBERS if value == "X" else value for value in values]
    if "X" in values and "y" not in values:
        for joined in JOINED:
            named = {POSITIONS: FEATURE_NAMES} if joined == "frame" else {}
            yield [joined if value == "X" else named.get(value, value) for value in values]
            if "X_test" in values:
                yield [joined if value in ("X", "X_test") else value for value in values]
    if has_data or {"X", "y"} <= set(values):
        yield values
    if {"X", "y"} <= set(values):  # "target" or "label" may name a column
        named = {"X": "frame", "X_test": "frame", POSITIONS: FEATURE_NAMES}
        for label in (LABEL_NAME, "y") if POSITIONS in values else (LABEL_NAME,):
            yield [(named | {"y": label}).get(value, value) for value in values]


def arguments_text(slots: Sequence[Slot], values: Sequence[str], step: int) -> str:
    parts, by_position = [], True
    for (its_step, parameter, _), value in zip(slots, values):
        if its_step == step:
            by_position &= value in DATA or parameter.kind is parameter.POSITIONAL_ONLY
            by_position &= parameter.kind is not parameter.KEYWORD_ONLY
            bare = by_position or parameter.kind is parameter.VAR_KEYWORD
            if value != OMITTED and parameter.kind is not parameter.VAR_POSITIONAL:
                parts.append(value if bare else f"{parameter.name}={value}")
    return ", ".join(parts)
