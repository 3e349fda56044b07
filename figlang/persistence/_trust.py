"""The fixed list of what a model file may hold.

It is narrower than skops's own, which admits estimators that follow stored indices in C without
checking them (libsvm's, say). A class belongs here if its state is plain data, such as a network's
weights as arrays, and no state can make it read a file, go online, or index memory unchecked when
it predicts. If one setting could, pin it in `_PINNED`. The one exception is an encoder from the
Hugging Face hub, which is read only if the user has downloaded it already.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

_CLASSES = {
    "figlang.deep": """
        _classifiers.AttentionLSTMClassifier _classifiers.BiLSTMClassifier
        _classifiers.DenseClassifier _desc.DESCClassifier _inputs.WordInputs
        _taggers.ContextAttentionTagger _taggers.HiddenGloveTagger _taggers.InconsistencyTagger
        _contextual.BuiltinEncoder _embeddings.BuiltinVectors _embeddings.TrainedVectors
        _embeddings.FileVectors _embeddings.VisibilityVectors _hugging_face.HuggingFaceEncoder
    """,
    "figlang.features": """
        _concreteness.ConcretenessFeatures _demonstrative.DemonstrativeFeatures
        _figurative.FigurativeFeatures _five_class.FiveClassFeatures _idioms.IdiomFeatures
        _incongruity.IncongruityFeatures _mood.MoodFeatures _readability.ReadabilityFeatures
        _sentiment.SentimentFeatures _syntactic.SyntacticFeatures _text.TextFeatures
        _encoder.EncoderFeatures _vader.VaderFeatures
        _ngrams.CharacterNgrams _ngrams.ShapeNgrams _ngrams.WordNgrams
    """,
    "figlang.models": """
        _bayes_net.BayesNetClassifier _calibration.BalancedClassifier _calibration.ScoreCalibrator
        _parts.BalancedNB _parts.Columns _parts.LogRatioScaler _parts.ScoreRegressor
        _pipeline.TextPipeline _trees.BoostedTreesClassifier _voting.F1SoftmaxVotingClassifier
    """,
    "figlang.resources": "_lexicon.Lexicon",
    "sklearn": """
        pipeline.FeatureUnion pipeline.Pipeline compose._column_transformer.ColumnTransformer
        feature_extraction.text.CountVectorizer feature_extraction.text.TfidfTransformer
        feature_extraction.text.TfidfVectorizer feature_selection._univariate_selection.SelectKBest
        preprocessing._data.MaxAbsScaler preprocessing._data.MinMaxScaler
        preprocessing._data.Normalizer preprocessing._data.StandardScaler
        preprocessing._function_transformer.FunctionTransformer preprocessing._label.LabelBinarizer
        decomposition._pca.PCA decomposition._truncated_svd.TruncatedSVD
        linear_model._base.LinearRegression linear_model._logistic.LogisticRegression
        linear_model._ridge.Ridge linear_model._ridge.RidgeClassifier
        svm._classes.LinearSVC svm._classes.LinearSVR dummy.DummyClassifier
        naive_bayes.BernoulliNB naive_bayes.ComplementNB naive_bayes.GaussianNB
        naive_bayes.MultinomialNB ensemble._voting.VotingRegressor
        calibration.CalibratedClassifierCV calibration._CalibratedClassifier
        calibration._SigmoidCalibration model_selection._split.KFold
        model_selection._split.StratifiedKFold
    """,
}
_PINNED: dict[str, dict[str, tuple[str | None, ...]]] = {
    "Pipeline": {"memory": (None,)},  # a cache is a folder of pickles
    "CountVectorizer": {"input": ("content",)},  # otherwise each text names a file to read
    "EncoderTransformer": {"encoder": ("builtin", None)},
    "BuiltinEncoder": {"model": (None,)},
    "BuiltinVectors": {"model": (None,)},
}
_MOST_JOBS = 1024
_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?", re.ASCII)

_PLAIN = {f"builtins.{name}" for name in ("bool", "float", "int", "str")} | {
    f"numpy.{kind.__name__}" for kind in np.sctypeDict.values() if kind is not np.void
}
#: What each of skops's loaders may build.
TRUSTED: dict[str, set[str]] = {
    "JsonNode": {"builtins.str"},
    "BytesNode": {"builtins.bytes"},
    "DictNode": {"builtins.dict", "sklearn.utils._bunch.Bunch"},
    "ListNode": {"builtins.list"},
    "SetNode": {"builtins.set"},
    "SliceNode": {"builtins.slice"},
    "TupleNode": {"builtins.tuple", "figlang.idioms._lexicon.Idiom"},
    "TypeNode": _PLAIN,
    "NdArrayNode": {"numpy.ndarray", *_PLAIN},
    "FunctionNode": {
        f"sklearn.feature_selection._univariate_selection.{name}" for name in ("chi2", "f_classif")
    },
    "ObjectNode": {
        f"{package}.{name}" for package, names in _CLASSES.items() for name in names.split()
    },
}


class UntrustedError(Exception):
    """A part of a model that a file may not hold. The message names it."""


def check_node(node: dict[str, Any]) -> None:
    """Check one node of skops's schema, before anything is built."""
    name = f"{node['__module__']}.{node['__class__']}"
    if name not in TRUSTED.get(node["__loader__"], ()):
        raise UntrustedError(name)


def check_settings(model: Any) -> None:
    """Check the values that would make a trusted class do harm when it is used."""
    for part in parts(model):
        state, name = getattr(part, "__dict__", {}), type(part).__name__
        for base in type(part).__mro__:
            for setting, safe in _PINNED.get(base.__name__, {}).items():
                value = state.get(setting, safe[0])
                if not isinstance(value, str | None) or value not in safe:
                    raise UntrustedError(f"{name} with {setting}={value!r}")
        if name == "HuggingFaceEncoder" and not _on_the_hub(state["name"]):
            raise UntrustedError(f"{name} with the folder {state['name']}")
        if (state.get("n_jobs") or 0) > _MOST_JOBS:
            raise UntrustedError(f"{name} with n_jobs={state['n_jobs']}")
        # A vectorizer's columns go into a sparse matrix, which is then read unchecked.
        columns = state.get("vocabulary_", {}).values()
        if sorted(columns) != list(range(len(columns))):
            raise UntrustedError(f"{name} with a broken vocabulary")


def _on_the_hub(name: object) -> bool:
    """Whether a name cannot lead to a folder, which might have come with the model's file."""
    return isinstance(name, str) and bool(_HUB_NAME.fullmatch(name)) and not Path(name).exists()


def parts(model: Any) -> Iterator[Any]:
    """Yield a model and every container and object in it, once each."""
    seen, pending = set(), [model]
    while pending:
        part = pending.pop()
        if isinstance(part, str | int | float | np.generic) or callable(part) or id(part) in seen:
            continue
        seen.add(id(part))
        yield part
        if isinstance(part, dict):
            pending += part.values()
        elif isinstance(part, list | tuple | set):
            pending += part
        elif isinstance(part, np.ndarray):
            pending += part.ravel().tolist() if part.dtype == object else []
        else:
            pending += getattr(part, "__dict__", {}).values()
