"""figlang as a spaCy component: ``nlp.add_pipe("figlang")``. It needs the extra ``spacy``."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from figlang.errors import InputError, import_extra

# spaCy imports this module for every pipeline, so the analyzer is imported only when it is added.
if TYPE_CHECKING:
    import spacy
    from spacy.tokens import Doc, Span

    from figlang.analysis import Analysis
else:
    spacy = import_extra("spacy", "spacy")

__all__ = ["FiglangComponent"]

_SCORES = (
    "sentiment",
    "polarity",
    "sarcasm",
    "irony",
    "irony_type",
    "hyperbole",
    "mixed",
    "skipped",
)
_GROUPS = {
    "metaphor": "metaphors",
    "simile": "similes",
    "idiom": "idioms",
    "hyperbole": "hyperbole",
    "sarcasm": "sarcasm",
}


@spacy.Language.factory("figlang", default_config={"spans_key": "sc", "prefix": "", "options": {}})
class FiglangComponent:
    """Put figures in ``Doc.spans``, and scores in ``Doc._``.

    The groups are ``metaphors``, ``similes``, ``idioms``, ``hyperbole`` and ``sarcasm``, and
    ``span._.figure`` holds a span's fields. The scores are named as in `figlang.analysis.Analysis`.

    Parameters
    ----------
    nlp, name
        Given by spaCy.
    spans_key : str, default="sc"
        The group that gets every figure as well. displaCy draws ``"sc"`` unless told otherwise.
    prefix : str, default=""
        Put before each score's name, if another component has that name.
    options : dict
        For `figlang.Analyzer`.

    Examples
    --------
    >>> nlp = spacy.blank("en")
    >>> _ = nlp.add_pipe("figlang", config={"options": {"metaphor_threshold": 0.5}})
    >>> doc = nlp("This delay is the last straw.")
    >>> doc._.sentiment, doc.spans["idioms"][0].text
    ('negative', 'last straw')
    """

    def __init__(
        self, nlp: "spacy.Language", name: str, spans_key: str, prefix: str, options: dict[str, Any]
    ) -> None:
        from figlang.analysis import Analyzer

        self.name, self.spans_key, self.prefix = name, spans_key, prefix
        self.analyzer = Analyzer(**options)
        for score in _SCORES:
            existing = spacy.tokens.Doc.get_extension(prefix + score)
            if existing is not None and any(existing[1:]):  # a method, getter or setter
                raise InputError(
                    f"Another component computes Doc._.{prefix}{score}. "
                    'Pass config={"prefix": "figlang_"}.'
                )
            spacy.tokens.Doc.set_extension(prefix + score, default=None, force=True)
        spacy.tokens.Span.set_extension("figure", getter=_figure, force=True)

    def __call__(self, doc: "Doc") -> "Doc":
        """Annotate one document."""
        return self._annotate(doc, self.analyzer(doc.text))

    def pipe(self, docs: Iterable["Doc"], batch_size: int = 1000) -> Iterator["Doc"]:
        """Annotate documents a batch at a time, as ``nlp.pipe`` does."""
        for batch in spacy.util.minibatch(docs, batch_size):
            yield from map(self._annotate, batch, self.analyzer.stream(doc.text for doc in batch))

    def _annotate(self, doc: "Doc", result: "Analysis") -> "Doc":
        for score in _SCORES:
            doc._.set(self.prefix + score, getattr(result, score))
        spans, figures = [], {}
        for figure in result.figures():
            span = doc.char_span(
                figure["start"], figure["end"], figure["kind"], alignment_mode="expand"
            )
            if figure["figurative"] and span is not None:
                spans.append(span)
                figures[_key(span)] = figure
        doc.user_data["figlang"] = figures  # plain data, so that a document can be serialised
        for kind, group in _GROUPS.items():
            doc.spans[group] = [span for span in spans if span.label_ == kind]
        others = [span for span in doc.spans.get(self.spans_key, ()) if span.label_ not in _GROUPS]
        doc.spans[self.spans_key] = others + spans
        return doc


def _key(span: "Span") -> str:
    # spaCy keeps a span's own attributes by its offsets alone, and two figures can share those.
    return f"{span.label_} {span.start_char} {span.end_char}"


def _figure(span: "Span") -> dict[str, Any] | None:
    return span.doc.user_data.get("figlang", {}).get(_key(span))
