"""The model-labelled labels in ``training/labels/``, which name their texts by a hash alone."""

import hashlib
from pathlib import Path

import numpy as np
import pandas as pd

from figlang.text import TokenBatch
from training.encoder.codes import decode

FOLDER = Path(__file__).parents[1] / "labels"


def text_hash(text: str) -> str:
    """The first twelve hex digits of the SHA-1 of a text, with its white space collapsed."""
    return hashlib.sha1(" ".join(text.split()).encode(), usedforsecurity=False).hexdigest()[:12]


def read(pattern: str) -> pd.DataFrame:
    """The rows of the files that match, by hash. A later file overrules an earlier one."""
    paths = sorted(FOLDER.glob(pattern))
    table = pd.concat(pd.read_csv(path, sep="\t", dtype=str) for path in paths)
    return table.drop_duplicates("hash", keep="last").set_index("hash")


def sentences(texts: pd.Series, batch: TokenBatch) -> pd.DataFrame:
    """A row a sentence, with its ``start``, ``text`` and ``hash``, under its text's index."""
    first, last = batch.sentence_bounds[:-1], batch.sentence_bounds[1:] - 1
    spans = zip(batch.text_ids[first], batch.starts[first], batch.ends[last], strict=True)
    found = [batch.texts[row][start:end] for row, start, end in spans]
    columns = {"start": batch.starts[first], "text": found, "hash": list(map(text_hash, found))}
    return pd.DataFrame(columns, texts.index[batch.text_ids[first]])


def with_labels(pool: pd.DataFrame) -> pd.DataFrame:
    """Label the pool's texts and sentences. A labelled sentence also becomes a row of its own."""
    codes = read("round-*.tsv")["code"]
    pool = pool.reset_index(drop=True)
    hashes = pool["text"].map(text_hash)
    whole = hashes.map(codes).dropna()
    pool.update(decode(whole))
    pool["labelled"] = pool.index.isin(whole.index)

    parts = sentences(pool["text"], TokenBatch(pool["text"].tolist()))
    parts = parts.assign(code=parts["hash"].map(codes)).dropna()
    by_row = parts.groupby(level=0)[["start", "code"]].agg(list)
    pool = pool.join(by_row.add_prefix("sentence_"))
    parts = parts.join(pool[["source", "split"]]).drop_duplicates("hash").reset_index(drop=True)
    parts = parts[~parts["hash"].isin(hashes)]
    alone = parts[["source", "split", "text"]].join(decode(parts["code"])).assign(labelled=True)
    return pd.concat([pool, alone, _comparisons(pool, hashes)], ignore_index=True)


def _comparisons(pool: pd.DataFrame, hashes: pd.Series) -> pd.DataFrame:
    table = pool[["split", "text"]].assign(hash=hashes).drop_duplicates("hash")
    table = table.join(read("comparisons.tsv").astype(int), on="hash", how="inner")
    return table[["split", "text"]].assign(
        source="labelled-comparisons",
        word_start=list(np.c_[table["start"]]),
        word_length=list(np.c_[table["length"]]),
        simile=list(np.c_[table["figurative"]]),
    )
