"""The estimator."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from numbers import Integral
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted
from threadpoolctl import threadpool_limits

from figlang._messages import quoted
from figlang.analysis import Analysis, Analyzer
from figlang.encoder import Encoder, ModelFolder, load_encoder
from figlang.errors import InputError
from figlang.text import as_texts
from figlang.themes._learn import Learner
from figlang.themes._mentions import find_mentions, main_themes
from figlang.themes._sample import draw_sample
from figlang.themes._space import TopicSpace
from figlang.themes._store import Sentences, SentenceStore

_TEXTS_A_BATCH = 2000
_MOST_THEMES = 1000
_EXAMPLES = 3
_LONGEST_EXAMPLE = 200
_PERSONAL = re.compile(r"\d[\d ()./-]{5}|\w@\w")  # phone and order numbers, e-mail addresses


class Theme(NamedTuple):
    """What some texts are about.

    Attributes
    ----------
    name : str
    size : int
        The texts that have a sentence on it, among those fitted. A text can have several themes.
    phrases : list of str
        Those that mark it out, the best first.
    examples : list of str
        Typical sentences.
    """

    name: str
    size: int
    phrases: list[str]
    examples: list[str]


class ThemeModel(BaseEstimator):
    """Find what texts are about, or sort them into themes of your own.

    Each sentence gets one theme or none, so a review can complain of delivery and praise the fit.
    The same texts give the same themes, in any order. Wherever texts are taken, so are the results
    of ``figlang.analyze(texts, topics=True)``, which saves reading them again.

    Parameters
    ----------
    themes : mapping of str to list of str, optional
        Your own themes, each with a few examples. Without it, themes are found.
    n_themes : int or "auto", default="auto"
        How many to find.
    ignore : sequence of str, default=()
        Names, as of products, that should make no theme. Handles and capitalised names never do.
    encoder : "builtin" or path, default="builtin"
        A model with topic vectors.

    Attributes
    ----------
    themes_ : list of Theme
        The largest first; your own stay in their order.
    encoder_ : Encoder

    Examples
    --------
    >>> examples = {
    ...     "luggage": ["My bag was lost", "The case came back torn"],
    ...     "delays": ["We took off three hours late", "Delayed again"],
    ... }
    >>> texts = ["They mislaid my suitcase.", "Our flight is running late.", ""]
    >>> ThemeModel(examples).fit(texts).predict(texts).tolist()
    ['luggage', 'delays', None]
    """

    def __init__(
        self,
        themes: Mapping[str, Sequence[str]] | None = None,
        *,
        n_themes: int | str = "auto",
        ignore: Sequence[str] = (),
        encoder: ModelFolder = "builtin",
    ) -> None:
        self.themes = themes
        self.n_themes = n_themes
        self.ignore = ignore
        self.encoder = encoder

    def fit(self, X: Iterable[Any], y: Any = None) -> Self:
        """Learn the themes, from a sample of up to 8,000 sentences.

        Parameters
        ----------
        X : iterable of str, or of Analysis
        y : ignored

        Returns
        -------
        self
        """
        self.fit_mentions(X)
        return self

    def predict(self, X: Iterable[Any]) -> NDArray[np.object_]:
        """Give each text's main theme: that of its complaint, if the text is negative.

        Parameters
        ----------
        X : iterable of str, or of Analysis

        Returns
        -------
        array of shape (n_texts,)
            A name, or None where no theme fits.
        """
        return main_themes(self.mentions(X))

    def fit_predict(self, X: Iterable[Any], y: Any = None) -> NDArray[np.object_]:
        """Do `fit` and `predict` with one reading of the texts."""
        return main_themes(self.fit_mentions(X))

    def mentions(self, X: Iterable[Any]) -> pd.DataFrame:
        """List every sentence that has a theme.

        Parameters
        ----------
        X : iterable of str, or of Analysis

        Returns
        -------
        DataFrame
            ``row`` is the text's position, and ``start`` and ``end`` are the sentence's offsets.
            ``theme`` is a name, and ``similarity`` the cosine to its centre. ``sentiment`` is that
            of all that the text says on the theme, and ``main`` whether `predict` would give it.
        """
        check_is_fitted(self)
        with _stored(X, self.encoder_) as store:
            return find_mentions(store, self.sorter_, [theme.name for theme in self.themes_])

    def fit_mentions(self, X: Iterable[Any]) -> pd.DataFrame:
        """Do `fit` and `mentions` with one reading of the texts."""
        examples, n_themes = self._checked_examples(), self._checked_number()
        ignore = as_texts(self.ignore)
        encoder = load_encoder(self.encoder).require("topic")
        with _stored(X, encoder) as store:
            if not store.n_sentences:
                raise InputError("There is no English text to find themes in.")
            sample = draw_sample(store)
            with threadpool_limits(1):  # sums in another order could tip k-means another way
                space = TopicSpace.centred(sample) if examples else TopicSpace.fit(sample, ignore)
                learner = Learner(sample, encoder, space)
                learned = learner.follow(examples) if examples else learner.discover(n_themes)
            sorter, names, phrases = learned
            mentions = find_mentions(store, sorter, names)
        sizes = mentions.drop_duplicates(["row", "theme"])["theme"].value_counts(sort=False)
        typical = _typical(sample, *sorter.sort(sample), len(names))
        themes = list(map(Theme, names, sizes.tolist(), phrases, typical))
        order = np.arange(len(names)) if examples else np.argsort(-sizes.to_numpy(), kind="stable")
        self.themes_ = [themes[index] for index in order]
        self.sorter_ = sorter._replace(owners=np.append(order.argsort(), -1)[sorter.owners])
        self.encoder_ = encoder
        ranked = [theme.name for theme in self.themes_]
        return mentions.assign(theme=mentions["theme"].cat.set_categories(ranked))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _checked_number(self) -> int | None:
        if self.n_themes == "auto":
            return None
        if not isinstance(self.n_themes, Integral) or not 1 <= int(self.n_themes) <= _MOST_THEMES:
            raise InputError(
                f'n_themes is {self.n_themes!r}. Pass "auto", or a number up to {_MOST_THEMES:,}.'
            )
        return int(self.n_themes)

    def _checked_examples(self) -> dict[str, list[str]]:
        if self.themes is None:
            return {}
        if not isinstance(self.themes, Mapping) or not 0 < len(self.themes) <= _MOST_THEMES:
            raise InputError(
                f"themes must map from 1 to {_MOST_THEMES:,} names to their examples, as in "
                '{"luggage": ["My bag was lost"]}. To set a number of themes, pass n_themes=.'
            )
        examples = {}
        for name, given in self.themes.items():
            texts = as_texts([given] if isinstance(given, str) else given)
            examples[str(name)] = [text for text in texts if text.strip()]
            if not examples[str(name)]:
                raise InputError(f"The theme {quoted(name)} has no example. Give it a few.")
        return examples


@contextmanager
def _stored(texts: Any, encoder: Encoder) -> Iterator[SentenceStore]:
    """The sentences of texts, of their results, or of a store that is filled already."""
    if isinstance(texts, SentenceStore):
        yield texts
        return
    first = None
    if isinstance(texts, Iterator):
        head = list(islice(texts, 1))
        first, texts = next(iter(head), None), chain(head, texts)
    elif isinstance(texts, Sequence) and texts:
        first = texts[0]
    is_read = isinstance(first, Analysis)
    results = iter(texts) if is_read else Analyzer(encoder, topics=True).stream(texts)
    made_by = getattr(texts, "method", {}).get("model", encoder.version) if is_read else None
    with SentenceStore(encoder, reread=is_read and made_by != encoder.version) as store:
        while batch := list(islice(results, _TEXTS_A_BATCH)):
            store.add(batch)
        yield store


def _typical(sample: Sentences, themes: Any, closeness: Any, n_themes: int) -> list[list[str]]:
    """The sentences nearest to each theme's centre that are short, and name no one's details."""
    typical: list[list[str]] = [[] for _ in range(n_themes)]
    texts = sample.table["text"].tolist()
    for index in np.argsort(-closeness, kind="stable").tolist():
        text, theme = texts[index], themes[index]
        wanted = theme >= 0 and len(typical[theme]) < _EXAMPLES
        if wanted and len(text) <= _LONGEST_EXAMPLE and not _PERSONAL.search(text):
            typical[theme].append(text)
    return typical
