"""What only a real process shows: signals, a closed pipe and a terminal."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from figlang.cli import main
from figlang.distributed import AnalysisTask

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")

ROWS, BATCH_CHARACTERS = 600, 1000
# The real command, but in batches so small that a short job can be stopped halfway.
PROGRAM = f"""
import sys
from figlang.cli import main
from figlang.distributed import AnalysisTask
AnalysisTask.batch_characters = {BATCH_CHARACTERS}
sys.exit(main())
"""


def start(*words, **streams):
    Path("in.csv").write_text("text\n" + "".join(f"Parcel {n} is late.\n" for n in range(ROWS)))
    command = [sys.executable, "-c", PROGRAM, "analyze", "in.csv", "--column", "text", *words]
    return subprocess.Popen(command, **{"stderr": subprocess.PIPE, **streams}, text=True)


@pytest.mark.parametrize(
    ("number", "status", "message"),
    [
        ("SIGINT", 130, "figlang: Stopped. Run the same command to continue.\n"),
        ("SIGTERM", 143, ""),
        ("SIGKILL", -9, ""),
    ],
)
def test_a_stopped_job_leaves_no_output_and_then_continues(
    run, read_csv, monkeypatch, number, status, message
):
    # A shell starts a background job, such as these tests may be, with Ctrl-C ignored.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with start("-o", "out.csv") as process:
        signal.signal(signal.SIGINT, previous)
        while len(list(Path().glob(".out.csv.figlang/*.arrow"))) < 2:
            assert process.poll() is None
            time.sleep(0.002)
        process.send_signal(getattr(signal, number))
        assert (process.wait(), process.stderr.read()) == (status, message)
    assert not Path("out.csv").exists()

    monkeypatch.setattr(AnalysisTask, "batch_characters", BATCH_CHARACTERS)
    assert "Continuing an earlier run" in run("analyze", "in.csv", "-o", "out.csv").err
    texts = [row["text"] for row in read_csv("out.csv")]
    assert texts == [f"Parcel {n} is late." for n in range(ROWS)]
    assert not list(Path().glob(".*"))


@pytest.mark.parametrize("words", [("-o", "out.html"), ("--totals", "-o", "out.csv")])
def test_a_report_and_totals_continue_and_repeat_no_row(run, monkeypatch, words):
    texts = [f"Parcel {n} was the last straw." for n in range(60)]
    Path("in.csv").write_text("\n".join(["text", *texts]))
    command, output = ("analyze", "in.csv", "--jobs", "1", *words), Path(words[-1])
    run(*command)
    expected = output.read_bytes()
    output.unlink()
    compute, seen, stops = AnalysisTask.compute, [], [texts[30]]

    def stop_once(task, some, threads):
        if stops and stops[0] in some:
            stops.clear()
            raise KeyboardInterrupt
        seen.extend(some)
        return compute(task, some, threads)

    monkeypatch.setattr(AnalysisTask, "batch_characters", BATCH_CHARACTERS)
    monkeypatch.setattr(AnalysisTask, "compute", stop_once)
    assert main(command) == 130
    assert not output.exists()
    assert "Continuing an earlier run" in run(*command).err
    assert (seen, output.read_bytes(), list(Path().glob(".*"))) == (texts, expected, [])


def test_a_closed_pipe_ends_quietly():
    with start(stdout=subprocess.PIPE) as process:
        assert "Parcel 0" in process.stdout.readline()
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (141, "")


def test_progress_shows_on_a_terminal_and_stays_out_of_the_pipe():
    screen, terminal = os.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "80"}
    with start(stdout=subprocess.PIPE, stderr=terminal, env=environment) as process:
        lines = process.stdout.readlines()
    os.close(terminal)
    shown = b""
    with suppress(OSError):  # how Linux ends a terminal's output
        while more := os.read(screen, 2**16):
            shown += more
    os.close(screen)
    assert (b"600 of 600 rows" in shown, len(lines)) == (True, ROWS)
