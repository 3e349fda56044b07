"""The tests import the checkout, so they would not otherwise notice what an install lacks."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[1]
# They come with the library that figlang asks for, which also fixes their versions.
PARTS_OF_OTHERS = {"distributed"}


def files_under(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix() for path in found if path.suffix != ".pyc"}


def test_every_file_of_the_package_is_built_into_the_wheel(tmp_path):
    steps = ["egg_info", "--egg-base", tmp_path, "build_py", "--build-lib", tmp_path]
    subprocess.run([sys.executable, "setup.py", "-q", *steps], cwd=ROOT, check=True)
    lexicons = {f"lexicons/{name}" for name in files_under(ROOT / "lexicons") if "/" not in name}
    assert (files_under(ROOT / "figlang") | lexicons) - files_under(tmp_path / "figlang") == set()


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = [lines for name, lines in project["optional-dependencies"].items() if name != "dev"]
    declared = {plain(line) for lines in (project["dependencies"], *extras) for line in lines}
    imported = set()
    for path in (ROOT / "figlang").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [node.module] if hasattr(node, "module") else [a.name for a in node.names]
                imported |= {name.partition(".")[0] for name in names}
    imported -= {"figlang", *sys.stdlib_module_names, *PARTS_OF_OTHERS}
    providers = packages_distributions()
    assert not {
        name
        for name in imported
        if declared.isdisjoint(map(plain, [name, *providers.get(name, ())]))
    }


def plain(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")
