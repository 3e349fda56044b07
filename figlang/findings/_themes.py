"""What the texts say on each theme."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np

from figlang._arrays import IntArray
from figlang._messages import option
from figlang.encoder import SENTIMENTS, Encoder, load_encoder
from figlang.errors import InputError
from figlang.findings._quotes import Quote, excerpt, make_quote
from figlang.findings._rows import BLANK, Source
from figlang.findings._shares import Share
from figlang.findings._tally import Course, Tally

if TYPE_CHECKING:
    import pandas as pd

    from figlang.themes import SentenceStore, ThemeModel

ThemeChoice: TypeAlias = "str | Mapping[str, Sequence[str]] | ThemeModel | None"

_QUOTES = 3
_LOOKED_AT = 12  # sentences for each theme and sentiment, since some are worded alike
_SHORTEST_QUOTE = 30  # characters, below which a sentence says little more than the name
_MOST_IGNORED = 2000  # names of groups


class ThemeFindings(NamedTuple):
    """What the texts say on one theme.

    Attributes
    ----------
    name : str
    phrases : list of str
    negative, positive : Share
        Of the texts that have the theme, those whose sentences on it complain, or praise.
    sarcastic : Share
    quotes : dict of str to list of Quote
        Typical sentences, for each sentiment.
    texts, complaints : Course
        All that have the theme, and those that complain of it.
    """

    name: str
    phrases: list[str]
    negative: Share
    positive: Share
    sarcastic: Share
    quotes: dict[str, list[Quote]]
    texts: Course
    complaints: Course

    @property
    def size(self) -> int:
        """The number of texts that have a sentence on it."""
        return self.texts.share.part


def choose_model(themes: ThemeChoice, source: Source) -> "ThemeModel | None":
    """The model that a choice stands for. The names of groups make no themes."""
    from sklearn.base import clone

    from figlang.themes import ThemeModel

    if themes is None:
        return None
    if isinstance(themes, ThemeModel):
        return themes if hasattr(themes, "themes_") else clone(themes)
    if themes != "auto" and not isinstance(themes, Mapping):
        raise InputError(
            f'{option("themes", themes)} is not "auto", a mapping from names to examples, '
            "a ThemeModel or None."
        )
    names = [set(names) - {BLANK} for names in source.groups.values()]
    ignore = sorted(name for each in names if len(each) <= _MOST_IGNORED for name in each)
    return ThemeModel(themes if isinstance(themes, Mapping) else None, ignore=ignore)


def encoder_of(model: "ThemeModel") -> Encoder:
    """The encoder whose vectors a model needs."""
    return getattr(model, "encoder_", None) or load_encoder(model.encoder).require("topic")


def describe_themes(
    model: "ThemeModel",
    mentions: "pd.DataFrame",
    store: "SentenceStore",
    source: Source,
    tally: Tally,
) -> list[ThemeFindings]:
    """Each theme that some text has, the most complained of first."""
    by_theme = mentions.groupby("theme", observed=True).indices
    quotes = _quotes(_typical(mentions), store, source)
    all_rows, sides = mentions["row"].to_numpy(), _sides(mentions)
    found = []
    for theme in (theme for theme in model.themes_ if theme.name in by_theme):
        rows, first = np.unique(all_rows[by_theme[theme.name]], return_index=True)
        side = sides[by_theme[theme.name][first]]
        negative, positive = rows[side < 0], rows[side > 0]
        found.append(
            ThemeFindings(
                theme.name,
                theme.phrases,
                Share(len(negative), len(rows)),
                Share(len(positive), len(rows)),
                Share(int(tally.sarcastic[rows].sum()), len(rows)),
                {kind: list(quotes[theme.name, kind].values())[:_QUOTES] for kind in SENTIMENTS},
                tally.follow(rows, len(by_theme)),
                tally.follow(negative, len(by_theme)),
            )
        )
    return sorted(found, key=lambda theme: (-theme.negative.part, -theme.size))


def complaining_rows(mentions: "pd.DataFrame", name: str) -> IntArray:
    """The texts that complain of a theme."""
    chosen = (mentions["theme"] == name) & (mentions["sentiment"] == "negative")
    return np.unique(mentions["row"][chosen])


def _sides(mentions: "pd.DataFrame") -> IntArray:
    """-1 for a complaint, 1 for praise, and otherwise 0."""
    return mentions["sentiment"].cat.codes.to_numpy() - 1


def _typical(mentions: "pd.DataFrame") -> "pd.DataFrame":
    """For each theme and sentiment, the sentences near the centre that show it most plainly."""
    merit = mentions["similarity"] + (_sides(mentions) * mentions["polarity"]).clip(upper=2.5) / 10
    merit -= (mentions["end"] - mentions["start"] < _SHORTEST_QUOTE) / 4
    ranked = mentions[["row", "theme", "sentiment"]].iloc[
        np.argsort(-merit.to_numpy(), kind="stable")
    ]
    best = ranked.groupby(["theme", "sentiment"], observed=True).head(_LOOKED_AT)
    return best.drop_duplicates(["row", "theme"])


def _quotes(
    typical: "pd.DataFrame", store: "SentenceStore", source: Source
) -> defaultdict[tuple[str, str], dict[str, Quote]]:
    """For each theme and sentiment, a quote for each wording."""
    texts = store.look_up(typical.index)
    quotes: defaultdict[tuple[str, str], dict[str, Quote]] = defaultdict(dict)
    for number, row, theme, sentiment in typical.itertuples():
        quote = make_quote(excerpt(texts[number], []), row, sentiment, source.beside(row))
        quotes[theme, sentiment].setdefault(quote.text.casefold(), quote)
    return quotes
