"""What each part of a model is worth."""

from collections.abc import Iterable, Iterator
from typing import Any

from sklearn.base import clone

from figlang.errors import InputError
from figlang.evaluation._compare import Comparison, compare
from figlang.evaluation._models import cross_evaluate
from figlang.features import EncoderFeatures, FigurativeFeatures
from figlang.models import Columns

_FULL = "full model"
_NAMED_PARTS = ("estimators", "transformer_list", "transformers")


def ablate(model: Any, texts: Iterable[Any], labels: Iterable[Any], **options: Any) -> Comparison:
    """Cross-validate a model whole, and then without each of its parts in turn.

    The parts are the families and kinds of n-gram of `TextFeatures`, with `FigurativeFeatures` as
    its five families; the parts of a union or a ``ColumnTransformer``; and the members of a vote.

    Parameters
    ----------
    model, texts, labels
    **options
        As for `cross_evaluate`. All rows share the same folds. For a corpus's official split,
        pass ``cv=[(train_rows, test_rows)]``.

    Returns
    -------
    Comparison
        As from `compare`, with the full model first and as the baseline. The part whose loss
        hurts most comes next.

    Examples
    --------
    >>> from figlang import make_model
    >>> from figlang.features import MoodFeatures
    >>> model = make_model("svm")
    >>> _ = model.set_params(features__families=[MoodFeatures()], features__ngrams=["word"])
    >>> texts = [f"{word} {thing}" for thing in "abcdefgh" for word in ("xa", "xo")]
    >>> ablate(model, texts, ["yes", "no"] * 8, cv=2).index.tolist()
    ['full model', 'without word n-grams', 'without MoodFeatures']
    """
    variants = {_FULL: model}
    for part, key, rest in _removals(model):
        where = f" in {key}" if f"without {part}" in variants else ""
        variants[f"without {part}{where}"] = clone(model).set_params(**{key: rest})
    if len(variants) == 1:
        raise InputError(f"{type(model).__name__} has no families or members to leave out.")
    texts, labels = (list(x) if isinstance(x, Iterator) else x for x in (texts, labels))
    options = {k: list(v) if isinstance(v, Iterator) else v for k, v in options.items()}
    if hasattr(cv := options.get("cv", 5), "split"):  # an unseeded splitter would differ each time
        options["cv"] = list(cv.split(labels, labels, options.get("groups")))
    results = {name: cross_evaluate(m, texts, labels, **options) for name, m in variants.items()}
    table = compare(results, baseline=_FULL)
    return table.loc[[_FULL, *table.index.drop(_FULL)[::-1]]]


def _removals(model: Any) -> Iterator[tuple[str, str, list[Any]]]:
    """Yield each part's name, the parameter that lists it, and that list without it."""
    params = model.get_params()
    families = [f for key in params if key.endswith("families") for f in params[key]]
    has_encoder = any(isinstance(part, EncoderFeatures) for part in (*families, *params.values()))
    for key, parts in params.items():
        setting = key.rpartition("__")[2]
        if setting in ("families", "ngrams"):
            parts = [part for listed in parts for part in _split(listed)]
            for index, part in enumerate(parts):
                name = f"{part} n-grams" if setting == "ngrams" else type(part).__name__
                yield name, key, [*parts[:index], *parts[index + 1 :]]
        elif setting in _NAMED_PARTS:
            used = [name for name, part, *_ in parts if _is_used(part, has_encoder)]
            for name in used if len(used) > 1 else ():
                yield name, key, [(n, "drop" if n == name else p, *rest) for n, p, *rest in parts]


def _split(family: Any) -> list[Any]:
    return family.families() if isinstance(family, FigurativeFeatures) else [family]


def _is_used(part: Any, has_encoder: bool) -> bool:
    steps = [step for _, step in getattr(part, "steps", ()) if isinstance(step, Columns)]
    return part != "drop" and (has_encoder or all(step.keep != "encoder" for step in steps))
