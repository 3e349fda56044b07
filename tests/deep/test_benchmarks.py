import pytest

from benchmarks import harness
from benchmarks.deep.__main__ import ordered_cells, record
from benchmarks.deep.cells import Cell, Run
from benchmarks.deep.metaphor import CANDIDATES


def test_a_new_run_reuses_cells_and_chooses_its_tagger_on_dev(tmp_path, monkeypatch):
    monkeypatch.setenv("FIGLANG_CELLS", str(tmp_path))
    for system, dev, test in zip(CANDIDATES, (0.6, 0.7, 0.5), (0.9, 0.1, 0.8), strict=True):
        scores = {"dev": dev, "all": {"f1": test}}
        Run().measure(Cell("vua", system), lambda run, cell, scores=scores: scores)
    repeated = {cell.system for cell in ordered_cells(Run()) if cell.corpus == "vua" and cell.seed}
    assert repeated == {CANDIDATES[1]}


@pytest.mark.parametrize("quick", [True, False])
def test_an_unfinished_run_saves_nothing_and_says_what_is_not_measured(
    tmp_path, monkeypatch, capsys, quick
):
    monkeypatch.setenv("FIGLANG_CELLS", str(tmp_path))
    monkeypatch.setattr(harness, "RESULTS", tmp_path)
    record(Run(quick))
    assert "| DESC | not measured | – |" in capsys.readouterr().out
    assert not list(tmp_path.iterdir())
