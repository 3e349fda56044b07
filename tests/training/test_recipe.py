import json

import numpy as np
import pytest

import figlang
from figlang import datasets
from figlang.encoder import load_encoder
from figlang.text import TokenBatch

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from training.encoder import __main__ as recipe  # noqa: E402
from training.encoder import fit, pool, written  # noqa: E402
from training.encoder.examples import Examples  # noqa: E402
from training.encoder.export import export  # noqa: E402
from training.encoder.network import Network, load_tokenizer  # noqa: E402
from training.encoder.settings import Settings  # noqa: E402


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    """A small, untrained BERT with the built-in model's vocabulary."""
    folder = tmp_path_factory.mktemp("base")
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=load_encoder()._tokenizer)
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 64}
    config = transformers.BertConfig(num_hidden_layers=2, initializer_range=0.1, **sizes)
    transformers.BertModel(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def examples(base):
    rows = written.rows().groupby(["source", "split"]).head(40).reset_index(drop=True)
    return Examples(rows, load_tokenizer(base), Settings(base))


def test_a_tiny_run_makes_a_model_that_the_analyzer_loads(corpora, base, tmp_path):
    settings = json.dumps({"base": base, "epochs": 1, "batch_size": 64})
    arguments = [
        str(tmp_path / "tiny"),
        "--rows",
        "20",
        "--teacher",
        settings,
        "--student",
        settings,
    ]
    recipe.main(arguments)
    analyzer = figlang.Analyzer(tmp_path / "tiny" / "model")
    assert analyzer.method["model"].startswith("tiny-")
    assert 0 < analyzer("Oh great, another delay.").sarcasm < 1
    with pytest.raises(SystemExit):
        recipe.main([*arguments, "--rows", "21"])


def test_the_exported_model_gives_the_network_s_scores(base, examples, tmp_path):
    network = Network(Settings(base)).eval()
    torch.nn.init.normal_(network.marks.weight, std=0.1)
    export(network, load_tokenizer(base), tmp_path, "untrained")
    batch = examples.batch([[row] for row in range(10)])
    with torch.no_grad():
        expected = network.pooled(network(batch), batch)[1][:, 10:13].softmax(1)
    reading = load_encoder(tmp_path).read(TokenBatch(examples.pool["text"][:10].tolist()))
    np.testing.assert_allclose(reading.sentiment, expected, atol=0.01)


def test_an_interrupted_run_goes_on_from_its_checkpoint(base, examples, tmp_path, monkeypatch):
    settings, steps, lay_out = Settings(base, epochs=1, batch_size=16), [], examples.batch

    def interrupted_once(texts, hidden):
        steps.append(texts)
        if len(steps) == 4:
            raise KeyboardInterrupt
        return lay_out(texts, hidden)

    monkeypatch.setattr(fit, "_CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(examples, "batch", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        fit.fit(examples, settings, tmp_path / "student.pt")
    fit.fit(examples, settings, tmp_path / "student.pt")
    assert steps[:3] + steps[4:] == fit.mix.epoch(examples, settings, 0)


def test_written_test_texts_are_apart_from_training_texts():
    train, dev, test = (written.read(name) for name in ("train-*.txt", "dev.txt", "test.txt"))
    assert len(train) >= 6000
    assert len(test) == 300
    assert train["name"].notna().all()
    seen = set(train["text"].map(datasets.split_key))
    assert seen.isdisjoint(
        [*dev["text"].map(datasets.split_key), *test["text"].map(datasets.split_key)]
    )


def test_tokens_are_joined_as_they_were_written():
    assert pool.detokenize(["I", "do", "n't", "(", "yet", ")", "."]) == (
        "I don't (yet).",
        [0, 2, 4, 8, 9, 12, 13],
    )
