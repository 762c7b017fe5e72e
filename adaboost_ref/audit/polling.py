"""The vote of their own rounds, and how an answer of theirs stands to it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations
from math import inf, isnan
from typing import Literal, NamedTuple, TypeAlias

from .samples import NEITHER, Sample
from .steps import Step, depends_only_on
from .stretches import Stretch
from .values import Vector, are_labels

Leads: TypeAlias = dict[int, tuple[int, float]]  # by row: the winning class, and its lead
# What a call of ours returned; a value after the loop; or one in the loop or inside such a call.
Origin: TypeAlias = Literal["result", "after", "midway"]


class Answer(NamedTuple):
    """What some code of theirs said for the test rows. Only a `certain` answer can be a bug."""

    source: str
    values: Vector
    certain: bool
    stretch: Stretch
    origin: Origin = "result"

    @property
    def function(self) -> str:
        """The one that gave it, whatever the arguments."""
        return self.stretch.events[-1].site.function if self.stretch.events else ""

    @property
    def is_last_word(self) -> bool:
        return self.certain and self.origin == "result"


class Poll:
    """Covers the training rows, and the new ones on which the hypotheses are known."""

    def __init__(self, sample: Sample, steps: list[Step], says: list[float]) -> None:
        self.y, self.K = sample.classes, steps[0].classes
        self.hypotheses = [step.hypothesis for step in steps]
        known = dict(enumerate(map(list, zip(*self.hypotheses))))
        self.votes = known | votes_on_new_rows(steps, sample, says)
        self.leads = {row: lead(classes, says, self.K) for row, classes in self.votes.items()}
        self.winners = [self.leads[row][0] for row in known]
        self.scores = [by if k else -by for k, by in map(self.leads.__getitem__, known)]
        self._stages = [
            {row: lead(classes[:k], says, self.K) for row, classes in known.items()}
            for k in range(1, len(steps) + 1)
        ]

    def can_read(self, answer: Answer) -> bool:
        are_classes = self.K == 2 or set(answer.values) <= set(range(self.K))
        return are_classes and not any(map(isnan, answer.values))

    def classes(self, answer: Answer) -> list[int]:
        theirs = [int(v) if self.K > 2 else int(v > 0) for v in answer.values]
        if self.K == 2 and min(answer.values) < 0 < max(answer.values):
            return [k if v else NEITHER for k, v in zip(theirs, answer.values)]
        return theirs

    def said(self, answer: Answer, leads: Leads) -> dict[int, int]:
        """Their classes. A vote that is tied, give or take a guard, may go either way."""
        theirs = self.classes(answer)
        rows = (row for row in leads if row < len(theirs))
        return {row: theirs[row] if leads[row][1] > 1e-4 else leads[row][0] for row in rows}

    def misses(self, answer: Answer, leads: Leads | None = None) -> int:
        leads = leads or self.leads
        return sum(k != leads[row][0] for row, k in self.said(answer, leads).items())

    def voters(self, answer: Answer) -> list[int]:
        """How many of the first rounds would give this answer on the training rows."""
        return [k for k, leads in enumerate(self._stages, 1) if not self.misses(answer, leads)]

    def is_coarse(self, answer: Answer) -> bool:
        """Is it scores that are equal where the true ones are not, as a count of heads is?"""
        scores = [round(value, 9) for value in answer.values[: len(self.y)]]
        are_scores = self.K == 2 and not are_labels(answer.values)
        return are_scores and not depends_only_on(self.scores, scores)

    def is_part(self, answer: Answer) -> bool:
        """Is it one hypothesis, the vote of the first few, or where the vote is right?"""
        margins = [int(k == y_i) for k, y_i in zip(self.winners, self.y)]
        theirs = [max(k, 0) for k in self.classes(answer)[: len(self.y)]]
        is_early = min(self.voters(answer), default=inf) < len(self.hypotheses)
        return theirs in (*self.hypotheses, margins) or is_early

    def follows(self, answer: Answer) -> bool:
        """Is it made of the hypotheses?"""
        return depends_only_on(self.classes(answer)[: len(self.y)], list(zip(*self.hypotheses)))

    def excuses(self, answer: Answer) -> bool:
        """May it be meant as something other than the vote on our rows?

        After the loop, the last hypothesis alone is rather a sum that was never added to.
        """
        if answer.origin == "result":
            return False
        is_last = self.classes(answer)[: len(self.y)] == self.hypotheses[-1]
        is_shuffled = 5 * self.misses(answer) > len(self.y) and not self.follows(answer)
        return is_shuffled or (self.is_part(answer) and not (is_last and answer.origin == "after"))

    def is_some_vote(self, answer: Answer) -> bool:
        """Is it made of the hypotheses, and yet no part of their vote, even in other terms?"""
        theirs = self.classes(answer)[: len(self.y)]
        if len(set(theirs)) < 2 or not self.follows(answer) or self.is_part(answer):
            return False
        reverse = answer._replace(values=tuple(float(k < 1) for k in theirs))
        return self.K > 2 or (self.misses(reverse) > 0 and not self.is_part(reverse))


def lead(classes: Sequence[int], says: Sequence[float], K: int) -> tuple[int, float]:
    """The class with the most say, and its lead over the next."""
    totals = sorted((sum(say for c, say in zip(classes, says) if c == k), k) for k in range(K))
    return totals[-1][1], totals[-1][0] - totals[-2][0]


def votes_on_new_rows(
    steps: list[Step], sample: Sample, says: Sequence[float]
) -> dict[int, list[int]]:
    """Each round's class for new rows, by their number among the test rows.

    The training rows place a threshold only between two values. A row in such a gap is kept if
    the winner is the same whichever side it falls.
    """
    if not sample.new_rows:
        return {}
    stumps = [list(stumps_like(step, sample)) for step in steps]
    if not all(stumps) or len(sample.X) < 15:  # on a few rows, any learner can look like a stump
        return {}
    found = {}
    for number, row in enumerate(sample.new_rows, len(sample.X)):
        possible = [
            {
                k
                for j, low, high, left, right in alike
                for k in sides(row[j], low, high, left, right)
            }
            for alike in stumps
        ]
        classes = [min(options) for options in possible]
        doubt = sum(abs(say) for say, options in zip(says, possible) if len(options) > 1)
        if lead(classes, says, steps[0].classes)[1] > 2 * doubt:
            found[number] = classes
    return found


def sides(value: float, low: float, high: float, left: int, right: int) -> set[int]:
    return {left} if value <= low else {right} if value >= high else {left, right}


def are_stumps(steps: list[Step], sample: Sample) -> bool:
    return all(any(stumps_like(step, sample)) for step in steps)


def stumps_like(step: Step, sample: Sample) -> Iterator[tuple[int, float, float, int, int]]:
    """Every stump that gives this hypothesis: feature, the gap of its threshold, and its leaves."""
    h = step.hypothesis
    if len(set(h)) == 1:
        yield 0, 0, 0, h[0], h[0]
    for feature, column in enumerate(zip(*sample.X)):
        for low, high in pairwise(sorted(set(column))):
            for left, right in permutations(set(h), 2):
                if all(h_i == (left if value <= low else right) for value, h_i in zip(column, h)):
                    yield feature, low, high, left, right
