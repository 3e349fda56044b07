import json
import pickle
import struct
import subprocess
import sys
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import numpy as np
import pytest
from sklearn.base import BaseEstimator
from sklearn.calibration import CalibratedClassifierCV
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import SVC, LinearSVC
from xgboost import XGBClassifier

import figlang
from figlang.errors import InputError
from figlang.features import FigurativeFeatures, IdiomFeatures, MoodFeatures
from figlang.idioms import Idiom
from figlang.persistence import _archive, _codec, _registry

TEXTS = [f"the {thing} {verb}" for verb in ("lags", "flies") for thing in "abcdefghijklmnopqrstuv"]
LABELS = ["slow"] * 22 + ["fast"] * 22


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.figlang"


@pytest.fixture
def saved(path):
    model = make_pipeline(CountVectorizer(), LogisticRegression())
    figlang.save(model.fit(TEXTS, LABELS), path)
    return path


def rewrite(path, changes, compression=ZIP_DEFLATED):
    with ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with ZipFile(path, "w", compression) as archive:
        for name, data in (members | changes).items():
            archive.writestr(name, data)


def forge(path, model):
    """Write a model as `save` does, without its checks."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_codec, "check", lambda name, state: None)
        patch.setattr(_codec, "name_of", lambda item: item.__name__)
        patch.setattr(_codec, "CONSTANTS", {"print", *_codec.CONSTANTS})
        figlang.save(model, path)


def root_of(path):
    with ZipFile(path) as archive:
        return json.loads(archive.read("model.json"))


def refusal(path):
    with pytest.raises(InputError) as caught:
        figlang.load(path)
    assert str(caught.value).isprintable()
    return str(caught.value)


def test_a_pipeline_of_ones_own_comes_back_the_same(path):
    words = make_pipeline(TfidfVectorizer(analyzer="char", ngram_range=(1, 3)), SelectKBest(chi2))
    features = make_union(words, make_pipeline(FigurativeFeatures(), StandardScaler()))
    model = make_pipeline(features, CalibratedClassifierCV(LinearSVC(), cv=2)).fit(TEXTS, LABELS)
    figlang.save(model, path)
    np.testing.assert_array_equal(
        figlang.load(path).predict_proba(TEXTS), model.predict_proba(TEXTS)
    )


def test_a_large_vocabulary_is_one_node(path):
    vectorizer = CountVectorizer().fit([f"w{number}" for number in range(20_000)])
    figlang.save(vectorizer, path)
    assert len(json.dumps(root_of(path))) < 1000
    assert figlang.load(path).vocabulary_ == vectorizer.vocabulary_


def test_a_model_opens_in_a_new_process_without_its_lexicon_file(path, tmp_path):
    lexicon = tmp_path / "mine.csv"
    lexicon.write_text("word,positive,negative\nlag,0,1\nstutter,0,1\n")
    model = figlang.make_model("svm", lexicons=lexicon).fit(TEXTS, LABELS)
    figlang.save(model, path)
    lexicon.unlink()
    code = "import figlang, sys; print(figlang.load(sys.argv[1]).predict_proba(['stutter'])[0, 1])"
    printed = subprocess.check_output([sys.executable, "-c", code, path], text=True)
    assert float(printed) == model.predict_proba(["stutter"])[0, 1] > 0.5


@pytest.mark.parametrize("package", ["features", "models"])
def test_every_public_estimator_is_trusted(package):
    bases = {"TextTransformer", "ProbabilisticClassifier"}
    module = getattr(figlang, package)
    found = [getattr(module, name) for name in set(module.__all__) - bases]
    classes = [item for item in found if isinstance(item, type) and issubclass(item, BaseEstimator)]
    assert {item.__name__ for item in classes} <= set(_registry.MODULES)


def test_every_registered_name_is_found():
    pytest.importorskip("jax")
    assert [_registry.look_up(name).__name__ for name in _registry.MODULES] == [*_registry.MODULES]


def broken_vocabulary():
    vectorizer = CountVectorizer().fit(TEXTS)
    vectorizer.vocabulary_["lags"] = 10**9
    return vectorizer


@pytest.mark.parametrize(
    ("model", "named"),
    [
        (SVC(), "SVC"),
        (XGBClassifier(), "XGBClassifier"),
        (FunctionTransformer(print), "print"),
        (CountVectorizer(input="filename"), "input='filename'"),
        (make_pipeline(LinearSVC(), memory="cache"), "memory='cache'"),
        (make_union(MoodFeatures(), n_jobs=10**6), "n_jobs"),
        (broken_vocabulary(), "broken vocabulary"),
    ],
)
def test_unsafe_parts_are_neither_saved_nor_loaded(path, model, named):
    with pytest.raises(InputError, match=named):
        figlang.save(model, path)
    assert not list(path.parent.iterdir())
    forge(path, model)
    assert named in refusal(path)


def test_code_named_by_a_file_is_not_run(saved, tmp_path):
    marker = tmp_path / "ran"
    rewrite(saved, {"model.json": json.dumps(["FileIO", ["tuple", [str(marker), "w"]]])})
    assert "FileIO, which figlang does not trust" in refusal(saved)
    call = {"__loader__": "ConstructorFromReduceNode", "__module__": "io", "__class__": "FileIO"}
    rewrite(saved, {"figlang.json": '{"format": 1}', "schema.json": json.dumps(call)})
    assert "io.FileIO, which figlang does not trust" in refusal(saved)
    assert not marker.exists()


def test_a_lexicon_path_in_a_file_is_not_followed(path, tmp_path):
    figlang.save(MoodFeatures(tmp_path / "secret.csv"), path)
    with pytest.raises(ValueError, match="Call fit"):
        figlang.load(path).transform(["hello"])


@pytest.mark.parametrize("data", [b"", b"text,label\n", pickle.dumps(SVC())], ids=len)
def test_a_foreign_file(path, data):
    path.write_bytes(data)
    assert "is not a figlang model" in refusal(path)


def test_a_missing_file(path):
    assert "no model file" in refusal(path)


def test_a_newer_file(saved):
    rewrite(saved, {"figlang.json": '{"format": 99}'})
    assert "newer figlang" in refusal(saved)


def test_damage_anywhere_is_refused_or_harmless(saved):
    whole, expected = saved.read_bytes(), figlang.load(saved).predict_proba(TEXTS)
    for place in range(4, len(whole), 53):
        saved.write_bytes(whole[:place])
        assert "is damaged" in refusal(saved)
        saved.write_bytes(whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :])
        try:
            np.testing.assert_array_equal(figlang.load(saved).predict_proba(TEXTS), expected)
        except InputError as error:
            assert str(saved) in str(error)


def test_size_is_limited_both_ways(saved, monkeypatch):
    monkeypatch.setattr(_archive, "MAX_MODEL_SIZE", 1_000_000)
    rewrite(saved, {"padding": bytes(3_000_000)})
    assert "3 MB, and the limit is 1 MB" in refusal(saved)
    with pytest.raises(InputError, match="the limit is 1 MB"):
        figlang.save(StandardScaler().fit(np.zeros((1, 100_000))), saved)
    assert "3 MB" in refusal(saved)  # the old file is still there


def test_a_member_cannot_hide_its_size(saved):
    rewrite(saved, {"model.json": json.dumps(root_of(saved)).ljust(3_000_000)})
    size, claimed = struct.pack("<I", 3_000_000), struct.pack("<I", 9_000)
    saved.write_bytes(saved.read_bytes().replace(size, claimed))
    assert "is damaged" in refusal(saved)


def test_other_compression_is_refused(saved):
    rewrite(saved, {}, ZIP_BZIP2)
    assert "is damaged" in refusal(saved)


def test_a_member_cannot_stand_for_many_estimators(saved):
    rewrite(saved, {"model.json": '["member", "a.json"]', "a.json": json.dumps(root_of(saved))})
    assert "is damaged" in refusal(saved)


@pytest.mark.filterwarnings("error")
def test_a_file_from_another_scikit_learn_loads_quietly(saved):
    expected = figlang.load(saved).predict_proba(TEXTS)
    older = json.dumps(root_of(saved)).replace('["tol", 0.0001]', '["_sklearn_version", "1.0"]')
    assert "_sklearn_version" in older
    rewrite(saved, {"model.json": older})
    np.testing.assert_array_equal(figlang.load(saved).predict_proba(TEXTS), expected)
    assert figlang.load(saved)[-1].tol == 0.0001


def test_swapped_arguments_are_named(path):
    with pytest.raises(InputError, match=r"save\(model, path\)"):
        figlang.save(path, LinearSVC())


def test_a_users_own_idiom_objects_are_saved(tmp_path):
    features = IdiomFeatures([Idiom("walk the yak", triple=(0, 1, 0))], encoder=None).fit([])
    figlang.save(features, tmp_path / "m.figlang")
    loaded = figlang.load(tmp_path / "m.figlang")
    assert loaded.lexicons[0].name == "walk the yak"
    assert loaded.transform(["We walked the yak"]).tolist() == [[0, 1, 0, -1, 1, 0]]
