"""The size of a report on 100,000 rows, and the time to write, open and search it.

Needs chromium on PATH.
"""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from playwright.sync_api import Page, sync_playwright

from benchmarks import harness
from figlang import analyze, datasets, report
from figlang.analysis import Analysis, Results

ROWS = 100_000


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
    results = analyze([" ".join(np.roll(reviews, -n)[:joined]) for n in range(len(reviews))])
    picks = np.random.default_rng(0).integers(len(reviews), size=ROWS).tolist()
    rows = sample.iloc[picks]
    columns = {"by": rows["product"], "dates": rows["created"], "ratings": rows["stars"]}
    writing = seconds(
        lambda: report.analysis_report(numbered(results, picks), path, **columns), time.process_time
    )
    opening = seconds(lambda: (page.goto(path.as_uri()), page.wait_for_selector("#table td")))
    return [
        round(np.mean([len(result.text) for result in results])),
        page.inner_text("#status").split()[2],
        f"{path.stat().st_size / 1e6:.1f} MB",
        writing,
        opening,
        seconds(lambda: page.fill("#search", "battery")),
        seconds(lambda: page.click("th[data-key=polarity] button")),
    ]


def main() -> None:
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


if __name__ == "__main__":
    main()
