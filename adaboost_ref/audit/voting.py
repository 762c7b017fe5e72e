"""Set what their `predict` said beside the vote of their own rounds, for the verifier to judge."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations
from typing import Any, TypeAlias

from .calling import Run
from .forms import plain_list
from .locating import vote_place
from .predicting import Answer
from .samples import NEITHER, Sample
from .steps import Step

Leads: TypeAlias = dict[int, tuple[int, float]]  # by row: the winning class, and its lead
CUTOFF = r"[<>].*(thr|theta|tau|cut|bias)"


def vote_of(
    run: Run, steps: list[Step], trace: dict[str, Any], answers: list[Answer]
) -> dict[str, Any]:
    """Put the answer that is nearest to their own rounds into the trace."""
    n, K = len(run.sample.X), steps[0].classes
    says = [r["alpha"] if r["alpha"] is not None else s.due for r, s in zip(trace["rounds"], steps)]
    votes = dict(enumerate(map(list, zip(*(step.hypothesis for step in steps)))))
    votes |= votes_on_new_rows(steps, run.sample, says)
    leads = {row: lead(classes, says, K) for row, classes in votes.items()}

    def said(answer: Answer, leads: Leads = leads) -> dict[int, int]:
        """Their classes. A vote that is tied, give or take a guard, may go either way."""
        theirs = [int(v) if K > 2 else int(v > 0) for v in answer.values]
        if K == 2 and set(answer.values) == {-1, 0, 1}:
            theirs = [k if v else NEITHER for k, v in zip(theirs, answer.values)]
        return {
            k: theirs[k] if by > 1e-4 else best
            for k, (best, by) in leads.items()
            if k < len(theirs)
        }

    def misses(answer: Answer, leads: Leads = leads) -> int:
        return sum(k != leads[row][0] for row, k in said(answer, leads).items())

    usable = [a for a in answers if K == 2 or set(a.values) <= set(range(K))]
    usable = [a for a in usable if all(v == v for v in a.values) and (a.certain or not misses(a))]
    if not usable:
        return {}
    answer = min(usable, key=lambda answer: (misses(answer), not answer.certain))
    winners = [leads[row][0] for row in range(n)]
    if not answer.certain and winners in (step.hypothesis for step in steps):
        return {}  # a function that asks only that hypothesis would agree too
    voters = [  # how many of the first rounds would give this answer on the training rows
        k
        for k in range(1, len(steps) + 1)
        if not misses(answer, {row: lead(votes[row][:k], says, K) for row in range(n)})
    ]
    if misses(answer) and "X" not in run.sample.known:  # we may have given it the wrong rows
        return {"dissent": (answer.source, misses(answer))}
    if misses(answer) and not steps[-1].stretch.finished and len(steps) - 1 in voters:
        return {}  # it left the loop before it kept the last round
    theirs = said(answer)
    trace["final_predictions"] = [theirs[row] for row in range(n)]
    if new := [row for row in theirs if row >= n]:
        test_rows = run.sample.test_rows
        trace["new_rows"] = {
            "rows": [test_rows[row] for row in new],
            "predictions": [list(column) for column in zip(*(votes[row] for row in new))],
            "final_predictions": [theirs[row] for row in new],
        }
    scores = [by if best else -by for best, by in (leads[row] for row in range(n))]
    learners = run.watch.passes[0].functions
    place = vote_place(answer.stretch, scores, learners) if misses(answer) else None
    return {
        "predictor": answer.source,
        "vote": place,
        "vote_agrees": not misses(answer),
        "voters": voters,
        "has_cutoff": K == 2 and has_cutoff(answer, scores),
        "swaps_labels": swaps_labels(run),
        "are_stumps": are_stumps(steps, run.sample),
    }


def has_cutoff(answer: Answer, scores: list[float]) -> bool:
    """Does it compare the right sum with a threshold of its own, as a cascade's stage does?"""
    ranked = [value for _, value in sorted(zip(scores, answer.values))]
    lasts = (event.site.name.lower() for event in answer.stretch.events[-3:])
    return ranked == sorted(ranked) and any(re.search(CUTOFF, name) for name in lasts)


def swaps_labels(run: Run) -> bool:
    """Does it train on labels that have our larger one as the smaller?"""
    theirs = map(plain_list, run.watch.passes[0].named("y").values())
    pairs = (sorted(set(zip(run.sample.classes, labels)), key=lambda p: p[0]) for labels in theirs)
    return any(len(two) == 2 and two[0][1] > two[1][1] for two in pairs)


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
