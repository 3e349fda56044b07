"""Finding a column by its name, or by its holding the texts."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa

from figlang.tables._batches import as_text, is_missing, python_values

_NOUNS = "text|review|comment|tweet|message|body|content|feedback|sentence|post|utterance|verbatim"
_TEXT_NAMES = re.compile(rf"(?:\w+ )?(?:{_NOUNS}|response)s?")
# An "agent comment" or a "response" may be the reply to the text.
_WRITERS = "customer|user|guest|client|product|full|raw|original"
_SURE_NAMES = re.compile(rf"(?:(?:{_NOUNS}|{_WRITERS}) )?(?:{_NOUNS})s?")
_HEADINGS = re.compile(r"(?:answer|note|remark|description|complaint|headline|title)s?|\w*[_\d]\w*")
_MAX_DEPTH = 4


def fold(name: str) -> str:
    """Reduce a name or a label to what stays the same however it is typed."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def name_key(name: str) -> str:
    """Reduce a column's name, so that ``Review Text`` and ``review_text`` meet."""
    return fold(name.replace("_", " "))


def is_text_name(name: str, *, surely: bool = False) -> bool:
    """Tell whether a name is one that people give to a column of texts."""
    names = _SURE_NAMES if surely else _TEXT_NAMES
    return len(name) < 40 and bool(names.fullmatch(name_key(name.rpartition(".")[2])))


def is_heading(cell: str) -> bool:
    """Tell whether the top cell of a lone column is a name, and could not be its first text."""
    return is_text_name(cell) or bool(_HEADINGS.fullmatch(fold(cell)))


def reads_as_sentence(cell: str) -> bool:
    """Tell whether a cell is more like a text than a heading, which may be a survey's question."""
    return not cell.endswith("?") and len(cell.split()) > (1 if cell.endswith((".", "!")) else 5)


def unique_names(names: Sequence[str]) -> list[str]:
    """Number the repeats of a name: ``text``, ``text_2``."""
    taken, seen, result = set(names), dict.fromkeys(names, 0), []
    for name in names:
        seen[name] += 1
        unique = name
        while seen[name] > 1 and unique in taken:
            unique = f"{name}_{seen[name]}"
            seen[name] += unique in taken
        taken.add(unique)
        result.append(unique)
    return result


def column_values(batch: pa.RecordBatch, name: str) -> list[Any]:
    """Give a column's Python values; dots in the name lead into nested records.

    Parameters
    ----------
    batch : pyarrow.RecordBatch
    name : str

    Returns
    -------
    list

    Examples
    --------
    >>> column_values(pa.record_batch({"data": [{"stars": 4}, None]}), "data.stars")
    [4, None]
    """
    columns = [column for column in batch.schema.names if f"{name}.".startswith(f"{column}.")]
    if not columns:
        raise KeyError(name)
    column = max(columns, key=len)
    values = python_values(batch.column(column))
    for key in name[len(column) :].split(".")[1:]:
        values = [value.get(key) if isinstance(value, dict) else None for value in values]
    return values


def column_texts(batch: pa.RecordBatch, name: str) -> list[str | None]:
    """Give a column as texts, with None for a missing one.

    Parameters
    ----------
    batch, name
        As in `column_values`.

    Returns
    -------
    list of str or None

    Examples
    --------
    >>> column_texts(pa.record_batch({"text": [12345, None]}), "text")
    ['12345', None]
    """
    return [None if is_missing(value) else as_text(value) for value in column_values(batch, name)]


def flatten(batch: pa.RecordBatch) -> dict[str, list[Any]]:
    """Give the filled cells of each column, and of each dotted path into its nested records."""
    paths: dict[str, list[Any]] = {name: [] for name in batch.schema.names}
    for name, array in zip(batch.schema.names, batch.columns, strict=True):
        for value in python_values(array):
            for path, leaf in _leaves(value, name, _MAX_DEPTH):
                cells = paths.setdefault(path, [])
                if leaf not in (None, ""):
                    cells.append(leaf)
    return paths


def _leaves(value: Any, path: str, depth: int) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict) and depth:
        for key, item in value.items():
            yield from _leaves(item, f"{path}.{key}", depth - 1)
    else:
        yield path, value


def text_candidates(sample: dict[str, list[Any]]) -> list[str]:
    """List the columns that may hold the texts, likeliest first; one alone is obvious."""
    words, wordless, prose = {}, set(), set()
    for name, values in sample.items():
        texts = [value for value in values if isinstance(value, str)]
        # Words, not tokens: a date or an id scores nothing.
        counts = [len(re.findall(r"(?<!\S)[^\W\d_]", text[:2000])) for text in texts]
        words[name] = sum(counts) / max(len(values), 1)
        if values and not any(counts):
            wordless.add(name)
        if 3 * sum(map(reads_as_sentence, texts)) > len(values):
            prose.add(name)
    ranked = sorted(words, key=lambda name: -words[name])
    if len(ranked) == 1 and (not wordless or is_text_name(ranked[0])):
        return ranked
    most = max(words.values(), default=0)
    named = [name for name in ranked if is_text_name(name)]
    if exact := [name for name in named if name_key(name) == "text"]:
        return exact
    # A "review" column of ids or a "feedback" column of "good" and "bad" is named in vain.
    named = [name for name in named if name not in wordless]
    if convincing := [name for name in named if 2 * words[name] >= most]:
        sure = any(is_text_name(name, surely=True) for name in convincing)
        doubtful = prose.intersection(named) if sure else prose
        return [name for name in ranked if name in convincing or name in doubtful]
    wordy = [name for name in ranked if words[name] >= 2.5 and 3 * words[name] > most]
    rivals = [name for name in named if words[name] > 1.5 and name not in wordy]
    return wordy + rivals or [name for name in ranked if words[name]]
