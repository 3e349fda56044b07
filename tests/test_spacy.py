import pytest

from figlang import Analyzer, analyze
from figlang.errors import InputError

spacy = pytest.importorskip("spacy")
pytest.importorskip("figlang.spacy")  # an installed figlang registers it through an entry point

TEXT = "Inflation  devoured our savings. That was the last straw."


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("figlang")
    return nlp


def test_a_document_gets_the_scores_and_spans_of_analyze(nlp):
    doc, result = nlp(TEXT), analyze(TEXT)
    assert (doc._.sentiment, doc._.sarcasm) == (result.sentiment, result.sarcasm)
    assert [span.text for span in doc.spans["metaphors"]] == [m.text for m in result.metaphors]
    assert doc.spans["idioms"][0]._.figure["lemma"] == "last straw"
    assert ">idiom" in "".join(spacy.displacy.render(doc, style="span", jupyter=False).split())


def test_pipe_reads_a_batch_at_a_time(nlp, monkeypatch):
    calls, stream = [], Analyzer.stream
    monkeypatch.setattr(Analyzer, "stream", lambda *args: calls.append(1) or stream(*args))
    docs = list(nlp.pipe([TEXT, "", "Fine."], batch_size=2))
    assert ([doc._.skipped for doc in docs], len(calls)) == ([None, "empty", None], 2)


def test_other_spans_are_kept_and_a_second_pass_adds_nothing(nlp):
    doc = nlp.make_doc(TEXT)
    doc.spans["sc"] = [doc.char_span(0, 9, "TOPIC")]
    once = [span.label_ for span in nlp(doc).spans["sc"]]
    assert once[0] == "TOPIC"
    assert [span.label_ for span in nlp(doc).spans["sc"]] == once


def test_pipelines_and_documents_can_be_stored(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)(TEXT)
    again = spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes())
    assert again._.polarity == analyze(TEXT).polarity
    assert again.spans["idioms"][0]._.figure["meaning"] == analyze(TEXT).idioms[0].meaning


def test_another_component_s_attribute_is_not_taken_over():
    spacy.tokens.Doc.set_extension("other_polarity", getter=len)
    with pytest.raises(InputError, match="prefix"):
        spacy.blank("en").add_pipe("figlang", config={"prefix": "other_"})
