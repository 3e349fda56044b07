"""From the options that name the input to a table, its texts and its labels, or a model."""

import io
import json
from argparse import Namespace
from collections.abc import Iterable
from typing import Any

import figlang
from figlang import tables
from figlang.cli._terminal import notify
from figlang.errors import InputError
from figlang.text import sentences


def open_files(args: Namespace) -> tables.Table:
    """Open the files that the arguments name."""
    return tables.open_table(
        args.paths,
        format=args.format,
        sheet=args.sheet,
        encoding=args.encoding,
        header=not args.no_header,
        verbatim=args.verbatim,
        unit=args.unit,
        split_sentences=sentences,
        notify=notify,
    )


def open_texts(texts: list[str]) -> tables.Table:
    """Make a table of the texts typed, so that every kind of output works for them too."""
    lines = "".join(json.dumps({"text": text}) + "\n" for text in texts)
    table = tables.open_table(io.BytesIO(lines.encode()), format="jsonl")
    table.name = "the command line"
    return table


def load_model(path: str) -> Any:
    """Load a model that is ready for texts: `figlang.save` takes other estimators too."""
    model = figlang.load(path)
    try:
        model.predict(["A trial."])
    except InputError:
        raise
    except (AttributeError, TypeError, ValueError) as error:
        raise InputError(
            f"{path} holds no trained classifier or regressor of texts. Use figlang train."
        ) from error
    return model


def read_labelled(
    table: tables.Table, args: Namespace, *, scores: bool, classes: Iterable[Any] = ()
) -> tuple[list[str], list[Any], list[Any] | None]:
    """Read the texts that have a label, their labels (scores, or spelt as `classes`) and groups."""
    label = table.find_column(args.label, "label")
    group = args.group and table.find_column(args.group, "group")
    column = table.text_column(args.column, exclude=[label, group])
    if label in (column, group):
        raise InputError(f'"{label}" cannot be the labels and have another role. Check --label.')
    texts = [text for batch in table.batches() for text in tables.column_texts(batch, column)]
    cells, *groups = table.read(label, *filter(None, [group]))
    if scores:
        labels = tables.read_numbers(cells, label, decimal=args.decimal, notify=notify)
    else:
        labels = tables.read_labels(cells, label, known=classes, notify=notify)
    rows = [row for row, value in enumerate(labels) if value is not None]
    if not rows:
        raise InputError(f'{table.name} has no labels in "{label}". Fill it in, or check --label.')
    return (
        [texts[row] or "" for row in rows],
        [labels[row] for row in rows],
        tables.read_labels([groups[0][row] for row in rows], group) if group else None,
    )
