import os
import sys

import numpy as np
import pytest

from benchmarks import harness, page
from figlang.metrics import Estimate


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    monkeypatch.setattr(harness, "RESULTS", tmp_path / "results")
    monkeypatch.setenv("FIGLANG_CELLS", str(tmp_path / "cells"))


def record(name, topic, **options):
    row = ["a|b", np.float32(0.5), np.int64(12000), None, Estimate(0.7, 0.6, 0.8)]
    harness.record(
        name, topic=topic, title=name, columns=list("vwxyz"), rows=[row], method="How.", **options
    )


def test_the_page_groups_recorded_tables_by_topic():
    record("first", "Speed", command="python -m benchmarks.first")
    record("second", "Idioms")
    record("quick", "Idioms", save=False)
    lines = page.render(page.recorded_tables()).splitlines()
    headings = [line for line in lines if line.startswith("##")]
    assert headings == ["## Idioms", "### second", "## Speed", "### first"]
    assert r"| a\|b | 0.500 | 12,000 | – | 0.700 (0.600–0.800) |" in lines
    assert lines[-1].startswith("`python -m benchmarks.first` on ")


def test_a_finished_cell_is_kept_and_an_interrupted_one_is_not():
    def interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        harness.cached("toy", {"seed": 0}, interrupt)
    assert harness.cached("toy", {"seed": 0}, lambda: np.arange(2)) == [0, 1]
    assert harness.cached("toy", {"seed": 0}, interrupt) == [0, 1]
    assert harness.cached("toy", {"seed": 1}, lambda: 5) == 5


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux pins cores")
def test_rivals_take_turns_on_one_core_and_keep_their_best_time():
    before, seen = os.sched_getaffinity(0), []
    rivals = {name: lambda n=name: seen.append((n, len(os.sched_getaffinity(0)))) for name in "ab"}
    clock = iter([0, 5, 0, 2, 0, 3, 0, 4]).__next__
    assert harness.time_side_by_side(rivals, repeats=2, clock=clock) == {"a": 3, "b": 2}
    assert seen == [("a", 1), ("b", 1)] * 2
    assert os.sched_getaffinity(0) == before
