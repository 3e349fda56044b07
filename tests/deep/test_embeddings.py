import gzip
import struct

import numpy as np
import pytest

from figlang.deep import (
    BuiltinEncoder,
    BuiltinVectors,
    FileVectors,
    HuggingFaceEncoder,
    TrainedVectors,
    VisibilityVectors,
)
from figlang.errors import InputError

GLOVE = b"cat 1 2\n. . . 3 4\nat name@example.com 5 6\nn't 7 8\n"
WORD2VEC = b"1 2\ncat " + struct.pack("<2f", 1, 2)


def vectors_of(embedding, *sentences):
    table, rows = embedding.embed(sentences)
    return table[rows].astype(np.float32)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("glove.txt", GLOVE),
        ("glove.txt.gz", gzip.compress(GLOVE)),
        ("fasttext.vec", b"1 2\r\ncat 1 2 \r\n"),
        ("notepad.vec", "1 2\ncat 1 2\n".encode("utf-8-sig")),
        ("word2vec.bin", WORD2VEC),
        ("word2vec.bin.gz", gzip.compress(WORD2VEC)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_file_format_gives_its_vectors_and_zeros_for_the_unknown(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert FileVectors(tmp_path / name).fit([]).look_up(["cat", "dog"]).tolist() == [[1, 2], [0, 0]]


def test_tokens_with_spaces_and_other_spellings_are_found(tmp_path):
    (tmp_path / "glove.txt").write_bytes(GLOVE)
    words = [". . .", "at name@example.com", "CAT", "#cat", "cat’s", "don't"]
    vectors = FileVectors(tmp_path / "glove.txt").fit([])
    assert vectors.look_up(words)[:, 0].tolist() == [3, 5, 1, 1, 1, 7]


def test_a_model_keeps_the_commonest_words_and_its_own_and_needs_no_file(tmp_path):
    (tmp_path / "glove.txt").write_bytes(GLOVE)
    vectors = FileVectors(tmp_path / "glove.txt", limit=1).fit([["can't"]])
    (tmp_path / "glove.txt").unlink()
    assert vectors.look_up(["cat", ". . .", "can't"])[:, 0].tolist() == [1, 0, 7]


def test_a_fasttext_model_has_vectors_for_training_words_that_it_never_saw(tmp_path):
    from gensim.models import fasttext

    model = fasttext.FastText([["cats", "sleep"]], vector_size=4, min_count=1, bucket=50)
    fasttext.save_facebook_model(model, str(tmp_path / "model.bin"))
    vectors = FileVectors(tmp_path / "model.bin").fit([["catty"]])
    assert vectors.look_up(["catty"])[0] == pytest.approx(model.wv["catty"])


@pytest.mark.parametrize("content", [b"", b"cat 1 2\ndog 1\n", b"some plain prose\n"])
def test_a_file_of_something_else_is_refused(tmp_path, content):
    (tmp_path / "vectors.txt").write_bytes(content)
    with pytest.raises(InputError, match="cannot be read as word vectors"):
        FileVectors(tmp_path / "vectors.txt").fit([])


def test_trained_vectors_repeat_and_ignore_case():
    first, second = (TrainedVectors(size=4).fit([["Cats", "sleep", "well"]]) for _ in range(2))
    assert first.look_up(["cats"]).any()
    assert first.look_up(["CATS", "dog"]).tolist() == [*second.look_up(["cats"]).tolist(), [0] * 4]


def test_visibility_is_repeated_fifty_times(tmp_path):
    (tmp_path / "mine.csv").write_text("word,visibility\ndog,1\nidea,-1\n")
    found = vectors_of(VisibilityVectors(tmp_path / "mine.csv").fit([]), ["Dog", "idea", "of"])
    assert found.tolist() == [[1] * 50, [-1] * 50, [0] * 50]


def test_only_the_builtin_encoder_reads_a_word_in_context():
    sentences = (["river", "bank"], [], ["savings", "bank"])
    static, contextual = (vectors_of(e, *sentences) for e in (BuiltinVectors(), BuiltinEncoder()))
    assert static.shape == contextual.shape == (4, 384)
    assert (static[1] == static[3]).all()
    assert not np.allclose(contextual[1], contextual[3], atol=0.01)


def test_hugging_face_vectors_are_the_mean_of_a_words_pieces_at_the_layer(tmp_path):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "时", "间", "飞"]
    sizes = {"hidden_size": 8, "intermediate_size": 8, "max_position_embeddings": 16}
    config = transformers.BertConfig(num_hidden_layers=3, num_attention_heads=2, **sizes)
    model = transformers.BertModel(config).eval()
    model.save_pretrained(tmp_path)
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(tmp_path)
    with torch.no_grad():
        states = model(torch.tensor([[2, 5, 6, 7, 3]]), output_hidden_states=True).hidden_states[2]

    found = vectors_of(HuggingFaceEncoder(tmp_path, layer=2), ["时间", "飞"], ["飞"] * 40)

    assert found[0] == pytest.approx(states[0, 1:3].mean(0).numpy(), abs=0.01)
    assert found[1] == pytest.approx(states[0, 3].numpy(), abs=0.01)
    assert found[2:].any(axis=1).sum() == 40, "words past the encoder's length have vectors too"
