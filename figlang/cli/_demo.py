"""``figlang demo``."""

from argparse import Namespace
from collections.abc import Callable, Sequence

from rich.text import Text

import figlang
from figlang.analysis import Analysis
from figlang.cli import _analyze, _input, _view
from figlang.cli._output import is_page
from figlang.cli._parser import build_parser
from figlang.cli._terminal import progress
from figlang.datasets import sample_path
from figlang.report import summarize
from figlang.tables import open_table

_SHORT = 140  # characters
# One example each of sarcasm, a negative idiom, a metaphor, and a positive idiom.
_SHOWS_BEST: Sequence[Callable[[Analysis], float]] = (
    lambda result: result.sarcasm or 0,
    lambda result: -_idiomatic(result) * (result.polarity or 0),
    lambda result: max((m.score for m in result.metaphors if m.pos == "VERB"), default=0),
    lambda result: _idiomatic(result) * (result.polarity or 0),
)
_NEXT = (
    ("figlang demo -o report.html", "these findings as a page with charts"),
    ('figlang analyze --text "..."', "a sentence of your own"),
    ("figlang analyze FILE -o report.html", "your own reviews, tickets or posts"),
)


def run(args: Namespace) -> None:
    with open_table(sample_path()) as table, progress("Reading the sample"):
        texts, sentiments = table.read("review", "sentiment")
        results = figlang.analyze(texts)
        findings = summarize(results, **_input.Roles(["product"], "created", "stars").read(table))
    _view.show(
        f"figlang read {len(results)} model-written reviews of a made-up shop. Four clear cases:\n"
    )
    _view.show_readings(_examples(results, sentiments))
    _view.show_findings(findings.headlines)
    has_page = any(map(is_page, args.output))
    if args.output:
        _write(args.output, has_page)
    _view.show(_view.heading("Try next"))
    for command, what in _NEXT[has_page:]:
        _view.show(Text.assemble(f"  {command:<37}", _view.aside(what)))


def _write(outputs: list[str], has_page: bool) -> None:
    words = ["analyze", str(sample_path()), "--column=review", *(f"--output={o}" for o in outputs)]
    if has_page:
        words += ["--by=product", "--date=created", "--rating=stars"]
    _view.show("")
    _analyze.run(build_parser().parse_args(words))


def _examples(results: Sequence[Analysis], sentiments: Sequence[str]) -> list[Analysis]:
    """Examples teach the view, so they come from the texts whose label the model agrees with."""
    candidates = [
        result
        for result, sentiment in zip(results, sentiments, strict=True)
        if result.sentiment == sentiment and len(result.text) <= _SHORT
    ]
    examples = []
    for merit in _SHOWS_BEST:
        examples.append(max(candidates, key=merit))
        candidates.remove(examples[-1])
    return examples


def _idiomatic(result: Analysis) -> float:
    return max((use.score for use in result.idioms if use.figurative), default=0)
