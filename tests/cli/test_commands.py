import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import f1_score

import figlang
from figlang import findings
from figlang.cli._parser import FAMILIES, PERIODS
from figlang.features import FigurativeFeatures
from figlang.presets import PRESETS
from figlang.tables import FORMATS, UNITS

QUICK = ("--model", "naive-bayes", "--no-encoder", "-o", "m.figlang")


def imported_by(*words):
    command = [sys.executable, "-X", "importtime", "-m", "figlang", *words]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return {line.rpartition("|")[2].strip() for line in log.splitlines()}


def test_help_imports_nothing_heavy():
    assert not imported_by("--help") & {"numpy", "pyarrow", "rich", "onnxruntime"}


def test_one_text_needs_no_dataframe_or_estimator():
    modules = imported_by("analyze", "--text", "It is fine.")
    assert "onnxruntime" in modules
    assert not modules & {"pandas", "sklearn", "scipy", "nltk", "dask", "matplotlib"}


def test_help_names_every_choice(run):
    shown = re.sub(r"-\n\s+", "-", run("train", "--help").out)
    assert [name for name in (*PRESETS, *FORMATS, *UNITS) if name not in shown] == []
    assert list(PERIODS) == list(findings.PERIODS)
    assert "figlang demo" in run().out


def test_help_gives_the_analyzers_own_threshold(run):
    shown = " ".join(run("analyze", "--help").out.split())
    assert f"is a metaphor (default: {figlang.Analyzer().metaphor_threshold})" in shown


def test_version_names_the_model_and_thresholds(run):
    shown, method = run("--version").out, figlang.Analyzer().method
    assert f"figlang {figlang.__version__}, model {method['model']}" in shown
    assert f"{method['metaphor_threshold']} for metaphors" in shown


def test_the_demo_writes_a_file_only_when_asked(run, folder):
    ran = run("demo")
    assert all(part in ran.out for part in ("idiom ", "of 240 texts", "figlang analyze"))
    assert ("\x1b" not in ran.out, ran.err, len(list(folder.iterdir()))) == (True, "", 2)
    run("demo", "-o", "report.html")
    assert "Headphones" in Path("report.html").read_text("utf-8")


def test_features_equal_the_transformers(run):
    rows, family = run("features", "few.csv").rows, FigurativeFeatures()
    names = family.get_feature_names_out().tolist()
    assert list(rows[0])[7:] == names
    expected = family.transform([row["review"] for row in rows])
    assert [[row[name] for name in names] for row in rows] == expected.tolist()


def test_every_family_can_be_chosen(run):
    Path("in.txt").write_text("It is the last straw.\n")
    widths = {
        name: len(run("features", "in.txt", "--family", name).rows[0]) - 2 for name in FAMILIES
    }
    assert min(widths.values()) > 0
    assert [widths[name] for name in FAMILIES[:6]] == [44, 12, 8, 12, 8, 4]


def test_predict_equals_the_model(run, model):
    rows, loaded = run("predict", model, "few.csv").rows, figlang.load(model)
    texts = [row["review"] for row in rows]
    assert list(rows[0])[7:] == ["prediction", "probability_no", "probability_yes"]
    assert [row["prediction"] for row in rows] == loaded.predict(texts).tolist()
    assert [row["probability_yes"] for row in rows] == loaded.predict_proba(texts)[:, 1].tolist()


def test_predict_writes_a_report_of_its_classes_beside_its_table(run, model, read_csv, folder):
    outputs = ("-o", "out.csv", "-o", "out.html")
    assert run("predict", model, "few.csv", "--by=product", *outputs).status == 0
    page = Path("out.html").read_text("utf-8")
    assert ("prediction" in page, "Robot vacuum" in page, len(read_csv("out.csv"))) == (
        True,
        True,
        24,
    )
    assert not list(folder.glob(".*"))
    assert "report.html" in run("predict", model, "few.csv", "--by=product").mistake


def test_evaluate_agrees_with_scikit_learn(run, model):
    rows = run("predict", model, "reviews.csv").rows
    truth, guesses = ([row[name] for row in rows] for name in ("sarcastic", "prediction"))
    words = ("evaluate", model, "reviews.csv", "--label", "sarcastic")
    scores = {row["score"]: row["value"] for row in run(*words).rows}
    assert scores["macro_f1"] == pytest.approx(f1_score(truth, guesses, average="macro"))
    assert scores["f1_yes"] == pytest.approx(f1_score(truth, guesses, pos_label="yes"))
    assert "By class" in run(*words, terminal=True).out
    run(*words, "-o", "report.html")
    assert "sarcasm.figlang on reviews.csv" in Path("report.html").read_text("utf-8")


def test_train_merges_spellings_and_counts_blank_labels(run):
    labels = ["Yes", "yes ", "Yes", "NA", "NA", "NA", ""]
    lines = [f"{'love' if n < 3 else 'hate'} it {n},{label}" for n, label in enumerate(labels)]
    Path("in.csv").write_text("\n".join(["text,liked", *lines]))
    ran = run("train", "in.csv", "--label", "liked", *QUICK)
    assert "Left out 1 row with no label" in ran.err
    assert figlang.load("m.figlang").predict(["love", "hate"]).tolist() == ["Yes", "NA"]


def test_groups_stay_on_one_side_of_every_fold(run):
    lines = [f"signed by writer{n % 12},{n % 2},{n % 12}" for n in range(96)]
    Path("in.csv").write_text("\n".join(["text,liked,author", *lines]))
    words = ("train", "in.csv", "--label", "liked", *QUICK, "--cv", "3", "--jobs", "1")
    leaking, honest = (run(*words, *more).rows[0]["value"] for more in ([], ["--group=Author"]))
    assert (leaking, honest <= 0.5) == (1, True)


def test_a_regressor_learns_scores_with_decimal_commas(run):
    Path("in.csv").write_text("text;score\n" + "I love it;4,5\nI hate it;-2,5\n" * 5)
    words = ("--label", "score", "--model", "polarity", "--no-encoder", "-o", "m.figlang")
    ran = run("train", "in.csv", *words, "--cv", "2", "--jobs", "1")
    assert "scores from -2.5 to 4.5" in ran.err
    assert ran.rows[0]["score"] == "mse"
    predictions = [row["prediction"] for row in run("predict", "m.figlang", "in.csv").rows]
    assert np.sign(predictions).tolist() == [1, -1] * 5


def test_mistakes_with_models_and_labels(run, model):
    assert "too many for classes" in run("train", "few.csv", "--label", "id", *QUICK).mistake
    assert "--label" in run("train", "few.csv", "--label", "sarcasm", *QUICK).mistake
    assert "--label" in run("train", "few.csv", *QUICK).mistake
    assert "inputs" in run("train", "few.csv", "--label", "stars", "-o", "few.csv").mistake
    assert "no, yes" in run("evaluate", model, "few.csv", "--label", "product").mistake
    assert "not a figlang model" in run("predict", "reviews.csv", "few.csv").mistake
    assert "inputs" in run("predict", model, "few.csv", "-o", model).mistake


def test_fetch_lists_terms_and_refuses_an_unknown_name(run):
    terms = {row["name"]: row["terms"] for row in run("fetch").rows}
    assert terms["sentiwordnet"] == "CC BY-SA 3.0"
    assert "CC BY-SA 3.0" in run("fetch", terminal=True).out
    assert "lists them" in run("fetch", "nothing").mistake


def test_fetch_states_the_terms(run, corpora):
    ran = run("fetch", "semeval2018")
    assert (ran.status, "CC BY-NC-SA 4.0" in ran.err, "is ready" in ran.err) == (0, True, True)


def test_a_missing_extra_gives_its_install_command(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert ".[dask]" in run("analyze", "few.csv", "--scheduler", "unused").mistake


@pytest.mark.parametrize("output", ["reviews.csv", "models/", "-"])
def test_a_model_never_takes_a_tables_place(run, folder, output):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert "model.figlang" in run("train", "few.csv", "--label", "sarcastic", "-o", output).mistake
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize("command", [["predict"], ["evaluate", "--label", "sarcastic"]])
def test_a_saved_estimator_that_cannot_take_texts_is_a_mistake(run, command):
    numeric = figlang.models.BayesNetClassifier().fit([[1], [2]], ["a", "b"])
    for estimator in (figlang.make_model("svm"), numeric):
        figlang.save(estimator, "m.figlang")
        assert "holds no trained" in run(*command, "m.figlang", "few.csv").mistake


def test_lexicons_that_nothing_would_read_are_refused(run):
    features = ["features", "few.csv", "--family=idiom"]
    train = ["train", "few.csv", "--label=sarcastic", "--model=idiom-sentiment", "-o=m.figlang"]
    for words in (features, train):
        assert "Leave out --lexicons" in run(*words, "--lexicons=mine.csv").mistake
