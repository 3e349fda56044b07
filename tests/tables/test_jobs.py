import subprocess
import sys

import pytest

from figlang.tables import map_table, open_table

ROWS = "text\na\nb\nc\nd\ne\n"


@pytest.fixture
def run(save, tmp_path, notices):
    """Copy a table two rows at a time, and tell which batches were worked on."""

    def run(rows=ROWS, job="copy", stop=None):
        starts = []

        def copy(batch, start):
            if start == stop:
                raise KeyboardInterrupt
            starts.append(start)
            return batch

        with open_table(save("in.csv", rows), notify=notices.append) as table:
            map_table(table, copy, tmp_path / "out.csv", job=job, batch_size=2)
        assert (tmp_path / "out.csv").read_text("utf-8-sig") == rows
        assert sorted(path.name for path in tmp_path.iterdir()) == ["in.csv", "out.csv"]
        return starts

    return run


@pytest.fixture
def interrupted(run, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        run(stop=4)
    assert not (tmp_path / "out.csv").exists()


def test_the_same_job_continues(interrupted, run, notices):
    assert run() == [4]
    assert notices == ["Continuing an earlier run, which did 4 rows."]


@pytest.mark.parametrize("change", [{"job": "other"}, {"rows": ROWS.replace("a", "z")}])
def test_a_changed_job_starts_afresh(change, interrupted, run):
    assert run(**change) == [0, 2, 4]


def test_a_checkpoint_cut_short_is_done_again(interrupted, run, tmp_path):
    for path in tmp_path.glob(".*/*.arrow"):
        path.write_bytes(path.read_bytes()[:-40])
    assert run() == [0, 2, 4]


def test_a_killed_job_continues(run, save, tmp_path):
    script = """
import os
from figlang.tables import map_table, open_table
def copy(batch, start):
    return os._exit(9) if start == 2 else batch
map_table(open_table("in.csv"), copy, "out.csv", job="copy", batch_size=2)
"""
    save("in.csv", ROWS)
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == 9
    assert not (tmp_path / "out.csv").exists()
    assert run() == [2, 4]
