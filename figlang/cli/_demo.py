"""``figlang demo``."""

from argparse import Namespace
from collections.abc import Callable, Sequence

from rich.text import Text

from figlang.analysis import Analysis, Analyzer
from figlang.cli import _analyze, _view
from figlang.cli._findings import Question, has_topics
from figlang.cli._output import is_page
from figlang.cli._parser import build_parser
from figlang.cli._terminal import progress
from figlang.datasets import sample_path
from figlang.findings import ThemeFindings
from figlang.tables import open_table

_THEMES_SHOWN = 3
_SHORT = 140  # characters
# One example each of sarcasm, a negative idiom, and a fresh metaphor.
_SHOWS_BEST: Sequence[Callable[[Analysis], float]] = (
    lambda result: result.sarcasm or 0,
    lambda result: -_idiomatic(result) * (result.polarity or 0),
    lambda result: max((m.score * (m.novelty or 1) for m in result.fresh_metaphors), default=0),
)
_ROLES = ("--by=product", "--date=created", "--rating=stars")
_NEXT = (
    ("figlang demo -o report.html", "these findings as a page with charts"),
    ('figlang analyze --text "..."', "a sentence of your own"),
    ("figlang analyze FILE -o report.html", "your own reviews, tickets or posts"),
)


def run(args: Namespace) -> None:
    args = build_parser().parse_args(
        [
            "analyze",
            str(sample_path()),
            "--column=review",
            *_ROLES,
            *(f"--output={name}" for name in args.output),
        ]
    )
    with open_table(sample_path()) as table, progress("Reading the sample"):
        texts, sentiments = table.read("review", "sentiment")
        analyzer = Analyzer(topics=has_topics())
        results = analyzer(texts)
        findings = Question(table, args).answer(results, analyzer)
    _view.show(f"figlang read {len(results)} model-written reviews of a made-up shop, unlabelled.")
    _show_complaints(findings.themes[:_THEMES_SHOWN])
    _view.show_findings(findings)
    _view.show(_view.heading("It reads what the writer meant"))
    _view.show_readings(_examples(results, sentiments))
    has_page = any(map(is_page, args.output))
    if args.output:
        if not has_page:
            args.by, args.date, args.rating = [], None, None
        _view.show("")
        _analyze.run(args)
    _view.show(_view.heading("Try next"))
    for command, what in _NEXT[has_page:]:
        _view.show(Text.assemble(f"  {command:<37}", _view.aside(what)))


def _show_complaints(themes: Sequence[ThemeFindings]) -> None:
    rows = [
        (theme.name, theme.negative.part, theme.positive.part, quote.text)
        for theme in themes
        for quote in theme.quotes["negative"][:1]
    ]
    if rows:
        _view.show(_view.heading("What people complain about"))
        _view.show(_view.table(["theme", "complain", "praise", "for example"], rows))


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
