"""The sentences that themes are learned from."""

from zlib import crc32

import numpy as np
import pandas as pd

from figlang._arrays import FloatArray
from figlang.themes._store import Sentences, SentenceStore

_SAMPLE = 8000
_COMPLAINT_ODDS = 3  # how much likelier a negative sentence is to be drawn


def draw_sample(store: SentenceStore) -> Sentences:
    """Distinct sentences, drawn by a hash of their text, so that the file's order plays no part."""
    sample = None
    for table, vectors in store:
        lots = np.array([crc32(text.encode(errors="replace")) for text in table["text"]], float)
        table = table.assign(lot=np.where(_is_complaint(table), lots / _COMPLAINT_ODDS, lots))
        if sample is not None:
            table, vectors = pd.concat([sample.table, table]), np.vstack([sample.vectors, vectors])
        table = table.reset_index(drop=True)
        kept = table.sort_values(["lot", "polarity"]).drop_duplicates("text").index[:_SAMPLE]
        sample = Sentences(table.loc[kept].reset_index(drop=True), vectors[kept])
    assert sample is not None
    return sample


def weights(table: pd.DataFrame) -> FloatArray:
    """Weights under which rare complaints count for more, so that they get themes of their own."""
    negative = _is_complaint(table).to_numpy()
    odds = (~negative).sum() / max(negative.sum(), 1)
    return np.where(negative, np.clip(odds, 1, _COMPLAINT_ODDS), 1).astype(np.float32)


def _is_complaint(table: pd.DataFrame) -> pd.Series:
    return table["sentiment"] == "negative"
