"""Each sentence's theme, and from those each text's."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from figlang.themes._sorter import NO_THEME, Sorter
from figlang.themes._store import Sentences, SentenceStore, tabulate

_COMPLAINT_WEIGHT = 3  # of a negative sentence, in the vote for a text's main theme


def find_mentions(store: SentenceStore, sorter: Sorter, names: list[str]) -> pd.DataFrame:
    """The table that `ThemeModel.mentions` describes, indexed by the store's sentence numbers."""
    nothing = Sentences(tabulate([]), np.empty((0, sorter.centres.shape[1]), np.int8))
    mentions = pd.concat(
        [_in_batch(b, sorter) for b in (store if store.n_sentences else [nothing])]
    )
    mentions["theme"] = pd.Categorical.from_codes(mentions["theme"], names)
    mentions.attrs["n_texts"] = store.n_texts
    return mentions


def main_themes(mentions: pd.DataFrame) -> NDArray[np.object_]:
    """Give each text's main theme.

    Parameters
    ----------
    mentions : DataFrame
        From `ThemeModel.mentions`.

    Returns
    -------
    array of shape (n_texts,)
        A name, or None.

    Examples
    --------
    >>> mentions = pd.DataFrame({"row": [1, 1], "theme": ["fit", "price"], "main": [False, True]})
    >>> mentions.attrs["n_texts"] = 2
    >>> main_themes(mentions).tolist()
    [None, 'price']
    """
    themes = np.full(mentions.attrs["n_texts"], None, object)
    main = mentions[mentions["main"]]
    themes[main["row"]] = main["theme"].to_numpy(object)
    return themes


def _in_batch(sentences: Sentences, sorter: Sorter) -> pd.DataFrame:
    themes, closeness = sorter.sort(sentences)
    table = sentences.table.assign(theme=themes.astype("int16"), similarity=closeness.astype("f4"))
    table = table[themes != NO_THEME]
    negative, positive = (table["sentiment"] == kind for kind in ("negative", "positive"))
    votes = pd.DataFrame(
        {
            "opinion": table["polarity"].abs() * (positive.astype(int) - negative.astype(int)),
            "weight": table["similarity"] * np.where(negative, _COMPLAINT_WEIGHT, 1),
        }
    )
    sums = votes.groupby([table["row"], table["theme"]]).transform("sum")
    winners = table["theme"][sums["weight"].groupby(table["row"]).transform("idxmax")]
    sides = np.sign(sums["opinion"]).astype(int) + 1
    return table[["row", "start", "end", "theme", "similarity", "polarity"]].assign(
        sentiment=pd.Categorical.from_codes(sides, dtype=table["sentiment"].dtype),
        main=table["theme"].to_numpy() == winners.to_numpy(),
    )
