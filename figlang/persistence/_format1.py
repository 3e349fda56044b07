"""The migration from format 1: a skops archive, which left out everything that was built in.

Those models were fitted with the first encoder, with the idioms in ``format1_idioms.json``, and
with the lexicons, tagger and word models that still ship. A test holds the digests of them all.
Before one of those changes, keep the old file beside this one and read it here.
"""

import json
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from figlang.encoder import FIRST_MODEL, load_encoder
from figlang.features import FiveClassFeatures, TextFeatures, TextTransformer
from figlang.features._base import LexiconTransformer
from figlang.features._reader import Reader, builtin_reader
from figlang.idioms import Idiom
from figlang.persistence._codec import Builder
from figlang.persistence._registry import UntrustedError
from figlang.resources import visibility_lexicon

ROOT = "schema.json"
_KEY_TYPES: dict[str, Any] = {
    "str": str,
    "str_": str,
    "bool": json.loads,
    "float": float,
    "float64": float,
}
# The presets counted their columns: 393 from the encoder, and 63 named ones before the n-grams.
_PRESET_COLUMNS = {(None, 393): "encoder", (393, None): ("named", "ngrams"), (63, None): "ngrams"}


def migrate(schema: bytes, builder: Builder) -> Any:
    """Build the model that a schema describes, and give each part what format 2 would hold."""
    model = builder.build(_convert(json.loads(schema)))
    for part in builder.objects:
        _upgrade(part, vars(part))
    return model


def _convert(node: dict[str, Any]) -> Any:
    """Rewrite one of skops's nodes as one of ours."""
    name, content = node["__class__"], node.get("content", {})
    match node["__loader__"]:
        case "JsonNode":
            return ["json", json.loads(content)]
        case "ListNode" | "SetNode" | "TupleNode":
            items = list(map(_convert, content))
            fields = list(zip(Idiom._fields, items, strict=False))
            return [name, ["dict", fields] if name == "Idiom" else items]
        case "DictNode":
            types = [_KEY_TYPES.get(key["__class__"], int) for key in node["key_types"]["content"]]
            pairs = [[t(k), _convert(v)] for t, (k, v) in zip(types, content.items(), strict=True)]
            return [name, pairs if name == "dict" else ["dict", pairs]]
        case "NdArrayNode" if node["type"] == "numpy":
            member = ["member", node["file"]]
            return member if name == "ndarray" else ["scalar", member]
        case "NdArrayNode":
            shape = [int(size["content"]) for size in node["shape"]["content"]]
            return ["objects", [shape, ["list", list(map(_convert, content))]]]
        case "SliceNode":
            return ["slice", [content["start"], content["stop"], content["step"]]]
        case "TypeNode" | "FunctionNode":
            return ["constant", name]
        case "ObjectNode":
            return [name, _convert(content) if content else ["dict", []]]
    raise UntrustedError(f"{node['__module__']}.{name}")


def _upgrade(part: Any, state: dict[str, Any]) -> None:
    state.pop("_sklearn_version", None)
    if isinstance(part, TextTransformer | TextFeatures):
        if isinstance(part, FiveClassFeatures) or (
            isinstance(part, LexiconTransformer) and part.lexicons == "builtin"
        ):
            part.fit([])
        state["reader_"] = _reader()
    match type(part).__name__:
        case "TextFeatures":
            state["whole_text"] = True
        case "BuiltinEncoder" | "BuiltinVectors":
            state["encoder_"] = load_encoder(FIRST_MODEL)
        case "EncoderFeatures" | "IdiomFeatures":
            if state["encoder"] == "builtin":
                state["encoder_"] = load_encoder(FIRST_MODEL)
            if state.get("lexicons") == "builtin":
                state["idioms_"] = (files(__package__) / "format1_idioms.json").read_text("utf-8")
        case "BiLSTMClassifier" | "AttentionLSTMClassifier":
            state["cleaning_"] = "minimal"
        case "VisibilityVectors" if state.get("lexicon_", ()) is None:
            state["lexicon_"] = visibility_lexicon()
        case "HiddenGloveTagger" | "ContextAttentionTagger" | "InconsistencyTagger":
            state["cleaning_"], state["pos_tagger_"] = "minimal", _reader().tagger
        case "F1SoftmaxVotingClassifier" if "estimators_" in state:
            state["names_"] = [name for name, _ in part.estimators]
        case "Columns":
            state["columns_"] = slice(*(edges := (state.pop("start"), state.pop("stop"))))
            state["keep"] = _PRESET_COLUMNS.get(edges, state["columns_"])
        case "LogRatioScaler":
            del state["start"]


@cache
def _reader() -> Reader:
    return replace(builtin_reader(), cleaning="minimal")
