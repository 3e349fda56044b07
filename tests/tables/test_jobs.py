import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from figlang.errors import InputError
from figlang.tables import map_table, open_table

ROWS = "text\na\nb\nc\nd\ne\n"
KILLED = """
import os
from figlang.tables import map_table, open_table
def copy(batch, start):
    return os._exit(9) if start == 2 else batch
map_table(open_table("in.csv"), copy, "out.csv", job="copy", batch_size=2)
"""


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


def test_a_second_job_on_one_output_is_refused_and_spoils_nothing(save, tmp_path):
    table, output = open_table(save("in.csv", ROWS)), tmp_path / "out.csv"

    def copy(batch, start):
        rival = ThreadPoolExecutor().submit(map_table, table, lambda b, _: b, output, job="other")
        with pytest.raises(InputError, match="Another job is writing"):
            rival.result()
        return batch

    assert map_table(table, copy, output, job="copy", batch_size=2) == 5


def test_a_killed_job_leaves_texts_only_where_the_next_one_clears_them(save, tmp_path):
    save("in.csv", ROWS)
    output = "out.xlsx"
    (temporary := tmp_path / "temporary").mkdir()
    script = KILLED.replace("out.csv", output).replace("in.csv", "-")
    environment = os.environ | {"TMPDIR": str(temporary)}
    subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, input=ROWS.encode()
    )
    assert list(tmp_path.glob(".*/*.arrow"))
    map_table(open_table(tmp_path / "in.csv"), lambda b, _: b, tmp_path / output, job="")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["in.csv", output, "temporary"]


def test_a_killed_job_continues(run, save, tmp_path):
    save("in.csv", ROWS)
    assert subprocess.run([sys.executable, "-c", KILLED], cwd=tmp_path).returncode == 9
    assert not (tmp_path / "out.csv").exists()
    assert run() == [2, 4]
