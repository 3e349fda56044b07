"""docs/api.md says what the docstrings say."""

import pkgutil
import re

import pytest

import figlang
from docs import api


@pytest.fixture(scope="module")
def page():
    pytest.importorskip("jax")
    return api.render()


def test_the_page_is_current(page):
    assert api.PAGE.read_text("utf-8") == page, "Run: python docs/api.py"


def test_every_package_has_a_section(page):
    packages = {module.name for module in pkgutil.iter_modules(figlang.__path__) if module.ispkg}
    assert packages <= set(re.findall(r"^## figlang\.(\w+)$", page, re.MULTILINE))


def test_every_name_has_a_description(page):
    assert re.findall(r"- `(.*)`: $", page, re.MULTILINE) == []


def test_a_signature_keeps_its_defaults_and_drops_its_types(page):
    assert "- `explain(model, text, *, label=None, top=10)`: Return the words" in page
