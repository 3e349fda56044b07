"""Models saved by each released format still open, and predict as they did."""

import json
from pathlib import Path

import numpy as np
import pytest

import figlang

FILES = sorted(Path(__file__).parent.glob("released/*/*.figlang"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_released_model_predicts_as_it_did(path):
    then = json.loads(path.with_suffix(".json").read_text("utf-8"))
    now = getattr(figlang.load(path), then["method"])(then["X"])
    # Eight-bit arithmetic rounds a little differently from one processor to the next.
    np.testing.assert_allclose(now, then["result"], atol=0.05)
