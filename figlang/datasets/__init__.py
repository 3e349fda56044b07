"""Loaders for the public corpora and the built-in sample, and the rule that splits them."""

from figlang.datasets._detokenize import detokenize
from figlang.datasets._load import held_out_keys, load, load_frame, names
from figlang.datasets._sample import sample_path
from figlang.datasets._sarcasm import remove_label_hashtags
from figlang.datasets._splits import split_bucket, split_key, split_of

__all__ = [
    "detokenize",
    "held_out_keys",
    "load",
    "load_frame",
    "names",
    "remove_label_hashtags",
    "sample_path",
    "split_bucket",
    "split_key",
    "split_of",
]
