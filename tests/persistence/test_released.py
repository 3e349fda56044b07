"""Models saved in each released format still open, and predict as they did."""

import hashlib
import runpy
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import figlang

RELEASED = Path(__file__).with_name("released")
ANSWERS = sorted(RELEASED.glob("*/*.npy"))


@pytest.fixture(scope="module")
def answers():
    return runpy.run_path(str(RELEASED / "make.py"))["answers"]


load_once = cache(figlang.load)


def model_for(path):
    if (alone := path.with_suffix(".figlang")).exists():
        return figlang.load(alone)
    return dict(load_once(path.with_name("all.figlang")).transformer_list)[path.stem]


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("path", ANSWERS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_released_model_predicts_as_it_did(path, answers):
    differences = abs(answers(model_for(path)) - np.load(path))
    if path.stem.endswith("-encoder"):
        # Eight-bit arithmetic rounds a little differently from one processor to the next.
        assert differences.mean() < 0.005
        assert differences.max() < 0.05
    else:
        assert differences.max() < 1e-5  # the rounding of 32-bit floats


FORMAT_1_NEEDS = {
    "figlang/encoder/models/first/tokenizer.json": "9114256b104cca80",
    "figlang/encoder/models/first/weights.npz": "d620e71e6274a333",
    "lexicons/polarity.tsv": "1bbcc730d1b41c69",
    "lexicons/mood.tsv": "2be8491dd700acd3",
    "lexicons/concreteness.tsv": "c215d3f64644f773",
    "figlang/text/tagger.npz": "c14e7ba2765601eb",
    "figlang/text/syllables.npz": "b01c0be35f8ef598",
    "figlang/features/five_class.npz": "295d4f9cd62aef8b",
    "figlang/persistence/format1_idioms.json": "15a6b0f9894d8a37",
}


@pytest.mark.parametrize("name", FORMAT_1_NEEDS)
def test_what_format_1_needs_has_not_changed(name, pytestconfig):
    digest = hashlib.sha256((pytestconfig.rootpath / name).read_bytes()).hexdigest()
    assert digest.startswith(FORMAT_1_NEEDS[name]), (
        "Saved models of format 1 read this file. Keep the old one in figlang/persistence/, "
        "and have _format1.py read it from there."
    )


def test_a_format_1_model_can_be_saved_again_and_refitted(tmp_path):
    old = figlang.load(RELEASED / "format-1" / "ensemble-encoder.figlang")
    texts, labels = ["love it", "love this", "hate it", "hate this"], list("aabb")
    figlang.save(old, tmp_path / "new.figlang")
    found = figlang.load(tmp_path / "new.figlang").predict_proba(texts)
    np.testing.assert_array_equal(found, old.predict_proba(texts))
    assert old.fit(texts, labels).predict(["love tea", "hate tea"]).tolist() == ["a", "b"]
