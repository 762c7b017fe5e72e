"""Search for a way to call their code that shows its boosting loop at work."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from importlib.util import find_spec
from itertools import islice, product
from time import monotonic, process_time
from typing import NamedTuple

from .adapting import Changes
from .calling import Caller, Setup
from .failures import Hopeless, explained
from .forms import LABELS, Form, forms, image_forms, wants_categories
from .hints import TEXTBOOK_ROWS, scores_drawn_rows, written_row_counts
from .identifying import Reading, evidence_of, identify
from .options import Options
from .outline import Function, Loop, adds_class_term, class_counts, last_name
from .planning import Plan, call_plans, entries
from .program import Program
from .rates import rates_of
from .samples import ROUNDS, ROWS
from .settings import (
    constants_of,
    given_globals,
    round_names,
    script_parts,
    with_labels_joined,
)
from .source import Failure, Source
from .steps import Step, close

MOST_LOOPS = 6
MOST_PROBES = 5


class Found(NamedTuple):
    """A call that worked, and how its run reads."""

    caller: Caller
    loop: Loop
    setup: Setup
    reading: Reading
    crashed: bool  # though its numbers were right, so that other labels may suit it better

    @property
    def openings(self) -> list[Step]:
        """The first rounds. Data in the wrong form would spoil a run from there on."""
        return [step for step in self.reading.steps if step.first and step.telling]

    @property
    def merit(self) -> tuple[int, ...]:
        sound, evidence = self.reading.sound, self.reading.evidence
        ties = sum(evidence_of(self.openings, 0)[1:]) if self.openings else 0
        return (
            sound,
            sound and evidence.clean,
            self.reading.meaning == "labels" and not evidence.clean and self.reading.is_pinned,
            ties,
            self.counts_classes,
            not (self.stuck or self.crashed),
            evidence.steps * evidence.clean,
        )

    @property
    def counts_classes(self) -> bool:
        """Is its first α right for our three classes? Then two would be the wrong number."""
        alpha, steps = self.reading.alpha, self.openings
        if not alpha or self.setup.labels != "classes" or not steps:
            return False
        return all(close(step.stretch.numbers[alpha].value, step.due) for step in steps)

    @property
    def stuck(self) -> bool:
        """Is it the same hypothesis every time, and none that we can see as labels?"""
        return self.reading.meaning != "labels" and all(s.repeats for s in self.reading.steps)

    @property
    def settled(self) -> bool:
        """Did it get a first round right, and go on? Then it was called as it should be."""
        reading = self.reading
        fitting = (step for step in self.openings if step.fits)
        right = any(reading.evidence.clean or step.stretch.holds(step.error) for step in fitting)
        goes_on = not (self.stuck or self.crashed or all(step.first for step in reading.steps))
        return reading.sound and right and goes_on

    @property
    def understood(self) -> bool:
        """Did it get the first ε right? Then at least the form of the data suits it."""
        return (
            self.reading.sound
            and all(s.stretch.holds(s.error) for s in self.openings)
            and len(self.openings) > 1
        )


class Setback(NamedTuple):
    """A call that failed. `progress` says how far it got."""

    progress: tuple[int, ...]
    failure: Failure
    setup: Setup | None = None


@dataclass
class Search:
    """Tries loops, calls, forms of data and labels in turn, and remembers what went wrong."""

    source: Source
    options: Options
    is_open: bool = False  # may the code come up with rows of its own?
    setbacks: list[Setback] = field(default_factory=list)
    finished: list[tuple[Loop, Setup]] = field(default_factory=list)  # calls that got through

    def __post_init__(self) -> None:
        self.plain = Program(self.source)
        self.outline = self.plain.outline()
        self.names = set(map(last_name, self.outline.nodes))
        loops = self.outline.loops()[:MOST_LOOPS]
        self.loops = list(filter(self.outline.boosts, loops)) or loops
        self.tried: set[object] = set()  # many calls give the very same numbers
        self.rival: str | None = None  # a call that looks right, though we cannot be sure
        self.has_lone_round = False  # did a function do one round, and nothing repeat it?
        self.started = monotonic()

    def best(self) -> Found | None:
        for loop in self.loops:
            for binary in (self.is_binary(loop), not self.is_binary(loop)):
                best = max(self._tries(loop, binary), key=lambda found: found.merit, default=None)
                if best and best.reading.sound:
                    is_usual = binary == self.is_binary(loop) and best.reading.hypothesis
                    if (is_usual and not self.is_outer(loop)) or best.reading.explained:
                        return best
                if loop not in dict(self.finished):  # then other values would be no use either
                    break
        return None

    @property
    def elapsed(self) -> float:
        return monotonic() - self.started

    def _is_late(self) -> bool:
        """Leave time to use the best call so far."""
        return max(4 * process_time(), 2 * self.elapsed) > self.options.timeout

    def missing_package(self) -> list[Failure]:
        """Without NumPy or pandas we could offer only lists, and those fail for other reasons."""
        imported = {node.name for node in ast.walk(self.source.tree) if isinstance(node, ast.alias)}
        absent = [name for name in ("numpy", "pandas") if name in imported and not find_spec(name)]
        return [explained(ModuleNotFoundError(name=name)) for name in absent[:1]]

    def codings(self, loop: Loop) -> list[str]:
        if self.options.labels:
            return [self.options.labels]
        usual = ["bits", "signs"] if self.is_open and self.finds_faces else ["signs", "bits"]
        return list(LABELS) if self.is_samme(loop) else usual

    def is_samme(self, loop: Loop) -> bool:
        nodes = self.outline.reached(loop.node)
        return bool(class_counts(nodes)) or any(map(adds_class_term, nodes))

    def is_outer(self, loop: Loop) -> bool:
        likelier = self.loops[: self.loops.index(loop)]
        return any(self.outline.encloses(loop, other) for other in likelier)

    def may_mix_rows(self, loop: Loop, reading: Reading) -> bool:
        """May its mistakes be those of other rows than its weights, without our seeing it?"""
        is_placed = reading.meaning == "labels" or reading.redraws_rows
        draws = any(step.stretch.draws for step in reading.steps)
        return draws and not is_placed and scores_drawn_rows(self.outline, loop)

    def is_binary(self, loop: Loop) -> bool:
        return wants_categories(self.outline.reached(loop.node))

    def forms(self, caller: Caller, plan: Plan) -> list[Form]:
        numpy, pandas = map(caller.program.library, ("numpy", "pandas"))
        if not plan.needs_form:
            return forms(numpy, pandas)[:1]
        pictures = image_forms(numpy) if self.is_open and numpy else []
        if self.finds_faces:
            return pictures + forms(numpy, pandas)
        return forms(numpy, pandas) + (pictures if self.mentions("img|image") else [])

    @property
    def finds_faces(self) -> bool:
        """Is it Viola and Jones's, with their features and their labels of 0 and 1?"""
        return self.mentions("haar|integral|integ_|viola")

    def mentions(self, pattern: str) -> bool:
        return any(re.search(pattern, name.lower()) for name in self.names)

    def rate_choices(self, loop: Loop) -> list[set[str]]:
        """The names to set to our rate. Then none, for a "rate" of 0.5 may be α's own ½."""
        rates = rates_of(self.outline, loop)
        return [rates, set()] if rates else [set()]

    def _tries(self, loop: Loop, binary: bool) -> Iterator[Found]:
        earlier = len(self.setbacks)
        for caller, plan, sizes in self.plans(loop):
            if self._is_futile(caller, plan, self.setbacks[earlier:]):
                continue
            ran = False
            for rows, form in product(sizes, self.forms(caller, plan)):
                if caller.hangs >= 2 or self._is_late():
                    return
                setups = (Setup(plan, form, labels, rows, binary) for labels in self.codings(loop))
                before = len(self.finished)
                best = self._best_of(caller, loop, setups)
                # After a form that ran, another is believed only on good evidence.
                plain = best and best.understood and best.reading.meaning == "labels"
                if best and (best.settled or plain or not ran):
                    yield best
                    if best.settled:
                        return
                    if best.understood:
                        break
                ran |= len(self.finished) > before
                last = self.setbacks[-1] if self.setbacks else None
                is_its = last and last.setup and last.setup.plan is plan
                if last and is_its and isinstance(last.failure, Hopeless):
                    break

    def _is_futile(self, caller: Caller, plan: Plan, setbacks: list[Setback]) -> bool:
        """Does it get no further than others that pass the data alike, in the forms that suited
        those best? Then it is not worth trying in every form."""
        kin = [(s.progress, s.setup) for s in setbacks if s.setup and s.setup.plan.is_like(plan)]
        if not kin or any(setup.plan.is_like(plan) for _, setup in self.finished):
            return False
        ranked = sorted(kin, key=lambda one: one[0], reverse=True)
        probes = {(s.form.name, s.labels): s for _, s in kin[:1] + ranked}
        for setup in islice(probes.values(), MOST_PROBES):
            if caller.hangs >= 2 or self._is_late():
                break
            run = caller.train(setup._replace(plan=plan), setup.samples[0])
            if not run.failure or run.watch.progress > ranked[0][0]:
                return False
        return True

    def _best_of(self, caller: Caller, loop: Loop, setups: Iterable[Setup]) -> Found | None:
        tries = []
        for setup in setups:
            setbacks = len(self.setbacks)
            if reading := self._read(caller, loop, setup):
                crashed = reading.evidence.clean and len(self.setbacks) > setbacks
                tries.append(Found(caller, loop, setup, reading, crashed))
                if reading.evidence.clean and reading.evidence.steps >= 9 and not crashed:
                    if reading.sound:
                        break
                    if any(step.moved and step.telling for step in reading.steps):
                        self.rival = str(setup)
        return max(tries, key=lambda found: found.merit, default=None)

    def _read(self, caller: Caller, loop: Loop, setup: Setup) -> Reading | None:
        """Run three data sets, unless the first shows that this call is no use."""
        first = caller.train(setup, setup.samples[0])
        passes, failure = first.watch.passes, first.failure
        if failure:
            self.setbacks.append(Setback(first.watch.progress, failure, setup))
        elif len(passes) == 1 and first.watch.by_calls:
            self.has_lone_round = True
            return None
        elif passes:
            self.finished.append((loop, setup))
        broke = failure and len(passes) == 1 and "math domain" not in failure.message
        numbers = first.watch.fingerprint
        if not passes or broke or caller.hangs >= 2 or (loop, setup.labels, numbers) in self.tried:
            return None
        self.tried.add((loop, setup.labels, numbers))
        runs = [first, *(caller.train(setup, sample) for sample in setup.samples[1:3])]
        reading = identify(runs, self.options)
        return None if reading and self.may_mix_rows(loop, reading) else reading

    def plans(self, loop: Loop) -> Iterator[tuple[Caller, Plan, list[int]]]:
        for rates in self.rate_choices(loop):
            yield from self._plans_with(loop, rates)

    def _plans_with(self, loop: Loop, rates: set[str]) -> Iterator[tuple[Caller, Plan, list[int]]]:
        options, outline = self.options, self.outline
        caller = self.caller(loop, rates)
        for entry in entries(outline, loop, options.train):
            plans = call_plans(caller.program.main, outline, loop, entry, options, self.is_open)
            found, failure = caller.attempt(partial(list, plans))
            if failure:
                self.setbacks.append(Setback((), failure))
            yield from ((caller, plan, [ROWS, TEXTBOOK_ROWS]) for plan in found or [])
        in_script = all(isinstance(d, Function) and not d.args.args for d in loop.within)
        in_script &= not isinstance(loop.node, Function)
        if in_script and options.train in (None, *(d.name for d in loop.within)):
            yield from self._script_plans(self.caller(loop, rates), loop)

    def _script_plans(self, caller: Caller, loop: Loop) -> Iterator[tuple[Caller, Plan, list[int]]]:
        module = caller.program.main
        before, caller.after_loop = script_parts(self.outline, loop)
        module.use(before)
        caller.program.restart(caller.program.watch, {})
        read = set(map(last_name, self.outline.reached(loop.node)))
        by_value, rows = caller.own_data(read & module.variables)
        given = given_globals(module, self.options)
        others = {k: role for k, role in by_value.items() if role not in map(given.get, read)}
        skips = "X" in given.values() and "X" in others.values()
        sizes = [ROWS, rows if 6 <= rows <= 200 else TEXTBOOK_ROWS]
        caller.hangs = 0  # slow loading of their own data is no fault
        plans = (Plan(names, skips_preparing=skips) for names in with_labels_joined(given | others))
        return ((caller, plan, sizes) for plan in plans)

    def caller(self, loop: Loop, rates: set[str], their_call: bool = False) -> Caller:
        """Their program, with our rounds, rate and classes wherever it fixes them by name."""
        rate = self.options.learning_rate
        settings: dict[str, float] = dict.fromkeys(round_names(self.outline, loop), ROUNDS)
        if not self.is_open:
            counts = class_counts(self.outline.reached(loop.node))  # a fixed 2 may be all it can do
            settings |= {name: 3 for name in counts if "2" not in constants_of(name, self.outline)}
        may_pin = self.is_open and not their_call
        rows = () if self.is_open else written_row_counts(self.outline)
        changes = Changes(loop, settings, dict.fromkeys(rates, rate), their_call, may_pin, rows)
        program = Program(self.source, changes)
        seconds = self.options.timeout / (5 if self.is_open else 15)
        return Caller(program, seconds, rate, [], self.is_open)
