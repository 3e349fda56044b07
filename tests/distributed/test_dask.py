"""On a real cluster of two processes, which listens on this machine only."""

import json
import os
import signal
import socket
from pathlib import Path

import joblib
import pandas as pd
import pytest
from sklearn.model_selection import cross_val_score

import figlang
from figlang import datasets
from figlang.cli import main
from figlang.distributed import AnalysisTask, FeatureTask, Job, analyze, apply
from figlang.errors import InputError
from figlang.features import ReadabilityFeatures
from figlang.tables import open_table

dd = pytest.importorskip("dask.dataframe")
distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def client():
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


@pytest.fixture
def posts(tmp_path, monkeypatch):
    """Three Parquet files of numbered reviews, and what one process makes of them."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(AnalysisTask, "batch_characters", 1000)
    Path("posts").mkdir()
    frame = datasets.load_frame("sample")[["id", "text"]]
    for start in (0, 80, 160):
        frame[start : start + 80].to_parquet(f"posts/{start:03}.parquet", index=False)
    main(["analyze", "posts/*.parquet", "-o", "alone.parquet", "--jobs", "1"])
    return pd.read_parquet("alone.parquet")


def test_the_command_line_gives_what_one_process_gives(client, posts):
    address = client.scheduler.address
    assert main(["analyze", "posts/*.parquet", "-o", "out/", "--scheduler", address]) == 0
    pd.testing.assert_frame_equal(pd.read_parquet("out"), posts)
    kept = client.run(lambda dask_worker: [n for n in dask_worker.plugins if "figlang" in n])
    assert list(kept.values()) == [[], []]


def test_a_dask_dataframe_gets_the_same_columns(client, tmp_path):
    texts = ["Oh great, the last straw.", None, "", "It works.", "Fine."]
    frame = pd.DataFrame({"post": texts, "irony": 1}, index=[3, 5, 5, 8, 9])
    lazy = analyze(dd.from_pandas(frame, npartitions=2), "post", all_words=True)
    found, expected = lazy.compute(), figlang.analyze(frame["post"], all_words=True).to_frame()
    assert found.index.tolist() == [3, 5, 5, 8, 9]
    assert found.dtypes.to_dict() == lazy.dtypes.to_dict()
    assert found["irony"].tolist() == [1] * 5
    assert found["figlang_irony"].dropna().tolist() == expected["irony"].dropna().tolist()
    assert analyze(lazy[lazy["irony"] == 0][["post"]], "post").compute().empty
    lazy.to_parquet(tmp_path)
    for back in (pd.read_parquet(tmp_path), dd.read_parquet(tmp_path).compute()):
        assert json.loads(back["idioms"].iloc[0])[0]["idiom"] == "last straw"


def test_any_task_applies_to_a_dask_dataframe():
    frame = dd.from_pandas(pd.DataFrame({"text": ["The cat sat.", "Go."]}), npartitions=2)
    found = apply(FeatureTask(ReadabilityFeatures()), frame).compute(scheduler="sync")
    assert found["gunning_fog"].tolist() == pytest.approx([0.4 * 3, 0.4 * 1])
    with pytest.raises(InputError, match="has no column 'post'"):
        analyze(frame, "post")


def test_cross_validation_runs_on_joblibs_dask_backend(client):
    texts, labels = datasets.load("sample")
    model = figlang.make_model("naive-bayes", encoder=None)
    with joblib.parallel_config("dask"), distributed.get_task_stream(client) as tasks:
        scores = cross_val_score(model, texts, labels, cv=2, scoring="f1_macro", n_jobs=-1)
    assert tasks.data
    assert scores == pytest.approx(cross_val_score(model, texts, labels, cv=2, scoring="f1_macro"))


def test_a_worker_killed_midway_loses_and_repeats_no_row(client, posts):
    victims = list(client.run(os.getpid).values())

    def kill_both_in_turn(done):
        # The second kill leaves only workers that joined after the job began.
        if victims and done > (40 if len(victims) == 2 else 120):
            os.kill(victims.pop(), signal.SIGKILL)

    with open_table("posts/*.parquet") as table:
        job = Job(AnalysisTask(), table, "text", scheduler=client)
        job.write("out.parquet", progress=kill_both_in_turn)
    assert not victims
    pd.testing.assert_frame_equal(pd.read_parquet("out.parquet"), posts)


def test_a_scheduler_without_figlang_is_one_line(client, monkeypatch, capsys):
    def refuse(*_, **__):  # in the words of a real one
        raise RuntimeError("Error during deserialization of the task graph. This frequently")

    monkeypatch.setattr(distributed.Client, "submit", refuse)
    assert main(["analyze", "--text", "Fine.", "--scheduler", client.scheduler.address]) == 2
    assert "figlang on the scheduler" in capsys.readouterr().err


def test_a_scheduler_that_does_not_answer_is_one_line(monkeypatch, capsys):
    monkeypatch.setattr("figlang.distributed._dask._CONNECT_SECONDS", 0.1)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        assert main(["analyze", "--text", "Fine.", "--scheduler", address]) == 2
    assert capsys.readouterr().err.startswith(f"figlang: No Dask scheduler answers at {address}.")
