"""Ready-made models of texts, by name."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import LinearSVC

from figlang.deep import FineTunedClassifier
from figlang.errors import InputError
from figlang.features import (
    ConcretenessFeatures,
    EncoderChoice,
    EncoderFeatures,
    FigurativeFeatures,
    IdiomFeatures,
    IncongruityFeatures,
    TextFeatures,
    VaderFeatures,
)
from figlang.models import (
    BalancedClassifier,
    BalancedNB,
    BayesNetClassifier,
    BoostedTreesClassifier,
    Columns,
    F1SoftmaxVotingClassifier,
    LogRatioScaler,
    MeanRegressor,
    ScoreRegressor,
    TextPipeline,
)
from figlang.resources import LexiconChoice

_FAMILIES = (FigurativeFeatures, ConcretenessFeatures, IncongruityFeatures)
_NOT_ENCODER = ("named", "ngrams")


@dataclass(frozen=True)
class _Options:
    lexicons: LexiconChoice
    encoder: EncoderChoice
    random_state: int
    base: str | Path | None


def make_model(
    name: str = "ensemble",
    *,
    lexicons: LexiconChoice = "builtin",
    encoder: EncoderChoice = "builtin",
    random_state: int = 0,
    base: str | Path | None = None,
) -> Any:
    """Return a preset: an unfitted scikit-learn estimator that takes texts.

    The classifiers take any labels, in two classes or more, and give rare classes their due.

    Parameters
    ----------
    name : str, default="ensemble"
        One of `PRESETS`. ``"polarity"`` is a regressor.
    lexicons : str, Path or mapping, default="builtin"
        As for `figlang.features.FigurativeFeatures`.
    encoder : "builtin", path or None, default="builtin"
        The neural encoder of ``ensemble``, ``polarity``, ``idiom-sentiment`` and ``desc``. With
        None they run without one, which is faster but needs more labels.
    random_state : int, default=0
    base : str or path, optional
        For ``finetuned`` alone: the encoder to start from, if not `encoder`. It may be a Hugging
        Face name or folder.

    Returns
    -------
    estimator
        All but ``desc`` and ``finetuned`` are a `figlang.models.TextPipeline` of ``features`` and
        ``model``.

    Examples
    --------
    >>> texts = ["love it", "love this", "love that", "hate it", "hate this", "hate that"]
    >>> model = make_model("naive-bayes").fit(texts, ["yes"] * 3 + ["no"] * 3)
    >>> model.predict(["I love tea"]).tolist()
    ['yes']
    """
    if name not in PRESETS:
        raise InputError(f"There is no preset {name!r}. Choose from: {', '.join(PRESETS)}.")
    if base is not None and name != "finetuned":
        raise InputError(f"The preset {name} has no base to fine-tune. Use the preset finetuned.")
    return PRESETS[name](_Options(lexicons, encoder, random_state, base))


def _svm(options: _Options) -> Pipeline:
    return _pipeline(_features(options), BalancedClassifier(_linear_svm(options)))


def _naive_bayes(options: _Options) -> Pipeline:
    return _pipeline(_features(options), BalancedClassifier(_bayes_on_ngrams()))


def _bayes_net(options: _Options) -> Pipeline:
    # Finding cuts takes a sort a column, so only n-grams common enough to earn one are offered.
    features = _features(options).set_params(max_features=300)
    return _pipeline(features, BalancedClassifier(BayesNetClassifier()))


def _xgboost(options: _Options) -> Pipeline:
    return _pipeline(_features(options), BalancedClassifier(_trees(options)))


def _ensemble(options: _Options) -> Pipeline:
    # The scaling helps in the vote; alone, an SVM finds a very rare class better without it.
    svm = LogRatioScaler(), _linear_svm(options).set_params(C=0.05)
    linear = LogisticRegression(C=0.3, class_weight="balanced", max_iter=1000)
    members = [
        ("svm", make_pipeline(Columns(_NOT_ENCODER), *svm)),
        ("naive-bayes", _bayes_on_ngrams()),
        ("xgboost", make_pipeline(Columns(_NOT_ENCODER), _trees(options))),
        ("encoder", make_pipeline(Columns("encoder"), linear)),
    ]
    # With few labels the encoder is far ahead, and at the paper's temperature would be outvoted.
    temperature = 1.0 if options.encoder is None else 0.04
    vote = F1SoftmaxVotingClassifier(members, temperature=temperature, balance=True)
    return _pipeline(_features(options, options.encoder), vote)


def _idiom_sentiment(options: _Options) -> Pipeline:
    """The first experiment of Williams et al. A file in ``lexicons`` rates words, not idioms."""
    idioms = IdiomFeatures(
        "published" if options.lexicons == "published" else "builtin", encoder=options.encoder
    )
    features = TextFeatures([VaderFeatures(), idioms], ngrams=())
    return _pipeline(features, BalancedClassifier(BayesNetClassifier()))


def _desc(options: _Options) -> Any:
    from figlang.deep import DESCClassifier  # Keras is an extra, and slow to import

    return DESCClassifier(
        encoder=options.encoder,
        lexicons=options.lexicons,
        random_state=options.random_state,
        balance=True,
    )


def _finetuned(options: _Options) -> Any:
    if (base := options.base or options.encoder) is None:
        raise InputError("The preset finetuned is an encoder, and cannot run without one.")
    return FineTunedClassifier(
        base=base, class_weight="balanced", random_state=options.random_state
    )


def _polarity(options: _Options) -> Pipeline:
    members = [
        (name, make_pipeline(Columns(columns), Ridge(alpha=4, solver="sparse_cg")))
        for name, columns in (("ridge", _NOT_ENCODER), ("encoder", "encoder"))
    ]
    mean = MeanRegressor(members, weights={"ridge": 1, "encoder": 4})
    return _pipeline(_features(options, options.encoder), ScoreRegressor(mean))


PRESETS: dict[str, Callable[[_Options], Any]] = {
    "svm": _svm,
    "naive-bayes": _naive_bayes,
    "bayes-net": _bayes_net,
    "xgboost": _xgboost,
    "ensemble": _ensemble,
    "idiom-sentiment": _idiom_sentiment,
    "desc": _desc,
    "finetuned": _finetuned,
    "polarity": _polarity,
}


def _pipeline(features: TextFeatures, model: Any) -> Pipeline:
    return TextPipeline([("features", features), ("model", model)])


def _features(options: _Options, encoder: EncoderChoice = None) -> TextFeatures:
    neural = [] if encoder is None else [EncoderFeatures(encoder)]
    return TextFeatures([*neural, *(family(options.lexicons) for family in _FAMILIES)])


def _linear_svm(options: _Options) -> LinearSVC:
    return LinearSVC(C=0.07, class_weight="balanced", random_state=options.random_state)


def _bayes_on_ngrams() -> Pipeline:
    """Naive Bayes counts things, so it skips the named features, which can be negative."""
    return make_pipeline(Columns("ngrams"), BalancedNB(alpha=0.3))


def _trees(options: _Options) -> BoostedTreesClassifier:
    return BoostedTreesClassifier(random_state=options.random_state)
