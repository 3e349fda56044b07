"""One pass over the results, which keeps a few numbers a row and only the texts worth quoting."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from tempfile import SpooledTemporaryFile
from typing import Any

import numpy as np
import pandas as pd

from figlang._arrays import factorize
from figlang.findings._changes import Shift, find_shift, find_spikes, find_volume_spikes
from figlang.findings._expressions import ExpressionCounter
from figlang.findings._findings import Findings
from figlang.findings._groups import Group
from figlang.findings._headlines import write_headlines
from figlang.findings._periods import choose_unit
from figlang.findings._phrases import PhraseCounter
from figlang.findings._quotes import Clearest
from figlang.findings._ratings import Agreement, Misleading
from figlang.findings._rows import BLANK, Row, Source
from figlang.findings._shares import Share
from figlang.findings._tally import Course, Tally
from figlang.findings._themes import (
    ThemeChoice,
    ThemeFindings,
    choose_model,
    complaining_rows,
    describe_themes,
    encoder_of,
)
from figlang.findings._totals import Totals
from figlang.themes import SentenceStore, main_themes

_SPOOL_IN_MEMORY = 16 * 2**20
_FOLLOWED = 12  # the largest groups of each column, each of which is followed over time
_MOST_CLASSES = 200
_DOCUMENT_WORDS = 600  # on average, from which texts are taken for prose


class _Counts:
    """Everything that is counted as the rows go by, but for themes and phrases."""

    def __init__(self, source: Source) -> None:
        self.skipped: Counter[str] = Counter()
        self.overall = Totals()
        self.by_column = {column: Totals() for column in source.groups}
        self.rated: Counter[tuple[str | None, str | None]] = Counter()
        self.sarcastic = Clearest(lambda row: row.is_sarcastic, lambda row: row.result.sarcasm or 0)
        self.hyperbolic = Clearest(
            lambda row: row.is_hyperbolic,
            lambda row: row.result.hyperbole or 0,
            lambda sentence: sentence.hyperbole or 0,
        )
        self.contradictions = Clearest(lambda row: row.contradicts_rating, lambda r: r.confidence)
        self.misleading, self.expressions = Misleading(), ExpressionCounter()
        self.flags = [np.empty((0, 3), bool)]

    def add(self, batch: list[Row]) -> None:
        flags = [
            (not r.result.skipped, r.result.sentiment == "negative", r.is_sarcastic) for r in batch
        ]
        self.flags.append(np.array(flags, bool).reshape(-1, 3))
        self.skipped.update(row.result.skipped for row in batch if row.result.skipped)
        rows = [row for row in batch if not row.result.skipped]
        self.rated.update((row.rated, row.result.sentiment) for row in rows if row.rated)
        collectors = self.sarcastic, self.hyperbolic, self.contradictions, self.misleading
        for collector in (*collectors, self.expressions):
            collector.add(rows)
        for row in rows:
            self.overall.count((None,), row.result)
            for totals, name in zip(self.by_column.values(), row.groups, strict=True):
                totals.count((name,), row.result)


def gather(
    source: Source,
    themes: ThemeChoice,
    period: str | None,
    documents: bool | None,
    method: dict[str, Any] | None,
    watch: Callable[[list[Row]], object],
) -> Findings:
    """Make the findings that `summarize` describes."""
    unit, model, counts = (
        choose_unit(source.dates, period),
        choose_model(themes, source),
        _Counts(source),
    )
    encoder = encoder_of(model) if model else None
    reread = bool(encoder and method and method.get("model") != encoder.version)
    with (
        SpooledTemporaryFile(_SPOOL_IN_MEMORY) as spool,
        SentenceStore(encoder, reread=reread) as store,
    ):
        phrases = PhraseCounter(spool)
        for batch in source.batches():
            watch(batch)
            counts.add(batch)
            phrases.add(batch)
            store.add([row.result for row in batch] if model else [])
        tally = Tally(source, unit, *np.concatenate(counts.flags).T)
        mentions, found = None, []
        if model and store.n_sentences:
            is_fitted = hasattr(model, "themes_")
            mentions = model.mentions(store) if is_fitted else model.fit_mentions(store)
            found = describe_themes(model, mentions, store, source, tally)
        strongest = phrases.phrases(source)

    overall = sum(counts.overall.groups().values(), Counter[str]())
    texts, rated, expressions = overall["texts"], counts.rated.total(), counts.expressions
    groups = _groups(counts, tally)
    shares = [period.negative for period in tally.periods]
    findings = Findings(
        rows=len(tally.read),
        skipped=dict(counts.skipped),
        negative=Share(overall["negative"], texts),
        neutral=Share(overall["neutral"], texts),
        positive=Share(overall["positive"], texts),
        mixed=Share(overall["mixed"], texts),
        themes=found,
        row_themes=[None] * len(tally.read) if mentions is None else main_themes(mentions).tolist(),
        mentions=mentions,
        theme_model=None if mentions is None else model,
        classes=_classes(source, tally),
        sarcastic=counts.sarcastic.among(texts),
        hyperbolic=counts.hyperbolic.among(texts),
        misleading=counts.misleading.among(texts),
        agreement=Agreement(counts.rated) if rated else None,
        contradictions=counts.contradictions.among(rated) if rated else None,
        negative_sentences=phrases.negative,
        phrases=strongest,
        groups=groups,
        date_range=tally.date_range,
        periods=tally.periods,
        shifts=[_explained(shift, found, mentions, tally) for shift in _shifts(groups, tally)],
        spikes=find_spikes(tally.periods, shares, 1),
        volume_spikes=find_volume_spikes(tally.periods),
        words=overall["words"],
        metaphorical_words=overall["metaphors"],
        idioms=expressions.ranked("idiom"),
        similes=expressions.ranked("simile"),
        metaphors=expressions.ranked("metaphor"),
        worn_out_metaphors=expressions.ranked("worn"),
        domains=expressions.domains(),
        documents=overall["words"] > _DOCUMENT_WORDS * texts if documents is None else documents,
        columns=list(source.groups),
        names=source.names,
        best_rating=source.best_rating,
        notes=source.notes,
        method=method,
    )
    return replace(findings, headlines=write_headlines(findings))


def _groups(counts: _Counts, tally: Tally) -> list[Group]:
    """Each column's groups, ranked by the bottom of their interval, with the small ones last."""
    periods = {key: tally.periods_of(tally.members(key)) for key in tally.largest(_FOLLOWED)}
    groups = []
    for column, totals in counts.by_column.items():
        found = [
            Group(
                str(name),
                Share(count["negative"], count["texts"]),
                Share(count["sarcastic"], count["texts"]),
                count["words"],
                count["metaphors"],
                count["idioms"],
                periods.get((column, str(name)), []),
                column,
            )
            for (name,), count in totals.groups().items()
        ]
        groups += sorted(found, key=lambda group: (group.is_small, -group.negative.low))
    return groups


def _shifts(groups: list[Group], tally: Tally) -> list[Shift]:
    """The change in all texts' negative share, and then the groups' changes, the largest first."""
    texts = tally.read.sum()
    followed = [g for g in groups if g.periods and g.name != BLANK and g.negative.whole < texts]
    series = [(None, None, tally.periods), *((g.name, g.column, g.periods) for g in followed)]
    shifts = [
        shift._replace(group=name, column=column)
        for name, column, periods in series
        if (shift := find_shift(periods, [period.negative for period in periods], len(series)))
    ]
    return sorted(shifts, key=lambda s: (s.group is not None, -abs(s.after.above(s.before))))


def _explained(
    shift: Shift, themes: list[ThemeFindings], mentions: pd.DataFrame, tally: Tally
) -> Shift:
    """Name the theme whose complaints grew most, if they account for over half of a rise."""
    if not (shift.is_rise and themes):
        return shift
    inside = (
        tally.members((shift.column, shift.group)) if shift.column and shift.group else tally.read
    )
    before, after = (inside & tally.negative & side for side in tally.since(shift.since))

    def growth(name: str) -> float:
        rows = complaining_rows(mentions, name)
        return after[rows].sum() / shift.after.whole - before[rows].sum() / shift.before.whole

    grown, name = max((growth(theme.name), theme.name) for theme in themes)
    return (
        shift._replace(theme=name) if 2 * grown > shift.after.value - shift.before.value else shift
    )


def _classes(source: Source, tally: Tally) -> dict[str, Course]:
    if not source.classes:
        return {}
    names, codes = factorize(source.classes)
    sizes = np.bincount(codes[tally.read], minlength=len(names))
    largest = [code for code in np.argsort(-sizes, kind="stable")[:_MOST_CLASSES] if sizes[code]]
    return {
        names[code]: tally.follow(np.flatnonzero(tally.read & (codes == code)), len(largest))
        for code in largest
    }
