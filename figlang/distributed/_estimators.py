"""Tasks that run scikit-learn estimators, which is imported only once there is one."""

import copy
import hashlib
import pickle
from abc import abstractmethod
from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from figlang.distributed._tasks import AnalysisTask, Task, Texts
from figlang.errors import InputError


class _EstimatorTask(Task):
    """With `EncoderFeatures` inside, it is paced as an analysis, and the job sets its threads."""

    def __init__(self, estimator: Any) -> None:
        if any(_encoders(estimator)):
            self.batch_characters, self.threads = (
                AnalysisTask.batch_characters,
                AnalysisTask.threads,
            )
            estimator = copy.deepcopy(estimator)
        self._estimator, self._encoders = estimator, list(_encoders(estimator))

    def fingerprint(self) -> str:
        self._use(threads=1)
        return hashlib.sha256(pickle.dumps(self._estimator)).hexdigest()

    def compute(self, texts: Texts, threads: int = 1) -> pa.RecordBatch:
        from threadpoolctl import threadpool_limits

        self._use(threads)
        with threadpool_limits(threads):  # or BLAS and XGBoost would crowd the other processes
            # scikit-learn's own estimators take neither None nor an empty list.
            return self._columns([text or "" for text in texts] or [""])[: len(texts)]

    @abstractmethod
    def _columns(self, texts: list[str]) -> pa.RecordBatch: ...

    def _use(self, threads: int) -> None:
        for encoder in self._encoders:
            encoder.n_jobs = threads


class FeatureTask(_EstimatorTask):
    """The columns of ``figlang features``.

    Parameters
    ----------
    *families : TextTransformer
        Such as ``FigurativeFeatures()``. One that reads a lexicon from a file must be fitted.
    """

    def __init__(self, *families: Any) -> None:
        super().__init__(families)

    def _columns(self, texts: list[str]) -> pa.RecordBatch:
        names = [name for family in self._estimator for name in family.get_feature_names_out()]
        columns = [column for family in self._estimator for column in family.transform(texts).T]
        return pa.record_batch(columns, names=names)


class PredictionTask(_EstimatorTask):
    """``prediction``, and ``probability_<class>`` if the model gives probabilities.

    Parameters
    ----------
    model : fitted classifier or regressor of texts
    """

    batch_characters = 200_000  # with their n-grams, texts take a hundred times their size

    def __init__(self, model: Any) -> None:
        if not hasattr(model, "predict"):
            raise InputError(
                f"A {type(model).__name__} does not predict. Use a classifier or a regressor."
            )
        super().__init__(model)

    def _columns(self, texts: list[str]) -> pa.RecordBatch:
        from figlang.models._calibration import classify

        model = self._estimator
        if not hasattr(model, "predict_proba"):
            return pa.record_batch({"prediction": model.predict(texts).tolist()})
        predictions, probabilities = classify(model, texts)
        names = ["prediction", *(f"probability_{label}" for label in model.classes_.tolist())]
        return pa.record_batch([predictions.tolist(), *probabilities.T], names=names)


def _encoders(part: Any) -> Iterator[Any]:
    """Search attributes, since ``get_params`` reaches neither fitted copies nor plain lists."""
    from sklearn.base import BaseEstimator

    from figlang.features import EncoderFeatures

    if isinstance(part, EncoderFeatures):
        yield part
    elif isinstance(part, BaseEstimator | list | tuple):
        for inner in part if isinstance(part, list | tuple) else vars(part).values():
            yield from _encoders(inner)
