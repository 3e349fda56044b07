"""Every figure of a text in one form, so that lists and highlights count the same things."""

from typing import NamedTuple

from figlang.analysis import Analysis


class Use(NamedTuple):
    """One figure of speech, at ``[start:end]`` of its text.

    Attributes
    ----------
    start, end : int
    kind : {"sarcasm", "hyperbole", "idiom", "simile", "metaphor", "worn"}
        The last is a worn-out metaphor.
    score : float
    term : str
        The idiom, the simile's vehicle, or the dictionary form of the metaphor's head word.
    meaning, domain, novelty, n_words
        As an idiom or a metaphor has them.
    """

    start: int
    end: int
    kind: str
    score: float
    term: str = ""
    meaning: str | None = None
    domain: str | None = None
    novelty: float | None = None
    n_words: int = 0


def find_uses(result: Analysis) -> list[Use]:
    """A result's figures, in order."""
    worn = {metaphor.start for metaphor in result.metaphors if metaphor.worn_out}
    return [
        Use(
            figure["start"],
            figure["end"],
            "worn" if figure["kind"] == "metaphor" and figure["start"] in worn else figure["kind"],
            figure["score"],
            figure["lemma"] or "",
            **{name: figure[name] for name in Use._fields[5:] if name in figure},
        )
        for figure in result.figures()
        if figure["figurative"]
    ]
