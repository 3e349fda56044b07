"""From a template to a page that can load nothing and run only its own script."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

import jinja2

from figlang._messages import counted
from figlang.findings import _groups, _rows
from figlang.findings._shares import percent
from figlang.report import _charts, _table
from figlang.tables import PathLike, atomic_output
from figlang.text import segments

_TEMPLATES = Path(__file__).with_name("templates")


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
        counted=counted, digest=_digest, number="{:,}".format, percent=percent
    )
    environment.globals.update(
        charts=_charts,
        segments=segments,
        stylesheet=(_TEMPLATES / "report.css").read_text("utf-8"),
        script=(_TEMPLATES / "table.js").read_text("utf-8"),
        version=version("figlang"),
        CLEARLY=_rows.CLEARLY,
        ENOUGH=_groups.ENOUGH,
        HIGH_RATING=_rows.HIGH_RATING,
        LONGEST=_table.LONGEST,
        LOW_RATING=_rows.LOW_RATING,
    )
    return environment


def _digest(source: str) -> str:
    """How a Content-Security-Policy names the one script or stylesheet that it allows."""
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
