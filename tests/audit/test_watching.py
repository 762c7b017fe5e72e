"""A long search costs the watch little, and loses it none of the round's own numbers."""

import ast

import pytest

from adaboost_ref.audit import watching
from adaboost_ref.audit.instrumenting import Instrumenter
from adaboost_ref.audit.source import Source
from adaboost_ref.audit.stretches import Stretch, name_of


def watched(tmp_path, code):
    (tmp_path / "theirs.py").write_text(code)
    source, sites = Source(tmp_path / "theirs.py"), []
    tree = Instrumenter(source, sites, None).rewrite(ast.If(ast.Constant(1), source.tree.body, []))
    watch = watching.Watch(sites, 3, 3)
    exec(compile(tree, "theirs.py", "exec"), {"__see__": watch.eyes})
    return watch, {name_of(key): v for key, (v, _) in watch.before.numbers.items()}


def test_a_busy_site_is_dropped_whole_so_that_no_stale_number_is_left(tmp_path):
    code = "error = 0.25\nfor k in range(300_000):\n    score = k\nalpha = 0.5"
    watch, numbers = watched(tmp_path, code)
    assert (numbers["error"], numbers["alpha"]) == (0.25, 0.5)
    assert "score" not in numbers
    assert watch.missed_some


def test_forgetting_keeps_the_last_number_of_each_site(tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "MOST_EVENTS", 50)
    watch, numbers = watched(tmp_path, "error = 0.25\nfor k in range(400):\n    score = k")
    assert (numbers["error"], numbers["score"]) == (0.25, 399)
    assert len(watch.before.events) <= 50


@pytest.mark.parametrize(
    ("starts", "is_only_slow"), [((0, 3, 6), True), ((0, 1, 2), False), ((0, 7), False)]
)
def test_a_late_run_is_slow_and_not_stuck_if_two_rounds_took_about_as_long_as_its_last(
    monkeypatch, starts, is_only_slow
):
    monkeypatch.setattr(watching, "process_time", lambda: 8)
    watch = watching.Watch([], 3, 3)
    watch.passes = [Stretch(3, started=at, finished=at != starts[-1]) for at in starts]
    assert watch.is_only_slow == is_only_slow
