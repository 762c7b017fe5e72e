"""Record the numbers, and the vectors with one number a row, that their code computes."""

from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import pairwise
from time import process_time
from typing import Any

from .confining import Enough
from .instrumenting import Site
from .samples import ROUNDS
from .stretches import Event, Stretch
from .values import as_numbers

MOST_PASSES = 12  # where their code fixes the number of rounds, the loop is cut short here
MOST_EVENTS = 200_000  # of one pass; the earlier half of a longer search is forgotten
MOST_NUMBERS = 5_000_000  # likewise, in vectors
BUSY_RUN, BUSY_SITE = 200_000, 5000  # sightings in a run, and then of one site in one stretch
LONG, FEW_SIGHTINGS = 200, 50  # so many items cost a sighting, at a site seen so often
UNSEEN = partial({}.get, None)  # gives its argument back, and faster than a lambda would
ANY_LENGTH = range(8, 20_001)  # of a vector, where the number of rows is not known


class Eyes(dict[int, Callable[[Any], Any]]):
    """What their code calls at each site, by its number."""

    see: Callable[[int, Any], Any]

    def __missing__(self, number: int) -> Callable[[Any], Any]:
        return self.setdefault(number, partial(self.see, number))


class Watch:
    """The record of one run. Its methods are what the instrumented code calls."""

    def __init__(self, sites: list[Site], rows: int, test_rows: int) -> None:
        self.sites, self.rows = sites, rows
        self.lengths: Container[int] = (rows, test_rows)
        self.result: Any = None  # of the function that holds the loop
        self.before, self.after = Stretch(rows), Stretch(test_rows)
        self.passes: list[Stretch] = []
        self.current = self.before
        self.is_away = False
        self.by_calls = False  # are the passes calls of a function?
        self.repeated = False  # did the whole loop run again, as in cross-validation?
        self.eyes, self.sightings = Eyes(), 0
        self.eyes.see = self.see

    @property
    def missed_some(self) -> bool:
        return UNSEEN in self.eyes.values()

    @property
    def fingerprint(self) -> str:
        """Equal for runs that worked out the same numbers."""
        return repr([[event.value for event in p.events[-200:]] for p in self.passes[:2]])

    @property
    def progress(self) -> tuple[int, ...]:
        """Was the loop reached, did two passes end, and how much of their code ran?"""
        ran = {site for stretch in (self.before, *self.passes[:1]) for site in stretch.sightings}
        return bool(self.passes), sum(one.finished for one in self.passes[:2]), len(ran)

    @property
    def seconds(self) -> float:
        """From the start of the first pass to that of the last."""
        return self.passes[-1].started - self.passes[0].started if self.passes else 0.0

    @property
    def began_early(self) -> bool:
        """Was a first round written out before the loop?"""
        return any(e.site.kind == "logarithm" and "/" in e.site.name for e in self.before.events)

    @property
    def replaces_rows(self) -> bool:
        """Did the first round draw at random, and put other rows in the place of the first?"""
        if len(self.passes) < 2 or not self.passes[0].draws:
            return False
        old, new = (stretch.named("X") | stretch.named("y") for stretch in self.passes[:2])
        return any(new.get(name, rows) is not rows for name, rows in old.items())

    def see(self, number: int, original: Any) -> Any:
        site, stretch = self.sites[number], self.current
        if site.draws:
            stretch.draws = True
        is_long = type(original) is list and stretch.sightings[number] > FEW_SIGHTINGS
        cost = 1 + len(original) // LONG if is_long else 1  # `row[j] = v` shows the whole row again
        self.sightings += cost
        stretch.sightings[number] += cost
        if self.sightings > BUSY_RUN and stretch.sightings[number] > BUSY_SITE and not site.draws:
            # Watching the inside of a long search would make it thirty times as slow.
            self.eyes[number] = UNSEEN
            stretch.events[:] = (event for event in stretch.events if event.site is not site)
            return original
        value = as_numbers(original, self.lengths)
        if value is None:
            if site.fits:
                stretch.fitted = site.place
            return original
        stretch.events.append(Event(site, value, original))
        if isinstance(value, tuple):
            stretch.size += len(value)
        if len(stretch.events) > MOST_EVENTS or stretch.size > MOST_NUMBERS:
            stretch.forget_half()
        return original

    @contextmanager
    def looking_away(self) -> Iterator[None]:
        """Skip the loop meanwhile: a statement that only sets a global may train a model too."""
        before, self.is_away = self.is_away, True
        try:
            yield
        finally:
            self.is_away = before

    def begin_pass(self, variables: Mapping[str, Any]) -> bool:
        """Open the record of a pass, or answer True if the loop has run long enough."""
        if self.is_away:
            return True
        if self.current is self.after:
            self.repeated = True
        if self.repeated or len(self.passes) == MOST_PASSES:
            return True
        self.current = Stretch(self.rows, variables={**attributes_in(variables), **variables})
        self.passes.append(self.current)
        return False

    def end_pass(self) -> None:
        self.current.finished = True

    def leave(self) -> None:
        if not self.is_away:
            self.current = self.after

    def end_call(self) -> None:
        """Close a pass that is a function's call: what comes before the next is no part of it."""
        self.end_pass()
        self.current, self.by_calls = Stretch(self.rows), True

    def trained(self, result: Any) -> None:
        self.result = result

    def cut_short(self) -> None:
        """Forget the pass in which its time ran out."""
        if self.passes and not self.passes[-1].finished:
            self.passes.pop()
            self.repeated = True  # so the model is not that of the passes kept

    @property
    def is_only_slow(self) -> bool:
        """Is it in a pass that has not yet taken much longer than two or more before it?"""
        starts = [*(one.started for one in self.passes), process_time()]
        seconds = [end - start for start, end in pairwise(starts)]
        return (
            len(seconds) > 2
            and not self.passes[-1].finished
            and seconds[-1] < 2 * max(seconds[:-1])
        )

    def cut_to(self, rows: int, passes: list[Stretch]) -> "Watch":
        """The record of these passes, now that the number of rows is known."""
        watch = Watch(self.sites, rows, rows)
        watch.before, *watch.passes = (replace(s, rows=rows) for s in (self.before, *passes))
        watch.repeated, watch.by_calls, watch.eyes = self.repeated, self.by_calls, self.eyes
        return watch


class OpenWatch(Watch):
    """For any number of rows. It stops their program once it has seen a training."""

    def __init__(self, sites: list[Site]) -> None:
        super().__init__(sites, 0, 0)
        self.lengths = ANY_LENGTH

    @property
    def is_full(self) -> bool:
        return len(self.passes) >= (3 if self.current is self.after else ROUNDS)

    def begin_pass(self, variables: Mapping[str, Any]) -> bool:
        if self.current is self.after and not self.is_away:
            if self.is_full:
                raise Enough
            self.passes, self.current = [], self.before  # the next training may be longer
        return len(self.passes) > ROUNDS or super().begin_pass(variables)

    def trained(self, result: Any) -> None:
        self.result = result
        if self.is_full and not self.is_away:
            raise Enough


def attributes_in(variables: Mapping[str, Any]) -> dict[str, Any]:
    """Those of `self` or, outside a method, of every object of their own classes."""
    if "self" in variables:
        return getattr(variables["self"], "__dict__", {})
    return {
        f"{name}.{attribute}": value
        for name, holder in variables.items()
        if type(holder).__module__.startswith("audited_")
        for attribute, value in getattr(holder, "__dict__", {}).items()
    }
