"""The source domains of metaphors, and the words that teach them."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

SCHEMAS = {
    "Health and Safety": ("health",),
    "Journey": ("journey",),
    "Conflict": ("war", "game"),
    "Power and Control": ("power", "religion"),
    "Engineering and Business": ("building", "machine", "money"),
    "Morality and Justice": ("crime",),
    "Systematic Explanations": ("science",),
    "Plants": ("plant",),
    "Animals": ("animal",),
    "Human Life Cycle and Family Relations": ("life",),
    "Darkness and Light": ("light",),
    "High and Low": ("height",),
    "Nature": ("water", "weather", "heat"),
    "Embodied Experience": ("body", "clothing", "food"),
}
"""Gordon et al.'s 14 schemas, and the domains that each covers."""

DOMAINS = (*(domain for covered in SCHEMAS.values() for domain in covered), "other")

CODES = {name: code for code, name in enumerate([*DOMAINS, *SCHEMAS])}
"""A word's ``domain`` in the pool: a domain, or a schema where only that is known."""

ALLOWED = np.array([np.isin(DOMAINS, SCHEMAS.get(name, name)) for name in CODES])
"""For each code, which domains are right."""


def with_domains(pool: pd.DataFrame) -> pd.DataFrame:
    """Give listed words their domain where they are metaphors, but no word that is held out."""
    from figlang import datasets
    from figlang.text import lemma

    @cache
    def roots(word: str) -> set[str]:
        return {word, lemma(word, "VERB"), lemma(word, "NOUN")}

    gordon = datasets.load_frame("source-domains", "all").query("split != 'train'")
    words = {row.text[row.start : row.end].lower() for row in gordon.itertuples()}
    held_out = set().union(*(roots(max(word.split(), key=len)) for word in words))
    listed = _word_list()

    def code(word: str, known: float) -> float:
        if roots(word) & held_out:
            return -1
        found = (listed[root] for root in sorted(roots(word)) if root in listed)
        return known if known >= 0 else next(found, -1)

    def codes(row: pd.Series) -> list[float]:
        unknown = np.full(len(row["word_start"]), -1)
        known, metaphor, logits = (
            np.asarray(row[name]) if np.ndim(row.get(name)) else unknown
            for name in ("domain", "metaphor", "teacher_metaphor")
        )
        found = unknown.tolist()
        for index in np.flatnonzero((known >= 0) | (metaphor > 0) | (logits > 0)):
            start = int(row["word_start"][index])
            word = row["text"][start : start + int(row["word_length"][index])]
            found[index] = code(word.lower(), known[index])
        return found

    taught = pool[pool["word_start"].notna() & (pool["split"] == "train")]
    found = pd.Series([codes(row) for _, row in taught.iterrows()], taught.index)
    return pool.assign(domain=found.combine_first(pool["domain"]))


def _word_list() -> dict[str, int]:
    lines = (Path(__file__).parents[1] / "written" / "domains.txt").read_text("utf-8").splitlines()
    pairs = (line.split("|") for line in reversed(lines))
    return {word: CODES[domain] for domain, words in pairs for word in words.split()}
