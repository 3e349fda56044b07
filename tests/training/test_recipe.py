import json

import numpy as np
import pandas as pd
import pytest

import figlang
from figlang import datasets
from figlang.encoder import load_encoder
from figlang.text import TokenBatch

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from figlang.deep import EncoderNetwork, export  # noqa: E402
from training.encoder import __main__ as recipe  # noqa: E402
from training.encoder import codes, domains, labels, mix, twins, written  # noqa: E402
from training.encoder.examples import Examples  # noqa: E402
from training.encoder.network import OUTPUTS, score  # noqa: E402
from training.encoder.settings import Settings  # noqa: E402


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    """A small, untrained BERT with the built-in model's vocabulary."""
    folder = tmp_path_factory.mktemp("base")
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=load_encoder().tokenizer)
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 64}
    config = transformers.BertConfig(num_hidden_layers=2, initializer_range=0.1, **sizes)
    transformers.BertModel(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def rows():
    return written.rows().assign(labelled=False)


@pytest.fixture(scope="module")
def examples(rows):
    some = rows.groupby(["source", "split"]).head(30).reset_index(drop=True)
    some = pd.concat([some, twins.make(some)], ignore_index=True)
    return Examples(some, load_encoder().tokenizer, Settings())


def test_a_tiny_run_makes_a_model_that_the_analyzer_loads(corpora, base, tmp_path, monkeypatch):
    read = datasets.load_frame

    def some_rows(*name):
        return read(*name).sample(frac=1, random_state=0).groupby("split").head(200)

    monkeypatch.setattr(datasets, "load_frame", some_rows)
    settings = {"base": base, "epochs": 0.1, "batch_pieces": 2000, "feed_forward": 48}
    arguments = [str(tmp_path / "tiny"), "--rows", "25", "--mine", "40"]
    arguments += ["--teacher", json.dumps(settings), "--student", json.dumps(settings)]
    recipe.main(arguments)
    analyzer = figlang.Analyzer(tmp_path / "tiny" / "model")
    assert analyzer.method["model"].startswith("tiny-")
    assert 0 < analyzer("Oh great, another delay.").sarcasm < 1
    assert len(pd.read_csv(tmp_path / "tiny" / "unlabelled.csv")) > 10
    with pytest.raises(SystemExit):
        recipe.main([*arguments, "--rows", "21"])


def test_training_pools_a_long_text_as_the_exported_model_does(base, examples):
    network = EncoderNetwork.from_base(base, OUTPUTS).eval()
    torch.nn.init.normal_(network.heads["weight"].weight, std=2)
    texts = examples.pool["text"]
    longest = examples.sizes.argsort()[-4:].tolist()
    batch = examples.batch([longest, [0]])
    assert len(batch.ids) > 2
    with torch.no_grad():
        expected = score(network, batch).texts["sentiment"].exp()
    encoder = export(network, texts.tolist(), "untrained")
    reading = encoder.read(TokenBatch(["\n\n".join(texts[longest]), texts[0]]))
    np.testing.assert_allclose(reading.sentiment, expected, atol=0.01)


def test_a_twin_follows_its_original_and_no_held_out_row_is_shown(examples):
    settings = Settings(epochs=2, batch_pieces=500, left_out=("idiom",))
    shown = examples.pool.iloc[:0]
    for texts in mix.batches(examples, settings):
        rows = np.concatenate(texts)
        assert examples.batch(texts).twins.shape[1] == (examples.originals[rows] >= 0).sum()
        shown = pd.concat([shown, examples.pool.iloc[rows]])
    assert shown["original"].notna().any()
    assert set(shown["split"]) == {"train"}
    assert "idiom" not in set(shown["source"])


def test_a_code_gives_its_labels():
    found = codes.decode(pd.Series(["1sh", "4q", "m"]))
    assert found[["sentiment", "sarcasm", "hyperbole"]].to_numpy().tolist() == [
        [0, 1, 1],
        [2, 0.4, 0],
        [codes.MIXED, 0, 0],
    ]


def test_a_labelled_sentence_is_found_by_its_hash_and_becomes_a_row(tmp_path, monkeypatch):
    monkeypatch.setattr(labels, "FOLDER", tmp_path)
    (tmp_path / "round-1.tsv").write_text(f"hash\tcode\n{labels.text_hash('Just  grand.')}\t2s\n")
    (tmp_path / "comparisons.tsv").write_text("hash\tstart\tlength\tfigurative\n")
    given = pd.DataFrame({"source": "shop", "split": "train", "text": ["It leaks. Just grand."]})
    review, sentence = labels.with_labels(given).to_dict("records")
    assert (review["sentence_start"], review["sentence_code"]) == ([10], ["2s"])
    assert (sentence["text"], sentence["sarcasm"], sentence["sentiment"]) == ("Just grand.", 1, 0)


def test_the_built_in_model_has_the_recipe_s_outputs_and_domains():
    outputs = load_encoder().outputs
    assert outputs.keys() == OUTPUTS.keys()
    assert outputs["domain"].classes == domains.DOMAINS


def test_written_test_texts_are_apart_from_training_texts(rows):
    seen = set(
        rows.loc[rows["source"].str.startswith("written") & (rows["split"] == "train"), "text"]
    )
    held_out = [written.read("dev.txt"), written.read("test.txt")]
    held_out += [written.misread("dev"), written.misread("test")]
    assert [len(table) for table in held_out] == [400, 300, 168, 336]
    assert seen.isdisjoint(pd.concat(held_out)["text"])
