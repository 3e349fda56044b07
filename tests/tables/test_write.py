import csv
import datetime as dt
import errno
import io
import json
import math
import os

import openpyxl
import pyarrow as pa
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from figlang.errors import InputError
from figlang.tables import atomic_output, make_batch, open_table, readable, write_table

TEXTS = ["007", "=1+1", "'=1", 'a "b",\tc\nd', "café 😍", "NA", "<r><t>a</t></r>", "_x000D_\x1b"]
SPANS = pa.list_(pa.struct({"text": pa.string(), "score": pa.float32(), "literal": pa.bool_()}))


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("suffix", ["csv", "tsv", "json", "jsonl", "xlsx", "parquet", "CSV.gz"])
@pytest.mark.parametrize("texts", [TEXTS, []])
def test_what_is_written_is_read_back(suffix, texts, tmp_path, load):
    batch = pa.record_batch({"text": pa.array(texts, pa.string())})
    assert write_table([batch, batch], tmp_path / f"a.{suffix}") == 2 * len(texts)
    if texts or suffix != "jsonl":
        assert load(tmp_path / f"a.{suffix}") == {"text": 2 * texts}


def test_only_formulas_are_guarded(tmp_path):
    formulas = ["=A1", "+1+1", "- too slow", "@SUM(A1)", "@a|b", "\t=A1", "\r=A1"]
    others = ["-5", "+1.5e3", "-0,5", "@sam hi", "'tis", "a=b"]
    batch = pa.record_batch({"=name": formulas + others})
    write_table([batch], path := tmp_path / "a.csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbf'=name\r\n")
    assert [cell for (cell,) in csv_rows(path)[1:]] == [f"'{cell}" for cell in formulas] + others
    write_table([batch], path, verbatim=True)
    assert [cell for (cell,) in csv_rows(path)[1:]] == formulas + others


@given(st.lists(st.text("'=+-@(|1a,;\" \t\r\n", max_size=6), max_size=5))
def test_any_texts_survive_csv(tmp_path_factory, texts):
    columns = {"id": ["x"] * len(texts), "text": texts}
    schema = pa.schema(dict.fromkeys(columns, pa.string()))
    write_table([make_batch(columns, schema)], path := tmp_path_factory.getbasetemp() / "a.csv")
    assert open_table(path).read("text") == [texts]


@given(st.lists(st.tuples(st.floats(), st.none() | st.text('a,\t"\r\n é', max_size=3))))
@example([(0.0, ""), (-0.0, None), (1e-5, "a"), (12345678901.0, "a"), (0.0, "a")])
def test_rows_are_written_as_the_standard_library_writes_them(tmp_path_factory, rows):
    rows = [(x if math.isfinite(x) else None, text) for x, text in rows]
    records = [{"x": x, "text": text} for x, text in rows]
    schema = pa.schema({"x": pa.float64(), "text": pa.string()})
    batch = pa.RecordBatch.from_pylist(records, schema)
    write_table([batch[:1], batch[1:]], stream := io.BytesIO())
    lines = [json.dumps(record, ensure_ascii=False) + "\n" for record in records]
    assert stream.getvalue().decode() == "".join(lines)
    for suffix, dialect, first in (
        ("csv", "excel", 0),
        ("tsv", "excel-tab", 0),
        ("csv", "excel", 1),
    ):
        path = tmp_path_factory.getbasetemp() / f"b.{suffix}"
        write_table([batch.select(schema.names[first:])], path)
        csv.writer(text := io.StringIO(), dialect).writerows(
            r[first:] for r in [schema.names, *rows]
        )
        assert path.read_bytes().decode("utf-8-sig") == text.getvalue()


def test_make_batch_agrees_with_pyarrow():
    columns = {
        "spans": [[{"text": "é", "score": 0.5, "literal": True}, None], None, []],
        "count": [None, 2**62, -1],
    }
    schema = pa.schema({"spans": SPANS, "count": pa.int64()})
    batch = make_batch(columns, schema)
    batch.validate(full=True)
    assert batch.equals(pa.record_batch(columns, schema=schema))


def test_lists_are_readable_in_a_sheet_and_whole_in_json(tmp_path):
    spans = [{"text": text, "score": 0.1, "literal": False} for text in ("flood", "spark")]
    schema = pa.schema([readable(pa.field("spans", SPANS), "$text ($score)"), ("own", SPANS)])
    batch = make_batch({"spans": [spans], "own": [spans[:1]]}, schema)
    write_table([batch], tmp_path / "a.csv")
    assert csv_rows(tmp_path / "a.csv")[1] == [
        "flood (0.1); spark (0.1)",
        '[{"text": "flood", "score": 0.1, "literal": false}]',
    ]
    write_table([batch], tmp_path / "a.json")
    assert open_table(tmp_path / "a.json").read("spans") == [[spans]]


def test_a_stream_gets_strict_and_inert_json():
    stream = io.BytesIO()
    write_table([pa.record_batch({"text": ["\x1b\x9bé"], "x": [float("nan")]})], stream)
    assert stream.getvalue().decode() == '{"text": "\\u001b\\u009bé", "x": null}\n'


def test_excel_holds_text_and_long_ids_as_strings(tmp_path):
    day = dt.datetime(2024, 1, 31, 9)
    row = {"text": "=1+1", "id": 1234567890123456789, "score": 0.5, "day": day}
    write_table([pa.RecordBatch.from_pylist([row])], tmp_path / "a.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active[2]
    assert [cell.value for cell in cells] == ["=1+1", "1234567890123456789", 0.5, day]
    assert [cell.data_type for cell in cells] == ["s", "s", "n", "d"]


@pytest.mark.parametrize(
    ("texts", "message"),
    [(["a" * 32_768], "row 1 has a text of 32,768"), (pa.nulls(2**20), "at most 1,048,575 rows")],
)
def test_excel_refuses_what_it_would_cut(texts, message, tmp_path):
    with pytest.raises(InputError, match=message):
        write_table([pa.record_batch({"text": texts})], tmp_path / "a.xlsx")
    assert not list(tmp_path.iterdir())


def test_a_summary_is_a_second_sheet_that_is_not_read_back(tmp_path, load):
    summary = {"By shop": pa.record_batch({"text": ["=A1"] * 3, "negative_share": [0.25] * 3})}
    write_table([pa.record_batch({"text": ["Late"]})], tmp_path / "a.xlsx", summary=summary)
    name, share = openpyxl.load_workbook(tmp_path / "a.xlsx")["Summary"][3]
    assert (name.value, name.data_type, share.value, share.number_format) == (
        "=A1",
        "s",
        0.25,
        "0%",
    )
    assert load(tmp_path / "a.xlsx") == {"text": ["Late"]}


def test_an_input_is_never_replaced_under_any_name(save, tmp_path):
    source = save("a.csv", "text\n")
    (tmp_path / "link.csv").symlink_to(source)
    with pytest.raises(InputError, match="one of the inputs"):
        write_table([], tmp_path / "link.csv", inputs=[source])


def test_a_full_disk_is_one_line_and_leaves_the_old_file(save, tmp_path):
    old = save("a.html", "old")
    with pytest.raises(InputError, match="the disk is full"), atomic_output(old) as file:
        file.write(b"half")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_permissions_are_ordinary_or_those_of_the_old_file(save, tmp_path):
    ordinary, private = save("ordinary", ""), save("private.csv", "")
    private.chmod(0o600)
    for path in (tmp_path / "new.csv", private):
        write_table([], path)
    assert (tmp_path / "new.csv").stat().st_mode == ordinary.stat().st_mode
    assert private.stat().st_mode & 0o777 == 0o600
