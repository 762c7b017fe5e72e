"""Which single numbers are ε and α, once the weights and the hypothesis are known.

ε is the number whose odds give α, and α is the logarithm by which the weights move. Where the
run is `clean`, so that the weights prove it right, only numbers that agree with them are taken.
"""

import ast
import re
from collections.abc import Iterator
from math import inf, isclose, isfinite, log
from typing import TypeAlias

from .instrumenting import Site
from .outline import is_log_odds
from .steps import Step, close
from .stretches import Key, Seen, is_called, is_variable, name_of

Series: TypeAlias = list[float]  # one number for each step
ENTROPY = r"(\w+) ?\* ?[\w.]*log\w*\(\1\b"  # p log p, where p may happen to be ε
SCALES = (0.5, 1, 2)  # of the update, under the two conventions and their mixtures


def numbers_of(steps: list[Step], wanted: str | None) -> Iterator[tuple[Key, Series, Seen]]:
    """Each site or variable that holds a number in every step, and its first sighting."""
    for key, seen in steps[0].stretch.numbers.items():
        if is_called(key, wanted) and all(key in step.stretch.numbers for step in steps):
            yield key, [step.stretch.numbers[key].value for step in steps], seen


def error_of(steps: list[Step], clean: bool, wanted: str | None) -> Key | None:
    """The number that their α or their update is made from, or else one that is truly ε."""
    numbers = list(numbers_of(steps, wanted))
    effects = [series for key, series, _ in numbers if kind_of(key) == "logarithm"]
    if all(step.splits for step in steps):
        effects += [[step.gain for step in steps]]
    ranked = []
    for key, series, seen in numbers:
        gap = max(abs(value - step.error) for value, step in zip(series, steps))
        true = all(close(value, step.error) for value, step in zip(series, steps))
        odds = [log_odds(value) for value in series]
        used = kind_of(key) == "operand" and not clean
        used = used and any(proportional(effect, odds) for effect in effects)
        if used and not true and is_left_over(key, steps):
            used = False  # then it is α that reads the wrong variable
        if true or used or wanted:
            moves = any(
                all(close(abs(s.gain), k * abs(v)) for s, v in zip(steps, odds)) for k in SCALES
            )
            merits = (
                used,
                used and moves,
                true,
                -round(gap, 12),
                kind_of(key) == "operand",
                is_variable(key),
            )
            ranked.append(((*merits, seen.position), key))
    return max(ranked, key=lambda pair: pair[0])[1] if ranked else None


def is_left_over(key: Key, steps: list[Step]) -> bool:
    """Is this the error of the last stump tried, while another number is that of the one chosen?"""
    variable = (key.function, key.name) if isinstance(key, Site) else key
    for step in steps:
        writes = [
            step.stretch.events[k].site for k in step.stretch.positions.get(variable, [[]])[0]
        ]
        if len(writes) < 4:
            return False
        if any(site.accumulates for site in writes) or not writes[-1].computes:
            return False
    return any(step.first and step.stretch.holds(step.error) for step in steps)


def alpha_of(steps: list[Step], clean: bool, error: Key | None, wanted: str | None) -> Key | None:
    """The number by which the weights move, or else the logarithm that is made from ε."""
    K = steps[0].classes
    errors = [s.stretch.numbers[error].value if error else s.error for s in steps]
    odds = [log_odds(epsilon) + log(K - 1) for epsilon in errors]
    gains = [abs(step.gain) for step in steps]
    line = error.place if isinstance(error, Site) else None
    ranked = []
    for key, series, seen in numbers_of(steps, wanted):
        site = steps[0].stretch.site_at(seen)
        right = any(all(close(k * a, b) for a, b in zip(series, odds)) for k in (1, 2))
        moves = any(all(close(k * abs(a), b) for a, b in zip(series, gains)) for k in (1, 2))
        varies = not all(close(a, series[0]) for a in series) or site.kind == "logarithm"
        moves = moves and any(step.moved for step in steps) and site.computes and (varies or right)
        derived = site.kind == "logarithm" and site.place == line
        derived = derived and not re.search(ENTROPY, site.place.text)
        if clean:  # −α, or ln β, is no mistake where the weights are right
            moves, derived = moves and all(a * b >= -1e-6 for a, b in zip(series, odds)), False
        scaled = site.computes and site.kind != "operand" and varies and proportional(series, odds)
        shifted = site.kind == "store" and "log" in site.place.text and is_shifted(series, odds)
        if right or moves or derived or scaled or shifted or wanted:
            kept = site.kind == "store" and site.computes
            ranked.append(
                ((kept, moves and right, moves, right, is_variable(key), seen.position), key)
            )
    if ranked:
        return max(ranked, key=lambda pair: pair[0])[1]
    return meant_as_alpha(steps, errors) if error else None  # only its own ε may speak against it


def meant_as_alpha(steps: list[Step], errors: Series) -> Key | None:
    """A kept logarithm that is made from ε, and written or named as α is, but no multiple of it."""
    numbers = list(numbers_of(steps, None))
    sizes = [abs(log_odds(error)) for error in errors]
    sites = [(key, series) for key, series, _ in numbers if isinstance(key, Site)]
    lines = {
        site.place
        for site, values in sites
        if site.kind == "operand" and min(values) > 0
        if all(map(close, values, errors))
        or all(close(value, 0.5) for value in values)  # the ε of weights that are updated already
        or proportional([abs(log(value)) for value in values], sizes)
    }
    logarithms = [(s.name, v) for s, v in sites if s.kind == "logarithm" and s.place in lines]
    for key, series, _ in numbers:
        formulas = [ast.parse(text) for text, values in logarithms if values == series]
        takes_odds = any(is_log_odds(node) for one in formulas for node in ast.walk(one))
        is_meant = takes_odds or (formulas and "alpha" in name_of(key).lower())
        if is_variable(key) and is_meant and not proportional([*map(abs, series)], sizes):
            return key
    return None


def kind_of(key: Key) -> str:
    return key.kind if isinstance(key, Site) else "store"


def log_odds(error: float) -> float:
    return log((1 - error) / error) if 0 < error < 1 else inf


def is_shifted(series: Series, odds: Series) -> bool:
    """Is it the log of the odds, or half of it, plus a fixed number? That changes the vote."""
    gaps = ([a - k * b for a, b in zip(series, odds)] for k in (0.5, 1))
    varied = len({round(b, 2) for b in odds}) > 2
    return varied and any(max(gap) - min(gap) < 1e-9 for gap in gaps)


def proportional(effect: Series, cause: Series) -> bool:
    """Is the one a fixed positive multiple of the other?"""
    ratios = [a / b for a, b in zip(effect, cause) if isfinite(b) and abs(b) > 1e-3]
    return len(ratios) > 1 and all(r > 0 and isclose(r, ratios[0], rel_tol=0.01) for r in ratios)
