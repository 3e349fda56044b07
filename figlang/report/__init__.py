"""From scores to answers: what a collection of texts says, as plain objects or as one HTML page.

Examples
--------
>>> from figlang.analysis import Analysis
>>> results = [Analysis("Late.", "negative", -2, 0, 0), Analysis("Lovely.", "positive", 3, 0, 0)]
>>> findings = summarize(results, by=["Kettle", "Lamp"])
>>> print(findings.negative)
50% (9–91%)
>>> [(group.name, group.negative.part) for group in findings.groups]
[('Kettle', 1), ('Lamp', 0)]
"""

from figlang.report._findings import Findings
from figlang.report._groups import Group, Period, Shift
from figlang.report._headlines import Headline
from figlang.report._phrases import Phrase
from figlang.report._quotes import Examples, Expression, Quote
from figlang.report._reports import analysis_report, evaluation_report
from figlang.report._shares import Share
from figlang.report._summary import summarize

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
    "summarize",
]
