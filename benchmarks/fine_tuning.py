"""Fine-tuning's scores and speed: ``python -m benchmarks.fine_tuning``.

It wants a GPU, and continues after an interruption. The race needs ``accelerate``.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
import transformers
from sklearn.metrics import f1_score
from sklearn.model_selection import train_test_split

from benchmarks import harness
from benchmarks.few_labels import BASELINE, LABELS, MODELS
from figlang import datasets, make_model
from figlang.deep import EncoderNetwork, FineTunedClassifier, FineTunedTagger
from figlang.encoder import load_encoder
from figlang.metrics import macro_f1

TWEETS = 3000

_SPREAD = ["Corpus and score", "Mean", "Lowest", "Highest"]


class Run:
    """The command's choices. With ``--dev``, models are fitted without the dev rows."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.base, self.roberta, self.seeds, self.dev = (
            args.base,
            args.roberta,
            args.seeds,
            args.dev,
        )
        self.version = load_encoder(self.base).version
        self.splits = ("fit", "dev") if self.dev else ("train", "test")
        self.device = torch.cuda.get_device_name() if torch.cuda.is_available() else "the processor"

    def load(self, corpus: str) -> tuple[Any, Any, Any, Any]:
        return *datasets.load(corpus, self.splits[0]), *datasets.load(corpus, self.splits[1])

    def each_seed(self, cell: str, measure: Callable[[int], Any]) -> np.ndarray:
        key = [cell, self.version, self.splits, self.device]
        seeds = range(self.seeds)
        return np.array(
            [harness.cached("fine-tuning", [*key, s], partial(measure, s)) for s in seeds]
        )

    def record(self, name: str, title: str, columns: list[str], rows: Any, method: str) -> None:
        harness.record(
            f"fine-tuning-{name}",
            topic="Fine-tuning",
            title=title,
            columns=columns,
            rows=rows,
            method=f"{method} Seeds 0 to {self.seeds - 1}, at the defaults, which were chosen "
            "among four candidates on dev data. "
            f"Trained on {self.device}.",
            command="python -m benchmarks.fine_tuning",
            save=not self.dev,
        )


def roberta(run: Run) -> None:
    def tag(seed: int) -> float:
        sentences, labels, *test = run.load("vua")
        X_val, y_val = ((), ()) if run.dev else datasets.load("vua", "dev")
        tagger = FineTunedTagger(base=run.roberta, random_state=seed)
        return tagger.fit(sentences, labels, X_val=X_val, y_val=y_val).score(*test)

    irony = partial(_classify, run, "semeval2018", run.roberta, f1_score)
    run.record(
        "1-roberta",
        "Fine-tuning an untouched roberta-base",
        _SPREAD,
        [_spread(run, "SemEval-2018 A, ironic F1", irony), _spread(run, "VUA, all words, F1", tag)],
        "Test splits. VUA stops on its own dev split, and SemEval on a tenth of its training rows.",
    )


def stackoverflow(run: Run) -> None:
    measure = partial(_classify, run, "stackoverflow", run.base, macro_f1)
    run.record(
        "2-stackoverflow",
        "Fine-tuning the built-in base",
        _SPREAD,
        [_spread(run, "Stack Overflow, macro-F1", measure)],
        f"Test split. The base is `{run.version}`, whose card says which corpora it saw.",
    )


def _classify(run: Run, corpus: str, base: str, score: Callable[..., float], seed: int) -> float:
    texts, labels, new_texts, truth = run.load(corpus)
    model = FineTunedClassifier(base=base, random_state=seed).fit(texts, labels)
    return score(truth, model.predict(new_texts))


def _spread(run: Run, name: str, measure: Callable[[int], float]) -> list[Any]:
    scores = run.each_seed(name, measure)
    return [name, scores.mean(), scores.min(), scores.max()]


def few_labels(run: Run) -> None:
    def measure(corpus: str, seed: int) -> list[float]:
        texts, labels, new_texts, truth = run.load(corpus)
        texts, _, labels, _ = train_test_split(
            texts, labels, train_size=LABELS, stratify=labels, random_state=seed
        )
        models = MODELS[BASELINE](), make_model("finetuned", base=run.base, random_state=seed)
        return [macro_f1(truth, model.fit(texts, labels).predict(new_texts)) for model in models]

    names = ("banking77", "app-purposes", "goemotions")
    found = {f"`{x}`": run.each_seed(f"few {x}", partial(measure, x)).mean(axis=0) for x in names}
    found["Mean"] = np.mean(list(found.values()), axis=0)
    run.record(
        "3-few-labels",
        f"Fine-tuning on {LABELS} labels",
        ["Corpus", BASELINE, "`finetuned`", "Points gained"],
        [[name, *row, f"{100 * (row[1] - row[0]):.1f}"] for name, row in found.items()],
        "Macro-F1 on the test split, as the mean over stratified draws from the training split. "
        f"The base is `{run.version}`.",
    )


def race(run: Run) -> None:
    texts, labels, new_texts, truth = run.load("semeval2018")
    classes, codes = np.unique(labels, return_inverse=True)

    def ours(seed: int) -> list[float]:
        rows = np.random.default_rng(seed).permutation(len(texts))[:TWEETS]
        start = time.perf_counter()
        model = FineTunedClassifier(base=run.base, random_state=seed)
        model.fit([texts[row] for row in rows], labels[rows])
        return [time.perf_counter() - start, macro_f1(truth, model.predict(new_texts))]

    def theirs(seed: int) -> list[float]:
        rows = np.random.default_rng(seed).permutation(len(texts))[:TWEETS]
        with tempfile.TemporaryDirectory() as folder:
            tokenizer = _save_for_transformers(run.base, folder)
            encode = partial(tokenizer, truncation=True)
            start = time.perf_counter()
            transformers.set_seed(seed)
            trainer = transformers.Trainer(
                transformers.AutoModelForSequenceClassification.from_pretrained(
                    folder, num_labels=len(classes)
                ),
                transformers.TrainingArguments(folder, seed=seed, disable_tqdm=True),
                train_dataset=[{**encode(texts[row]), "label": codes[row]} for row in rows],
                processing_class=tokenizer,
            )
            trainer.train()
            seconds = time.perf_counter() - start
            logits = trainer.predict(list(map(encode, new_texts))).predictions
        return [seconds, macro_f1(truth, classes[logits.argmax(axis=1)])]

    # Neither rival should pay for the process's first imports and kernels.
    FineTunedClassifier(base=run.base, epochs=1).fit(texts[:64], np.arange(64) % 2)
    rivals = {"`transformers.Trainer`": theirs, "`FineTunedClassifier`": ours}
    found = {name: run.each_seed(name, fit).mean(axis=0) for name, fit in rivals.items()}
    slowest = found["`transformers.Trainer`"][0]
    run.record(
        f"4-speed-{'gpu' if torch.cuda.is_available() else 'processor'}",
        f"Time to fit {TWEETS:,} tweets on {run.device}",
        ["Trainer", "Seconds", "Times as fast", "Macro-F1"],
        [[name, f"{s:.1f}", f"{slowest / s:.1f}", score] for name, (s, score) in found.items()],
        f"SemEval-2018 A, scored on its test split. Both start from `{run.version}`, "
        "and times run from loading those to a model that can predict.",
    )


def _save_for_transformers(base: str, folder: str) -> Any:
    """Write the base as a Hugging Face BERT, and return its tokenizer."""
    network = EncoderNetwork.from_base(base)
    network.backbone.embeddings.token_type_embeddings.weight.data[0] = network.marks.weight.data[0]
    network.backbone.save_pretrained(folder)
    return transformers.BertTokenizer(vocab=network.tokenizer.get_vocab(), model_max_length=128)


def main() -> None:
    tables = {
        "roberta": roberta,
        "stackoverflow": stackoverflow,
        "few-labels": few_labels,
        "race": race,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=tables, default=list(tables))
    add("--base", default="builtin", help="a folder to stand for the built-in base")
    add("--roberta", default="FacebookAI/roberta-base", help="its name or folder")
    add("--seeds", type=int, default=3)
    add("--dev", action="store_true", help="use dev splits, and record nothing")
    args = parser.parse_args()
    run = Run(args)
    for name in args.only:
        tables[name](run)


if __name__ == "__main__":
    main()
