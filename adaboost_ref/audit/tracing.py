"""A run in the verifier's trace format, with the place of each number beside it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations
from math import fsum, isclose
from typing import Any, TypeAlias

from .calling import Run
from .histories import plain_rounds, travel_with_rows, weights_of
from .identifying import Reading
from .locating import alpha_place, error_place, hypothesis_place, update_place, vote_place
from .predicting import Answer
from .samples import NEITHER, Sample
from .steps import Step, are_weights, close, same_shares, steps_of
from .watching import Key

Leads: TypeAlias = dict[int, tuple[int, float]]  # by row: the winning class, and its lead


def traced(run: Run, reading: Reading, answers: list[Answer], rate: float) -> dict[str, Any]:
    """What the parent process needs to have this run judged. Labels are classes, from 0."""
    run = plain_rounds(run, reading.weights)
    history = weights_of(run, reading.weights)
    steps = steps_of(run, history, reading.hypothesis, reading.meaning, rate)
    rounds = [round_of(step, reading) for step in steps]
    if reading.has_own_scale and not shows_scale(rounds, steps):
        rounds = [entry | {"alpha": None} for entry in rounds]
    found: dict[str, Any] = {
        "sample": run.sample._asdict(),
        "trace": {"rounds": rounds},
        "places": [places_of(step, reading, run) for step in steps],
        "failure": run.failure,
        "passes": len(run.watch.passes),
        "afresh": run.afresh,
        "replaces_rows": run.watch.replaces_rows and not reading.redraws_rows,
        "by_calls": run.watch.by_calls,
        "copied": run.lost_assignment,
        "draws": any(stretch.draws for stretch in run.watch.passes),
        "inferred": reading.hypothesis is None,
        "adds_up": all(adds_up(step, reading.error) for step in steps if step.after),
        "half_way": [step.number + 1 for step in steps if step.after and step.is_half_way],
        "labelled": reading.meaning == "labels" and "y" in run.sample.known,
        "weighs": run.watch.missed_some
        or (len(steps) > 1 and search_weighs(steps[0], steps[1], reading.hypothesis)),
    }
    if len(set(history[0] or ())) > 1:
        found["trace"]["sample_weight"] = history[0]
    if answers and steps and is_whole(run, steps, reading):
        found |= vote_of(run, steps, found["trace"], answers)
    return found


def round_of(step: Step, reading: Reading) -> dict[str, Any]:
    def number(key: Key | None) -> float | None:
        seen = (
            step.stretch.numbers.get(key)
            if key and (is_complete(step) or not reading.weights)
            else None
        )
        return seen.value if seen else None

    ours = step.y if step.first else None
    compared = min(step.other_labels, default=ours) if reading.redraws_rows else None
    return {
        "compared_with": compared and list(map(int, compared)),
        "predictions": step.hypothesis,
        "error": number(reading.error),
        "alpha": number(reading.alpha),
        "weights": step.after,
    }


def adds_up(step: Step, error: Key | None) -> bool:
    """Is their ε the weight of the mistakes, or that over n, at some scale that they hold?"""
    seen = step.stretch.numbers.get(error) if error else None
    held = (step.before, *(v for v, _ in step.stretch.vectors.values() if are_weights(v)))
    totals = (fsum(weights) for weights in held if same_shares(weights, step.before))
    errors = (step.error * total / n for total in totals for n in (1, len(step.y)))
    return any(seen and close(seen.value, error) for error in errors)


def search_weighs(one: Step, following: Step, hypothesis: Key | None) -> bool:
    """Did the learner score by the weights? If not, its numbers would be the same each round."""
    before, after = (step.scores(hypothesis) for step in (one, following))
    varies = any(before[site] != after[site] for site in before.keys() & after.keys())
    return bool(one.scorers & following.scorers) or (varies and not one.stretch.draws)


def shows_scale(rounds: list[dict[str, Any]], steps: list[Step]) -> bool:
    """Can the verifier tell, from this run alone, that α only has a scale of its own?"""
    pairs = [(entry["alpha"], step.due) for entry, step in zip(rounds, steps) if step.after]
    if len(pairs) < 3 or not all(alpha and due > 1e-3 for alpha, due in pairs):
        return False
    return all(isclose(alpha / due, pairs[0][0] / pairs[0][1]) for alpha, due in pairs)


def is_complete(step: Step) -> bool:
    """A last round may skip its update, unless it had no edge and so may have been dropped."""
    return bool(step.after) or (step.stretch.finished and step.due > 1e-6)


def places_of(step: Step, reading: Reading, run: Run) -> dict[str, Any]:
    return {
        "hypothesis": hypothesis_place(step, reading),
        "error": error_place(step, reading.error),
        "alpha": alpha_place(step, reading.alpha),
        "weights": update_place(step, reading.weights, run.watch.passes),
    }


def is_whole(run: Run, steps: list[Step], reading: Reading) -> bool:
    """Do we know every round that votes, and that their rows were in our order?"""
    if run.failure or run.watch.repeated or len(steps) < len(run.watch.passes):
        return False
    if run.watch.began_early:
        return False
    if reading.weights and not reading.hypothesis and travel_with_rows(run, reading.weights):
        return False
    ordered = reading.meaning == "labels" or "X" not in run.sample.known
    ordered = ordered or all(any(stumps_like(step, run.sample)) for step in steps)
    return ordered and all(map(is_complete, steps))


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
    # Where one hypothesis gives the whole vote, a function that asks only that one would agree.
    needs_all = all(step.hypothesis != [leads[row][0] for row in range(n)] for step in steps)
    usable = [a for a in usable if a.certain or (needs_all and not misses(a))]
    usable = [a for a in usable if all(v == v for v in a.values)]
    if not usable:
        return {}
    answer = min(usable, key=misses)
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
        "are_stumps": all(any(stumps_like(step, run.sample)) for step in steps),
    }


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
