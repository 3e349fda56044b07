import pytest

from figlang.errors import InputError
from figlang.tables import open_table


def test_a_missing_header_is_not_taken_for_one(tmp_path):
    path = tmp_path / "texts.csv"
    path.write_text("The parcel never came.\nIt works well enough for me.\n")
    with open_table(path) as table, pytest.raises(InputError, match="header=False"):
        table.text_column()
    with open_table(path, header=False) as table:
        assert len(table.read(table.text_column())[0]) == 2


def test_a_record_is_not_read_as_a_text(tmp_path):
    path = tmp_path / "posts.jsonl"
    path.write_text('{"id": 1, "data": {"text": "Late again"}}\n')
    with open_table(path) as table, pytest.raises(InputError, match=r"data\.text"):
        table.text_column("data")
