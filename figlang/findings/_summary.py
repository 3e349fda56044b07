"""The findings as a few small tables, for a spreadsheet."""

from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa

from figlang._messages import inert
from figlang.findings._findings import Findings
from figlang.findings._groups import Group
from figlang.findings._shares import Share
from figlang.tables import make_batch

_MOST_GROUPS = 200
_TYPES = {str: pa.string(), int: pa.int64(), float: pa.float64()}


def summary_tables(findings: Findings) -> dict[str, pa.RecordBatch]:
    """Lay the findings out as tables that can be read without the texts.

    Parameters
    ----------
    findings : Findings

    Returns
    -------
    dict of str to pyarrow.RecordBatch
        By heading. A column whose name ends in "share" runs from 0 to 1.

    Examples
    --------
    >>> from figlang.analysis import Analysis
    >>> from figlang.findings import summarize
    >>> list(summary_tables(summarize([Analysis("Late.", "negative")], by=["North"])))
    ['Findings', 'Sentiment', 'By group']
    """
    return {heading: _batch(rows) for heading, table in _tables(findings) if (rows := list(table))}


def _tables(findings: Findings) -> Iterator[tuple[str, Iterable[dict[str, Any]]]]:
    yield "Findings", ({"Finding": f"{h.claim} {h.evidence}".strip()} for h in findings.headlines)
    if findings.documents:
        yield (
            "Source domains",
            (
                {
                    "Domain": d.name,
                    "Metaphors": d.uses,
                    "Such as": inert(", ".join(list(d.words)[:8])),
                }
                for d in findings.domains
            ),
        )
    yield "Classes", ({"Class": name, **_counts(c.share)} for name, c in findings.classes.items())
    kinds = {
        "Negative": findings.negative,
        "Neutral": findings.neutral,
        "Positive": findings.positive,
        "Mixed": findings.mixed,
        "Sarcastic": findings.sarcastic.share,
    }
    yield "Sentiment", ({"Kind": kind, **_counts(share)} for kind, share in kinds.items())
    yield (
        "Themes (a text can have several)",
        (
            {
                "Theme": inert(theme.name),
                **_negative(theme.negative),
                "Positive": theme.positive.part,
                "Sarcastic": theme.sarcastic.part,
                "Key phrases": inert(", ".join(theme.phrases)),
                "For example": next(
                    (inert(q.text) for qs in theme.quotes.values() for q in qs), ""
                ),
            }
            for theme in findings.themes
        ),
    )
    for column in findings.columns:
        groups = findings.groups_of(column)
        cut = f" (the first {_MOST_GROUPS} of {len(groups):,})" if groups[_MOST_GROUPS:] else ""
        yield (
            f"By {column}{cut}",
            (
                {"Group": group.name, **(_rates(group) if findings.documents else _opinions(group))}
                for group in groups[:_MOST_GROUPS]
            ),
        )
    for first in findings.periods[:1]:
        yield (
            f"Over time, by {first.unit}",
            ({"Period": period.label, **_negative(period.negative)} for period in findings.periods),
        )


def _counts(share: Share) -> dict[str, Any]:
    return {"Texts": share.part, "Their share": share.value}


def _negative(share: Share) -> dict[str, Any]:
    return {"Texts": share.whole, "Negative": share.part, "Negative share": share.value}


def _opinions(group: Group) -> dict[str, Any]:
    return {**_negative(group.negative), "Sarcastic": group.sarcastic.part}


def _rates(group: Group) -> dict[str, Any]:
    return {
        "Words": group.words,
        "Metaphors per 1,000": round(group.metaphors_per_1000, 1),
        "Idioms per 1,000": round(group.idioms_per_1000, 1),
    }


def _batch(rows: list[dict[str, Any]]) -> pa.RecordBatch:
    schema = pa.schema({name: _TYPES[type(value)] for name, value in rows[0].items()})
    return make_batch({name: [row[name] for row in rows] for name in schema.names}, schema)
