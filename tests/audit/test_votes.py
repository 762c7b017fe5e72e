"""The vote is checked wherever the code works it out, and not only where `predict` returns it."""

import pytest

from adaboost_ref.audit import audit
from tests.audit.base import BASE

pytestmark = pytest.mark.slow
PREDICT = BASE[BASE.index("def predict") :]
SUM = "sum(a * say(rule, x) for a, rule in model)"
VOTE = f"(1 if {SUM} > 0 else -1)"
MISTAKE = ("sum(a * say(rule, x)", "sum(say(rule, x)")
HEADER = "def train(X, y, T):"
JOINED = (HEADER, "def train(data, T):\n    X, y = [r[1:] for r in data], [r[0] for r in data]")
ACCURACY = f"""\
def accuracy(model, X, y):
    return sum({VOTE} == label for x, label in zip(X, y)) / len(y)
"""
# In each of these, a wrong vote is a bug.
CERTAIN = {
    "Russell and Norvig's name": [("def predict", "def weighted_majority")],
    "an accuracy": [(PREDICT, ACCURACY)],
    "a count of mistakes that is only printed": [
        (
            PREDICT,
            "def evaluate(model, X, y):\n    mistakes = 0\n    for x, label in zip(X, y):\n"
            f"        if {VOTE} != label:\n            mistakes += 1\n    print(mistakes)\n",
        )
    ],
    "labels that it takes and does not use": [
        (PREDICT, f"def predict(model, X, y):\n    return [{VOTE} for x in X]\n")
    ],
    "rows that begin with their label": [
        JOINED,
        (PREDICT, f"def predict(model, row):\n    x = row[1:]\n    return {VOTE}\n"),
    ],
    "an error on such rows": [
        JOINED,
        (
            PREDICT,
            "def error(model, data):\n"
            f"    return sum({VOTE} != label for label, *x in data) / len(data)\n",
        ),
    ],
    "a function that the training returns": [
        (PREDICT, ""),
        ("    return model", f"    def strong(x):\n        return {VOTE}\n    return strong"),
    ],
    "a function beside one that trains again": [
        (PREDICT, "def cross_validate(X, y):\n    return len(train(X, y, 3))\n\n" + ACCURACY)
    ],
}
# In these, a wrong vote gets a warning.
OVERHEARD = {
    "labels in the loop": [
        (PREDICT, ""),
        ("    return model", f"        said = [{VOTE} for x in X]\n    return model"),
    ],
    "mistakes in the loop": [
        (PREDICT, ""),
        (
            "    return model",
            f"        print(sum(({SUM} > 0) != (q > 0) for x, q in zip(X, y)))\n    return model",
        ),
    ],
    "a script's list, begun after its loop": [
        (PREDICT, f"final = []\nfor x in X:\n    final.append({VOTE})\n"),
        (HEADER, "X, y = load()\nT = 50\nif __name__ == '__main__':"),
        ("    return model\n", ""),
    ],
}


@pytest.mark.parametrize("edits", (CERTAIN | OVERHEARD).values(), ids=CERTAIN | OVERHEARD)
def test_a_right_vote_is_found(written, edits):
    report = audit(written(*edits)).report
    assert (report.verdict, report.checked[-1], report.warnings) == ("convention", "vote", ())


@pytest.mark.parametrize("edits", CERTAIN.values(), ids=CERTAIN)
def test_a_wrong_vote_is_a_bug_at_its_line(written, edits):
    found = audit(written(*edits, MISTAKE))
    assert (found.verdict, found.report.quantity) == ("bug", "vote")
    assert MISTAKE[1] in found.place.text


@pytest.mark.parametrize("edits", OVERHEARD.values(), ids=OVERHEARD)
def test_a_wrong_vote_that_was_only_overheard_gets_a_warning(written, edits):
    found = audit(written(*edits, MISTAKE))
    assert (found.verdict, "vote" in found.report.checked) == ("convention", False)
    assert "differs from the vote" in found.summary


def test_a_wrong_test_accuracy_beside_a_right_training_error_gets_a_warning(written):
    right = ACCURACY.replace("accuracy", "training_error").replace("==", "!=")
    found = audit(written((PREDICT, right + ACCURACY.replace(*MISTAKE))))
    assert found.verdict == "convention"
    assert "in accuracy(model=result, X=rows, y=y_test) differs from the vote" in found.summary


OTHER_SUMS = {
    "of the last stump": ACCURACY.replace("in model", "in model[-1:]"),
    "of the first two rounds": ACCURACY.replace("in model", "in model[:2]"),
    "of bagging": ACCURACY.replace("accuracy", "bagging_accuracy").replace("a * say", "say"),
    "of heads, under a name that promises nothing": PREDICT.replace("predict", "tally").replace(
        "a * say", "say"
    ),
    "of heads, as a score": f"def support(model, x):\n    return {SUM.replace('a * ', '2 * ')}\n",
}


@pytest.mark.parametrize("code", OTHER_SUMS.values(), ids=OTHER_SUMS)
def test_another_sum_is_neither_accused_nor_taken_for_the_vote(written, code):
    report = audit(written((PREDICT, code))).report
    assert (report.verdict, "vote" in report.checked) == ("convention", False)


def test_test_rows_that_are_shuffled_before_the_vote_are_not_held_against_it(written):
    ending = (
        "    X_test = random.sample(list(X_test), len(X_test))\n"
        f"    return numpy.sign([{SUM} for x in X_test])\n"
    )
    edits = [
        ("from math", "import numpy\nimport random\nfrom math"),
        ("y, T):", "y, X_test, T):"),
        ("    return model\n\n" + PREDICT, ending),
    ]
    assert audit(written(*edits)).verdict == "convention"


def test_a_script_that_centres_its_rows_is_not_accused_for_our_skipping_that(written):
    loading = """\
X_train = [[k % 7, k % 5] for k in range(30)]
y = [(-1) ** (k // 4) for k in range(30)]
X_test = load()
T = 5
centred = lambda rows: [[10 - v for v in row] for row in rows]
A = centred(X_train)
if __name__ == '__main__':"""
    training = BASE[BASE.index(HEADER) : BASE.index("    return model")]
    script = training.replace(HEADER, loading).replace("best(X", "best(A").replace("in X]", "in A]")
    ending = f"final = numpy.sign([{SUM} for x in centred(X_test)])\n"
    code = "import numpy\n" + BASE[: BASE.index(HEADER)] + script + ending
    assert audit(written(code=code)).verdict == "convention"


def test_a_vote_in_the_loop_does_not_stand_in_for_a_predict_that_cannot_be_called(written):
    locked = ("def predict(model, x):", "def predict(model, x, *, key):")
    assert "vote" not in audit(written(OVERHEARD["labels in the loop"][1], locked)).report.checked


def as_method(booster):
    """The edit that makes the training the last method of this class, and drops `predict`."""
    training = BASE[BASE.index(HEADER) : BASE.index("def predict")]
    method = training.replace("\n    ", "\n        ").replace(HEADER, booster)
    return training + PREDICT, method


def test_a_predict_that_is_the_weak_learners_is_not_accused(written):
    booster = """\
class Booster:
    def predict(self, X):
        return [say(self.rule, x) for x in X]

    def fit(self, X, y, T):"""
    edits = [
        as_method(booster),
        ("rule = best(", "rule = self.rule = best("),
        ("h = [say(rule, x) for x in X]", "h = self.predict(X)"),
    ]
    assert audit(written(*edits)).verdict == "convention"


def test_a_parameter_gets_what_the_author_passes_and_not_the_global_of_its_name(written):
    script = [
        (HEADER, "X, y = load()\nT, says, rules = 5, [], []\nif __name__ == '__main__':"),
        ("model.append((a, rule))\n    return model", "says.append(a)\n        rules.append(rule)"),
        (
            PREDICT,
            f"def predict(x, rules, w):\n    model = zip(w, rules)\n    return {VOTE}\n"
            "print(predict(X[0], rules, says))\n",
        ),
    ]
    found = audit(written(*script))
    assert (found.verdict, found.taken["predict"]) == (
        "convention",
        "predict(x=rows, rules=rules, w=says)",
    )


def test_a_constructor_that_trains_is_not_made_to_train_twice(written):
    booster = f"""\
class Booster:
    def __init__(self, X, y, T):
        self.X, self.y, self.T = X, y, T
        self.boost()

    def predict(self, x):
        model = self.model
        return {VOTE}

    def boost(self):
        X, y, T = self.X, self.y, self.T"""
    path = written(as_method(booster), ("return model", "self.model = model"))
    assert "vote" in audit(path).report.checked
