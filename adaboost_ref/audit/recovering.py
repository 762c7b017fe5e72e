"""Recover a run's rows and labels, where their code chose them: it loaded, split or drew them.

The features stay unknown. The weights and the mistakes are enough to judge ε, α and the update.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from math import fsum, log
from typing import Any

from .calling import Run
from .forms import form_of_theirs, plain_list
from .roles import role_of
from .samples import ROUNDS, Sample
from .steps import are_weights, close
from .stretches import Key, Stretch, variable_of
from .values import Vector, length_of, rows_of
from .watching import ANY_LENGTH, Watch

MOST_CLASSES = 26


def recovered(run: Run, is_samme: bool) -> list[Run]:
    """The run on the rows that it really had. If each round starts afresh, one run for each."""
    n = row_count(run.watch.passes[:2])
    if not n:
        return []
    watch = run.watch.cut_to(n, run.watch.passes)
    passes, variables = watch.passes, watch.passes[0].variables
    # With no labels to go by, any will do: only the mistakes count.
    K = min(class_count(watch) if is_samme else 2, n)
    any_labels = [*range(1, K), *[0] * (n - K + 1)]
    sample = Sample(run.sample.name, [[k] for k in range(n)], any_labels, known=())
    found = replace(
        run, sample=sample, watch=watch, ours={}, form=None, examination=None, plan=None
    )
    found.has_our_rows = n == len(run.sample.X)
    if starts_afresh(watch):
        each = (run.watch.cut_to(n, [one]) for one in passes[:ROUNDS])
        return [replace(found, watch=one, afresh=True) for one in each]
    tables = list(passes[0].named("X").values())[:1]
    named = ((plain_list(labels), True) for labels in passes[0].named("y").values())
    guessed = ((column, False) for rows in tables for column in end_columns(rows))
    for labels, is_named in chain(named, guessed):
        classes = sorted(set(labels), key=lambda label: (isinstance(label, str), label))
        if len(labels) == n and 2 <= len(classes) <= (MOST_CLASSES if is_samme else 2):
            if not is_named and len(classes) != K:
                continue
            known = ("y",) if is_named else ()
            found.sample = sample._replace(classes=list(map(classes.index, labels)), known=known)
            for rows in tables:
                found.form = form_of_theirs(rows, classes)
                found.ours = {"model": variables["self"]} if "self" in variables else {}
                found.ours |= {"result": run.watch.result, "K": len(classes), "rate": 1}
            break
    return [found]


def end_columns(rows: Any) -> Iterator[list[Any]]:
    """The last two and the first, any of which may hold the labels."""
    table = rows_of(rows)
    if all(isinstance(row, list | tuple) and len(row) > 1 for row in table):
        yield from (plain_list([row[j] for row in table]) for j in (-1, -2, 0))


def class_count(watch: Watch) -> int:
    """The K of SAMME's ln(K − 1), as their code has it."""
    events = (*watch.before.events, *watch.passes[0].events)
    logarithms = [v for site, v, _ in events if site.kind == "logarithm" and "/" not in site.name]
    return next((K for K in range(3, MOST_CLASSES) if log(K - 1) in logarithms), 2)


def row_count(passes: list[Stretch]) -> int:
    """The length of whatever looks most like the weights of the first rounds."""
    shares, few_levels = set(), Counter[int]()
    for vector in (vector for stretch in passes for vector in sequences_in(stretch)):
        if len(vector) in ANY_LENGTH and are_weights(vector):
            if close(fsum(vector), 1):
                shares.add(len(vector))
            if 1 < levels(vector) <= 4 and not all(map(float.is_integer, vector)):
                few_levels[len(vector)] += 1
    variables = (item for stretch in passes for item in stretch.variables.items())
    held = {length_of(value) for name, value in variables if role_of(name) in ("X", "y", "D")}

    def merit(n: int) -> tuple[int, ...]:
        return (n in shares) + (n in held) + (n in few_levels), n in shares, few_levels[n]

    return max(shares.union(few_levels), key=merit, default=0)


def sequences_in(stretch: Stretch) -> Iterator[Vector]:
    """The last vector of each site, and all the single numbers of each site and variable."""
    wholes: dict[Key, Vector] = {}
    singles: dict[Key, list[float]] = defaultdict(list)
    for site, value, _ in stretch.events:
        if isinstance(value, tuple):
            wholes[site] = value
        else:
            singles[site].append(value)
            singles[variable_of(site)].append(value)
    yield from wholes.values()
    yield from map(tuple, singles.values())


def levels(vector: Vector) -> int:
    """How many different values there are, rounding errors apart."""
    return len({f"{value:.8g}" for value in set(vector)})


def starts_afresh(watch: Watch) -> bool:
    """Does each round draw the next one's rows, in place of handing on its weights?"""

    shares = (v for one in watch.passes for v, _ in one.vectors.values() if are_weights(v))
    counts = [levels(vector) for vector in shares if close(fsum(vector), 1)]
    return watch.replaces_rows and max(counts, default=0) == 2
