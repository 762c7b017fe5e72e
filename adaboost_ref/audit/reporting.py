"""An audit's result: as data, as text for the author, and as a row for whoever marks many."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..equations import equation
from ..output import printable, table
from ..verify import Report
from .source import Failure, Place

COLUMNS = ("file", "verdict", "round", "quantity", "cell", "line", "summary")
PARTS = {
    "call": "called as",
    "data": "on",
    "hypothesis": "hypothesis",
    "error": "ε",
    "alpha": "α",
    "weights": "weights",
    "predict": "vote",
}
LEGEND = {
    "T": "our number of rounds",
    "result": "what the training returned",
    "rows": "the rows that we ask about",
}
NO_VOTE = "The vote was not checked."


class Example(NamedTuple):
    """A data set, as their code was given it."""

    name: str
    X: list[list[float]]
    y: list[int]


@dataclass(frozen=True)
class Audit:
    """The verifier's report, with `places[k]` the line behind its finding k."""

    file: str
    report: Report
    places: tuple[Place | None, ...] = ()
    example: Example | None = None  # the smallest data set found that shows the fault
    failures: tuple[Failure, ...] = ()  # crashes, hangs, calls of input(), and faults in doubt
    taken: Mapping[str, str | None] = field(default_factory=dict)  # what we took for what
    notes: tuple[str, ...] = ()  # edge cases, which have no part in the verdict
    doubts_vote: bool = False  # is the verdict unknown because of what `predict` did?
    is_suspect: bool = False  # or of a wrong number, which a pass on more data of ours cannot undo?

    @property
    def verdict(self) -> str:
        return self.report.verdict

    @property
    def place(self) -> Place | None:
        """Where the first wrong number was computed or, with no verdict, where the code stopped."""
        stops = [failure.place for failure in self.failures if self.verdict == "unknown"]
        return next(iter(self.places or stops), None)

    @property
    def summary(self) -> str:
        """The main point, in a sentence. Of a pass, that is whatever may still be wrong."""
        report = self.report
        if report.findings:
            first = report.findings[0]
            return f"Likely cause: {first.cause}" if first.mistake else first.message
        gaps = (*report.warnings, *[NO_VOTE] * ("vote" not in report.checked))
        reasons = report.unchecked if self.verdict == "unknown" else gaps + report.conventions
        return next(iter([failure.message for failure in self.failures] + list(reasons)), "")

    def as_dict(self) -> dict[str, Any]:
        """The verifier's JSON, with `line` and `cell` added to it and to each finding."""
        judged = self.report.as_dict()
        findings = [found | located(place) for found, place in zip(judged["findings"], self.places)]
        for message, place in self.failures:
            findings.append({"round": None, "quantity": None, "message": message} | located(place))
        return {
            "file": self.file,
            **judged,
            **located(self.place),
            "findings": findings,
            "example": self.example and self.example._asdict(),
            "taken": dict(self.taken),
            "notes": list(self.notes),
        }

    def row(self) -> list[object]:
        """The cells under COLUMNS."""
        values = self.as_dict() | {"summary": self.summary}
        return ["" if values[name] is None else values[name] for name in COLUMNS]

    def __str__(self) -> str:
        headline, _, details = str(self.report).partition("\n")
        sections: list[list[str]] = [
            [headline],
            self._faulty_lines(),
            *([*quoted(place), message] for message, place in self.failures),
            details.strip("\n").split("\n"),
            self._example_lines(),
            self._taken_lines(),
            self._note_lines(),
        ]
        return "\n\n".join("\n".join(map(printable, lines)) for lines in sections if any(lines))

    def _faulty_lines(self) -> list[str]:
        """Their line beside ours, for the first fault."""
        if not self.places:
            return []
        ours = equation(self.report.findings[0].equation)
        code = [f"    {line}" for line in ours.source.splitlines()]
        return [*quoted(self.places[0]), f"Ours, {ours.path}, line {ours.line_number}:", *code]

    def _example_lines(self) -> list[str]:
        if not self.example:
            return []
        _, X, y = self.example
        columns = list(zip(*X))
        names = [f"x{j}" for j in range(1, len(columns) + 1)]
        if len(set(columns)) == 1:
            names = [" = ".join(names) if names[1:] else "x"]
        rows: list[list[object]] = [
            [name, *(f"{v:g}" for v in values)] for name, values in zip(names, columns)
        ]
        grid = table([["row", *range(1, len(y) + 1)], *rows, ["y", *y]], "<>", "  ")
        return ["Those numbers are for the smallest failing data set found:", *grid.split("\n")]

    def _note_lines(self) -> list[str]:
        notes = [f"  - {note}" for note in self.notes]
        return ["Edge cases, apart from the verdict:", *notes] if notes else []

    def _taken_lines(self) -> list[str]:
        rows = [[PARTS[part], name or "not found"] for part, name in self.taken.items()]
        calls = f"{self.taken.get('call')} {self.taken.get('predict')}"
        ours = (name for name in LEGEND if re.search(rf"={name}\b| {name}[.(]", calls))
        rows += [[f"({name})", LEGEND[name]] for name in ours]
        return ["What we took for what:", *table(rows, indent="  ").split("\n")] if rows else []


def located(place: Place | None) -> dict[str, Any]:
    file, cell, line, text = place or (None,) * 4
    return {"line": line, "cell": cell, "code": text, "code_file": file}


def quoted(place: Place | None) -> list[str]:
    return [f"{place}:", f"    {place.text}"] if place else []
