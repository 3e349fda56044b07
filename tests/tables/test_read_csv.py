import bz2
import gzip
import io
import lzma
import subprocess
import sys
import zipfile

import pyarrow as pa
import pytest

from figlang.errors import InputError
from figlang.tables import map_table, open_table

CLEAN = 'id,text,note\n007,"Late, again",NA\n12345678901234567890,null,1/2/24\n'
COLUMNS = {
    "id": ["007", "12345678901234567890"],
    "text": ["Late, again", "null"],
    "note": ["NA", "1/2/24"],
}
SEMICOLONS = "id;text;note\n007;Late, again;NA\n12345678901234567890;null;1/2/24\n"


def zipped(**members):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(f"{name}.csv", content)
    return file.getvalue()


SAVED = {
    "clean": CLEAN,
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "semicolons": SEMICOLONS,
    "separator hint": "sep=;\n" + SEMICOLONS,
    "unicode text": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-le"),
    "title": "Reviews, spring\n\n" + SEMICOLONS,
    "padded title": "Reviews,,\n,,\n" + CLEAN,
    "export details": "By,Sam\nOn,Monday\nRows,2\n\n" + CLEAN,
    "blank rows": CLEAN.replace("NA\n", "NA\n\n   \n,,\n") + "\n\n",
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "spaces": 'id, text, note\n007, "Late, again", NA\n12345678901234567890, null, 1/2/24',
    "gzip": gzip.compress(CLEAN.encode()),
    "bzip2": bz2.compress(CLEAN.encode()),
    "xz": lzma.compress(CLEAN.encode()),
    "zstd": pa.compress(CLEAN.encode(), "zstd", asbytes=True),
    "zip": zipped(a=CLEAN),
    "units": CLEAN.replace("note\n", "note\nnumber,(free text),-\n"),
    "no units": CLEAN.replace("note\n", "note\n-,,\n"),
    "fenced": f"```csv\n{CLEAN}```\n",
    "two headers": CLEAN.replace("note\n", "note\n,Open-Ended Response,Response\n"),
    "three headers": CLEAN.replace("note\n", 'note\nId,Say why.,Note\n"{""ImportId"":1}",,\n'),
    "header again": CLEAN.replace("NA\n", "NA\nid,text,note\n"),
    "totals": CLEAN + "2,Total,\n1.5,Average,\n",
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_values(way, save, load):
    assert load(save("a.CSV", SAVED[way])) == COLUMNS


@pytest.mark.parametrize("way", ["clean", "unicode text", "gzip", "zip"])
def test_a_table_is_recognised_in_a_pipe_and_in_a_txt_file(way, save, load, monkeypatch):
    path = save("a.txt", SAVED[way])
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
    assert load("-") == load(path) == COLUMNS


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "utf-8", "utf-16"])
def test_a_late_accent_decides_the_encoding(encoding, save, load):
    last = "I don’t like the “new” café"
    content = "id,text\n" + "1,The parcel came on time\n" * 12_000 + f"2,{last}\n"
    assert load(save("a.csv", content.encode(encoding)))["text"][-1] == last


def test_a_lone_curly_apostrophe_is_windows(save, load):
    assert load(save("a.csv", "id,text\r\n1,It’s fine.\r\n".encode("cp1252")))["text"] == [
        "It’s fine."
    ]


@pytest.mark.parametrize(
    "row", ["Average,3", "Fine,unknown", "[deleted],", "Total,five", "Bad,N/A"]
)
def test_an_odd_first_or_last_row_is_still_a_row(row, save, load):
    assert len(load(save("a.csv", f"text,stars\n{row}\nLate,1\nOk,4\n"))["text"]) == 3
    assert len(load(save("a.csv", f"text,stars\nLate,1\nOk,4\n{row}\n"))["text"]) == 3


@pytest.mark.parametrize("header", [",review,,", "id,review,,", "id,q7,,"])
def test_a_header_with_many_blanks_is_no_title(header, save, load):
    columns = load(save("a.csv", f"{header}\n1,Late,a,b\n2,Fine,c,d\n"))
    assert columns[header.split(",")[1]] == ["Late", "Fine"]


def test_an_input_that_changes_under_a_job_is_an_error(save, tmp_path):
    table = open_table(save("a.csv", "text\n" + "The parcel is late.\n" * 5000))

    def rewrite(batch, start):
        save("a.csv", "text\nFine.\n")
        return batch

    with pytest.raises(InputError, match="changed while it was being read"):
        map_table(table, rewrite, tmp_path / "b.csv", job="", batch_size=100)
    assert not (tmp_path / "b.csv").exists()


def test_an_address_is_not_a_missing_file():
    with pytest.raises(InputError, match="only local files"):
        open_table("s3://bucket/reviews.csv")


def test_bytes_that_do_not_decode_are_refused(save, load):
    with pytest.raises(InputError, match="encoding="):
        load(save("a.csv", b"text\ncaf\xe9\n"), encoding="utf-8")


@pytest.mark.parametrize(
    "texts",
    [
        ["Oh great, a delay", "Fine, thanks", "No, never"],
        ["Late", "Slow, dear, rude", "Good; cheap"],
        ["great,thanks", "no,never"],
        ['"Fast" they said', '"Never again', "Fine"],
    ],
)
def test_one_column_is_not_split_at_its_commas(texts, save, load):
    assert load(save("a.csv", "\n".join(["Review", *texts]))) == {"Review": texts}


def test_quoted_line_breaks_and_empty_texts_are_kept(save, load):
    assert load(save("a.csv", 'text\n"a\r\n\nb"\n""\nc\n')) == {"text": ["a\r\n\nb", "", "c"]}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ('1,ok\n2,"Never again\n3,fine\n', "line 3 has a quote that is not closed"),
        ('1,"Never again\n2,"Fine, thanks"\n', "line 2 has a quote that is not closed"),
        ('1,"Never again\n2,fine\n3,about 5"\n', "line 2 has a quote that swallows"),
        ('"Never again,0\nfine,1\nabout 5",1\n', "line 2 has a quote that swallows"),
        ("1,ok\n2,Late, again\n3,fine\n", "line 3, has 3 cells under 2"),
        ("1,Late, again\n2,Slow, too\n", "line 2, has 3 cells under 2"),
    ],
)
def test_rows_are_never_merged_or_cut(rows, message, save):
    with pytest.raises(InputError, match=message):
        open_table(save("a.csv", "id,text\n" + rows))


def test_stray_quotes_in_tsv_are_characters(save, load):
    path = save("a.tsv", 'id\ttext\na\t"Never again\nb\tfine\nc\tabout 5"\n')
    assert load(path)["text"] == ['"Never again', "fine", 'about 5"']


@pytest.mark.parametrize("text", ["Paid\n1,000 for it", "Hi\n2 days, no parcel", "Hi\nThanks,"])
def test_commas_on_a_texts_second_line_are_not_rows(text, save, load):
    assert load(save("a.csv", f'id,text\n1,"{text}"\n'))["text"] == [text]


def test_a_short_row_is_kept_and_reported(save, load, notices):
    assert load(save("a.csv", "id,text\n1,ok\n2\n3,fine\n"))["text"] == ["ok", None, "fine"]
    assert "1 row, first on line 3" in notices[0]


def test_unnamed_and_repeated_columns_get_names(save, load):
    assert list(load(save("a.csv", ",text\n0,a\n1,b\n"))) == ["column_1", "text"]
    assert list(load(save("a.csv", "text,\na,0\nb,1\n"))) == ["text", "column_2"]
    assert list(load(save("a.csv", "a,a,a_2\n0,1,2\n"))) == ["a", "a_3", "a_2"]


def test_a_missing_header_is_noticed_and_can_be_declared(save, load, notices):
    path = save("a.csv", "1,It broke at once.\n2,Fine.\n")
    load(path)
    assert "header=False" in notices[0]
    assert load(path, header=False)["column_2"] == ["It broke at once.", "Fine."]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"", "is empty"),
        ("a.csv.gz", gzip.compress(CLEAN.encode())[:-9], "incomplete or locked archive"),
        ("a.csv.zst", SAVED["zstd"][:-9], "incomplete or locked archive"),
        ("a.zip", zipped(a=CLEAN, b=CLEAN), "several files"),
        ("a.xlsx", b"PK\x03\x04 and no more", "not a workbook"),
        ("a.parquet", b"PAR1", "not a Parquet file"),
        ("a.docx", b"PK\x03\x04", "does not read .docx"),
    ],
)
def test_a_damaged_file_gets_one_line(name, content, message, save):
    with pytest.raises(InputError, match=message):
        open_table(save(name, content))


def test_an_archive_that_expands_without_end_is_refused(save):
    with pytest.raises(InputError, match="500 times its size"):
        open_table(save("a.csv.gz", gzip.compress(b"a" * 2**22) * 40))


def test_a_csv_job_does_not_import_pandas(save, tmp_path):
    script = """
import sys, pyarrow as pa
from figlang.tables import *
schema = pa.schema({"spans": pa.list_(pa.struct({"score": pa.float64()}))})
with open_table(sys.argv[1]) as table:
    table.text_column()
    def work(batch, start):
        return append_columns(batch, make_batch({"spans": [[{"score": 1}], None]}, schema))
    map_table(table, work, sys.argv[2], job="")
print("pandas" in sys.modules)
"""
    command = [sys.executable, "-c", script, save("a.csv", CLEAN), tmp_path / "b.csv"]
    assert subprocess.check_output(command, text=True) == "False\n"
