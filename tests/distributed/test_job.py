import io
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pyarrow as pa
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from figlang import Analyzer, make_model
from figlang._arrays import quantize
from figlang.distributed import AnalysisTask, FeatureTask, Job, PredictionTask, SpanTask, Task
from figlang.encoder import Encoder, load_encoder
from figlang.errors import InputError
from figlang.features import EncoderFeatures, MoodFeatures, ReadabilityFeatures, TextFeatures
from figlang.tables import open_table

TEXTS = [f"Parcel {n:03} was the last straw." for n in range(300)]


@pytest.fixture
def table(tmp_path):
    (tmp_path / "in.csv").write_text("\n".join(["text,other", *(f"{t},It is fine" for t in TEXTS)]))
    with open_table(tmp_path / "in.csv") as table:
        yield table


def rows_of(job):
    stream = io.BytesIO()
    job.write(stream)
    return [json.loads(line) for line in stream.getvalue().splitlines()]


class Echo(Task):
    """Gives each text back with the process that saw it, and can fail at one text."""

    batch_characters = 500  # ten rows

    def __init__(self, fail_at=None):
        self.fail_at, self.seen = fail_at, []

    def fingerprint(self):
        return "echo"

    def compute(self, texts, threads=1):
        if self.fail_at in texts:
            raise KeyboardInterrupt
        self.seen += texts
        return pa.record_batch({"echo": texts, "process": [os.getpid()] * len(texts)})


WORKER_TASK = """
import os, pathlib, time
import pyarrow as pa
from figlang.distributed import Task
from figlang.encoder import Encoder, load_encoder
from figlang.errors import InputError

class Shared(Task):
    '''Keeps the first process slow until a worker has been given a batch.'''
    batch_characters = 500

    def __init__(self, fault=None):
        self.home, self.fault = os.getpid(), fault

    def fingerprint(self):
        return ""

    def compute(self, texts, threads=1):
        flag = pathlib.Path(__file__).with_name("worker")
        if os.getpid() == self.home:
            time.sleep(0 if flag.exists() else 0.5)
        else:
            flag.write_text(str(os.getpid()))
            print("A library may print.")
            if self.fault == "exit":
                os._exit(1)
            if self.fault == "raise":
                raise InputError("Bad text.")
            time.sleep(1 if self.fault == "slow" else 0)
        return pa.record_batch({"echo": texts, "process": [os.getpid()] * len(texts)})
"""


@pytest.fixture
def shared(tmp_path, monkeypatch):
    """A task in a module that a worker process can import."""
    (tmp_path / "shared_task.py").write_text(WORKER_TASK)
    monkeypatch.syspath_prepend(tmp_path)
    yield __import__("shared_task").Shared
    del sys.modules["shared_task"]


def test_two_processes_give_every_row_once_and_in_order(table, shared):
    rows = rows_of(Job(shared(), table, "text", n_jobs=2))
    assert [row["echo"] for row in rows] == [row["text"] for row in rows] == TEXTS
    assert len({row["process"] for row in rows}) == 2
    assert not any(
        psutil.pid_exists(pid) for pid in {row["process"] for row in rows} - {os.getpid()}
    )


@pytest.mark.parametrize(("fault", "message"), [("exit", "n_jobs=1"), ("raise", "Bad text")])
def test_a_workers_failure_is_an_error_and_leaves_no_output(
    table, shared, tmp_path, fault, message
):
    with pytest.raises(InputError, match=message):
        Job(shared(fault), table, "text", n_jobs=2).write(tmp_path / "out.csv")
    assert not (tmp_path / "out.csv").exists()


def test_workers_do_not_outlive_a_killed_job(table, shared, tmp_path):
    program = (
        "from shared_task import Shared; from figlang import distributed, tables\n"
        "distributed.Job(Shared('slow'), tables.open_table('in.csv'), 'text', 2).write('out.csv')"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program], cwd=tmp_path, stderr=subprocess.PIPE
    ) as process:
        while not (tmp_path / "worker").exists():
            assert process.poll() is None
            time.sleep(0.01)
        process.kill()
        # The worker shares this pipe, so reading it ends only when the worker does.
        assert b"Traceback" not in process.communicate(timeout=20)[1]


def test_a_job_that_continues_repeats_no_row(table, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        Job(Echo(fail_at=TEXTS[200]), table, "text", n_jobs=1).write(tmp_path / "out.csv")
    task = Echo()
    assert Job(task, table, "text", n_jobs=1).write(tmp_path / "out.csv") == 300
    assert task.seen == TEXTS[200:]


def test_a_job_on_another_column_starts_afresh(table, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        Job(Echo(fail_at=TEXTS[200]), table, "text", n_jobs=1).write(tmp_path / "out.csv")
    job = Job(Echo(), table, "other", n_jobs=1)
    vars(job)["_batch_rows"] = 10  # the same batches, so that only the column differs
    job.write(tmp_path / "out.csv")
    assert job.task.seen == ["It is fine"] * 300


def test_fingerprints_follow_whatever_changes_the_results(tmp_path):
    def own_idioms(meaning):
        Path(tmp_path, "idioms.csv").write_text(f"idiom,meaning\nfeed the ducks,{meaning}\n")
        return AnalysisTask(Analyzer(idioms=tmp_path / "idioms.csv"))

    def trained(labels):
        model = make_model("naive-bayes", encoder=None)
        return PredictionTask(model.fit(["a b", "a c", "d e", "d f"], labels))

    tasks = [
        *(AnalysisTask(Analyzer(**options)) for options in ({}, {"metaphor_threshold": 0.9})),
        *map(own_idioms, ("idle", "dawdle")),
        *(FeatureTask(family()) for family in (MoodFeatures, ReadabilityFeatures)),
        *map(trained, ([0, 0, 1, 1], [1, 1, 0, 0])),
    ]
    assert len({task.fingerprint() for task in tasks}) == len(tasks)
    assert AnalysisTask(Analyzer(n_jobs=1)).fingerprint() == tasks[0].fingerprint()


def test_a_jobs_analyses_are_those_of_the_analyzer(tmp_path):
    texts = [
        "Prices soared. It was not the last straw!",
        None,
        "Das Paket ist leider nie angekommen.",
    ]
    (tmp_path / "in.json").write_text(json.dumps([{"text": text} for text in texts]))
    ((_, results),) = Job(AnalysisTask(), open_table(tmp_path / "in.json"), "text").analyses()
    assert repr(results) == repr(list(Analyzer()(texts)))
    assert results[0].idioms and results[1].skipped


def test_topics_reach_the_analyses_and_not_the_output(table, tiny_encoder):
    analyzer = Analyzer(tiny_encoder, topics=True)
    job = Job(AnalysisTask(analyzer), table, "text")
    found = next(job.analyses())[1][7].sentence_topics
    assert found.tolist() == quantize(analyzer(TEXTS[7]).sentence_topics).tolist()
    assert not [name for name in rows_of(job)[0] if "topic" in name]


def test_span_rows_count_through_the_batches(table, monkeypatch):
    monkeypatch.setattr(SpanTask, "batch_characters", 5000)
    rows = rows_of(Job(SpanTask(Analyzer(metaphor_threshold=1)), table, "text"))
    found = [(row["row"], row["sentence"]) for row in rows if row["kind"] == "idiom"]
    assert found == list(enumerate(TEXTS, 1))


def test_any_scikit_learn_pipeline_predicts_missing_texts_and_none():
    model = make_pipeline(CountVectorizer(), LinearSVC()).fit(["good", "bad"], [True, False])
    task = PredictionTask(model)
    assert task.compute(["good", None, "bad"])["prediction"].to_pylist()[::2] == [True, False]
    assert task.compute([]).to_pydict() == {"prediction": []}


def test_the_job_decides_the_encoders_threads_and_leaves_the_model_alone(table, monkeypatch):
    model = make_pipeline(TextFeatures([EncoderFeatures()]), LinearSVC()).fit(["a", "b"], [0, 1])
    read, threads = Encoder.read, set()

    def spy(*arguments, n_jobs, **options):
        threads.add(n_jobs)
        return read(*arguments, **options)

    monkeypatch.setattr(Encoder, "read", spy)
    rows_of(Job(PredictionTask(model), table, "other", n_jobs=1))
    assert (threads, model[0].families_[0].n_jobs) == ({1}, -1)


def test_a_worker_with_another_model_refuses_the_work(monkeypatch):
    task = AnalysisTask()
    monkeypatch.setattr(load_encoder(), "version", "other")
    with pytest.raises(InputError, match="A worker has the model other"):
        task.compute(["Fine."])
