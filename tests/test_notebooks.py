"""The notebooks' saved outputs are fit to publish. .ci/notebooks runs them."""

import json
import re
from pathlib import Path

import pytest

from figlang import datasets

FOLDER = Path(__file__).parents[1] / "notebooks"
CORPORA = {"3-irony": "semeval2018", "4-metaphor": "vua", "5-idioms": "williams"}
each_notebook = pytest.mark.parametrize("name", sorted(p.stem for p in FOLDER.glob("*.ipynb")))


def read(name):
    return json.loads((FOLDER / f"{name}.ipynb").read_text("utf-8"))


def outputs(name):
    return [output for cell in read(name)["cells"] for output in cell.get("outputs", [])]


def printed(name):
    return "".join(
        line
        for output in outputs(name)
        for line in output.get("text") or output["data"]["text/plain"]
    )


@each_notebook
def test_saved_after_one_clean_run_with_its_plots(name):
    counts = [c["execution_count"] for c in read(name)["cells"] if c["cell_type"] == "code"]
    assert counts == list(range(1, len(counts) + 1))
    assert not any(output.get("name") == "stderr" for output in outputs(name))
    assert any("image/png" in output.get("data", {}) for output in outputs(name))


@each_notebook
def test_outputs_show_no_path(name):
    assert re.findall(r"(?<![\w/])/[\w.-]+/\S+", printed(name)) == []


@each_notebook
def test_links_lead_to_files(name):
    targets = re.findall(r"\]\(([\w./-]+)[)#]", json.dumps(read(name)))
    assert [target for target in targets if not (FOLDER / target).exists()] == []


@each_notebook
def test_ci_is_told_which_need_corpora(name):
    assert read(name)["metadata"].get("needs_corpora", False) == (name in CORPORA)


@pytest.mark.parametrize(("name", "corpus"), CORPORA.items())
def test_outputs_show_no_corpus_text(name, corpus, corpora):
    shown = printed(name)
    texts = datasets.load_frame(corpus, "all")["text"]
    assert [text for text in texts if len(text) > 30 and text[:30] in shown] == []
