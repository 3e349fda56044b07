"""The findings that matter in size, and that chance is unlikely to explain, in sentences."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from figlang._messages import counted, inert
from figlang.findings._changes import Shift, Spike
from figlang.findings._findings import Findings, Headline
from figlang.findings._groups import ENOUGH_WORDS, standing_out
from figlang.findings._rows import BLANK
from figlang.findings._shares import Share, percent, stands_out
from figlang.findings._tally import Course
from figlang.findings._themes import ThemeFindings

Filters = dict[str, str]

_MOST_NAMED = 3
_MOST_TRENDS = 4
_FEWEST_TEXTS = 5  # on a theme, or uses of a domain, for it to be named
_FEWEST_RATED = 30
_DENSER = 1.25  # times, for a difference in metaphor to matter
_NEGATIVE = {"sentiment": "negative"}


class _Count(NamedTuple):
    number: int
    filters: Filters


Part = str | _Count


def write_headlines(findings: Findings) -> list[Headline]:
    """The overall shares, and then what stands out."""
    if not findings.texts:
        return [Headline("overview", "There is no English text to report on.", _skipped(findings))]
    rest = (
        (_domains, _density, _subjects)
        if findings.documents
        else (_complaints, _trends, _groups, _praise)
    )
    return [line for write in (_overview, _classes, *rest, _ratings) for line in write(findings)]


def _overview(findings: Findings) -> Iterator[Headline]:
    negative, sarcastic = findings.negative, findings.sarcastic.share
    if findings.documents:
        claim = f"{findings.metaphors_per_1000:.1f} words in 1,000 are metaphorical."
        evidence = (
            f"The {counted(findings.words, 'word')} also hold {findings.idioms_per_1000:.1f} "
            f"idioms and {findings.similes_per_1000:.1f} similes per 1,000."
        )
    else:
        verb = "is" if negative.part == 1 else "are"
        claim = (
            f"{negative.part:,} of {counted(negative.whole, 'text')} {verb} negative: {negative}."
        )
        evidence = (
            f"{percent(findings.mixed.value)} mix praise with complaint, and "
            f"{percent(sarcastic.value)} are sarcastic."
        )
    yield Headline("overview", claim, f"{evidence} {_skipped(findings)}".strip())


def _skipped(findings: Findings) -> str:
    reasons = [f"{count:,} {reason}" for reason, count in findings.skipped.items()]
    return f"Skipped: {', '.join(reasons)}." if reasons else ""


def _classes(findings: Findings) -> Iterator[Headline]:
    """The user's classes, the rarer first: of two, the commoner only mirrors the other."""
    classes = {name: course for name, course in findings.classes.items() if name != BLANK}
    followed = list(classes.items())[len(classes) == 2 :]
    placed = [(name, course) for name, course in followed if course.groups]
    for name, course in placed[:_MOST_NAMED]:
        shares = {
            key: course.by_group[key] for key in course.groups if key[0] == course.groups[0][0]
        }
        claim = f"{_named(name)} is commonest for {_and([group for _, group in shares])}."
        yield _compared("classes", claim, shares, course.share, {"class": name})
    changes = [
        c
        for n, course in followed
        for c in _changes("classes", f"Texts classed {_named(n)}", course, {"class": n})
    ]
    yield from _largest(changes, _MOST_NAMED)


def _complaints(findings: Findings) -> Iterator[Headline]:
    themes = [t for t in findings.themes if t.negative.part >= _FEWEST_TEXTS][:_MOST_NAMED]
    if themes:
        counts = [_on_theme(t, t.negative.part, _NEGATIVE, t.complaints) for t in themes]
        claim = f"People complain most about {_and([_named(theme.name) for theme in themes])}."
        yield _headline("themes", claim, "Texts that do: ", *_listed(counts), ".")


def _praise(findings: Findings) -> Iterator[Headline]:
    liked = [
        t for t in findings.themes if t.positive.part >= max(_FEWEST_TEXTS, t.negative.part + 1)
    ]
    if themes := sorted(liked, key=lambda theme: -theme.positive.part)[:_MOST_NAMED]:
        counts = [_on_theme(t, t.positive.part, {"sentiment": "positive"}) for t in themes]
        claim = f"Praise goes most to {_and([_named(theme.name) for theme in themes])}."
        yield _headline("praise", claim, "Texts that give it: ", *_listed(counts), ".")


def _subjects(findings: Findings) -> Iterator[Headline]:
    common = [theme for theme in findings.themes if theme.size >= _FEWEST_TEXTS]
    if themes := sorted(common, key=lambda theme: -theme.size)[:_MOST_NAMED]:
        counts = [_on_theme(theme, theme.size, {}) for theme in themes]
        claim = f"The commonest themes are {_and([_named(theme.name) for theme in themes])}."
        yield _headline("themes", claim, "Texts that have them: ", *_listed(counts), ".")


def _on_theme(
    theme: ThemeFindings, count: int, filters: Filters, course: Course | None = None
) -> list[Part]:
    mostly = (
        [key[1] for key in course.groups if 2 * course.by_group[key].part > count] if course else []
    )
    note = f" (mostly {mostly[0]})" if mostly else ""
    return [_Count(count, {"theme": theme.name} | filters), f" on {_named(theme.name)}{note}"]


def _trends(findings: Findings) -> Iterator[Headline]:
    """Changes of every kind compete for a few lines, by the number of texts that they involve."""
    changes = [(_excess(shift), _negative_shift(shift)) for shift in _distinct(findings.shifts)]
    changes += [
        _spike("trend", "Negative texts", spike, _NEGATIVE) for spike in findings.spikes[:1]
    ]
    changes += [_spike("trend", "The number of texts", s, {}) for s in findings.volume_spikes[:1]]
    for theme in findings.themes:
        subject, filters = f"Complaints about {_named(theme.name)}", {"theme": theme.name}
        changes += _changes("trend", subject, theme.complaints, filters | _NEGATIVE)
    yield from _largest(changes, _MOST_TRENDS)


def _changes(
    topic: str, subject: str, course: Course, filters: Filters
) -> Iterator[tuple[float, Headline]]:
    if shift := course.shift:
        verb = "are new" if shift.is_new else "have risen" if shift.is_rise else "have fallen"
        claim = f"{subject} {verb} since {shift.since.name}{'.' if shift.is_new else ': '}"
        claim += "" if shift.is_new else f"{_from_to(shift)} of all texts."
        yield _excess(shift), _headline(topic, claim, *_sides(shift, filters, {}))
    yield from (_spike(topic, subject, spike, filters) for spike in course.spikes[:1])


def _distinct(shifts: list[Shift]) -> list[Shift]:
    """Leave out a group's shift where it only repeats that of all the texts."""
    overall = next((s.after.above(s.before) for s in shifts if s.group is None), None)
    return [
        shift
        for shift in shifts
        if not (overall and shift.group and 0 < shift.after.above(shift.before) / overall < 2)
    ]


def _negative_shift(shift: Shift) -> Headline:
    whose = f"{shift.group}: the" if shift.group else "Overall, the"
    change = "rose" if shift.is_rise else "fell"
    claim = f"{whose} negative share {change} {_from_to(shift)} around {shift.since.name}."
    among = {f"by.{shift.column}": shift.group} if shift.group else {}
    cause = f" Complaints about {_named(shift.theme)} make up most of it." if shift.theme else ""
    return _headline("trend", claim, *_sides(shift, _NEGATIVE, among), cause)


def _from_to(shift: Shift) -> str:
    return f"from {percent(shift.before.value)} to {percent(shift.after.value)}"


def _sides(shift: Shift, filters: Filters, among: Filters) -> list[Part]:
    start = shift.since.start
    before = _fraction(shift.before, filters, among | {"to": str(start - dt.timedelta(days=1))})
    after = _fraction(shift.after, filters, among | {"from": str(start)})
    return [*before, " texts before, and ", *after, " from then on."]


def _excess(shift: Shift) -> float:
    return abs(shift.after.part - shift.before.value * shift.after.whole)


def _spike(topic: str, subject: str, spike: Spike, filters: Filters) -> tuple[float, Headline]:
    claim = f"{subject} spiked {'on' if spike.period.unit == 'day' else 'in'} {spike.period.name}."
    count = _Count(spike.texts, filters | spike.period.filters)
    usual = f", where the {spike.period.unit}s around it suggest about {spike.expected:,.0f}."
    return spike.texts - spike.expected, _headline(topic, claim, "There were ", count, usual)


def _largest(changes: Iterable[tuple[float, Headline]], most: int) -> list[Headline]:
    return [line for _, line in sorted(changes, key=lambda change: -change[0])[:most]]


def _groups(findings: Findings) -> Iterator[Headline]:
    for column in findings.columns:
        shares = {(column, group.name): group.negative for group in findings.groups_of(column)}
        if worst := standing_out(shares, findings.negative, len(findings.columns)):
            claim = f"Texts are most often negative for {_and([name for _, name in worst])}."
            named = {key: shares[key] for key in worst}
            yield _compared("groups", claim, named, findings.negative, _NEGATIVE)


def _compared(
    topic: str, claim: str, shares: dict[tuple[str, str], Share], overall: Share, filters: Filters
) -> Headline:
    items = [
        [f"{percent(share.value)} (", *_fraction(share, filters, {f"by.{column}": name}), ")"]
        for (column, name), share in shares.items()
    ]
    rest = reduce(Share.without, shares.values(), overall)
    return _headline(
        topic, claim, *_listed(items), f", against {percent(rest.value)} for the rest."
    )


def _ratings(findings: Findings) -> Iterator[Headline]:
    if findings.agreement and (share := findings.agreement.share).whole >= _FEWEST_RATED:
        claim = f"The sentiment agrees with {percent(share.value)} of the low and high ratings."
        parts = [*_fraction(share, {"kind": "agrees"}, {"rated": "low or high"}), "."]
        if findings.contradictions and (opposed := findings.contradictions.share.part):
            parts += [" Worth reading: the ", _Count(opposed, {"kind": "disagrees"})]
            parts += [" where the model is sure of the opposite, and either may be wrong."]
        yield _headline("ratings", claim, *parts)


def _domains(findings: Findings) -> Iterator[Headline]:
    if domains := [d for d in findings.domains if d.uses >= _FEWEST_TEXTS][:_MOST_NAMED]:
        items: list[list[Part]] = [
            [
                _Count(d.uses, {"domain": d.name}),
                f" from {d.name}, such as {_named(next(iter(d.words)))}",
            ]
            for d in domains
        ]
        claim = f"Metaphors draw most on {_and([domain.name for domain in domains])}."
        yield _headline("domains", claim, *_listed(items, "; "), ".")


def _density(findings: Findings) -> Iterator[Headline]:
    for column in findings.columns:
        long = [g for g in findings.groups_of(column) if not g.is_short and g.name != BLANK]
        if len(long) < 2:
            continue
        least, *_, most = sorted(long, key=lambda group: group.metaphors_per_1000)
        lower, higher = (Share(group.metaphors, group.words) for group in (least, most))
        if higher.value >= _DENSER * lower.value and stands_out(higher, lower, len(long) ** 2, 0):
            is_all = len(long) == len(findings.groups_of(column))
            start = (
                "Metaphor" if is_all else f"Among those of {ENOUGH_WORDS:,} words or more, metaphor"
            )
            yield Headline(
                "density",
                f"{start} is densest in {most.name}, and sparsest in {least.name}.",
                f"{1000 * higher.value:.1f} and {1000 * lower.value:.1f} per 1,000 words.",
            )


def _headline(topic: str, claim: str, *parts: Part) -> Headline:
    evidence, counts = "", []
    for part in parts:
        shown = part if isinstance(part, str) else f"{part.number:,}"
        if isinstance(part, _Count):
            counts.append((len(evidence), len(evidence) + len(shown), part.filters))
        evidence += shown
    return Headline(topic, claim, evidence, tuple(counts))


def _fraction(share: Share, filters: Filters, among: Filters) -> list[Part]:
    return [_Count(share.part, among | filters), " of ", _Count(share.whole, among)]


def _listed(items: Sequence[Sequence[Part]], comma: str = ", ") -> list[Part]:
    joints = ["", *[comma] * (len(items) - 2), " and " if comma == ", " else comma]
    return [part for joint, item in zip(joints, items, strict=False) for part in (joint, *item)]


def _and(names: Sequence[str]) -> str:
    return "".join(map(str, _listed([[name] for name in names])))


def _named(name: str) -> str:
    return f"“{inert(name)}”"
