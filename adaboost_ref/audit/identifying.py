"""Work out which variables are the weights and the hypothesis, by how they behave.

The weights are positive, and from round to round each is multiplied by a factor that depends
only on the row's label and on the hypothesis. That ties the two together even in wrong code.
Among readings that are equally well tied, the one that makes their code right is taken.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, product, takewhile
from math import isclose, isnan, log, remainder
from typing import NamedTuple

from .calling import Run
from .histories import plain_rounds, weights_of
from .instrumenting import Site
from .options import Options
from .scalars import SCALES, alpha_of, error_of, kind_of, log_odds, numbers_of, proportional
from .steps import MEANINGS, Step, close, is_update, steps_of
from .stretches import Key, Stretch, is_called, is_variable

EARLY = 4  # the rounds that count as evidence: after them, wrong code loses all precision


class Evidence(NamedTuple):
    """How many steps there are, and how many bear a reading out in each way."""

    steps: int
    follow: int  # the factors depend only on the label and the hypothesis
    split: int  # there is one factor for the mistakes, and one for the rest
    fit: int  # and their ratio is the right one
    error: int  # some number of theirs is the weight of the mistakes

    @property
    def clean(self) -> bool:
        return self.fit == self.steps


@dataclass(frozen=True)
class Reading:
    """The variables that play each part. `meaning` says how the hypothesis is encoded."""

    weights: Key | None  # None if the first α is no number, so that they are never updated
    hypothesis: Key | None  # None if only the weights show it
    meaning: str
    evidence: Evidence
    steps: list[Step]
    error: Key | None = None
    alpha: Key | None = None

    @property
    def sound(self) -> bool:
        """Is it certain enough to judge their code by?"""
        found = self.evidence
        if self.weights is None:
            return True  # `stillborn` has made sure
        if not any(step.telling for step in self.steps) or self.goes_row_by_row:
            return False
        if self.redraws_rows:  # then only weights that stay in their old order are surely wrong
            stay = all(s.moved for s in self.steps) and found.split == found.error == found.steps
            return found.steps >= 6 and (found.clean or stay)
        if not any(step.moved for step in self.steps):
            named = kind_of(self.weights) == "store"  # a sum, worked out for each row, is as still
            agreed = found.error == found.follow == found.steps
            return bool(named and agreed and self.error and self.alpha)
        restarts = found.error == found.steps > found.follow
        discrete = all(
            step.splits or self._moves_by_alpha(step) for step in self.steps if step.follows
        )
        tied = discrete and found.follow > 0 and (found.follow >= 0.9 * found.steps or restarts)
        witnessed = self.error or (self.alpha and self.hypothesis)
        return found.steps >= 3 and bool(found.clean or (tied and witnessed) or self.is_pinned)

    @property
    def goes_row_by_row(self) -> bool:
        """Does no pass change more than one weight? Then the loop is the update's own."""
        changes = [sum(factor != 1 for factor in step.factors) for step in self.steps]
        return max(changes) == 1 and not self.evidence.clean

    @property
    def has_own_scale(self) -> bool:
        """Is its α a harmless one such as log₂(1/β), for which the weights give no blame?"""
        if not self.alpha or not (
            self.evidence.clean or 2 * self.evidence.follow < len(self.steps)
        ):
            return False
        pairs = [(step.due, step.stretch.numbers[self.alpha].value) for step in self.steps]
        (dues, alphas), (due, alpha) = zip(*pairs), max(pairs)
        is_usual = any(isclose(k * alpha, due, rel_tol=0.02) for k in (1, 2))
        return not is_usual and proportional(list(alphas), list(dues))

    @property
    def explained(self) -> bool:
        """Is the first ε truly that of these weights, or do they move by α or by the odds of ε?

        With no labels to go by, this is what tells them from a vector that only looks like them.
        """
        moved = [step for step in self.steps if step.moved]
        if self.evidence.clean or self.is_pinned:
            return bool(moved)
        effects = [[abs(s.stretch.numbers[self.alpha].value) for s in moved]] if self.alpha else []
        if error := self.error:
            # Mistakes that only the weights show must be borne out under uneven weights too.
            firsts = [step for step in self.steps if step.first]
            shown = firsts if self.hypothesis else moved * (len(moved) > len(firsts) + 1)
            if shown and all(close(s.stretch.numbers[error].value, s.error) for s in shown):
                return True
            effects.append([abs(log_odds(s.stretch.numbers[error].value)) for s in moved])
        return bool(moved) and any(
            all(close(abs(step.gain), k * size) for step, size in zip(moved, sizes))
            for sizes in effects
            for k in SCALES
        )

    @property
    def is_plain(self) -> bool:
        """Is its first ε right, and has its update one factor for mistakes and one for the rest?

        Then it has understood the labels, whichever they are.
        """
        firsts = [step for step in self.steps if step.first]
        begins_well = all(s.moved and (s.is_used or s.is_averaged) for s in firsts)
        is_named = bool(self.hypothesis and self.error and self.alpha)
        return is_named and begins_well and all(step.splits for step in self.steps)

    @property
    def is_pinned(self) -> bool:
        """However oddly the weights move, does ε prove, round after round, that they are these?"""
        steps, error = self.steps, self.error
        may_be_drawn = self.meaning != "labels" and any(s.stretch.draws for s in steps)
        if not (error and self.alpha and self.hypothesis) or may_be_drawn:
            return False
        agrees = any(
            all(close(s.stretch.numbers[error].value * n, s.error) for s in steps)
            for n in (1, len(steps[0].y))  # it may take their mean
        )
        uneven = sum(max(s.before) > 1.02 * min(s.before) for s in steps)
        reordered = sum(step.reorders for step in steps)  # some may seem so by chance
        return agrees and uneven >= 2 and 2 * reordered < len(steps)

    @cached_property
    def redraws_rows(self) -> bool:
        """Rows that were put in another order once are no matter; new rows in each round are."""
        if self.meaning == "labels":
            return False
        pairs = [(a.other_labels, b.other_labels) for a, b in pairwise(self.steps) if not b.first]
        return 2 * sum(bool(a and b and a.isdisjoint(b)) for a, b in pairs) > len(pairs)

    def _moves_by_alpha(self, step: Step) -> bool:
        """Are the factors whole powers of exp(α)? Real AdaBoost's, which are right, are not."""
        alpha = step.stretch.numbers[self.alpha].value if self.alpha else 0
        powers = (
            [log(factor / step.factors[0]) / alpha for factor in step.factors] if alpha else [0.5]
        )
        return all(abs(remainder(power, 1)) < 0.01 for power in powers)


def identify(runs: Sequence[Run], options: Options) -> Reading | None:
    """The best reading of these runs, if any variable behaves at all like the weights."""
    passes = [stretch for run in runs for stretch in run.watch.passes]
    firsts = [stretch for run in runs for stretch in run.watch.passes[:2]]
    hypotheses = distinct(passes, firsts, options.hypothesis, lambda v: len(set(v)) <= 3)
    encodings = [(key, meaning) for key in hypotheses for meaning in MEANINGS]
    if not options.hypothesis:
        encodings += [(None, "gained"), (None, "lost")]  # type: ignore[list-item]
    readings = []
    for weights in distinct(passes, firsts, options.weights, lambda v: min(v) > 0):
        rounds = [plain_rounds(run, weights) for run in runs]
        histories = [weights_of(run, weights) for run in rounds]
        updates = sum(
            len(list(takewhile(bool, map(is_update, h, h[1 : EARLY + 1])))) for h in histories
        )
        for key, meaning in encodings:
            steps = [
                step
                for run, history in zip(rounds, histories)
                for step in steps_of(run, history, key, meaning, options.learning_rate)
                if step.after and step.number < EARLY
            ]
            if steps:
                readings.append(Reading(weights, key, meaning, evidence_of(steps, updates), steps))
    if found := stillborn(runs, hypotheses):
        return found
    if not readings:
        return None
    readings.sort(key=lambda reading: merit(reading, firsts), reverse=True)
    best = with_numbers(readings[0], options)
    if best.evidence.clean and not (best.error or best.alpha):  # one as right may find them
        alike = (r for r in readings if r.evidence[:4] == best.evidence[:4])
        numbered = (with_numbers(reading, options) for reading in alike)
        best = next((r for r in numbered if r.sound and (r.error or r.alpha)), best)
    other = max(readings, key=lambda r: (r.evidence.error, r.meaning == "labels"))
    # The update may go by a comparison with other labels than ε does.
    is_astray = best.meaning != "labels" and 2 * best.evidence.error < other.evidence.error
    if best.sound and (best.evidence.clean or (best.hypothesis and not is_astray)):
        return best
    other = with_numbers(other, options)
    return other if other.is_pinned and other.sound else best


def with_numbers(reading: Reading, options: Options) -> Reading:
    steps, clean = reading.steps, reading.evidence.clean
    error = error_of(steps, clean, options.error)
    return replace(reading, error=error, alpha=alpha_of(steps, clean, error, options.alpha))


def stillborn(runs: Sequence[Run], hypotheses: list[Key]) -> Reading | None:
    """A reading of first rounds whose logarithm of ε, or of n times it, gives no number."""
    for key in hypotheses:
        steps = [s for run in runs for s in steps_of(run, weights_of(run, None), key, "labels", 1)]
        if len(steps) < len(runs) or not all(step.telling for step in steps):
            continue
        numbers = [
            (site, series) for site, series, _ in numbers_of(steps, None) if isinstance(site, Site)
        ]
        failed = {
            site.place: site
            for site, a in numbers
            if site.kind == "logarithm" and all(map(isnan, a))
        }
        crashes = {
            run.failure and "math domain" in run.failure.message and run.failure.place
            for run in runs
        }
        for (site, series), scale in product(numbers, (1, len(steps[0].y))):
            fatal = site.kind == "operand" and (site.place in failed or {site.place} == crashes)
            if fatal and all(close(v, scale * step.error) for v, step in zip(series, steps)):
                evidence = Evidence(len(steps), 0, 0, 0, len(steps))
                return Reading(None, key, "labels", evidence, steps, site, failed.get(site.place))
    return None


def distinct(
    passes: list[Stretch],
    firsts: list[Stretch],
    wanted: str | None,
    suits: Callable[[tuple[float, ...]], bool],
) -> list[Key]:
    """The keys whose first vectors suit. Of those with equal values, the best named is kept."""
    found: dict[object, Key] = {}
    keys = {
        key: seen for first in firsts for key, seen in first.vectors.items() if suits(seen.value)
    }
    for key in sorted(keys, key=lambda key: (is_variable(key), keys[key].position)):
        if is_called(key, wanted):
            found[tuple(p.vectors[key].value if key in p.vectors else None for p in passes)] = key
    return list(found.values())


def evidence_of(steps: list[Step], updates: int) -> Evidence:
    """An update of the weights that a reading cannot follow counts against it."""
    follow, split, fit = map(sum, zip(*((s.follows, s.splits, s.fits) for s in steps)))
    error = sum(step.stretch.holds(step.error) for step in steps)
    return Evidence(max(len(steps), updates), follow, split, fit, error)


def merit(reading: Reading, firsts: list[Stretch]) -> tuple[float, ...]:
    """A vector of labels is believed before ε, unless the weights prove the code right."""
    found, labelled = reading.evidence, reading.meaning == "labels"
    moved = sum(step.moved and step.follows for step in reading.steps)
    errors = found.error if 4 * found.error > found.steps else 0  # a few may match by chance
    latest = max(
        seen.position for p in firsts for key, seen in p.vectors.items() if key == reading.weights
    )
    return (
        found.fit if found.clean and moved else 0,
        found.follow + moved + found.split + found.fit,
        found.error if found.clean or found.split < found.follow or not moved else 0,
        0 if moved else sum(step.is_used for step in reading.steps),
        labelled,
        errors,
        is_variable(reading.weights),
        is_variable(reading.hypothesis),
        reading.hypothesis is not None,
        reading.steps[0].error < 0.5,  # its opposite fits just as well
        latest,
        sum(step.is_used for step in reading.steps),
    )
