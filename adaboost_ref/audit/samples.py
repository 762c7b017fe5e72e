"""The small data sets on which their code is run. They are the same on every machine."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle, islice, pairwise, product
from typing import NamedTuple

FRACTIONS = "fractions and negative values"
OWN_DATA = "its own data"
NEITHER = -1  # in place of a class, for the sign of 0
ROUNDS = 5
ROWS = 21  # odd, so that no stump starts at an error of exactly ½


class Sample(NamedTuple):
    """Rows, and their classes as 0, 1 or 2."""

    name: str
    X: list[list[float]]
    classes: list[int]
    binary: bool = False
    known: tuple[str, ...] = ("X", "y")  # an unknown X holds row numbers, and an unknown y anything
    rounds: int = ROUNDS

    def in_bits(self) -> "Sample":
        """Each feature as three of 0 or 1: is it above a low, a middle and a high value?"""
        axes = [sorted(set(column)) for column in zip(*self.X)]
        cuts = [(j, v[(len(v) - 1) * k // 4]) for j, v in enumerate(axes) for k in (1, 2, 3)]
        X = [[float(row[j] > cut) for j, cut in cuts] for row in self.X]
        return self._replace(X=X, binary=True)

    @property
    def new_rows(self) -> list[list[float]]:
        """Other rows within the same ranges: values of different rows, and the midpoints."""
        if "X" not in self.known:
            return []
        axes = []
        for column in zip(*self.X):
            values = sorted(set(column))
            midpoints = [(low + high) / 2 for low, high in pairwise(values)]
            axes.append(values if self.binary else values + midpoints)
        count = max(map(len, axes)) + 1
        steps = list(enumerate(axes))
        return [[axis[(k + j * (k // 2)) % len(axis)] for j, axis in steps] for k in range(count)]

    @property
    def test_rows(self) -> list[list[float]]:
        """What `predict` is asked about."""
        return self.X + self.new_rows

    @property
    def test_classes(self) -> list[int]:
        """For code that wants labels with those rows. The new rows get any."""
        return list(islice(cycle(self.classes), len(self.test_rows)))


@cache
def main_samples(rows: int, features: int, classes: int = 2) -> list[Sample]:
    """The data sets that decide the verdict.

    Whole numbers from 0 to 10 tie with each other, and lie on the usual grids of thresholds.
    Some get an even number of rounds: in an odd one, a vote that ignores α is nearly always right.
    """
    rising = drawn("labels that rise with x", 1, rows, features, classes)
    mirrored = [classes - 1 - k for k in rising.classes]
    fractions = drawn(FRACTIONS, 3, rows, features, classes)
    scaled = [[(v - 5) * 0.75 + k % 5 / 8 for v in row] for k, row in enumerate(fractions.X)]
    few = drawn("few distinct values", 5, rows, features, classes)
    rare = [classes - 1 - (k % 4 == 2) * (1 + k // 4 % (classes - 1)) for k in range(rows)]
    return [
        rising,
        Sample("labels that fall with x", rising.X, mirrored),
        drawn("tied values", 4, rows, features, classes),
        fractions._replace(X=scaled, rounds=4),
        few._replace(X=[[v // 3 for v in row] for row in few.X], rounds=4),
        Sample("a constant stump wins", repeated(range(rows), features), rare, rounds=4),
    ]


def drawn(name: str, seed: int, rows: int, features: int, classes: int) -> Sample:
    """Classes that follow the sum of the features, with every fourth row put in the next one."""
    uniform = random.Random(seed).random  # the one method whose stream Python promises to keep
    X = [[float(int(uniform() * 11)) for _ in range(features)] for _ in range(rows)]
    X[0], X[-1] = [0.0] * features, [10.0] * features
    order = sorted(range(rows), key=lambda i: sum(X[i]))
    ranks = sorted(range(rows), key=order.__getitem__)
    return Sample(name, X, [(r * classes // rows + (r % 4 == 2)) % classes for r in ranks])


def small_samples(features: int) -> Iterator[Sample]:
    """Data sets to work by hand, the smallest first."""
    for values, labels in (
        ("12345", "00101"),
        ("11223", "00011"),
        ("11233", "00101"),
        ("123456", "001101"),
        ("1223345", "0010110"),
        ("12345678", "00110110"),
        ("0123456789", "0001110001"),
    ):
        for flip in (0, 1):
            classes = [int(label) ^ flip for label in labels]
            yield Sample(f"{len(values)} rows", repeated(list(map(int, values)), features), classes)


def separable(rows: int, features: int) -> Sample:
    classes = [int(2 * k >= rows) for k in range(rows)]
    return Sample("separable data", repeated([k / 2 for k in range(rows)], features), classes)


def xor() -> Sample:
    corners = list(product((0, 1), repeat=2)) * 3
    X = [[float(a), float(b)] for a, b in corners]
    return Sample("XOR", X, [a ^ b for a, b in corners])


def repeated(values: Sequence[float], features: int) -> list[list[float]]:
    return [[float(value)] * features for value in values]
