"""Models saved in each released format still open, and predict as they did."""

import runpy
from pathlib import Path

import numpy as np
import pytest

import figlang

RELEASED = Path(__file__).with_name("released")
FILES = sorted(RELEASED.glob("*/*.figlang"))


@pytest.fixture(scope="module")
def answers():
    return runpy.run_path(str(RELEASED / "make.py"))["answers"]


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_released_model_predicts_as_it_did(path, answers):
    differences = abs(answers(figlang.load(path)) - np.load(path.with_suffix(".npy")))
    if path.stem.endswith("-encoder"):
        # Eight-bit arithmetic rounds a little differently from one processor to the next.
        assert differences.mean() < 0.005
        assert differences.max() < 0.05
    else:
        assert differences.max() < 1e-5  # the rounding of 32-bit floats
