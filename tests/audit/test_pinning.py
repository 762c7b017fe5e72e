"""Code that fetches its own rows, or counts on their number, gets ours in their place."""

import re

import pytest

from adaboost_ref.audit import Options, audit
from tests.audit.base import BASE

pytestmark = pytest.mark.slow
HEADER = "def train(X, y, T):\n"
ROUNDS = BASE[: BASE.index("def predict")]
LEARNER, BODY = ROUNDS.split(HEADER)
MISTAKE = ("exp(-a * p * q)", "exp(a * (p != q))")
METHOD = "".join(f"    {line}\n" for line in BODY.splitlines())
PROGRAMS = {
    "locals that come from a missing archive": """\
def train(T):
    archive = open("digits.bin", "rb").read()
    X = [list(image) for image in archive.split()]
    y = [image[0] for image in X]
"""
    + BODY,
    "attributes that another method would load": """\
class Booster:
    def __init__(self):
        self.pictures_x = self.picture_labels = None

    def train(self, T):
"""
    + re.sub(r"\by\b", "self.picture_labels", METHOD).replace("X", "self.pictures_x"),
    "globals whose names only hint at data": """\
import pickle
face_features = pickle.load(open("faces.pkl", "rb"))
face_labels = pickle.load(open("kinds.pkl", "rb"))
T = 50
if face_features:
"""
    + re.sub(r"\by\b", "face_labels", BODY)
    .replace("X", "face_features")
    .replace("    return model\n", ""),
}


@pytest.mark.parametrize("program", PROGRAMS.values(), ids=PROGRAMS)
def test_our_rows_are_put_where_the_training_looks_for_them(written, program):
    found = audit(written(code=LEARNER + program))
    assert found.verdict == "convention"
    assert {"error", "alpha", "weights"} <= set(found.report.checked)
    assert "=X" in found.taken["call"].partition(", with ")[2]


@pytest.mark.parametrize("program", PROGRAMS.values(), ids=PROGRAMS)
def test_a_mistake_is_found_on_those_rows(written, program):
    found = audit(written(MISTAKE, code=LEARNER + program))
    assert (found.verdict, found.report.quantity) == ("bug", "weights")
    assert MISTAKE[1] in found.place.text


@pytest.mark.parametrize(
    ("header", "edit"),
    [
        ("def train(data, y, T):\n    X = data.tolsit()\n", ("", "")),
        ("", ("self.pictures_x = ", "")),
        ("def train(T):\n    X, y = open('a.bin').read()\n    X = X.tolsit()\n", ("", "")),
    ],
    ids=[
        "a slip in preparing the rows",
        "an attribute that nothing sets",
        "a slip after a missing file",
    ],
)
def test_a_crash_of_its_own_is_not_passed_over(written, header, edit):
    program = header + BODY if header else PROGRAMS["attributes that another method would load"]
    assert audit(written(edit, code=LEARNER + program)).verdict == "unknown"


def test_a_pass_says_what_could_not_be_run(written):
    found = audit(written(code=LEARNER + PROGRAMS["locals that come from a missing archive"]))
    assert "not run or checked: theirs.py, line 11" in found.report.warnings[0]


def test_the_user_may_name_the_variables_that_hold_the_data(written):
    program = PROGRAMS["attributes that another method would load"]
    path = written(("pictures_x", "a"), ("picture_labels", "b"), code=LEARNER + program)
    assert audit(path).verdict == "unknown"
    assert audit(path, Options(arguments={"self.a": "X", "self.b": "y"})).verdict == "convention"


COUNTED = [("[1 / len(y)] * len(y)", "[1 / 2098] * 2098"), ("x in X]\n", "x in X[:2098]]\n")]
COUNTED += [("[v / sum(w) for v in w]", "[w[k] / sum(w) for k in range(2098)]")]


def test_a_number_of_rows_that_is_written_in_the_code_gives_way_to_ours(written):
    found = audit(written(*COUNTED))
    assert (found.verdict, found.report.checked[-1]) == ("convention", "vote")
    assert audit(written(*COUNTED, MISTAKE)).report.quantity == "weights"


def test_a_guard_is_left_alone_though_it_is_written_as_the_number_of_rows_is(written):
    guarded = ("(1 - e) / e", "(1 - e) / (e + 1 / 100000)")
    sized = ("    model = []", "    model, spare = [], [None] * 100000")
    assert audit(written(guarded, sized)).verdict == "convention"


@pytest.mark.parametrize("first", ["0.0025", "1 / 60 if k > 0 else 1 / 120", "1 / N"])
def test_first_weights_for_another_number_of_rows_are_no_fault(written, first):
    counted = ("def best", "N = 400\ndef best"), ("range(T)", "range(min(T, N))")
    found = audit(written(("[1 / len(y)] * len(y)", f"[{first} for k in y]"), *counted))
    assert found.verdict == "unknown"
    assert "count on" in found.summary


def test_hypotheses_may_be_given_as_the_rows_that_each_gets_wrong(written):
    code = """\
from math import inf, log

def boost(points, classifier_to_misclassified, max_rounds=inf):
    w, model = {point: 1 / len(points) for point in points}, []
    while len(model) < max_rounds:
        errors = {h: sum(w[p] for p in wrong) for h, wrong in classifier_to_misclassified.items()}
        h = min(errors, key=errors.get)
        e, wrong = errors[h], classifier_to_misclassified[h]
        w = {p: v / (2 * e if p in wrong else 2 * (1 - e)) for p, v in w.items()}
        say = log((1 - e) / e) / 2
        model.append((h, say))
    return model
"""
    assert audit(written(code=code)).verdict == "exact"
    found = audit(written(("2 * e if", "e if"), code=code))
    assert (found.verdict, found.place.line) == ("bug", 9)
