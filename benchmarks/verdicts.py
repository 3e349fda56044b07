"""Verdicts on a system's finds, stored by digest so that no corpus text is copied."""

import csv
import hashlib
from collections.abc import Mapping
from pathlib import Path


def digest(*parts: object) -> str:
    """A find's key. The lowest keys make a random sample that a small change hardly moves."""
    return hashlib.sha256("|".join(map(str, parts)).encode()).hexdigest()[:12]


def verdicts_on(finds: Mapping[str, str], name: str, show_unjudged: bool) -> list[str]:
    """The verdict in ``<name>_verdicts.csv`` on each find, given as its digest and how it reads."""
    with Path(__file__).with_name(f"{name}_verdicts.csv").open(encoding="utf-8") as file:
        verdicts = {row["digest"]: row["verdict"] for row in csv.DictReader(file)}
    if unjudged := [key for key in finds if key not in verdicts]:
        for key in unjudged if show_unjudged else []:
            print(key, finds[key], sep="\t")
        raise SystemExit(f"{len(unjudged)} finds have no verdict. See them with --unjudged.")
    return [verdicts[key] for key in finds]


def bracketed(text: str, start: int, end: int) -> str:
    """A text with a span marked."""
    return f"{text[:start]}[{text[start:end]}]{text[end:]}"
