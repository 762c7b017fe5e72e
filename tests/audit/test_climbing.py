"""Code that our first calls do not suit, or whose data file is missing, is still got to run."""

import pytest

from adaboost_ref.audit import Options, audit
from tests.audit.base import BASE

pytestmark = pytest.mark.slow
HEADER = "def train(X, y, T):\n"
ROUNDS = BASE[: BASE.index("def predict")]
MISTAKE = ("exp(-a * p * q)", "exp(a * (p != q))")
CALLS = {
    "rows of its own class": """\
class Point:
    def __init__(self, height, width, kind):
        self.place, self.kind = [height, width], kind

def train(points, T):
    X, y = [point.place for point in points], [point.kind for point in points]
""",
    "the values of each named feature, and the label's name": """\
def train(data, attributes, target, T):
    names = [name.lower() for name in attributes.keys()]
    X, y = [row[: len(names)] for row in data], [row[len(names)] for row in data]
    assert target.lower() not in names
""",
    "a column that only a failure names": """\
import pandas

def train(data, T):
    X, y = data.iloc[:, :2].values.tolist(), data.klasse.tolist()
""",
    "a width that only a failure names": """\
import numpy

def train(X, y, T):
    X = X[:, [0, int("41")]]
""",
    "labels and categories as text": """\
def train(X, y, T):
    X = [[float(v.strip()) for v in x] for x in X]
    y = [{"ham": -1, "spam": 1}[label] for label in y]
""",
    "a global that counts the author's rows": """\
NUM_ROWS = int("5000")

def train(X, y, T):
    X = [X[k] for k in range(NUM_ROWS)]
""",
    "a default that cannot be used": """\
def train(X, y, T, settings=None):
    dict(**settings)
""",
}
READ = "    X, y = zip(*rows.pairs)\n"
PROGRAMS = {
    "tabs, and labels of 0 and 1": """\
cells = [line.split("\\t") for line in open("C:/lost/train.txt")]
Rows.pairs = [(list(map(float, c[:-1])), [-1, 1][int(c[-1]) ** 2]) for c in cells]
""",
    "words for labels, which come first": """\
cells = [line.strip().split(",") for line in open("wdbc.data")]
Rows.pairs = [(list(map(float, c[1:])), {"B": -1, "M": 1}[c[0]]) for c in cells]
""",
    "labels in a file of their own": """\
cells = [list(map(float, line.split(","))) for line in open("data.csv")]
Rows.pairs = list(zip(cells, map(int, open("labels.csv"))))
""",
    "pictures in an archive, a thousand of which are held back": """\
import numpy
archive = numpy.load("/content/drive/mnist.npz")
pixels = archive["x_train"][2000:].reshape(-1, 784)[:, :3].tolist()
Rows.pairs = list(zip(pixels, (2 * archive["y_train"][2000:] - 1).tolist()))
""",
    "lines of words": """\
cells = [line.split("|") for line in open("mail.txt")]
found = [["free" in text, "win" in text.split()] for _, text in cells]
Rows.pairs = list(zip(found, [{"ham": -1, "spam": 1}[kind] for kind, _ in cells]))
""",
    "labels whose column a variable names": """\
import pandas as pd
target = "Left"
table = pd.read_csv("staff.csv")
signs = table.pop(target).replace("stays", -1).replace("goes", 1).astype(int).tolist()
Rows.pairs = list(zip(table.values.tolist(), signs))
""",
    "columns by name": """\
import pandas as pd
table = pd.read_csv("churn.csv").drop(columns=["id"])
signs = [1 if answer == "Yes" else -1 for answer in table["Churn"]]
Rows.pairs = list(zip(table[["tenure", "charges"]].values.tolist(), signs))
""",
}


@pytest.fixture
def headed(written):
    """The training, under another header and before a program."""

    def write(header, *edits, program=""):
        return written(*edits, code=ROUNDS.replace(HEADER, header) + program)

    return write


@pytest.fixture
def starved(headed):
    """No call of ours can make its argument, and its file is missing."""

    def write(loading, *edits):
        program = f"def main():\n    Rows = type('Rows', (), {{}})\n{indented(loading)}"
        return headed(
            "def train(rows, T):\n" + READ, *edits, program=program + "    train(Rows, 9)\nmain()\n"
        )

    return write


def indented(code):
    return "".join(f"    {line}\n" for line in code.splitlines())


@pytest.mark.parametrize("header", CALLS.values(), ids=CALLS)
def test_a_call_is_changed_until_it_gets_through(headed, header):
    report = audit(headed(header)).report
    assert report.verdict == "convention"
    assert {"error", "alpha", "weights"} <= set(report.checked)


@pytest.mark.parametrize("name", ["rows of its own class", "labels and categories as text"])
def test_a_mistake_is_found_under_a_changed_call(headed, name):
    found = audit(headed(CALLS[name], MISTAKE))
    assert (found.verdict, found.report.quantity) == ("bug", "weights")
    assert MISTAKE[1] in found.place.text


def test_a_switch_that_we_had_to_set_cannot_get_the_code_accused(headed):
    header = "def train(X, y, T, tidy):\n    assert tidy in (None, 'by' + 'sum')\n"
    found = audit(headed(header, ("v / sum(w)", "v / (sum(w) if tidy else 1)")))
    assert found.verdict == "unknown"
    assert "We had to guess tidy" in found.summary


def test_an_argument_that_the_user_gave_is_never_changed(headed):
    path = headed(CALLS["a default that cannot be used"])
    assert audit(path, Options(arguments={"settings": "None"})).verdict == "unknown"


@pytest.mark.parametrize("loading", PROGRAMS.values(), ids=PROGRAMS)
def test_a_missing_data_file_is_made_up_and_the_report_says_so(starved, loading):
    found = audit(starved(loading))
    assert found.verdict == "convention"
    assert "rows of ours, in place of the missing" in found.taken["data"]


def test_a_missing_file_that_we_cannot_make_up_is_asked_for(starved):
    found = audit(starved("Rows.pairs = open('rows.txt').read().split('<rows>')[1]"))
    assert found.verdict == "unknown"
    assert "Put the file beside the code" in found.report.unchecked[0]


def test_a_mistake_is_found_on_a_file_of_ours(starved):
    found = audit(starved(PROGRAMS["words for labels, which come first"], MISTAKE))
    assert (found.verdict, found.report.quantity) == ("bug", "weights")


def test_right_code_is_not_accused_for_labels_that_we_failed_to_guess(starved):
    loading = """\
cells = [list(map(float, line.split(","))) for line in open("cancer.data")]
Rows.pairs = [(c[:-1], c[-1] - 13) for c in cells]  # its classes are 12 and 14
"""
    answers = ("for s in (1, -1)]", "for s in (1, -1)]\n    say.classes = min(y), max(y)")
    say = (
        "rule[2] if x[rule[0]] > rule[1] else -rule[2]",
        "say.classes[(x[rule[0]] > rule[1]) == (rule[2] > 0)]",
    )
    assert audit(starved(loading, answers, say)).verdict == "unknown"
