"""Results as columns: a row a text."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from figlang.analysis._result import SPANS, Analysis
from figlang.encoder import SENTIMENTS
from figlang.tables import readable

_TEXT, _SCORE, _COUNT, _FLAG = pa.string(), pa.float64(), pa.int64(), pa.bool_()
_EXTENT = {"start": _COUNT, "end": _COUNT, "text": _TEXT}


def _spans(name: str, shown: str, **fields: pa.DataType) -> pa.Field:
    return readable(pa.field(name, pa.list_(pa.struct(_EXTENT | fields))), shown)


_COUNTED = ("words", "metaphors", "idioms", "similes")
_SCORES = {
    "sentiment": _TEXT,
    "polarity": _SCORE,
    "sarcasm": _SCORE,
    "irony": _SCORE,
    "irony_type": _TEXT,
    "hyperbole": _SCORE,
    "mixed": _FLAG,
    "skipped": _TEXT,
}
TEXT_SCHEMA = pa.schema(
    [
        *_SCORES.items(),
        *((f"probability_{sentiment}", _SCORE) for sentiment in SENTIMENTS),
        ("most_negative_sentence", _TEXT),
        *((f"n_{things}", _COUNT) for things in _COUNTED),
        _spans(
            "metaphors",
            "$text",
            score=_SCORE,
            pos=_TEXT,
            novelty=_SCORE,
            domain=_TEXT,
            n_words=_COUNT,
            head=_TEXT,
        ),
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
        _spans("similes", "$text", vehicle=_TEXT, score=_SCORE),
        _spans(
            "sentences",
            "$sentiment",
            sarcasm=_SCORE,
            polarity=_SCORE,
            sentiment=_TEXT,
            hyperbole=_SCORE,
        ),
        readable(
            pa.field(
                "ignored", pa.list_(pa.struct({"start": _COUNT, "end": _COUNT, "kind": _TEXT}))
            ),
            "$kind $start-$end",
        ),
    ]
)


def text_columns(results: Sequence[Analysis]) -> dict[str, list[Any]]:
    """The columns of ``TEXT_SCHEMA``."""
    columns = {name: [getattr(result, name) for result in results] for name in _SCORES}
    for sentiment in SENTIMENTS:
        columns[f"probability_{sentiment}"] = [r.probabilities.get(sentiment) for r in results]
    worst = (result.most_negative_sentence for result in results)
    columns["most_negative_sentence"] = [sentence and sentence.text for sentence in worst]
    for things in _COUNTED:
        columns[f"n_{things}"] = [getattr(result, f"n_{things}") for result in results]
    for name in SPANS:
        columns[name] = [[span._asdict() for span in getattr(result, name)] for result in results]
    return columns


def from_row(text: str, row: dict[str, Any]) -> Analysis:
    """The result that `text_columns` made a row from."""
    chances = {sentiment: row[f"probability_{sentiment}"] for sentiment in SENTIMENTS}
    row = row | {"idioms": [use | {"triple": tuple(use["triple"])} for use in row["idioms"]]}
    spans: dict[str, Any] = {name: [kind(**s) for s in row[name]] for name, kind in SPANS.items()}
    return Analysis(
        text,
        **{name: row[name] for name in (*_SCORES, "n_words")},
        probabilities={} if row["skipped"] else chances,
        **spans,
    )


def frame_types(schema: pa.Schema) -> dict[str, str]:
    """The pandas type of each flat column, so that it does not depend on the rows."""
    types = {_TEXT: "string", _SCORE: "float64", _COUNT: "int64", _FLAG: "boolean"}
    return {field.name: types.get(field.type, "object") for field in schema}
