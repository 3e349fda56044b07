import copy
import json
import pickle
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import softmax

from figlang.encoder import (
    FIRST_MODEL,
    Encoder,
    Logits,
    load_encoder,
    text_logits,
    text_sentiment,
)
from figlang.encoder._graph import _Builder
from figlang.encoder._protobuf import message, parse
from figlang.errors import InputError
from figlang.text import TokenBatch

TEXTS = ["Oh great. It broke again!", "", "Fine", "It was a long, long day. " * 30, "Fine too"]


def scores(encoder, texts=TEXTS):
    reading = encoder.read(TokenBatch(texts), vectors=True)
    return {name: value for name, value in vars(reading).items() if isinstance(value, np.ndarray)}


def test_an_encoder_survives_a_folder_plain_data_and_a_pickle(tiny_encoder, tmp_path):
    tiny_encoder.save(tmp_path)
    data = tiny_encoder.to_data()
    plain = Encoder.from_data(data | {"manifest": json.loads(json.dumps(data["manifest"]))})
    for twin in (load_encoder(tmp_path), plain, pickle.loads(pickle.dumps(tiny_encoder))):
        np.testing.assert_equal(scores(twin), scores(tiny_encoder))
    assert copy.deepcopy(tiny_encoder) is tiny_encoder


def test_a_folder_that_is_written_again_is_read_again(tiny_encoder, tmp_path):
    tiny_encoder.save(tmp_path)
    before = load_encoder(tmp_path)
    tiny_encoder.revised(metaphor={"scale": 2, "shift": [1]}).save(tmp_path)
    after = load_encoder(tmp_path)
    assert before.version != after.version
    old, new = (x.logits(TokenBatch(TEXTS)).outputs["metaphor"] for x in (before, after))
    np.testing.assert_allclose(new, 2 * old + 1)


def test_an_output_that_an_encoder_lacks_is_none():
    first = load_encoder(FIRST_MODEL)
    reading = first.read(TokenBatch(["Fine."]), vectors=True)
    assert (reading.hyperbole, reading.novelty, reading.topic) == (None, None, None)
    with pytest.raises(InputError, match="no output for topic"):
        first.require("irony", "topic")


def test_a_text_scores_the_same_alone_and_an_empty_one_has_zeros(tiny_encoder):
    together = scores(tiny_encoder)
    for row, text in enumerate(TEXTS):
        alone = scores(tiny_encoder, [text])
        for name in ("irony", "hyperbole", "sentiment", "polarity", "vectors", "topic"):
            np.testing.assert_array_equal(alone[name][0], together[name][row])
            assert together[name][row].any() == bool(text)
    assert np.linalg.norm(together["sentence_topic"], axis=1) == pytest.approx(1)


def test_a_lone_sentence_has_its_texts_scores_whatever_the_pooling(tiny_encoder):
    pooled = tiny_encoder.revised(sarcasm={"pooling": (1, 2, 3, 4)}, sentiment={"pooling": [1] * 4})
    found = scores(pooled, ["It broke again"])
    for name in ("sarcasm", "hyperbole", "sentiment", "polarity", "topic"):
        np.testing.assert_array_equal(found[name], found[f"sentence_{name}"])


def test_text_logits_follow_their_formula():
    logits = np.array([3.0] + [0.0] * 11)
    found = text_logits(logits, np.array([0, 0, 12]), (0.4, 0.7, 0.5, 2), np.array([0, 0.25]))
    assert found == pytest.approx([-np.inf, 3 - 0.4 * 2.75 + 0.2 * 11 / 12 - 0.5 * np.log(2)])


def test_text_sentiment_follows_its_formula():
    outputs = {"sentiment": np.log([[0.8, 0.1, 0.1], [0.2, 0.1, 0.7]]), "weight": np.log([4, 1])}
    logits = Logits(outputs, np.array([0, 5]), np.array([0, 2]), np.array([10, 20]))
    mean = np.array([0.6, 0.1, 0.3])
    assert text_sentiment(logits)[0] == pytest.approx(mean)
    expected = softmax(np.log(mean) * (1 + 0.5 * np.log(5)) + np.log(5) * np.array([0, -1, 0.2]))
    assert text_sentiment(logits, (0.5, 0, -1, 0.2))[0] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("part", "change", "cause"),
    [
        ("arrays", {"marks": np.zeros((3, 32), np.float32)}, "marks is not float32 of shape"),
        ("arrays", {"norm.bias": np.full(32, np.nan, np.float32)}, "not finite"),
        ("arrays", {"extra": np.zeros(1)}, "extra is missing, or does not belong"),
        ("manifest", {"format": 3}, "has format 3"),
        ("manifest", {"layers": 10**9}, "layers is"),
        ("manifest", {"outputs": {"irony": {"level": "word"}}}, "irony has the wrong level"),
    ],
)
def test_parts_that_do_not_fit_are_refused(tiny_encoder, part, change, cause):
    data = tiny_encoder.to_data()
    with pytest.raises(InputError, match=cause):
        Encoder.from_data(data | {part: data[part] | change})


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(InputError, match="is not a usable model"):
        load_encoder(tmp_path)


def test_the_onnx_library_reads_our_graph(tiny_encoder):
    onnx = pytest.importorskip("onnx")
    content = _Builder(tiny_encoder.manifest, tiny_encoder.arrays).model(np.eye(32, dtype="f4"))
    nodes = onnx.load_from_string(content).graph.node
    [attention] = (node for node in nodes if node.op_type == "MultiHeadAttention")
    assert onnx.helper.get_node_attr_value(attention, "num_heads") == 2
    assert parse(message((1, 300), (2, "hi"), (1, 0))) == {1: [300, 0], 2: [b"hi"]}


def test_a_folder_in_format_1_opens_without_its_graph_being_run(tiny_encoder, tmp_path):
    onnx = pytest.importorskip("onnx")
    arrays = tiny_encoder.arrays
    outputs = "irony sarcasm sentence_sentiment sentence_polarity irony_type sentiment polarity"
    outputs = [*outputs.split(), "metaphor", "idiom"]
    constants = [arrays[name] for name in ("pieces.weight", "pieces.scale", "positions")]
    constants += [np.array([0]), arrays["marks"]]
    for part in [
        "norm",
        "0.query",
        "0.key",
        "0.value",
        "0.attended",
        "0.attended_norm",
        "0.widen",
        "0.narrow",
    ]:
        constants += [
            arrays[k] for x in ("weight", "scale", "bias") if (k := f"{part}.{x}") in arrays
        ]
    constants += [arrays["0.narrow_norm.weight"], arrays["0.narrow_norm.bias"]]
    constants += [
        np.hstack([arrays[f"outputs.{o}.{x}"] for o in outputs]) for x in ("weight", "bias")
    ]
    node = onnx.helper.make_node("MultiHeadAttention", [], [], num_heads=2)
    graph = onnx.helper.make_graph(
        [node], "old", [], [], map(onnx.numpy_helper.from_array, constants)
    )
    onnx.save(onnx.helper.make_model(graph), tmp_path / "model.onnx")
    settings = {"format": 1, "version": "old", "width": 32, "scale": [1] * 16, "shift": [0] * 16}
    (tmp_path / "model.json").write_text(json.dumps(settings))
    tiny_encoder.tokenizer.save(str(tmp_path / "tokenizer.json"))

    manifest = replace(tiny_encoder.manifest, packed_pieces=64)
    expected = scores(Encoder(manifest, arrays, tiny_encoder.tokenizer.to_str()))
    found = scores(load_encoder(tmp_path))
    for name in ("metaphor", "idiom_logit", "sentence_sarcasm", "irony_type"):
        np.testing.assert_allclose(found[name], expected[name], atol=1e-5)
