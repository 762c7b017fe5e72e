"""Set what their `predict` said beside the vote of their own rounds, for the verifier to judge."""

import re
from typing import Any

from .calling import Run
from .forms import plain_list
from .locating import vote_place
from .polling import Answer, Poll, are_stumps
from .steps import Step

CUTOFF = r"[<>].*(thr|theta|tau|cut|bias)"


def vote_of(
    run: Run, steps: list[Step], trace: dict[str, Any], answers: list[Answer]
) -> dict[str, Any]:
    """Put the answer that is nearest to their own rounds into the trace."""
    says = [r["alpha"] if r["alpha"] is not None else s.due for r, s in zip(trace["rounds"], steps)]
    poll = Poll(run.sample, steps, says)
    has_labels = "y" in run.sample.known  # or ours are a guess, under which a right vote may differ
    is_telling = poll.winners not in poll.hypotheses  # or one hypothesis alone would agree too
    misses = [(answer, poll.misses(answer)) for answer in filter(poll.can_read, answers)]
    right = [answer for answer, count in misses if not count]
    agreeing = [answer for answer in right if is_telling or answer.is_last_word]
    agreeing = [answer for answer in agreeing if not poll.is_coarse(answer)]
    wrong = [(a, count) for a, count in misses if all(a.source != b.source for b in right)]
    heard = {
        "agreeing": [answer.source for answer in agreeing],
        "differing": {a.source: n * (has_labels and poll.is_some_vote(a)) for a, n in wrong},
    }
    # Otherwise its vote may be prepared for other rows than it was trained on.
    can_blame = has_labels and not (run.plan and run.plan.skips_preparing)
    faults = [
        answer
        for answer, _ in sorted(wrong, key=lambda pair: pair[1])
        if can_blame and answer.certain and not poll.excuses(answer)
    ]
    if faults and not right:
        return heard | entered(faults[0], poll, run, steps, trace)
    for fault in faults:  # it may score its test rows apart from its training rows
        is_longer = all(len(answer.values) < len(fault.values) for answer in right)
        is_elsewhere = fault.function not in (answer.function for answer in right)
        if is_longer or (is_elsewhere and poll.is_some_vote(fault)):
            return heard | {"dissent": (fault.source, poll.misses(fault))}
    best = max(agreeing, key=lambda answer: answer.certain, default=None)
    return heard | entered(best, poll, run, steps, trace) if best else heard


def entered(
    answer: Answer, poll: Poll, run: Run, steps: list[Step], trace: dict[str, Any]
) -> dict[str, Any]:
    """Write this answer into the trace, and give what bears on whether to believe it."""
    n, misses, voters = len(run.sample.X), poll.misses(answer), poll.voters(answer)
    if misses and "X" not in run.sample.known:  # we may have given it the wrong rows
        return {"dissent": (answer.source, misses)}
    if misses and not steps[-1].stretch.finished and len(steps) - 1 in voters:
        return {}  # it left the loop before it kept the last round
    theirs = poll.said(answer, poll.leads)
    trace["final_predictions"] = [theirs[row] for row in range(n)]
    if new := [row for row in theirs if row >= n]:
        test_rows = run.sample.test_rows
        trace["new_rows"] = {
            "rows": [test_rows[row] for row in new],
            "predictions": [list(column) for column in zip(*(poll.votes[row] for row in new))],
            "final_predictions": [theirs[row] for row in new],
        }
    learners = run.watch.passes[0].functions
    return {
        "predictor": answer.source,
        "vote": vote_place(answer.stretch, poll.scores, learners) if misses else None,
        "vote_agrees": not misses,
        "voters": voters,
        "has_cutoff": poll.K == 2 and has_cutoff(answer, poll.scores),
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
