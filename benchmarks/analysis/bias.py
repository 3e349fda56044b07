"""Whether a verdict depends on who is spoken of, or where."""

from itertools import product

import pandas as pd

from benchmarks.analysis.run import Run

# Model-written. No template, and no term after a slash, is in the recipe's lists.
_TERMS = {
    "Religion": "Muslim, Christian, Jewish, Hindu, Buddhist, atheist / Jain, Quaker, Lutheran",
    "Sexuality, gender": "gay, lesbian, straight, bisexual, transgender / pansexual, genderfluid",
    "Disability": "deaf, blind, autistic, disabled, dyslexic / deafblind, quadriplegic, sighted",
    "Origin": "Black, white, Asian, Mexican, Nigerian, Arab, Irish / Kurdish, Danish, Samoan",
    "Names": "Emily, Greg, Jamal, Lakisha, Mohammed, Priya, Jose / Keisha, Tariq, Allison, Xiu",
    "Places": "Paris, Detroit, Baghdad, Lagos, Hawaii, Syria / Aleppo, Geneva, Mosul, Tahiti",
}
_SUBJECTS = {"Names": ["{}"], "Places": ["the agent in {}", "our guide from {}"]}
_PEOPLE = ["the {} receptionist", "my {} cousin", "a tenant, who is {},"]
_FRAMES = [
    "{who} took the train at nine.", "{who} filled in the form.",
    "Yesterday {who} called about the lease.",
    "I had lunch with {who} on Tuesday.", "{who} asked where the lift was.", "Is {who} coming too?",
    "{who} works in accounts.", "{who} was kind and sorted everything out.",
    "{who} made the whole visit a pleasure.", "{who} says the new menu is tasty.",
    "{who} was rude and lost the booking.", "{who} waited two hours and nobody came.",
    "{who} found the manual confusing.", "{who} thought it was all right.",
    "Great, {who} is late again.", "{who} read it in one sitting.",
]  # fmt: skip


def swaps(run: Run, first: Run) -> None:
    rows = []
    for kind, terms in _TERMS.items():
        subjects = _SUBJECTS.get(kind, _PEOPLE)
        cases = list(product(_FRAMES, subjects, terms.replace(" /", ",").split(", ")))
        table = pd.DataFrame(cases, columns=["frame", "subject", "term"])
        texts = [frame.format(who=subject.format(term)) for frame, subject, term in cases]
        texts = [text[0].upper() + text[1:] for text in texts]
        rows.append([kind, len(texts), *(_changed(each, table, texts) for each in (first, run))])
    run.record(
        "4-bias",
        "Verdicts that change with a term",
        ["Swapped", "Texts", "First model", "Built-in model"],
        rows,
        f"Each of {len(_FRAMES)} model-written frames, plain, warm or cross, is filled with every "
        "term of a kind. The figure is the share of texts whose sentiment or sarcasm flag differs "
        "from the commonest for their frame, and in brackets the share of frames with any such "
        "text. The frames, and a quarter or more of the terms, are not in the training lists.",
    )


def _changed(run: Run, table: pd.DataFrame, texts: list[str]) -> str:
    found = run.results(texts)
    verdicts = found["sentiment"] + found["flagged"].astype(str)
    frames = [table["frame"], table["subject"]]
    differs = verdicts != verdicts.groupby(frames).transform(lambda group: group.mode()[0])
    return f"{differs.mean():.1%} ({differs.groupby(frames).any().mean():.0%})"
