"""Gather the verifier's reports on the runs into one audit."""

import math
import re
from collections import Counter
from dataclasses import replace
from typing import Any

from ..verify import Report
from .corroborating import (
    Case,
    doubts,
    is_slight,
    without_chance_repeats,
    without_chance_votes,
    without_fractions_alone,
)
from .judging import Judged, judged, place_of, rounded
from .options import Options
from .reporting import Audit
from .samples import OWN_DATA
from .source import Failure

ADVICE = {
    "loop": "Everything: no `for` or `while` loop in this file works out a logarithm or an "
    "exponential. Give the file that holds the boosting loop.",
    "text": "Everything: the code must be valid Python 3.",
    "call": "Everything: no call of the code got through its loop. Our guess at the call may be "
    "why. If so, give --train NAME, and --arg NAME=VALUE for each argument or global.",
    "variables": "Everything: the loop ran, but no variables behave as AdaBoost's weights and "
    "hypothesis do. The update may be far from AdaBoost's, or the rows redrawn or left out. "
    "If not, name the variables with --weights, --hypothesis, --error and --alpha.",
}
STARVED = (
    "Everything: a data file is missing, and none that we made up in its place suited the code. "
    "Put the file beside the code, or give --train NAME and --arg NAME=VALUE."
)
DOUBTED = "Whether that is a fault. Look at the line yourself."
REPEATS = "it comes back at ε = 0.5, so the boosting stands still."
ONE_ROUND = "All but round 1, after which it always stopped. Try --arg NAME=VALUE."
ONLY_WEIGHTS = "All but the weights, which are right. Give --error, --alpha or --predict."
NO_FEATURES = (
    "Whether its stumps are the best, for it ran only on rows whose features we could not see. "
    "The rest is right: audit it without --expect-optimal."
)
AFRESH = (
    "Each round draws the next one's rows by the weights, and starts again from equal weights. "
    "So each was judged as a first round."
)
FOUR_DIGITS = "It is right to four digits only, as with a guard or rounding. See {}: {}"
DISSENT = "{} differs from the vote on {} rows. Check it, if it is meant to be the vote."
UNIMPORTED = "It uses {} without importing it. We supplied that: add the import."
PASSED_OVER = "Its data could not be loaded, so this was not run or checked: {}."
NO_PREDICTOR = (
    "The vote: we found no final answers that we could rely on. "
    "If a function predicts, try --predict NAME."
)


def collate(file: str, seen: dict[str, Any], options: Options) -> Audit:
    if "stuck" in seen:
        return stuck(
            file, seen["stuck"], list(map(failure_of, seen["failures"])), seen.get("taken")
        )
    runs = without_chance_votes(seen["main"])
    main = without_chance_repeats([judged(run, seen["labels"], options) for run in runs])
    main, warnings = without_fractions_alone(main)
    main, rough = to_four_digits(main, seen["labels"], options)
    warnings += rough
    failed = [(failure_of(one.run["failure"]), one.example) for one in main if one.run["failure"]]
    failures = [f._replace(message=f"{f.message} (data: {on.name})") for f, on in failed[:1]]
    asked = any("predictor" in one.run for one in main)
    broken = seen.get("predict_failure")
    dissents = [one.run["dissent"] for one in main if "dissent" in one.run]
    warnings += tuple(DISSENT.format(*dissent) for dissent in dissents[:1])
    if options.predict and not asked and (why := seen.get("unanswered")):
        warnings += (f"--predict {options.predict} could not be used. {why}",)
    warnings += tuple(map(UNIMPORTED.format, seen.get("unimported", ())))
    if places := [str(failure_of(sent).place) for sent in seen.get("passed_over", ())]:
        warnings += (PASSED_OVER.format("; ".join(places[:5])),)
    failures += [failure_of(broken)] if broken else []
    predictor = next((one.run["predictor"] for one in main if "predictor" in one.run), None)
    found = Audit(
        file,
        pooled([one.report for one in main], asked, warnings),
        failures=tuple(failures),
        taken=seen["taken"] | {"predict": predictor},
        notes=tuple(
            note(name, judged(run, run["labels"], options))
            for name, run in seen.get("edges", {}).items()
        ),
    )
    if any(one.site for one in main):
        small = [judged(run, seen["labels"], options) for run in seen.get("small", ())]
        return with_fault(found, Case(main, small, seen["taken"]["call"], **seen["circumstances"]))
    if main[0].run["afresh"]:
        conventions = (AFRESH, *found.report.conventions)
        found = replace(found, report=replace(found.report, conventions=conventions))
    elif all(one.report.rounds <= 1 for one in main):
        return replace(found, report=Report(unchecked=(ONE_ROUND,)))
    if broken or 2 * len(failed) >= len(main):
        why = "The whole: what ran was right, but the code did not run to its end."
        return replace(found, report=Report(unchecked=(why,)), doubts_vote=bool(broken))
    if options.expect_optimal and not main[0].has_rows:
        return replace(found, report=Report(unchecked=(NO_FEATURES,)))
    if found.report.checked == ("weights",):
        return replace(found, report=Report(unchecked=(ONLY_WEIGHTS,)))
    return found


def to_four_digits(
    main: list[Judged], coding: str, options: Options
) -> tuple[list[Judged], tuple[str, ...]]:
    """Runs whose faults are all slight, and vanish at four digits, pass with a warning."""
    faulty = [one for one in main if one.site]
    if not faulty or not all(is_slight(one.fault) for one in faulty):
        return main, ()
    coarse = without_chance_repeats([judged(rounded(one.run), coding, options) for one in main])
    if any(one.report.exit_status for one in coarse):
        return main, ()
    return coarse, (FOUR_DIGITS.format(faulty[0].places[0], faulty[0].fault.message),)


def with_own_rows(first: Audit, seen: dict[str, Any], options: Options) -> Audit:
    """An audit that reached no verdict, in the light of what the second child saw."""
    if "obstacle" not in seen:
        run = seen["main"][0]
        is_own = run["sample"]["name"] == OWN_DATA or run["afresh"]
        return the_better(first, collate(first.file, seen, options), is_own)
    message, place = failure_of(seen["obstacle"])
    if first.taken.get("weights"):
        return first
    if seen["starved"]:
        first = replace(first, report=Report(unchecked=(STARVED,)))
    if place in (failure.place for failure in first.failures):
        return first
    failure = Failure(f"In its own program: {message}", place)
    return replace(first, failures=(*first.failures, failure))


def the_better(first: Audit, second: Audit, is_own: bool) -> Audit:
    """Of the audits on our rows and on the code's own, the one to report.

    Once the first has read the loop, only a fault, or the author's own data, can outweigh it.
    What it suspected is then kept as a warning.
    """
    if not first.taken.get("weights"):
        saw_little = ONE_ROUND in second.report.unchecked and not second.failures
        return first if saw_little else second
    votes = "vote" in second.report.checked or not first.doubts_vote
    outweighs = (is_own or not first.is_suspect) and votes
    if second.verdict == "unknown" or not (second.verdict == "bug" or outweighs):
        return first
    earlier = tuple(f"On our data: {message} ({place})" for message, place in first.failures)
    return replace(second, report=replace(second.report, warnings=earlier + second.report.warnings))


def stuck(file: str, stage: str, failures: list[Failure], taken: Any = None) -> Audit:
    return Audit(
        file, Report(unchecked=(ADVICE[stage],)), failures=tuple(failures), taken=taken or {}
    )


def failure_of(sent: Any) -> Failure:
    return Failure(sent[0], place_of(sent[1]))


def with_fault(found: Audit, case: Case) -> Audit:
    """The earliest fault that is borne out, on the fewest rows. A small run never accuses alone."""
    faulty = [one for one in case.main if one.site]
    causes = Counter(one.fault.mistake for one in faulty)  # one may match by chance
    faulty.sort(key=lambda one: (one.fault.round or math.inf, -causes[one.fault.mistake]))
    first = next((one for one in faulty if not any(doubts(one, case))), None)
    if first is None:
        fault, why = faulty[0].fault, " ".join(doubts(faulty[0], case))
        is_blind = (
            fault.mistake == "ignores-weights" and "y" not in faulty[0].run["sample"]["known"]
        )
        message = (
            f"Possibly wrong ({fault.quantity}): {REPEATS if is_blind else fault.message} {why}"
        )
        suspicion = Failure(message, faulty[0].place(fault))
        return replace(
            found,
            report=Report(unchecked=(DOUBTED,)),
            failures=(suspicion,),
            doubts_vote=not fault.round,
            is_suspect=not (case.guesses or fault.mistake == "ignores-weights"),
        )
    alike = (one for one in case.small if one.site == first.site)
    wanted = (first.fault.round, first.fault.mistake)
    shown = next((one for one in alike if (one.fault.round, one.fault.mistake) == wanted), first)
    return replace(
        found,
        report=replace(shown.report, unchecked=tuple(map(of_code, shown.report.unchecked))),
        places=shown.places,
        example=shown.example if shown.has_rows else None,
    )


def pooled(reports: list[Report], asked: bool, warnings: tuple[str, ...]) -> Report:
    """One report for runs that showed no fault."""
    fullest = max(reports, key=lambda r: (len(r.checked), len(r.conventions), r.rounds))
    conventions = max((report.conventions for report in reports), key=len)
    unchecked = [] if asked else [NO_PREDICTOR]
    unchecked += [of_code(why) for why in fullest.unchecked if asked or "vote" not in why]
    rounds = sum(report.rounds for report in reports)
    return replace(
        fullest,
        conventions=conventions,
        unchecked=tuple(unchecked),
        rounds=rounds,
        warnings=warnings + fullest.warnings,
    )


def of_code(unchecked: str) -> str:
    """The verifier speaks of a trace, but whoever asks for an audit gave code."""
    return re.sub("the trace gives no.*", "we found none in the code.", unchecked)


def note(name: str, one: Judged) -> str:
    """How the code fared on an input that textbooks leave out."""
    run, passes = one.run, one.run["passes"]
    if run["failure"]:
        message, place = failure_of(run["failure"])
        outcome = message + (f" ({place})" if place else "")
    elif not all(map(math.isfinite, run["alphas"])):
        outcome = "α becomes infinite or NaN."
    elif name == "0/1 labels":
        right = one.report.exit_status == 0 and one.report.rounds == passes
        doubt = "are wrong" if one.report.findings else "may be wrong"
        outcome = "They work too." if right else f"The numbers {doubt}: no fault, if it is for ±1."
    elif passes <= 1:
        outcome = "It stops after one round."
    else:
        reason = "no stump has an edge" if name == "XOR" else "one stump is enough"
        outcome = f"It runs {passes} rounds, though {reason}."
    return f"{name}: {outcome}"
