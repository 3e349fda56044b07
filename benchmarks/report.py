"""What a report with themes costs: beside plain analysis, on a million rows, and in a browser.

Needs chromium on PATH.
"""

import argparse
import os
import resource
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from playwright.sync_api import Page, sync_playwright

from benchmarks import harness, workloads
from figlang import analyze, datasets, report
from figlang.analysis import Analysis, Results

TWEETS, ROWS, MILLION = 20_000, 100_000, 1_000_000
_REUSED = 5000


def numbered(results: Results, picks: list[int]) -> Iterator[Analysis]:
    """Reuse results, with a number after each text so that no two are alike."""
    for number, pick in enumerate(picks):
        yield replace(results[pick], text=f"{results[pick].text} #{number}")


def seconds(run: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> str:
    start = clock()
    run()
    return f"{clock() - start:.1f} s"


def measure(page: Page, sample: pd.DataFrame, joined: int, path: Path) -> list[Any]:
    reviews = sample["review"].tolist()
    results = analyze(
        [" ".join(np.roll(reviews, -n)[:joined]) for n in range(len(reviews))], topics=True
    )
    picks = np.random.default_rng(0).integers(len(reviews), size=ROWS).tolist()
    rows = sample.iloc[picks]
    columns = {"by": rows["product"], "dates": rows["created"], "ratings": rows["stars"]}
    writing = seconds(
        lambda: report.analysis_report(numbered(results, picks), path, **columns), time.process_time
    )
    opening = seconds(lambda: (page.goto(path.as_uri()), page.wait_for_selector("#table td")))
    return [
        round(np.mean([len(result.text) for result in results])),
        page.inner_text("#status").split()[0],
        f"{path.stat().st_size / 1e6:.1f} MB",
        writing,
        opening,
        seconds(lambda: page.fill("[name=search]", "battery")),
        seconds(lambda: page.click("th[data-key=polarity] button")),
    ]


def in_a_browser() -> None:
    sample = pd.read_csv(datasets.sample_path())
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        rows = [measure(browser.new_page(), sample, n, Path(folder, "r.html")) for n in (1, 3)]
    harness.record(
        "report",
        topic="Speed",
        title=f"A report on {ROWS:,} rows",
        columns=[
            "Characters a text",
            "Rows in the table",
            "Size",
            "Write",
            "Open",
            "Search",
            "Sort",
        ],
        rows=rows,
        method="The built-in sample's results, alone and three reviews to a text, drawn at random "
        "(seed 0) with their groups, dates and ratings. Writing is CPU time and leaves out the "
        "analysis; the rest is wall time in headless Chromium. One run.",
    )


def beside_analysis() -> None:
    """Processor time of whole commands, which take turns on one core."""
    sample = [datasets.sample_path(), "--by=product", "--date=created", "--rating=stars"]
    rows = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        tweets = workloads.write_csv(workloads.tweets(TWEETS), folder / "tweets.csv")
        for title, file, *roles in ((f"{TWEETS:,} tweets", tweets), ("The sample", *sample)):
            rivals = {
                "plain": partial(analyse, file, "-o", folder / "out.csv"),
                "report": partial(analyse, file, *roles, "-o", folder / "out.html"),
            }
            plain, page = harness.time_side_by_side(
                rivals, repeats=1 if file == tweets else 5, clock=child_time
            ).values()
            rows.append([title, f"{plain:.1f} s", f"{page:.1f} s", f"{page / plain:.2f}×"])
    harness.record(
        "report-themes",
        topic="Speed",
        title="A report with themes, against plain analysis",
        columns=["Texts", "`-o out.csv`", "`-o out.html`", "Ratio"],
        rows=rows,
        method="Processor time of `figlang analyze` in a new process on one core: one run of the "
        "tweets, and the best of five of the sample, which is mostly start-up.",
    )


def analyse(*words: object) -> None:
    workloads.run_figlang("analyze", *words, cores=1)


def child_time() -> float:
    return sum(os.times()[2:4])


def on_a_million() -> None:
    """Run this in a process of its own, since it reads the process's peak memory."""
    results = analyze(workloads.tweets(_REUSED), topics=True)
    rng = np.random.default_rng(0)
    picks = rng.integers(len(results), size=MILLION).tolist()
    by = [f"shop {number}" for number in rng.integers(20, size=MILLION).tolist()]
    days = [date(2026, 1, 1) + timedelta(n) for n in rng.integers(365, size=MILLION).tolist()]
    with tempfile.TemporaryDirectory() as folder:
        path, stream = Path(folder, "r.html"), numbered(results, picks)
        write = partial(report.analysis_report, stream, path, by=by, dates=days)
        row = [MILLION, seconds(write, time.process_time), f"{path.stat().st_size / 1e6:.0f} MB"]
    harness.record(
        "report-million",
        topic="Speed",
        title="A report with themes on a million rows",
        columns=["Rows", "Time", "Page", "Peak memory"],
        rows=[[*row, f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3:.0f} MB"]],
        method=f"The results of {_REUSED:,} tweets, drawn at random and streamed, in 20 groups "
        "over a year. The time is processor time, and leaves out the analysis. The memory is the "
        "whole process's, the model included. One run.",
    )


def main() -> None:
    parts = {"browser": in_a_browser, "time": beside_analysis, "million": on_a_million}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parts[parser.parse_args().part]()


if __name__ == "__main__":
    main()
