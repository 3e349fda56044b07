"""The choices that make one run of training. The model card gives the built-in model's."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Settings:
    """How to train a network."""

    base: str = "sentence-transformers/all-MiniLM-L6-v2"
    epochs: int = 6
    batch_size: int = 256
    rate: float = 2e-4
    soft_share: float = 0.8
    """The teacher's part of the loss, where a row has both its logits and a corpus's label."""
    joined: float = 0.15
    """The share of rows that are set among other sentences; twice this for written rows."""
    hidden_pieces: float = 0.08
    """The share of pieces blanked out, against learning texts by heart."""
    metaphor_weight: float = 0.125
    """The weight of each word's metaphor loss, where a text's losses have 1."""
    sarcasm_lean: float = 2.0
    negative_lean: float = 0.7
    """The head start, in logits, of sarcasm and of negativity in corpora collected for sarcasm."""
    repeats: dict[str, float] = field(
        default_factory=lambda: {
            "semeval2018": 4,
            "vua": 4,
            "isarcasm": 3,
            "williams": 3,
            "written": 1.5,
            "semeval-sentiment": 0.8,
            "courteous": 0.7,
            "iac2": 0.5,
            "sarcasm-v2": 0.5,
            "ghosh": 0.4,
            "sign-off": 0,
        }
    )
    """How often an epoch shows each source's rows, if not once."""
    seed: int = 0


TEACHER = Settings(
    base="FacebookAI/roberta-large",
    epochs=2,
    batch_size=128,
    rate=2.5e-5,
    joined=0,
    hidden_pieces=0,
    sarcasm_lean=0,
    negative_lean=0,
)
