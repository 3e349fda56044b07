"""The fixed list of what a model file may hold, by the names under which it is stored.

A class belongs here if its state is plain data, such as a network's weights as arrays, and no state
can make it read a file, go online, or index memory unchecked when it predicts, as libsvm's can. If
one setting could, refuse it in `check`. The one exception is an encoder from the Hugging Face hub,
which is read only if the user has downloaded it already.
"""

import re
from importlib import import_module
from pathlib import Path
from typing import Any

# A file holds only the name, so a class that moves just changes rows. Modules load when needed.
_NAMES_BY_MODULE = {
    "builtins": "bool float int str",
    "numpy": "float16 float32 float64 int8 int16 int32 int64 uint8 uint16 uint32 uint64",
    "figlang.deep": """
        AttentionLSTMClassifier BiLSTMClassifier BuiltinEncoder BuiltinVectors
        ContextAttentionTagger DESCClassifier DenseClassifier FileVectors HiddenGloveTagger
        HuggingFaceEncoder InconsistencyTagger TrainedVectors VisibilityVectors
    """,
    "figlang.deep._fine_tuned": "FineTunedClassifier FineTunedTagger TunedTransformer",
    "figlang.deep._inputs": "WordInputs",
    "figlang.encoder": "Encoder",
    "figlang.features": """
        ConcretenessFeatures DemonstrativeFeatures EncoderFeatures FigurativeFeatures
        FiveClassFeatures IdiomFeatures IncongruityFeatures MoodFeatures ReadabilityFeatures
        SentimentFeatures SyntacticFeatures TextFeatures VaderFeatures
    """,
    "figlang.features._ngrams": "CharacterNgrams ShapeNgrams WordNgrams",
    "figlang.features._reader": "Reader",
    "figlang.idioms": "Idiom",
    "figlang.models": """
        BalancedClassifier BalancedNB BayesNetClassifier BoostedTreesClassifier Columns
        F1SoftmaxVotingClassifier LogRatioScaler MeanRegressor ScoreRegressor TextPipeline
    """,
    "figlang.models._calibration": "ScoreCalibrator",
    "figlang.resources": "Lexicon",
    "figlang.text": "Tagger",
    "figlang.themes": "Theme ThemeModel",
    "figlang.themes._sorter": "Sorter",
    "figlang.themes._space": "TopicSpace",
    "sklearn.calibration": "CalibratedClassifierCV _CalibratedClassifier _SigmoidCalibration",
    "sklearn.compose": "ColumnTransformer make_column_selector",
    "sklearn.decomposition": "PCA TruncatedSVD",
    "sklearn.dummy": "DummyClassifier",
    "sklearn.ensemble": "VotingRegressor",
    "sklearn.feature_extraction.text": "CountVectorizer TfidfTransformer TfidfVectorizer",
    "sklearn.feature_selection": "SelectKBest chi2 f_classif",
    "sklearn.impute": "SimpleImputer",
    "sklearn.linear_model": "LinearRegression LogisticRegression Ridge RidgeClassifier",
    "sklearn.model_selection": "GroupKFold KFold StratifiedGroupKFold StratifiedKFold",
    "sklearn.multiclass": "OneVsRestClassifier _ConstantPredictor",
    "sklearn.multioutput": "MultiOutputClassifier",
    "sklearn.naive_bayes": "BernoulliNB ComplementNB GaussianNB MultinomialNB",
    "sklearn.pipeline": "FeatureUnion Pipeline",
    "sklearn.preprocessing": """
        FunctionTransformer LabelBinarizer MaxAbsScaler MinMaxScaler Normalizer OneHotEncoder
        OrdinalEncoder StandardScaler
    """,
    "sklearn.svm": "LinearSVC LinearSVR",
    "sklearn.utils": "Bunch",
}
MODULES = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names.split()}

CONSTANTS = {"chi2", "f_classif", *(n for n in MODULES if MODULES[n] in ("builtins", "numpy"))}
"""The types and functions that a setting may name. They are never called while loading."""
RESOURCES = {"Encoder", "Lexicon", "Reader", "Tagger"}
"""The classes whose objects are stored once, however many parts of a model keep them."""

_MOST_JOBS = 1024
_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?", re.ASCII)


class UntrustedError(Exception):
    """A part of a model that a file may not hold. The message names it."""


def look_up(name: str) -> Any:
    """Return the class or function that is registered under a name."""
    if name not in MODULES:
        raise UntrustedError(name)
    return getattr(import_module(MODULES[name]), name)


def name_of(item: Any) -> str:
    """Return the name under which a class or function is registered."""
    name = getattr(item, "__name__", repr(item))
    if name not in MODULES or look_up(name) is not item:
        raise UntrustedError(f"{getattr(item, '__module__', '')}.{name}")
    return name


def check(name: str, state: dict[str, Any]) -> None:
    """Refuse the values that would make a registered class do harm when it is used."""
    harmful = {
        "memory": state.get("memory") is not None,  # a pipeline's cache is a folder of pickles
        "input": state.get("input", "content") != "content",  # each text would name a file
        "n_jobs": (state.get("n_jobs") or 0) > _MOST_JOBS,
        "name": name == "HuggingFaceEncoder" and not _on_the_hub(state["name"]),
    }
    for setting in filter(harmful.get, harmful):
        raise UntrustedError(f"{name} with {setting}={state[setting]!r}")
    # A vectorizer's columns go into a sparse matrix, which is then read unchecked.
    columns = state.get("vocabulary_", {}).values()
    if sorted(columns) != list(range(len(columns))):
        raise UntrustedError(f"{name} with a broken vocabulary")
    if name == "OneHotEncoder" and "categories_" in state and not _stays_in_its_columns(state):
        raise UntrustedError(f"{name} with merged or miscounted categories")


def _stays_in_its_columns(state: dict[str, Any]) -> bool:
    """Whether a one-hot encoder's sparse matrix is as wide as the indices that it writes."""
    dropped = state["_drop_idx_after_grouping"]
    drops = [None] * len(state["categories_"]) if dropped is None else dropped
    widths = [
        len(values) - (drop in range(len(values)))
        for values, drop in zip(state["categories_"], drops, strict=True)
    ]
    forward = all(drop is None or drop >= 0 for drop in drops)
    return forward and not state["_infrequent_enabled"] and state["_n_features_outs"] == widths


def _on_the_hub(name: object) -> bool:
    """Whether a name cannot lead to a folder, which might have come with the model's file."""
    return isinstance(name, str) and bool(_HUB_NAME.fullmatch(name)) and not Path(name).exists()
