"""A batch's tokens as the matcher reads them."""

from functools import cached_property

import numpy as np

from figlang.text import TAGS, TokenBatch
from figlang.text.english import CONJUNCTIONS, INTENSIFIERS, NEGATIONS, PRONOUNS, word_set

_QUOTES = ("'", '"', "*")
_NEGATORS = NEGATIONS | word_set("no none nothing")
_NEGATION_REACH = 6
_TITLE_REACH = 12
# What may stand between a negation and the idiom that it denies.
_TRANSPARENT = INTENSIFIERS | word_set(
    """a an the any much of at all exactly really quite even ever always yet just too that
    particularly entirely necessarily actually longer as so be been being is was are were i'm it's
    have get got getting feel feeling felt seem seems look looks going gonna go to want wanna need
    mean trying think say call i it he she they we you this will would do does did can could"""
)


class Stream:
    """The tokens without quotes and joining hyphens, which never interrupt an idiom.

    Attributes
    ----------
    indices : array
        Each kept token's index in the batch. Everything else is indexed by kept token.
    forms : list of str
        The batch's distinct words, with a hashtag's ``#`` removed.
    """

    def __init__(self, batch: TokenBatch) -> None:
        self._batch = batch
        self.forms = [word.lstrip("#") or word for word in batch.words]
        tight = ~batch.spaced
        joins = batch.spread([form == "-" for form in self.forms], bool)
        joins &= tight & np.append(tight[1:], False)
        quotes = batch.spread([form in _QUOTES for form in self.forms], bool)
        # Tokenised corpora write "Murphy 's law".
        clitics = batch.spread([form == "s" for form in self.forms], bool) & tight
        clitics &= np.append(False, batch.spread([form == "'" for form in self.forms], bool))[:-1]
        self.indices = np.flatnonzero(~(joins | quotes | clitics))
        self._owners = np.flatnonzero(np.append(clitics, [False, False])[self.indices + 2])
        self.ids = batch.ids[self.indices]
        self.sentence_ids = batch.sentence_ids[self.indices]
        self.sentence_bounds = self.indices.searchsorted(batch.sentence_bounds)
        self.hyphen_before = np.append(np.append(False, joins)[self.indices], False)

    @cached_property
    def words(self) -> list[str]:
        """Each token's word."""
        words: list[str] = np.array(self.forms, dtype=object)[self.ids].tolist()
        for at in self._owners.tolist():
            words[at] += "'s"
        return words

    @cached_property
    def tags(self) -> list[str]:
        """Each token's part of speech."""
        tags: list[str] = np.array(TAGS, dtype=object)[self._batch.tags[self.indices]].tolist()
        return tags

    def is_owner(self, at: int) -> bool:
        """Whether a token is a noun in the possessive, as in "Sam's" and "the boys'"."""
        word, after = self.words[at], self.indices[at] + 1
        following = [self.forms[form] for form in self._batch.ids[after : after + 1]]
        return word.endswith("'s") or (word.endswith("s") and following == ["'"])

    def is_break(self, at: int) -> bool:
        """Whether a token sets clauses apart: a conjunction, a symbol, a mention or a hashtag."""
        form = self._batch.words[self.ids[at]]
        return form in CONJUNCTIONS or not form[0].isalnum() or form.startswith(("http", "lol"))

    def is_title(self, tokens: tuple[int, ...]) -> bool:
        """Whether words are a name, as in "I love Bad Blood", and not part of a headline."""
        forms, ids = self._batch.forms, self.ids
        long = [form for at in tokens if len(form := forms[ids[at]]) > 2]
        if len(long) < 2 or not all(map(str.istitle, long)):
            return False
        first, limit = self.sentence_of(tokens[0])
        around = ids[max(first, tokens[0] - _TITLE_REACH) : min(limit, tokens[-1] + _TITLE_REACH)]
        return any(forms[form].islower() and len(forms[form]) > 3 for form in around)

    def sentence_of(self, at: int) -> tuple[int, int]:
        """The first token of a token's sentence, and the one after its last."""
        sentence = self.sentence_ids[at]
        return int(self.sentence_bounds[sentence]), int(self.sentence_bounds[sentence + 1])

    def is_negated(self, start: int, stop: int, own: tuple[int, ...]) -> bool:
        """Whether a match is denied.

        A negation counts inside the match, unless it is one of the idiom's ``own`` words, and
        before it, if only light words come between: "not exactly going to be over the moon".
        """
        words, first = self.words, self.sentence_of(start)[0]
        if any(words[at] in _NEGATORS and at not in own for at in range(start, stop)):
            return True
        for at in range(start - 1, max(first, start - _NEGATION_REACH) - 1, -1):
            if words[at] in _NEGATORS:
                between = words[at + 1 : start]
                # "No I'm over the moon" and "never been so over the moon" both affirm it.
                answers = words[at] == "no" and not (PRONOUNS | {"i'm", "it's"}).isdisjoint(between)
                return not (answers or (words[at] == "never" and "so" in between))
            if words[at] not in _TRANSPARENT:
                break
        return False
