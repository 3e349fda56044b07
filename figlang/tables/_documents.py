"""Reading plain text by line, sentence, paragraph or file."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, islice, pairwise

import pyarrow as pa

from figlang._messages import option
from figlang.errors import InputError
from figlang.tables._part import Options, Part, SentenceSplitter, row_batches
from figlang.tables._source import MAX_LINE, Source

_SCHEMA = pa.schema({"line": pa.int64(), "text": pa.string()})
_SENTENCE_END = re.compile(r"[.!?…][\"'”’)\]*_]{0,3}$")
_SAMPLE_LINES = 2000
_WRAP_WIDTHS = range(30, 135)

Passage = list[tuple[int, str]]  # numbered lines that run on


def read_document(source: Source, options: Options) -> Part:
    """Describe a text file as a table of its texts and the lines on which they start."""
    wrapped = _is_wrapped([line.rstrip() for line in islice(source.lines(), _SAMPLE_LINES)])
    unit = options.unit or ("paragraph" if wrapped else "line")
    run_on = unit in ("paragraph", "file") or (unit == "sentence" and wrapped)

    def rows() -> Iterator[tuple[int, str]]:
        passages = _passages(source, run_on)
        if unit == "file":
            _check_length(source.size, source.name)
            yield 1, "\n\n".join(map(_unwrap, passages))
        elif unit == "sentence" and options.split_sentences:
            for passage in passages:
                yield from _sentences(passage, options.split_sentences)
        else:
            yield from ((passage[0][0], _unwrap(passage)) for passage in passages)

    count = sum(1 for _ in rows())
    if not count:
        options.notify(f"{source.name} holds no text.")
    return Part(source.name, _SCHEMA, count, partial(row_batches, rows, _SCHEMA), unit)


def _is_wrapped(lines: list[str]) -> bool:
    """Tell whether most line breaks come in mid-sentence, where the next word would not fit."""
    pairs = [(line, after) for line, after in pairwise(lines) if line and after]
    if not pairs or not any(map(_SENTENCE_END.search, lines)):
        return False
    lengths = sorted(len(line) for line, _ in pairs)
    width = lengths[len(lengths) * 9 // 10]
    forced = sum(
        len(line) + 1 + len(after.split()[0]) > 0.9 * width and not _SENTENCE_END.search(line)
        for line, after in pairs
    )
    return width in _WRAP_WIDTHS and 2 * forced > len(pairs)


def _passages(source: Source, run_on: bool) -> Iterator[Passage]:
    """Give each line alone, or else paragraphs, which a blank line or an indent begins."""
    passage: Passage = []
    length, last_indent = 0, 0
    for number, line in enumerate(source.lines(), 1):
        text = line.strip()
        indent = len(line) - len(line.lstrip())
        if passage and (
            not (run_on and text) or (indent > last_indent and _SENTENCE_END.search(passage[-1][1]))
        ):
            yield passage
            passage, length = [], 0
        if text:
            passage.append((number, text))
            length, last_indent = length + len(text), indent
            _check_length(length, source.name)
    if passage:
        yield passage


def _check_length(length: int, name: str) -> None:
    if length > MAX_LINE:
        raise InputError(
            f"{name} has a text past the limit of {MAX_LINE:,} characters. "
            f"Pass {option('unit', 'sentence')}."
        )


def _pieces(passage: Passage) -> list[str]:
    """Give each line with what joins it to the next: nothing in "well-" "known", else a space."""
    return [text if text[-1] in "-—" and text[-2:-1].strip() else f"{text} " for _, text in passage]


def _unwrap(passage: Passage) -> str:
    return "".join(_pieces(passage)).rstrip()


def _sentences(passage: Passage, split: SentenceSplitter) -> Iterator[tuple[int, str]]:
    text = _unwrap(passage)
    line_ends = list(accumulate(map(len, _pieces(passage))))
    for start, end in split(text):
        yield passage[bisect_right(line_ends, start)][0], text[start:end]
