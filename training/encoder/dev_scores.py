"""Score a finished model on the pool's dev rows, which is how candidates are compared."""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score, precision_recall_curve, recall_score, roc_auc_score

from figlang._arrays import FloatArray
from figlang.encoder import Encoder
from figlang.text import TokenBatch
from training.encoder.examples import token_labels

_TEXT_SOURCES = ("semeval2018", "isarcasm", "semeval2015", "tweeteval", "williams", "written")


def dev_scores(folder: Path, dev: pd.DataFrame) -> dict[str, float]:
    """Figures that are all better when higher, and their mean."""
    dev = dev[dev["source"].isin([*_TEXT_SOURCES, "vua", "magpie"])]
    batch = TokenBatch(dev["text"].tolist())
    reading = Encoder(folder).read(batch, n_jobs=-1)
    dev = dev.assign(
        found_irony=reading.irony,
        found_sarcasm=reading.sarcasm,
        found_sentiment=reading.sentiment.argmax(axis=1),
        found_polarity=reading.polarity,
    )
    irony, sarcasm, polarity, tweets, idioms, written = (
        dev[dev["source"] == name] for name in _TEXT_SOURCES
    )
    metaphor, idiom = (token_labels(dev, batch, label) for label in ("metaphor", "idiom"))
    # Sarcasm that people wrote, and ours, against ordinary tweets: one threshold must serve all.
    calm = tweets.loc[tweets["sentiment"] > 0, "found_sarcasm"].quantile(0.96)
    scores = {
        "iSarcasm found": (sarcasm.loc[sarcasm["sarcasm"] == 1, "found_sarcasm"] > calm).mean(),
        "written found": (written.loc[written["sarcasm"] == 1, "found_sarcasm"] > calm).mean(),
        "SemEval-2018 AUC": roc_auc_score(irony["irony"], irony["found_irony"]),
        "iSarcasm AUC": roc_auc_score(sarcasm["sarcasm"], sarcasm["found_sarcasm"]),
        "SemEval-2015 r": polarity["polarity"].corr(polarity["found_polarity"]),
        "TweetEval recall": recall_score(
            tweets["sentiment"], tweets["found_sentiment"], average="macro"
        ),
        "Williams F1": f1_score(idioms["sentiment"], idioms["found_sentiment"], average="weighted"),
        "VUA F1": _best_f1(metaphor, reading.metaphor),
        "MAGPIE literal F1": _best_f1(1 - idiom, -reading.idiom_logit),
        "written sarcasm F1": _best_f1(
            written["sarcasm"].to_numpy(float), written["found_sarcasm"].to_numpy()
        ),
        "written sentiment": (written["sentiment"] == written["found_sentiment"]).mean(),
    }
    scores["mean"] = np.mean(list(scores.values()))
    return {name: round(float(score), 3) for name, score in scores.items()}


def _best_f1(labels: FloatArray, scores: FloatArray) -> float:
    known = np.isfinite(labels)
    precision, recall, _ = precision_recall_curve(labels[known], scores[known])
    return float((2 * precision * recall / (precision + recall + 1e-12)).max())
