"""One pass over the results, which keeps a few numbers a row and only the texts worth quoting."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from tempfile import SpooledTemporaryFile

import pandas as pd

from figlang.findings._findings import Findings, Phrase
from figlang.findings._groups import (
    Period,
    Shift,
    choose_unit,
    find_groups,
    find_periods,
    find_shifts,
)
from figlang.findings._headlines import write_headlines
from figlang.findings._phrases import PhraseCounter
from figlang.findings._quotes import Clearest, Commonest
from figlang.findings._rows import Row, Source
from figlang.findings._shares import Share
from figlang.findings._totals import Totals

_SPOOL_IN_MEMORY = 64 * 2**20
_TALLY = {"negative": "bool", "group": "object", "date": "object", "rating": "float64"}


def gather(source: Source, batches: Iterable[list[Row]]) -> Findings:
    """Make the findings from a source's batches, which a caller may watch as they pass."""
    skipped: Counter[str] = Counter()
    totals, tallies = Totals(), [_tally([])]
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
                totals.count((row.group,), row.result)
                idioms.add_idioms(row)
                metaphors.add_metaphors(row)
        tally = pd.concat(tallies)
        phrases = counter.phrases(tally)

    texts, dated = len(tally), tally["date"].dropna()
    unit = choose_unit(dated) if len(dated) else None
    periods = find_periods(tally, unit) if unit else []
    counts = totals.groups()
    groups, overall = find_groups(counts, tally, unit), sum(counts.values(), Counter[str]())
    series: dict[str | None, list[Period]] = {None: periods}
    series.update((group.name, group.periods) for group in groups if len(groups) > 1)
    negative, neutral, positive, mixed = (
        Share(overall[kind], texts) for kind in ("negative", "neutral", "positive", "mixed")
    )
    rated, ranked = int(tally["rating"].count()), metaphors.ranked()
    findings = Findings(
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
        words=overall["words"],
        idioms=idioms.ranked(),
        metaphors=[metaphor for metaphor in ranked if not metaphor.worn_out],
        worn_out_metaphors=[metaphor for metaphor in ranked if metaphor.worn_out],
        names=source.names,
        best_rating=source.best_rating,
        notes=source.notes,
        method=source.method,
    )
    return replace(findings, headlines=write_headlines(findings))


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
    cells = [(r.result.sentiment == "negative", r.group, r.date, r.rating) for r in rows]
    positions = pd.Index([row.position for row in rows], dtype=int)
    return pd.DataFrame(cells, positions, list(_TALLY), dtype=object).astype(_TALLY)
