"""The line that computed each number of a step, and the line that computed the vote."""

from collections.abc import Sequence
from math import exp, isclose, log

from .identifying import Reading
from .instrumenting import Site
from .source import Place
from .steps import Step, are_weights, close, depends_only_on, same_shares
from .stretches import Event, Key, Stretch, variable_of
from .values import are_labels


def error_place(step: Step, key: Key | None) -> Place | None:
    """Follow ε back through copies, calls and returns to the line that computed it."""
    if not key or key not in step.stretch.numbers:
        return None
    events = step.stretch.events[: step.stretch.numbers[key].position + 1]
    first = first_holder(events[-1], events)
    for event in reversed(events[: first + 1]):
        if event.site.computes and event.site.kind != "operand" and event.value == events[-1].value:
            return events[first_holder(event, events)].site.place
    return events[first].site.place


def first_holder(wanted: Event, events: list[Event]) -> int:
    """The position of the first event with this very object, and not just an equal number."""
    return next(
        k for k, e in enumerate(events) if e.original is wanted.original and e.value == wanted.value
    )


def alpha_place(step: Step, key: Key | None) -> Place | None:
    """The first line to compute α or its double."""
    if not key or key not in step.stretch.numbers:
        return None
    alpha, position = step.stretch.numbers[key]
    events = step.stretch.events
    makers = (
        e.site for e in events[:position] if e.site.computes and e.value in (alpha, 2 * alpha)
    )
    return next(makers, step.stretch.site_at(step.stretch.numbers[key])).place


def hypothesis_place(step: Step, reading: Reading) -> Place | None:
    """Where the learner was chosen: a `fit` in the loop, or the score that ignored the weights."""
    events = step.stretch.events
    seen = step.stretch.vectors.get(reading.hypothesis) if reading.hypothesis else None
    count, sites = sum(step.wrong), step.stretch.positions
    for site, value, _ in events[::-1]:
        searched = site.computes and is_kept(site) and len(sites.get(site, ([], []))[0]) > 2
        if searched and isinstance(value, float) and isclose(value, count / len(step.y)):
            return site.place
    return step.stretch.fitted or (step.stretch.site_at(seen).place if seen else None)


def update_place(step: Step, key: Key | None, stretches: Sequence[Stretch]) -> Place | None:
    """The first line to hold the new weights' proportions, or the factors that made them."""
    for stretch in stretches[step.number : step.number + 2]:  # a pass may begin with the update
        last = stretch.vectors.get(key) if key else None
        if last and last.value == step.after:
            if step.unspoilt:
                return stretch.site_at(last).place
            showing = [
                position
                for vector, position in stretch.vectors.values()
                if position <= last.position and is_kept(stretch.events[position].site)
                if shows_update(vector, step)
                if step.moved or "exp" in stretch.events[position].site.place.text
            ]
            return faulty_branch(stretch, min(showing, default=last.position), step)
    return None


def is_kept(site: Site) -> bool:
    """Is its value the result of a statement, and not just a part of an expression?"""
    return site.kind == "store" or (site.computes and site.place.text.startswith("return"))


def shows_update(vector: Sequence[float], step: Step) -> bool:
    """Is this the new weights, their factors, or the factors' exponents, give or take a scale?"""
    exponents = [log(factor) - v for factor, v in zip(step.factors, vector)]
    if max(exponents) - min(exponents) < 1e-3 and not (step.moved and are_labels(tuple(vector))):
        return True
    if not are_weights(tuple(vector)):
        return False
    return same_shares(vector, step.after or ()) or same_shares(vector, step.factors)


def faulty_branch(stretch: Stretch, position: int, step: Step) -> Place:
    """Where one line updates the mistakes and another the rest, the one with the wrong factor."""
    site = stretch.events[position].site
    singles, wholes = stretch.positions[variable_of(site) if site.kind == "store" else site]
    setters: dict[int, tuple[Place, float]] = {}  # by row: the first line to change its weight
    for row, k in enumerate(singles if len(singles) == stretch.rows else []):
        setters[row] = stretch.events[k].site.place, stretch.events[k].value
    for event in (stretch.events[k] for k in wholes if k <= position):
        for row, weight in enumerate(event.value):
            if weight != step.before[row]:
                setters.setdefault(row, (event.site.place, weight))
    for row, (place, weight) in setters.items():
        sides = {step.wrong[other] for other, (setter, _) in setters.items() if setter == place}
        due = step.before[row] * exp(step.due / 2 if step.wrong[row] else -step.due / 2)
        if len(sides) == 1 and not close(weight, due):
            return place
    return site.place


def vote_place(stretch: Stretch, scores: Sequence[float], learners: set[str]) -> Place | None:
    """The line that added up the vote or, if its sum was right, the one that gave the answer."""
    events = [event for event in stretch.events if event.site.function not in learners]
    sites = [event.site for event in events or stretch.events]
    if not any(are_scores(vector, scores) for vector, _ in stretch.vectors.values()):
        for site in sorted(sites, key=lambda site: not site.accumulates):
            if site.votes:
                return site.place
    return sites[-1].place if sites else None


def are_scores(vector: Sequence[float], scores: Sequence[float]) -> bool:
    """Does it start with these scores, give or take a scale?"""
    ratios = [v / score for v, score in zip(vector, scores) if abs(score) > 1e-6]
    varied = len({round(abs(score), 6) for score in scores}) > 1
    return varied and min(ratios) > 0 and depends_only_on(ratios, [0] * len(ratios))
