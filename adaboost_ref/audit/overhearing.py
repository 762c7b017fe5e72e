"""Answers that their code works out and never returns, as on its way to an accuracy."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from .calling import Run
from .instrumenting import Site
from .polling import Answer, Origin
from .stretches import Stretch
from .values import Vector, are_labels


def in_training(run: Run, in_loop: bool) -> Iterator[Answer]:
    """What the training code, or the script, worked out after the loop or its last α."""
    n, test_rows, after = len(run.sample.X), len(run.sample.test_rows), run.watch.after
    events = run.watch.passes[-1].events if in_loop else []
    logarithms = (k for k, event in enumerate(events) if event.site.kind == "logarithm")
    late = Stretch(n, events[max(logarithms, default=len(events)) :])
    stretches: dict[Origin, Stretch] = {"midway": late, "after": after}
    for origin, stretch in stretches.items():
        for rows in dict.fromkeys((test_rows, n)):
            sized = replace(stretch, rows=rows)
            for site, values in labels_in(sized):
                # In the loop, a vector with one entry for each training row may be of drawn rows.
                is_placed = bool(sized.positions[site][1]) and (stretch is after or rows > n)
                is_sign = bool(re.match(r"(\w+\.)?sign\(", site.name))
                if site.match is not None and max(run.sample.classes) < 2:
                    pairs = zip(values, run.sample.test_classes)
                    said = tuple(float(k if value == site.match else 1 - k) for value, k in pairs)
                    yield Answer(site.name, said, False, sized, origin)
                yield Answer(site.name, values, is_sign and is_placed, sized, origin)


def in_evaluation(
    call: str, stretches: Sequence[Stretch], classes: Sequence[int], certain: bool
) -> Iterator[Answer]:
    """What a function made of rows with these classes, and then of the same with the others.

    A comparison whose outcome turns round with the labels sets an answer beside them. So does a
    vector of labels that stays as it was, though we cannot be sure that it is the last word.
    """
    one, other = stretches
    for site, values in labels_in(one):
        again = other.vectors[site].value if site in other.vectors else ()
        if again == values:
            yield Answer(f"{site.name} in {call}", values, False, one, "midway")
        elif again and site.match is not None:
            rights = [(a == site.match, b == site.match) for a, b in zip(values, again)]
            said = tuple((2.0 * k - 1) * (a - b) for k, (a, b) in zip(classes, rights))
            if not any(map(all, rights)) and {-1, 1} <= set(said):
                yield Answer(f"{site.name} in {call}", said, certain, one, "midway")


def labels_in(stretch: Stretch) -> Iterator[tuple[Site, Vector]]:
    for site, (values, _) in stretch.vectors.items():
        if isinstance(site, Site) and site.kind != "operand" and are_labels(values):
            yield site, values
