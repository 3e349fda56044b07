"""The commands and their options. Nothing heavy is imported here."""

import argparse
from typing import Any, NoReturn

from figlang.errors import InputError

FAMILIES = (
    *("figurative", "syntactic", "demonstrative", "sentiment", "mood", "readability"),
    *("concreteness", "incongruity", "idiom", "encoder"),
)
_PRESETS = (
    "ensemble, svm, naive-bayes, bayes-net, xgboost, idiom-sentiment, desc, finetuned or polarity"
)
PERIODS = ("day", "week", "month", "quarter", "year")
_TABLES = ".csv, .tsv, .json, .jsonl, .xlsx or .parquet"
_PATHS = "CSV, TSV, JSON, xlsx, Parquet or text files, folders or globs; - for standard input"
_EXAMPLES = """\
examples:
  figlang demo
  figlang analyze --text "Oh great, another delay."
  figlang analyze reviews.csv --by product -o report.html
  figlang train labelled.csv --label ironic -o irony.figlang

figlang COMMAND --help lists a command's options."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any) -> None:
        import figlang

        method = figlang.Analyzer().method
        print(
            f"figlang {figlang.__version__}, model {method['model']}\n"
            f"Thresholds: {method['verdict_threshold']} for sarcasm, irony and figurative idioms; "
            f"{method['metaphor_threshold']} for metaphors"
        )
        parser.exit()


def as_flag(name: str, value: object) -> str:
    """Write a parameter of the library, and perhaps its value, as it is typed in a command."""
    flag = {"name": "column", "n_jobs": "jobs", "order": "date_order"}.get(name, name).replace(
        "_", "-"
    )
    return f"--no-{flag}" if value is False else f"--{flag} {value or ''}".rstrip()


def build_parser() -> argparse.ArgumentParser:
    """Return the parser, which puts the command's name in ``command``."""
    parser = _Parser(
        prog="figlang",
        description="Find irony, sarcasm, metaphor and idioms in English text, and the sentiment\n"
        "that the writer meant. Everything runs on your machine.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "--version", action=_Version, nargs=0, help="show the versions and thresholds to cite"
    )
    commands = parser.add_subparsers(
        dest="command", metavar="COMMAND", title="commands", required=True
    )
    for name, summary, add_options in (
        ("demo", "try it on a built-in sample of reviews", _demo),
        ("analyze", "read texts with the built-in model; no labels needed", _analyze),
        ("features", "add named numeric features to each text", _features),
        ("train", "fit a model to your own labels", _train),
        ("predict", "label texts with a trained model", _predict),
        ("evaluate", "score a trained model against labels", _evaluate),
        ("fetch", "download published corpora and lexicons, or list them", _fetch),
    ):
        add_options(commands.add_parser(name, help=summary, description=f"{summary.capitalize()}."))
    return parser


def _demo(command: argparse.ArgumentParser) -> None:
    _output(command, f"also write the sample's report (.html) or scores ({_TABLES})")


def _analyze(command: argparse.ArgumentParser) -> None:
    command.usage = "%(prog)s (PATH... | --text TEXT) [-o OUT] [options]"
    command.add_argument("paths", nargs="*", metavar="PATH", help=_PATHS)
    command.add_argument("--text", action="append", help="a text to read; may be repeated")
    _output(command, f"a report (.html), a table ({_TABLES}), a folder/, or themes.figlang")
    rows = command.add_mutually_exclusive_group().add_argument
    rows("--spans", action="store_true", help="a row for each figure, with its context")
    rows(
        "--totals",
        action="store_true",
        help="a row for each file or --by group, with metaphors and idioms per 1,000 words",
    )
    _findings(command)
    add = command.add_argument_group("the model").add_argument
    add(
        "--metaphor-threshold",
        type=float,
        metavar="P",
        help="the probability from which a word is a metaphor (default: 0.4)",
    )
    add("--all-words", action="store_true", help='count "in", "this" and words of idioms as well')
    add(
        "--idioms",
        action="append",
        metavar="LIST",
        help="builtin (default), williams, slide, or a CSV file; repeat it to combine them",
    )
    add("--whole-text", action="store_true", help="score quoted replies and signatures too")
    add("--tagger", metavar="MODEL", help="your own saved tagger, to mark the metaphors")
    add("--model", metavar="FOLDER", help="an encoder made by the training recipe")
    _reading(command)
    _running(command)


def _features(command: argparse.ArgumentParser) -> None:
    _files(command)
    _output(command, f"a table ({_TABLES}), or a folder/ for Parquet")
    command.add_argument(
        "--family",
        action="append",
        choices=FAMILIES,
        metavar="NAME",
        help=f"one of {', '.join(FAMILIES)}; may be repeated (default: the 44 of figurative)",
    )
    _lexicons(command)
    _reading(command)
    _running(command)


def _train(command: argparse.ArgumentParser) -> None:
    _files(command, after="--label NAME -o MODEL")
    _labels(command)
    add = command.add_argument
    add("-o", "--output", required=True, metavar="MODEL", help="the file to save the model in")
    add("--model", default="ensemble", metavar="PRESET", help=f"{_PRESETS} (default: ensemble)")
    add("--base", metavar="NAME", help="for finetuned: a Hugging Face encoder's name or folder")
    add("--cv", type=int, metavar="FOLDS", help="also estimate its scores by cross-validation")
    add("-j", "--jobs", type=int, default=-1, metavar="N", help="cores for --cv (default: all)")
    add("--no-encoder", action="store_true", help="leave out the built-in neural model")
    add("--seed", type=int, default=0, metavar="N", help="the random seed (default: 0)")
    _lexicons(command)
    _reading(command)


def _predict(command: argparse.ArgumentParser) -> None:
    _files(command, model=True)
    _output(command, f"a report (.html), a table ({_TABLES}), or a folder/ for Parquet")
    _findings(command)
    _reading(command)
    _running(command)


def _evaluate(command: argparse.ArgumentParser) -> None:
    _files(command, model=True, after="--label NAME [-o OUT]")
    _labels(command)
    _output(command, f"a report (.html), or a table of the scores ({_TABLES})")
    _reading(command)


def _fetch(command: argparse.ArgumentParser) -> None:
    command.add_argument("names", nargs="*", metavar="NAME", help="with none, list them all")


def _findings(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("themes, groups and trends").add_argument
    add(
        "--themes",
        metavar="auto|FILE",
        help="find themes, or take them from a table of theme and example, or a .figlang file",
    )
    add(
        "--by",
        action="append",
        default=[],
        metavar="NAME",
        help="a column to compare groups by; may be repeated",
    )
    add("--date", metavar="NAME", help="a column of dates, for the trend")
    add("--period", choices=PERIODS, help="the trend's step (default: one that suits the dates)")
    add("--date-order", choices=("dmy", "mdy", "ymd"), help="how to read dates such as 01/02/2024")
    add("--rating", metavar="NAME", help="a column of ratings, to compare with the texts")


def _files(command: argparse.ArgumentParser, model: bool = False, after: str = "[-o OUT]") -> None:
    command.usage = f"%(prog)s {'MODEL ' * model}FILE... {after} [options]"
    if model:
        command.add_argument("model", metavar="MODEL", help="a file that figlang train wrote")
    command.add_argument("paths", nargs="+", metavar="FILE", help=_PATHS)


def _output(command: argparse.ArgumentParser, kinds: str) -> None:
    about = f"{kinds}; may be repeated"
    command.add_argument("-o", "--output", action="append", default=[], metavar="OUT", help=about)


def _labels(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--label", required=True, metavar="NAME", help="the column of classes or scores")
    add("--group", metavar="NAME", help="a column, such as author, whose texts are not independent")
    add("--decimal", metavar="MARK", help='"." or ",", for scores such as 1,234')


def _lexicons(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--lexicons",
        default="builtin",
        metavar="CHOICE",
        help="builtin (default), published, or a file of your own",
    )


def _reading(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("reading files").add_argument
    add("--column", metavar="NAME", help="the column of texts, if it is not obvious")
    add("--unit", help="what makes a row of plain text: line, sentence, paragraph or file")
    add("--format", help="csv, tsv, json, jsonl, xlsx, parquet or text, if the suffix misleads")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--encoding", metavar="NAME", help="such as cp1252, if it is detected wrongly")
    add("--no-header", action="store_true", help="the first row is data; columns are column_1, ...")
    add("--verbatim", action="store_true", help="do not guard spreadsheet formulas in CSV and TSV")


def _running(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("large jobs").add_argument
    add("-j", "--jobs", type=int, default=-1, metavar="N", help="cores to use (default: all)")
    add("--scheduler", metavar="ADDRESS", help="send the texts to this Dask cluster")
