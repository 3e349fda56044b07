import pickle
import subprocess
import sys

import numpy as np
import pytest
from sklearn.base import clone

import figlang
from figlang.deep import FineTunedClassifier, FineTunedTagger
from figlang.encoder._pieces import cut, frame
from figlang.errors import InputError
from figlang.models import F1SoftmaxVotingClassifier
from figlang.text import TokenBatch

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from figlang.deep import EncoderNetwork, _training, export, train  # noqa: E402

THINGS = ["tea", "jam", "work", "rain", "bus", "film", "soup", "song"]
TEXTS = [f"{verb} {thing}" for thing in THINGS for verb in ("love", "hate")]
LABELS = ["yes", "no"] * len(THINGS)


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


@pytest.fixture(scope="module")
def quick(tiny_encoder):
    return FineTunedClassifier(base=tiny_encoder, epochs=2, verbose=False)


@pytest.fixture(scope="module")
def fitted(quick):
    return clone(quick).fit(TEXTS, LABELS)


@pytest.fixture(scope="module")
def hub_folder(tiny_encoder, tmp_path_factory):
    """An encoder of another architecture, as Hugging Face saves it."""
    folder = tmp_path_factory.mktemp("distilbert")
    torch.manual_seed(0)
    sizes = {"vocab_size": 64, "dim": 32, "n_layers": 1, "n_heads": 2, "hidden_dim": 32}
    transformers.DistilBertModel(transformers.DistilBertConfig(**sizes)).save_pretrained(folder)
    transformers.BertTokenizer(vocab=tiny_encoder.tokenizer.get_vocab()).save_pretrained(folder)
    return folder


def test_weights_go_to_torch_and_back_and_batches_change_no_score(tiny_encoder):
    network = EncoderNetwork.from_base(tiny_encoder)
    exported = export(network, TEXTS, "again")
    batch = TokenBatch(["love tea"])
    pieces = cut(network.tokenizer, batch)
    inputs = frame(pieces, np.array([0]), len(pieces.ids), network.tokenizer.encode("").ids)
    for reloaded in (network, EncoderNetwork.from_base(exported)):
        hidden = reloaded(*inputs)[0, 1:-1].mean(0)
        expected = reloaded.heads["sentiment"](hidden).detach().numpy()
        for encoder in (tiny_encoder, exported):
            assert encoder.logits(batch).outputs["sentiment"][0] == pytest.approx(
                expected, abs=0.05
            )
    alone = [exported.read(TokenBatch([text])).sentiment[0] for text in TEXTS]
    np.testing.assert_array_equal(exported.read(TokenBatch(TEXTS), n_jobs=2).sentiment, alone)


def test_an_interrupted_run_ends_with_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(_training, "_CHECKPOINT_SECONDS", 0)

    def run(checkpoint, stop=None):
        torch.manual_seed(0)
        network = torch.nn.Sequential(torch.nn.Dropout(), torch.nn.Linear(8, 1))

        def loss(step):
            if step == stop:
                raise KeyboardInterrupt
            return (network(torch.ones(8).to(network[1].weight)) - step).square().sum()

        train(network, range(6), loss, rate=0.1, checkpoint=checkpoint, verbose=False)
        return network[1].weight.tolist()

    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "run.pt", stop=3)
    assert run(tmp_path / "run.pt", stop=0) == run(None)


def test_training_stops_early_and_keeps_the_best_weights(capsys):
    network, scores, seen = torch.nn.Linear(1, 1), iter([1, 3, 2, 2, 9]), []

    def validate():
        seen.append(network.bias.item())
        return next(scores)

    options = {"validate": validate, "validate_every": 2, "patience": 2}
    run = train(network, range(20), lambda _: network.bias.sum(), rate=0.1, **options)
    assert (run.steps, run.scores, network.bias.item()) == (8, [1, 3, 2, 2], seen[1])
    assert "Step 8 of 20" in capsys.readouterr().err


def test_a_classifier_learns_and_repeats_and_leaves_random_state_alone(quick, fitted):
    assert fitted.predict(TEXTS).tolist() == LABELS
    state = torch.get_rng_state()
    again = clone(quick).fit(TEXTS, LABELS)
    assert torch.equal(torch.get_rng_state(), state)
    np.testing.assert_array_equal(again.predict_proba(TEXTS), fitted.predict_proba(TEXTS))
    assert fitted.predict_proba([]).shape == (0, 2)


def test_an_empty_text_gets_the_shares_of_the_classes_and_a_long_one_is_read_whole(quick):
    long = "hate tea. " * 300
    model = clone(quick).fit([*TEXTS, "", long, None, "hate"], [*LABELS, *["no"] * 4])
    empty, one, other = model.predict_proba([None, long, long + "love jam"])
    assert empty.tolist() == [0.6, 0.4]
    assert other[1] > one[1]


def test_a_text_of_no_weight_teaches_nothing(quick):
    model = clone(quick).fit(TEXTS * 2, LABELS[::-1] + LABELS, [0] * 16 + [1] * 16)
    assert model.predict(TEXTS).tolist() == LABELS


def test_whole_groups_are_held_out(quick):
    groups = np.arange(1000) % 40
    held = quick._held_out(np.arange(1000) % 3, 0, np.random.default_rng(0), groups)
    assert held.sum() == 100
    assert set(groups[held]).isdisjoint(groups[~held])


def test_a_saved_model_predicts_without_torch_or_keras(fitted, tmp_path):
    figlang.save(fitted, tmp_path / "tuned.figlang")
    code = (
        "import sys, figlang; print(*figlang.load(sys.argv[1]).predict(['love tea', 'hate tea']),"
        "*{'torch', 'transformers', 'keras', 'onnx'} & set(sys.modules))"
    )
    found = subprocess.check_output([sys.executable, "-c", code, tmp_path / "tuned.figlang"])
    assert found.split() == [b"yes", b"no"]


def test_a_hugging_face_base_is_saved_whole(quick, hub_folder, tmp_path):
    model = clone(quick).set_params(base=hub_folder).fit(TEXTS, LABELS, X_val=TEXTS, y_val=LABELS)
    assert model.predict(TEXTS).tolist() == LABELS
    assert len(model.validation_scores_) == 2
    figlang.save(model.set_params(base="gone"), tmp_path / "tuned.figlang")
    for twin in (figlang.load(tmp_path / "tuned.figlang"), pickle.loads(pickle.dumps(model))):
        np.testing.assert_allclose(twin.predict_proba(TEXTS), model.predict_proba(TEXTS))


def test_it_joins_the_vote(quick):
    members = [("tuned", quick), ("bayes", figlang.make_model("naive-bayes"))]
    vote = F1SoftmaxVotingClassifier(members, cv=2).fit(TEXTS, LABELS)
    assert vote.predict(TEXTS).tolist() == LABELS


@pytest.mark.parametrize("base", ["tiny_encoder", "hub_folder"])
def test_a_tagger_learns_the_labelled_words(base, request):
    X = [["we", verb, thing] for thing in THINGS for verb in ("love", "hate")]
    y = [[0, 1, -1], [0, 0, -1]] * len(THINGS)
    tagger = FineTunedTagger(base=request.getfixturevalue(base), epochs=2, verbose=False)
    tagger.fit([*X, []], [*y, []])
    assert tagger.score(X, y) == 1
    assert [words.shape for words in tagger.predict_proba([[], ["we"] * 300])] == [(0, 2), (300, 2)]
    assert "love" in [span.text for span in tagger.tag("We love tea.")]


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"epochs": 0}, "epochs is 0"),
        ({"learning_rate": -1}, "learning_rate is -1"),
        ({"base": "/no/such/folder"}, "was not found"),
        ({"base": 3}, "3 is not an encoder"),
    ],
)
def test_a_bad_setting_is_named(quick, setting, message):
    with pytest.raises(InputError, match=message):
        clone(quick).set_params(**setting).fit(TEXTS, LABELS)


def test_only_the_preset_finetuned_takes_a_base():
    assert figlang.make_model("finetuned", base="mine").base == "mine"
    with pytest.raises(InputError, match="svm has no base"):
        figlang.make_model("svm", base="mine")
