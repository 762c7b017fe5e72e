"""Ask the code that predicts about the training rows and new ones."""

from collections.abc import Iterator
from typing import Any

from .calling import Caller, Run
from .outline import Loop, Outline
from .overhearing import in_evaluation, in_training
from .polling import Answer
from .predictors import Finder, Predictor
from .source import Failure
from .stretches import Stretch
from .values import Vector, are_labels, as_numbers
from .watching import MOST_PASSES


class Asker:
    """Tries every possible predictor once, and from then on only those that answered."""

    def __init__(self, caller: Caller, outline: Outline, loop: Loop, wanted: str | None) -> None:
        self.caller, self.wanted = caller, wanted
        self.finder = Finder(caller, outline, loop, wanted)
        self.predictors: list[Predictor] = []
        self._failures: dict[str, list[Failure | None]] = {}
        self.failure: Failure | None = None  # of a predictor that we are sure of

    def answers(self, run: Run) -> list[Answer]:
        """Ask now: the next run replaces their model."""
        if run.failure or not run.watch.passes or run.watch.repeated:
            return []
        asked: dict[Predictor, list[Answer]] = {}
        is_settled = False
        candidates = (self.predictors or self.finder.predictors(run)) if run.form else ()
        for predictor in sorted(candidates, key=lambda p: not p.named):
            if (is_settled and not predictor.named) or self.caller.hangs > 2:
                break
            if said := self._ask(predictor, run):
                asked[predictor] = said
                is_settled |= predictor.named and any(answer.is_last_word for answer in said)
        self.predictors = self.predictors or list(asked)
        found = [answer for said in asked.values() for answer in said]
        if is_settled or self.wanted:
            return found
        return [*found, *in_training(run, in_loop=bool(asked) or not self.finder.has_predict)]

    def why_unanswered(self) -> str:
        """For whoever named a function that played no part in the verdict."""
        if self.predictors:
            return "Its answers could not be matched to whole rounds."
        if not self._failures:
            return "Neither the file nor the model has such a function that can take the rows."
        call, failures = next(iter(self._failures.items()))
        failure = next(filter(None, failures), None)
        return f"{call}: {failure.message if failure else 'It gave no label for each row.'}"

    def _ask(self, predictor: Predictor, run: Run) -> list[Answer]:
        classes = run.sample.test_classes
        values, stretch, failure = self._call(predictor, run, classes)
        self._note(predictor, failure, run)
        if failure:
            return []
        ending = stretch.events[-1].site if stretch.events else None
        is_in_loop = ending in run.watch.passes[0].positions  # as the weak learner's code is
        votes = predictor.trusted and not is_in_loop and is_vote(predictor, stretch, run)
        if predictor.sees_labels:
            if not run.examination or max(classes) > 1:  # so we cannot turn the labels round
                return [Answer(predictor.call, values, False, stretch)] if values else []
            again, other, _ = self._call(predictor, run, [1 - k for k in classes])
            if again != values or not values:
                return list(in_evaluation(predictor.call, (stretch, other), classes, votes))
        if not values or (2 in values and max(classes) < 2):  # 1 and 2, in an order we cannot know
            return []
        if predictor.named:  # numbers from 0 to 1 may be probabilities, whose sign says nothing
            certain = predictor.trusted and (are_labels(values) or min(values) < 0)
        else:
            certain = predictor.whole and votes and are_labels(values)
        return [
            Answer(predictor.call, values, certain, stretch, "midway" if is_in_loop else "result")
        ]

    def _call(
        self, predictor: Predictor, run: Run, classes: list[int]
    ) -> tuple[Vector, Stretch, Failure | None]:
        """What it returns for the test rows, if they have these classes, and what it computes."""
        form, rows = run.form, run.sample.test_rows
        assert form
        stretch = run.watch.current = Stretch(len(rows))
        ours = run.ours | {"ran": len(run.watch.passes)}

        def ask() -> Any:
            given: Any = None
            if predictor.sees_labels and run.examination:
                given, ours["y_test"] = run.examination(classes)
            if not predictor.each_row:
                return answer(given if predictor.joined else form.rows(rows))
            if predictor.joined:
                return [answer(getattr(given, "iloc", given)[k]) for k in range(len(rows))]
            return [answer(form.row(row)) for row in rows]

        def answer(given: Any) -> Any:
            return self.caller.evaluate(predictor.call, ours | {"rows": given})

        said, failure = self.caller.attempt(ask)
        vectors = vectors_in(form.decoded(said), len(rows))
        return min(vectors, key=lambda v: not are_labels(v), default=()), stretch, failure

    def _note(self, predictor: Predictor, failure: Failure | None, run: Run) -> None:
        """A method that takes only the rows, and fails on all of them and on one, is at fault."""
        failures = self._failures.setdefault(predictor.call, [])
        failures.append(failure)
        plain = predictor.named and "," not in predictor.call and "model" in run.ours
        cut_short = len(run.watch.passes) == MOST_PASSES
        if plain and predictor.each_row and all(failures) and not cut_short:
            self.failure = self.failure or failures[0]


def is_vote(predictor: Predictor, stretch: Stretch, run: Run) -> bool:
    """Whatever its name, does it sum over the trained hypotheses?"""
    uses_model = "result" in predictor.call or predictor.call.startswith("model.")
    asks = bool(stretch.functions & run.watch.passes[0].functions)
    sums = any(event.site.votes for event in stretch.events)
    return (uses_model or asks) and sums


def vectors_in(said: Any, length: int) -> Iterator[Vector]:
    for part in (said, *(said if isinstance(said, tuple) else ())):
        if isinstance(vector := as_numbers(part, (length,)), tuple):
            yield vector
