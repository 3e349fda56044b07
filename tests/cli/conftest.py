import csv
import json
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import figlang
from figlang.cli import main
from figlang.datasets import sample_path


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def mistake(self):
        """The one line that a user's mistake must come to."""
        assert (self.status, self.out) == (2, "")
        (line,) = [line for line in self.err.splitlines() if not line.startswith("Reading")]
        assert line.startswith("figlang: ")
        return line


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Every test runs in a folder that holds the sample, and its first 24 rows."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(sample_path(), "reviews.csv")
    lines = Path("reviews.csv").read_text("utf-8").splitlines(keepends=True)
    Path("few.csv").write_text("".join(lines[:25]), "utf-8")
    return tmp_path


@pytest.fixture
def run(capsys, monkeypatch):
    """Run a command in this process, into a pipe or as if on a terminal."""

    def run(*words, terminal=False):
        with monkeypatch.context() as patch:
            patch.setattr(sys.stdout, "isatty", lambda: terminal)
            patch.setenv("COLUMNS", "100")
            patch.setenv("TERM", "xterm")
            for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
                patch.delenv(name, raising=False)
            try:
                status = main(list(map(str, words)))
            except SystemExit as exit:
                status = exit.code
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def read_csv():
    def read_csv(path):
        with Path(path).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return read_csv


@pytest.fixture(scope="session")
def model(tmp_path_factory, read_csv):
    """The path of a small model of the sample's sarcasm."""
    rows, path = read_csv(sample_path()), tmp_path_factory.mktemp("model") / "sarcasm.figlang"
    fitted = figlang.make_model("naive-bayes", encoder=None)
    figlang.save(fitted.fit([r["review"] for r in rows], [r["sarcastic"] for r in rows]), path)
    return path
