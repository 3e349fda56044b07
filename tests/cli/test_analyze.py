import io
import json
import re
import sys
from pathlib import Path

import pandas as pd
import pytest

import figlang
from figlang.analysis import Analysis, Metaphor, Simile
from figlang.cli import _view
from figlang.distributed import AnalysisTask

BEANS = "She spilt the beans about the party."
EVERY_WORD = ("--metaphor-threshold", "0", "--all-words")


def plain(screen):
    return re.sub(r"\x1b\[[\d;]*m", "", screen)


def test_a_pipe_gets_json_lines_with_the_same_results_as_python(run):
    ran = run("analyze", "--text", BEANS, "--text", "")
    row, empty = ran.rows
    expected = json.loads(json.dumps(figlang.analyze(BEANS).to_dict()))
    del expected["probabilities"]
    assert {name: row[name] for name in expected} == expected
    assert (empty["skipped"], empty["sarcasm"], ran.err) == ("empty", None, "")


def test_the_input_columns_come_first_and_unchanged(run, read_csv):
    Path("in.csv").write_text("id;Sentiment;Review\n007;NA;Late, again.\n008;;\n009;x;=1+1\n")
    ran = run("analyze", "in.csv", "-o", "out.csv")
    rows = read_csv("out.csv")
    assert list(rows[0])[:5] == ["id", "Sentiment", "Review", "figlang_sentiment", "polarity"]
    assert [list(row.values())[:3] for row in rows] == [
        ["007", "NA", "Late, again."],
        ["008", "", ""],
        ["009", "x", "'=1+1"],
    ]
    assert ran.err == 'Reading texts from the column "Review".\nWrote 3 rows to out.csv.\n'
    run("analyze", "in.csv", "-o", "out.csv", "--verbatim")
    assert read_csv("out.csv")[2]["Review"] == "=1+1"


def test_standard_input_is_read_by_line(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"It is fine.\n\nIt broke.\n")))
    rows = run("analyze", "-").rows
    assert [(row["line"], row["text"]) for row in rows] == [(1, "It is fine."), (3, "It broke.")]


def test_a_folder_as_output_reads_back_as_parquet(run):
    run("analyze", "few.csv", "-o", "out/")
    assert pd.read_parquet("out")["id"].tolist() == [f"{n:04}" for n in range(1, 25)]


def test_a_file_with_no_rows_gives_a_header(run):
    Path("none.csv").write_text("id,text\n")
    assert run("analyze", "none.csv", "-o", "out.csv").status == 0
    assert Path("out.csv").read_text("utf-8-sig").startswith("id,text,sentiment,")
    for options in ([], ["--spans"], ["--totals"]):
        assert run("analyze", "none.csv", *options, terminal=True).status == 0


def test_spans_name_their_row_and_sentence_but_do_not_repeat_the_text(run):
    Path("in.csv").write_text(f"id,text\na,Fine.\nb,It is late. {BEANS}\n")
    (row,) = (row for row in run("analyze", "in.csv", "--spans").rows if row["kind"] == "idiom")
    assert "text" not in row
    assert (row["id"], row["row"], row["start"], row["sentence"]) == ("b", 2, 16, BEANS)
    assert (row["span"], row["lemma"]) == ("spilt the beans", "spill the beans")


@pytest.mark.parametrize("unit", ["sentence", "paragraph", "file"])
def test_totals_give_rates_per_1000_words_by_file(run, unit):
    Path("books").mkdir()
    Path("books/a.txt").write_text("The cat sat down. It had 4 legs.\n\nThen it left.\n")
    Path("books/b.txt").write_text("We went home.\n")
    rows = run("analyze", "books", "--totals", "--unit", unit, *EVERY_WORD).rows
    texts = {"sentence": 3, "paragraph": 2, "file": 1}[unit]
    assert [(Path(row["file"]).name, row["texts"]) for row in rows] == [
        ("a.txt", texts),
        ("b.txt", 1),
    ]
    assert (rows[1]["words"], rows[1]["metaphors"], rows[1]["idioms"]) == (3, 3, 0)
    assert (rows[1]["metaphors_per_1000_words"], rows[1]["idioms_per_1000_words"]) == (1000, 0)


def test_idioms_come_from_the_users_own_list(run):
    Path("mine.csv").write_text("idiom,meaning\nfeed the ducks,waste time\n")
    text = ("--text", f"He fed the ducks. {BEANS}")
    found = run("analyze", *text, "--idioms", "mine.csv").rows[0]["idioms"]
    assert [use["meaning"] for use in found] == ["waste time"]
    assert (
        len(run("analyze", *text, "--idioms=builtin", "--idioms=mine.csv").rows[0]["idioms"]) == 2
    )


def test_the_screen_highlights_spans_and_names_them(run):
    screen = run("analyze", "--text", "Pigeon flies", *EVERY_WORD, terminal=True).out
    assert re.search(r"\x1b\[[\d;]*4;33mflies\x1b\[0m", screen)  # underlined and yellow
    assert re.search(r"metaphor Pigeon.*, flies", plain(screen))


@pytest.mark.parametrize(
    "command", [["analyze"], ["analyze", "--spans", *EVERY_WORD], ["features"], ["predict"]]
)
def test_the_screen_shows_control_characters_and_markup_inertly(run, model, command):
    text = "It is \x1b]0;x\x07 [red]so[/red] :smile: \u202e\x9b 👨‍👩‍👧"
    Path("in.jsonl").write_text(json.dumps({"text": text}))
    words = [*command, model] if command == ["predict"] else command
    screen = plain(run(*words, "in.jsonl", terminal=True).out)
    assert not re.search("[\x1b\x07\u202e\x9b]", screen)
    for piece in (r"\x1b]0;x\x07", "[red]so[/red]", ":smile:", "👨‍👩‍👧"):
        assert piece in screen


def test_the_screen_names_every_figure_and_the_freshest_metaphor_first(capsys):
    metaphors = [
        Metaphor(0, 4, "Time", 0.9, "NOUN", 0.1, "money"),
        Metaphor(5, 10, "limps", 0.5, "VERB", 0.9, "body"),
    ]
    similes = [Simile(11, 22, "like a mule", "mule", 0.9)]
    scores = ("Time limps like a mule.", "negative", -2, 0, 0)
    _view.show_readings([Analysis(*scores, metaphors=metaphors, similes=similes, hyperbole=0.8)])
    notes = [line.strip() for line in plain(capsys.readouterr().out).splitlines()[1:]]
    assert notes == ["hyperbole 0.80", "simile like a mule", "metaphor limps (body), Time"]


def test_spans_on_the_screen_stand_in_their_context(run):
    screen = plain(run("analyze", "--text", BEANS, "--spans", terminal=True).out)
    assert "She [spilt the beans] about the party." in screen


def test_quotes_are_scored_only_on_request(run):
    text = ("--text", "Thanks, it works.\n\n> The lamp is broken and I hate it.")
    (own,), (whole,) = (run("analyze", *text, *more).rows for more in ([], ["--whole-text"]))
    assert (own["n_words"], whole["n_words"]) == (3, 11)


def test_the_screen_shows_the_first_texts_and_totals_of_all(run):
    screen = plain(run("analyze", "few.csv", terminal=True).out)
    assert "first 20 of 24 texts" in screen
    assert "of 24 texts" in screen.partition("Findings")[2]
    assert re.search(r"few\.csv +24 ", screen)


def test_the_report_names_the_groups_and_the_model(run):
    columns = ("--by", "Product", "--date", "created", "--rating", "stars")
    assert run("analyze", "few.csv", *columns, "-o", "report.html").status == 0
    page = Path("report.html").read_text("utf-8")
    assert "Robot vacuum" in page
    assert figlang.Analyzer().method["model"] in page


def test_several_outputs_come_from_one_pass(run, read_csv, monkeypatch):
    compute, seen = AnalysisTask.compute, []

    def counting(task, texts, threads):
        seen.extend(texts)
        return compute(task, texts, threads)

    monkeypatch.setattr(AnalysisTask, "compute", counting)
    ran = run("analyze", "few.csv", "--by=product", "-o=a.csv", "-o=a.html", "-o=a.xlsx", "-o", "-")
    assert len(seen) == len(ran.rows) == len(read_csv("a.csv")) == 24
    assert "Continuing" not in ran.err
    assert sorted(path.name for path in Path().glob("*a.*")) == ["a.csv", "a.html", "a.xlsx"]


def test_saved_themes_sort_another_file_alike(run):
    first = run("analyze", "reviews.csv", "--themes=auto", "-o=themes.figlang", "-o", "-").rows
    again = run("analyze", "few.csv", "--themes=themes.figlang").rows
    assert [row["theme"] for row in again] == [row["theme"] for row in first[:24]]
    assert any(row["theme"] for row in again)


def test_own_themes_come_from_a_table_of_examples(run):
    Path("mine.csv").write_text(
        "Theme,Example\npower,The battery died.\n,It will not charge.\npost,The parcel came late.\n"
    )
    texts = ("--text", "The battery died again.", "--text", "My parcel came so late.", "--text", "")
    rows = run("analyze", *texts, "--themes", "mine.csv").rows
    assert [row["theme"] for row in rows] == ["power", "post", None]
    assert '"example"' in run("analyze", *texts, "--themes", "few.csv").mistake


def test_a_workbook_sums_up_by_each_column_and_the_period_chosen(run):
    options = ("--by=product", "--by=stars", "--date=created", "--period=quarter")
    assert run("analyze", "few.csv", *options, "-o", "out.xlsx").status == 0
    rows, summary = pd.read_excel("out.xlsx", None, header=None, engine="calamine").values()
    cells = " ".join(map(str, summary.to_numpy().flat))
    assert (len(rows), "Robot vacuum" in cells, "stars" in cells) == (25, True, True)
    assert re.search(r"Q\d 20\d\d", cells)


def test_too_many_rows_for_a_sheet_are_refused_before_any_work(run, monkeypatch):
    monkeypatch.setattr("figlang.tables._excel._MAX_ROWS", 10)
    monkeypatch.delattr(AnalysisTask, "read")
    assert "at most 10 rows" in run("analyze", "few.csv", "-o", "out.xlsx").mistake


def test_totals_by_two_columns_count_each_combination(run):
    Path("in.csv").write_text("shop,item,text\nA,x,Fine.\na,x,Good.\nA,y,Bad.\nB,x,Ok.\n")
    rows = run("analyze", "in.csv", "--totals", "--by", "shop", "--by", "item").rows
    counts = [(row["shop"], row["item"], row["texts"]) for row in rows]
    assert counts == [("A", "x", 2), ("A", "y", 1), ("B", "x", 1)]


def test_a_report_names_no_folder_of_this_machine(run, folder):
    Path("mine.csv").write_text("idiom,meaning\nfeed the ducks,waste time\n")
    inputs = [folder / "few.csv", folder / "reviews.csv", "--idioms", folder / "mine.csv"]
    assert run("analyze", *inputs, "-o", "report.html").status == 0
    page = Path("report.html").read_text("utf-8")
    assert ("reviews.csv" in page, folder.name in page) == (True, False)


def test_standard_input_is_never_replaced(run, monkeypatch):
    with Path("few.csv").open() as file:
        monkeypatch.setattr(sys, "stdin", file)
        assert "one of the inputs" in run("analyze", "-", "-o", "few.csv").mistake


def test_an_ambiguous_date_needs_its_order(run):
    Path("in.csv").write_text("day,text\n01/02/2024,It broke.\n")
    words = ("analyze", "in.csv", "--date", "day", "-o", "report.html")
    assert "--date-order" in run(*words).mistake
    assert run(*words, "--date-order", "dmy").status == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "--text"),
        ("few.csv --text hi", "not both"),
        ("missing.csv", "No file matches missing.csv"),
        ("few.csv --column reveiw", 'Pass --column "review"'),
        ("few.csv -o few.csv", "one of the inputs"),
        ("few.csv -o out.docx", ".xlsx"),
        ("few.csv -o no/out.csv", "does not exist"),
        ("few.csv -o few.csv/", "Cannot make the folder"),
        ("few.csv --by product", "--totals"),
        ("few.csv --date created -o out.csv", "report.html"),
        ("few.csv --spans -o out.html", "make tables"),
        ("few.csv --period month -o out.html", "--date"),
        ("few.csv --unit word", "paragraph"),
        ("few.csv --metaphor-threshold 7", "from 0 to 1"),
        ("few.csv --jobs 0", "cannot be 0"),
        ("few.csv --model nowhere", "not a usable model"),
        ("few.csv --nonsense", "--help"),
    ],
)
def test_a_mistake_is_one_line_and_writes_nothing(run, folder, words, cause):
    assert cause in run("analyze", *words.split()).mistake
    assert sorted(path.name for path in folder.iterdir()) == ["few.csv", "reviews.csv"]
