"""Results as a concordance: a row for each figure, between its contexts."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa

from figlang.analysis._result import Analysis, Sentence

SPAN_SCHEMA = pa.schema(
    {
        **dict.fromkeys(["kind", "left", "span", "right"], pa.string()),
        **dict.fromkeys(["start", "end"], pa.int64()),
        **dict.fromkeys(["lemma", "pos"], pa.string()),
        **dict.fromkeys(["score", "novelty"], pa.float64()),
        **dict.fromkeys(["domain", "vehicle"], pa.string()),
        "figurative": pa.bool_(),
        **dict.fromkeys(["meaning", "sentence"], pa.string()),
    }
)
_CONTEXT = 60  # characters on each side of a span
_SENTENCE_REACH = 2000


def span_columns(results: Sequence[Analysis]) -> tuple[list[int], dict[str, list[Any]]]:
    """The index of each span's text, and the columns of ``SPAN_SCHEMA``."""
    found = [(index, row) for index, result in enumerate(results) for row in _rows(result)]
    columns = {name: [row.get(name) for _, row in found] for name in SPAN_SCHEMA.names}
    return [index for index, _ in found], columns


def _rows(result: Analysis) -> Iterator[dict[str, Any]]:
    starts = [sentence.start for sentence in result.sentences]
    for figure in result.figures():
        start, end = figure["start"], figure["end"]
        sentence = result.sentences[bisect_right(starts, start) - 1]
        yield {
            **figure,
            "left": _whole_words(result.text[max(start - _CONTEXT - 1, 0) : start][::-1])[::-1],
            "span": figure["text"],
            "right": _whole_words(result.text[end : end + _CONTEXT + 1]),
            "sentence": _around(sentence, start),
        }


def _whole_words(context: str) -> str:
    """A context on one line, without its last word if that may be cut."""
    words = context.split()
    return " ".join(words[:-1] if len(context) > _CONTEXT and context[-1:].strip() else words)


def _around(sentence: Sentence, offset: int) -> str:
    """The sentence, or a stretch of it: a transcript with no stops would be repeated whole."""
    at = offset - sentence.start
    return sentence.text[max(at - _SENTENCE_REACH, 0) : at + _SENTENCE_REACH]
