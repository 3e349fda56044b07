"""The findings, or a model's evaluation, as one HTML page."""

from figlang.findings import (
    Examples,
    Expression,
    Findings,
    Group,
    Headline,
    Period,
    Phrase,
    Quote,
    Share,
    Shift,
    keyness,
    rates,
    summarize,
)
from figlang.report._reports import analysis_report, evaluation_report

__all__ = [
    "Examples",
    "Expression",
    "Findings",
    "Group",
    "Headline",
    "Period",
    "Phrase",
    "Quote",
    "Share",
    "Shift",
    "analysis_report",
    "evaluation_report",
    "keyness",
    "rates",
    "summarize",
]
