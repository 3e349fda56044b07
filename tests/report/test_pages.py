import json
import re
import shutil

import pytest

from figlang.analysis import Analysis
from figlang.errors import InputError
from figlang.evaluation import Evaluation
from figlang.report import _table, analysis_report, evaluation_report

MARKUP = '</script><!--<b id="mine">"$x_1$" 電池 &amp;'


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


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


def texts(page):
    return page.locator("#table td.text").all_inner_texts()


def test_the_page_opens_with_findings_and_ends_with_the_method(visit, report):
    page = visit(report)
    assert page.locator(".tile").first.inner_text().split()[:4] == [
        "Negative",
        "30%",
        "16",
        "texts",
    ]
    assert "9 Jan 2026 to 9 Dec 2026" in page.inner_text("header")
    assert "Headphones: the negative share rose" in page.inner_text(".headlines")
    assert re.search(r"model test-1\..* 0\.5, .* 0\.65", page.inner_text("footer"))
    links = page.eval_on_selector_all("a", "links => links.map(a => a.hash)")
    assert links and all(page.locator(link).count() == 1 for link in links)


def test_the_table_pages_searches_and_filters(visit, report):
    page = visit(report)
    page.click("#next")
    page.click("#next")
    assert (page.inner_text("#status"), page.is_disabled("#next")) == ("51–54 of 54", True)
    page.fill("#search", "WEEK  batteries")
    assert page.inner_text("#status") == "1–6 of 6"
    page.select_option("#group", "Lamp")
    assert page.inner_text("#status") == "No text matches."
    for nothing in ("witch", "(.*", "\\"):
        page.fill("#search", nothing)
        assert texts(page) == []
    page.fill("#search", "")
    page.select_option("#sentiment", "negative")
    assert texts(page) == ["A smart shade but a nasty cord."]
    page.click("button.search")
    assert len(texts(page)) == 6 and all("died" in text for text in texts(page))


def test_each_kind_of_text_can_be_picked(visit, report):
    page = visit(report)
    kinds = {"Sarcastic": "Wonderful", "Mixed": "A smart", "With an idiom": "That was"}
    for kind, start in (kinds | {"Against its rating": "It devours"}).items():
        page.select_option("#flag", label=kind)
        assert [text[: len(start)] for text in texts(page)] == [start]


def test_sorting_keeps_blanks_last(visit, report):
    page = visit(report)
    page.click("th[data-key=sarcasm] button")
    assert texts(page)[0] == "Wonderful, it exploded."
    page.click("th[data-key=sarcasm] button")
    page.click("#next")
    page.click("#next")
    assert texts(page)[-2:] == ["Wonderful, it exploded.", ""]


def test_worn_out_metaphors_show_on_request(visit, report):
    page = visit(report)
    page.fill("#search", "devours")
    line = "mark => getComputedStyle(mark).textDecorationLine"
    assert page.eval_on_selector("#table .metaphor", line) == "underline"
    for shown in (False, True):
        page.set_checked("#worn", shown)
        assert page.locator("#metaphors th", has_text="take").is_visible() == shown
        assert (page.eval_on_selector("#table .worn", line) == "underline") == shown


def test_it_fits_a_phone_and_prints_without_controls(visit, report):
    page = visit(report)
    page.set_viewport_size({"width": 320, "height": 640})
    page.eval_on_selector_all("details", "all => all.forEach(one => one.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.emulate_media(media="print")
    assert page.is_hidden("#search") and page.is_visible("#trend .wide svg")


def test_users_text_stays_text(visit, read, tmp_path):
    text = f"😀 The last straw {MARKUP}"
    results = [read(text, "negative", sarcasm=0.9, idiom="last straw"), read("Half \ud83d")] * 10
    dates = ["2026-01-01"] * 10 + ["2026-05-01"] * 10
    by = [MARKUP, "b"] * 10
    analysis_report(results, tmp_path / "r.html", by=by, dates=dates, title=MARKUP)
    page = visit(tmp_path / "r.html")
    assert (page.title(), texts(page)[0], page.locator("#mine").count()) == (MARKUP, text, 0)
    assert page.inner_text("#table .idiom") == "last straw"
    assert page.inner_text("#sarcasm blockquote") == text
    assert page.inner_text(".multiples b") == MARKUP


def test_a_long_text_is_folded_and_a_cut_is_stated(visit, read, tmp_path):
    analysis_report(
        [read("word " * 4000 + "the last straw", idiom="last straw")], tmp_path / "r.html"
    )
    page = visit(tmp_path / "r.html")
    page.click("button.more")
    assert "the first 20,000 characters" in texts(page)[0]
    assert page.inner_text("#idioms mark") == "last straw"


def test_a_sample_is_fair_and_stated_and_totals_count_every_row(read, tmp_path, monkeypatch):
    monkeypatch.setattr(_table, "_BUDGET", 20_000)
    analysis_report((read(f"Text {n}.") for n in range(2000)), tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text("utf-8")
    data = re.search(r'id="rows">(.*?)</script>', page)[1]
    numbers = [row[0] for row in json.loads(data)]
    assert 19_900 < len(data) <= 20_001
    assert numbers == sorted(numbers) and sum(numbers) / len(numbers) == pytest.approx(1000, abs=90)
    assert f"sample of {len(numbers)} of the 2,000 rows" in page and "2,000 texts" in page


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
    assert f"take “{label}” for “no”" in page.inner_text(".headlines")
    assert page.locator("#mistakes blockquote").all_inner_texts() == [MARKUP, "text"]
    assert label in page.locator("#confusion text").all_text_contents()
    assert f"ROC for the class {label}" in page.locator("#roc text").all_text_contents()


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
