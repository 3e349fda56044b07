"""Results as columns: a row a text, or a row a span."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa

from figlang.analysis._result import Analysis, IdiomUse, Metaphor, Sentence
from figlang.encoder import SENTIMENTS
from figlang.tables import readable
from figlang.text import lemma

_TEXT, _SCORE, _COUNT, _FLAG = pa.string(), pa.float64(), pa.int64(), pa.bool_()
_PLACE = {"start": _COUNT, "end": _COUNT, "text": _TEXT}
_CONTEXT = 2000  # characters on each side of a span


def _spans(name: str, shown: str, **fields: pa.DataType) -> pa.Field:
    return readable(pa.field(name, pa.list_(pa.struct(_PLACE | fields))), shown)


_SCORES = {
    "sentiment": _TEXT,
    "polarity": _SCORE,
    "sarcasm": _SCORE,
    "irony": _SCORE,
    "irony_type": _TEXT,
    "mixed": _FLAG,
    "skipped": _TEXT,
}
TEXT_SCHEMA = pa.schema(
    [
        *_SCORES.items(),
        *((f"probability_{sentiment}", _SCORE) for sentiment in SENTIMENTS),
        ("most_negative_sentence", _TEXT),
        *((f"n_{things}", _COUNT) for things in ("words", "metaphors", "idioms")),
        _spans("metaphors", "$text", score=_SCORE, pos=_TEXT),
        _spans(
            "idioms",
            "$text ($meaning; figurative $score)",
            idiom=_TEXT,
            meaning=_TEXT,
            triple=pa.list_(_SCORE),
            figurative=_FLAG,
            score=_SCORE,
            negated=_FLAG,
        ),
        _spans("sentences", "$sentiment", sarcasm=_SCORE, polarity=_SCORE, sentiment=_TEXT),
    ]
)
SPAN_SCHEMA = pa.schema(
    {
        "kind": _TEXT,
        "span": _TEXT,
        "start": _COUNT,
        "end": _COUNT,
        "lemma": _TEXT,
        "pos": _TEXT,
        "score": _SCORE,
        "figurative": _FLAG,
        "meaning": _TEXT,
        "sentence": _TEXT,
    }
)


def text_columns(results: Sequence[Analysis]) -> dict[str, list[Any]]:
    """The columns of ``TEXT_SCHEMA``. ``n_idioms`` counts figurative uses only."""
    columns = {name: [getattr(result, name) for result in results] for name in _SCORES}
    for sentiment in SENTIMENTS:
        columns[f"probability_{sentiment}"] = [r.probabilities.get(sentiment) for r in results]
    worst = (result.most_negative_sentence for result in results)
    columns["most_negative_sentence"] = [sentence and sentence.text for sentence in worst]
    columns["n_words"] = [result.n_words for result in results]
    columns["n_metaphors"] = [len(result.metaphors) for result in results]
    columns["n_idioms"] = [sum(use.figurative for use in result.idioms) for result in results]
    for name in ("metaphors", "idioms", "sentences"):
        columns[name] = [[span._asdict() for span in getattr(result, name)] for result in results]
    return columns


def from_row(text: str, row: dict[str, Any]) -> Analysis:
    """The result that `text_columns` made a row from."""
    chances = {sentiment: row[f"probability_{sentiment}"] for sentiment in SENTIMENTS}
    return Analysis(
        text,
        **{name: row[name] for name in (*_SCORES, "n_words")},
        probabilities={} if row["skipped"] else chances,
        metaphors=[Metaphor(**span) for span in row["metaphors"]],
        idioms=[IdiomUse(**use | {"triple": tuple(use["triple"])}) for use in row["idioms"]],
        sentences=[Sentence(**span) for span in row["sentences"]],
    )


def span_columns(results: Sequence[Analysis]) -> tuple[list[int], dict[str, list[Any]]]:
    """The position of each span's text, and the columns of ``SPAN_SCHEMA``."""
    found = [(row, *cells) for row, result in enumerate(results) for cells in _span_rows(result)]
    rows, *columns = ([cells[i] for cells in found] for i in range(len(SPAN_SCHEMA) + 1))
    return rows, dict(zip(SPAN_SCHEMA.names, columns, strict=True))


def frame_types(schema: pa.Schema) -> dict[str, str]:
    """The pandas type of each flat column, so that it does not depend on the rows."""
    types = {_TEXT: "string", _SCORE: "float64", _COUNT: "int64", _FLAG: "boolean"}
    return {field.name: types.get(field.type, "object") for field in schema}


def _span_rows(result: Analysis) -> Iterator[tuple[Any, ...]]:
    starts = [sentence.start for sentence in result.sentences]
    for span in sorted(result.metaphors + result.idioms, key=lambda span: span.start):
        place = (span.text, span.start, span.end)
        sentence = _around(result.sentences[bisect_right(starts, span.start) - 1], span.start)
        if isinstance(span, Metaphor):
            root = lemma(span.text, span.pos)
            yield "metaphor", *place, root, span.pos, span.score, True, None, sentence
        else:
            yield (
                "idiom",
                *place,
                span.idiom,
                None,
                span.score,
                span.figurative,
                span.meaning,
                sentence,
            )


def _around(sentence: Sentence, offset: int) -> str:
    """The sentence, or a stretch of it: a transcript with no stops would be repeated whole."""
    place = offset - sentence.start
    return sentence.text[max(place - _CONTEXT, 0) : place + _CONTEXT]
