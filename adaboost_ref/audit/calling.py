"""Call their training code on one of our data sets, and keep what the watch saw."""

import ast
import random
import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import permutations
from typing import Any, NamedTuple, TypeAlias

from .confining import Enough, Interrupted, TooLong, time_limit
from .data_files import USUAL_LINES, DataFiles
from .forms import LABELS, Form, named_form
from .frames import Columns, columns_in
from .offering import offered
from .outline import Function, names_in
from .pinning import variables
from .planning import Plan
from .program import Program
from .samples import OWN_DATA, ROUNDS, Sample, main_samples
from .source import Failure
from .values import as_numbers
from .watching import OpenWatch, Watch

# For the test rows with these classes: the rows, as the training was given its own, and the labels.
Examination: TypeAlias = Callable[[list[int]], tuple[Any, Any]]


class Setup(NamedTuple):
    """One way to call their code."""

    plan: Plan
    form: Form
    labels: str  # a key of LABELS
    rows: int
    binary: bool = False  # features of 0 and 1 only
    words: tuple[Any, ...] = ()  # in place of the labels' numbers
    columns: Columns | None = None  # in place of the names that their file hints at

    @property
    def samples(self) -> list[Sample]:
        return main_samples(self.rows, self.form.features, len(LABELS[self.labels]))

    @property
    def described(self) -> dict[str, str]:
        labels = ", ".join(map(str, self.words or LABELS[self.labels]))
        features = "; features 0, 1" * self.binary
        form = self.form if self.plan.needs_form else "a DataFrame"
        return {"call": str(self.plan), "data": f"{form}{features}; labels {labels}"}

    def __str__(self) -> str:
        return " on ".join(self.described.values())


@dataclass
class Run:
    """One call. `ours` holds our names for the data, and then `model` and `result`."""

    sample: Sample
    watch: Watch
    ours: dict[str, Any]
    form: Form | None = None  # in which `predict` can be asked
    examination: Examination | None = None
    plan: Plan | None = None  # unless it chose its own rows
    failure: Failure | None = None
    skipped: list[Failure] = field(default_factory=list)  # before the loop, in their own program
    passed_over: list[Failure] = field(default_factory=list)  # for want of their data
    late: Failure | None = None  # in the loop of their own program
    lost_assignment: bool = False  # to a copy of part of a DataFrame
    has_our_rows: bool = False  # though it might have chosen others: as many, at least
    is_authentic: bool = False  # the author's program, on the author's data
    afresh: bool = False  # is it one round of a run that draws new rows for each?

    @property
    def trouble(self) -> Failure | None:
        """The first thing that went wrong."""
        return next(iter(self.skipped), self.late or self.failure)


@dataclass
class Caller:
    """Runs a program's code within a time limit, and turns what it raises into a Failure."""

    program: Program
    seconds: float  # for each call
    rate: float
    after_loop: list[ast.stmt]  # a script's statements that use the loop's results
    is_open: bool = False  # may the code come up with rows of its own?
    hangs: int = 0
    slow: dict[ast.stmt, Failure] = field(default_factory=dict)  # statements not to run again

    def attempt(self, action: Callable[[], Any]) -> tuple[Any, Failure | None]:
        try:
            with time_limit(self.seconds):
                return action(), None
        except Enough:
            return None, None
        except (Exception, SystemExit, Interrupted) as error:
            self.hangs += isinstance(error, TooLong | MemoryError)
            return None, self.program.failure(error)

    def attempt_in(self, run: Run, action: Callable[[], Any]) -> Failure | None:
        """The same, and note what pandas says of code that was written for its older versions."""
        with warnings.catch_warnings(record=True, action="default") as said:
            _, failure = self.attempt(action)
        run.lost_assignment |= any(w.category.__name__ == "ChainedAssignmentError" for w in said)
        return failure

    def evaluate(self, expression: str, ours: dict[str, Any]) -> Any:
        return eval(expression, self.program.main.namespace, ours)

    def train(self, setup: Setup, sample: Sample) -> Run:
        run = self._watched(setup, sample.in_bits() if setup.binary else sample)
        if abstains_at_origin(run):  # as a learner with no intercept must; real rows are not there
            moved = [[value + 1 for value in row] for row in run.sample.X]
            return self._watched(setup, run.sample._replace(X=moved))
        return run

    def _watched(self, setup: Setup, sample: Sample) -> Run:
        program = self.program
        watch = Watch(program.sites, len(sample.X), len(sample.test_rows))
        if self.is_open:
            watch = OpenWatch(program.sites)
            program.files = DataFiles(program.main.source.path.parent, USUAL_LINES)
        run = Run(sample, watch, {"rate": self.rate}, setup.form)
        hangs = self.hangs
        run.failure = self.attempt_in(run, lambda: self._train(setup, run))
        if self.is_open and self.hangs > hangs and watch.is_only_slow:
            watch.cut_short()
            run.failure = None
        if program.passed_over and (loop := program.changes.loop):
            read = variables(program.outline().reached(loop.node))
            run.passed_over = [failure for failure, _ in program.passed_over]
            run.skipped = [failure for failure, altered in program.passed_over if altered & read]
        if program.files and program.files.used and not setup.plan.pins:
            run.sample = sample._replace(name=OWN_DATA)
        return run

    def _train(self, setup: Setup, run: Run) -> None:
        program, plan, ours = self.program, setup.plan, run.ours
        calls = plan.calls
        labels = setup.words or LABELS[setup.labels]
        columns = setup.columns or columns_in(program.main.source.tree)
        offer = partial(offered, program, setup.form, labels, columns)
        ours |= offer(run.sample, f"{calls} {plan.given}")

        def examination(classes: list[int]) -> tuple[Any, Any]:
            rows = plan.joined or "X"
            given = offer(Sample("", run.sample.test_rows, classes), rows)
            return self.evaluate(rows, given), given["y"]

        run.examination, run.plan = examination, plan
        if plan.names_columns:
            run.form = named_form(program.library("pandas"), ours["frame"].columns)
        seed_everything(0)
        program.data = ours
        given = {name: self.evaluate(value, ours) for name, value in plan.given.items()}
        program.restart(run.watch, given, plan.pins)
        for step, call in enumerate(calls):
            is_model = step == 0 and len(calls) > 1
            ours["model" if is_model else "result"] = self.evaluate(call, ours)
        loop = program.changes.loop
        is_step = loop and isinstance(loop.node, Function) and len(run.watch.passes) == 1
        if is_step and len(calls) > 1 and calls[-1].endswith("()"):
            for _ in range(ROUNDS - 1):  # a method that does one round
                self.evaluate(calls[-1], ours)
        if loop and not calls:
            # Set what the loop reads now, before it changes what that depends on.
            for name in sorted(names_in(loop.node) & program.main.variables):
                self.find(name)
            program.main.run(loop.node)
            for statement in self.after_loop:
                self.attempt(partial(program.main.run, statement))

    def find(self, name: str) -> Any:
        """A global of theirs, or None if it cannot be had."""
        return self.attempt(partial(self.program.main.find, name))[0]

    def own_data(self, names: set[str]) -> tuple[dict[str, str], int]:
        """Which of these globals hold the script's own rows and labels, and how many rows."""
        values = {name: self.find(name) for name in sorted(names)}
        vectors = {
            name: (len(v), as_numbers(v, (len(v),))) for name, v in values.items() if is_sequence(v)
        }
        kinds = {name: len(set(v)) for name, (_, v) in vectors.items() if isinstance(v, tuple)}
        for X, y in permutations(vectors, 2):
            if kinds.get(y) == 2 and kinds.get(X, 3) > 2 and vectors[X][0] == vectors[y][0]:
                return {X: "X", y: "y"}, vectors[y][0]
        return {}, 0


def abstains_at_origin(run: Run) -> bool:
    """Is some `sign` 0 at the rows that are all zeros, and only there?"""
    origins = [not any(row) for row in run.sample.X]
    events = (event for stretch in run.watch.passes[:1] for event in stretch.events)
    signs = (v for site, v, _ in events if isinstance(v, tuple) and "sign(" in site.name)
    return any(origins) and origins in ([value == 0 for value in vector] for vector in signs)


def seed_everything(seed: int) -> None:
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)


def is_sequence(value: Any) -> bool:
    return isinstance(value, list) or (hasattr(type(value), "ndim") and value.ndim > 0)
