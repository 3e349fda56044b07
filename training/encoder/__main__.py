"""Make a model for ``Analyzer(model=...)``: ``python -m training.encoder runs/mine``.

Each stage leaves its result in the run's folder, so the same command continues a run.
"""

import argparse
import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import pandas as pd

from figlang.deep import export
from training.encoder import mine, pool, teacher
from training.encoder.calibrate import calibrate
from training.encoder.dev_scores import dev_scores
from training.encoder.fit import fit, sample
from training.encoder.settings import TEACHER, Settings


def main(arguments: Sequence[str] | None = None) -> None:
    """Run every stage that is not done yet."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="a folder; the model goes in its model/")
    parser.add_argument("--soft-labels", type=Path, help="a pool with a teacher's logits")
    parser.add_argument("--teacher", type=json.loads, help="train one, with these settings (JSON)")
    parser.add_argument("--student", type=json.loads, default={}, help="its settings, as JSON")
    parser.add_argument("--mine", type=int, help="list this many sentences that are worth a label")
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
        soft_labels = pd.read_parquet(options.soft_labels) if options.soft_labels else None
        return pool.build(soft_labels, options.rows)

    def teach() -> pd.DataFrame:
        settings = replace(TEACHER, **options.teacher or {})
        network, examples = fit(rows, settings, run / "teacher.pt")
        taught = teacher.read(network, examples)
        teacher.store(examples, taught, run / "teacher.parquet")
        return rows if options.soft_labels else teacher.with_words(examples, taught)

    rows, logits = _kept(run / "pool.parquet", gather), teacher.STORED
    if options.teacher is not None or not options.soft_labels:
        rows, logits = _kept(run / "labelled.parquet", teach), run / "teacher.parquet"
    network, examples = fit(teacher.with_stored(rows, logits), student, run / "student.pt")
    if options.mine:
        found = mine.choose(examples, teacher.read(network, examples).sentences, options.mine)
        found.to_csv(run / "unlabelled.csv", index=False)

    dev = rows[rows["split"] == "dev"]
    encoder = calibrate(export(network, sample(rows), run.name), dev, run.name)
    encoder.save(run / "model")
    (run / "dev.json").write_text(scores := json.dumps(dev_scores(encoder, dev)), "utf-8")
    print(scores)


def _kept(path: Path, make: Callable[[], pd.DataFrame]) -> pd.DataFrame:
    if not path.exists():
        make().to_parquet(partial := path.with_suffix(".part"), index=False, compression="zstd")
        partial.replace(path)
    return pd.read_parquet(path)


if __name__ == "__main__":
    main()
