import datetime as dt
import json
import textwrap
import zipfile

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from figlang.errors import InputError
from figlang.tables import map_table, open_table

RECORDS = [{"id": 1, "text": "Late"}, {"id": 2, "text": "Fine"}]
COLUMNS = {"id": [1, 2], "text": ["Late", "Fine"]}
PARAGRAPHS = [
    "The rain had been drumming on the roof since well before dawn, and the whole house smelled "
    "of wet wool and old smoke. Nobody had thought to bring the washing in from the yard.",
    "By noon the river was a well-fed animal, shouldering its way under the bridge and carrying "
    "off whatever the winter had left along the banks. We watched it go.",
]


@pytest.mark.parametrize("suffix", ["json", "jsonl"])
@pytest.mark.parametrize(
    "content",
    [
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2),
        "\n\n".join(map(json.dumps, RECORDS)),
        json.dumps({"count": 2, "result": {"rows": RECORDS}}, indent=2),
        json.dumps(COLUMNS, indent=2),
        json.dumps({"id": {"0": 1, "1": 2}, "text": {"0": "Late", "1": "Fine"}}, indent=2),
        json.dumps({"columns": ["id", "text"], "data": [[1, "Late"], [2, "Fine"]]}, indent=2),
    ],
)
def test_json_in_every_shape(content, suffix, save, load):
    assert load(save(f"a.{suffix}", content)) == COLUMNS


def test_late_keys_mixed_types_and_long_ids_survive(save, load):
    last = {"id": 2**70, "n": "x", "late": {"a": [1]}}
    lines = ['{"id": 1, "n": 1}'] * 3000 + [json.dumps(last)]
    columns = load(save("a.jsonl", "\n".join(lines)))
    assert {name: values[-1] for name, values in columns.items()} == last
    assert [values[0] for values in columns.values()] == [1, 1, None]


def test_a_broken_record_is_named_by_its_line(save):
    with pytest.raises(InputError, match="line 3, is not valid JSON"):
        open_table(save("a.jsonl", '{"text": "a"}\n\n{"text": "b\n'))


@pytest.mark.parametrize(
    "content",
    [
        '{"id": 1, "data": {"text": "Late"}}\n{"id": 2, "data": {"text": "Fine"}}',
        json.dumps({"data": RECORDS}),
    ],
)
def test_a_dotted_name_reaches_nested_text(content, save):
    with open_table(save("a.json", content)) as table:
        assert table.text_column("data.Text") == table.text_column()
        assert table.read(table.text_column()) == [["Late", "Fine"]]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("id,Review Text,title\n1,It broke,Not what I hoped\n", "Review Text"),
        ("when,q7,city\n2024-01-02,It broke on the first day,New York\n", "q7"),
        ("review,words\n17,It broke on the first day\n", "words"),
        ("id,comment\n", "comment"),
    ],
)
def test_the_obvious_text_column_is_found_and_named(content, expected, save, notices):
    assert open_table(save("a.csv", content), notify=notices.append).text_column() == expected
    assert notices == [f'Reading texts from the column "{expected}".']


def test_errors_list_the_columns_inertly(save):
    table = open_table(save("a.csv", "id,pros,cons\x1b\n1,It is very cheap,It is far too loud\n"))
    with pytest.raises(InputError, match=r'name= with one of "cons\\x1b", "pros"\.'):
        table.text_column()
    with pytest.raises(InputError, match=r'no column "pro"; it has "id", .* Pass by="pros"\.'):
        table.find_column("pro", "by")
    assert table.text_column(exclude=["pros"]) == "cons\x1b"


def test_a_workbook_keeps_its_values_and_asks_for_a_sheet(tmp_path, load):
    book = openpyxl.Workbook()
    day = dt.date(2024, 1, 31)
    for row in (["Reviews"], [], [None, "id", "text", "day"], [None, "007", "Late", day]):
        book.active.append(row)
    book.active.append([None, 12, "#N/A", None])
    book.create_sheet("Read me").append(["Exported on Monday"])
    book.save(path := tmp_path / "a.xlsx")
    assert load(path) == {"id": ["007", 12], "text": ["Late", "#N/A"], "day": [day, None]}
    other = book.create_sheet("March")
    other.append(["text"])
    other.append(["Fine"])
    book.save(path)
    with pytest.raises(InputError, match='several sheets: "Sheet", "Read me", "March"'):
        load(path)
    assert load(path, sheet="march") == {"text": ["Fine"]}


def test_a_workbook_is_read_as_its_sheet_shows_it(tmp_path, load, notices):
    sheet = openpyxl.Workbook().active
    times = [dt.datetime(2025, 5, 1, hour) for hour in (0, 8, 9)]
    sheet.append([])
    sheet.append([None, "shop", "pay", "text", "zip", "when"])
    for shop, text, time in zip(("East", None, None), ("a", "unseen", "c"), times, strict=True):
        sheet.append([None, shop, 40_000, text, 501, time])
        sheet.cell(sheet.max_row, 5).number_format = "00000"
    sheet.merge_cells("B3:B5")
    sheet.row_dimensions[4].hidden = sheet.column_dimensions["C"].hidden = True
    sheet.parent.save(tmp_path / "a.xlsx")
    expected = {"shop": ["East"] * 2, "text": ["a", "c"], "zip": ["00501"] * 2, "when": times[::2]}
    assert load(tmp_path / "a.xlsx") == expected
    assert ["1 hidden row" in notices[0], "1 hidden column" in notices[1]] == [True, True]


def test_hidden_cells_of_an_opendocument_sheet_are_left_out(tmp_path, load):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    hidden = 'table:visibility="collapse"'
    rows = "".join(
        f"<table:table-row {state}>{cell.format('pay')}{cell.format(text)}</table:table-row>"
        for text, state in (("text", ""), ("unseen", hidden), ("Late", ""))
    )
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        table = f'<table:table table:name="One"><table:table-column {hidden}/>{rows}</table:table>'
        book.writestr("content.xml", table)
    assert load(tmp_path / "a.ods") == {"text": ["Late"]}


def test_parquet_keeps_what_its_writers_store_in_other_ways(tmp_path, load):
    never, path = dt.datetime(9999, 12, 31), tmp_path / "a.parquet"
    columns = {"text": ["café".encode()], "photo": [b"\xff"], "until": [never]}
    pq.write_table(
        pa.table(columns), path, use_deprecated_int96_timestamps=True, store_schema=False
    )
    assert load(path) == columns | {"text": ["café"]}
    pd.DataFrame({"text": ["a", "b"]}, pd.RangeIndex(7, 11, 2, name="id")).to_parquet(path)
    assert load(path) == {"id": [7, 9], "text": ["a", "b"]}


def test_partitions_are_columns_and_a_log_is_not_data(save, tmp_path, load):
    table = pa.table({"text": ["Late", "Fine"], "shop": ["a b", None]})
    pq.write_to_dataset(table, tmp_path / "in", partition_cols=["shop"])
    save("in/_delta_log/0.json", '{"add": {}}')
    columns = load(tmp_path / "in")
    assert dict(zip(columns["text"], columns["shop"], strict=True)) == {"Late": "a b", "Fine": None}
    save("in/_delta_log/1.json", '{"remove":{}}')
    with pytest.raises(InputError, match="keeps deleted rows"):
        load(tmp_path / "in")


@pytest.mark.parametrize("source", ["in", "in/a.csv"])
@pytest.mark.parametrize("output", ["in/out.csv", "in/out.xlsx", "in/0.parquet"])
def test_an_earlier_output_among_the_inputs_is_left_out(source, output, save, tmp_path, load):
    def score(batch, start):
        return batch.append_column("score", pa.array([1] * len(batch)))

    save("in/a.csv", "id,text\n1,Late\n2,Fine\n")
    map_table(open_table(tmp_path / source), score, tmp_path / output, job="")
    assert load(tmp_path / "in")["text"] == ["Late", "Fine"]
    assert map_table(open_table(tmp_path / "in"), score, tmp_path / output, job="") == 2


def test_files_line_up_by_column_name(save, tmp_path, load):
    save("in/a.csv", "id,text\n007,Late\n")
    save("in/.hidden.csv", "id,text\n1,Unseen\n")
    pq.write_table(pa.table({"Text": ["Fine"], "id": [8], "file": ["x"]}), tmp_path / "in/b.pq")
    expected = {
        "figlang_file": [str(tmp_path / "in/a.csv"), str(tmp_path / "in/b.pq")],
        "id": ["007", 8],
        "text": ["Late", "Fine"],
        "file": [None, "x"],
    }
    assert load(tmp_path / "in") == load(tmp_path / "in/*") == expected
    save("in/c.csv", "id,body\n9,Slow\n")
    with pytest.raises(InputError, match=r'c\.csv has no column "text"'):
        open_table(tmp_path / "in").text_column()


def test_a_list_of_short_texts_is_read_by_line(save, load, notices):
    texts = ["love waiting in the rain for a bus that never comes", "meh", "Fine, thanks.", "[ok]"]
    assert load(save("a.txt", "\n".join(texts))) == {"line": [1, 2, 3, 4], "text": texts}
    assert "by line" in notices[0]


@pytest.mark.parametrize("width", [35, 70, 100, 1000])
@pytest.mark.parametrize("unit", [None, "paragraph", "sentence", "file"])
def test_wrapping_never_changes_the_texts(width, unit, save, load):
    def split(text):
        return [(0, text.index(". ") + 1), (text.index(". ") + 2, len(text))]

    path = save("a.txt", "\n\n".join(textwrap.fill(text, width) for text in PARAGRAPHS))
    expected = {
        "sentence": [text[start:end] for text in PARAGRAPHS for start, end in split(text)],
        "file": ["\n\n".join(PARAGRAPHS)],
    }
    assert load(path, unit=unit, split_sentences=split)["text"] == expected.get(unit, PARAGRAPHS)


def test_an_indent_starts_a_paragraph(save, load):
    wrapped = [textwrap.fill(text, 70, initial_indent="    ") for text in PARAGRAPHS]
    assert load(save("a.txt", "\n".join(wrapped))) == {"line": [1, 4], "text": PARAGRAPHS}
