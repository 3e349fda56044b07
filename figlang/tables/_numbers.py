"""Reading numbers and ratings as people write them."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from figlang._messages import Notify, ignore, quoted
from figlang.errors import InputError
from figlang.tables._values import Cells

_DECORATION = re.compile(r"[$€£¥%]|(?<=\d)[ '’](?=\d{3})")
_STYLES = {
    point: re.compile(
        rf"[+-]?(?:[1-9]\d{{0,2}}(?:\{group}\d{{3}})+|\d*)(?:\{point}\d*)?(?:e[+-]?\d+)?"
    )
    for point, group in (".,", ",.")
}
_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_WORD = re.compile(rf"\b({'|'.join(_WORDS)})\b")
_RATING = re.compile(
    r"(?:(?:rated|rating|score):? ?)?(?P<value>[+-]?\d+(?:[.,]\d+)?(?:e[+-]?\d+)?)(?: ?stars?)?"
    r"(?: ?(?:/|out of|of) ?(?P<best>[1-9]\d*)(?:[.,]0)?)?"
    r"(?:[ _-]?(?:stars?|[★⭐*]\ufe0f?)| ?[-–:=(] ?[^\d]+)?"  # "4 stars", "1 - Very poor"
)
_STARS = re.compile(r"(?P<full>[★⭐*]*)(?P<half>1⁄2)?(?P<empty>☆*)")


class Ratings(NamedTuple):
    """A column of ratings on one scale.

    Attributes
    ----------
    values : list of float or None
    best : float
        The top of the scale: the one that the cells state, or else 5, 10 or 100.
    """

    values: list[float | None]
    best: float


def read_numbers(
    values: Iterable[Any], column: str, *, decimal: str | None = None, notify: Notify = ignore
) -> list[float | None]:
    """Read a column of numbers, with None for a blank or unreadable cell.

    Parameters
    ----------
    values : iterable
        The whole column, which shows whether commas mark decimals or thousands.
    column : str
        Its name, for messages.
    decimal : {".", ","}, optional
        The decimal mark, for a column such as ``1,234`` that does not show it.
    notify : callable
        Is told of blank and unreadable cells.

    Returns
    -------
    list of float or None

    Examples
    --------
    >>> read_numbers(["1.234,5", "−2,5", "3 €", "n/a"], "price")
    [1234.5, -2.5, 3.0, None]
    """
    if decimal is not None and decimal not in _STYLES:
        raise InputError(f'The decimal mark cannot be {quoted(decimal)}. Use "." or ",".')
    cells = Cells(values, column)
    mark = decimal or cells.settle(_decimal_marks, "whether commas mark decimals", "decimal")
    return cells.read(lambda text: _number(text, mark or "."), "number", notify)


def _number(text: str, point: str) -> float | None:
    text = _DECORATION.sub("", text).strip()
    if not _STYLES[point].fullmatch(text):
        return None
    try:
        number = float(text.replace("," if point == "." else ".", "").replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def _decimal_marks(text: str) -> set[str]:
    readings = {mark: n for mark in _STYLES if (n := _number(text, mark)) is not None}
    # With no other sign, "1.234" is a decimal, as English has it.
    return set(readings) if len(readings) == 1 or "," in text else set()


def read_ratings(values: Iterable[Any], column: str, *, notify: Notify = ignore) -> Ratings:
    """Read a column of ratings, bringing those out of different totals to the commonest.

    Parameters
    ----------
    values, column, notify
        As in `read_numbers`.

    Returns
    -------
    Ratings

    Examples
    --------
    >>> read_ratings(["4,5", "2 out of 5 stars", "★★★☆☆", "one star", "8/10", ""], "stars")
    Ratings(values=[4.5, 2.0, 3.0, 1.0, 4.0, None], best=5.0)
    """
    cells = Cells(values, column)
    found = [rating for rating in cells.read(parse_rating, "rating", ignore) if rating]
    stated = Counter(scale for _, scale in found if scale)
    bare = [abs(value) for value, scale in found if not scale]
    scales = [scale for scale, _ in stated.most_common(1)] + [
        5.0,
        10.0,
        100.0,
        max(bare, default=0),
    ]
    best = next(scale for scale in scales if _only_strays_pass(scale, bare))

    def on_scale(text: str) -> float | None:
        value, scale = parse_rating(text) or (math.inf, None)
        return value * best / scale if scale else value if abs(value) <= best else None

    return Ratings(cells.read(on_scale, "rating", notify), best)


def _only_strays_pass(scale: float, values: list[float]) -> bool:
    """Tell whether what lies beyond a scale is a few slips, or a code for "no answer" like 99."""
    beyond = [value for value in values if value > scale]
    is_code = len(set(beyond)) == 1 and beyond[0] > 2 * scale
    return len(beyond) <= len(values) * (1 / 3 if is_code else 0.05)


def parse_rating(text: str) -> tuple[float, float | None] | None:
    """Give a rating, and the top of its scale if it states one."""
    if stars := _STARS.fullmatch(text.replace("\ufe0f", "").replace(" ", "")):
        value = len(stars["full"]) + bool(stars["half"]) / 2
        return value, float(math.ceil(value) + len(stars["empty"])) if stars["empty"] else None
    found = _RATING.fullmatch(_WORD.sub(lambda word: str(_WORDS.index(word[0])), text))
    if not found:
        return None
    value = float(found["value"].replace(",", "."))
    best = float(found["best"]) if found["best"] else None
    return (value, best) if abs(value) <= (best or 1000) else None
