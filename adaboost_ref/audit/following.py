"""A second child process, for code whose rows are not simply ours: follow where it leads.

First the author's own program runs, on the author's own files or, if those are missing, on files of
ours. Failing that, our calls are tried again, and changed until the code gets through its loop.
"""

import warnings
from collections.abc import Iterable, Iterator
from itertools import islice, product
from pathlib import Path
from typing import Any

from .altering import Alterer, Try
from .calling import Run, Setup
from .climbing import Climb
from .confining import confine
from .data_files import FEW_LINES, USUAL_LINES, DataFiles
from .followed import Followed, Reader
from .hints import whole_numbers
from .inventing import FEW_ROWS, USUAL_ROWS, Layout, first_layouts, layouts_near
from .loading import Module
from .options import Options
from .outline import Loop
from .rehearsing import MOST_DRIVERS, Rehearsal, drivers_of
from .scripts import scripts_of
from .searching import Search
from .source import Failure, Source

MOST_LOOPS = 3
LONG_FILE = 2000  # lines
MOST_READINGS = 4  # that show a fault, of one way to run a loop
ROWS = 31  # so that half of them still make a data set


def follow(path: Path, options: Options) -> Iterator[dict[str, Any]]:
    """What was seen; or what stopped the author's program; or nothing."""
    confine()
    warnings.simplefilter("ignore")
    is_free = not (options.train or options.arguments or options.labels)
    search = Search(Source(path, revives=is_free), options, is_open=True)
    followers = [Follower(search, loop) for loop in likely_loops(search)]
    ways = []
    if followers and is_free:
        drivers = [None, *islice(drivers_of(path), MOST_DRIVERS)]
        ways += [one.their_program(driver) for one, driver in product(followers, drivers)]
        ways += [one.on_files_of_ours() for one in followers]
    ours = [one.our_calls() for one in followers]
    ways = ours + ways if search.finds_faces else ways + ours  # real pictures take minutes
    if found := first_telling(filter(None, map(preferred, ways))):
        yield found.observed(search)
    elif obstacles := [failure for one in followers for failure in one.obstacles]:
        yield {"obstacle": obstacles[0], "starved": any(one.starved for one in followers)}


def likely_loops(search: Search) -> list[Loop]:
    """Not those inside or around a likelier one, whose passes are rows or whole trainings."""
    found: list[Loop] = []
    for loop in filter(search.outline.boosts, search.loops):
        is_inner = any(search.outline.encloses(other, loop) for other in found)
        if not (is_inner or search.is_outer(loop)):
            found.append(loop)
    return found[:MOST_LOOPS]


def preferred(attempts: Iterable[Followed]) -> Followed | None:
    """The first under which the code is right, or else the first that can be read at all."""
    readable = []
    for found in attempts:
        if found.is_right and found.is_telling:
            return found
        readable.append(found)
        if sum(not one.is_right for one in readable) == MOST_READINGS:
            break
    return max(readable, key=lambda one: one.is_right, default=None)


def first_telling(results: Iterator[Followed]) -> Followed | None:
    """The first way decides, unless it is right and shows little: then a later one may."""
    first = next(results, None)
    if first and first.is_right and not first.is_telling:
        return next((found for found in results if found.is_right and found.is_telling), first)
    return first


class Follower:
    """Tries to get one loop to run, in the author's way and in ours."""

    def __init__(self, search: Search, loop: Loop) -> None:
        self.search, self.loop, self.read = search, loop, Reader(search, loop).read
        self.patience = search.options.timeout / 10
        self.starved: list[tuple[Rehearsal, str]] = []  # the programs, and the file that each lacks
        self.obstacles: list[Failure] = []  # in their programs, before a round was through

    def has_time(self, share: float) -> bool:
        return self.search.elapsed < share * self.search.options.timeout

    def their_program(self, driver: Source | None) -> Iterator[Followed]:
        for rates in self.search.rate_choices(self.loop):
            caller = self.search.caller(self.loop, rates, their_call=True)
            module = Module(caller.program, driver) if driver else caller.program.main
            for script in scripts_of(module.source.tree, caller.program.outline(), self.loop):
                if found := self.on_its_files(Rehearsal(caller, module, script)):
                    yield found
                    break

    def on_its_files(self, rehearsal: Rehearsal) -> Followed | None:
        """On short copies of them; then on shorter ones if it is slow, or else longer ones."""
        lines = USUAL_LINES
        while lines and self.has_time(0.5):
            files, first, found = self.rehearsed(rehearsal, lines)
            if first.trouble and len(first.watch.passes) < 2:
                self.obstacles.append(first.trouble)
            if files.missing and lines == USUAL_LINES:
                self.starved.append((rehearsal, files.missing[0]))
            if found or lines != USUAL_LINES:
                return found
            longest = max(files.used.values(), default=0)
            written = whole_numbers(rehearsal.caller.program.outline())
            is_counted = longest in written or longest - 1 in written
            more = LONG_FILE // 2 if longest > LONG_FILE and not is_counted else longest
            lines = FEW_LINES if rehearsal.caller.hangs else more * (more > USUAL_LINES + 1)
        return None

    def on_files_of_ours(self) -> Iterator[Followed]:
        """Each program that lacked a file, on one that we make up."""
        for rehearsal, missing in self.starved[:2]:
            outline = rehearsal.caller.program.outline()
            firsts = first_layouts(rehearsal.module.source.tree, missing)
            for layout in (climb := Climb(firsts, self.patience)):
                if not self.has_time(0.55):
                    return
                files, first, found = self.rehearsed(rehearsal, USUAL_LINES, layout)
                if first.watch.seconds > self.patience / 10 and layout.rows == USUAL_ROWS:
                    layout = layout._replace(rows=FEW_ROWS)  # or few others could be tried
                is_right = bool(found and found.is_right)
                climb.record(first, is_right, layouts_near(layout, outline, first.trouble))
                if found and found.bears_out_guesses and files.missing:
                    yield found._replace(invented=files.missing[0])

    def rehearsed(
        self, rehearsal: Rehearsal, lines: int, layout: Layout | None = None
    ) -> tuple[DataFiles, Run, Followed | None]:
        """The first of up to three runs on other rows, with its files, and how they all read."""
        rehearsal.caller.hangs, folder = 0, rehearsal.module.source.path.parent
        copies = [DataFiles(folder, lines, k, layout.write if layout else None) for k in range(3)]
        return copies[0], *self.read(rehearsal.caller, map(rehearsal.run, copies), rehearsal)

    def our_calls(self) -> Iterator[Followed]:
        """Each of our calls, and then changes to those that get furthest."""
        for one in (climb := Climb(self.first_tries(), self.patience)):
            caller, setup = one.alterer.caller, one.setup
            if not self.has_time(0.7):
                return
            if caller.hangs < 2:
                runs = (caller.train(setup, sample) for sample in setup.samples[:3])
                first, found = self.read(caller, runs, setup)
                climb.record(first, bool(found and found.is_right), one.neighbours(first))
                if found and one.counts(found):
                    yield found

    def first_tries(self) -> Iterator[Try]:
        search, loop, alterer = self.search, self.loop, None
        for caller, plan, _ in search.plans(loop):
            if not alterer or alterer.caller is not caller:
                alterer = Alterer(search, loop, caller)
            binary = search.is_binary(loop)
            form, labels = search.forms(caller, plan)[0], search.codings(loop)[0]
            yield Try(alterer, Setup(alterer.as_ordered(plan), form, labels, ROWS, binary))
