import numpy as np
import pytest

WORDS = "i the love hate fine tea work rain time money bird plane flies sleeps burns today"


@pytest.fixture(scope="session")
def glove(tmp_path_factory):
    """A GloVe file of eight dimensions for the tests' words."""
    path = tmp_path_factory.mktemp("vectors") / "glove.txt"
    vectors = np.random.default_rng(0).normal(size=(len(WORDS.split()), 8))
    rows = zip(WORDS.split(), vectors, strict=True)
    path.write_text("".join(f"{word} {' '.join(map(str, row))}\n" for word, row in rows))
    return path


@pytest.fixture(scope="session")
def small(glove):
    """Settings that every test shares, so that each architecture is compiled once."""
    return {
        "embeddings": glove,
        "encoder": None,
        "units": 8,
        "dropout": 0.1,
        "epochs": 25,
        "batch_size": 8,
    }
