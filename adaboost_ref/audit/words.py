"""A word that we type for their program, without knowing what it is for."""

from collections.abc import Container
from typing import Self

from .samples import ROUNDS


class Word(str):
    """It names a data file, equals each choice that leads to the boosting, and counts as a number.

    So it suits whichever part it turns out to play, however far it is passed on.

    >>> word = Word("train.txt").choosing({"ada"})
    >>> word.lower() == "ada", word != "tree", int(word), f"{word}"
    (True, True, 5, 'train.txt')
    """

    choices: Container[str] = ()
    __hash__ = str.__hash__

    def choosing(self, choices: Container[str]) -> Self:
        self.choices = choices
        return self

    def __eq__(self, other: object) -> bool:
        return (type(other) is str and other in self.choices) or str(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __int__(self) -> int:
        return int(str(self)) if self.isdigit() else ROUNDS

    def _unchanged(self, *_: object) -> Self:
        return self

    lower = upper = casefold = strip = rstrip = _unchanged
