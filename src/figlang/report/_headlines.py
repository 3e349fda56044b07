"""The findings that stand out, in sentences."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from figlang.report._groups import ENOUGH
from figlang.report._shares import Share, percent
from figlang.tables._messages import counted, inert

if TYPE_CHECKING:
    from figlang.report._findings import Findings

_MOST_NAMED = 3


class Headline(NamedTuple):
    """One finding in words, on one line and free of control characters."""

    topic: str
    """One of overview, phrases, trend, groups, ratings and surface."""
    claim: str
    evidence: str


def write_headlines(findings: "Findings") -> list[Headline]:
    """Say only what chance is unlikely to explain."""
    if not findings.texts:
        return [Headline("overview", "There is no English text to report on.", _skipped(findings))]
    writers = (_overview, _phrases, _trend, _groups, _ratings, _surface)
    return [headline for write in writers for headline in write(findings)]


def _overview(findings: "Findings") -> Iterator[Headline]:
    negative, sarcastic = findings.negative, findings.sarcastic.share
    yield Headline(
        "overview",
        f"{negative.part:,} of {counted(negative.whole, 'text')} {_is(negative)} negative: "
        f"{negative}.",
        f"{percent(findings.mixed.value)} mix praise with complaint, and "
        f"{percent(sarcastic.value)} are sarcastic. {_skipped(findings)}".strip(),
    )


def _skipped(findings: "Findings") -> str:
    reasons = [f"{count:,} {reason}" for reason, count in findings.skipped.items()]
    return f"Skipped: {', '.join(reasons)}." if reasons else ""


def _phrases(findings: "Findings") -> Iterator[Headline]:
    phrases = [phrase for phrase in findings.phrases if phrase.beyond_chance][:_MOST_NAMED]
    if phrases:
        names = [f"“{inert(phrase.text)}”" for phrase in phrases]
        counts = [
            f"{name} is in {phrase.negative.part:,}"
            + " of them" * (phrase is phrases[0])
            + (f" (mostly {phrase.group})" if phrase.group else "")
            for name, phrase in zip(names, phrases, strict=True)
        ]
        yield Headline(
            "phrases", f"Negative sentences keep coming back to {_and(names)}.", f"{_and(counts)}."
        )


def _trend(findings: "Findings") -> Iterator[Headline]:
    for group, since, before, after in findings.shifts[:_MOST_NAMED]:
        change = "rose" if after.value > before.value else "fell"
        whose = f"{group}: the" if group else "Overall, the"
        when = f"the week of {since.label}" if since.unit == "week" else since.label
        yield Headline(
            "trend",
            f"{whose} negative share {change} from {percent(before.value)} to "
            f"{percent(after.value)} around {when}.",
            f"{_fraction(before)} texts before, and {_fraction(after)} from then on.",
        )


def _groups(findings: "Findings") -> Iterator[Headline]:
    from scipy.stats import hypergeom

    negative, texts = findings.negative
    ranked = [group for group in findings.groups if not group.is_small]
    worst = [
        group
        for group in ranked[:_MOST_NAMED]
        if group.negative.whole <= texts - ENOUGH
        and hypergeom.sf(group.negative.part - 1, texts, negative, group.negative.whole)
        < 0.05 / len(ranked)
    ]
    if worst:
        shares = [f"{percent(g.negative.value)} ({_fraction(g.negative)})" for g in worst]
        rest = Share(
            negative - sum(group.negative.part for group in worst),
            texts - sum(group.negative.whole for group in worst),
        )
        yield Headline(
            "groups",
            f"The negative share is highest for {_and([group.name for group in worst])}.",
            f"{_and(shares)}, against {percent(rest.value)} for the rest.",
        )


def _ratings(findings: "Findings") -> Iterator[Headline]:
    if findings.contradictions and (share := findings.contradictions.share).part:
        verb = "contradicts its" if share.part == 1 else "contradict their"
        yield Headline(
            "ratings",
            f"{counted(share.part, 'text')} {verb} rating.",
            f"That is {percent(share.value)} of the {share.whole:,} with a rating.",
        )


def _surface(findings: "Findings") -> Iterator[Headline]:
    if (share := findings.misleading.share).part:
        yield Headline(
            "surface",
            f"{counted(share.part, 'text')} {_is(share)} not what the wording suggests.",
            f"A word-list tool (VADER) gives {percent(share.value)} of texts the opposite sentiment.",
        )


def _is(share: Share) -> str:
    return "is" if share.part == 1 else "are"


def _fraction(share: Share) -> str:
    return f"{share.part:,} of {share.whole:,}"


def _and(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
