"""``figlang evaluate``."""

from argparse import Namespace
from pathlib import Path
from typing import Any

import pyarrow as pa
from sklearn.base import is_classifier

from figlang._messages import counted
from figlang.cli import _input
from figlang.cli._output import PAGES, Outputs
from figlang.cli._terminal import notify, progress
from figlang.errors import InputError
from figlang.evaluation import Evaluation, evaluate

_MISTAKES_SHOWN = 5


def run(args: Namespace) -> None:
    model = _input.load_model(args.model)
    classes = model.classes_.tolist() if is_classifier(model) else []
    with _input.open_files(args) as table:
        outputs = Outputs(
            args.output, [*table.paths, args.model], verbatim=args.verbatim, kinds=PAGES
        )
        texts, labels, groups = _input.read_labelled(
            table, args, scores=not classes, classes=classes
        )
    if classes:
        _check_classes(labels, classes, args)
    with progress("Evaluating"):
        evaluation = evaluate(model, texts, labels, groups=groups)
    for page in outputs.pages:
        from figlang import report

        title = f"{Path(args.model).name} on {Path(table.name).name}"
        report.evaluation_report(evaluation, page, title=title)
        notify(f"Wrote a report on {counted(len(texts), 'text')} to {page}.")
    present(evaluation, outputs)


def _check_classes(labels: list[Any], classes: list[Any], args: Namespace) -> None:
    known = set(classes)
    if strangers := [label for label in labels if label not in known]:
        what = f'such as "{strangers[0]}", that the model was not trained on'
        if len(strangers) == len(labels):
            raise InputError(
                f'"{args.label}" holds only labels, {what}; its classes are '
                f"{', '.join(map(str, classes))}. Check --label."
            )
        notify(f"Counting as mistakes {counted(len(strangers), 'row')} with a label, {what}.")


def present(evaluation: Evaluation, outputs: Outputs) -> None:
    """Show an evaluation on the screen, or else write a row for each score."""
    scores = [
        {"score": name, "value": value, "low": low, "high": high}
        for name, (value, low, high) in evaluation.scores.items()
    ]
    if not outputs.on_screen:
        if not evaluation.regression:
            f1 = evaluation.by_class()["f1"]
            scores += [{"score": f"f1_{label}", "value": value} for label, value in f1.items()]
        outputs.write_rows(pa.RecordBatch.from_pylist(scores))
        return
    from figlang.cli import _view

    def frame(table: Any) -> Any:
        return _view.table(list(table.columns), table.astype(object).to_numpy().tolist())

    _view.show(
        _view.heading(f"Scores on {counted(len(evaluation.y_true), 'text')}"),
        _view.table(["score", "value, with its 95% interval"], evaluation.scores.items()),
    )
    if not evaluation.regression:
        _view.show(_view.heading("By class"), frame(evaluation.by_class().reset_index()))
    if len(mistakes := evaluation.mistakes(_MISTAKES_SHOWN)):
        _view.show(_view.heading("The worst mistakes"), frame(mistakes))
