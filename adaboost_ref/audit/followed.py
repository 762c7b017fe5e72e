"""Runs on rows that their code may have chosen: read together, and sent as `examine` sends its."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from .calling import Caller, Run, Setup
from .examining import Asked, sound_reading, variables_of
from .hints import whole_numbers
from .identifying import Reading
from .outline import Loop
from .predicting import Asker
from .recovering import recovered
from .rehearsing import Rehearsal
from .samples import OWN_DATA
from .searching import Search
from .tracing import traced


class Followed(NamedTuple):
    """Runs that can be read, and how they were made: by our setup, or in a program of theirs."""

    runs: Asked
    reading: Reading
    caller: Caller
    way: Setup | Rehearsal
    invented: str = ""  # the name of a missing file that we made up

    @property
    def is_right(self) -> bool:
        return self.reading.evidence.clean

    @property
    def is_telling(self) -> bool:
        """Did it run to its end, go on boosting after its first round, and show ε or α?"""
        reading, runs = self.reading, [run for run, _ in self.runs]
        goes_on = runs[0].afresh or any(step.moved and not step.first for step in reading.steps)
        ends = 2 * sum(bool(run.failure) for run in runs) < len(runs)
        return goes_on and ends and bool(reading.error or reading.alpha)

    @property
    def bears_out_guesses(self) -> bool:
        """Did the code make enough sense of what we made up for it to be judged by that?"""
        return self.is_telling if self.is_right else self.reading.is_plain

    def observed(self, search: Search) -> dict[str, Any]:
        first, options = self.runs[0][0], search.options
        files = self.caller.program.files
        rows, is_own = len(first.sample.X), first.sample.name == OWN_DATA
        origin = f"ours, in place of the missing {self.invented}" if self.invented else OWN_DATA
        taken = {"data": f"{rows} rows of {origin}"}
        guesses: tuple[str, ...] = ()
        if isinstance(self.way, Rehearsal):
            taken["call"], labels = str(self.way), "signs"
        else:
            guesses, labels = self.way.plan.guesses, self.way.labels
            taken = self.way.described | (taken if is_own else {})
        return {
            "main": [traced(r, self.reading, said, options.learning_rate) for r, said in self.runs],
            "labels": labels,
            "unimported": sorted(self.caller.program.unimported),
            "passed_over": first.passed_over,
            "circumstances": {
                "guesses": guesses,
                "literals": whole_numbers(search.outline),
                "chose_bits": labels == "bits" and not (options.labels or is_own),
                "skipped": () if self.reading.is_plain else first.skipped,
                "chose_file": bool(files and files.is_our_choice),
                "has_driver": isinstance(self.way, Rehearsal) and self.way.has_driver,
            },
            "taken": dict(sorted(taken.items())) | variables_of(self.reading),
        }


class Reader:
    """Reads the runs of one loop."""

    def __init__(self, search: Search, loop: Loop) -> None:
        self.search, self.loop = search, loop
        self.seen: set[object] = set()  # a run that goes as another did is no new evidence

    def read(
        self, caller: Caller, made: Iterator[Run], way: Setup | Rehearsal
    ) -> tuple[Run, Followed | None]:
        """The first of these runs, and how they read together."""
        until = self.search.elapsed + self.search.options.timeout / 15
        first = next(made)
        asked = self._asked(caller, chain([first], made), until)
        reading = sound_reading(asked, self.search.options)
        if not reading and asked[1:] and first.sample.name == OWN_DATA and not asked[0][0].afresh:
            asked = asked[:1]  # the other parts of its data may not suit it
            reading = sound_reading(asked, self.search.options)
        if not (reading and reading.explained):
            return first, None
        is_unsure = self.search.may_mix_rows(self.loop, reading) and not asked[0][0].afresh
        return first, None if is_unsure else Followed(asked, reading, caller, way)

    def _asked(self, caller: Caller, made: Iterator[Run], until: float) -> Asked:
        """Make the runs while they are quick and show something new."""
        search, options, asked = self.search, self.search.options, Asked()
        for whole in made:
            if (course := (whole.watch.fingerprint, not whole.failure)) in self.seen:
                break
            self.seen.add(course)
            runs = recovered(whole, search.is_samme(self.loop))
            asker = Asker(caller, search.outline, self.loop, options.predict)
            asked += [(run, asker.answers(run)) for run in runs]
            enough = whole.sample.name == OWN_DATA or len(asked) > 1
            if not runs or (enough and search.elapsed > until):
                break
        return asked
