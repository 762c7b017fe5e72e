"""A run as boosting steps, once a guess names the weights and the hypothesis."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from math import exp, fsum, inf, isclose, isfinite, log
from operator import ne

from .calling import Run
from .instrumenting import Site
from .stretches import NEARLY, Key, Stretch
from .values import Vector

# What a vector's positive entries mark: the positive class, the mistakes, or the right rows.
MEANINGS = ("labels", "mistakes", "successes")
History = list[Vector | None]  # the weights before the first round, and after each


@dataclass
class Step:
    """One pass of their loop. The hypothesis and `y` are classes: 0, 1 or 2."""

    number: int  # from 0
    stretch: Stretch
    y: Sequence[int]
    hypothesis: list[int]
    before: Vector
    after: Vector | None
    rate: float
    is_authentic: bool  # so the code must have understood its labels
    repeats: bool = False  # is the hypothesis that of the step before or after?

    @property
    def first(self) -> bool:
        return self.number == 0

    @property
    def classes(self) -> int:
        return max(2, max(self.y) + 1)

    @property
    def telling(self) -> bool:
        """A constant hypothesis is what a learner gives when it cannot make sense of the data."""
        is_wrong_anyway = self.is_authentic and self.after and self.moved and not self.fits
        return len(set(self.hypothesis)) > 1 or bool(is_wrong_anyway)

    @cached_property
    def wrong(self) -> list[bool]:
        return [h_i != y_i for h_i, y_i in zip(self.hypothesis, self.y)]

    @cached_property
    def other_labels(self) -> set[tuple[bool, ...]]:
        """Vectors, neither of them our labels, that differ just where the mistakes are."""
        found = (seen.value for seen in self.stretch.vectors.values())
        drawn = {tuple(v > 0 for v in vector) for vector in found if len(set(vector)) == 2}
        drawn = {
            v
            for v in drawn
            if not depends_only_on(v, self.y) and not depends_only_on(v, self.wrong)
        }
        return {one for one in drawn if tuple(map(ne, one, self.wrong)) in drawn}

    @cached_property
    def error(self) -> float:
        return fsum(w for w, wrong in zip(self.before, self.wrong) if wrong) / fsum(self.before)

    @property
    def is_used(self) -> bool:
        """Does the weight of this hypothesis's mistakes go into a formula?"""
        return any(close(operand, self.error) for operand in self.stretch.operands)

    @property
    def is_averaged(self) -> bool:
        """Or does that weight, divided by the number of rows?"""
        return any(close(operand * len(self.y), self.error) for operand in self.stretch.odds_of)

    @property
    def scorers(self) -> set[Key]:
        """The sites that scored several candidates, and gave one this hypothesis's error."""
        errors, events = (self.error, self.error * fsum(self.before)), self.stretch.events
        return {
            key
            for key, (singles, _) in self.stretch.positions.items()
            if isinstance(key, Site) and key.kind != "operand" and not key.accumulates
            if len(singles) > 1
            if any(isclose(events[k].value, error) for k in singles for error in errors)
        }

    def scores(self, hypothesis: Key | None) -> dict[Key, list[float]]:
        """The numbers of each site that ran several times, all before the hypothesis was known."""
        events, seen = self.stretch.events, self.stretch.vectors.get(hypothesis or ("", ""))
        updater = events[-1].site.function  # what it computes is no part of the search
        return {
            key: [round(events[k].value, 9) for k in singles if isfinite(events[k].value)]
            for key, (singles, _) in self.stretch.positions.items()
            if seen and isinstance(key, Site) and 1 < len(singles) != len(self.y)
            if singles[-1] < seen.position and key.function != updater
        }

    @cached_property
    def factors(self) -> list[float]:
        """What the update multiplied each weight by, before any botched normalising."""
        return [new / old for new, old in zip(self.unspoilt or self.after or (), self.before)]

    @cached_property
    def unspoilt(self) -> Vector | None:
        """The weights as updated, if they were then divided in place by a changing sum."""
        if not self.after:
            return None
        found = (seen.value for seen in self.stretch.vectors.values())
        first = self.after[0]
        likely = (v for v in found if v[0] > 0 and isclose(v[0], first * sum(v), rel_tol=1e-7))
        return next((v for v in likely if drifts_to(v, self.after)), None)

    @cached_property
    def moved(self) -> bool:
        return not depends_only_on(self.factors, [0] * len(self.y))

    @cached_property
    def follows(self) -> bool:
        """Weights that stand still are believed only where the learner stands still too."""
        if not self.moved:
            return self.fits or (self.repeats and close(fsum(self.before), 1))
        return depends_only_on(self.factors, list(zip(self.y, self.hypothesis)))

    @property
    def due_weights(self) -> list[float]:
        return [w * exp(self.due * wrong) for w, wrong in zip(self.before, self.wrong)]

    @property
    def reorders(self) -> bool:
        """Are the new weights the right ones, but in another order?"""
        return not self.follows and same_shares(sorted(self.due_weights), sorted(self.after or ()))

    @property
    def is_half_way(self) -> bool:
        """Did the right weights come later in the round than those that we took?"""
        found = self.stretch.vectors.values()
        taken = max((at for vector, at in found if vector == self.after), default=inf)
        later = (vector for vector, at in found if at > taken and are_weights(vector))
        return not self.fits and any(same_shares(vector, self.due_weights) for vector in later)

    @cached_property
    def splits(self) -> bool:
        return self.follows and depends_only_on(self.factors, self.wrong)

    @cached_property
    def gain(self) -> float:
        """The logarithm of how much more a mistake was multiplied than a right row."""
        factors = dict(zip(self.wrong, self.factors))
        return log(factors[True]) - log(factors[False]) if len(factors) == 2 else 0.0

    @cached_property
    def due(self) -> float:
        """The gain that this error calls for."""
        return self.rate * log((self.classes - 1) * (1 - self.error) / self.error)

    @cached_property
    def fits(self) -> bool:
        two_valued = bool(self.factors) and depends_only_on(self.factors, self.wrong)
        if not self.moved and not self.stretch.holds(self.error):
            return False  # any constant vector would pass, beside a hypothesis with no edge
        return two_valued and isclose(self.gain, self.due, rel_tol=NEARLY, abs_tol=NEARLY)


def close(a: float, b: float) -> bool:
    return isclose(a, b, rel_tol=NEARLY, abs_tol=1e-6)


def depends_only_on(values: Sequence[float], groups: Sequence[object]) -> bool:
    """Is there just one value in each group?"""
    last = dict(zip(groups, values))
    return all(isclose(value, last[group], rel_tol=NEARLY) for value, group in zip(values, groups))


def are_weights(vector: Vector) -> bool:
    return all(1e-150 < w < 1e150 for w in vector)


def drifts_to(weights: Vector, after: Vector) -> bool:
    """Does `for i in rows: w[i] /= sum(w)` turn the one into the other, and spoil the shares?"""
    total = fsum(weights) if are_weights(weights) else 0
    for weight, expected in zip(weights, after):
        if total <= 0 or not isclose(weight / total, expected, rel_tol=1e-7):
            return False
        total += expected - weight
    return not same_shares(weights, after)


def same_shares(one: Sequence[float], other: Sequence[float]) -> bool:
    return depends_only_on([a / b for a, b in zip(one, other)], [0] * len(one))


def steps_of(run: Run, history: History, key: Key | None, meaning: str, rate: float) -> list[Step]:
    """The steps, as far as the run can be followed."""
    steps = list(each_step(run, history, key, meaning, rate))
    for one, following in pairwise(steps):
        if one.hypothesis == following.hypothesis:
            one.repeats = following.repeats = True
    return steps


def each_step(
    run: Run, history: History, key: Key | None, meaning: str, rate: float
) -> Iterator[Step]:
    y, passes = run.sample.classes, run.watch.passes
    hypothesis = None
    for number, (stretch, before, after) in enumerate(zip(passes, history, history[1:])):
        if not before:
            return
        if key is None:
            came_back = hypothesis and after and same_shares(before, after)
            if not came_back or stretch.sees_no_error:  # a perfect one moves no weight either
                hypothesis = from_weights(before, after, y, meaning)
        else:
            seen = stretch.vectors.get(key)
            hypothesis = decoded(seen.value, y, meaning) if seen else None
        if not hypothesis:
            return
        step = Step(number, stretch, y, hypothesis, before, after, rate, run.is_authentic)
        if key is None and meaning == "gained" and after and not step.is_used:
            other = replace(step, hypothesis=erring(y, [not wrong for wrong in step.wrong]))
            if 0.5 < other.error < 1 and other.is_used and other.fits:
                step, hypothesis = other, other.hypothesis  # it was worse than chance
        if not 1e-9 < step.error < 1 - 1e-9:
            return  # textbooks leave this case out, so any treatment of it goes
        cut_short = not stretch.finished or stretch is passes[-1]
        if not after or (cut_short and not step.moved) or (gave_up(step) and not step.fits):
            yield replace(step, after=None)
            return
        yield step


def gave_up(step: Step) -> bool:
    """Did they see that there was no edge? Then they may stop, skip the round or start afresh."""
    no_edge = step.error > 1 - 1 / step.classes - 1e-6
    noticed = step.stretch.holds(step.error) or not step.stretch.finished or step.moved
    return no_edge and noticed and not is_update(step.before, step.after)


def is_update(before: Vector | None, after: Vector | None) -> bool:
    """Did the weights change, other than by a hair or back to equal ones?"""
    if not before or not after:
        return False
    factors = [new / old for new, old in zip(after, before)]
    return max(factors) > 1.02 * min(factors) and max(after) > min(after)


def decoded(vector: Vector, y: Sequence[int], meaning: str) -> list[int] | None:
    """The hypothesis that a vector stands for, if it can have this meaning."""
    values = set(vector)
    if max(y) > 1 and meaning == "labels":
        return list(map(int, vector)) if values <= set(y) else None
    if not (values <= {0, 1} or values <= {-1, 1}):
        return None
    if meaning == "labels":
        return [int(v > 0) for v in vector]
    return erring(y, [(v > 0) == (meaning == "mistakes") for v in vector])


def erring(y: Sequence[int], wrong: list[bool]) -> list[int]:
    """A hypothesis that makes these mistakes."""
    K = max(2, max(y) + 1)
    return [(y_i + is_wrong) % K for y_i, is_wrong in zip(y, wrong)]


def from_weights(
    before: Vector, after: Vector | None, y: Sequence[int], meaning: str
) -> list[int] | None:
    """The hypothesis whose mistakes are the rows that "gained" weight, or that "lost" it."""
    if not after or same_shares(before, after):
        return None
    factors = [new / old for new, old in zip(after, before)]
    middle = (min(factors) + max(factors)) / 2
    gained = [factor > middle for factor in factors]
    if not depends_only_on(factors, gained):
        return None
    return erring(y, [up == (meaning == "gained") for up in gained])
