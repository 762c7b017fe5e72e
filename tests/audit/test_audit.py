"""The audit's promises, one at a time, mostly on small variations of one short program."""

import csv
import io
import json
import os
import re
import textwrap
import time

import pytest

from adaboost_ref.audit import Options, audit
from tests.audit.base import BASE

slow = pytest.mark.slow
ALPHA = "        a = 0.5 * log((1 - e) / e)\n"
UPDATE = "        w = [v * exp(-a * p * q) for v, p, q in zip(w, h, y)]\n"
NORMALISE = "        w = [v / sum(w) for v in w]\n"
ROUND = BASE[BASE.index("        rule = best") : BASE.index("    return model")]
SAMME = """\
from math import exp, log

def fit(X, y, rounds=30):
    classes, n = sorted(set(y)), len(y)
    K, w, model = len(classes), [1 / n] * n, []
    stumps = [(c, a, b) for c in {x[0] for x in X} for a in classes for b in classes]
    for _ in range(rounds):
        c, a, b = min(stumps, key=lambda s: sum(
            v for v, x, t in zip(w, X, y) if (s[1] if x[0] <= s[0] else s[2]) != t))
        h = [a if x[0] <= c else b for x in X]
        e = sum(v for v, p, t in zip(w, h, y) if p != t) / sum(w)
        alpha = log((1 - e) / e) + log(K - 1)
        w = [v * exp(alpha * (p != t)) for v, p, t in zip(w, h, y)]
        model.append((alpha, c, a, b))
    return model
"""


HARMLESS = {
    "beta, as Freund and Schapire have it": [
        (ALPHA, "        beta = e / (1 - e)\n        a = log(1 / beta)\n"),
        (UPDATE, "        w = [v * beta if p == q else v for v, p, q in zip(w, h, y)]\n"),
    ],
    "a negative logarithm, used with the other sign": [
        ("0.5 * log((1 - e) / e)", "0.5 * log(e / (1 - e))"),
        ("exp(-a", "exp(a"),
        ("(a, rule))", "(-a, rule))"),
    ],
    "the edge in place of the error": [
        (
            "e = sum(v for v, p, q in zip(w, h, y) if p != q)",
            "r = sum(v * p * q for v, p, q in zip(w, h, y))",
        ),
        ("log((1 - e) / e)", "log((1 + r) / (1 - r))"),
    ],
    "weights that are never normalised": [(NORMALISE, ""), ("if p != q)", "if p != q) / sum(w)")],
    "first weights that balance the classes": [
        ("[1 / len(y)] * len(y)", "[0.5 / y.count(label) for label in y]")
    ],
    "an update with no exponential": [
        (
            UPDATE + NORMALISE,
            "        w = [v / 2 / (e if p != q else 1 - e) for v, p, q in zip(w, h, y)]\n",
        )
    ],
    "a mask of mistakes and no hypothesis": [
        (
            "h = [say(rule, x) for x in X]",
            "h = [int(q * rule[2] * (x[rule[0]] - rule[1]) < 0) for x, q in zip(X, y)]",
        ),
        ("if p != q)", "if p)"),
        ("exp(-a * p * q)", "exp(a if p else -a)"),
    ],
    "resampling": [
        ("from math", "import random\nfrom math"),
        (
            "rule = best(X, y, w)",
            "rule = best(*zip(*random.choices(list(zip(X, y)), w, k=30)), [1] * 30)",
        ),
    ],
    "a stop before the update": [(ALPHA, "        if t == 3:\n            break\n" + ALPHA)],
    "a fixed number of rounds": [
        ("def train(X, y, T)", "def train(X, y)"),
        ("range(T)", "range(400)"),
    ],
    "a learning rate set in the file": [
        ("def best", "ETA = 0.3\ndef best"),
        (ALPHA, ALPHA.replace("0.5", "ETA * 0.5")),
    ],
    "a learning rate in a dictionary": [
        ("def best", "CONFIG = {'lr': 0.5}\ndef best"),
        ("0.5 * log", "CONFIG['lr'] * 0.5 * log"),
    ],
    "a learning rate that is also an exponent": [
        ("def best", "ETA = 0.3\ndef best"),
        (ALPHA, "        a = ETA * log((1 - e) / e)\n        b = ((1 - e) / e) ** ETA\n"),
        ("exp(-a * p * q)", "(1 if p == q else b)"),
    ],
    "a learning rate under any name": [
        ("def best", "tasa = 0.5\ndef best"),
        ("0.5 * log", "tasa * 0.5 * log"),
    ],
    "a rate that is the ½ of α": [("def best", "ETA = 0.5\ndef best"), ("0.5 * log", "ETA * log")],
    "a required rate that is the ½ of α": [
        ("y, T):", "y, T, learning_rate):\n    assert -1 in y"),
        ("0.5 * log", "learning_rate * log"),
    ],
    "a guard that the verifier does not know": [("(1 - e) / e", "(1 - e - 3e-7) / e")],
    "a progress bar that is not installed": [
        ("from math", "from some_progress_bar import bar\nfrom math"),
        ("in range(T)", "in bar(range(T))"),
    ],
    "odds that look like SAMME's K − 1": [
        (ALPHA, "        k = 1 / e\n        a = 0.5 * log(k - 1)\n")
    ],
    "data that it loads itself": [
        ("def train(X, y, T):", "def train(path, T):\n    X, y = load(path)")
    ],
    "a vote that counts rounds by a global": [
        ("for a, rule in model)", "for a, rule in model[:NUMBER])"),
        ("def predict", "NUMBER = 3\nmine = train([], [], NUMBER)\n\ndef predict"),
    ],
    "α rounded to four places": [(ALPHA, "        a = round(0.5 * log((1 - e) / e), 4)\n")],
    "labels 0 and 1, and a mask that ±1 would suit as well": [
        (
            "h = [say(rule, x) for x in X]",
            "h = [int(x[rule[0]] > rule[1]) ^ (rule[2] < 0) ^ (q > 0) for x, q in zip(X, y)]",
        ),
        ("say(r, x) != t", "(say(r, x) > 0) != (t > 0)"),
        ("if p != q)", "if p)"),
        ("exp(-a * p * q)", "exp(a if p else -a)"),
        ("model.append((a, rule))", "model.append((a, rule, min(y)))"),
        (
            "sum(a * say(rule, x) for a, rule in model) > 0",
            "sum(a * (say(rule, x) + 9 * low) for a, rule, low in model) > 0",
        ),
    ],
    "a helper that returns labels, and no predict": [
        (
            "def predict(model, x):",
            "def tidy(X, y):\n    return X, [2 * (q > 0) - 1 for q in y]\n\ndef unused():",
        ),
    ],
    "a learner that is given its weights in the labels": [
        ("def train(X, y, T):", "def train(X, y, T, make_learner):"),
        ("rule = best(X, y, w)", "rule = make_learner().fit(X, [v * q for v, q in zip(w, y)])"),
        ("return rule[2] if x[rule[0]] > rule[1] else -rule[2]", "return rule.predict(x)"),
    ],
    "rows in another order": [("    model = []", "    X, y, model = X[::-1], y[::-1], []")],
    "rows that carry their label": [
        (
            "def train(X, y, T):",
            "def train(data, T):\n    X, y = [r[:-1] for r in data], [r[-1] for r in data]",
        )
    ],
    "rows that are sorted first": [
        ("    model = []", "    (X, y), model = zip(*sorted(zip(X, y))), []"),
        ("sum(v for v, p, q in zip(w, h, y) if p != q)", "sum(v for v, m in zip(w, miss) if m)"),
        ("        e = ", "        y, miss = list(y), [p != q for p, q in zip(h, y)]\n        e = "),
    ],
    "a stop after the update, before the round is kept": [
        (NORMALISE, NORMALISE + "        if t == T - 1:\n            break\n")
    ],
    "answers of 1 and 2": [("> 0 else -1\n", "> 0 else 2\n")],
    "a predict that returns its mistakes": [
        (
            "def predict(model, x):",
            "def predict(model, X, y):\n    return [one(model, x) != q for x, q in zip(X, y)]"
            "\n\ndef one(model, x):",
        )
    ],
    "a target error in place of a number of rounds": [
        ("y, T):", "y, target_error):"),
        ("range(T)", "range(99)"),
        (NORMALISE, NORMALISE + "        if e < target_error:\n            break\n"),
    ],
    "a number of rounds that is typed in": [
        ("def train(X, y, T):", "def train(X, y):\n    T = int(input('Rounds? '))")
    ],
    "SAMME's term, for the two classes that it is written for": [
        ("def best", "CLASSES = 2\ndef best"),
        (ALPHA, "        a = 0.5 * (log((1 - e) / e) + log(CLASSES - 1))\n"),
    ],
    "an update row by row, and no logarithm until the vote": [
        (
            ALPHA + UPDATE,
            "        for k in range(len(y)):\n            if h[k] == y[k]:\n"
            "                w[k] *= e / (1 - e)\n",
        ),
        ("(a, rule))", "(e, rule))"),
        ("a * say(rule, x) for a", "log(1 / a - 1) * say(rule, x) for a"),
    ],
    "a guard under the line": [("/ e)", "/ (e + 1e-4))")],
    "a guard in the error": [("if p != q)", "if p != q) + 1e-6")],
    "two guards": [("/ e)", "/ (e + 1e-7) + 1e-7)")],
    "a pool of hypotheses to choose from": [
        ("y, T):", "y, H, T):"),
        ("rule = best(X, y, w)", "rule = min(H, key=lambda h: miss(h, X, y, w))"),
        ("return rule[2] if x[rule[0]] > rule[1] else -rule[2]", "return rule(x)"),
        ("def say", "miss = lambda h, *a: sum(v * (h(x) != q) for x, q, v in zip(*a))\ndef say"),
    ],
    "a setting whose name mentions the rows": [
        ("y, T):", "y, T, min_samples):\n    assert min_samples < 9")
    ],
    "ten rows, fixed": [("[1 / len(y)] * len(y)", "[0.1 for _ in y]")],
    "an α to base 2, which only the vote uses": [
        (ALPHA, "        a = log((1 - e) / e, 2)\n"),
        (UPDATE, "        w = [v * e / (1 - e) if p == q else v for v, p, q in zip(w, h, y)]\n"),
        ("        a = log", "        if e > 0.3:\n            break\n        a = log"),
    ],
    "a first round written out before the loop": [
        (
            "    for t in range(T):\n" + ROUND,
            textwrap.indent(textwrap.dedent(ROUND), "    ")
            + "    for t in range(T - 1):\n"
            + ROUND,
        )
    ],
    "rows that it holds back": [("    w = [1 /", "    X, y = X[::2], y[::2]\n    w = [1 /")],
    "a list of rows for each class": [
        (
            "def train(X, y, T):",
            "def train(pos, neg, T):\n    X, y = pos + neg, [1] * len(pos) + [-1] * len(neg)",
        )
    ],
    "rows that begin with their label": [
        (
            "def train(X, y, T):",
            "def train(data, T):\n    X, y = [r[1:] for r in data], [r[0] for r in data]",
        )
    ],
    "labels that are words": [
        (
            "def train(X, y, T):",
            "def train(X, y, T):\n"
            "    y = [1 if q == 'ham' else -1 if q == 'spam' else None for q in y]",
        )
    ],
    "a fixed number of features": [("for j in range(len(x))", "for j in range(12)")],
    "a way of scoring that is chosen by name": [
        ("y, T):", "y, T, mode):\n    assert mode == 'plain'")
    ],
    "a global that is set where the author trains": [
        ("        h = [say", "        SEEN.append(rule)\n        h = [say"),
        ("def predict", "for k in (1, 9):\n    SEEN = []\n    train(X, y, k)\n\ndef predict"),
        ("def best", "X, y = load()\ndef best"),
    ],
    "hypotheses that are thrown away": [
        ("range(T)", "range(2 * T)"),
        ("        e = sum", "        if t % 2 == 0:\n            continue\n        e = sum"),
    ],
    "a search in a pool of processes": [
        ("from math", "from multiprocessing import Pool\nfrom math"),
        ("[say(rule, x) for x in X]", "Pool(2).map(lambda x: say(rule, x), X)"),
    ],
    "an update that works α out again, in a function": [
        ("v * exp(-a * p * q)", "step(v, e, p, q)"),
        (
            "def say",
            "def step(v, e, p, q):\n    return v * exp(-log(1 / e - 1) * p * q / 2)\ndef say",
        ),
    ],
    "weights made equal again, within a round, after a hypothesis with no edge": [
        (
            ROUND[: ROUND.index(ALPHA)],
            "        for poor in (t == 2, False):\n"
            + textwrap.indent(ROUND[: ROUND.index(ALPHA)], "    ").replace(
                "say(rule, x)", "say(rule, x) * (1 - 2 * poor)"
            )
            + "            if e < 0.5:\n                break\n"
            + "            w = [1 / len(y)] * len(y)\n",
        )
    ],
    "a checkpoint to resume from": [
        ("from math", "import json, os\nfrom math"),
        ("    model = []", "    model = json.load(open('m')) if os.path.exists('m') else []"),
        (
            "    return model",
            "    with open('m', 'w') as f:\n        json.dump(model, f)\n    return model",
        ),
    ],
    "one class against the rest": [
        (
            "def predict(model, x):",
            "class Each:\n    def fit(self, X, y):\n"
            "        self.models = [train(X, [k * q for q in y], 5) for k in (1, -1)]\n"
            "    def predict(self, x):\n        return self.models[1][0]\n\ndef one(model, x):",
        ),
    ],
    "a vote of scores, and other lists that could be taken for α": [
        ("    return model", "    return *zip(*map(reversed, model)), [0.1, 0.5, 0.5, 0.5]"),
        ("range(T)", "range(T - 1)"),
        (
            BASE[BASE.index("def predict") :],
            "def predict(x, rules, says):\n"
            "    return sum(a * say(rule, x) for a, rule in zip(says, rules))\n",
        ),
        ("X[::2]", "X"),
    ],
    "a guard of five millionths": [("/ e)", "/ (e + 5e-6))")],
    "names that say nothing": [
        ("def train(X, y, T):", "def train(k1, k2, k3):\n    T, y, X = k1, k2, k3")
    ],
}


@slow
@pytest.mark.parametrize("edits", HARMLESS.values(), ids=HARMLESS)
def test_a_harmless_difference_is_never_called_a_bug(written, edits):
    assert audit(written(*edits)).verdict in ("exact", "convention")


SHORTEST_BEST = """\
    wrong = lambda k: sum(predict(model[:k], x) != q for x, q in zip(X, y))
    return model[: min(range(1, len(model) + 1), key=wrong)]
"""
DOUBTFUL = {
    "early stopping": [("    return model\n", SHORTEST_BEST)],
    "rounding": [
        (NORMALISE, "        w = [v / sum(w) * (1 + k % 7 / 9999) for k, v in enumerate(w)]\n")
    ],
    "guess c, z": [
        ("y, T):", "y, T, c, z):\n    assert c != 1 != z"),
        ("0.5 * log", "c / z / 4 * log"),
    ],
    "features or labels of ±1": [
        ("h = [say(rule, x) for x in X]", "h = [x[t % 2] for x in X]"),
        ("for v, p, q in zip(w, h, y) if p != q)", "* (p != q) for v, p, q in zip(w, h, y))"),
        ("    model = []", "    model = [] if -1 not in y else None"),
    ],
    "count on 65 rows": [("1 / len(y)", "1 / 65")],
    "expect them prepared": [
        ("    model = []", "    X, model = scaled(X), []"),
        ("def say", "scaled = lambda X: [[v / 10 - 1 for v in x] for x in X]\ndef say"),
    ],
    "vote with scores": [
        ("rule[2] if x[rule[0]] > rule[1] else -rule[2]", "1 if score(rule, x) > 0 else -1"),
        ("def say", "score = lambda r, x: (x[0] + x[1] - 2 * r[1]) * r[2]\ndef say"),
        ("a * say(rule, x) for a", "a * score(rule, x) for a"),
    ],
    "threshold of its own": [
        ("(model, x):", "(model, x, cutoff=-0.7):"),
        ("> 0 else", "> cutoff else"),
    ],
    "its own terms": [
        ("    model = []", "    y, model = [1 if q == min(y) else -1 for q in y], []")
    ],
    "only one factor": [
        ("    model = []", "    cost, model = [2 + q for q in y], []"),
        ("best(X, y, w)\n", "best(X, y, [v * c for v, c in zip(w, cost)])\n"),
        ("sum(v for v, p, q in zip(w, h, y) if p != q)", "share(w, cost, map(int.__ne__, h, y))"),
        (
            "def say",
            "def share(*parts):\n    rows = list(zip(*parts))\n"
            "    return sum(v * c * m for v, c, m in rows) / sum(v * c for v, c, _ in rows)\n"
            "def say",
        ),
    ],
    "10 classes": [("0.5 * log((1 - e) / e)", "(log((1 - e) / e) + log(9)) / 2")],
    "one data set": [(ALPHA, ALPHA + "        a *= 1.5 if max(map(max, X)) == 20 else 1\n")],
}


@slow
@pytest.mark.parametrize("reason", DOUBTFUL)
def test_a_fault_that_is_not_borne_out_is_unknown_with_its_line_and_the_reason(written, reason):
    found = audit(written(*DOUBTFUL[reason]))
    assert found.verdict == "unknown"
    assert reason in found.summary
    assert found.place


@slow
def test_a_vote_that_always_stops_at_the_same_round_is_a_bug(written):
    for part in ("[:1]", "[:-1]"):
        assert audit(written(("in model)", f"in model{part})"))).report.quantity == "vote"


@slow
def test_a_vote_that_ignores_alpha_is_named_though_it_is_right_after_an_odd_round(written):
    vote = "1 if sum(a * say(rule, x) for a, rule in model) > 0 else -1"
    sign = "(lambda s: (s > 0) - (s < 0))(sum(say(rule, x) for a, rule in model))"
    assert audit(written((vote, sign))).report.findings[0].mistake == "unweighted-vote"


@slow
def test_weights_that_are_only_half_way_through_their_update_are_not_held_against_it(written):
    halves = (
        "        half = [v * exp(a * (p != q)) for v, p, q in zip(w, h, y)]\n"
        "        w = [v * exp(-a * (p == q)) for v, p, q in zip(half, h, y)]\n"
    )
    found = audit(written((UPDATE, halves)), Options(weights="half"))
    assert (found.verdict, "come later" in found.summary) == ("unknown", True)


THROUGH_THE_ORIGIN = """\
import numpy as np

def fit(X, y, T):
    w = np.ones(len(y)) / len(y)
    for _ in range(T):
        rows = np.random.choice(len(y), len(y), p=w)
        h = np.sign(X @ np.linalg.lstsq(X[rows], y[rows])[0])
        if np.sum((h != y) * w) > 0.5:
            h = -h
        e = np.sum((h != y) * w)
        w = w * np.exp(-0.5 * np.log((1 - e) / e) * h * y)
        w = w / w.sum()
"""


@slow
def test_a_learner_with_no_intercept_is_not_accused_for_a_row_at_the_origin(written):
    pytest.importorskip("numpy")
    assert audit(written(code=THROUGH_THE_ORIGIN)).verdict == "convention"


@slow
def test_a_model_that_goes_by_the_letter_m_has_its_vote_checked(written):
    path = written(("def predict(model, x):", "def predict(M, x):\n    model = M"))
    assert "vote" in audit(path).report.checked


def test_an_alpha_that_slipped_out_of_the_loop_is_pointed_to(written):
    rest = BASE[BASE.index(ALPHA) : BASE.index("    return model")]
    found = audit(written((rest, rest.replace("        ", "    "))))
    assert (found.verdict, found.place.line) == ("unknown", 17)
    assert "indentation" in found.summary


@slow
def test_a_frame_is_given_with_the_name_of_its_label(written):
    pytest.importorskip("pandas")
    start = "def train(df, target, T):\n    y = list(df[target])\n"
    start += "    X = df.drop(columns=target).to_numpy().tolist()"
    assert audit(written(("def train(X, y, T):", start))).verdict == "convention"


@slow
def test_a_crash_says_how_the_code_was_called(written):
    assert audit(written(("model = []", "model = 1 / 0"))).taken["call"] == "train(X, y, T=T)"


@slow
def test_real_adaboost_is_unknown_and_not_a_bug(written):
    leaves = (
        "        mass = lambda p, q: sum(v for v, *key in zip(w, h, y) if key == [p, q]) + 1e-9\n"
        "        f = {p: 0.5 * log(mass(p, 1) / mass(p, -1)) for p in (1, -1)}\n"
    )
    found = audit(
        written((ALPHA, leaves), ("-a * p * q", "-f[p] * q"), ("(a, rule))", "(f, rule))"))
    )
    assert found.verdict == "unknown"
    assert "--weights" in str(found)


def drawing(*more):
    """Edits by which the loop goes on with rows that it has drawn by their weights."""
    drawn = "        X, y = map(list, zip(*random.choices(list(zip(X, y)), w, k=len(w))))\n"
    return ("from math", "import random\nfrom math"), (NORMALISE, NORMALISE + drawn + "".join(more))


@slow
def test_weights_that_stay_in_place_while_the_rows_are_redrawn_are_a_bug(written):
    found = audit(written(*drawing()))
    assert (found.verdict, found.report.round, found.report.quantity) == ("bug", 2, "error")
    assert "other rows" in found.summary


@slow
def test_a_wrong_update_is_named_though_the_rows_are_redrawn_too(written):
    found = audit(written(*drawing(), ("exp(-a * p * q)", "exp(2 * a * (p != q) + a * (p != q))")))
    assert (found.verdict, found.report.round, found.report.quantity) == ("bug", 1, "weights")


@slow
def test_an_update_that_goes_by_the_labels_of_the_drawn_rows_is_a_bug(written):
    fit = "rows, drawn = zip(*random.choices(list(zip(X, y)), w, k=len(w)))\n        rule = best("
    update = "        w = [v * exp(-a if p == q else a) for v, p, q in zip(w, h, drawn)]\n"
    edits = ("rule = best(X, y, w)", fit + "rows, drawn, [1] * len(w))"), (UPDATE, update)
    found = audit(written(drawing()[0], *edits))
    assert (found.verdict, found.report.quantity) == ("bug", "weights")
    assert "zip(w, h, drawn)" in found.place.text


@slow
def test_rounds_that_each_start_afresh_on_drawn_rows_are_judged_one_by_one(written):
    edits = drawing("        w = [1 / len(y)] * len(y)\n")
    assert "judged as a first round" in audit(written(*edits)).report.conventions[0]
    found = audit(written(*edits, ("exp(-a", "exp(a")))
    assert (found.verdict, found.report.quantity, found.place.line) == ("bug", "weights", 19)


@slow
def test_an_update_that_treats_like_rows_differently_is_a_bug_once_the_error_pins_the_weights(
    written,
):
    found = audit(written((NORMALISE, "        w[::3] = [2 * v for v in w[::3]]\n" + NORMALISE)))
    assert (found.verdict, found.report.round, found.report.quantity) == ("bug", 1, "weights")


@slow
def test_an_alpha_that_is_off_by_a_constant_is_a_bug_though_the_weights_are_right(written):
    update = "        w = [v * e / (1 - e) if p == q else v for v, p, q in zip(w, h, y)]\n"
    edits = [("0.5 * log(", "1 + log("), (UPDATE, update), ("def predict", "def unused")]
    found = audit(written(*edits))
    assert (found.verdict, found.report.quantity, found.place.line) == ("bug", "alpha", 17)


@slow
def test_right_weights_alone_are_too_little_for_a_pass(written):
    edits = [
        (
            "e = sum(v for v, p, q in zip(w, h, y) if p != q)",
            "r = [v * p * q for v, p, q in zip(w, h, y)]",
        ),
        (ALPHA, "        a = [log((1 + sum(r)) / (1 - sum(r))) ** 2]\n"),
        ("exp(-a * p * q)", "((1 + sum(r)) if p != q else (1 - sum(r)))"),
        ("def predict", "def unused"),
    ]
    found = audit(written(*edits), Options(alpha="absent"))
    assert found.verdict == "unknown"
    assert "All but the weights" in found.summary


@slow
def test_a_method_that_does_one_round_is_called_again_and_again(written):
    start = """\
class Booster:
    def __init__(self, X, y):
        self.X, self.y, self.w, self.model = X, y, [1 / len(y)] * len(y), []

    def step(self):
        X, y, w, model = self.X, self.y, self.w, self.model
"""
    loop = BASE[BASE.index("def train") : BASE.index("def predict")]
    step = (loop, start + ROUND + "        self.w = w\n\n")
    assert audit(written(step)).verdict == "convention"
    assert audit(written(step, ("exp(-a", "exp(a"))).place.text == UPDATE.replace("-a", "a").strip()


# The search scores its candidates by the weights, and then always gives the same one.
STUCK = (
    "    return min(rules,",
    "    for rule in rules:\n        mass = sum(v for v, x in zip(w, X) if say(rule, x) > 0)\n"
    "    return min([(0, 3.5, 1)],",
)


@slow
def test_a_learner_that_sees_the_weights_but_repeats_itself_is_not_accused(written):
    found = audit(written(STUCK))
    assert found.verdict == "unknown"
    assert "nothing better" in str(found)


@slow
def test_a_repeated_hypothesis_that_is_doubted_does_not_hide_a_wrong_error(written):
    unweighted = ("sum(v for v, p, q in zip(w, h, y) if p != q)", "sum(map(ne, h, y)) / len(y)")
    found = audit(written(STUCK, unweighted, ("from math", "from operator import ne\nfrom math")))
    assert (found.verdict, found.report.quantity) == ("bug", "error")


@slow
def test_no_guess_of_ours_excuses_a_row_on_the_wrong_side_of_a_threshold(written):
    edits = [
        ("y, T):", "y, T, c):\n    assert c + 1"),
        ("x[j] + 0.01", "x[j]"),
        ("if say(r, x) != t", "if (r[2] if x[r[0]] >= r[1] else -r[2]) != t"),
        (
            "sum(v for v, p, q in zip(w, h, y) if p != q)",
            "sum(v for v, x, q in zip(w, X, y) if (x[rule[0]] >= rule[1]) != (q == rule[2]))",
        ),
    ]
    assert audit(written(*edits)).report.findings[0].mistake == "threshold-side"


@slow
def test_samme_for_a_fixed_three_classes_is_judged_on_three(written):
    edits = ("log(K - 1)", "log(3 - 1)"), ("alpha * (p != t)", "alpha if p != t else -alpha")
    found = audit(written(*edits, code=SAMME))
    assert (found.verdict, found.report.quantity) == ("bug", "weights")


@slow
def test_two_sets_of_rows_and_no_labels_are_taken_for_the_classes(written):
    header = "def train(data_1, data_2, T):\n"
    joined = "    X, y = data_1 + data_2, [1] * len(data_1) + [-1] * len(data_2)\n"
    found = audit(written(("def train(X, y, T):\n", header + joined)))
    assert found.verdict == "convention"
    assert "data_1=our_positives, data_2=our_negatives" in found.taken["call"]


@slow
def test_a_missing_base_class_does_not_get_in_the_way(written):
    method = "\n    def fit(self, X, y):\n        self.model = train(X, y, 5)\n"
    path = written(code=f"{BASE}\nfrom .absent import Base\n\nclass Model(Base):{method}")
    assert audit(path, Options(train="Model.fit")).verdict == "convention"


@slow
def test_code_for_whole_numbers_gets_a_warning_and_no_accusation(written):
    path = written(
        (
            "e = sum(v for v, p, q in zip(w, h, y) if p != q)",
            "e = sum(v for v, x, q in zip(w, X, y) if say(rule, [int(c) for c in x]) != q)",
        )
    )
    report = audit(path).report
    assert report.verdict == "convention"
    assert "whole numbers only" in report.warnings[0]


@slow
def test_of_two_branches_the_wrong_one_is_named(written):
    branches = (
        "        for i in range(len(w)):\n            if h[i] == y[i]:\n"
        "                w[i] *= exp(-a)\n            else:\n                w[i] *= exp(2 * a)\n"
    )
    assert audit(written((UPDATE, branches))).place.text == "w[i] *= exp(2 * a)"


def test_normalising_in_place_by_a_changing_sum_is_a_bug_at_that_line(written):
    in_place = "        for i in range(len(w)):\n            w[i] = w[i] / sum(w)\n"
    found = audit(written((NORMALISE, in_place)))
    assert (found.verdict, found.report.quantity) == ("bug", "weights")
    assert found.place.text == "w[i] = w[i] / sum(w)"


@slow
def test_normalising_in_place_by_a_fixed_sum_is_no_bug(written):
    in_place = "        Z = sum(w)\n        for i in range(len(w)):\n            w[i] = w[i] / Z\n"
    assert audit(written((NORMALISE, in_place))).verdict == "convention"


@slow
def test_a_pool_of_hypotheses_and_first_weights_are_supplied(written):
    path = written(
        ("T):\n    w = [1 / len(y)] * len(y)", "H, point_weights, k):\n    w = point_weights"),
        ("range(T)", "range(k)"),
        (
            "best(X, y, w)\n",
            "min(H, key=lambda f: sum(v * (f(x) != q) for v, x, q in zip(w, X, y)))\n",
        ),
        ("say(rule, x) for", "rule(x) for"),
    )
    found = audit(path)
    assert found.report.exit_status == 0
    assert "H=our_stumps, point_weights=D" in found.taken["call"]


@slow
def test_a_learner_with_nothing_better_to_choose_is_not_accused(written):
    found = audit(written(("    return min(rules,", "    return min([(0, 3.5, 1)] * 2,")))
    assert found.verdict == "unknown"
    assert "nothing better" in str(found)


@slow
def test_first_weights_of_one_are_caught_though_the_logarithm_fails(written):
    found = audit(written(("[1 / len(y)]", "[1.0]")))
    assert (found.report.round, found.report.quantity, found.place.line) == (1, "error", 16)


@slow
def test_a_vote_that_is_wrong_only_on_new_rows_is_caught(written):
    remembering = "    SEEN[:] = X\n    return model\n"
    edits = [("def best", "SEEN = []\ndef best"), ("    return model\n", remembering)]
    found = audit(written(*edits, ("> 0 else -1", "> 0 and x in SEEN else -1")))
    assert found.report.quantity == "vote"
    assert found.report.findings[0].on_new_rows


@slow
def test_samme_is_run_on_three_classes(written):
    assert audit(written(code=SAMME)).verdict == "convention"
    given = [("rounds=30)", "K, rounds=30)"), ("K, w, model = len(classes), ", "w, model = ")]
    assert audit(written(*given, code=SAMME)).verdict == "convention"
    found = audit(written(("+ log(K - 1)", "+ 0 * log(K - 1)"), code=SAMME))
    assert (found.report.findings[0].mistake, found.place.line) == ("missing-class-term", 12)


@slow
def test_a_stump_that_is_not_the_best_fails_only_when_asked(written):
    assert audit(written()).verdict == "convention"
    assert audit(written(), Options(expect_optimal=True)).report.quantity == "hypothesis"


@slow
def test_options_overrule_the_guesses(written):
    path = written(
        ("def train(X, y, T):", "def train(X, y, T, mode):\n    assert mode[1] == chr(111)")
    )
    assert audit(path).verdict == "unknown"
    options = Options(train="train", arguments={"mode": "'go'"}, weights="w", error="e")
    assert audit(path, options).verdict == "convention"
    assert audit(path, Options(arguments={"mode": "'go'"}, weights="h")).verdict == "unknown"


@slow
def test_a_required_rate_is_not_taken_for_the_half_where_the_author_passes_another(written):
    edits = [("y, T):", "y, T, rate):"), ("0.5 * log", "rate * log")]
    found = audit(written(*edits, code=BASE + "train([], [], 9, 1.0)\n"))
    assert found.report.findings[0].mistake == "mixed-conventions"


@slow
@pytest.mark.parametrize(
    ("name", "reason"), [("guess", "has such a function"), ("predict", "KeyError: 'answer'")]
)
def test_a_named_predict_that_cannot_be_used_is_explained(written, name, reason):
    path = written(("    return 1 if sum", "    {}['answer']\n    return 1 if sum"))
    assert reason in audit(path, Options(predict=name)).report.warnings[0]


@slow
def test_samme_that_takes_a_feature_for_its_labels_is_not_accused(written):
    pytest.importorskip("sklearn")
    code = """\
import numpy as np
from sklearn.tree import DecisionTreeClassifier as Tree

def fit(table, rounds):
    kinds, rows = table[:, 0].astype(int), table[:, 1:]  # the kinds count from 1
    share = np.full(len(rows), 1 / len(rows))
    for _ in range(rounds):
        wrong = Tree(max_depth=1).fit(rows, kinds, share).predict(rows) != kinds
        error = share @ wrong / share.sum()
        say = np.log((1 - error) / error) + np.log(kinds.max() - 1)
        share = share * np.exp(say * wrong)
"""
    assert audit(written(code=code)).verdict != "bug"


@slow
def test_samme_for_ten_classes_that_works_with_its_accuracy_is_not_accused(written):
    edits = [
        ("if p != t) / sum(w)", "if p == t) / sum(w)"),
        ("log((1 - e) / e) + log(K - 1)", "log(e / (1 - e)) + log(9)"),
    ]
    found = audit(written(*edits, code=SAMME))
    assert found.verdict == "unknown"
    assert "SAMME's for 10" in found.summary


@slow
def test_the_report_speaks_of_code_and_not_of_a_trace(written):
    path = written(("0.5 * log", "0.7 * log"), code=BASE[: BASE.index("def predict")])
    assert "vote: we found none in the code." in audit(path).report.unchecked


@slow
def test_mistakes_on_drawn_rows_are_not_passed_as_those_of_the_weights(written):
    edits = [
        ("from math", "import random\nfrom math"),
        ("rule = best(X, y, w)", "drawn = random.choices(range(len(y)), w, k=len(y))"),
        (
            "h = [say(rule, x) for x in X]",
            "h = [1 if y[drawn[k]] != min(y) + t % 2 * 2 else 0 for k in range(len(y))]",
        ),
        ("if p != q)", "if p)"),
        ("exp(-a * p * q)", "exp(a if p else -a)"),
        ("(a, rule))", "a)"),
    ]
    assert audit(written(*edits)).verdict in ("bug", "unknown")


@slow
def test_a_declared_learning_rate_is_no_bug(written):
    path = written(("0.5 * log", "0.25 * log"))
    assert audit(path).verdict == "bug"
    assert audit(path, Options(learning_rate=0.5)).verdict == "convention"


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("1 / 0", "ZeroDivisionError"),
        pytest.param("input()", "input()", marks=slow),
        pytest.param(
            "import not_a_real_package", "needs the package not_a_real_package", marks=slow
        ),
        pytest.param("xrange(3)", "Python 2", marks=slow),
        pytest.param("while True: pass", "still running", marks=slow),
        pytest.param("sum(range(10**12))", "still running", marks=slow),
        pytest.param("bytearray(10**11)", "memory", marks=slow),
        pytest.param(
            "__import__('pathlib').Path('big').write_bytes(bytes(10**8))", "too large", marks=slow
        ),
        pytest.param("__import__('os').abort()", "brought Python down", marks=slow),
    ],
)
def test_code_that_stops_is_unknown_with_its_line(written, statement, message):
    found = audit(written((ALPHA, f"        {statement}\n{ALPHA}")), Options(timeout=6))
    assert (found.verdict, found.place.line) == ("unknown", 17)
    assert message in found.summary


@slow
def test_a_missing_package_is_named_though_it_was_imported_with_a_star(written):
    found = audit(written(("from math import exp, log", "from not_a_real_package import *")))
    assert "needs the package not_a_real_package" in found.summary


def test_python_2_is_named(written):
    found = audit(written(("    return model", "    print model")))
    assert (found.verdict, found.place.line) == ("unknown", 21)
    assert "Python 2" in found.summary


@slow
def test_a_sudden_end_is_located_whatever_the_file_is_called(written):
    path = written((ALPHA, "        __import__('os').abort()\n" + ALPHA), name="作业.py")
    assert audit(path).place.line == 17


def test_their_folder_is_never_written_to(written, tmp_path):
    written(name="sibling.py", code="ONE = 1")
    target = f"__import__('pathlib').Path({str(tmp_path / 'theirs.py')!r})"
    attempt = f"    import sibling\n    {target}.write_text('')\n    model = []"
    path = written(("    model = []", attempt))
    before = {file: file.read_text() for file in tmp_path.iterdir()}
    assert "may not write" in audit(path).summary
    assert {file: file.read_text() for file in tmp_path.iterdir()} == before


@slow
@pytest.mark.parametrize("change", ["chmod(p, 0)", "utime(p, (0, 0))", "link(p, 'here')"])
def test_nothing_about_their_file_is_changed(written, tmp_path, change):
    attempt = f"    p = {str(tmp_path / 'theirs.py')!r}; __import__('os').{change}\n    model = []"
    path = written(("    model = []", attempt))
    before = path.stat().st_ctime_ns
    assert "may not write" in audit(path).summary
    assert path.stat().st_ctime_ns == before


@slow
@pytest.mark.parametrize(("name", "allowed"), [("/dev/null", True), ("/dev/shm/audit-test", False)])
def test_of_the_devices_only_the_null_one_may_be_written(written, name, allowed):
    attempt = f"    __import__('pathlib').Path({name!r}).write_text('')\n    model = []"
    assert ("may not write" not in audit(written(("    model = []", attempt))).summary) == allowed


@slow
def test_a_failure_of_the_audit_itself_is_reported_as_ours(written):
    spoil = "    __import__('sys').modules['adaboost_ref.audit.searching'].identify = None\n"
    found = audit(written(("    model = []", spoil + "    model = []")))
    assert found.verdict == "unknown"
    assert "The audit itself failed" in found.summary


@slow
def test_training_code_may_not_start_a_program(written, tmp_path):
    start = f"__import__('subprocess').run(['touch', {str(tmp_path / 'made')!r}])\n    model = []"
    assert "may not start programs" in audit(written(("model = []", start))).summary
    assert not (tmp_path / "made").exists()


@slow
def test_no_process_outlives_the_audit(written):
    start = "import os, select\n    raise ValueError(os.fork() or select.select([], [], [], 60))"
    pid = int(audit(written(("model = []", start))).summary.split()[-1])
    for _ in range(100):  # until it is reaped, it is listed as a zombie
        state = os.popen(f"ps -o stat= -p {pid}").read().strip()
        if state[:1] in ("", "Z"):
            break
        time.sleep(0.05)
    assert state[:1] in ("", "Z")


def test_the_command_shows_their_line_beside_ours_with_a_small_example(cli, written):
    status, out, _ = cli("audit", written(("exp(-a", "exp(a")))
    assert status == 1
    assert "theirs.py, line 18:\n    w = [v * exp(a * p * q)" in out
    assert "exp(-alpha * y_i * h_i)" in out
    assert len(re.search(r"(?m)^  row (.*)", out)[1].split()) <= 10
    assert "separable data" in out


@slow
def test_the_row_of_a_pass_says_that_its_vote_was_not_checked(written):
    assert "vote" not in audit(written()).summary
    assert audit(written(("def predict(model, x):", "def unused():"))).summary.startswith(
        "The vote was not checked"
    )


@slow
def test_several_files_give_a_safe_row_each(cli, written):
    good = written()
    bad = written((ALPHA, "        raise ValueError('\\x1b[2J')\n" + ALPHA), name="bad.py")
    wrong = written(("0.5 * log", "0.7 * log"), name="wrong.py")
    status, out, _ = cli("audit", good, bad, wrong, "=cmd.py", "--csv")
    rows = list(csv.DictReader(io.StringIO(out)))
    assert status == 1
    assert [row["verdict"] for row in rows] == ["convention", "unknown", "bug", "unknown"]
    assert [row["line"] for row in rows] == ["", "17", "17", ""]
    assert rows[-1]["file"] == "'=cmd.py"
    assert "\x1b" not in out + cli("audit", bad)[1] + cli("audit", bad, bad)[1]
    assert json.loads(cli("audit", wrong, "--json")[1])["quantity"] == "alpha"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.R", b"x <- 1", "not a .py or .ipynb"),
        ("a.ipynb", b"{}", "not a Jupyter notebook"),
        ("a.py", b"# \xff\xfe", "save it as UTF-8"),
        ("a.py", b"x = 1\n" * 200_000, "audit a part"),
    ],
    ids=["language", "notebook", "encoding", "size"],
)
def test_a_file_that_is_no_program_is_bad_input(cli, tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    status, _, err = cli("audit", tmp_path / name)
    assert status == 2
    assert message in err


BINARY = [
    (
        "(j, x[j] + 0.01, s) for x in X[::2] for j in range(len(x))",
        "(j, s) for j in range(len(X[0]))",
    ),
    (
        "return rule[2] if x[rule[0]] > rule[1] else -rule[2]",
        "j, s = rule\n    return s if x[j] == 1 else -s",
    ),
]


def test_code_that_tests_features_for_equality_gets_features_of_0_and_1(written):
    found = audit(written(*BINARY))
    assert found.verdict in ("exact", "convention")
    assert "features 0, 1" in found.taken["data"]


@slow
def test_on_categories_of_our_making_the_update_can_be_accused_but_not_the_vote(written):
    found = audit(written(*BINARY, ("exp(-a * p * q)", "exp(a * p * q)")))
    assert (found.verdict, found.place.line) == ("bug", 19)
    found = audit(written(*BINARY, ("sum(a * say", "sum(-a * say")))
    assert found.verdict == "unknown"
    assert "categories" in found.summary


@slow
def test_code_that_asks_for_the_names_of_its_columns_gets_them(written):
    pytest.importorskip("pandas")
    header = """\
import pandas

def train(data, attributes, target, T):
    X, y = data[attributes].values.tolist(), data[target].tolist()"""
    by_name = ("def predict(model, x):", "def predict(model, x):\n    x = [x['x1'], x['x2']]")
    found = audit(written(("def train(X, y, T):", header), by_name))
    assert found.verdict in ("exact", "convention")
    assert "attributes=our_names[:-1]" in found.taken["call"]
    assert found.taken["predict"]
