import datetime as dt
import gc
import random
import subprocess
import sys

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from figlang.analysis import Analysis, Mark, Results
from figlang.errors import InputError
from figlang.findings import Share, Totals, _phrases, _rows, excerpt, summarize, summary_tables


@pytest.fixture(scope="module")
def findings(shop):
    return summarize(**shop)


@pytest.fixture(scope="module")
def themed(depot):
    return summarize(**depot)


@pytest.mark.parametrize("counts", [(0, 7), (3, 3), (16, 53), (1, 100_000)])
def test_intervals_are_wilsons(counts):
    expected = binomtest(*counts).proportion_ci(method="wilson")
    assert (Share(*counts).low, Share(*counts).high) == pytest.approx(tuple(expected), abs=1e-7)


def test_shares_leave_out_skipped_texts(findings):
    assert (findings.rows, findings.skipped) == (54, {"empty": 1})
    assert (findings.negative, findings.neutral, findings.positive) == ((16, 53), (1, 53), (36, 53))
    assert (findings.mixed, findings.sarcastic.share) == ((1, 53), (1, 53))


def test_inflections_and_companions_make_one_phrase(findings):
    (phrase,) = findings.phrases
    assert phrase.text in ("battery died", "batteries died")
    assert (phrase.negative, phrase.group, phrase.related) == ((12, 12), "Headphones", [])
    assert phrase.rows == [row for first in range(24, 48, 4) for row in (first, first + 1)]
    quote = phrase.quotes[0]
    assert [quote.text[start:end] for start, end, _ in quote.marks] == ["battery died"]
    assert (quote.row, quote.date, quote.rating) == (24, dt.date(2026, 7, 9), 1)


def test_a_group_of_three_does_not_top_the_list(findings):
    ranked = [(group.name, group.negative) for group in findings.groups]
    assert ranked == [("Headphones", (12, 24)), ("Lamp", (1, 26)), ("Fryer", (3, 3))]


def test_a_table_of_totals_and_the_findings_count_alike(shop, findings):
    totals = Totals("product")
    for start in range(0, 54, 9):
        batch = pa.record_batch({"product": shop["by"][start : start + 9].tolist()})
        totals.add(batch, shop["results"][start : start + 9])
    rows = {row["product"]: row for row in totals.to_arrow().to_pylist()}
    assert {name: (r["negative"], r["texts"] - r["skipped"]) for name, r in rows.items()} == {
        group.name: group.negative for group in findings.groups
    }


def test_no_trend_is_claimed_from_a_few_dozen_texts(findings):
    assert (findings.shifts, findings.spikes) == ([], [])


def test_one_text_praises_one_theme_and_complains_of_another(depot, themed):
    counts = {t.name: (t.size, t.negative.part, t.positive.part) for t in themed.themes}
    assert counts == {
        "delivery": (120, 120, 0),
        "zip": (60, 60, 0),
        "price": (20, 20, 0),
        "fit": (1200, 0, 1200),
        "colour": (1000, 0, 1000),
    }
    assert (len(themed.row_themes), themed.row_themes[0]) == (1200, "delivery")
    assert "delivery" in themed.themes[0].quotes["negative"][0].text
    assert not hasattr(depot["themes"], "themes_")  # the caller's model is left as it was


def test_a_new_theme_a_spike_and_a_group_are_told_apart(themed):
    delivery, zip_, price = (theme.complaints for theme in themed.themes[:3])
    assert (delivery.groups, delivery.shift, delivery.spikes) == ([("shop", "North")], None, [])
    assert (zip_.shift.before, zip_.shift.after, zip_.spikes) == ((0, 800), (60, 400), [])
    assert (price.shift, [(s.period.label, s.texts) for s in price.spikes]) == (
        None,
        [("Mar 2026", 20)],
    )
    assert (themed.shifts[0].since.label, themed.shifts[0].theme) == ("Sep 2026", "zip")
    assert "Complaints about “zip” are new since Sep 2026. 0 of 800 texts before" in str(themed)


def test_a_fitted_model_sorts_other_texts_as_it_is(depot, themed):
    later = summarize(depot["results"][-100:], themes=themed.theme_model)
    assert later.row_themes == themed.row_themes[-100:]
    assert "price" not in [theme.name for theme in later.themes]


def test_the_summary_has_a_table_for_each_column(themed):
    tables = summary_tables(themed)
    assert tables["By shop"].to_pylist()[0] == {
        "Group": "North",
        "Texts": 600,
        "Negative": 158,
        "Negative share": 158 / 600,
        "Sarcastic": 0,
    }
    assert len(tables["By till"]) == 2 and len(tables["Over time, by month"]) == 12


def test_classes_are_followed_by_group_and_period(read):
    classes = ["urgent" if n % 2 and n > 100 else "routine" for n in range(200)]
    dates = [dt.date(2026, 1 + n // 50, 1) for n in range(200)]
    found = summarize(
        [read("Ok.")] * 200, by=["a", "b"] * 100, dates=dates, classes=classes, themes=None
    )
    assert found.classes["urgent"].by_period == [(0, 50), (0, 50), (25, 50), (25, 50)]
    assert "“urgent” is commonest for b. 50% (50 of 100), against 0%" in str(found)


def shares(read, **groups):
    kinds = {kind: read("Ok.", kind) for kind in ("negative", "neutral")}
    rows = [
        (kinds["negative" if n < part else "neutral"], name.strip("_") and name)
        for name, (part, whole) in groups.items()
        for n in range(whole)
    ]
    results, by = zip(*rows, strict=True)
    return [h.claim for h in summarize(results, by=by, themes=None).headlines[1:]]


def test_a_named_group_is_above_the_rest_by_enough_to_matter(read):
    assert shares(read, a=(900, 1000), b=(300, 1000), c=(100, 1000)) == [
        "Texts are most often negative for a."
    ]
    assert shares(read, a=(2700, 5000), b=(2500, 5000)) == []  # certain, but small
    assert shares(read, _=(90, 100), b=(10, 100)) == []  # blank


def test_a_burst_of_texts_is_a_spike_in_volume(read):
    days = [day for day in range(1, 10) for _ in range(90 if day == 5 else 20)]
    dates = [dt.date(2026, 1, day) for day in days]
    found = summarize([read("Ok.")] * len(days), dates=dates, themes=None)
    assert [(s.period.start.day, s.texts, s.expected) for s in found.volume_spikes] == [(5, 90, 20)]


def test_the_period_can_be_chosen(shop):
    periods = summarize(**shop, period="year").periods
    assert [(p.label, p.end, p.negative) for p in periods] == [
        ("2026", dt.date(2026, 12, 31), (12, 48))
    ]
    with pytest.raises(InputError, match="not one of day, week"):
        summarize(**shop, period="hour")


def test_noise_makes_no_findings(read):
    lots = random.Random(1)
    nouns = ["lid", "cable", "box", "strap", "screen", "handle", "button", "wheel", "filter"]
    results = [
        read(f"The {lots.choice(nouns)} arrived.", lots.choice(["negative", "neutral"]))
        for _ in range(600)
    ]
    dates = [dt.date(2026, 1, 1) + dt.timedelta(lots.randrange(365)) for _ in results]
    found = summarize(results, by=lots.choices("ABCDE", k=600), dates=dates, themes=None)
    assert [line.topic for line in found.headlines] == ["overview"]


@pytest.mark.parametrize(
    ("days", "unit"),
    [(20, "day"), (140, "week"), (700, "month"), (3000, "quarter"), (9000, "year")],
)
def test_periods_suit_the_span_whatever_a_stray_date(read, days, unit):
    dates = [dt.date(2000, 1, 3) + dt.timedelta(n * days // 499) for n in range(499)]
    periods = summarize([read("Ok.")] * 500, dates=[*dates, "1970-01-01"], themes=None).periods
    assert ({p.unit for p in periods}, sum(p.negative.whole for p in periods)) == ({unit}, 500)


def test_contradictions_need_a_clear_rating_and_a_clear_text(read, findings):
    assert (findings.contradictions.share, findings.agreement.share) == ((1, 52), (50, 51))
    assert findings.notes[-1] == 'No rating in 1 row of "stars".'
    results = [read("Lovely.", "positive", sure=sure) for sure in (0.9, 0.9, 0.9, 0.6)]
    found = summarize(results, ratings=["4/10", "5/10", "★☆☆☆☆", "1/10"]).contradictions
    assert (found.share, len(found.quotes)) == ((2, 4), 1)


def test_a_doubtful_scale_is_stated(read):
    assert "read as out of 5" in summarize([read("Ok.")] * 2, ratings=[1, 3]).notes[0]


def test_surface_sentiment_is_vaders(findings):
    assert [quote.text for quote in findings.misleading.quotes] == ["Wonderful, it exploded."]


def test_worn_out_metaphors_are_set_apart_but_counted(findings):
    assert [m.text for m in findings.metaphors] == ["devour"]
    assert [m.text for m in findings.worn_out_metaphors] == ["take"]
    assert findings.domains == [("food", {"devour": 1})]
    fryer = findings.groups[-1]  # 3 + 5 + 6 words
    assert (fryer.metaphors_per_1000, fryer.idioms_per_1000) == (2000 / 14, 1000 / 14)


def test_literal_idioms_do_not_count(read):
    text = "It is in the bag."
    uses = [read(text, idiom="in the bag", figurative=figurative) for figurative in (True, False)]
    assert [(i.text, i.uses) for i in summarize(uses).idioms] == [("in the bag", 1)]


def test_only_documents_are_compared_by_metaphor(read):
    plain, vivid = read("word " * 100), read("word " * 99 + "burns", metaphors=["burns"])
    given = {"results": [plain] * 30 + [vivid] * 30, "by": ["a.txt"] * 30 + ["b.txt"] * 30}
    assert "densest" not in str(summarize(**given, themes=None))
    found = summarize(**given, documents=True, themes=None)
    assert "densest in b.txt, and sparsest in a.txt. 10.0 and 0.0 per 1,000" in str(found)


def test_batches_and_pruning_change_no_count(shop, findings, monkeypatch):
    monkeypatch.setattr(_rows, "_BATCH_CHARACTERS", 700)
    monkeypatch.setattr(_phrases, "_MOST_COUNTED", 16)
    streamed = shop | {"results": iter(shop["results"]), "method": shop["results"].method}
    assert summarize(**streamed) == findings


def test_results_are_not_kept(read, monkeypatch):
    monkeypatch.setattr(_rows, "_BATCH_CHARACTERS", 3000)
    alive = []

    def stream():
        yield from (read(f"Unkept {n} leaks.", "negative", sarcasm=0.9) for n in range(500))
        alive.extend(o for o in gc.get_objects() if type(o) is Analysis and "Unkept" in o.text)

    assert summarize(stream(), themes=None).texts == 500
    assert len(alive) < 100


def test_ambiguous_dates_fail_before_any_text_is_read(read):
    dates = pd.Series(["01/02/2026"], name="created")
    results = iter([read("Ok.")])
    with pytest.raises(InputError, match=r'"created".*day or the month'):
        summarize(results, dates=dates)
    assert summarize(results, dates=dates, date_order="mdy").periods[0].start == dt.date(2026, 1, 2)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"by": ["a"]}, "by has 1 value for 2 texts"),
        ({"ratings": [1, 2, 5]}, "ratings has 3 values for 2 texts"),
        ({"by": "ab"}, "not a column"),
        ({"dates": pd.DataFrame({"a": [1, 2]})}, "not a column"),
        ({"by": pd.DataFrame([[1, 2]] * 2, columns=["a", "a"])}, "each one once"),
        ({"themes": "luggage"}, "a mapping from names to examples"),
        ({"by": pd.Series(["a", "b"], [1, 0])}, "different index"),
    ],
)
def test_columns_must_match_the_texts(read, columns, message):
    with pytest.raises(InputError, match=message):
        summarize(Results([read("Ok.")] * 2, {}, pd.RangeIndex(2)), **columns)


def test_texts_are_not_results():
    with pytest.raises(InputError, match=r"figlang\.analyze"):
        summarize(["Ok."])


def test_blank_and_numbered_groups(read):
    groups = summarize([read("Ok.")] * 3, by=pa.array([0, None, 0])).groups
    assert [(group.name, group.negative.whole) for group in groups] == [("0", 2), ("(blank)", 1)]


def test_headlines_cannot_drive_a_terminal(read):
    results = [read("Ok.", "negative")] * 30 + [read("Ok.")] * 30
    assert r"for \x1b[2J." in str(summarize(results, by=["\x1b[2J"] * 30 + ["b"] * 30))


@given(st.text("ab ", max_size=400), st.text("ab ", max_size=400))
def test_an_excerpt_keeps_its_span(before, after):
    span = (len(before), len(before) + 4, Mark("idiom", ""))
    text, [(start, end, _)] = excerpt(f"{before}SPAN{after}", [span], len(before))
    assert (text[start:end], len(text) <= 282) == ("SPAN", True)


def test_findings_need_no_template_or_chart_library():
    program = (
        "import sys, figlang; from figlang.analysis import Analysis;"
        "print(figlang.report.summarize([Analysis('Ok.', 'neutral')], dates=['2026-01-01']));"
        "assert not {'jinja2', 'matplotlib'} & set(sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).startswith(b"0 of 1 text")
