"""The built-in model's accuracy, beside the first model's: ``python -m benchmarks.analysis``."""

import argparse

from benchmarks.analysis import bias, corpora, metaphor, ordinary, real
from benchmarks.analysis.run import Run
from figlang.encoder import FIRST_MODEL


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", help="a folder made by the recipe; nothing is recorded")
    parser.add_argument("--dev", action="store_true", help="look at no test split, record nothing")
    options = parser.parse_args()
    split = "dev" if options.dev else "test"
    run, first = Run(options.model, split), Run(str(FIRST_MODEL), split)
    real.reviews(run, first)
    real.sarcasm(run, first)
    ordinary.hard_kinds(run, first)
    bias.swaps(run, first)
    corpora.shared_tasks(run, first)
    ordinary.false_alarms(run)
    ordinary.customers(run)
    ordinary.length(run)
    metaphor.density(run)


if __name__ == "__main__":
    main()
