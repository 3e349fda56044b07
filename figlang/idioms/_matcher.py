"""Find a lexicon's idioms in running text."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

from figlang.errors import InputError
from figlang.idioms._grammar import derive
from figlang.idioms._index import PhraseIndex
from figlang.idioms._lexicon import Idiom, IdiomChoice, Triple, load_idioms
from figlang.idioms._patterns import Phrase, parse
from figlang.idioms._steps import Path, Step, walks
from figlang.idioms._stream import Stream
from figlang.text import TokenBatch, as_texts
from figlang.text.english import FUNCTION_WORDS, POSSESSIVES, word_set

_DEFINITE = POSSESSIVES | {"the"}
_NUMBERS = word_set("two three four five six seven eight nine ten eleven twelve")


class IdiomSpan(NamedTuple):
    """An idiom in one text: ``text`` is the original's ``[start:end]``."""

    start: int
    end: int
    text: str
    idiom: str
    meaning: str
    triple: Triple
    """The entry's (positive, negative, other), whether or not this use is negated."""
    negated: bool


class IdiomMatch(NamedTuple):
    """An idiom in a `TokenBatch`. Tokens are numbered through the whole batch."""

    text_index: int
    tokens: range
    keywords: tuple[int, ...]
    """The tokens that are the idiom's own words: not its articles, slots or insertions."""
    idiom: Idiom
    negated: bool

    @property
    def triple(self) -> Triple:
        """The triple of this use. Negation turns praise into blame, and blame into neither."""
        positive, negative, other = self.idiom.triple
        return (0.0, positive, negative + other) if self.negated else self.idiom.triple

    def span(self, batch: TokenBatch) -> IdiomSpan:
        """Locate the match in its text, given the batch that it was found in."""
        start, end = int(batch.starts[self.tokens[0]]), int(batch.ends[self.tokens[-1]])
        name, meaning, triple, _ = self.idiom
        text = batch.texts[self.text_index][start:end]
        return IdiomSpan(start, end, text, name, meaning, triple, self.negated)


class IdiomMatcher:
    """Find idioms, however they are inflected, filled in or modified.

    A match never crosses a sentence, and of overlapping matches only the longest is kept. The
    matcher reads wording, not sense: it finds "in the bag" whether or not there is a bag. It is
    picklable and thread-safe.

    Parameters
    ----------
    lexicon : {"builtin", "williams", "slide"}, path, Idiom, or a list of those
        See `load_idioms`. ``["builtin", "mine.csv"]`` adds to and reindices built-in entries.
    loose : bool, default=False
        Let short idioms of everyday words vary as freely as distinctive ones, so that "hit a
        bumpy road" matches "hit the road", and keep titles such as "Bad Blood". For gathering
        candidates from a corpus.

    Attributes
    ----------
    idioms : list of Idiom

    Examples
    --------
    >>> [(span.text, span.idiom) for span in IdiomMatcher().find("The beans were spilt.")]
    [('The beans were spilt', 'spill the beans')]
    """

    def __init__(self, lexicon: IdiomChoice = "builtin", *, loose: bool = False) -> None:
        self._builtin = isinstance(lexicon, str) and lexicon == "builtin"
        self._search = (
            _builtin_search(loose) if self._builtin else _Search(load_idioms(lexicon), loose)
        )

    def __reduce__(self) -> tuple[Callable[..., "IdiomMatcher"], tuple[IdiomChoice]]:
        # Entries travel, and never a path: the other process may lack the file.
        rebuild = partial(type(self), loose=self._search.loose)
        return rebuild, ("builtin" if self._builtin else self._search.idioms,)

    @property
    def idioms(self) -> list[Idiom]:
        """The entries that it looks for."""
        return list(self._search.idioms)

    def __repr__(self) -> str:
        return f"<IdiomMatcher of {len(self._search.idioms):,} idioms>"

    def find(self, text: str) -> list[IdiomSpan]:
        """Find the idioms of one text. For many texts, `match` is much faster.

        Parameters
        ----------
        text : str

        Returns
        -------
        list of IdiomSpan
            In order.
        """
        if isinstance(text, list | tuple):
            raise InputError("find takes one text. For several, call match(TokenBatch(texts)).")
        batch = TokenBatch(as_texts([text]), "whole_text")
        return [match.span(batch) for match in self.match(batch)]

    def match(self, batch: TokenBatch) -> list[IdiomMatch]:
        """Find the idioms of many texts.

        Parameters
        ----------
        batch : TokenBatch

        Returns
        -------
        list of IdiomMatch
            In order.

        Examples
        --------
        >>> batch = TokenBatch(["Fine.", "Not exactly over the moon."])
        >>> [(m.text_index, m.keywords, m.negated) for m in IdiomMatcher().match(batch)]
        [(1, (4, 6), True)]
        """
        stream = Stream(batch)
        indices, taken, matches = stream.indices, set[int](), []
        # The most keywords win, then the closest wording, then the later entry.
        for found in sorted(self._search.find(stream), key=_Found.rank):
            start, (stop, own, keywords) = found.start, found.path
            if taken.isdisjoint(range(start, stop)):
                taken.update(range(start, stop))
                match = IdiomMatch(
                    text_index=int(batch.text_ids[indices[start]]),
                    tokens=range(indices[start], indices[stop - 1] + 1),
                    keywords=tuple(indices[list(keywords or own)].tolist()),
                    idiom=self._search.idioms[found.entry],
                    negated=stream.is_negated(start, stop, own),
                )
                matches.append(match)
        return sorted(matches, key=lambda match: match.tokens.start)


class _Found(NamedTuple):
    entry: int
    start: int
    path: Path
    verbatim: int
    """How many of its words stand just as the phrase has them."""

    def rank(self) -> tuple[int, ...]:
        stop, own, keywords = self.path
        return -len(keywords), -self.verbatim, -len(own), stop - self.start, -self.entry


class _Search:
    """A lexicon, indexed. A phrase's steps are derived when a text first needs them."""

    def __init__(self, idioms: list[Idiom], loose: bool) -> None:
        self.idioms, self.loose = idioms, loose
        parsed = [parse(idiom.pattern or idiom.name) for idiom in idioms]
        self._entries = [entry for entry, phrases in enumerate(parsed) for _ in phrases]
        self._phrases = [phrase for phrases in parsed for phrase in phrases]
        self._index = PhraseIndex(self._phrases)
        self._derived: dict[int, list[list[Step]]] = {}  # racing threads store equal values

    def find(self, stream: Stream) -> Iterator[_Found]:
        """Every match, overlapping or not."""
        phrases, anchors = self._index.candidates(stream)
        columns = (phrases, anchors, *self._index.window(stream, phrases, anchors))
        for number, anchor, first, limit in zip(*(c.tolist() for c in columns), strict=True):
            phrase, entry = self._phrases[number], self._entries[number]
            for steps in self._steps(number):
                for start, path in walks(steps, stream, range(first, anchor + 1), limit):
                    fits = path.stop > anchor and _stands_apart(phrase, stream, start, path.stop)
                    fits = fits and not _runs_on(phrase, stream, path.stop, limit)
                    if fits and not self._is_name(entry, stream, path):
                        verbatim = sum(stream.words[at] in phrase.words for at in path.own)
                        yield _Found(entry, start, path, verbatim)

    def _steps(self, number: int) -> list[list[Step]]:
        if number not in self._derived:
            self._derived[number] = derive(self._phrases[number], self.loose)
        return self._derived[number]

    def _is_name(self, entry: int, stream: Stream, path: Path) -> bool:
        ordinary = not self.loose and self.idioms[entry].name.islower()
        return ordinary and stream.is_title(path.keywords)


def _stands_apart(phrase: Phrase, stream: Stream, start: int, stop: int) -> bool:
    """Whether a match is no part of a longer compound, and has the edges that its marks ask for."""
    hyphens = stream.hyphen_before
    if hyphens[start] or hyphens[stop] or (phrase.hyphenated and not hyphens[start:stop].any()):
        return False
    first, limit = stream.sentence_of(start)
    starts = not phrase.starts_clause or start == first or stream.is_break(start - 1)
    return starts and (not phrase.ends_clause or stop == limit or stream.is_break(stop))


def _runs_on(phrase: Phrase, stream: Stream, stop: int, limit: int) -> bool:
    """Whether a match ends inside a phrase: "eat for two days", "give a toss of her head"."""
    following = stream.words[stop : min(stop + 2, limit)]
    if following[:1] == ["of"] and len(phrase.words) > 2 and phrase.words[-2] == "a":
        is_object = phrase.words[-3] not in FUNCTION_WORDS
        return is_object and not _DEFINITE.isdisjoint(following)
    counts = phrase.words[-1] in _NUMBERS and not stream.hyphen_before[stop - 1]
    return counts and bool(following) and stream.tags[stop] == "NOUN"


@cache
def _builtin_search(loose: bool) -> _Search:
    return _Search(load_idioms(), loose)
