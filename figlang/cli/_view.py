"""Results for people to read. Users' text reaches rich only as `Text`, never as markup."""

import sys
import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import pyarrow as pa
from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from figlang._messages import counted, inert
from figlang.analysis import VERDICT, Analysis, Mark, marks
from figlang.cli._terminal import ROWS_SHOWN
from figlang.text import segments

if TYPE_CHECKING:
    from figlang.findings import Findings

_CHARACTERS_SHOWN = 1500
_CELL_CHARACTERS = 160
_CONTEXT = 30  # characters
_WIDEST = 110
# Each kind differs in its type as well as its colour.
_MARKS = {
    "sarcasm": "italic magenta",
    "idiom": "bold blue",
    "metaphor": "underline yellow",
    "simile": "underline green",
    "hyperbole": "cyan",
    "ignored": "dim",
}
_SENTIMENTS = {"negative": "red", "neutral": "default", "positive": "green"}
_TOTALS = (
    *("texts", "negative", "sarcastic", "words"),
    *("metaphors_per_1000_words", "idioms_per_1000_words"),
)


def show(*things: RenderableType) -> None:
    """Print each thing on lines of its own."""
    console = Console(markup=False, emoji=False, highlight=False)
    console.width = min(console.width, _WIDEST)
    with console.capture() as capture:
        for thing in things:
            console.print(thing)
    # A console in an older code page lacks most emoji, which must not stop the program.
    sys.stdout.write(capture.get().encode(console.encoding, "replace").decode(console.encoding))
    sys.stdout.flush()


def heading(words: str) -> Text:
    """A title with a blank line above it."""
    return Text("\n" + inert(words), "bold")


def aside(words: str) -> Text:
    """A remark that is not a result."""
    return Text(inert(words), "dim")


def show_readings(results: Iterable[Analysis]) -> None:
    """Show texts with their highlights, which the notes under each also explain."""
    show(*[part for result in results for part in ("", _reading(result))][1:])


def show_findings(findings: "Findings") -> None:
    """Show what stands out, each claim before its evidence."""
    grid = Table.grid(padding=(0, 1))
    for line in findings.headlines:
        grid.add_row("-", Text.assemble(inert(line.claim), " ", aside(line.evidence)))
    show(heading("Findings"), grid)


def _reading(result: Analysis) -> Table:
    """A verdict, and beside it the highlighted text and what was found in it."""
    grid = Table.grid(padding=(0, 2))
    grid.add_column(width=13, no_wrap=True)
    grid.add_column(overflow="fold")
    if result.sentiment is None:
        grid.add_row(aside(str(result.skipped)), _highlighted(result))
        return grid
    verdict = Text(f"{result.sentiment:<8} {result.polarity:+z.1f}", _SENTIMENTS[result.sentiment])
    notes = (
        Text.assemble((kind, _MARKS[kind]), aside(f" {note}")) for kind, note in _notes(result)
    )
    grid.add_row(verdict, Text("\n").join([_highlighted(result), *notes]))
    return grid


def _highlighted(result: Analysis) -> Text:
    shown, text = result.text[:_CHARACTERS_SHOWN], Text()
    spans = marks(result) + [(start, end, Mark("ignored", "")) for start, end, _ in result.ignored]
    for piece, reasons in segments(shown, [m for m in spans if m[0] < len(shown)]):
        text.append(inert(piece), " ".join(_MARKS[reason.kind] for reason in reasons))
    if hidden := len(result.text) - len(shown):
        text.append(f"… and {counted(hidden, 'more character')}", "dim")
    return text


def _notes(result: Analysis) -> Iterable[tuple[str, str]]:
    """The findings in words, for a screen without colour."""
    if max(result.sarcasm or 0, result.irony or 0) >= VERDICT:
        kind = f" ({result.irony_type})" if result.irony_type else ""
        yield "sarcasm", f"{result.sarcasm:.2f}, irony {result.irony:.2f}{kind}"
    for use in result.idioms:
        if use.figurative and use.start < _CHARACTERS_SHOWN:
            yield "idiom", f"{use.idiom}: {use.meaning}" if use.meaning else use.idiom
    if (result.hyperbole or 0) >= VERDICT:
        yield "hyperbole", f"{result.hyperbole:.2f}"
    similes = (found.text for found in result.similes if found.start < _CHARACTERS_SHOWN)
    seen = [found for found in result.metaphors if found.start < _CHARACTERS_SHOWN]
    # The freshest come first, and only they earn their domain's name.
    seen.sort(key=lambda found: -(found.novelty or 0))
    metaphors = (f"{m.text} ({m.domain})" if m.domain and not m.worn_out else m.text for m in seen)
    ignored = (part.kind for part in result.ignored)
    for kind, words in (("simile", similes), ("metaphor", metaphors), ("ignored", ignored)):
        if note := ", ".join(dict.fromkeys(words)):
            yield kind, note


def table(names: Sequence[str], rows: Iterable[Sequence[Any]]) -> Table:
    """Rows under their headings, with numbers to the right and long cells cut short."""
    rows = list(rows)
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, name in enumerate(names):
        numeric = any(type(row[index]) in (int, float) for row in rows)
        grid.add_column(_cell(name), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        grid.add_row(*map(_cell, row))
    return grid


def show_spans(spans: pa.RecordBatch) -> None:
    """Show a concordance: each figure between its neighbouring words."""
    grid = table(["kind", "score", "novelty", "domain", "in context"], [])
    for row in spans.to_pylist():
        kind = row["kind"] if row["figurative"] else "literal"
        left, right = (textwrap.wrap(side, _CONTEXT) for side in (row["left"][::-1], row["right"]))
        figure = (_cell(row["span"]).plain, _MARKS[row["kind"]])
        before, after = inert("".join(left[:1])[::-1]), inert("".join(right[:1]))
        line = Text.assemble(before, " [" if before else "[", figure, "] ", after)
        grid.add_row(*map(_cell, (kind, row["score"], row["novelty"], row["domain"])), line)
    show(grid)


def batch_table(batch: pa.RecordBatch) -> Table:
    """A batch as a `table`."""
    return table(batch.schema.names, zip(*(c.to_pylist() for c in batch.columns), strict=True))


def _cell(value: Any) -> Text:
    if type(value) in (int, float):
        return Text(f"{value:z,.2f}" if type(value) is float else f"{value:,}")
    text = "" if value is None else str(value)
    return Text(inert(text[:_CELL_CHARACTERS]) + "…" * (len(text) > _CELL_CHARACTERS))


def show_remainder(shown: int, total: int, noun: str = "text") -> None:
    """Say that the screen holds only the first rows, if it does, and how to get them all."""
    if shown < total:
        show(aside(f"These are the first {shown} of {counted(total, noun)}. -o FILE writes all."))


def show_totals(batch: pa.RecordBatch) -> None:
    """Show what `figlang.distributed.Totals` adds up, in the width of a screen."""
    indices = {name.removeprefix("figlang_"): i for i, name in enumerate(batch.schema.names)}
    groups = range(indices["texts"])
    kept = [*groups, *(indices[name] for name in _TOTALS)]
    headings = [*batch.schema.names[: len(groups)], *(name.replace("_", " ") for name in _TOTALS)]
    grid = batch_table(batch.select(kept).rename_columns(headings)[:ROWS_SHOWN])
    for rate in grid.columns[-2:]:
        rate.max_width = len("per 1000 words")
    show(grid)
    show_remainder(ROWS_SHOWN, len(batch), "group")
