"""Pinned downloads of published resources, and lexicons as word-to-values tables."""

from figlang.resources._catalogue import Resource, catalogue
from figlang.resources._fetch import fetch, read_bytes, read_lines, read_rows
from figlang.resources._idiom_lists import PUBLISHED_IDIOM_LISTS, PublishedIdiom, published_idioms

__all__ = [
    "PUBLISHED_IDIOM_LISTS",
    "PublishedIdiom",
    "Resource",
    "catalogue",
    "fetch",
    "published_idioms",
    "read_bytes",
    "read_lines",
    "read_rows",
]
