"""The built-in sample of model-written product reviews."""

from pathlib import Path

import pandas as pd


def sample_path() -> Path:
    """Return the path of the built-in CSV file of model-written, model-labelled reviews.

    Its columns are id, created, product, stars, sarcastic, sentiment and review.
    """
    return Path(__file__).parent / "samples" / "reviews.csv"


def sample() -> pd.DataFrame:
    table = pd.read_csv(sample_path(), dtype={"id": str}, na_filter=False)
    return table.assign(text=table["review"], label=table["sarcastic"], split="train")
