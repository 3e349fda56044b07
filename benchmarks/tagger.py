"""The part-of-speech tagger's accuracy: ``python -m benchmarks.tagger``."""

from benchmarks import harness
from figlang.text._tagger import builtin_tagger
from training.tagger import accuracy, tagged


def main() -> None:
    corpora = {"EWT": tagged("ewt", "test"), "Tweebank": tagged("tweebank", "test")}
    harness.record(
        "text-tagger",
        topic="Text",
        title="Parts of speech",
        columns=["Corpus", "Tokens", "Accuracy"],
        rows=[
            [name, sum(map(len, sentences)), f"{accuracy(builtin_tagger(), sentences):.1%}"]
            for name, sentences in corpora.items()
        ],
        method="Twelve universal tags, on the test splits' own tokens. Tweebank's placeholders for "
        "addresses are read as addresses, and none of its tweets was trained on. One seed; the "
        "second of two candidates, chosen on the dev splits.",
    )


if __name__ == "__main__":
    main()
