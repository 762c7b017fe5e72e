"""A second child process, for code whose rows are not simply ours: follow where it leads.

First the author's own program runs on the author's own files. Failing that, our calls are tried
again, for code that splits, draws or regroups the rows that it is given.
"""

import warnings
from collections.abc import Iterator
from itertools import chain, islice, product
from pathlib import Path
from typing import Any, NamedTuple

from .calling import Caller, Run, Setup
from .confining import confine
from .data_files import FEW_LINES, USUAL_LINES, DataFiles
from .examining import Asked, sound_reading, variables_of
from .forms import LABELS, in_booleans, widened
from .hints import asks_drawn_rows, label_words, sizes, whole_numbers
from .identifying import Reading
from .loading import Module
from .options import Options
from .outline import Loop, Outline
from .predicting import Asker
from .recovering import recovered
from .rehearsing import MOST_DRIVERS, drivers_of, rehearse
from .samples import OWN_DATA, main_samples
from .scripts import Script, scripts_of
from .searching import Search
from .source import Failure, Source
from .tracing import traced
from .watching import ANY_LENGTH

MOST_LOOPS = 3
MOST_READINGS = 4  # of one way to run a loop
MANY_ROWS, MOST_ROWS = 201, 2000
ROWS = 31  # so that half of them still make a data set


class Followed(NamedTuple):
    """Runs that can be read, and how they were made: by our setup, or in a program of theirs."""

    runs: Asked
    reading: Reading
    caller: Caller
    way: Setup | str

    def observed(self, search: Search) -> dict[str, Any]:
        """As `examine` gives it."""
        first, options = self.runs[0][0], search.options
        rows, is_own = len(first.sample.X), first.sample.name == OWN_DATA
        taken = {"data": f"{rows} rows of {OWN_DATA}"}
        guesses: tuple[str, ...] = ()
        if isinstance(self.way, str):
            taken["call"], labels = self.way, "signs"
        else:
            guesses, labels = self.way.plan.guesses, self.way.labels
            taken = self.way.described | (taken if is_own else {})
        return {
            "main": [traced(r, self.reading, said, options.learning_rate) for r, said in self.runs],
            "labels": labels,
            "unimported": sorted(self.caller.program.unimported),
            "circumstances": {
                "guesses": guesses,
                "literals": whole_numbers(search.outline),
                "chose_bits": labels == "bits" and not (options.labels or is_own),
                "skipped": first.skipped,
            },
            "taken": dict(sorted(taken.items())) | variables_of(self.reading),
        }


def follow(path: Path, options: Options) -> Iterator[dict[str, Any]]:
    """What was seen; or what stopped the author's program; or nothing."""
    confine()
    warnings.simplefilter("ignore")
    search = Search(Source(path), options, is_open=True)
    followers = [Follower(search, loop) for loop in likely_loops(search)]
    ways = []
    if followers and not (options.train or options.arguments or options.labels):
        drivers = [None, *islice(drivers_of(path), MOST_DRIVERS)]
        ways += [one.their_program(driver) for one, driver in product(followers, drivers)]
    ours = [one.our_calls() for one in followers]
    ways = ours + ways if search.finds_faces else ways + ours  # real pictures take minutes
    if found := next(filter(None, map(preferred, ways)), None):
        yield found.observed(search)
    elif obstacles := [failure for one in followers for failure in one.obstacles]:
        yield {"obstacle": obstacles[0]}


def likely_loops(search: Search) -> list[Loop]:
    """Not those inside or around a likelier one, whose passes are rows or whole trainings."""
    found: list[Loop] = []
    for loop in filter(search.outline.boosts, search.loops):
        is_inner = any(search.outline.encloses(other, loop) for other in found)
        if not (is_inner or search.is_outer(loop)):
            found.append(loop)
    return found[:MOST_LOOPS]


def preferred(attempts: Iterator[Followed | None]) -> Followed | None:
    """The first under which the code is right, or else the first that can be read at all."""
    readable = []
    for found in islice(filter(None, attempts), MOST_READINGS):
        if found.reading.evidence.clean:
            return found
        readable.append(found)
    return next(iter(readable), None)


class Try(NamedTuple):
    """A call of ours, and how far it got."""

    got_through: bool
    progress: tuple[int, ...]
    caller: Caller
    setup: Setup


class Follower:
    """Tries to get one loop to run, in the author's way and in ours."""

    def __init__(self, search: Search, loop: Loop) -> None:
        self.search, self.loop, self.options = search, loop, search.options
        self.tries: list[Try] = []
        self.obstacles: list[Failure] = []  # in their programs, before the loop was reached
        self.seen: set[str] = set()  # a run with the same numbers as another is no new evidence

    def has_time(self, share: float) -> bool:
        return self.search.elapsed < share * self.options.timeout

    def their_program(self, driver: Source | None) -> Iterator[Followed | None]:
        for rates in self.search.rate_choices(self.loop):
            caller = self.search.caller(self.loop, rates, their_call=True)
            module = Module(caller.program, driver) if driver else caller.program.main
            for script in scripts_of(module.source.tree, caller.program.outline(), self.loop):
                yield (found := self.rehearsed(caller, module, script))
                if found:
                    break

    def rehearsed(self, caller: Caller, module: Module, script: Script) -> Followed | None:
        """On short copies of its files; then on shorter ones if it is slow, or else longer ones."""
        name, lines = module.source.path.name, USUAL_LINES
        way = f"{script.start}() in {name}" if script.start else f"in {name}, as it stands"
        while lines and self.has_time(0.5):
            caller.hangs = 0
            copies = [DataFiles(module.source.path.parent, lines, k) for k in range(3)]
            runs = (rehearse(caller, module, script, files) for files in copies)
            if (found := self.read(caller, runs, way)) or lines != USUAL_LINES:
                return found
            longest = max(copies[0].used.values(), default=0)
            more = MOST_ROWS // 2 if longest > MOST_ROWS else longest
            lines = FEW_LINES if caller.hangs else more * (more > USUAL_LINES + 1)
        return None

    def our_calls(self) -> Iterator[Followed | None]:
        """Each of our calls, and then the two that got furthest, on other kinds of data."""
        search, binary = self.search, self.search.is_binary(self.loop)
        for caller, plan, _ in search.plans(self.loop):
            ran: set[str] = set()
            for form, labels in product(search.forms(caller), search.codings(self.loop)):
                # After a form that ran, another is believed only if it proves the code right.
                setup = Setup(plan, form, labels, ROWS, binary)
                yield self.called(caller, setup, may_accuse=ran <= {form.name})
                ran |= {form.name for last in self.tries[-1:] if last.got_through}
        for *_, caller, setup in sorted(self.tries, key=lambda one: one[:2], reverse=True)[:2]:
            for other in variations(setup, search.outline, search.codings(self.loop)):
                yield self.called(caller, other, may_accuse=not other.words)

    def called(self, caller: Caller, setup: Setup, may_accuse: bool) -> Followed | None:
        if caller.hangs >= 2 or not self.has_time(0.6):
            return None
        samples = main_samples(setup.rows, setup.form.features, len(LABELS[setup.labels]))
        first = caller.train(setup, samples[0])
        got_through = bool(first.watch.passes) and not first.failure
        self.tries.append(Try(got_through, first.watch.progress, caller, setup))
        runs = chain([first], (caller.train(setup, sample) for sample in samples[1:3]))
        found = self.read(caller, runs, setup)
        return found if found and (may_accuse or found.reading.evidence.clean) else None

    def read(self, caller: Caller, made: Iterator[Run], way: Setup | str) -> Followed | None:
        """Make the runs while they are quick and show something new, and read them together."""
        asked: Asked = []
        outline, until = self.search.outline, self.search.elapsed + self.options.timeout / 15
        for whole in made:
            self.obstacles += [] if whole.watch.passes else whole.skipped
            if (numbers := whole.watch.fingerprint) in self.seen:
                break
            self.seen.add(numbers)
            runs = recovered(whole, self.search.is_samme(self.loop))
            asker = Asker(caller, outline, self.loop, self.options.predict)
            asked += [(run, asker.answers(run)) for run in runs]
            enough = whole.sample.name == OWN_DATA or len(asked) > 1
            if not runs or (enough and self.search.elapsed > until):
                break
        reading = sound_reading(asked, self.options)
        if not (reading and reading.explained):
            return None
        placed = reading.meaning == "labels" or reading.redraws_rows or asked[0][0].afresh
        if not placed and asks_drawn_rows(outline, self.loop):
            return None  # its mistakes may be those of other rows than its weights
        return Followed(asked, reading, caller, way)


def variations(setup: Setup, outline: Outline, codings: list[str]) -> Iterator[Setup]:
    """The same call with other features, labels and sizes, as far as their code hints at any."""
    counts = [size for size in sizes(outline) if size <= MOST_ROWS][:3]
    others = [setup._replace(binary=not setup.binary)]
    others += [setup._replace(rows=rows) for rows in (*counts, MANY_ROWS) if rows in ANY_LENGTH]
    others += [setup._replace(form=widened(setup.form, width)) for width in counts]
    for words in (*label_words(outline), (False, True), (1, 2)):
        worded = setup._replace(labels="bits", words=words)
        yield from (worded, worded._replace(form=in_booleans(setup.form), binary=True))
    yield from (other._replace(labels=labels) for other, labels in product(others, codings))
