import datetime as dt

import pytest

from figlang.errors import InputError
from figlang.tables import read_dates, read_labels, read_numbers, read_ratings


def test_labels_keep_their_types_and_meet_a_models_classes():
    assert read_labels([1, 3.0, 3, 3, None, float("nan")], "y") == [1, 3, 3, 3, None, None]
    assert read_labels([True, False], "y") == [True, False]
    assert read_labels(["1.0", "TRUE", "None"], "y", known=[1, True]) == [1, True, "None"]
    assert read_labels(["no", "Ｎｏ", "no.", "no"], "y") == ["no"] * 4


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234", "2.5", "$3", "1e2", 7], [1234, 2.5, 3, 100, 7]),
        (["1,234", "2,5", "1 000"], [1.234, 2.5, 1000]),
        (["1.234", "-1.250", "inf"], [1.234, -1.25, None]),
    ],
)
def test_the_column_shows_its_decimal_mark(cells, numbers):
    assert read_numbers(cells, "x") == numbers


def test_a_doubtful_comma_is_not_guessed():
    with pytest.raises(InputError, match=r'"1,234" \(row 2 of "x"\).*decimal='):
        read_numbers(["5", "1,234"], "x")
    assert read_numbers(["1,234"], "x", decimal=",") == [1.234]


@pytest.mark.parametrize(
    "cell",
    [4, 4.0, " 4 ", "４", "4/5", "4.0 out of 5 stars", "Four stars", "⭐⭐⭐⭐", "4★", "4 - Good"],
)
def test_ratings_as_people_write_them(cell):
    assert read_ratings([cell], "stars") == ([4.0], 5.0)


def test_a_scale_of_ten_is_seen_and_strays_are_reported(notices):
    ratings = read_ratings(["9", "2", "great", "N/A"], "score", notify=notices.append)
    assert ratings == ([9, 2, None, None], 10)
    assert '"great" (row 3 of "score")' in notices[0]
    assert notices[1] == 'No rating in 1 row of "score".'


@pytest.mark.parametrize(
    "cell",
    [
        "2024-01-31",
        "2024-01-31T23:30:00-08:00",
        "2024/01/31",
        "20240131",
        "31.01.2024",
        "1/31/24 9:05 PM",
        "31st January 2024",
        "31-Jan-24",
        "Jan 31, 2024",
        "Wed Jan 31 10:11:12 +0000 2024",
        45322,
        1706700000,
        1706700000000,
        dt.datetime(2024, 1, 31, 9),
    ],
)
def test_dates_as_people_write_them(cell):
    assert read_dates([cell], "day") == [dt.date(2024, 1, 31)]


def test_day_and_month_are_not_guessed():
    with pytest.raises(InputError, match=r'"01/02/2024" \(row 2 of "day"\).*Pass order="dmy"'):
        read_dates(["03/03/2024", "01/02/2024"], "day")
    with pytest.raises(InputError, match="disagree on whether the day"):
        read_dates(["13/01/2024", "01/13/2024"], "day")
    dates = read_dates(["01/02/2024", "13/02/2024"], "day", order="mdy")
    assert dates == [dt.date(2024, 1, 2), None]


def test_a_year_that_may_come_first_is_not_guessed():
    cells = ["25-03-09", "25-03-17"]
    with pytest.raises(InputError, match='order="ymd" or order="dmy"'):
        read_dates(cells, "day")
    assert read_dates(cells, "day", order="ymd")[0] == dt.date(2025, 3, 9)
    assert read_dates(["09-03-25", "17-03-25"], "day")[0] == dt.date(2025, 3, 9)


@pytest.mark.parametrize("cells", [[1, 5, 4, 99], [1, 5] * 10 + [7], [1, 5, 4, -99]])
def test_a_stray_rating_does_not_set_the_scale(cells):
    assert read_ratings(cells, "stars") == ([*cells[:-1], None], 5)


def test_identifiers_keep_their_case_and_names_do_not():
    assert read_labels(["k9XbT2pQ", "K9xBt2Pq"], "clip") == ["k9XbT2pQ", "K9xBt2Pq"]
    assert set(read_labels(["iPhone12Pro", "iphone12pro", "IPHONE12PRO"], "item")) == {
        "iPhone12Pro"
    }


def test_the_wrong_column_is_an_error():
    with pytest.raises(InputError, match=r'"4" \(row 1 of "stars"\) is not a date'):
        read_dates(["4", "5"], "stars")
