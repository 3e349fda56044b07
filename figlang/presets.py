"""Ready-made models of texts, by name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sklearn.ensemble import VotingRegressor
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import LinearSVC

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
    ScoreRegressor,
    TextPipeline,
)
from figlang.resources import LexiconChoice

_FAMILIES = (FigurativeFeatures, ConcretenessFeatures, IncongruityFeatures)
_Members = list[tuple[str, Any]]


@dataclass(frozen=True)
class _Options:
    lexicons: LexiconChoice
    encoder: EncoderChoice
    random_state: int


def make_model(
    name: str = "ensemble",
    *,
    lexicons: LexiconChoice = "builtin",
    encoder: EncoderChoice = "builtin",
    random_state: int = 0,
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

    Examples
    --------
    >>> texts = ["love it", "love this", "love that", "hate it", "hate this", "hate that"]
    >>> model = make_model("naive-bayes").fit(texts, ["yes"] * 3 + ["no"] * 3)
    >>> model.predict(["I love tea"]).tolist()
    ['yes']
    """
    if name not in PRESETS:
        raise InputError(f"There is no preset {name!r}. Choose from: {', '.join(PRESETS)}.")
    return PRESETS[name](_Options(lexicons, encoder, random_state))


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
    svm = make_pipeline(LogRatioScaler(_count_named()), _linear_svm(options).set_params(C=0.05))
    members = [("svm", svm), ("naive-bayes", _bayes_on_ngrams()), ("xgboost", _trees(options))]
    if options.encoder is None:
        return _pipeline(_features(options), F1SoftmaxVotingClassifier(members, balance=True))
    linear = LogisticRegression(C=0.3, class_weight="balanced", max_iter=1000)
    features, members = _add_encoder(options, members, linear)
    # With few labels the encoder is far ahead, and at the paper's temperature would be outvoted.
    return _pipeline(features, F1SoftmaxVotingClassifier(members, temperature=0.04, balance=True))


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


def _polarity(options: _Options) -> Pipeline:
    ridge = Ridge(alpha=4, solver="sparse_cg")
    if options.encoder is None:
        return _pipeline(_features(options), ScoreRegressor(ridge))
    features, members = _add_encoder(
        options, [("ridge", ridge)], Ridge(alpha=4, solver="sparse_cg")
    )
    return _pipeline(features, ScoreRegressor(VotingRegressor(members, weights=[1, 4])))


PRESETS: dict[str, Callable[[_Options], Any]] = {
    "svm": _svm,
    "naive-bayes": _naive_bayes,
    "bayes-net": _bayes_net,
    "xgboost": _xgboost,
    "ensemble": _ensemble,
    "idiom-sentiment": _idiom_sentiment,
    "desc": _desc,
    "polarity": _polarity,
}


def _pipeline(features: TextFeatures, model: Any) -> Pipeline:
    return TextPipeline([("features", features), ("model", model)])


def _features(options: _Options) -> TextFeatures:
    return TextFeatures([family(options.lexicons) for family in _FAMILIES])


def _add_encoder(options: _Options, members: _Members, model: Any) -> tuple[TextFeatures, _Members]:
    """Put the encoder's columns first, for one more member. The others see only the rest."""
    encoder, features = EncoderFeatures(options.encoder), _features(options)
    count = len(encoder.get_feature_names_out())
    return features.set_params(families=[encoder, *features.families]), [
        *((name, make_pipeline(Columns(start=count), member)) for name, member in members),
        ("encoder", make_pipeline(Columns(stop=count), model)),
    ]


def _count_named() -> int:
    """How many columns of `_features` come before the n-grams."""
    return sum(len(family().get_feature_names_out()) for family in _FAMILIES)


def _linear_svm(options: _Options) -> LinearSVC:
    return LinearSVC(C=0.07, class_weight="balanced", random_state=options.random_state)


def _bayes_on_ngrams() -> Pipeline:
    """Naive Bayes counts things, so it skips the named features, which can be negative."""
    return make_pipeline(Columns(start=_count_named()), BalancedNB(alpha=0.3))


def _trees(options: _Options) -> BoostedTreesClassifier:
    return BoostedTreesClassifier(random_state=options.random_state)
