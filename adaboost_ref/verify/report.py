"""What a verification found, as data and as text."""

import math
from dataclasses import asdict, dataclass
from typing import Any

from ..data.messages import counted, listing
from ..equations import equation
from ..output import printable
from .mistakes import MISTAKES

MOST_SHOWN = 5
HEADLINES = {
    "exact": "these are the textbook's numbers, with minimum-error stumps",
    "convention": "correct, and it differs from the textbook only as named below",
    "unknown": "there is too little to judge by",
}


@dataclass(frozen=True)
class Finding:
    """One wrong number. Rounds and rows count from 1; the vote belongs to no round."""

    round: int | None
    quantity: str
    equation: str
    message: str
    mistake: str | None = None
    reported: float | None = None
    expected: float | None = None
    rows: tuple[int, ...] = ()
    on_new_rows: bool = False

    @property
    def place(self) -> str:
        return f"round {self.round}, {self.quantity}" if self.round else "the vote"

    @property
    def cause(self) -> str:
        if self.mistake:
            return MISTAKES[self.mistake].cause
        return "It is none of the mistakes that we know."

    @property
    def fix(self) -> str:
        if self.mistake:
            return MISTAKES[self.mistake].fix
        return "Compare the line that computes this number with the equation."

    def as_dict(self) -> dict[str, Any]:
        """Plain JSON, in which a number that is not finite is text."""
        return {
            key: str(value) if isinstance(value, float) and not math.isfinite(value) else value
            for key, value in asdict(self).items()
        } | {"rows": list(self.rows), "cause": self.cause, "fix": self.fix}


@dataclass(frozen=True)
class Report:
    """The verdict on a run, with the first fault first."""

    findings: tuple[Finding, ...] = ()
    conventions: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    unchecked: tuple[str, ...] = ()
    checked: tuple[str, ...] = ()  # the quantities that a pass rests on
    learner: str | None = None
    precision: str | None = None
    rounds: int = 0

    @property
    def verdict(self) -> str:
        if self.findings:
            return "bug"
        if not self.checked:
            return "unknown"
        return "convention" if self.conventions else "exact"

    @property
    def round(self) -> int | None:
        return self.findings[0].round if self.findings else None

    @property
    def quantity(self) -> str | None:
        return self.findings[0].quantity if self.findings else None

    @property
    def exit_status(self) -> int:
        return {"bug": 1, "unknown": 3}.get(self.verdict, 0)

    def as_dict(self) -> dict[str, Any]:
        lists = ("conventions", "warnings", "unchecked", "checked")
        return {
            **{name: getattr(self, name) for name in ("verdict", "round", "quantity")},
            "findings": [finding.as_dict() for finding in self.findings],
            **{name: list(getattr(self, name)) for name in lists},
            **{name: getattr(self, name) for name in ("learner", "precision", "rounds")},
        }

    def __str__(self) -> str:
        headline = HEADLINES.get(self.verdict) or f"first in {self.findings[0].place}"
        lines = [f"{self.verdict}: {headline}", *_fault_lines(self.findings)]
        for title, sentences in (
            ("Conventions, which are not faults", self.conventions),
            ("Warnings", self.warnings),
            ("Not checked", self.unchecked),
        ):
            if sentences:
                lines += ["", f"{title}:", *(f"  - {sentence}" for sentence in sentences)]
        if self.checked:
            rounds = counted(self.rounds, "round")
            checked = ", ".join(self.checked)
            lines += ["", f"Checked {checked} in {rounds} (precision: {self.precision})."]
        return "\n".join(map(printable, lines))


def _fault_lines(findings: tuple[Finding, ...]) -> list[str]:
    """One paragraph for each kind of fault, at the round where it first shows."""
    kinds: dict[tuple[str, str | None], list[Finding]] = {}
    for finding in findings:
        kinds.setdefault((finding.quantity, finding.mistake), []).append(finding)
    lines = []
    for first, *repeats in list(kinds.values())[:MOST_SHOWN]:
        lines += [
            "",
            f"{first.place.capitalize()}: {first.message}",
            f"  Equation ({first.equation}): {equation(first.equation).text}",
            f"  Likely cause: {first.cause}",
            f"  To mend it: {first.fix}",
        ]
        if again := [finding.round for finding in repeats if finding.round]:
            lines.append(f"  Again in round{'s' * (len(again) > 1)} {listing(again)}.")
    if len(kinds) > MOST_SHOWN:
        lines += ["", f"{counted(len(kinds) - MOST_SHOWN, 'more kind')} of fault: see --json."]
    return lines
