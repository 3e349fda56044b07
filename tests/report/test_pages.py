import json
import os
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest

from figlang.analysis import Analysis
from figlang.errors import InputError
from figlang.evaluation import Evaluation
from figlang.report import _charts, _table, analysis_report, evaluation_report, summarize

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

MARKUP = '</script><!--<b id="mine">"$x_1$" 電池 &amp;'


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Open a file, and fail on an error, a breach of the page's policy or another request."""
    page, troubles = browser.new_page(), []
    page.set_default_timeout(10_000)
    page.on("console", lambda message: troubles.append(message.text))
    page.on("pageerror", troubles.append)
    page.on("request", lambda r: r.is_navigation_request() or troubles.append(r.url))

    def visit(path):
        page.goto(path.as_uri())
        return page

    yield visit
    page.close()
    assert troubles == []


@pytest.fixture(scope="module")
def report(shop, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "shop.html"
    analysis_report(path=path, title="Shop", **shop)
    return path


@pytest.fixture(scope="module")
def themed(depot, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "depot.html"
    classes = ["urgent" if n % 7 == 0 else "routine" for n in range(1200)]
    analysis_report(path=path, classes=classes, **depot)
    return path


@pytest.fixture(scope="module")
def scored(tmp_path_factory):
    truth = [f"class number {n % 12}" for n in range(480)]
    guesses = [truth[0] if n % 12 == 3 and n < 360 else label for n, label in enumerate(truth)]
    path = tmp_path_factory.mktemp("report") / "scores.html"
    evaluation_report(Evaluation(truth, guesses, texts=truth), path)
    return path


def texts(page):
    return page.locator("#table td.text > div:first-child").all_inner_texts()


def test_the_page_opens_with_findings_and_ends_with_the_method(visit, report):
    page = visit(report)
    tiles = [tile.split()[:3] for tile in page.locator(".tile").all_inner_texts()]
    assert tiles[:2] == [["Negative", "30%", "16"], ["Neutral", "2%", "1"]]
    assert "9 Jan 2026 to 9 Dec 2026" in page.inner_text("header")
    assert re.search(r"model test-1\..* 0\.5, .* 0\.65", page.inner_text("footer"))


@pytest.mark.parametrize("name", ["report", "themed"])
def test_every_count_leads_to_exactly_the_rows_that_it_counts(visit, name, request):
    page = visit(request.getfixturevalue(name))
    links = page.evaluate(
        """() => [...document.querySelectorAll("a.count, svg a")].map((link) => {
            const address = link.getAttribute("href");
            query = new Query(new URLSearchParams(address.split("?")[1]));
            matching = ROWS.filter((row) => query.matches(row));
            return [address, link.textContent.split(" ")[0], describe().split(" ")[0]];
        })"""
    )
    assert len(links) > 50 and [link for link in links if link[1] != link[2]] == []
    anchors = page.eval_on_selector_all("nav a, .claim", "links => links.map(a => a.hash)")
    assert all(page.locator(anchor).count() == 1 for anchor in anchors)


def test_filters_combine_live_in_the_address_and_follow_back(visit, themed):
    page = visit(themed)
    status = expect(page.locator("#status"))
    page.locator("#themes .topic", has_text="zip").locator("a.count").first.click()
    status.to_have_text("60 texts, 1–25 shown")
    page.select_option("[name='by.shop']", "North")
    page.fill("[name=from]", "2026-12-01")
    status.to_have_text("7 texts")
    page.reload()
    status.to_have_text("7 texts")
    assert page.inner_text("#table .hit").startswith("Such a zip")
    page.go_back()
    page.go_back()
    status.to_have_text("60 texts, 1–25 shown")
    controls = [page.input_value(f"[name='{name}']") for name in ("theme", "by.shop", "from")]
    assert controls == ["zip", "", ""]


def test_the_table_pages_searches_and_sorts(visit, report):
    page = visit(report)
    page.click("#next")
    page.click("#next")
    assert (page.inner_text("#status"), page.is_disabled("#next")) == (
        "53 texts, 51–53 shown",
        True,
    )
    page.fill("[name=search]", "WEEK  batteries")
    assert page.inner_text("#status") == "6 texts"
    for nothing in ("witch", "(.*", "\\"):
        page.fill("[name=search]", nothing)
        assert texts(page) == []
    page.fill("[name=search]", "")
    page.click("th[data-key=sarcasm] button")
    assert texts(page)[0] == "Wonderful, it exploded."
    page.click("th[data-key=date] button")
    page.click("th[data-key=date] button")
    assert "12" in texts(page)[0]  # and not a text without a date


def test_search_covers_a_long_text_ignores_accents_and_marks_its_hits(visit, read, tmp_path):
    text = "😀 ﬁne " * 9000 + "the Cafe\u0301 was the last straw"
    analysis_report([read(text, idiom="last straw")], tmp_path / "r.html", themes=None)
    page = visit(tmp_path / "r.html")
    page.fill("[name=search]", "CAFÉ")
    assert page.inner_text("#table .hit") == "Cafe\u0301"
    assert page.inner_text("#table .idiom") == "last straw" and len(texts(page)[0]) < 400
    page.click("text=Show the whole text")
    assert texts(page) == [text]


def test_the_filtered_rows_download_with_formulas_guarded(visit, read, tmp_path):
    cells = ['=1+1, "é"', "\t@SUM(A1)", "Plain."]
    results = [*(read(cell, "negative") for cell in cells), read("Left out.")]
    analysis_report(results, tmp_path / "r.html", by=["-a"] * 4, themes=None)
    page = visit(tmp_path / "r.html")
    page.select_option("[name=sentiment]", "negative")
    with page.expect_download() as download:
        page.click("#download")
    table = pd.read_csv(download.value.path())
    assert table["Text"].tolist() == ["'" + cells[0], "'" + cells[1], "Plain."]
    assert (table["Polarity"][0], table["group"][0]) == (-3, "'-a")


def test_a_highlight_gives_its_meaning_to_the_keyboard(visit, report):
    page = visit(report)
    page.select_option("[name=kind]", "idiom")
    page.locator("#table th button").last.focus()
    page.keyboard.press("Tab")
    note = page.evaluate("getComputedStyle(document.activeElement, '::after').content")
    assert note == '"last straw: a meaning"'


def test_documents_lead_with_figures_and_open_by_domain_and_word(visit, shop, tmp_path):
    analysis_report(path=tmp_path / "r.html", documents=True, **shop)
    page = visit(tmp_path / "r.html")
    assert [page.inner_text(part) for part in (".tile dt", "h2")] == ["Metaphor", "Metaphors"]
    page.click("#domains .words a")
    expect(page.locator("#status")).to_have_text("1 use (1 word) in 1 text")
    assert page.locator("#table mark").all_inner_texts() == ["devours"]  # "takes" is worn out


def test_gaps_in_the_dates_are_drawn_to_scale_but_for_a_stray(read):
    dates = ["1970-01-01"] + ["2026-01-01", "2026-01-02", "2026-01-10"] * 50
    periods = summarize([read("Ok.")] * 151, dates=dates, period="day", themes=None).periods
    timeline = _charts.Timeline(periods)
    assert ([column.x for column in timeline.columns], timeline.left_out) == (
        [0, 10, 90],
        periods[:1],
    )


def test_long_names_fit_a_phone_and_all_print(visit, read, tmp_path):
    by = pd.Series([f"{n % 20}{'long' * 50}" for n in range(400)], name="heading" * 30)
    analysis_report([read("Ok.")] * 400, tmp_path / "r.html", by=by, classes=by, themes=None)
    page = visit(tmp_path / "r.html")
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.set_viewport_size({"width": 680, "height": 640})
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.scrollWidth") == 680
    assert page.inner_text("#groups").count("0 of 20") == 20 and page.is_hidden("#filters")
    assert "leaves out 375 matching rows" in page.inner_text("#printed")


def test_axe_finds_no_fault(visit, report, themed, scored):
    if not (axe := os.environ.get("AXE_CORE")):
        pytest.skip("AXE_CORE does not name axe.min.js, from npm's axe-core")
    for path, scheme in ((report, "dark"), (themed, "light"), (scored, "dark")):
        page = visit(path)
        page.emulate_media(color_scheme=scheme)
        page.evaluate(Path(axe).read_text("utf-8"))
        assert [fault["id"] for fault in page.evaluate("axe.run()")["violations"]] == []


def test_users_text_stays_text(visit, read, tmp_path):
    text = f"😀 The last straw {MARKUP}"
    results = [read(text, "negative", sarcasm=0.9, idiom="last straw"), read("Half \ud83d")] * 10
    dates = ["2026-01-01"] * 10 + ["2026-05-01"] * 10
    by = pd.Series([MARKUP, "b"] * 10, name=MARKUP)
    analysis_report(results, tmp_path / "r.html", by=by, dates=dates, classes=by, title=MARKUP)
    page = visit(tmp_path / "r.html")
    assert (page.title(), texts(page)[0], page.locator("#mine").count()) == (MARKUP, text, 0)
    assert page.inner_text("#table .idiom") == "last straw"
    assert page.inner_text("#sarcasm blockquote") == text
    page.click("#groups a.count")
    expect(page.locator("#status")).to_have_text("10 texts")


def test_a_sample_is_fair_and_stated_and_totals_count_every_row(read, tmp_path, monkeypatch):
    monkeypatch.setattr(_table, "_BUDGET", 20_000)
    analysis_report((read(f"Text {n}.") for n in range(2000)), tmp_path / "r.html", themes=None)
    page = (tmp_path / "r.html").read_text("utf-8")
    data = re.search(r'id="rows">(.*?)</script>', page)[1]
    numbers = [row[0] for row in json.loads(data)["rows"]]
    assert 15_000 < len(data) <= 20_000
    assert numbers == sorted(numbers) and sum(numbers) / len(numbers) == pytest.approx(1000, abs=90)
    assert f"sample of {len(numbers)} of the 2,000 rows" in page and ">2,000</a> texts" in page


@pytest.mark.parametrize("results", [[], [Analysis("Guten Tag", skipped="not English")]])
def test_nothing_to_report(visit, tmp_path, results):
    blanks = [None] * len(results)
    analysis_report(results, tmp_path / "r.html", by=blanks, dates=blanks, ratings=blanks)
    assert "no English text" in visit(tmp_path / "r.html").inner_text("main")


def test_a_failure_leaves_the_old_page_and_a_bad_path_costs_no_work(read, tmp_path):
    (tmp_path / "r.html").write_text("old")
    with pytest.raises(InputError):
        analysis_report([read("Ok.")], tmp_path / "r.html", by=["a", "b"])
    assert (tmp_path / "r.html").read_text() == "old"
    with pytest.raises(InputError, match="does not exist"):
        analysis_report(map(pytest.fail, ["read"]), tmp_path / "missing" / "r.html")


def test_the_evaluation_page(visit, tmp_path):
    label = "$x_1$ <i>電池"
    truth, chances = ["no"] * 20 + [label] * 20, [0.1] * 20 + [0.9] * 18 + [0.4, 0.2]
    good = Evaluation(
        truth,
        [label if chance > 0.5 else "no" for chance in chances],
        [(1 - chance, chance) for chance in chances],
        classes=["no", label],
        texts=["text"] * 39 + [MARKUP],
    )
    evaluation_report({"lazy": Evaluation(truth, ["no"] * 40), "good": good}, tmp_path / "e.html")
    page = visit(tmp_path / "e.html")
    assert page.locator(".tile .value").all_inner_texts()[2:] == ["0.950", "1.000"]
    assert "good is ahead of lazy" in page.inner_text(".headlines")
    assert f"The weakest class is “{label}”" in page.inner_text(".headlines")
    assert page.locator("#mistakes blockquote").all_inner_texts() == [MARKUP, "text"]
    assert page.inner_text("#roc figcaption") == f"{label} AUC 1.000"


def test_a_cell_of_twelve_classes_opens_all_its_mistakes(visit, scored):
    page = visit(scored)
    assert "The weakest class is “class number 3”" in page.inner_text(".headlines")
    assert page.evaluate("(m => m.scrollWidth <= m.clientWidth)(document.querySelector('.scroll'))")
    page.click(".matrix a")
    assert page.locator(".opened blockquote:visible").count() == 30


def test_beating_a_constant_guess_is_judged_by_accuracy(tmp_path):
    truth, guesses = ["no"] * 180 + ["yes"] * 20, ["no"] * 130 + ["yes"] * 70
    evaluation_report(Evaluation(truth, guesses), tmp_path / "e.html")  # its macro F1 is higher
    page = (tmp_path / "e.html").read_text("utf-8")
    assert "does worse than always answering “no”" in page and "that guess gets 0.900" in page


@pytest.mark.parametrize(
    ("evaluation", "words"),
    [
        (Evaluation([1, 2, 3, 9], [1.5, 2, 3, 4], regression=True), "Mean absolute error"),
        (Evaluation([True, False], [True, True]), "do not show that the model beats"),
    ],
)
def test_evaluations_without_texts_or_probabilities(tmp_path, evaluation, words):
    evaluation_report(evaluation, tmp_path / "e.html")
    assert words in (tmp_path / "e.html").read_text("utf-8")
