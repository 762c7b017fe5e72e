"""What the watch recorded of one part of a run, by site and by variable."""

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from math import isclose
from time import process_time
from typing import Any, NamedTuple, TypeAlias

from .instrumenting import Site
from .roles import data_role
from .source import Place
from .values import length_of

NEARLY = 0.004  # a relative gap that still counts as a match; the verifier is far stricter
Key: TypeAlias = Site | tuple[str, str]  # one site, or a variable: its function and its name


class Event(NamedTuple):
    """A value at a site. `original` is the very object, by which a copy is traced to its source."""

    site: Site
    value: Any  # a float or a Vector
    original: object


class Seen(NamedTuple):
    """The last value under some key, and the position of its event."""

    value: Any
    position: int


@dataclass(eq=False)
class Stretch:
    """The events of a part of the run: one pass of the loop, or what came before or after."""

    rows: int
    events: list[Event] = field(default_factory=list)
    finished: bool = False  # a pass that met `break`, `continue` or an error is not
    fitted: Place | None = None  # the last call of a learner's `fit` or `train`
    draws: bool = False  # did it draw anything at random?
    variables: dict[str, Any] = field(default_factory=dict)  # as it began
    started: float = field(default_factory=process_time)
    size: int = 0  # the numbers in its vectors
    sightings: Counter[int] = field(default_factory=Counter)  # by the number of the site

    @cached_property
    def numbers(self) -> dict[Key, Seen]:
        """The last single number of each site and variable."""
        return {
            key: Seen(self.events[singles[-1]].value, singles[-1])
            for key, (singles, _) in self.positions.items()
            if singles
        }

    @cached_property
    def operands(self) -> list[float]:
        """The last number of each variable under a logarithm, or taken from 1."""
        numbers = self.numbers.items()
        return [v for key, (v, _) in numbers if isinstance(key, Site) and key.kind == "operand"]

    @cached_property
    def functions(self) -> set[str]:
        """The names of the functions that computed anything."""
        return {event.site.function for event in self.events}

    @cached_property
    def odds_of(self) -> list[float]:
        """The last number of each variable in a quotient such as (1 − ε) / ε."""
        sites = ((key, v) for key, (v, _) in self.numbers.items() if isinstance(key, Site))
        return [v for site, v in sites if site.kind == "operand" and "/" in site.place.text]

    @cached_property
    def takes_odds(self) -> bool:
        return any(s.kind == "operand" and "/" in s.place.text for s, _, _ in self.events)

    @property
    def sees_no_edge(self) -> bool:
        """Does it take the odds of ½?"""
        return any(isclose(value, 0.5, rel_tol=NEARLY) for value in self.odds_of)

    @property
    def sees_no_error(self) -> bool:
        """Or of 0, as far as a guard lets it?"""
        return bool(self.odds_of) and all(min(v, abs(1 - v)) < 2e-3 for v in self.odds_of)

    @cached_property
    def starts_again(self) -> bool:
        """Are the weights made equal after a try with no edge, as Han and Kamber have it?"""
        resets = (
            position
            for position, (site, value, _) in enumerate(self.events)
            if site.kind == "store" and isinstance(value, tuple) and len(value) == self.rows
            if isclose(value[0] * self.rows, 1, rel_tol=NEARLY) and min(value) == max(value)
        )
        reset = max(resets, default=0)
        return reset > 0 and any(
            singles[0] < reset < singles[-1]
            and any(0.5 - 1e-6 < self.events[k].value < 1 for k in singles if k < reset)
            for singles, _ in self.positions.values()
            if singles
        )

    def forget_half(self) -> None:
        """The earlier half, but for the last value of each site: one of them may be ε."""
        half = len(self.events) // 2
        lasts = {id(event.site): k for k, event in enumerate(self.events)}
        self.events[:half] = (self.events[k] for k in sorted(lasts.values()) if k < half)
        self.size //= 2

    def named(self, role: str) -> dict[str, Any]:
        """The variables with one entry for each row, whose names give them this role."""
        found = self.variables.items()
        return {k: v for k, v in found if data_role(k) == role and length_of(v) == self.rows}

    def site_at(self, seen: Seen) -> Site:
        return self.events[seen.position].site

    def holds(self, number: float) -> bool:
        """Did some site or variable end the stretch with nearly this number?"""
        at = bisect_left(self._sorted_numbers, number * (1 - NEARLY))
        return at < bisect_right(self._sorted_numbers, number * (1 + NEARLY))

    @cached_property
    def _sorted_numbers(self) -> list[float]:
        return sorted({value for value, _ in self.numbers.values() if 0 < value < 1})

    @cached_property
    def vectors(self) -> dict[Key, Seen]:
        """The last vector of each site and variable, whether it came whole or row by row."""
        found = {}
        for key, (singles, wholes) in self.positions.items():
            if wholes:
                found[key] = Seen(self.events[wholes[-1]].value, wholes[-1])
            elif len(singles) >= self.rows:
                values = tuple(self.events[k].value for k in singles[-self.rows :])
                found[key] = Seen(values, singles[-1])
        return found

    @cached_property
    def positions(self) -> dict[Key, tuple[list[int], list[int]]]:
        """Where each site and variable held a single number, and where a whole vector."""
        found: dict[Key, tuple[list[int], list[int]]] = {}
        for position, (site, value, _) in enumerate(self.events):
            whole = isinstance(value, tuple)
            if not whole or len(value) == self.rows:
                found.setdefault(site, ([], []))[whole].append(position)
                if site.kind == "store":
                    found.setdefault(variable_of(site), ([], []))[whole].append(position)
        return found


def variable_of(site: Site) -> Key:
    return site.function, site.name


def name_of(key: Key) -> str:
    return key.name if isinstance(key, Site) else key[1]


def is_variable(key: Key | None) -> bool:
    return key is not None and not isinstance(key, Site)


def is_called(key: Key, wanted: str | None) -> bool:
    return wanted is None or wanted in (name_of(key), name_of(key).partition("[")[0])
