"""From the options that name the input to a table, its texts and its labels, or a model."""

import io
import json
import os
from argparse import Namespace
from collections.abc import Iterable
from typing import Any, NamedTuple

import figlang
from figlang import tables
from figlang._messages import inert
from figlang.cli._terminal import notify
from figlang.errors import InputError
from figlang.text import sentences


class Roles(NamedTuple):
    """The columns that findings are compared by."""

    by: list[str]
    dates: str | None = None
    ratings: str | None = None
    date_order: str | None = None

    @classmethod
    def find(cls, table: tables.Table, args: Namespace) -> "Roles":
        """Look up the columns that the arguments name. Several files are compared unasked."""
        by = list(dict.fromkeys(table.find_column(name, "by") for name in args.by))
        dates = args.date and table.find_column(args.date, "date")
        ratings = args.rating and table.find_column(args.rating, "rating")
        return cls(by or list(filter(None, [table.file_column])), dates, ratings, args.date_order)

    @property
    def columns(self) -> list[str]:
        return list(filter(None, [*self.by, self.dates, self.ratings]))

    def read(self, table: tables.Table) -> dict[str, Any]:
        """Read the columns, as the arguments of `summarize` and `analysis_report`."""
        import pandas as pd

        frame = pd.DataFrame(
            dict(zip(self.columns, table.read(*self.columns), strict=True)), dtype=object
        )
        if table.file_column in self.by:
            frame[table.file_column] = frame[table.file_column].map(_short_names(table))
        named = {
            "by": self.by[0] if len(self.by) == 1 else self.by,
            "dates": self.dates,
            "ratings": self.ratings,
        }
        given = {role: frame[names] for role, names in named.items() if names}
        return {**given, "date_order": self.date_order, "notify": notify}


def _short_names(table: tables.Table) -> dict[str, str]:
    """Name files without the folders that they share: findings are made to be passed on."""
    paths = {inert(path): path.resolve() for path in table.paths}
    shared = os.path.commonpath([path.parent for path in paths.values()])
    return {name: str(path.relative_to(shared)) for name, path in paths.items()}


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
