"""The texts, the model and the stopwatch that the speed and scale benchmarks share."""

import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
import psutil

import figlang
from benchmarks.harness import pinned
from figlang import datasets

_SENTENCES_A_REVIEW = 15


class Usage(NamedTuple):
    seconds: float
    megabytes: float


@cache
def _corpus(*names: str) -> list[str]:
    return [text for name in names for text in datasets.load(name, "all")[0]]


def tweets(count: int) -> list[str]:
    """Real tweets. Past about 100,000 they come round again, each ending in its own number."""
    real = _corpus("tweeteval", "semeval-sentiment", "ghosh")
    rounds = enumerate(islice(cycle(real), count))
    return [text if row < len(real) else f"{text} {row}" for row, text in rounds]


def reviews(count: int) -> list[str]:
    """Up to 1,000 reviews of some 270 words, each a run of real reviews' sentences."""
    sentences = _corpus("vader-amazon", "sst")
    starts = range(0, count * _SENTENCES_A_REVIEW, _SENTENCES_A_REVIEW)
    return [" ".join(sentences[start : start + _SENTENCES_A_REVIEW]) for start in starts]


def write_csv(texts: Sequence[str], path: Path) -> Path:
    pd.DataFrame({"id": range(len(texts)), "text": texts}).to_csv(path, index=False)
    return path


def trained(preset: str, **options: Any) -> Any:
    """A preset fitted on SemEval-2018's training tweets."""
    return figlang.make_model(preset, **options).fit(*datasets.load("semeval2018", "train"))


def run_python(*words: object, cores: int) -> Usage:
    """Time a new Python process, and watch the memory of it and its workers together."""
    peak = 0
    with pinned(cores):
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *map(str, words)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
    parent = psutil.Process(process.pid)
    while True:
        with suppress(subprocess.TimeoutExpired):
            errors = process.communicate(timeout=0.2)[1]
            break
        with suppress(psutil.NoSuchProcess):
            family = [parent, *parent.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
    if process.returncode:
        raise RuntimeError(errors.decode())
    return Usage(time.perf_counter() - start, peak / 1e6)


def run_figlang(*words: object, cores: int = 2) -> Usage:
    return run_python("-m", "figlang", *words, cores=cores)
