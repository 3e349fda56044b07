"""Generate docs/benchmarks.md from the recorded results."""

import argparse
import json
import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from typing import Any

from benchmarks import harness

PAGE = harness.ROOT / "docs" / "benchmarks.md"

#: The order of the page's sections. Other topics follow these.
TOPICS = (
    "Analysis",
    "Themes",
    "Irony and sarcasm",
    "Metaphor",
    "Fine-tuning",
    "Idioms",
    "Features",
    "Text",
    "Lexicons",
    "Speed",
)

_INTRODUCTION = """\
# Benchmarks

`python -m benchmarks.page` generates this page from `benchmarks/results/`. With `--run` it first
reruns the command under each table, which takes hours and continues after an interruption.
Brackets hold 95% bootstrap intervals unless a table says otherwise. [Data and terms](data.md)
describes the corpora and their splits.
"""


def recorded_tables() -> list[dict[str, Any]]:
    """Read the results, in the order of their names."""
    paths = sorted(harness.RESULTS.glob("*.json"), key=lambda path: path.stem)
    return [json.loads(path.read_text("utf-8")) for path in paths]


def render(tables: Sequence[dict[str, Any]]) -> str:
    """Return the page: a section a topic."""
    parts = [_INTRODUCTION]
    for topic in dict.fromkeys([*TOPICS, *(table["topic"] for table in tables)]):
        if section := [harness.markdown(table) for table in tables if table["topic"] == topic]:
            parts += [f"## {topic}\n", *section]
    return "\n".join(parts)


def rerun(tables: Sequence[dict[str, Any]]) -> None:
    """Run each table's command once. Finished cells are reused only at the same commit."""
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=harness.ROOT, text=True)
    cells = harness.ROOT / "runs" / f"cells-{commit[:12]}"
    environment = {**os.environ, "FIGLANG_CELLS": str(cells)}
    for command in dict.fromkeys(table["command"] for table in tables):
        print(command, file=sys.stderr)
        words = [sys.executable if word == "python" else word for word in shlex.split(command)]
        subprocess.run(words, cwd=harness.ROOT, env=environment, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--run", action="store_true", help="rerun every benchmark first")
    if parser.parse_args().run:
        rerun(recorded_tables())
    PAGE.write_text(render(recorded_tables()), "utf-8")


if __name__ == "__main__":
    main()
