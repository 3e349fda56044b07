"""Time and memory of the command line on large files, against Python, and on one core and two."""

import argparse
import json
import random
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

import figlang
from benchmarks.harness import cached, record
from benchmarks.workloads import Usage, run_figlang, run_python, trained, tweets, write_csv

SIZES = (100_000, 1_000_000)
# The command, its format in and out, and the rows of some five seconds on one core.
COMPARISONS = (
    ("analyze", "csv", 10_000),
    ("features", "csv", 100_000),
    ("features", "parquet", 100_000),
    ("predict", "csv", 25_000),
)
_READ = "import json, sys, figlang; texts = json.load(open(sys.argv[1]))\n"
_PYTHON = {
    "analyze": "figlang.analyze(texts)",
    "features": "figlang.features.FigurativeFeatures().transform(texts)",
    "predict": "figlang.load(sys.argv[2]).predict_proba(texts)",
}
_SETTING = (
    "Wall-clock time of one run in a new process. The texts are drawn from a million: about "
    "100,000 real tweets, and repeats of them with a number added. `predict` uses `ensemble` with "
    "no encoder; with the encoder, see the table of entry points."
)


class Bench:
    """Runs each measurement once, on files that it writes as they are needed."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.model = folder, folder / "model.figlang"
        self._version = figlang.Analyzer().method["model"]
        self._texts = tweets(max(SIZES))
        random.Random(0).shuffle(self._texts)  # so that runs of any length meet like texts
        figlang.save(trained("ensemble", encoder=None), self.model)

    def command(self, name: str, rows: int, format: str = "csv", cores: int = 2) -> Usage:
        def run() -> Usage:
            model = [self.model] * (name == "predict")
            output = self.folder / f"out.{format}"
            return run_figlang(name, *model, self._file(rows, format), "-o", output, cores=cores)

        return Usage(*cached("scale", [self._version, name, rows, format, cores], run))

    def python(self, name: str, rows: int) -> Usage:
        def run() -> Usage:
            file = self._file(rows, "json")
            return run_python("-c", _READ + _PYTHON[name], file, self.model, cores=1)

        return Usage(*cached("scale", [self._version, name, rows, "python"], run))

    def _file(self, rows: int, format: str) -> Path:
        path = self.folder / f"{rows}.{format}"
        if path.exists():
            return path
        if format == "json":
            path.write_text(json.dumps(self._texts[:rows]))
        elif format == "parquet":
            pd.DataFrame({"id": range(rows), "text": self._texts[:rows]}).to_parquet(path)
        else:
            write_csv(self._texts[:rows], path)
        return path


def comparisons(bench: Bench, shrink: int) -> Iterator[list[Any]]:
    for name, format, size in COMPARISONS:
        rows, many = size // shrink, max(SIZES) // shrink
        # A quick run is all start, so taking that off would leave only noise.
        start = bench.command(name, 1, cores=1).seconds * (shrink == 1)
        python = rows / (bench.python(name, rows).seconds - start)
        one = rows / (bench.command(name, rows, format, cores=1).seconds - start)
        both: list[Any] = [None, None]
        if format == "csv":
            two = many / (bench.command(name, many).seconds - start)
            both = [two, f"{two / one:.2f}×"]
        yield [f"`{name}`", format, rows, python, one, f"{one / python:.0%}", *both]


def large_files(bench: Bench, shrink: int) -> Iterator[list[Any]]:
    for name in _PYTHON:
        for rows in (size // shrink for size in SIZES):
            seconds, megabytes = bench.command(name, rows)
            yield [f"`{name}`", rows, f"{seconds:,.1f}", rows / seconds, megabytes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a 200th of the rows; saves nothing")
    args = parser.parse_args()
    shrink = 200 if args.quick else 1
    with TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        record(
            "speed-command-line",
            topic="Speed",
            title="The command line against Python, and two cores against one",
            columns=[
                *("Command", "Files", "Rows", "Python, one core", "Command, one core"),
                *("Share of Python's rate", "Command, two cores", "Gain"),
            ],
            rows=list(comparisons(bench, shrink)),
            method="Rows a second, after taking off each time what the command needs for one row. "
            "Python is given a list and keeps its results in memory; the command checks and reads "
            "a file, keeps checkpoints, and writes a file. The rate on two cores is from the "
            "command's run of a million under Large files; at 100,000 rows, starting a second "
            f"process still takes a good part of the gain of `features` and `predict`. {_SETTING}",
            save=shrink == 1,
        )
        record(
            "speed-large-files",
            topic="Speed",
            title="Large files",
            columns=["Command", "Rows", "Seconds", "Rows a second", "Peak memory, MB"],
            rows=list(large_files(bench, shrink)),
            method="CSV to CSV on two cores, with the start. Memory is the resident size of the "
            f"command and its workers together, read five times a second. {_SETTING}",
            save=shrink == 1,
        )


if __name__ == "__main__":
    main()
