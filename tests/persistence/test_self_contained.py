"""A saved model does not depend on what is built in, or on any other file."""

import json
import shutil
import subprocess
import sys

import pytest
from numpy.testing import assert_array_equal

import figlang
from figlang.encoder import load_encoder
from figlang.features import FiveClassFeatures, IdiomFeatures

TEXTS = [
    *("Over the moon with it #bestdayever", "Soooo good, a piece of cake", "Beautiful lamp"),
    *("The last straw #neveragain", "It cost an arm and a leg", "An awful, drowning noise"),
]
LABELS = ["up"] * 3 + ["down"] * 3
PREDICT = """
import figlang, json, sys
assert figlang.__file__.startswith(sys.argv[1])
print(figlang.load("model.figlang").predict_proba(json.loads(sys.argv[2])).tolist())
"""


def test_a_model_predicts_the_same_in_a_figlang_without_resources(tmp_path, pytestconfig):
    model = figlang.make_model().set_params(model__cv=2)
    model["features"].families += [IdiomFeatures(), FiveClassFeatures()]
    figlang.save(model.fit(TEXTS, LABELS), tmp_path / "model.figlang")
    resources = shutil.ignore_patterns("*.npz", "*.json", "*.tsv", "*.csv")
    for source, target in ("figlang", "figlang"), ("lexicons", "figlang/lexicons"):
        shutil.copytree(pytestconfig.rootpath / source, tmp_path / target, ignore=resources)
    command = [sys.executable, "-c", PREDICT, tmp_path, json.dumps(TEXTS)]
    printed = subprocess.check_output(command, cwd=tmp_path)
    assert_array_equal(json.loads(printed), model.predict_proba(TEXTS))


def test_a_model_outlives_its_encoders_folder(tmp_path):
    load_encoder().revised("mine", sarcasm={"scale": 0.1}).save(folder := tmp_path / "mine")
    features = figlang.features.EncoderFeatures(folder).fit([])
    figlang.save(features, tmp_path / "model.figlang")
    shutil.rmtree(folder)
    found = figlang.load(tmp_path / "model.figlang").transform(TEXTS)
    assert_array_equal(found, features.transform(TEXTS))
    assert (found != figlang.features.EncoderFeatures().transform(TEXTS)).any()


def test_an_encoders_path_in_a_file_is_not_followed(tmp_path):
    figlang.save(figlang.features.EncoderFeatures(tmp_path), tmp_path / "model.figlang")
    with pytest.raises(ValueError, match="Call fit"):
        figlang.load(tmp_path / "model.figlang").transform(TEXTS)
