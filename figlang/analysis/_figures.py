"""Find a batch's idioms, similes and metaphors."""

from collections.abc import Iterable

import numpy as np

from figlang._arrays import BoolArray, FloatArray, IntArray
from figlang.analysis._comparisons import Comparison, find_comparisons
from figlang.analysis._result import VERDICT, IdiomUse, Metaphor, Simile
from figlang.analysis._spans import by_text, extents, rounded
from figlang.encoder import Reading
from figlang.idioms import IdiomMatch, IdiomMatcher
from figlang.text import TAGS, Kind, TokenBatch, english

_LINKS = english.ARTICLES | english.POSSESSIVES | {"of"}
_NO_DOMAIN = "other"


def find_idioms(
    batch: TokenBatch, reading: Reading, matcher: IdiomMatcher
) -> tuple[list[list[IdiomUse]], list[IdiomMatch]]:
    """Each text's idioms, and the matches of those that are figurative."""
    uses: list[list[IdiomUse]] = [[] for _ in batch.texts]
    figurative = []
    for match in matcher.match(batch):
        score = reading.figurative(match.keywords)
        span = match.span(batch)._asdict()
        use = IdiomUse(**span, figurative=score >= VERDICT, score=round(score, 4))
        uses[match.text_index].append(use)
        if use.figurative:
            figurative.append(match)
    return uses, figurative


def find_similes(
    batch: TokenBatch, reading: Reading
) -> tuple[list[list[Simile]], list[Comparison]]:
    """Each text's similes, and their tokens."""
    similes: list[list[Simile]] = [[] for _ in batch.texts]
    figurative = []
    for comparison in find_comparisons(batch) if reading.simile is not None else ():
        tokens, vehicle, head = comparison
        if (score := round(float(reading.simile[head]), 4)) >= VERDICT:
            row = batch.text_ids[head]
            start, middle = batch.starts[[tokens.start, vehicle.start]].tolist()
            end, text = int(batch.ends[tokens[-1]]), batch.texts[row]
            similes[row].append(Simile(start, end, text[start:end], text[middle:end], score))
            figurative.append(comparison)
    return similes, figurative


def content_outside(batch: TokenBatch, figures: Iterable[range]) -> BoolArray:
    """Which tokens are content words, and no part of these other figures."""
    chosen = batch.is_content.copy()
    for tokens in figures:
        chosen[tokens.start : tokens.stop] = False
    return chosen


def find_metaphors(
    batch: TokenBatch, reading: Reading, chosen: BoolArray, *, merge: bool
) -> list[list[Metaphor]]:
    """Each text's metaphors, given the tokens that are chosen as metaphorical."""
    tokens = np.flatnonzero(chosen & (batch.kinds == Kind.WORD))
    domains = _domains(reading, tokens)
    opens = np.ones(len(tokens), bool)
    if merge:
        opens[1:] = ~_continues(batch, tokens, domains)
    edges = np.flatnonzero(np.append(opens, True))
    first, last = tokens[edges[:-1]], tokens[edges[1:] - 1]
    # A span takes its scores from its surest word.
    surest = np.lexsort((-reading.metaphor[tokens], opens.cumsum()))[edges[:-1]]
    heads = tokens[surest]
    found = map(
        Metaphor,
        *extents(batch, first, last),
        rounded(reading.metaphor[heads], len(heads)),
        [TAGS[tag] for tag in batch.tags[heads].tolist()],
        rounded(_highest(reading.novelty, tokens, edges), len(heads)),
        domains[surest].tolist(),
        np.diff(edges).tolist(),
        [batch.words[form] for form in batch.ids[heads].tolist()],
    )
    return by_text(batch, list(found), first)


def _domains(reading: Reading, tokens: IntArray) -> np.ndarray:
    """Each token's source domain, or None."""
    if reading.domain is None:
        return np.full(len(tokens), None)
    names = np.array([None if name == _NO_DOMAIN else name for name in reading.domains], object)
    return names[reading.domain[tokens].argmax(axis=1)]


def _continues(batch: TokenBatch, tokens: IntArray, domains: np.ndarray) -> BoolArray:
    """Whether each metaphorical word but the first is part of one metaphor with the one before.

    They are if they touch, or if they share a domain and one small word links them, as in "sowed
    the seeds".
    """
    before, after = tokens[:-1], tokens[1:]
    is_link = batch.spread([word in _LINKS for word in batch.words], bool)[after - 1]
    is_hyphen = batch.spread([word == "-" for word in batch.words], bool) & ~batch.spaced
    alike = (domains[:-1] == domains[1:]) & domains[1:].astype(bool)
    linked = (after - before == 2) & (is_hyphen[after - 1] | (is_link & alike))
    same_sentence = batch.sentence_ids[before] == batch.sentence_ids[after]
    return same_sentence & ((after - before == 1) | linked)


def _highest(scores: FloatArray | None, tokens: IntArray, edges: IntArray) -> FloatArray | None:
    return None if scores is None else np.maximum.reduceat(scores[tokens], edges[:-1])
