"""Make a model for ``Analyzer(model=...)``: ``python -m training.encoder runs/mine``.

Each stage leaves its result in the run's folder, so the same command continues a run.
"""

import argparse
import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import pandas as pd

from training.encoder import pool, teacher
from training.encoder.calibrate import calibrate
from training.encoder.dev_scores import dev_scores
from training.encoder.examples import Examples
from training.encoder.export import export
from training.encoder.fit import fit
from training.encoder.network import load_tokenizer
from training.encoder.settings import TEACHER, Settings


def main(arguments: Sequence[str] | None = None) -> None:
    """Run every stage that is not done yet."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="a folder; the model goes in its model/")
    parser.add_argument("--soft-labels", type=Path, help="a labelled pool, to train no teacher")
    parser.add_argument("--teacher", type=json.loads, default={}, help="its settings, as JSON")
    parser.add_argument("--student", type=json.loads, default={}, help="its settings, as JSON")
    parser.add_argument("--rows", type=int, help="rows of each source and split, for a tiny run")
    options = parser.parse_args(arguments)
    run, student = options.run, Settings(**options.student)
    run.mkdir(parents=True, exist_ok=True)
    record = run / "settings.json"
    chosen = json.dumps(vars(options) | {"student": asdict(student), "run": None}, default=str)
    if record.exists() and record.read_text("utf-8") != chosen:
        parser.error(f"{run} was started with other settings. Use a new folder.")
    record.write_text(chosen, "utf-8")

    def gather() -> pd.DataFrame:
        rows = pool.build(pd.read_parquet(options.soft_labels) if options.soft_labels else None)
        if options.rows:
            rows = (
                rows.sample(frac=1, random_state=0).groupby(["source", "split"]).head(options.rows)
            )
        return rows

    def teach() -> pd.DataFrame:
        settings = replace(TEACHER, **options.teacher)
        examples = Examples(rows, load_tokenizer(settings.base), settings)
        return teacher.label(examples, fit(examples, settings, run / "teacher.pt"))

    rows = _kept(run / "pool.parquet", gather)
    if not options.soft_labels:
        rows = _kept(run / "labelled.parquet", teach)
    tokenizer = load_tokenizer(student.base)
    network = fit(Examples(rows, tokenizer, student), student, run / "student.pt")
    export(network, tokenizer, run / "model", run.name)
    dev = rows[rows["split"] == "dev"]
    calibrate(run / "model", dev)
    (run / "dev.json").write_text(scores := json.dumps(dev_scores(run / "model", dev)), "utf-8")
    print(scores)


def _kept(path: Path, make: Callable[[], pd.DataFrame]) -> pd.DataFrame:
    if not path.exists():
        make().to_parquet(partial := path.with_suffix(".part"), index=False, compression="zstd")
        partial.replace(path)
    return pd.read_parquet(path)


if __name__ == "__main__":
    main()
