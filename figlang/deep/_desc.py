"""The Deep Ensemble Soft Classifier of Potamias, Siolas and Stafylopatis (2019)."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted

from figlang._arrays import FloatArray
from figlang.deep._classifiers import AttentionLSTMClassifier, BiLSTMClassifier, DenseClassifier
from figlang.deep._estimator import settings
from figlang.deep._inputs import EmbeddingChoice
from figlang.features import TextInputMixin
from figlang.models import F1SoftmaxVotingClassifier, ProbabilisticClassifier, as_labels
from figlang.resources import LexiconChoice
from figlang.text import as_texts


@settings
class DESCClassifier(TextInputMixin, ProbabilisticClassifier):
    """The three DESC networks, in a vote weighted by the softmax of their cross-validated F1.

    Parameters
    ----------
    embeddings, encoder, units, dropout
        For the two LSTMs; see `BiLSTMClassifier`.
    lexicons
        For the dense network; see `DenseClassifier`.
    class_weight, epochs, batch_size, validation_fraction, patience, random_state, verbose
        For all three; see `KerasEstimator`.
    cv : int or splitter, default=3
        The folds that give the weights. Each network is trained ``cv + 1`` times.
    scoring, temperature, n_jobs, balance
        See `figlang.models.F1SoftmaxVotingClassifier`.

    Attributes
    ----------
    vote_ : F1SoftmaxVotingClassifier
    named_estimators_ : dict
        The fitted networks: "bilstm", "attention" and "dense".
    weights_, cv_scores_ : ndarray of shape (3,)

    Examples
    --------
    >>> model = DESCClassifier(units=8, epochs=1)
    >>> model.fit(["Oh great, more rain", "It rains"] * 4, [1, 0] * 4).classes_  # doctest: +SKIP
    array([0, 1])
    """

    embeddings: EmbeddingChoice = "auto"
    encoder: EmbeddingChoice = "builtin"
    units: int = BiLSTMClassifier.units
    dropout: float = BiLSTMClassifier.dropout
    lexicons: LexiconChoice = "builtin"
    class_weight: str | Mapping[Any, float] | None = None
    epochs: int = BiLSTMClassifier.epochs
    batch_size: int = BiLSTMClassifier.batch_size
    validation_fraction: float = BiLSTMClassifier.validation_fraction
    patience: int = BiLSTMClassifier.patience
    random_state: int | np.random.RandomState | None = 0
    verbose: bool = False
    cv: Any = 3
    scoring: Any = "f1_macro"
    temperature: float = 1.0
    n_jobs: int | None = None
    balance: bool = False

    def fit(
        self, X: Iterable[Any], y: Iterable[Any], sample_weight: Any = None, groups: Any = None
    ) -> Self:
        """Cross-validate each network, and then train it on all the texts."""
        texts, labels = as_texts(X), as_labels(y)
        lstm = {"units": self.units, "dropout": self.dropout}
        members = {
            "bilstm": BiLSTMClassifier(**lstm),
            "attention": AttentionLSTMClassifier(**lstm),
            "dense": DenseClassifier(),
        }
        shared = {k: v for k, v in self.get_params(deep=False).items() if k not in lstm}
        if isinstance(self.class_weight, Mapping):  # The vote fits on each label's index.
            classes = np.unique(labels).tolist()
            shared["class_weight"] = dict(enumerate(self.class_weight.get(c, 1) for c in classes))
        vote = F1SoftmaxVotingClassifier(list(members.items()))
        for part in (*members.values(), vote):
            part.set_params(**{k: shared[k] for k in part.get_params(deep=False) if k in shared})
        self.vote_ = vote.fit(texts, labels, sample_weight, groups)
        self.classes_ = vote.classes_
        self.weights_, self.cv_scores_ = vote.weights_, vote.cv_scores_
        return self

    def predict_proba(self, X: Iterable[Any]) -> FloatArray:
        """Return the weighted mean of the networks' probabilities, in the order of ``classes_``."""
        check_is_fitted(self)
        return self.vote_.predict_proba(as_texts(X))

    @property
    def named_estimators_(self) -> dict[str, Any]:
        """The fitted networks, by name."""
        return self.vote_.named_estimators_
