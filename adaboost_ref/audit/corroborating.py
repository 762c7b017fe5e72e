"""Is a fault the code's own? It might come of how we called the code, or of how we read it.

The verifier judges a trace. Before its word is held against the author, the fault must recur on
other data, and nothing that we guessed or cannot see may explain it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import fsum, isclose, log
from operator import ne
from statistics import fmean
from typing import Any, NamedTuple

from ..verify import Finding
from .judging import Judged
from .samples import FRACTIONS, OWN_DATA
from .scalars import log_odds

STANDING_STILL = ("ignores-weights", "weights-restart")
BADLY_SUMMED = ("unweighted-error", "averaged-error", "unnormalised-error")
SLIGHT = 0.004  # a relative gap that rounding could explain


class Case(NamedTuple):
    """All that bears on whether a fault is the code's own."""

    main: list[Judged]
    small: list[Judged]
    call: str
    guesses: list[str]  # parameters whose values we made up
    literals: list[int]  # the whole numbers in the code
    rival: str | None = None  # another call, under which the weights moved as they should
    skipped: Sequence[Any] = ()  # the failures of their program, before it trained
    has_driver: bool = False  # the program that ran is another file
    chose_file: bool = False  # its program asked for a file, and we named one
    chose_bits: bool = False  # labels 0 and 1 were our idea
    counts_two: bool = False  # its ln(K − 1) took our three classes for two
    prepares_rows: bool = False  # its training scales or slices them, and its `predict` does not
    is_outer: bool = False  # the loop holds one that looked likelier to boost
    categories: bool = False  # it tests features for equality, or asks for their names as ID3 does


def doubts(first: Judged, case: Case) -> Iterator[str]:
    """The reasons not to accuse the code of the first fault of this run."""
    yield from doubts_of_data(first, case)
    yield from doubts_of_call(first, case)
    yield from doubts_of_intent(first, case.main)
    if first.fault.quantity == "vote":
        yield from doubts_of_vote(first, case)
    if not first.has_rows:
        yield from doubts_without_rows(first)


def doubts_of_data(first: Judged, case: Case) -> Iterator[str]:
    """The data may not be what the code was written for."""
    fault, rows = first.fault, len(first.example.y)
    for message, _ in case.skipped[:1]:
        yield f"Its data may be half prepared, for a statement failed before it trained. {message}"
    if (fault.round, fault.quantity) == (1, "error") and fault.reported and fault.expected:
        for count in case.literals:
            if isclose(fault.reported * count, fault.expected * rows) and count != rows:
                yield f"It seems to count on {count} rows, and had {rows}."
    if fault.round == 1 and first.run["counts_rows"] and first.example.name != OWN_DATA:
        yield f"Its first weights seem to count on another number of rows than our {rows}."
    errors = [finding.round for finding in first.report.findings if finding.quantity == "error"]
    if case.has_driver and fault.round == 1 and errors == [1] and first.report.rounds > 2:
        yield "Only its first ε is wrong: the script that calls it may set the first weights."
    if case.chose_bits and (fault.mistake == "zero-one-labels" or is_unplaced(first)):
        yield "Labels of 0 and 1 were our choice. If it is meant for them, give --labels bits."
    if case.counts_two and fault.mistake == "missing-class-term":
        yield "It has a term for the classes, and may count them from labels that begin at 1."
    is_odd = (fault.round, fault.quantity) == (1, "weights") and not first.run["splits"]
    if is_odd and not first.run["labelled"] and first.example.name != OWN_DATA:
        yield "Its answers were not seen to be our labels: it may need features or labels of ±1."
    if is_odd and case.chose_file:
        yield "We chose its data file, and it may be meant for one with other labels."
    is_arithmetic = fault.quantity in ("alpha", "weights") or fault.mistake in BADLY_SUMMED
    if case.categories and not is_arithmetic:
        yield "It seems to be written for categories, and ours may not suit it."
    recurs = sum(one.site == first.site for one in case.main + case.small) > 1
    if not recurs and first.example.name != OWN_DATA:
        yield "That happened on one data set alone, which may not suit the code."


def doubts_of_call(first: Judged, case: Case) -> Iterator[str]:
    """We may have called it, or followed it, wrongly."""
    fault, run = first.fault, first.run
    if case.rival and fault.round:
        yield f"It looked right when called as {case.rival}."
    # A number that we made up may be a rate, a guard or a scale, but it turns no < into a ≤.
    is_a_tie = all(one.fault.mistake == "threshold-side" for one in case.main if one.site)
    if case.guesses and fault.round and not is_a_tie:
        yield f"We had to guess {', '.join(case.guesses)}: give each with --arg NAME=VALUE."
    if "our_learners" in case.call and fault.quantity == "hypothesis":
        yield "We gave it learners that are all alike, and it may expect different ones."
    if (run["by_calls"] or case.is_outer) and fault.mistake in STANDING_STILL:
        yield "What we took for its rounds may each be a training of its own."
    saw_first_error = fault.round == 1 and run["trace"]["rounds"][0]["error"] is not None
    if run["replaces_rows"] and not (saw_first_error and fault.quantity != "error"):
        yield "It draws new rows for each round, which we could not follow."
    if fault.quantity == "weights" and fault.round in run["half_way"]:
        yield "The right weights come later in the round, so we may have taken the wrong variable."
    if fault.round and 2 * sum(one.run["has_other_weights"] for one in case.main) >= len(case.main):
        yield "Its first ε is right under other weights that it holds: ours may be only one factor."
    if run["copied"]:
        yield "It assigns to a copy of part of a DataFrame, which worked before pandas 3."


def doubts_of_intent(first: Judged, main: list[Judged]) -> Iterator[str]:
    """The numbers may be what its author meant."""
    fault = first.fault
    if is_slight(fault):
        yield "The gap is small enough to come of rounding, or of a guard against zero."
    alike = (one for one in main if len(set(one.example.y)) == len(set(first.example.y)))
    if all(other_classes(one) for one in alike if one.site):
        K = " or ".join(map(str, other_classes(first)))  # ln 9 / 2 is also ln 3
        yield f"Its α is SAMME's for {K} classes, which is not how many our labels have."
    if fault.mistake == "ignores-weights" and first.run["weighs"]:
        yield "Its search does use the weights, so it may have had nothing better to choose."


def doubts_of_vote(first: Judged, case: Case) -> Iterator[str]:
    """Its `predict` may be meant to say something else, or to be given something else."""
    runs = [one.run for one in case.main if "voters" in one.run]
    if stops_where_it_likes(case.main):
        yield "Its vote is that of its first few rounds, as with early stopping."
    if case.prepares_rows:
        yield "Its training prepares the rows, and its vote may expect them prepared."
    causes = {one.fault.mistake for one in case.main if one.site}  # one may match by chance
    if "stored-stump" in causes and not all(run["are_stumps"] for run in runs):
        yield "Its learner is no stump, and it may vote with scores."
    if all(run["has_cutoff"] for run in runs):
        yield "It compares the right sum with a threshold of its own."
    if first.fault.mistake == "inverted-vote" and first.run["swaps_labels"]:
        yield "It takes our smaller label as its positive class, and may answer in its own terms."


def doubts_without_rows(first: Judged) -> Iterator[str]:
    """What else may explain a fault, where the code chose its rows and we could not see them."""
    fault, run = first.fault, first.run
    if fault.quantity == "hypothesis" and not run["labelled"]:
        yield "Its labels could not be seen, so there may have been no better hypothesis."
    if fault.mistake == "undeclared-rate" and first.example.name == OWN_DATA:
        yield "Its author may have passed a learning rate: if so, give --learning-rate."
    if fault.quantity == "error":
        sums = [fsum(r["weights"]) for r in run["trace"]["rounds"] if r["weights"]]
        saw_all = run["has_our_rows"] or fault.round != 1 or any(isclose(s, 1) for s in sums)
        if fault.reported is None or fault.mistake == "unnormalised-error":
            return
        if run["inferred"] and not fault.mistake:
            yield "We could only infer its mistakes from its weights."
        elif run["draws"] and not (run["afresh"] or run["adds_up"]):
            yield "It draws at random, so its ε may be that of other rows."
        elif not (fault.mistake or run["adds_up"] or saw_all):
            yield "We may have seen the weights of only some of its rows."


def is_unplaced(first: Judged) -> bool:
    """Does the fault rest on which rows were wrong, which only the weights told us?"""
    return bool(first.run["inferred"]) and first.fault.quantity != "alpha"


def is_slight(finding: Finding) -> bool:
    if finding.reported is None or finding.expected is None:
        return False
    return isclose(finding.reported, finding.expected, rel_tol=SLIGHT, abs_tol=SLIGHT / 40)


def other_classes(one: Judged) -> list[int]:
    """Each K but ours whose ln(K − 1) gives its first α from its first ε, by any convention."""
    first = one.run["trace"]["rounds"][0]
    alpha, errors = first["alpha"], [first["error"]]
    if alpha is None:
        return []
    if first["error"] is None:  # it may work with its accuracy, which we may take for its mistakes
        share = fmean(map(ne, first["predictions"], one.run["sample"]["classes"]))
        errors = [share, 1 - share]
    gaps = [
        gap
        for odds in map(log_odds, errors)
        for gap in (alpha - odds, alpha - odds / 2, 2 * alpha - odds)
    ]
    others = (K for K in range(3, 101) if K != len(set(one.example.y)))
    return [K for K in others if any(isclose(gap, log(K - 1), abs_tol=1e-6) for gap in gaps)]


def stops_where_it_likes(main: list[Judged]) -> bool:
    """Is each vote that of the first k rounds, where k is not fixed, nor a fixed number short?"""
    votes = [(one.run["voters"], len(one.run["places"])) for one in main if "voters" in one.run]
    fixed = set.intersection(*(set(counts) for counts, _ in votes))
    short = set.intersection(*({rounds - k for k in counts} for counts, rounds in votes))
    return all(counts for counts, _ in votes) and not fixed and not short


def without_chance_votes(runs: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A vote counts as checked only if one answer is right on every data set.

    One that is right on some, and is another vote of the hypotheses on others, is a dissent.
    """
    agreeing = [source for run in runs for source in run.get("agreeing", ())]
    differing = [item for run in runs for item in run.get("differing", {}).items()]
    if any(run.get("vote_agrees") is False for run in runs):
        return runs
    if steady := [source for source in agreeing if source not in dict(differing)]:
        named = [run.get("predictor") for run in runs if run.get("predictor") in steady] + steady
        return [run | {"predictor": named[0]} if "predictor" in run else run for run in runs]
    rivals = [(source, misses) for source, misses in differing if misses]
    counts = Counter(source for source, _ in rivals) + Counter(set(agreeing))
    dissents = [{"dissent": rival} for rival in rivals if counts[rival[0]] > 1]
    return [without_vote(run) | next(iter(dissents), {}) for run in runs]


def without_vote(run: dict[str, Any]) -> dict[str, Any]:
    trace = {k: v for k, v in run["trace"].items() if k not in ("final_predictions", "new_rows")}
    return {k: v for k, v in run.items() if k != "predictor"} | {"trace": trace}


def without_chance_repeats(main: list[Judged]) -> list[Judged]:
    """A learner that resamples, or has few stumps, may repeat itself once without ignoring D."""
    longer = [one for one in main if len(one.run["places"]) > 1]
    repeats = [any(f.mistake == "ignores-weights" for f in one.report.findings) for one in longer]
    enough = len(repeats) > 2 or (all(repeats) and main[0].example.name == OWN_DATA)
    if enough and sum(repeats) >= len(repeats) - 1:
        return list(map(surer_first, main))
    kept = (tuple(f for f in one.report.findings if f.mistake != "ignores-weights") for one in main)
    return [one._replace(report=replace(one.report, findings=f)) for one, f in zip(main, kept)]


def surer_first(one: Judged) -> Judged:
    """A repeated hypothesis that will be doubted must not hide a fault that will not."""
    if (one.run["labelled"] or one.has_rows) and not one.run["weighs"]:
        return one
    findings = sorted(one.report.findings, key=lambda f: f.mistake == "ignores-weights")
    return one._replace(report=replace(one.report, findings=tuple(findings)))


def without_fractions_alone(main: list[Judged]) -> tuple[list[Judged], tuple[str, ...]]:
    """Code that is wrong only on fractions may be written for counts: that gets a warning."""
    faulty = [one for one in main if one.report.findings]
    if len(faulty) != 1 or faulty[0].example.name != FRACTIONS or not faulty[0].fault.round:
        return main, ()
    [one] = faulty
    warning = f"It is right on whole numbers only. On {FRACTIONS}, see {one.places[0]}: "
    return [other for other in main if other is not one], (warning + one.fault.message,)
