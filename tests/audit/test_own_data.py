"""Code that our data does not suit is run as its author runs it, and followed by its weights."""

import random

import pytest

from adaboost_ref.audit import Options, audit

slow = pytest.mark.slow
# No call of ours can make these rows: they are objects, read from text, with words for labels.
MODEL = """\
from math import exp, log

class Day:
    def __init__(self, line):
        self.sky, self.wind, self.air, self.play = line.strip().split(";")

def ask(rule, day):
    name, value, answer = rule
    return answer if getattr(day, name) == value else {"go": "stay", "stay": "go"}[answer]

def boost(days, rounds, shrinkage=1.0):
    rules = sorted({(n, getattr(d, n), d.play) for d in days for n in ("sky", "wind", "air")})
    w = [1 / len(days)] * len(days)
    model = []
    for _ in range(rounds):
        rule = min(rules, key=lambda r: sum(v for v, d in zip(w, days) if ask(r, d) != d.play))
        wrong = [ask(rule, day) != day.play for day in days]
        error = sum(v for v, miss in zip(w, wrong) if miss)
        alpha = shrinkage * 0.5 * log((1 - error) / error)
        w = [v * exp(alpha if miss else -alpha) for v, miss in zip(w, wrong)]
        total = sum(w)
        w = [v / total for v in w]
        model.append((alpha, rule))
    return model
"""
MAIN = """
with open("C:\\\\Users\\\\me\\\\data\\\\days.txt") as lines:
    week = [Day(line) for line in lines]
print(boost(week, 40))
"""


@pytest.fixture
def project(tmp_path):
    """Write their data, and their files with each (old, new) replaced; give the first's path."""
    draw = random.Random(0)
    rows = [[draw.choice(values) for values in ("abc", "de", "fgh")] for _ in range(400)]
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "days.txt").write_text(
        "".join(
            ";".join([*row, "go" if len({*row} & {*"adf"}) + draw.random() > 1.6 else "stay"])
            + "\n"
            for row in rows
        )
    )

    def write(*edits, **files):
        files = files or {"weather": MODEL + MAIN}
        for old, new in edits:
            assert any(old in code for code in files.values())
            files = {name: code.replace(old, new) for name, code in files.items()}
        for name, code in files.items():
            (tmp_path / f"{name}.py").write_text(code)
        return tmp_path / f"{next(iter(files))}.py"

    return write


def test_right_code_is_cleared_on_a_short_copy_of_its_own_data(project):
    found = audit(project())
    assert found.verdict == "convention"
    assert set(found.report.checked) == {"error", "alpha", "weights"}
    assert found.taken["data"] == "150 rows of its own data"
    assert "The weak learner is not judged" in str(found)


@slow
@pytest.mark.parametrize(
    ("old", "new", "round", "quantity", "line"),
    [
        ("0.5 * log(", "0.5 / log(2) * log(", 1, "alpha", 19),
        ("exp(alpha if miss else -alpha)", "exp(alpha if miss else 0)", 1, "weights", 20),
        ("exp(alpha if miss else -alpha)", "exp(-alpha if miss else alpha)", 1, "weights", 20),
        ("v / total", "v", 2, "error", 18),
    ],
)
def test_a_mistake_is_traced_to_its_line(project, old, new, round, quantity, line):
    found = audit(project((old, new)))
    assert (found.report.round, found.report.quantity, found.place.line) == (round, quantity, line)
    assert found.example is None


@slow
@pytest.mark.parametrize(
    "edits",
    [
        [("boost(week, 40)", "boost(week, 40, 0.3)")],
        [("print(boost(week, 40))", "for k in range(1, 500):\n    boost(week, k)")],
        [("boost(week, 40)", "boost(week, int(input('How many rounds? ')))")],
        [("1 / len(days)", "1 / 400")],
        [("print(", "print(no_such_name)\nprint(")],
    ],
    ids=["a learning rate", "one round at first", "typed in", "needs the whole file", "a failure"],
)
def test_the_ways_of_their_program_do_not_get_in_the_way(project, edits):
    assert audit(project(*edits)).verdict == "convention"


LOAD = "[Day(line) for line in open('days.txt')]"
PROGRAMS = {
    "a menu": f"""
def run():
    boost({LOAD}, 9)

while True:
    if input("Which?").split() == ["boost", "it"]:
        run()
""",
    "a question, and then a number": f"""
sure = input("Sure?")
rounds = input("?")
if sure == "y":
    boost({LOAD}, int(rounds))
""",
    "a function passed as a value": f"""
def score(method):
    return method({LOAD}, 9)

score(boost)
""",
    "an endless experiment first": f"""
def other(days):
    while True:
        pass

def main():
    week = {LOAD}
    other(week)
    show_on_screen(week)
    boost(week, 9)

main()
""",
    "a count of rounds from 0": f"""
for k in range(9):
    for _ in range(10**6):
        boost({LOAD}, k)
""",
    "a path by keyword, spelt loosely": "boost([Day(s) for s in open(file='Days .txt')], 9)",
    "a test file that is missing": f"boost(({LOAD}, open('test.txt'))[0], 9)",
}


@slow
@pytest.mark.parametrize("program", PROGRAMS.values(), ids=PROGRAMS)
def test_the_loop_is_reached_however_their_program_leads_to_it(project, program):
    assert audit(project(weather=MODEL + program)).verdict == "convention"


@slow
def test_of_two_loops_in_one_function_the_one_that_runs_is_followed(project):
    loop = MODEL[MODEL.index("    for _ in range") : MODEL.index("    return model")]
    loop = loop.replace("        wrong =", "        boost([], 0) if False else 0\n        wrong =")
    both = loop.replace("range(rounds)", "range(rounds * (shrinkage < 0))") + loop
    model = MODEL[: MODEL.index("    for _ in range")] + both
    assert audit(project(weather=model + MAIN)).verdict == "convention"


@slow
def test_modules_may_import_everything_from_each_other_and_be_listed(project):
    model = "from tools import *\n" + MODEL + MAIN.replace("40", "rounds()")
    tools = "import weather\nfrom weather import *\nrounds = lambda: dir(weather).index('ask') + 9"
    assert audit(project(weather=model, tools=tools)).verdict == "convention"


REGROUPED = (
    MODEL[: MODEL.index("def boost")]
    + """\
def boost(days, rounds):
    rules = sorted({(n, getattr(d, n), d.play) for d in days for n in ("sky", "wind", "air")})
    rows = [[day, 1 / len(days)] for day in days]
    for _ in range(rounds):
        rule = min(rules, key=lambda r: sum(v for d, v in rows if ask(r, d) != d.play))
        error = sum(v for day, v in rows if ask(rule, day) != day.play)
        alpha = 0.5 * log((1 - error) / error)
        rows.sort(key=lambda row: getattr(row[0], rule[0]))
        for row in rows:
            row[1] *= exp(alpha if ask(rule, row[0]) != row[0].play else -alpha)
            row[1] /= 2 * (error * (1 - error)) ** 0.5
"""
)


@slow
def test_rows_that_carry_their_weights_may_be_regrouped_each_round(project):
    assert audit(project(weather=REGROUPED + MAIN)).verdict == "convention"


@slow
def test_weights_that_are_sorted_apart_from_their_rows_do_not_pass(project):
    found = audit(project(("[v / total for v in w]", "sorted(v / total for v in w)")))
    assert found.verdict in ("bug", "unknown")


@slow
def test_weights_of_unit_length_are_a_bug_in_the_error(project):
    scaled = "        w = [v / sum(u * u for u in w) ** 0.5 for v in w]\n        rule = min"
    found = audit(project(("        rule = min", scaled), ("if miss)\n", "if miss) / len(w)\n")))
    assert (found.report.round, found.report.quantity, found.place.line) == (1, "error", 19)


@slow
@pytest.mark.parametrize("term", ["log(K - 1)", "log(2)"])
def test_samme_is_judged_by_its_own_number_of_classes_where_the_labels_are_not_seen(project, term):
    edits = [
        ("shrinkage * 0.5 * log((1 - error) / error)", f"log((1 - error) / error) + {term}"),
        ("alpha if miss else -alpha", "alpha * miss"),
        ("    model = []", "    model, K = [], len({day.air for day in days})"),
    ]
    assert audit(project(*edits)).verdict == "convention"


@slow
def test_the_arguments_that_argparse_insists_on_are_made_up(project):
    script = """
import argparse
parser = argparse.ArgumentParser()
parser.add_argument("data")
parser.add_argument("--method", choices=["tree", "boost"], required=True)
parser.add_argument("--rounds", type=int, required=True)
args = parser.parse_args()
if args.method == "boost":
    boost([Day(line) for line in open(args.data)], args.rounds)
"""
    assert audit(project(weather=MODEL + script)).verdict == "convention"


@slow
def test_a_file_that_a_module_asks_optparse_for_is_supplied(project):
    tools = """\
import optparse

def settings():
    parser = optparse.OptionParser()
    parser.add_option("-r", "--train_file")
    return parser.parse_args()[0]
"""
    script = "import tools\nboost([Day(line) for line in open(tools.settings().train_file)], 9)"
    assert audit(project(weather=MODEL + script, tools=tools)).verdict == "convention"


@slow
def test_first_weights_that_a_script_gets_wrong_are_not_held_against_the_file(project):
    model = MODEL.replace("[1 / len(days)] * len(days)", "[day.share for day in days]")
    script = f"""\
from weather import Day, boost

days = {LOAD}
Day.share = 1 / len(days)
boost(days[::3], 9)
"""
    found = audit(project(weather=model, main=script))
    assert found.verdict == "unknown"
    assert "may set the first weights" in found.summary


@slow
def test_stumps_that_could_not_be_seen_do_not_pass_as_optimal(project):
    found = audit(project(), Options(expect_optimal=True))
    assert found.verdict == "unknown"
    assert "without --expect-optimal" in str(found)


@slow
def test_a_loop_over_the_rows_that_works_alpha_out_again_is_not_taken_for_the_rounds(project):
    update = "        w = [v * exp(alpha if miss else -alpha) for v, miss in zip(w, wrong)]\n"
    by_rows = """\
        for k, miss in enumerate(wrong):
            alpha = 0.5 * log((1 - error) / error)
            w[k] *= exp(alpha if miss else -alpha)
"""
    assert audit(project((update, by_rows))).verdict == "convention"


@slow
def test_a_data_file_that_is_missing_is_named(project):
    found = audit(project(("days.txt", "absent.bin")))
    assert found.verdict == "unknown"
    assert "absent.bin" in found.failures[-1].message


@slow
def test_a_script_beside_the_file_is_run_with_the_words_that_it_expects(project):
    script = """\
import sys
from weather import Day, boost

if sys.argv[1] == "train":
    path = sys.argv[2]
    boost([Day(line) for line in open(path)], 9)
"""
    found = audit(project(weather=MODEL, main=script))
    assert (found.verdict, found.taken["call"]) == ("convention", "in main.py, as it stands")


SCRIPTS = {
    "words that are unpacked and tidied": """\
mode, source, target, kind = sys.argv[1:]
if mode.lower() == "train" and kind.strip() == "adaboost":
    boost([Day(line) for line in open(source)], 9)
""",
    "words that are passed on, one of them for a file to write": """\
def learn(source, kind):
    if kind == "t":
        return None
    elif kind == "b":
        return boost([Day(line) for line in open(source)], 9)

with open(sys.argv[2], "w") as output:
    learn(sys.argv[1], sys.argv[3])
""",
    "words for two files": """\
def learn(examples, holidays_file):
    assert open(holidays_file).read() == "none"
    boost([Day(line) for line in open(examples)], 9)

learn(*sys.argv[1:3])
""",
    "another name for the training": """\
from weather import boost as learn
learn([Day(line) for line in open("days.txt")], 9)
""",
    "a call that is left in a comment": """\
week = [Day(line) for line in open("days.txt")]
# model = boost(week, 9)
""",
    "a count of the file's lines": """\
week = [Day(line) for line in open("days.txt")]
boost([week[k] for k in range(2400)], 9)
""",
}


@slow
@pytest.mark.parametrize("script", SCRIPTS.values(), ids=SCRIPTS)
def test_a_script_is_followed_to_its_training(project, tmp_path, script):
    days = tmp_path / "data" / "days.txt"
    days.write_text(days.read_text() * 6)
    (tmp_path / "data" / "holiday.txt").write_text("none")
    found = audit(project(weather=MODEL, main=f"import sys\nfrom weather import *\n{script}"))
    how = "with the call in its comment" if "#" in script else "as it stands"
    assert (found.verdict, found.taken["call"]) == ("convention", f"in main.py, {how}")


@slow
def test_a_learner_of_the_same_name_that_draws_rows_and_never_runs_is_no_matter(project):
    bagging = """
class Bag:
    def ask(self, days, rule):
        drawn = random.choices(days, k=9)
        return rule.predict(drawn)
"""
    assert audit(project(weather=MODEL + bagging + MAIN)).verdict == "convention"


@slow
def test_a_first_round_with_no_edge_is_not_taken_for_an_update_that_comes_late(project):
    coin = "[ask(rule, d) != d.play if model else k < len(days) / 2 for k, d in enumerate(days)]"
    found = audit(project(("[ask(rule, day) != day.play for day in days]", coin)))
    assert set(found.report.checked) == {"error", "alpha", "weights"}


@slow
def test_a_later_round_that_is_perfect_is_not_taken_for_a_repeated_one(project):
    unseen = [
        (
            "wrong = [ask(rule, day) != day.play for day in days]",
            "wrong = misses(rule, len(model))",
        ),
        ("sum(v for v, miss in zip(w, wrong) if miss)", "max(sum(w[k] for k in wrong), 1e-5)"),
        (
            "if miss else -alpha) for v, miss in zip(w, wrong)",
            "if k in wrong else -alpha) for k, v in enumerate(w)",
        ),
        (
            "print(",
            "misses = lambda rule, t: () if t % 2 else set(range(t, len(week), 4))\nprint(",
        ),
    ]
    assert audit(project(*unseen, ("t % 2", "t == 2"))).verdict == "convention"


@slow
def test_a_logarithm_of_more_than_the_odds_is_a_fault_though_the_weights_are_right(project):
    kept = "say = log((1 - error) / error + 1)\n        model.append((say, rule))"
    by_odds = ("exp(alpha if miss else -alpha)", "((1 - error) / error if miss else 1)")
    no_alpha = ("alpha = shrinkage * 0.5 * log((1 - error) / error)", "pass")
    found = audit(project(by_odds, no_alpha, ("model.append((alpha, rule))", kept)))
    assert (found.verdict, found.report.quantity) == ("bug", "alpha")


@slow
def test_a_wrong_update_beside_a_constant_hypothesis_is_a_fault_on_its_own_data(project):
    constant = ("ask(rule, day) != day.play for", '"go" != day.play for')
    labelled = ("    model = []", "    model, y = [], [day.play for day in days]")
    wrong_way = ("alpha if miss else -alpha", "-alpha if miss else alpha")
    found = audit(project(constant, labelled, wrong_way))
    assert found.verdict == "bug"


@slow
def test_a_comment_in_the_training_is_never_run(project):
    abandoned = ("        total = sum(w)", "        # w = boost_again(w)\n        total = sum(w)")
    again = ("def boost(", "def boost_again(w):\n    return [v * v for v in w]\n\ndef boost(")
    assert audit(project(abandoned, again)).verdict == "convention"


@slow
def test_an_entropy_is_not_taken_for_alpha(project):
    edits = [
        ("alpha = shrinkage * 0.5 * log((1 - error) / error)", "odds = (1 - error) / error"),
        ("exp(alpha if miss else -alpha)", "(odds if miss else 1 / odds)"),
        ("model.append((alpha, rule))", "mixing = -(error * log(error))"),
    ]
    found = audit(project(*edits))
    assert (found.report.quantity, found.taken["alpha"]) == ("weights", None)


@slow
def test_a_logarithm_of_other_odds_is_not_taken_for_alpha(project):
    logged = "alpha = log((1 - w[0]) / w[0])"
    by_odds = ("exp(alpha if miss else -alpha)", "((1 - error) / error if miss else 1)")
    edits = by_odds, ("alpha = shrinkage * 0.5 * log((1 - error) / error)", logged)
    assert audit(project(*edits, ("(alpha, rule)", "(error, rule)"))).verdict == "convention"


@slow
def test_a_file_that_we_chose_may_have_other_labels_than_the_code_is_for(project, tmp_path):
    signs = "(3 - 2 * len(day.play) + 2) * (1 if ask(rule, day) == 'go' else -1)"
    product = (
        "exp(alpha if miss else -alpha) for v, miss in zip(w, wrong)",
        f"exp(-alpha * {signs}) for v, day in zip(w, days)",
    )
    script = "import sys\nboost([Day(line) for line in open(sys.argv[1])], 9)\n"
    assert audit(project(product, weather=MODEL + script)).verdict == "bug"
    (tmp_path / "data" / "other_days.txt").write_text("a;d;f;1\n")
    assert "We chose its data file" in audit(project(product, weather=MODEL + script)).summary


@slow
def test_a_fault_stands_after_a_failed_statement_if_the_first_round_made_sense(project):
    found = audit(project(("print(", "week = tidy(week)\nprint("), ("v / total", "v")))
    assert (found.verdict, found.report.round) == ("bug", 2)


@slow
@pytest.mark.parametrize(
    ("reason", "edits"),
    [
        ("half prepared", [("print(", "week = tidy(week)\nprint("), ("[1 / len", "[0.5 / len")]),
        (
            "learning rate",
            [
                (
                    "shrinkage * 0.5 * log((1 - error) / error)",
                    "log((1 - error) / error) / shrinkage",
                ),
                ("shrinkage", "c"),
                ("40)", "40, 7)"),
            ],
        ),
        ("labels could not be seen", [("sum(v for v, d in", "sum(1 for v, d in")]),
    ],
)
def test_a_fault_that_our_way_of_running_it_may_explain_is_doubted(project, reason, edits):
    found = audit(project(*edits))
    assert found.verdict == "unknown"
    assert reason in found.summary


@slow
def test_their_program_changes_no_file_and_starts_no_other(project, tmp_path, tmp_path_factory):
    results = tmp_path_factory.mktemp("elsewhere") / "results.txt"
    results.write_text("a week's work")
    careless = f"""\
import os, pathlib
open({str(results)!r}, "w").write("")
pathlib.Path({str(results)!r}).write_text("")
os.remove({str(results)!r})
os.system("rm {results}")
open("data/days.txt", "a").write("more")
print("""
    path = project(("print(", careless))
    before = {file: file.read_bytes() for file in tmp_path.rglob("*.*")}
    assert audit(path).verdict == "convention"
    assert {file: file.read_bytes() for file in tmp_path.rglob("*.*")} == before
    assert results.read_text() == "a week's work"


@slow
def test_their_program_is_not_run_once_the_user_chooses_the_call(project):
    assert audit(project(), Options(train="boost", arguments={"days": "X"})).verdict == "unknown"


FRAMES = """\
import numpy as np
import pandas as pd

class Booster:
    def fit(self, X, y):
        X["w"] = 0
        X.loc[X["w"] == 0, "w"] = 1 / len(y)
        self.rounds = []
        for _ in range(30):
            asks = [(c, v, a) for c in X.columns[:3] for v in X[c].unique() for a in ("go", "stay")]
            rule = min(asks, key=lambda rule: X["w"][self.ask(rule, X) != y].sum())
            wrong = self.ask(rule, X) != y
            error = X["w"][wrong].sum()
            alpha = np.log((1 - error) / error)
            X["w"][wrong] *= np.exp(alpha)
            X["w"] /= X["w"].sum()
            self.rounds = self.rounds + [(alpha, rule)]

    def ask(self, rule, X):
        other = "go" if rule[2] == "stay" else "stay"
        return np.where(X[rule[0]].str.lower() == rule[1], rule[2], other)

    def predict(self, X):
        votes = sum(a * np.where(self.ask(r, X) == "go", 1, -1) for a, r in self.rounds)
        return np.where(votes > 0, "go", "stay")

table = pd.read_csv("days.txt", sep=";", header=None, names=["sky", "wind", "air", "play"])
Booster().fit(table.drop(columns="play"), table["play"])
"""


@slow
def test_code_for_an_older_pandas_runs_as_it_did_and_its_vote_is_checked(project):
    pytest.importorskip("pandas")
    report = audit(project(weather=FRAMES)).report
    assert (report.verdict, report.checked[-1]) == ("convention", "vote")


@slow
def test_a_vote_that_differs_on_rows_that_we_only_guess_at_gets_a_warning(project):
    pytest.importorskip("pandas")
    report = audit(project(("votes > 0", "votes < 0"), weather=FRAMES)).report
    assert "vote" not in report.checked
    assert "model.predict(X=rows) differs from the vote" in report.warnings[0]
