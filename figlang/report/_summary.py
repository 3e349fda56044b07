"""One pass over the results, which keeps a few numbers a row and only the texts worth quoting."""

from collections import Counter
from collections.abc import Iterable, Sequence
from tempfile import SpooledTemporaryFile
from typing import Any

import pandas as pd

from figlang._messages import Notify, ignore
from figlang.analysis import Analysis
from figlang.report._findings import Findings
from figlang.report._groups import (
    Period,
    Shift,
    choose_unit,
    find_groups,
    find_periods,
    find_shifts,
)
from figlang.report._phrases import Phrase, PhraseCounter
from figlang.report._quotes import Clearest, Commonest
from figlang.report._rows import Column, Row, Source
from figlang.report._shares import Share

_SPOOL_IN_MEMORY = 64 * 2**20
_TALLY = {
    **dict.fromkeys(("negative", "neutral", "positive", "mixed", "sarcastic"), "bool"),
    **dict.fromkeys(("words", "metaphors", "idioms"), "int64"),
    **{"group": "object", "date": "object", "rating": "float64"},
}


def summarize(
    results: Iterable[Analysis],
    *,
    by: Column = None,
    dates: Column = None,
    ratings: Column = None,
    date_order: str | None = None,
    method: dict[str, Any] | None = None,
    notify: Notify = ignore,
) -> Findings:
    """Find what a collection of texts says: what is going wrong, where, and since when.

    Parameters
    ----------
    results : iterable of Analysis
        From `figlang.analyze` or `Analyzer.stream`. They are read once, and not kept.
    by, dates, ratings : sequence or pandas Series, optional
        A group, a date and a rating for each text, in the same order, as people write them.
        A Series lends its name. They are read whole before the first result.
    date_order : {"dmy", "mdy"}, optional
        Whether the day or the month comes first, for dates that do not show it.
    method : dict, optional
        `Analyzer.method`, for results that do not carry it, as a stream does not.
    notify : callable, optional
        Is told of blank and unreadable cells. `Findings.notes` keeps the same messages.

    Returns
    -------
    Findings
    """
    source = Source(results, by, dates, ratings, date_order, method, notify)
    return gather(source, source.batches())


def gather(source: Source, batches: Iterable[list[Row]]) -> Findings:
    """Make the findings from a source's batches, which a caller may watch as they pass."""
    skipped: Counter[str] = Counter()
    tallies = [_tally([])]
    sarcastic = Clearest(lambda row: row.is_sarcastic, lambda row: row.result.sarcasm or 0)
    misleading = Clearest(lambda r: r.contradicts_surface, lambda r: abs(r.surface) * r.confidence)
    contradictions = Clearest(lambda row: row.contradicts_rating, lambda row: row.confidence)
    idioms, metaphors = Commonest(), Commonest()
    with SpooledTemporaryFile(_SPOOL_IN_MEMORY) as spool:
        counter = PhraseCounter(spool)
        for batch in batches:
            skipped.update(row.result.skipped for row in batch if row.result.skipped)
            rows = [row for row in batch if not row.result.skipped]
            tallies.append(_tally(rows))
            for collector in (counter, sarcastic, misleading, contradictions):
                collector.add(rows)
            for row in rows:
                idioms.add_idioms(row)
                metaphors.add_metaphors(row)
        tally = pd.concat(tallies)
        phrases = counter.phrases(tally)

    texts, dated = len(tally), tally["date"].dropna()
    unit = choose_unit(dated) if len(dated) else None
    periods = find_periods(tally, unit) if unit else []
    groups = find_groups(tally, unit)
    series: dict[str | None, list[Period]] = {None: periods}
    series.update((group.name, group.periods) for group in groups if len(groups) > 1)
    negative, neutral, positive, mixed = (
        Share(int(tally[kind].sum()), texts)
        for kind in ("negative", "neutral", "positive", "mixed")
    )
    rated, ranked = int(tally["rating"].count()), metaphors.ranked()
    return Findings(
        rows=texts + skipped.total(),
        skipped=dict(skipped),
        negative=negative,
        neutral=neutral,
        positive=positive,
        mixed=mixed,
        sarcastic=sarcastic.among(texts),
        misleading=misleading.among(texts),
        contradictions=contradictions.among(rated) if rated else None,
        negative_sentences=counter.negative,
        phrases=phrases,
        groups=groups,
        date_range=(dated.min(), dated.max()) if unit else None,
        periods=periods,
        shifts=[_explained(shift, phrases, tally) for shift in find_shifts(series)],
        words=int(tally["words"].sum()),
        idioms=idioms.ranked(),
        metaphors=[metaphor for metaphor in ranked if not metaphor.worn_out],
        worn_out_metaphors=[metaphor for metaphor in ranked if metaphor.worn_out],
        names=source.names,
        best_rating=source.best_rating,
        notes=source.notes,
        method=source.method,
    )


def _explained(shift: Shift, phrases: list[Phrase], tally: pd.DataFrame) -> Shift:
    """Name a phrase that grew enough to account for over half of a rise."""
    texts = tally.dropna(subset="date")
    texts = texts if shift.group is None else texts[texts["group"] == shift.group]
    later = texts["date"] >= shift.since.start
    rise = shift.after.value - shift.before.value
    for phrase in phrases if rise > 0 else ():
        holds = texts["negative"] & texts.index.isin(phrase.rows)
        if holds[later].mean() - holds[~later].mean() > rise / 2:
            return shift._replace(phrase=phrase.text)
    return shift


def _tally(rows: Sequence[Row]) -> pd.DataFrame:
    """The columns of ``_TALLY``, indexed by position."""
    cells = [
        (
            *(row.result.sentiment == kind for kind in ("negative", "neutral", "positive")),
            bool(row.result.mixed),
            row.is_sarcastic,
            row.result.n_words,
            len(row.result.metaphors),
            sum(use.figurative for use in row.result.idioms),
            row.group,
            row.date,
            row.rating,
        )
        for row in rows
    ]
    positions = pd.Index([row.position for row in rows], dtype=int)
    return pd.DataFrame(cells, positions, list(_TALLY), dtype=object).astype(_TALLY)
