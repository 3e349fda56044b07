"""Save one small model of each kind with the installed figlang, beside what it predicts.

Run it once for each new format, before the release that first writes that format:

    python tests/persistence/released/make.py tests/persistence/released/format-2

The models share one file, so that it holds the lexicons once, and their encoder is a tiny one.
Format 1 has a file for each, on the first built-in encoder. The texts are model-written.
"""

import json
import runpy
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.pipeline import FeatureUnion

import figlang
from figlang import deep
from figlang.features import FiveClassFeatures

TEXTS = json.loads(Path(__file__).with_name("texts.json").read_text("utf-8"))
SENTENCES = [text.split()[:30] or ["."] for text in TEXTS]


def models(encoder):
    """A model of each shape, under a name that ends in "-encoder" if it runs one."""
    for name in ("svm", "naive-bayes", "bayes-net", "xgboost"):
        yield name, figlang.make_model(name)
    yield (
        "five-class",
        figlang.make_model("bayes-net").set_params(
            features__families=[FiveClassFeatures()], features__ngrams=()
        ),
    )
    for name in ("ensemble", "polarity", "idiom-sentiment"):
        yield name, figlang.make_model(name, encoder=None)
        yield f"{name}-encoder", figlang.make_model(name, encoder=encoder)
    small = {"units": 2, "epochs": 3}
    words = {"embeddings": deep.TrainedVectors(size=8), "encoder": None, **small}
    built_in = {"embeddings": deep.BuiltinVectors(encoder), "encoder": deep.BuiltinEncoder(encoder)}
    yield "attention-lstm-encoder", deep.AttentionLSTMClassifier(**built_in, **small)
    yield "dense", deep.DenseClassifier(units=(4, 4), epochs=20, learning_rate=0.01)
    yield "hidden-glove", deep.HiddenGloveTagger(visibility="builtin", **words)
    yield "finetuned-encoder", deep.FineTunedClassifier(base=encoder, epochs=2)


def answers(model):
    """A row of numbers for each text. A tagger's is the mean over the words."""
    if isinstance(model, deep.KerasTagger):
        return np.array([words.mean(axis=0) for words in model.predict_proba(SENTENCES)])
    return getattr(model, "predict_proba", model.predict)(TEXTS)


def main(folder):
    encoder = runpy.run_path(Path(__file__).parents[2] / "conftest.py")[
        "tiny_encoder"
    ].__wrapped__()
    sample, fitted = pd.read_csv(figlang.datasets.sample_path()), []
    for name, model in models(encoder):
        rows = sample if name.startswith(("idiom", "five", "bayes")) else sample[:40]
        X, y = rows["review"].tolist(), rows["stars" if "polarity" in name else "sentiment"]
        if isinstance(model, deep.KerasTagger):
            X = [text.split() for text in X]
            y = [[int(len(word) > 5) for word in words] for words in X]
        if hasattr(model, "steps"):
            model.set_params(features__max_features=200)
        fitted.append((name, model.fit(X, y)))
        np.save(Path(folder, f"{name}.npy"), answers(model))
    figlang.save(FeatureUnion(fitted), Path(folder, "all.figlang"))


if __name__ == "__main__":
    main(*sys.argv[1:])
