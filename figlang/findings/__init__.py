"""Shares, groups, trends and their tests, counted once for tables and pages alike.

Importing this loads no pandas, SciPy or scikit-learn, so that `Totals` starts quickly.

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

from figlang.findings._findings import Findings, Headline, Phrase
from figlang.findings._groups import Group, Period, Shift
from figlang.findings._quotes import Examples, Expression, Quote
from figlang.findings._rates import keyness, rates
from figlang.findings._shares import Share
from figlang.findings._summarize import summarize
from figlang.findings._totals import Totals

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
    "Totals",
    "keyness",
    "rates",
    "summarize",
]
