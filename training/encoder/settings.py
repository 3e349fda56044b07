"""The choices that make one run of training. The model card gives the built-in model's."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Settings:
    """How to train a network."""

    base: str = "sentence-transformers/all-MiniLM-L6-v2"
    start: str | None = None
    """The folder of a model made from that base, to train further."""
    feed_forward: int | None = 896
    """The width to which feed-forward layers are narrowed, for speed. The base has 1,536."""
    epochs: float = 9
    batch_pieces: int = 24_000
    """About how many pieces a batch holds."""
    rate: float = 4e-4
    soft_share: float = 0.7
    """The teacher's part of the loss, where there are both its logits and a label."""
    joined: float = 0.1
    """The share of short rows that are set among other sentences; twice this for written rows."""
    hidden_pieces: float = 0.05
    """The share of pieces blanked out, against learning texts by heart."""
    sentence_weight: float = 0.4
    metaphor_weight: float = 0.18
    topic_weight: float = 1.5
    twin_weight: float = 0.3
    """The weights of each sentence's, word's, vector's and twin's loss, where a text's has 1."""
    sarcasm_lean: float = 2.0
    negative_lean: float = 0.7
    """The head start, in logits, of sarcasm and of negativity in corpora collected for sarcasm."""
    labelled_repeats: float = 1.5
    """How often an epoch shows each model-labelled row."""
    repeats: dict[str, float] = field(
        default_factory=lambda: {
            "semeval2018": 4,
            "semeval2015": 1.5,
            "vua": 4,
            "written-idioms": 4,
            "isarcasm": 3,
            "williams": 3,
            "comparisons": 5,
            "source-domains": 3,
            "written-reviews": 3,
            "written-metaphors": 5,
            "written-short": 3,
            "written-comparisons": 2,
            "labelled-comparisons": 2,
            "novelty": 2,
            "stackoverflow": 2,
            "magpie": 1.7,
            "semeval-sentiment": 0.8,
            "goemotions": 0.6,
            "clothing": 0.5,
            "employers": 0.5,
            "drugs": 0.5,
            "oats": 0.5,
            "pros-cons": 0.5,
            "iac2": 0.5,
            "sarcasm-v2": 0.5,
            "sign": 0.4,
            "ghosh": 0.5,
        }
    )
    """How often an epoch shows each source's other rows, if not once."""
    left_out: tuple[str, ...] = ()
    """Sources that are not trained on, so as to measure the model on unseen kinds of text."""
    seed: int = 0


TEACHER = Settings(
    base="FacebookAI/roberta-large",
    feed_forward=None,
    epochs=1,
    batch_pieces=8000,
    rate=2.5e-5,
    hidden_pieces=0,
    topic_weight=0,
    twin_weight=0,
    labelled_repeats=2,
)
