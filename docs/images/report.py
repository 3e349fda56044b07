"""Retake report.png, the top of the built-in sample's report. Needs chromium on PATH."""

import io
import shutil
import tempfile
from pathlib import Path

import pandas as pd
from PIL import Image
from playwright.sync_api import sync_playwright

import figlang


def main() -> None:
    sample = pd.read_csv(figlang.datasets.sample_path())
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        figlang.report.analysis_report(
            figlang.analyze(sample["review"], topics=True),
            path := Path(folder, "report.html"),
            by=sample["product"],
            dates=sample["created"],
            ratings=sample["stars"],
            title="Shop reviews",
        )
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1000, "height": 600}, device_scale_factor=1.5)
        page.goto(path.as_uri())
        bottom = page.locator(".topic").nth(1).evaluate("it => it.getBoundingClientRect().bottom")
        page.set_viewport_size({"width": 1000, "height": int(bottom) - 1})
        picture = Image.open(io.BytesIO(page.screenshot()))
    small = picture.quantize(128, Image.Quantize.MAXCOVERAGE)
    small.save(Path(__file__).with_suffix(".png"), optimize=True)


if __name__ == "__main__":
    main()
