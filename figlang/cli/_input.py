"""From the options that name the input to a table, its texts and its labels, or a model."""

import json
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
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


@contextmanager
def open_texts(texts: list[str]) -> Iterator[tables.Table]:
    """Make a table of the texts typed, so that every kind of output works for them too."""
    with TemporaryDirectory(prefix="figlang-") as folder:
        path = Path(folder, "texts.jsonl")
        path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        with tables.open_table(path) as table:
            table.name = "the command line"
            yield table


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
) -> tuple[list[str], list[Any]]:
    """Read the texts that have a label, and their labels: scores, or classes spelt as `classes`."""
    label = table.find_column(args.label, "--label")
    column = table.text_column(args.column, exclude=[label])
    if column == label:
        raise InputError(f'"{label}" cannot be both the texts and the labels. Check --label.')
    texts, cells = [], []
    for batch in table.batches():
        texts += tables.column_texts(batch, column)
        cells += tables.column_values(batch, label)
    if scores:
        labels = tables.read_numbers(cells, label, decimal=args.decimal, notify=notify)
    else:
        labels = tables.read_labels(cells, label, known=classes, notify=notify)
    rows = [row for row, value in enumerate(labels) if value is not None]
    if not rows:
        raise InputError(f'{table.name} has no labels in "{label}". Fill it in, or check --label.')
    return [texts[row] or "" for row in rows], [labels[row] for row in rows]
