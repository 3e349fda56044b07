"""The findings that stand out, in sentences."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import add

from figlang._messages import counted, inert
from figlang.findings._findings import Findings, Headline, Phrase
from figlang.findings._groups import ENOUGH
from figlang.findings._shares import Share, beyond_chance, percent, surprise

_MOST_NAMED = 3
_ENOUGH_WORDS = 2000


def write_headlines(findings: Findings) -> list[Headline]:
    """Say only what chance is unlikely to explain."""
    if not findings.texts:
        return [Headline("overview", "There is no English text to report on.", _skipped(findings))]
    writers = (_overview, _phrases, _trend, _groups, _ratings, _surface, _density)
    return [headline for write in writers for headline in write(findings)]


def _overview(findings: Findings) -> Iterator[Headline]:
    negative, sarcastic = findings.negative, findings.sarcastic.share
    yield Headline(
        "overview",
        f"{negative.part:,} of {counted(negative.whole, 'text')} {_is(negative)} negative: "
        f"{negative}.",
        f"{percent(findings.mixed.value)} mix praise with complaint, and "
        f"{percent(sarcastic.value)} are sarcastic. {_skipped(findings)}".strip(),
    )


def _skipped(findings: Findings) -> str:
    reasons = [f"{count:,} {reason}" for reason, count in findings.skipped.items()]
    return f"Skipped: {', '.join(reasons)}." if reasons else ""


def _phrases(findings: Findings) -> Iterator[Headline]:
    phrases = [phrase for phrase in findings.phrases if phrase.beyond_chance][:_MOST_NAMED]
    if phrases:
        names = _and([_named(phrase.text) for phrase in phrases])
        first, *others = phrases
        counts = [
            f"{_named(first.text)} is in {first.negative.part:,} of them{_company(first)}",
            *(f"{_named(p.text)} in {p.negative.part:,}{_company(p)}" for p in others),
        ]
        verb = "stand" if others else "stands"
        yield Headline("phrases", f"In negative sentences, {names} {verb} out.", f"{_and(counts)}.")


def _company(phrase: Phrase) -> str:
    notes = [f"mostly {phrase.group}"] if phrase.group else []
    notes += [f"often with {_named(text)}" for text in phrase.related[:1]]
    return f" ({', '.join(notes)})" if notes else ""


def _trend(findings: Findings) -> Iterator[Headline]:
    for group, since, before, after, phrase in findings.shifts[:_MOST_NAMED]:
        change = "rose" if after.value > before.value else "fell"
        whose = f"{group}: the" if group else "Overall, the"
        when = f"the week of {since.label}" if since.unit == "week" else since.label
        cause = f" Texts with {_named(phrase)} make up most of the rise." if phrase else ""
        yield Headline(
            "trend",
            f"{whose} negative share {change} from {percent(before.value)} to "
            f"{percent(after.value)} around {when}.",
            f"{_fraction(before)} texts before, and {_fraction(after)} from then on.{cause}",
        )


def _groups(findings: Findings) -> Iterator[Headline]:
    """Name the top groups, down to the last one that stands out from all that are below it."""
    ranked = [group for group in findings.groups if not group.is_small]
    named, rest = 0, findings.negative
    for rank, group in enumerate(ranked[:_MOST_NAMED], 1):
        stands_out = surprise(group.negative, rest) >= beyond_chance(len(ranked))
        rest = rest.without(group.negative)
        named = rank if stands_out and rest.whole >= ENOUGH else named
    if worst := ranked[:named]:
        shares = [f"{percent(g.negative.value)} ({_fraction(g.negative)})" for g in worst]
        rest = reduce(Share.without, (group.negative for group in worst), findings.negative)
        yield Headline(
            "groups",
            f"Texts are most often negative for {_and([group.name for group in worst])}.",
            f"{_and(shares)}, against {percent(rest.value)} for the rest.",
        )


def _ratings(findings: Findings) -> Iterator[Headline]:
    if findings.contradictions and (share := findings.contradictions.share).part:
        verb = "seems to contradict its" if share.part == 1 else "seem to contradict their"
        yield Headline(
            "ratings",
            f"{counted(share.part, 'text')} {verb} rating.",
            f"That is {percent(share.value)} of those rated. The rating may be a slip, or the "
            "model may have misread the text.",
        )


def _surface(findings: Findings) -> Iterator[Headline]:
    if (share := findings.misleading.share).part:
        yield Headline(
            "surface",
            f"{counted(share.part, 'text')} {_is(share)} not what the wording suggests.",
            f"VADER, a word-list tool, reads {percent(share.value)} of texts the opposite way.",
        )


def _density(findings: Findings) -> Iterator[Headline]:
    long = [group for group in findings.groups if group.words >= _ENOUGH_WORDS]
    if len(long) > 1:
        least, *_, most = sorted(long, key=lambda group: group.metaphors_per_1000)
        lower, higher = (Share(group.metaphors, group.words) for group in (least, most))
        if surprise(higher, Share(*map(add, lower, higher))) >= beyond_chance(len(long) ** 2):
            yield Headline(
                "density",
                f"Metaphor is densest in {most.name}, and sparsest in {least.name}.",
                f"{most.metaphors_per_1000:.1f} and {least.metaphors_per_1000:.1f} per 1,000 "
                f"words, among those of {_ENOUGH_WORDS:,} words or more.",
            )


def _named(phrase: str) -> str:
    return f"“{inert(phrase)}”"


def _is(share: Share) -> str:
    return "is" if share.part == 1 else "are"


def _fraction(share: Share) -> str:
    return f"{share.part:,} of {share.whole:,}"


def _and(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
