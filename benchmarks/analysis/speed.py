"""The analyzer against a RoBERTa pipeline: ``python -m benchmarks.analysis.speed``."""

import subprocess
import sys
from functools import partial

from transformers import pipeline

from benchmarks import harness
from figlang import Analyzer, datasets
from figlang.encoder import FIRST_MODEL

_RIVAL = "FacebookAI/roberta-base"
_TEXT = "Oh great, another delay. This airline is the last straw."
_COLD = {
    "figlang": f"import figlang; figlang.analyze({_TEXT!r})",
    "RoBERTa": "from transformers import pipeline; "
    f"pipeline('text-classification', {_RIVAL!r}, device='cpu')({_TEXT!r})",
}


def main() -> None:
    import torch

    tweets = datasets.load("tweeteval", "test")[0][:5000]
    reviews = datasets.load("yelp", "test")[0][:600]
    rival = pipeline("text-classification", _RIVAL, device="cpu", batch_size=32, truncation=True)
    rows = []
    for name, texts, sample, cores in [
        ("Tweets a second", tweets, 320, 1),
        ("Tweets a second", tweets, 320, 2),
        ("Yelp reviews a second", reviews, 32, 2),
    ]:
        torch.set_num_threads(cores)
        some = texts[:: len(texts) // sample][:sample]
        runs = {"figlang": partial(Analyzer(n_jobs=cores), texts), "RoBERTa": partial(rival, some)}
        runs["first"] = partial(Analyzer(FIRST_MODEL, n_jobs=cores), texts)
        seconds = harness.time_side_by_side(runs, cores=cores, repeats=2)
        ours, theirs = len(texts) / seconds["figlang"], len(some) / seconds["RoBERTa"]
        gain = f"{seconds['first'] / seconds['figlang']:.2f}×"
        rows.append([name, cores, ours, f"{theirs:.1f}", f"{ours / theirs:.0f}×", gain])

    start = partial(subprocess.run, check=True, capture_output=True)
    runs = {name: partial(start, [sys.executable, "-c", code]) for name, code in _COLD.items()}
    ours, theirs = harness.time_side_by_side(runs, cores=2).values()
    rows.append(
        [
            "Seconds from a cold start to a result",
            2,
            f"{ours:.2f}",
            f"{theirs:.2f}",
            f"{theirs / ours:.1f}×",
            None,
        ]
    )
    harness.record(
        "speed-analysis",
        topic="Speed",
        title="The analyzer against a RoBERTa pipeline",
        columns=["Measure", "Cores", "figlang", "RoBERTa", "Faster by", "Against the first model"],
        rows=rows,
        method="figlang does the whole analysis; a `transformers` pipeline of roberta-base at "
        "batch 32 does one classification, on an even sample of the same texts. Best time of "
        "turns taken on the same cores, with the models' files already on disk. The ratio to "
        "RoBERTa depends on the processor, and has been less than half of this on another.",
    )


if __name__ == "__main__":
    main()
