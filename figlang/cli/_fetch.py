"""``figlang fetch``."""

import json
import sys
from argparse import Namespace

from figlang.cli._terminal import notify, progress
from figlang.errors import InputError
from figlang.resources import catalogue, fetch


def run(args: Namespace) -> None:
    if not args.names:
        _list()
    if unknown := [name for name in args.names if name not in catalogue()]:
        raise InputError(f'There is no resource "{unknown[0]}". figlang fetch lists them all.')
    for name in args.names:
        resource = catalogue()[name]
        notify(f"{name} is the work of {resource.credit}. Terms: {resource.terms}.")
        with progress(f"Fetching {name}"):
            folder = fetch(name)
        notify(f"{name} is ready in {folder}.")


def _list() -> None:
    resources = catalogue().values()
    if not sys.stdout.isatty():
        fields = ("name", "kind", "size", "description", "credit", "terms")
        for resource in resources:
            print(json.dumps({field: getattr(resource, field) for field in fields}))
        return
    from figlang.cli import _view

    for kind, title in (("corpus", "Corpora"), ("lexicon", "Lexicons")):
        rows = [(r.name, r.size / 1e6, r.description, r.terms) for r in resources if r.kind == kind]
        _view.show(_view.heading(title), _view.table(["name", "MB", "contents", "terms"], rows))
    _view.show("", _view.aside("figlang fetch NAME downloads one. Check that its terms suit you."))
