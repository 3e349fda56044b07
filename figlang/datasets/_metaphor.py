"""Corpora of metaphor. A word's label is 1 (metaphorical), 0 (literal) or -1 (unlabelled)."""

from ast import literal_eval

import pandas as pd

from figlang.datasets._tables import OFFICIAL_SPLITS, read_csv, stack

_PSU_GENRES = {"A": "academic", "F": "fiction", "N": "news"}


def vua() -> pd.DataFrame:
    def read(part: str) -> pd.DataFrame:
        encoding = "utf-8" if part == "test" else "latin-1"
        return read_csv("vua", part, encoding=encoding, dtype=str)

    table = stack(read, OFFICIAL_SPLITS)
    verbs = read_csv("vua", "verbs", dtype={"sentence_idx": str})
    targets = verbs.groupby(["text_idx", "sentence_idx"])["verb_idx"].agg(list).to_dict()
    return _sentences(table).assign(
        label=table["label_seq"].map(literal_eval),
        split=table["split"],
        pos=table["pos_seq"].map(literal_eval),
        genre=table["genre"],
        document=table["txt_id"],
        sentence_id=table["sen_ix"],
        verb_targets=[
            targets.get(sentence, [])
            for sentence in zip(table["txt_id"], table["sen_ix"], strict=True)
        ],
    )


def psu() -> pd.DataFrame:
    table = stack(lambda part: read_csv("psu", part, encoding="gb18030"), OFFICIAL_SPLITS)
    return _sentences(table).assign(
        label=[[int(label) for label in literal_eval(cell)] for cell in table["words_label"]],
        split=table["split"],
        pos=table["POS"].map(literal_eval),
        genre=table["txt_type"].map(_PSU_GENRES),
        document=table["seg_id"],
    )


def target_verbs(name: str) -> pd.DataFrame:
    """Read MOH-X or TroFi, which label one verb a sentence."""
    table = read_csv(name)
    sentences = _sentences(table)
    rows = zip(sentences["tokens"], table["verb_idx"], table["label"], strict=True)
    return sentences.assign(
        label=[
            [label if position == target else -1 for position in range(len(tokens))]
            for tokens, target, label in rows
        ],
        split="test",
        target=table["verb_idx"],
        verb=table["verb"],
        metaphorical=table["label"],
    )


def _sentences(table: pd.DataFrame) -> pd.DataFrame:
    text = table["sentence"].str.strip()
    return pd.DataFrame({"text": text, "tokens": text.map(str.split)})
