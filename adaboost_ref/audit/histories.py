"""The weights from round to round, once a guess names the variable that holds them."""

from collections import Counter
from copy import copy
from dataclasses import replace
from itertools import takewhile
from math import fsum, isclose, log

from .calling import Run
from .steps import History, are_weights, close, depends_only_on, same_shares
from .stretches import Key, Stretch, name_of
from .values import Vector


def plain_rounds(run: Run, key: Key | None) -> Run:
    """Leave out each pass that threw its hypothesis away, and all from one that started afresh."""
    passes = run.watch.passes
    idle = [one for one in passes[:-1] if key not in one.vectors and not one.takes_odds]
    exits = [one.events[-1].site for one in idle if one.events]  # the last may leave as they did
    idle += [one for one in passes[-1:] if one.events and one.events[-1].site in exits]
    rounds = [one for one in passes if one not in idle]
    rounds = rounds if any(one.takes_odds for one in rounds) else passes
    watch = copy(run.watch)
    watch.passes = [*rounds[:1], *takewhile(lambda one: not one.starts_again, rounds[1:])]
    watch.repeated |= len(watch.passes) < len(rounds)  # so the model is not that of those kept
    return replace(run, watch=watch)


def weights_of(run: Run, key: Key | None) -> History:
    """The weights under this key, whether a pass ends with its update or begins with the last."""
    if key is None:
        return [(1 / len(run.sample.X),) * len(run.sample.X), None]
    seen = [stretch.vectors.get(key) for stretch in run.watch.passes]
    history = [s.value if s and are_weights(s.value) else None for s in seen]
    first = first_weights(run, key)
    if travel_with_rows(run, key):
        return in_first_order([first, *history], run.watch.passes)
    if history[1:] and history[1]:
        still = history[0] and same_shares(history[0], first) and not same_shares(history[1], first)
        if (still and not run.watch.passes[0].sees_no_edge) or not seen[0]:
            return [history[0] or first, *history[1:], None]
    return [first, *history]


def first_weights(run: Run, key: Key) -> Vector:
    """Equal weights, unless they made others that differ by class before the loop."""
    n = len(run.sample.X)
    found = sorted(run.watch.before.vectors.items(), key=lambda item: -item[1].position)
    for other, (vector, _) in found:
        named = name_of(other) == name_of(key)
        by_class = depends_only_on(vector, run.sample.classes) or run.watch.began_early
        by_class &= close(sum(vector), 1)
        if "X" not in run.sample.known:  # then they may be partly those of other rows
            named &= are_weights(vector) and isclose(fsum(vector), 1)
        if are_weights(vector) and (named or by_class):
            return tuple(vector)
    return (1 / n,) * n


def travel_with_rows(run: Run, key: Key) -> bool:
    """Is each weight a field of its row, as `row[-1]` is? Then the rows may be regrouped."""
    holder, bracket, _ = name_of(key).partition("[")
    seen = {name_of(other) for stretch in run.watch.passes[:1] for other in stretch.vectors}
    is_field = bool(bracket) and holder not in seen and name_of(key) in seen
    return is_field and "X" not in run.sample.known and not run.watch.passes[0].draws


def in_first_order(history: History, passes: list[Stretch]) -> History:
    """Each round's weights in the order of the last, if some order makes them a right update."""
    ordered = history[:1]
    for stretch, after in zip(passes, history[1:]):
        before = ordered[-1]
        if before and after and len({round(log(a / b), 6) for a, b in zip(after, before)}) > 2:
            orders = (matched(before, after, min(e, 1 - e)) for e in stretch.operands if 0 < e < 1)
            after = next(filter(None, orders), after)
        ordered.append(after)
    return ordered


def matched(before: Vector, after: Vector, error: float) -> Vector | None:
    """The lightest row left can only have become the lightest weight left, or have been wrong."""
    scale = fsum(after) / fsum(before) / 2
    left, found = Counter(after), {}
    for row in sorted(range(len(before)), key=before.__getitem__):
        dues = (before[row] * scale / share for share in (1 - error, error))
        fitting = (w for due in dues for w in left if left[w] and isclose(w, due, rel_tol=1e-5))
        if (weight := next(fitting, None)) is None:
            return None
        left[weight] -= 1
        found[row] = weight
    return tuple(found[row] for row in range(len(before)))
