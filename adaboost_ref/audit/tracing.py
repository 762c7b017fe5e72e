"""A run in the verifier's trace format, with the place of each number beside it."""

from dataclasses import replace
from itertools import compress
from math import fsum, isclose
from typing import Any

from .calling import Run
from .histories import plain_rounds, travel_with_rows, weights_of
from .identifying import Reading
from .locating import alpha_place, error_place, hypothesis_place, update_place
from .polling import Answer, are_stumps
from .steps import Step, are_weights, close, same_shares, steps_of
from .stretches import Key
from .values import Vector
from .voting import vote_of


def traced(run: Run, reading: Reading, answers: list[Answer], rate: float) -> dict[str, Any]:
    """What the parent process needs to have this run judged. Labels are classes, from 0."""
    run = plain_rounds(run, reading.weights)
    history = weights_of(run, reading.weights)
    steps = steps_of(run, history, reading.hypothesis, reading.meaning, rate)
    rounds = [round_of(step, reading) for step in steps]
    if reading.has_own_scale and not (reading.evidence.clean and shows_scale(rounds, steps)):
        rounds = [entry | {"alpha": None} for entry in rounds]
    found: dict[str, Any] = {
        "sample": run.sample._asdict(),
        "trace": {"rounds": rounds},
        "places": [places_of(step, reading, run) for step in steps],
        "failure": run.failure,
        "passes": len(run.watch.passes),
        "afresh": run.afresh,
        "has_our_rows": run.has_our_rows,
        "replaces_rows": run.watch.replaces_rows and not reading.redraws_rows,
        "by_calls": run.watch.by_calls,
        "copied": run.lost_assignment,
        "draws": any(stretch.draws for stretch in run.watch.passes),
        "inferred": reading.hypothesis is None,
        "adds_up": all(adds_up(step, reading.error) for step in steps if step.after),
        "splits": all(step.splits for step in steps[:1] if step.after),
        "half_way": [step.number + 1 for step in steps if step.after and step.is_half_way],
        "has_other_weights": any(has_other_weights(s, run) for s in steps[:1]),
        "counts_rows": any(counts_on_other_rows(s, run) for s in steps[:1]),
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


def early_weights(run: Run) -> list[Vector]:
    """Whatever could be weights, of all that they held before the loop."""
    return [vector for vector, _ in run.watch.before.vectors.values() if are_weights(vector)]


def has_other_weights(step: Step, run: Run) -> bool:
    """Is the first ε in their formulas right under some other uneven weights that they hold?"""
    others = (replace(step, before=v) for v in early_weights(run) if min(v) < max(v))
    return any(other.is_used and not close(other.error, step.error) for other in others)


def counts_on_other_rows(step: Step, run: Run) -> bool:
    """Is the first ε taken with small weights, such as 0.0025, that would suit some other n?"""
    small = (v for v in early_weights(run) if max(v) <= 0.2 and not close(fsum(v), round(fsum(v))))
    errors = (fsum(compress(vector, step.wrong)) for vector in small)
    return any(close(error, operand) for error in errors for operand in step.stretch.operands)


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
    ordered = ordered or are_stumps(steps, run.sample)
    return ordered and all(map(is_complete, steps))
