"""Compare speakers or periods: how often each uses a figure, and which figures mark it out.

pandas, SciPy and nltk are imported when they are needed, to keep the package quick to import.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np

from figlang._arrays import FloatArray
from figlang._messages import counted
from figlang.analysis import Analysis
from figlang.errors import InputError
from figlang.findings._rows import read_column
from figlang.tables import read_labels

if TYPE_CHECKING:
    import pandas as pd

Unit = Literal["kind", "domain", "lemma"]

_KINDS = ("metaphor", "fresh metaphor", "simile", "idiom", "hyperbole", "sarcasm")
_RESAMPLED_AT_ONCE = 5_000_000  # counts
_ABSENT = 0.5  # stands for a count of zero in a log ratio (Hardie 2014)


class _Figure(NamedTuple):
    kind: str
    name: str


@dataclass
class _Document:
    words: int = 0
    counts: Counter[_Figure] = field(default_factory=Counter)


def rates(
    results: Iterable[Analysis],
    by: Iterable[Any] | None = None,
    *,
    of: Literal["kind", "domain"] = "kind",
    documents: Iterable[Any] | None = None,
    confidence: float = 0.95,
    n_resamples: int = 2000,
    random_state: int = 0,
) -> "pd.DataFrame":
    """Count figures per 1,000 words, with intervals from resampling whole documents.

    Figures cluster by document, so an interval that took words as independent would be too narrow.

    Parameters
    ----------
    results : iterable of Analysis
    by : column, optional
        Each text's group, such as its speaker or period.
    of : {"kind", "domain"}, default="kind"
        Count each kind of figure, or the metaphors of each source domain.
    documents : column, optional
        Each text's document, where texts are paragraphs or turns. By default each text is one.
    confidence : float, default=0.95
    n_resamples : int, default=2000
    random_state : int, default=0

    Returns
    -------
    DataFrame
        Indexed by ``group`` and by ``kind`` or ``domain``, with ``documents``, ``words``,
        ``count``, ``per_1000``, ``low`` and ``high``. A group of one document has no interval, and
        with fewer than about ten it is too narrow.

    Examples
    --------
    >>> from figlang.analysis import Metaphor
    >>> flies = Analysis("Time flies", n_words=2, metaphors=[Metaphor(5, 10, "flies", 1, "VERB")])
    >>> table = rates([flies, Analysis("It is six", n_words=3)], by=["Jo", "Jo"])
    >>> table.loc[("Jo", "metaphor"), ["per_1000", "low", "high"]].tolist()
    [200.0, 0.0, 500.0]
    """
    import pandas as pd
    from scipy.stats import bootstrap

    groups = _count(results, by, documents, _checked(of, "kind", "domain"))
    found = {figure for group in groups.values() for one in group for figure in one.counts}
    figures = [_Figure(kind, kind) for kind in _KINDS] if of == "kind" else sorted(found)
    rows: list[tuple[Any, ...]] = []
    for name, group in groups.items():
        table = np.array([[one.words, *(one.counts[f] for f in figures)] for one in group]).T
        limits = np.full((2, len(figures)), np.nan)
        if len(group) > 1 and figures:
            limits[:] = bootstrap(
                (table,),
                _per_1000,
                n_resamples=n_resamples,
                batch=1 + _RESAMPLED_AT_ONCE // table.size,
                axis=-1,
                confidence_level=confidence,
                method="percentile",
                rng=random_state,
            ).confidence_interval
        words, *counts = table.sum(axis=1).tolist()
        cells = zip(figures, counts, _per_1000(table), *limits, strict=True)
        rows += [(name, figure.name, len(group), words, *rest) for figure, *rest in cells]
    columns = ["group", of, "documents", "words", "count", "per_1000", "low", "high"]
    return pd.DataFrame(rows, columns=columns).set_index(["group", of])


def keyness(
    results: Iterable[Analysis],
    by: Iterable[Any],
    *,
    of: Unit = "lemma",
    documents: Iterable[Any] | None = None,
    min_count: int = 3,
) -> "pd.DataFrame":
    """Find the figures that each group uses more than all the others together.

    Parameters
    ----------
    results : iterable of Analysis
    by : column
        Each text's group, such as its speaker or period.
    of : {"lemma", "domain", "kind"}, default="lemma"
        Compare single metaphors, idioms and similes, source domains, or kinds of figure.
    documents : column, optional
        As for `rates`.
    min_count : int, default=3
        The fewest uses within the group.

    Returns
    -------
    DataFrame
        A row for each ``group``, ``kind`` and ``figure``, the most significant of each group first.
        ``count`` and ``per_1000`` are the group's, and ``rest_count`` and ``rest_per_1000`` the
        others'. ``log_likelihood`` is Dunning's G², which passes 10.83 at p = 0.001, and
        ``log_ratio`` is the effect size: 1 means twice as frequent, and 2 four times. G² takes
        uses as independent, so check that they come from several ``documents``.

    Examples
    --------
    >>> from figlang.analysis import Metaphor
    >>> flies = Analysis("Time flies", n_words=2, metaphors=[Metaphor(5, 10, "flies", 1, "VERB")])
    >>> table = keyness([flies] * 3 + [Analysis("...", n_words=16)], by=["Jo", "Jo", "Jo", "Al"])
    >>> table[["group", "figure", "count", "log_ratio"]].values.tolist()
    [['Jo', 'fly', 3, 4.0]]
    """
    import pandas as pd
    from nltk.metrics.association import BigramAssocMeasures

    groups = _count(results, by, documents, _checked(of, "lemma", "domain", "kind"))
    if len(groups) < 2:
        raise InputError("Keyness compares groups, and by names fewer than two that have words.")
    totals = Counter[_Figure]()
    for one in (one for group in groups.values() for one in group):
        totals.update(one.counts)
    all_words = sum(one.words for group in groups.values() for one in group)
    rows = []
    for name, group in groups.items():
        words, counts, spread = (
            sum(one.words for one in group),
            Counter[_Figure](),
            Counter[_Figure](),
        )
        for one in group:
            counts.update(one.counts)
            spread.update(one.counts.keys())
        found = []
        for figure, count in counts.items():
            rest, rest_words = totals[figure] - count, all_words - words
            if count >= min_count and count / words > rest / rest_words:
                g2 = BigramAssocMeasures.likelihood_ratio(count, (totals[figure], words), all_words)
                ratio = np.log2(count / words * rest_words / (rest or _ABSENT))
                frequencies = (count, 1000 * count / words, rest, 1000 * rest / rest_words)
                found.append((name, *figure, g2, ratio, spread[figure], *frequencies))
        rows += sorted(found, key=lambda row: -row[3])
    columns = "group kind figure log_likelihood log_ratio documents count per_1000"
    return pd.DataFrame(rows, columns=[*columns.split(), "rest_count", "rest_per_1000"])


def _per_1000(table: FloatArray, axis: int = -1) -> FloatArray:
    """Rates, from a row of words and then a row of counts for each figure."""
    sums = table.sum(axis=axis)
    return 1000 * sums[1:] / sums[0]


def _checked(of: Any, *choices: str) -> Unit:
    if of not in choices:
        raise InputError(f"of is {of!r}. Pass one of {', '.join(choices)}.")
    return of


def _count(
    results: Iterable[Analysis],
    by: Iterable[Any] | None,
    documents: Iterable[Any] | None,
    of: Unit,
) -> dict[str, list[_Document]]:
    """Each group's documents that have words, in the order first seen."""
    if not isinstance(results, Iterable):
        raise InputError("Expected many results but got one. Pass [result].")
    names, parts = _column(results, "by", by), _column(results, "documents", documents)
    groups: defaultdict[str, defaultdict[Hashable, _Document]] = defaultdict(
        lambda: defaultdict(_Document)
    )
    texts = 0
    for texts, result in enumerate(results, start=1):
        if not isinstance(result, Analysis):
            raise InputError("Expected results. Pass what figlang.analyze(texts) returns.")
        if result.n_words:
            name = names.get(texts - 1) or "(blank)" if by is not None else "all"
            document = groups[name][parts.get(texts - 1) or texts]
            document.words += result.n_words
            document.counts.update(_uses(result, of))
    for argument, given, cells in (("by", by, names), ("documents", documents, parts)):
        if given is not None and len(cells) != texts:
            raise InputError(
                f"{argument} has {counted(len(cells), 'value')} for {counted(texts, 'text')}. "
                "Pass one value for each text."
            )
    return {name: list(group.values()) for name, group in groups.items()}


def _column(results: Any, argument: str, values: Any) -> dict[int, str | None]:
    if values is None:
        return {}
    return dict(enumerate(read_labels(read_column(results, argument, values, argument), argument)))


def _uses(result: Analysis, of: Unit) -> Counter[_Figure]:
    """A text's figures. Metaphors count by the word, except under their head's lemma."""
    uses = Counter[_Figure]()
    for figure in result.figures():
        kind = figure["kind"]
        if figure["figurative"] and (name := figure.get(of)):
            uses[_Figure(kind, name)] += 1 if of == "lemma" else figure.get("n_words", 1)
    if of == "kind" and (fresh := sum(metaphor.n_words for metaphor in result.fresh_metaphors)):
        uses[_Figure("fresh metaphor", "fresh metaphor")] = fresh
    return uses
