"""Gather the train and dev rows of every source into one table, with no test row in it.

A row has ``source``, ``split``, ``text`` and whichever labels are known:

- of the text: ``irony``, ``irony_type``, ``sarcasm``, ``hyperbole``, ``sentiment``, ``polarity``
  and ``stars``;
- of its sentences: a ``sentence_code`` for each ``sentence_start``;
- of its words, which ``word_start`` and ``word_length`` mark: ``metaphor``, ``idiom``, ``simile``,
  ``novelty`` and ``domain``, each -1 for an unlabelled word.

A teacher's logits go in the same names after ``teacher_``.
"""

import pandas as pd

from figlang import datasets
from training.encoder import twins, written
from training.encoder.corpora import corpora
from training.encoder.domains import with_domains
from training.encoder.labels import with_labels

_TESTS_ONLY = ("riloff", "mohx", "trofi", "epie")
_LABEL_WORDS_AGAIN = ("novelty",)  # of VUA's sentences, so a soft-label file does not cover them


def build(soft_labels: pd.DataFrame | None = None, rows: int | None = None) -> pd.DataFrame:
    """The pool, with at most some ``rows`` of each source and split.

    The rows of ``soft_labels`` take the place of the corpora's rows with the same texts.
    """
    tables = dict(corpora())
    pool = pd.concat(
        [table.assign(source=table.get("source", name)) for name, table in tables.items()],
        ignore_index=True,
    )
    keys = pool["text"].map(datasets.split_key)
    held_out = {*keys[pool["split"] != "train"], *datasets.held_out_keys(_TESTS_ONLY)} - {""}
    wanted = (pool["split"] == "dev") | (pool["split"] == "train") & ~keys.isin(held_out)
    if soft_labels is not None:
        taught = soft_labels["text"].map(datasets.split_key)
        wanted &= ~keys.isin(set(taught) - {""}) | pool["source"].isin(_LABEL_WORDS_AGAIN)
        soft_labels = soft_labels[(soft_labels["split"] == "dev") | ~taught.isin(held_out)]

    def sample(table: pd.DataFrame) -> pd.DataFrame:
        table = table[table["text"].str.strip() != ""].sample(frac=1, random_state=0)
        return table.groupby(["source", "split"]).head(rows or len(table))

    real = with_labels(sample(pd.concat([soft_labels, pool[wanted]])))
    pool = with_domains(pd.concat([real, sample(written.rows())], ignore_index=True))
    return pd.concat([pool, written.unseen(twins.make(pool))], ignore_index=True)
