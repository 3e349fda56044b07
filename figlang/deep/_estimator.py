"""What the neural estimators share, whichever library trains them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils import Tags, check_random_state
from sklearn.utils.class_weight import compute_sample_weight

from figlang._arrays import BoolArray, FloatArray, IntArray
from figlang.errors import InputError
from figlang.features import TextInputMixin
from figlang.models import ProbabilisticClassifier, as_labels, encode_labels
from figlang.models._fitting import as_weights, encode_groups
from figlang.text import as_texts

#: Writes the ``__init__`` that scikit-learn asks for: one that only stores its arguments.
settings = dataclass(kw_only=True, eq=False, repr=False)


class Labels(NamedTuple):
    """What a fit learns. The rows after the first `n_training` came as ``X_val``."""

    codes: IntArray  # for each text or word, its class, or -1 if it has none
    costs: FloatArray  # for each text or word, what its loss is multiplied by
    held_out: BoolArray  # for each row
    n_training: int


@settings
class NeuralEstimator(TextInputMixin, BaseEstimator):
    """A network that is trained in batches, and stops early on held-out rows."""

    batch_size: int = 32
    validation_fraction: float = 0.1
    patience: int = 3
    random_state: int | np.random.RandomState | None = 0
    verbose: bool = False

    _fitted_part: ClassVar[str]
    _fewest_held_out: ClassVar[int]

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, self._fitted_part)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags

    def _start_fit(self) -> np.random.Generator:
        """Check the settings, drop an earlier fit's weights, and seed this one."""
        self._require_counts("batch_size", "patience")
        self._require_shares("validation_fraction")
        self.__dict__.pop(self._fitted_part, None)
        return np.random.default_rng(check_random_state(self.random_state).randint(2**31 - 1))

    def _require(self, name: str, wanted: str, holds: Callable[[Any], bool]) -> None:
        value = getattr(self, name)
        if not (isinstance(value, Real) and holds(value)):
            raise InputError(f"{name} is {value!r}. Give {wanted}.")

    def _require_counts(self, *names: str) -> None:
        for name in names:
            self._require(name, "a whole number above 0", is_count)

    def _require_shares(self, *names: str) -> None:
        for name in names:
            self._require(name, "a number from 0 up to 1", lambda share: 0 <= share < 1)

    def _require_positive(self, name: str) -> None:
        self._require(name, "a number above 0", lambda value: value > 0)

    def _held_out(
        self, strata: IntArray, given: int, rng: np.random.Generator, groups: Any = None
    ) -> BoolArray:
        """Mark the `given` last rows, or else a share of each stratum, or whole groups."""
        held = np.arange(len(strata)) >= len(strata) - given
        if given:
            return held
        if groups is None:
            for stratum in np.unique(strata):
                rows = rng.permutation(np.flatnonzero(strata == stratum))
                held[rows[: int(len(rows) * self.validation_fraction)]] = True
        else:
            sizes, room = np.bincount(groups), len(strata) * self.validation_fraction
            drawn = rng.permutation(np.flatnonzero(sizes <= room))
            held = np.isin(groups, drawn[sizes[drawn].cumsum() <= room])
            held &= np.isin(strata, strata[~held]).all()  # every class must be left to learn from
        return held & (held.sum() >= self._fewest_held_out)

    def _validation_score(self, codes: IntArray, logits: FloatArray, costs: FloatArray) -> float:
        """How well the held-out rows are predicted; higher is better."""
        raise NotImplementedError


@settings
class NeuralClassifier(ProbabilisticClassifier, NeuralEstimator):
    """A network from texts to any labels."""

    class_weight: str | Mapping[Any, float] | None = None

    def fit(
        self,
        X: Iterable[Any],
        y: Iterable[Any],
        sample_weight: Any = None,
        *,
        groups: Any = None,
        X_val: Iterable[Any] = (),
        y_val: Iterable[Any] = (),
    ) -> Self:
        """Train on texts.

        Parameters
        ----------
        X, y : iterable
        sample_weight : array of shape (n_texts,), optional
        groups : iterable, optional
            The rows of a group, such as one author's, are held out together or not at all.
        X_val, y_val : iterable, optional
            Your own held-out rows, which decide when to stop.

        Returns
        -------
        self
        """
        rng = self._start_fit()
        texts, held = as_texts(X), as_texts(X_val)
        self.classes_, codes = encode_labels(y, len(texts))
        codes = np.append(codes, self._held_out_codes(y_val, len(held)))
        costs = compute_sample_weight(self.class_weight, self.classes_[codes])
        if sample_weight is not None:
            costs[: len(texts)] *= as_weights(sample_weight, len(texts))
        held_out = self._held_out(codes, len(held), rng, encode_groups(groups, len(texts)))
        self._learn(texts + held, Labels(codes, costs, held_out, len(texts)), rng)
        return self

    def _held_out_codes(self, y_val: Iterable[Any], count: int) -> IntArray:
        labels = as_labels(y_val).tolist() if count else []
        codes = {label: code for code, label in enumerate(self.classes_.tolist())}
        if len(labels) != count or not codes.keys() >= set(labels):
            raise InputError(f"y_val needs a label for each text of X_val, out of {list(codes)}.")
        return np.array([codes[label] for label in labels], np.intp)

    def _learn(self, texts: list[str], labels: Labels, rng: np.random.Generator) -> None:
        raise NotImplementedError


def is_count(value: object) -> bool:
    """Whether a setting is a whole number above 0."""
    return isinstance(value, Integral) and int(value) > 0
