"""``figlang train``."""

from argparse import Namespace
from collections import Counter
from pathlib import Path
from typing import Any

from sklearn.base import is_regressor

import figlang
from figlang._cores import count_workers
from figlang._messages import counted
from figlang.cli import _evaluate, _input
from figlang.cli._output import Outputs
from figlang.cli._terminal import notify, progress
from figlang.errors import InputError
from figlang.tables import FORMATS, check_output

_CLASSES_NAMED = 10
_NOT_MODELS = {f".{suffix}" for suffix in (*FORMATS, "txt", "gz", "html")}


def run(args: Namespace) -> None:
    if not 0 <= args.seed < 2**32:
        raise InputError(f"--seed cannot be {args.seed}. Pass a whole number from 0 to 4294967295.")
    if args.model == "idiom-sentiment" and args.lexicons not in ("builtin", "published"):
        raise InputError("idiom-sentiment reads no file of words. Leave out --lexicons.")
    options: dict[str, Any] = {"encoder": None} if args.no_encoder else {}
    model = figlang.make_model(
        args.model, lexicons=args.lexicons, random_state=args.seed, base=args.base, **options
    )
    scores, cores = is_regressor(model), count_workers(args.jobs)
    with _input.open_files(args) as table:
        check_output(args.output, [*table.paths, args.lexicons])
        _check_name(args.output)
        texts, labels, groups = _input.read_labelled(table, args, scores=scores)
    if args.cv is not None and not 2 <= args.cv <= len(texts):
        raise InputError(f"--cv cannot be {args.cv}. Pass from 2 folds to one a text, such as 5.")
    learnt = f"scores from {min(labels):g} to {max(labels):g}" if scores else _classes(labels, args)
    with progress("Training"):
        model.fit(texts, labels, groups=groups)
    figlang.save(model, args.output)
    notify(f"Trained {args.model} on {counted(len(texts), 'text')}, with {learnt}.")
    notify(f"Saved it as {args.output}. Next: figlang predict {args.output} FILE")
    if args.cv:
        with progress("Cross-validating"):
            evaluation = figlang.evaluation.cross_evaluate(
                model, texts, labels, groups=groups, cv=args.cv, n_jobs=cores
            )
        _evaluate.present(evaluation, Outputs())


def _check_name(output: str) -> None:
    """The other commands write tables to ``-o``, and here a model would replace that table."""
    if output == "-" or output.endswith("/") or Path(output).suffix.lower() in _NOT_MODELS:
        raise InputError(f"-o names the model's file, which cannot be {output}. Use model.figlang.")


def _classes(labels: list[Any], args: Namespace) -> str:
    """Describe the classes, and refuse a column of ids or measurements, which has too many."""
    sizes = Counter(labels)
    if len(sizes) > max(_CLASSES_NAMED, len(labels) / 3):
        raise InputError(
            f'"{args.label}" has {len(sizes):,} different values in {len(labels):,} rows, too many '
            "for classes. Check --label, or pass --model polarity if they are scores."
        )
    named = ", ".join(f'"{label}" ({n:,})' for label, n in sizes.most_common(_CLASSES_NAMED))
    rest = len(sizes) - _CLASSES_NAMED
    return f"the classes {named}" + (f" and {rest:,} more" if rest > 0 else "")
