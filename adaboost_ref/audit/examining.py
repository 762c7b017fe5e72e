"""The child process's whole job: find a call that works, run every data set, and send traces."""

import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeAlias

from .calling import Run, Setup
from .confining import confine
from .hints import prepares_rows, whole_numbers
from .identifying import Reading, identify
from .instrumenting import Site
from .options import Options
from .outline import Function
from .polling import Answer
from .predicting import Asker
from .recovering import class_count
from .samples import Sample, separable, small_samples, xor
from .scalars import kind_of
from .searching import Found, Search
from .source import Failure, Source
from .stretches import Key, is_variable, name_of
from .tracing import traced

Asked: TypeAlias = list[tuple[Run, list[Answer]]]
STRAY = "This looks like α, but no loop repeats it. If one should, check its indentation."
MEANINGS = {"labels": "{}", "mistakes": "{} (its mistakes)", "successes": "{} (its right rows)"}


def examine(path: Path, options: Options) -> Iterator[dict[str, Any]]:
    """Everything that was seen of one file, as plain data. Nothing in it is judged yet."""
    confine()
    warnings.simplefilter("ignore")
    search = Search(Source(path), options)
    found = search.best()
    yield best_observer(search, found).observe() if found else obstacle(search)


def obstacle(search: Search) -> dict[str, Any]:
    """Why no call showed the loop at work: the stage, and what stopped the best call."""
    unreadable = [failure for m in search.plain.modules.values() for failure in m.source.failures]
    only_steps = all(isinstance(loop.node, Function) for loop in search.loops)
    if not search.loops or (only_steps and search.has_lone_round and not search.finished):
        stray = [Failure(STRAY, search.source.place(n.lineno)) for n in search.outline.alphas()]
        return {"stuck": "text" if unreadable else "loop", "failures": (unreadable + stray)[:1]}
    if ran := [setup for loop, setup in search.finished if loop == search.loops[0]]:
        return {"stuck": "variables", "failures": unreadable[:1], "taken": ran[0].described}
    failures = unreadable[:1] + search.missing_package()
    if not search.setbacks:
        return {"stuck": "call", "failures": failures}
    _, failure, setup = max(search.setbacks, key=lambda s: (s.progress, bool(s.failure.place)))
    return {"stuck": "call", "failures": [*failures, failure], "taken": setup and setup.described}


def best_observer(search: Search, found: Found) -> "Observer":
    """Code may train well on labels that its vote was not written for. Then try the others."""
    first = Observer(search, found)
    if first.is_clean and False in first.votes:
        for labels in search.codings(found.loop):
            if labels != found.setup.labels:
                other = Observer(search, found._replace(setup=found.setup._replace(labels=labels)))
                if other.is_clean and other.votes == {True}:
                    return other
    return first


class Observer:
    """Runs every data set through the call that was found."""

    def __init__(self, search: Search, found: Found) -> None:
        self.search, self.options = search, search.options
        self.caller, self.loop, self.setup, self.reading, _ = found
        self.asker = Asker(self.caller, search.outline, self.loop, self.options.predict)
        self.caller.hangs = 0
        runs = self.runs(self.setup, self.setup.samples, 3)
        fuller = sound_reading(runs, self.options)
        self.is_clean = bool(fuller and fuller.evidence.clean)
        self.reading = fuller or self.reading
        self.main = self.traces(runs, self.reading)
        is_samme = self.setup.labels == "classes" and search.is_samme(self.loop)
        self.counts_two = is_samme and class_count(runs[0][0].watch) == 2
        self.votes = {trace["vote_agrees"] for trace in self.main if "vote_agrees" in trace}

    def observe(self) -> dict[str, Any]:
        setup = self.setup
        is_excused = self.asker.predictors or setup.plan.guesses
        return {
            "predict_failure": None if is_excused else self.asker.failure,
            "unanswered": self.asker.why_unanswered(),
            "main": self.main + self.three_classes(),
            "edges": dict(self.edges()),
            "small": self.traces(
                self.runs(setup, small_samples(setup.form.features)), self.reading
            ),
            "labels": setup.labels,
            "unimported": sorted(self.caller.program.unimported),
            "circumstances": {
                "guesses": setup.plan.guesses,
                "literals": whole_numbers(self.search.outline),
                "rival": None if self.is_clean else self.search.rival,
                "chose_bits": setup.labels == "bits" and not self.options.labels,
                "counts_two": self.counts_two,
                "prepares_rows": prepares_rows(self.search.outline, self.loop),
                "is_outer": self.search.is_outer(self.loop),
                "categories": self.search.is_binary(self.loop) or setup.plan.names_columns,
            },
            "taken": setup.described | variables_of(self.reading),
        }

    def runs(self, setup: Setup, samples: Iterable[Sample], at_least: int = 0) -> Asked:
        """Train and ask on each data set, while there is time."""
        runs: Asked = []
        for sample in samples:
            late = self.caller.hangs > 2 or self.search.elapsed > 0.7 * self.options.timeout
            if late and len(runs) >= at_least:
                break
            run = self.caller.train(setup, sample)
            runs.append((run, self.asker.answers(run)))
        return runs

    def traces(self, runs: Asked, reading: Reading) -> list[dict[str, Any]]:
        return [traced(run, reading, said, self.options.learning_rate) for run, said in runs]

    def three_classes(self) -> list[dict[str, Any]]:
        """Further runs, for code that has SAMME's ln(K − 1) and there counts three classes."""
        setup = self.setup._replace(labels="classes")
        if self.setup == setup or self.options.labels or not self.search.is_samme(self.loop):
            return []
        runs = self.runs(setup, setup.samples)
        reading = sound_reading(runs, self.options)
        numbers = reading.steps[0].stretch.numbers if reading else {}
        counts = (
            seen.value
            for key, seen in numbers.items()
            if isinstance(key, Site) and "log" in key.place.text
        )
        return self.traces(runs, reading) if reading and 3 in counts else []

    def edges(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """Runs on what textbooks leave out, each with every α that it worked out."""
        setup, alpha = self.setup, self.reading.alpha
        cases = [(setup, separable(setup.rows, setup.form.features))]
        if setup.form.features == 2:
            cases.append((setup, xor()))
        if setup.labels == "signs":
            usual = setup.samples[0]._replace(name="0/1 labels")
            cases.append((setup._replace(labels="bits"), usual))
        for its_setup, sample in cases:
            for run, said in self.runs(its_setup, [sample]):
                alphas = [
                    p.numbers[alpha].value for p in run.watch.passes if alpha and alpha in p.numbers
                ]
                [trace] = self.traces([(run, said)], self.reading)
                yield sample.name, trace | {"alphas": alphas, "labels": its_setup.labels}


def sound_reading(runs: Asked, options: Options) -> Reading | None:
    reading = identify([run for run, _ in runs], options)
    return reading if reading and reading.sound else None


def variables_of(reading: Reading) -> dict[str, str | None]:
    """The name of each part. An expression goes by the variable that it is put into."""

    def holder(key: Key | None) -> str | None:
        if key is None:
            return None
        numbers = reading.steps[-1].stretch.numbers
        value, position = numbers[key]
        later = [k for k in numbers if is_variable(k) and numbers[k].position >= position]
        same = [k for k in later if numbers[k].value == value and kind_of(key) != "operand"]
        return name_of(min(same, key=lambda k: numbers[k].position, default=key))

    hypothesis = reading.hypothesis
    return {
        "hypothesis": MEANINGS[reading.meaning].format(name_of(hypothesis)) if hypothesis else None,
        "error": holder(reading.error),
        "alpha": holder(reading.alpha),
        "weights": name_of(reading.weights) if reading.weights else None,
    }
