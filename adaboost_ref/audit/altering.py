"""The calls that differ from a given one in one thing: an argument, a global or the data."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from .calling import Caller, Run, Setup
from .followed import Followed
from .forms import in_booleans, in_text, widened
from .frames import columns_in
from .hints import label_pairs, names_missed, row_counts, widths
from .outline import Loop
from .pinning import altered_by, bare, data_among, pins_of
from .planning import OMITTED, Plan, Slot
from .roles import role_of
from .searching import Search
from .settings import with_labels_joined
from .source import Failure
from .supplying import EMPTY, NUMBERS, Supply

TYPES = {"int": NUMBERS, "NoneType": ("None", OMITTED)}  # as a failure may name them
COUNTS = r"(?i)^n|num|size|count"


class Try(NamedTuple):
    """A call of ours, and how we came by it."""

    alterer: "Alterer"
    setup: Setup
    is_made_up: bool = False  # beyond the form of the rows, their number and the labels' coding
    is_needless: bool = False  # the code had run already, in another form or with other arguments

    def __str__(self) -> str:
        plan, form, *rest = self.setup
        return f"{id(self.alterer)} {plan.calls} {plan.given} {form} {rest}"

    def neighbours(self, run: Run) -> Iterator["Try"]:
        old, ran = self.setup, bool(run.watch.passes) and not run.failure
        for new in self.alterer.near(old, run.failure):
            reshapes = new.form is not old.form and not new.form.change
            is_usual = reshapes or new.labels != old.labels or new.rows != old.rows
            is_made_up = self.is_made_up or bool(new.words) or not is_usual
            is_needless = self.is_needless or (ran and (reshapes or new.plan is not old.plan))
            yield Try(self.alterer, new, is_made_up, is_needless)

    def counts(self, found: Followed) -> bool:
        """May the code be judged by what came of this call?"""
        is_fair = found.is_right or not self.is_needless
        return is_fair and (found.bears_out_guesses or not self.is_made_up)


class Alterer:
    """Knows what their code offers or hints at, for the calls of one loop."""

    def __init__(self, search: Search, loop: Loop, caller: Caller) -> None:
        self.search, self.loop, self.caller = search, loop, caller
        self.supply = Supply(caller.program, loop)
        read = free_names(search.outline.reached(loop.owner or loop.node))
        self.globals = sorted(read & caller.program.main.variables - {*search.options.arguments})
        inner = set().union(*pins_of(search.outline, loop).values())
        self.inner = sorted(inner - {*search.options.arguments})
        self.data = data_among({*self.inner, *self.globals} - altered_by(loop.node))
        self.ordered = {k: v for k, v in search.options.arguments.items() if k in inner}

    def as_ordered(self, plan: Plan) -> Plan:
        """With what the user gave for variables of the training that are no parameters."""
        parameters = {slot.parameter.name for slot in plan.slots}
        pins = {name: value for name, value in self.ordered.items() if name not in parameters}
        return plan.pinning(pins) if pins else plan

    def near(self, setup: Setup, failure: Failure | None) -> Iterator[Setup]:
        """The changes of every part in turn, and sooner those of a part that the failure names."""
        said = f"{failure.message} {failure.place and failure.place.text}" if failure else ""
        forms = self.search.forms(self.caller, setup.plan)
        parts = [
            (0, self.other_columns(setup, failure)),
            (1, (setup._replace(plan=plan) for plan in self.pinned(setup.plan, failure))),
            (2, (setup._replace(form=form) for form in forms)),
            (2 if failure else 1, self.other_data(setup, failure)),
        ]
        for is_suspect, plans in self.other_plans(setup.plan, said):
            parts.append((1 if is_suspect else 4, iter([setup._replace(plan=p) for p in plans])))
        ranked = [(k * cost, one) for cost, part in parts for k, one in enumerate(part, 1)]
        yield from (one for _, one in sorted(ranked, key=lambda pair: pair[0]))

    def pinned(self, plan: Plan, failure: Failure | None) -> Iterator[Plan]:
        """With our data in every variable whose name so much as hints at data."""
        data = self.data
        if failure and "X" in data.values() and data.keys() - plan.given.keys():
            choices = list(with_labels_joined(data))
            for given in choices[:1] if "y" in data.values() else choices:
                yield plan.pinning(given)

    def other_columns(self, setup: Setup, failure: Failure | None) -> Iterator[Setup]:
        """A column that it asked for in vain may hold the weights, the labels or a feature."""
        old = setup.columns or columns_in(self.search.outline.tree)
        for name in names_missed(failure)[:1]:
            if name not in (old.label, *old.features, *old.weights):
                if role_of(name) == "D":
                    yield setup._replace(columns=old._replace(weights=[*old.weights, name]))
                yield setup._replace(columns=old._replace(label=name))
                yield setup._replace(columns=old._replace(features=[*old.features, name]))

    def other_data(self, setup: Setup, failure: Failure | None) -> Iterator[Setup]:
        """Other labels, features and sizes, as far as their code hints at any."""
        outline, form = self.search.outline, setup.form
        yield from (setup._replace(labels=one, words=()) for one in self.search.codings(self.loop))
        yield setup._replace(binary=not setup.binary)
        yield from (setup._replace(rows=rows) for rows in row_counts(outline, failure))
        for width in [] if form.change else widths(outline, failure):
            yield setup._replace(form=widened(form, width))
        for words in (*label_pairs(outline), ("-1", "1"), (False, True), (1, 2)):
            yield (worded := setup._replace(labels="bits", words=words))
            for kind in [] if form.change else (in_booleans, in_text):
                yield worded._replace(form=kind(form), binary=True)

    def other_plans(self, plan: Plan, said: str) -> Iterator[tuple[bool, list[Plan]]]:
        """For each parameter and global: does the failure point to it, and what else it may be."""
        data = plan.data
        for slot, value in zip(plan.slots, plan.values):
            name = slot.parameter.name
            is_suspect = is_named(name, said) or name in plan.guesses
            is_suspect |= any(kind in said and value in values for kind, values in TYPES.items())
            if name not in self.search.options.arguments and (is_suspect or value != OMITTED):
                others = self.values_for(slot, value, data)
                yield is_suspect, [altered(plan, name, v, self.is_guess(slot, v)) for v in others]
        unset = set().union(*(names for _, names in self.caller.program.passed_over))
        for name in [*self.globals, *self.inner * plan.pins]:
            role, counts = role_of(bare(name)), re.search(COUNTS, bare(name))
            is_suspect = name in self.caller.program.main.errors or name in unset
            is_suspect |= is_named(bare(name), said) and bool(role or counts)
            if is_suspect or name in plan.given or counts:
                others = [OMITTED, *self.supply.values_for(bare(name), data)]
                yield is_suspect, [altered(plan, name, v, not role) for v in others]

    def values_for(self, slot: Slot, value: str, data: dict[str, str]) -> list[str]:
        name, default = slot.parameter.name, slot.parameter.default
        is_required = default is slot.parameter.empty
        if value == "rate" or (value == "T" and name in self.loop.bounds and is_required):
            return []
        if is_required or default is None:
            return [*slot.authors, *self.supply.values_for(name, data)]
        return [*slot.authors, OMITTED, "1"]

    def is_guess(self, slot: Slot, value: str) -> bool:
        """What we give a parameter of unknown meaning may switch a step off, or scale it."""
        stays_empty = slot.parameter.default is None and value in EMPTY
        is_known = role_of(slot.parameter.name) or value in (*slot.authors, *self.supply.rows)
        return not (is_known or stays_empty)


def altered(plan: Plan, name: str, value: str, is_guessed: bool) -> Plan:
    """With this parameter or global changed. Test data takes the shape of the training data."""

    def new(other: str, old: str) -> str:
        follows = old != OMITTED and role_of(other) == f"{role_of(name)}_test"
        return value if other == name or follows else old

    names = [slot.parameter.name for slot in plan.slots]
    given = plan.given if name in names else plan.given | {name: value}
    return plan._replace(
        values=list(map(new, names, plan.values)),
        given={key: changed for key, old in given.items() if (changed := new(key, old))},
        guesses=tuple(
            sorted({*plan.guesses} - {name} | ({name} if is_guessed and value else set()))
        ),
    )


def is_named(name: str, said: str) -> bool:
    return len(name) > 1 and name.lower() in said.lower()


def free_names(nodes: list[ast.AST]) -> set[str]:
    """The variables that this code reads, and neither sets nor is passed."""
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return {name.id for name in names} - own - {n.arg for n in nodes if isinstance(n, ast.arg)}
