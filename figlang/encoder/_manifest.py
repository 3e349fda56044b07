"""What an encoder is made of: its sizes, its named outputs, and the arrays that these call for."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal, Self, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from figlang.encoder._pieces import N_MARKS, PASSAGE_PIECES

FORMAT = 2

SENTIMENTS = ("negative", "neutral", "positive")
"""The classes of sentiment, in the order of their probabilities."""
IRONY_TYPES = ("polarity contrast", "situational", "other")
"""The kinds of irony, in the order of their probabilities."""

Arrays: TypeAlias = Mapping[str, NDArray[Any]]
Level: TypeAlias = Literal["word", "sentence", "passage", "vector"]

# The outputs that a `Reading` knows: each one's level, and its classes where they are fixed.
_KNOWN: dict[str, tuple[Level, tuple[str, ...] | None]] = {
    "irony": ("sentence", ()),
    "sarcasm": ("sentence", ()),
    "hyperbole": ("sentence", ()),
    "sentence_sentiment": ("sentence", SENTIMENTS),
    "sentence_polarity": ("sentence", ()),
    "irony_type": ("passage", ("not ironic", *IRONY_TYPES)),
    "sentiment": ("passage", SENTIMENTS),
    "polarity": ("passage", ()),
    "weight": ("passage", ()),
    "metaphor": ("word", ()),
    "idiom": ("word", ()),
    "simile": ("word", ()),
    "novelty": ("word", ()),
    "domain": ("word", None),
    "topic": ("vector", ()),
}
_POOLING_SIZES = dict.fromkeys(["irony", "sarcasm", "hyperbole", "sentiment"], 4)


@dataclass(frozen=True)
class Output:
    """A linear layer on each piece's last hidden state, and how its logits are read.

    Parameters
    ----------
    level : {"word", "sentence", "passage", "vector"}
        A word's logits are its first piece's, and a sentence's or passage's the mean of its
        pieces'. A vector is as wide as the encoder, and is computed from a mean hidden state.
    classes : tuple of str, default=()
        The meaning of each logit. Without classes there is one logit.
    scale : float, default=1
    shift : tuple of float, default=()
        The calibration: logits are multiplied by `scale`, then each has its shift added.
    pooling : tuple of float, default=()
        The parameters of `text_logits` or `text_sentiment`. They are zeros if left out.

    Examples
    --------
    >>> Output("passage", ("spam", "ham")).size
    2
    """

    level: Level
    classes: tuple[str, ...] = ()
    scale: float = 1.0
    shift: tuple[float, ...] = ()
    pooling: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        for name, kind in [("classes", str), ("shift", float), ("pooling", float)]:
            object.__setattr__(self, name, tuple(map(kind, getattr(self, name))))
        object.__setattr__(self, "scale", float(self.scale))
        if self.level not in get_args(Level) or len(self.shift) not in (0, self.size):
            raise ValueError(f"{self} needs a known level, and one shift for each logit")
        if not np.isfinite([self.scale, *self.shift, *self.pooling]).all():
            raise ValueError(f"{self} is not finite")

    @property
    def size(self) -> int:
        """The number of logits."""
        return len(self.classes) or 1

    @classmethod
    def named(cls, name: str) -> Self:
        """The uncalibrated output that a `Reading` knows by this name, such as "sarcasm"."""
        level, classes = _KNOWN[name]
        return cls(level, classes or ())


@dataclass(frozen=True)
class Manifest:
    """An encoder's ``manifest.json``: everything about it but its weights and its vocabulary.

    Parameters
    ----------
    version : str
        A name, a hyphen, and the start of a digest of the encoder.
    vocabulary, width, layers, attention_heads, feed_forward : int
        The sizes of its BERT network.
    packed_pieces : int
        Sentences share a passage, which is read in one pass, up to this many pieces.
    fixed_scales : bool
        Whether activations are quantised on stored scales, so that passages can share a batch.
    outputs : dict of str to Output

    Examples
    --------
    >>> from figlang.encoder import load_encoder
    >>> load_encoder().manifest.outputs["sentiment"].classes
    ('negative', 'neutral', 'positive')
    """

    version: str
    vocabulary: int
    width: int
    layers: int
    attention_heads: int
    feed_forward: int
    packed_pieces: int
    fixed_scales: bool
    outputs: Mapping[str, Output]

    def __post_init__(self) -> None:
        limits = {"layers": 100, "attention_heads": self.width, "packed_pieces": PASSAGE_PIECES}
        for name, limit in limits.items():
            if type(value := getattr(self, name)) is not int or not 0 < value <= limit:
                raise ValueError(f"{name} is {value!r}, not a whole number from 1 to {limit}")
        if self.width % self.attention_heads:
            raise ValueError("its attention heads do not divide its width")
        for name, output in self.outputs.items():
            level, classes = _KNOWN.get(name, (output.level, None))
            if output.level != level or classes not in (None, output.classes):
                raise ValueError(f"the output {name} has the wrong level or classes")
            if len(output.pooling) not in (0, _POOLING_SIZES.get(name)):
                raise ValueError(f"the output {name} has the wrong number of pooling parameters")

    def to_data(self) -> dict[str, Any]:
        """The manifest as JSON holds it."""
        outputs = {
            name: {key: list(x) if isinstance(x, tuple) else x for key, x in asdict(output).items()}
            for name, output in self.outputs.items()
        }
        return {"format": FORMAT, **vars(self), "outputs": outputs}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        """Undo `to_data`."""
        fields = dict(data)
        if (found := fields.pop("format")) != FORMAT:
            raise ValueError(f"it has format {found}, and this figlang reads up to {FORMAT}")
        fields["outputs"] = {name: Output(**output) for name, output in data["outputs"].items()}
        return cls(**fields)

    def check(self, arrays: Arrays) -> None:
        """Refuse arrays that are not exactly those of this network."""
        expected = self.array_types()
        if unexpected := expected.keys() ^ arrays.keys():
            raise ValueError(f"the array {min(unexpected)} is missing, or does not belong")
        for name, (dtype, shape) in expected.items():
            array = arrays[name]
            if (array.dtype, array.shape) != (dtype, shape):
                raise ValueError(f"the array {name} is not {dtype} of shape {shape}")
            if dtype == "float32" and not np.isfinite(array).all():
                raise ValueError(f"the array {name} is not finite")

    def array_types(self) -> dict[str, tuple[str, tuple[int, ...]]]:
        """The type and shape of each array that this network has."""
        width, wide = self.width, self.feed_forward
        types: dict[str, tuple[str, tuple[int, ...]]] = {
            "pieces.weight": ("int8", (self.vocabulary, width)),
            "pieces.scale": ("float32", (self.vocabulary, 1)),
            "positions": ("float32", (PASSAGE_PIECES + 2, width)),
            "marks": ("float32", (N_MARKS, width)),
        }
        norms = ["norm"]
        dense = dict.fromkeys(["query", "key", "value", "attended"], (width, width))
        dense |= {"widen": (width, wide), "narrow": (wide, width)}
        for layer in range(self.layers):
            norms += [f"{layer}.attended_norm", f"{layer}.narrow_norm"]
            for name, shape in dense.items():
                types[f"{layer}.{name}.weight"] = ("int8", shape)
                for part in ("scale", "bias"):
                    types[f"{layer}.{name}.{part}"] = ("float32", shape[1:])
                if self.fixed_scales and name not in ("key", "value"):  # they share the query's
                    types[f"{layer}.{name}.input_scale"] = ("float32", shape[:1])
                    types[f"{layer}.{name}.input_zero"] = ("uint8", ())
        for norm in norms:
            types[f"{norm}.weight"] = types[f"{norm}.bias"] = ("float32", (width,))
        for name, output in self.outputs.items():
            size = width if output.level == "vector" else output.size
            types[f"outputs.{name}.weight"] = ("float32", (width, size))
            types[f"outputs.{name}.bias"] = ("float32", (size,))
        return types
