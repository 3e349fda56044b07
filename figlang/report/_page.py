"""From a template to a page that can load nothing and run only its own script."""

from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import jinja2

from figlang import findings
from figlang._messages import counted
from figlang.report import _charts
from figlang.tables import PathLike, atomic_output
from figlang.text import segments

_TEMPLATES = Path(__file__).with_name("templates")
_SCRIPTS = ("rows.js", "marks.js", "table.js")
_CONSTANTS = ("CLEARLY", "ENOUGH", "ENOUGH_WORDS", "HIGH_RATING", "LOW_RATING")


def write_page(template: str, path: PathLike, **values: Any) -> None:
    """Fill a template, and write it whole or not at all."""
    with atomic_output(path) as file:
        for part in _environment().get_template(template).generate(values):
            file.write(part.encode(errors="replace"))  # a text may hold half a surrogate pair


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        counted=counted, digest=_digest, number="{:,}".format, percent=findings.percent
    )
    environment.globals.update(
        {name: getattr(findings, name) for name in _CONSTANTS},
        address=_address,
        charts=_charts,
        segments=segments,
        Share=findings.Share,
        stylesheet=(_TEMPLATES / "report.css").read_text("utf-8"),
        script="\n".join((_TEMPLATES / name).read_text("utf-8") for name in _SCRIPTS),
        version=version("figlang"),
    )
    return environment


def _address(*filters: Mapping[str, str]) -> str:
    """The link that shows the rows which pass all these filters."""
    merged = {key: value for each in filters for key, value in each.items()}
    return "#texts?" + urlencode(merged, errors="replace")


def _digest(source: str) -> str:
    """How a Content-Security-Policy names the one script or stylesheet that it allows."""
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
