import os
import string

import numpy as np
import pytest
from hypothesis import settings
from tokenizers.implementations import BertWordPieceTokenizer

from figlang.encoder import Encoder, Manifest, Output
from figlang.encoder._manifest import _KNOWN

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    """Skip a test that needs the public corpora when no mirror of them is named."""
    if not os.environ.get("FIGLANG_DATA"):
        pytest.skip("FIGLANG_DATA is not set")


@pytest.fixture(scope="session")
def tiny_encoder():
    """A small encoder with every output that a reading knows, and random weights."""
    outputs = {name: Output.named(name) for name in _KNOWN}
    outputs["domain"] = Output("word", ("journey", "war", "other"))
    vocabulary = ["[UNK]", "[CLS]", "[SEP]", *string.ascii_lowercase, *".,!?'"]
    vocabulary += [f"##{letter}" for letter in string.ascii_lowercase]
    tokenizer = BertWordPieceTokenizer({piece: index for index, piece in enumerate(vocabulary)})
    manifest = Manifest("tiny-0", len(vocabulary), 32, 1, 2, 64, 126, False, outputs)
    random, arrays = np.random.default_rng(0), {}
    for name, (dtype, shape) in manifest.array_types().items():
        values = (
            random.integers(-63, 64, shape) if dtype == "int8" else random.normal(0, 0.2, shape)
        )
        if name.endswith((".scale", "norm.weight")):
            values = np.full(shape, 1 if "norm" in name else 0.004)
        arrays[name] = values.astype(dtype)
    return Encoder(manifest, arrays, tokenizer.to_str())
