"""Derive from a dictionary form the ways in which running text may bend it.

Every idiom inflects and fills its slots. Further liberties go with how distinctive it is: "jump on
that new bandwagon" is still the idiom, while "hit a new road" is not "hit the road".
"""

from collections.abc import Iterator
from functools import cached_property

from figlang.idioms import _steps as steps
from figlang.idioms._patterns import (
    OBJECT_SLOTS,
    OWNER_SLOTS,
    SELF_SLOTS,
    SLOTS,
    Phrase,
    is_subject,
)
from figlang.idioms._steps import Filler, Step
from figlang.resources import easy_words
from figlang.text import english as en

_GRAMMATICAL = en.FUNCTION_WORDS | SLOTS | {","}
_BEFORE_NOUNS = en.DETERMINERS | en.POSSESSIVES | OWNER_SLOTS
_INDEFINITE = en.QUANTIFIERS | {"a", "an"}
_COMMA = Step(frozenset(","), optional=True)
_HYPHEN = Step(frozenset("-"), optional=True)  # set apart, as in "rock - bottom"
_RECIPIENT = Step(en.OBJECT_PRONOUNS, optional=True)
_MODALS = en.word_set("can could may might will would must shall should")
_DISTINCTIVE = 3
_PROVERB_LENGTH = 5
_NOT = {"don't": "do/does/did", "can't": "can/could", "won't": "will/would", "isn't": "is"}


def every_form(word: str) -> set[str]:
    """All that one word of a phrase could match, whatever its role."""
    forms = en.spellings(word)
    if word not in en.FUNCTION_WORDS:
        for base in forms | en.infinitives(word) | en.without_s(word):
            forms |= en.conjugations(base)
    # "Sky's" for "sky is", "hornet's" for "hornets'", and the first token of "Murphy 's".
    apostrophes = {word + "'s", word.removesuffix("s") + "'s", word.removesuffix("'s")}
    return forms | en.degrees(word) | apostrophes


def derive(phrase: Phrase, loose: bool) -> list[list[Step]]:
    """The sequences of steps that match a phrase: as written, and in each other word order."""
    words = list(phrase.words)
    if phrase.fixed:
        return [_Wording(words, loose).fixed()]
    # An object at the end is not part of the span.
    while words[-1] in OBJECT_SLOTS and words[-2] in en.PREPOSITIONS | en.VERBS:
        words.pop()
    variants = [_Wording(order, loose) for order in _orders(words)]
    return [*(variant.active() for variant in variants), *variants[0].passives()]


def _verbatim(word: str) -> Step:
    if word == ",":
        return _COMMA
    if word in SLOTS and not word.startswith("your"):
        return _slot(word)
    forms = frozenset().union(*map(en.spellings, word.split("/")))
    return Step(forms, keyword=_is_keyword(word))


def _is_keyword(word: str) -> bool:
    return _is_content(word) or word in en.PREPOSITIONS


def _slot(word: str) -> Step:
    if word in SELF_SLOTS:
        return Step(en.REFLEXIVES)
    return Step(filler=steps.owner if word in OWNER_SLOTS else steps.noun_phrase)


def _gap(filler: Filler) -> Step:
    return Step(filler=filler, optional=True)


def _is_content(word: str) -> bool:
    return word.partition("/")[0] not in _GRAMMATICAL


def _orders(words: list[str]) -> Iterator[list[str]]:
    """The words as given, with a particle on its object's other side, and with contractions."""
    yield words
    verb, *rest = words
    if verb in en.TRANSITIVE and len(rest) > 1:
        if rest[-1] in en.PARTICLES and _object_length(rest) == len(rest) - 1:
            yield [verb, rest[-1], *rest[:-1]]
        if rest[0] in ("up", "down", "off", "out") and _object_length(rest[1:]) == len(rest) - 1:
            yield [verb, *rest[1:], rest[0]]
    for at, word in enumerate(words):
        if word == "is" and at and "/" not in words[at - 1] and words[at - 1] not in SLOTS:
            yield [*words[: at - 1], words[at - 1] + "'s", *words[at + 1 :]]
        elif word in _NOT:
            yield [*words[:at], _NOT[word], "not", *words[at + 1 :]]
        elif word.endswith("'s") and word not in SLOTS and at + 1 < len(words):
            following = words[at + 1]
            if word in en.BE or following in _GRAMMATICAL:
                yield [*words[:at], word[:-2], "is", *words[at + 1 :]]


def _object_length(words: list[str]) -> int:
    """How many of these words make a noun phrase at their start, or 0."""
    at = leaders = int(words[0] in _BEFORE_NOUNS)
    while at < len(words) and _is_content(words[at]) and words[at] not in en.PARTICLES:
        at += 1
    return at if at > leaders else 0


class _Wording:
    """One order of a phrase's words, and the liberties that it allows."""

    def __init__(self, words: list[str], loose: bool) -> None:
        self.words, self.loose = words, loose
        self.head = int(words[0] in en.NEGATIONS and len(words) > 1)

    @cached_property
    def is_verbal(self) -> bool:
        """Whether the idiom starts with a verb."""
        first, second = [word.partition("/")[0] for word in [*self.words, ""][self.head :][:2]]
        if first == "be" or first in en.VERBS:
            return second != "of"
        return _is_content(first) and (second in _BEFORE_NOUNS or second in SLOTS)

    @cached_property
    def is_distinctive(self) -> bool:
        """Whether its words seldom meet by chance. An uncommon word counts as two."""
        content = [word.partition("/")[0] for word in self.words if _is_content(word)]
        weight = sum(1 if word in easy_words() else 2 for word in content)
        return self.loose or weight + (len(self.words) >= _PROVERB_LENGTH) >= _DISTINCTIVE

    def fixed(self) -> list[Step]:
        """The words as written, but for an opening verb's inflection and the slots."""
        result = [_verbatim(word) for word in self.words]
        if self.is_verbal:
            result[self.head] = self._step(self.head, edge=True)
        return result

    def active(self) -> list[Step]:
        return self._steps(0, len(self.words))

    def passives(self) -> Iterator[list[Step]]:
        """Passives, as in "the beans were spilled" and "was taken for a ride"."""
        verb, *rest = self.words
        if not (self.is_verbal and rest and _is_content(verb)) or verb in ("have", "go", "come"):
            return
        participle = Step(frozenset().union(*map(en.participles, verb.split("/"))), keyword=True)
        if rest[0] in OBJECT_SLOTS and (self.is_distinctive or len(rest) > 2):
            yield [participle, *self._steps(2, len(self.words))]
        elif (size := _object_length(rest)) and verb != "get":
            # In "wipe the slate clean", the object ends one word sooner.
            for end in (size + 1, size)[: 1 + (size == len(rest) > 2)]:
                tail = self._steps(end, len(self.words), follows=True)
                yield [*self._steps(1, end), Step(filler=steps.passive), participle, *tail]

    def _steps(self, start: int, stop: int, follows: bool = False) -> list[Step]:
        result: list[Step] = []
        for at in range(start, stop):
            if at > start or follows:
                result += self._gaps(at)
            result.append(self._step(at, edge=not (result or follows) or at == len(self.words) - 1))
        return result

    def _step(self, at: int, edge: bool) -> Step:
        word = self.words[at]
        if word == ",":
            return _COMMA
        if word in SLOTS:
            following = self._neighbours(at)[1]
            # "Hard to keep at bay" has its object elsewhere.
            elsewhere = (
                word in OBJECT_SLOTS and following in en.PREPOSITIONS and self.is_distinctive
            )
            contracted = following in en.BE and is_subject(self.words, at)  # as in "you're"
            return _slot(word)._replace(optional=(elsewhere and not edge) or contracted)
        if word in en.ARTICLES:
            return self._article(at, edge)
        forms = frozenset().union(*(self._forms(one, at) for one in word.split("/")))
        return Step(forms, keyword=_is_keyword(word))

    def _article(self, at: int, edge: bool) -> Step:
        word = self.words[at]
        same = frozenset({"the"}) if word == "the" else frozenset({"a", "an"})
        if self.is_distinctive and len(self.words) > 2:
            return Step(same, None if edge else steps.determiner, optional=True)
        return Step(_INDEFINITE if word != "the" and self.is_verbal and not edge else same)

    def _forms(self, word: str, at: int) -> set[str]:
        if word in ("be", "is", "are", "was", "were"):
            return set(en.BE)
        if word == "not":
            return set(en.NEGATIONS)
        forms = en.spellings(word)
        if word in _GRAMMATICAL or "'" in word:
            return forms
        return forms | self._verb_forms(word, at) | self._nominal_forms(word, at)

    def _verb_forms(self, word: str, at: int) -> set[str]:
        previous, following = self._neighbours(at)
        bases: set[str] = set()
        if self._is_inner_verb(at):
            bases = en.infinitives(word) | {word}
        elif self.words[0] in en.PREPOSITIONS:
            return set()
        elif at == self.head or previous in ("and", "or", ","):
            bases = en.spellings(word)
            # "Skating on thin ice" starts with a verb's form, and "running battle" does not.
            if following in _GRAMMATICAL - {"of"} and word.endswith(("ing", "s")):
                bases |= en.infinitives(word)
        return set().union(*map(en.conjugations, bases))

    def _is_inner_verb(self, at: int) -> bool:
        """Whether a word is a clause's verb, as in "the penny drops" and "reap what one sows"."""
        word, previous = self.words[at].partition("/")[0], self._neighbours(at)[0]
        if not (at and _is_content(word)):
            return False
        if previous in ("someone", "it"):
            return is_subject(self.words, at - 1)
        if not (self.is_distinctive and _is_content(previous)) or previous in _MODALS:
            return False
        opens_clause = at > 2 and self.words[at - 3] in en.CLAUSE_OPENERS - {"as", "than"}
        if (self.is_verbal or self.words[0] in en.PREPOSITIONS) and not opens_clause:
            return False
        is_verb = not en.VERBS.isdisjoint(en.infinitives(word) | {word})
        return is_verb or (at == 2 and self.words[0] == "the" and word.endswith("s"))

    def _nominal_forms(self, word: str, at: int) -> set[str]:
        previous, following = self._neighbours(at)
        plurals = set().union(*map(en.with_s, en.spellings(word)))
        if self.is_distinctive:
            owners = {word.removesuffix("s") + "'s"} if following else set()
            return plurals | owners | en.without_s(word) | en.degrees(word)
        countable = previous in _BEFORE_NOUNS - {"the"} or not self.is_verbal
        return plurals if countable and self.words[0] not in _GRAMMATICAL - {"a", "an"} else set()

    def _neighbours(self, at: int) -> tuple[str, str]:
        padded = ["", *self.words, ""]
        return padded[at], padded[at + 2]

    def _gaps(self, at: int) -> list[Step]:
        """What may be inserted before a word."""
        previous, word = (one.partition("/")[0] for one in self.words[at - 1 : at + 1])
        if word == ",":
            return []
        gaps = [_COMMA] if len(self.words) >= _PROVERB_LENGTH or word == "and" else []
        after_verb = self.is_verbal and at == self.head + 1
        if after_verb and previous in en.TRANSITIVE and self.is_distinctive and word not in SLOTS:
            gaps.append(_gap(steps.noun_phrase))
        elif after_verb and (word == "like" or (self.is_distinctive and word in ("a", "an"))):
            gaps.append(_RECIPIENT)  # "spin me a yarn"
        elif (
            word not in SLOTS
            and previous not in SLOTS
            and not (after_verb and word in _BEFORE_NOUNS)
        ):
            gaps.append(_HYPHEN)
        if self._is_inner_verb(at):
            return [*gaps, _gap(steps.auxiliaries)]
        if previous in en.BE or word in en.BE or previous in en.NEGATIONS:
            return [*gaps, _gap(steps.auxiliaries if self.is_distinctive else steps.adverbs)]
        if not _is_content(word):
            adverbial = after_verb or previous in OBJECT_SLOTS or self.is_distinctive
            return [*gaps, _gap(steps.adverbs)] if adverbial and word not in OBJECT_SLOTS else gaps
        after_object = previous in OBJECT_SLOTS or previous == "it"
        if not (after_verb or previous in _BEFORE_NOUNS or previous in en.PREPOSITIONS):
            return [*gaps, _gap(steps.adverbs if after_object else steps.intensifiers)]
        if self.is_distinctive:
            bare = [] if previous in _BEFORE_NOUNS else [_gap(steps.determiner)]
            return [*gaps, *bare, _gap(steps.modifiers)]
        return [*gaps, _gap(steps.adjectives if self.is_verbal else steps.intensifiers)]
