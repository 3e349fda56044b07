import pytest

from figlang.errors import InputError
from figlang.tables import open_table


@pytest.mark.parametrize("first", ["The parcel never came.", "Great", "Where is it?"])
def test_a_missing_header_is_not_taken_for_one(tmp_path, first):
    path = tmp_path / "texts.csv"
    path.write_text(f"{first}\nIt works well enough for me.\n")
    with open_table(path) as table, pytest.raises(InputError, match="header=False"):
        table.text_column()
    with open_table(path, header=False) as table:
        assert len(table.read(table.text_column())[0]) == 2


@pytest.mark.parametrize("header", ["said,shop_response", "said,Agent comment", "review,response"])
def test_a_reply_is_not_picked_for_its_name(header, save):
    row = "It leaks badly.,We are so sorry to hear that and will send you another one today.\n"
    with pytest.raises(InputError, match="no one obvious column"):
        open_table(save("a.csv", f"{header}\n{row}")).text_column()


def test_an_empty_column_of_reviews_is_named(save):
    with pytest.raises(InputError, match=r'"review" of .* is empty'):
        open_table(save("a.csv", "item,review\nA tall oak reading lamp,\n")).text_column()


def test_a_record_is_not_read_as_a_text(tmp_path):
    path = tmp_path / "posts.jsonl"
    path.write_text('{"id": 1, "data": {"text": "Late again"}}\n')
    with open_table(path) as table, pytest.raises(InputError, match=r"data\.text"):
        table.text_column("data")
