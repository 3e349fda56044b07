"""Shares, groups, themes, trends and their tests, counted once for tables and pages alike.

Importing this loads no pandas, SciPy or scikit-learn, so that `Totals` starts quickly.
"""

from figlang.findings._changes import Shift, Spike
from figlang.findings._expressions import Domain, Expression
from figlang.findings._findings import Findings, Headline, Phrase
from figlang.findings._groups import ENOUGH, ENOUGH_WORDS, Group
from figlang.findings._periods import PERIODS, Period
from figlang.findings._quotes import Examples, Quote, excerpt
from figlang.findings._rates import keyness, rates
from figlang.findings._ratings import Agreement
from figlang.findings._rows import CLEARLY, HIGH_RATING, LOW_RATING, Row
from figlang.findings._shares import Share, percent
from figlang.findings._summarize import summarize
from figlang.findings._summary import summary_tables
from figlang.findings._tally import Course
from figlang.findings._themes import ThemeFindings
from figlang.findings._totals import Totals
from figlang.findings._uses import Use

__all__ = [
    "CLEARLY",
    "ENOUGH",
    "ENOUGH_WORDS",
    "HIGH_RATING",
    "LOW_RATING",
    "PERIODS",
    "Agreement",
    "Course",
    "Domain",
    "Examples",
    "Expression",
    "Findings",
    "Group",
    "Headline",
    "Period",
    "Phrase",
    "Quote",
    "Row",
    "Share",
    "Shift",
    "Spike",
    "ThemeFindings",
    "Totals",
    "Use",
    "excerpt",
    "keyness",
    "percent",
    "rates",
    "summarize",
    "summary_tables",
]
