"""Save one small model of each kind with the installed figlang, beside what it predicts.

Run it once for each new format, with the release that writes that format:

    python tests/persistence/released/make.py FOLDER [ENCODER]

The texts are model-written. ENCODER is a tiny model's folder, for formats that carry their encoder.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd

import figlang
from figlang import deep
from figlang.features import FiveClassFeatures

TEXTS = json.loads(Path(__file__).with_name("texts.json").read_text("utf-8"))
SENTENCES = [text.split()[:30] or ["."] for text in TEXTS]


def models(encoder):
    """Each model, under a name that ends in "-encoder" if it runs one."""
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
    built_in = {"embeddings": deep.BuiltinVectors(None if encoder == "builtin" else encoder)}
    built_in |= {"encoder": encoder, **small}
    yield "desc", figlang.make_model("desc").set_params(cv=2, **words)
    yield "bilstm-encoder", deep.BiLSTMClassifier(**built_in)
    yield "attention-lstm-encoder", deep.AttentionLSTMClassifier(**built_in)
    yield "dense", deep.DenseClassifier(units=(4, 4), epochs=20, learning_rate=0.01)
    yield "hidden-glove", deep.HiddenGloveTagger(visibility="builtin", **words)
    yield "context-attention-encoder", deep.ContextAttentionTagger(heads=2, **built_in)
    yield "inconsistency", deep.InconsistencyTagger(**words)


def answers(model):
    """A row of numbers for each text. A tagger's is the mean over the words."""
    if isinstance(model, deep.KerasTagger):
        return np.array([words.mean(axis=0) for words in model.predict_proba(SENTENCES)])
    return getattr(model, "predict_proba", model.predict)(TEXTS)


def main(folder, encoder="builtin"):
    sample = pd.read_csv(figlang.datasets.sample_path())
    for name, model in models(encoder):
        rows = sample if name.startswith(("idiom", "five", "bayes")) else sample[:40]
        X, y = rows["review"].tolist(), rows["stars" if "polarity" in name else "sentiment"]
        if name == "desc":  # its dense network has 128 weights for each n-gram
            X = [" ".join(text.split()[:3]) for text in X]
        if isinstance(model, deep.KerasTagger):
            X = [text.split() for text in X]
            y = [[int(len(word) > 5) for word in words] for words in X]
        if hasattr(model, "steps"):
            model.set_params(features__max_features=200)
        figlang.save(model.fit(X, y), path := Path(folder, f"{name}.figlang"))
        np.save(path.with_suffix(".npy"), answers(model))


if __name__ == "__main__":
    main(*sys.argv[1:])
