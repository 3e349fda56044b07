"""The built-in model's accuracy: ``python -m benchmarks.analysis``."""

import argparse

from benchmarks.analysis import corpora, metaphor, ordinary
from benchmarks.analysis.run import Run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", help="a folder made by the recipe; nothing is recorded")
    parser.add_argument("--dev", action="store_true", help="look at no test split, record nothing")
    options = parser.parse_args()
    run = Run(options.model, "dev" if options.dev else "test")
    corpora.shared_tasks(run)
    ordinary.false_alarms(run)
    ordinary.customers(run)
    ordinary.length(run)
    metaphor.density(run)


if __name__ == "__main__":
    main()
