import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score

from figlang import analyze, checking
from figlang.errors import InputError
from figlang.idioms import krippendorff_alpha

TEXTS = pd.Series(["- Debts devoured our savings.", "Jo spilled the beans today."], ["a", "b"])


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_table_goes_out_and_comes_back_sorted(tmp_path, suffix):
    path = tmp_path / f"ana.{suffix}"
    assert checking.export(analyze(TEXTS), path) == 5  # not the idiom's words
    table = pd.read_csv(path) if suffix == "csv" else pd.read_excel(path, engine="calamine")
    assert table.loc[1, ["text", "word", "machine"]].tolist() == ["a", "devoured", "yes"]
    table = table.assign(metaphor=["no", "Yes ", 0, None, "?"]).sort_values("word")
    (table.to_csv if suffix == "csv" else table.to_excel)(path, index=False)
    assert checking.read_checked(path).training_data() == (
        [["-", "Debts", "devoured", "our", "savings", "."]],
        [[-1, 0, 1, -1, 0, -1]],
    )
    with pytest.raises(InputError, match="may hold someone's checks"):
        checking.export(analyze(TEXTS), path)


def table(path, **columns):
    words = {"left": "", "word": list("abcdef"), "right": "!", "machine": list("yyyynn")}
    pd.DataFrame(words | {name: list(cells) for name, cells in columns.items()}).to_csv(path)
    return path


def test_scores_and_agreement(tmp_path):
    ana, ben, cy = "yyynyn", "yynnnn", "yn nyn"
    shared = table(tmp_path / "both.csv", metaphor_ben=ben, metaphor_cy=cy)
    checked = checking.read_checked([table(tmp_path / "ana.csv", metaphor=ana), shared])
    scores = checked.scores()
    assert scores.loc["ben"].tolist() == [6, 2 / 4, 2 / 2, 2 / 3]
    assert scores.loc["majority"].tolist() == [5, 2 / 3, 2 / 3, 2 / 3]  # c is tied
    agreement = checked.agreement()
    assert agreement.loc["ana & ben"].tolist() == pytest.approx(
        [
            6,
            4 / 6,
            cohen_kappa_score([*ana], [*ben]),
            krippendorff_alpha(zip(ana, ben, strict=True)),
        ]
    )
    assert agreement.loc["ana & ben & cy", "words"] == 5


def test_mistakes_are_named(tmp_path):
    with pytest.raises(InputError, match='"u" under "metaphor", beside the word "b"'):
        checking.read_checked(table(tmp_path / "a.csv", metaphor="yunnnn"))
    with pytest.raises(InputError, match="no verdicts"):
        checking.read_checked(table(tmp_path / "b.csv", metaphor="      "))
    with pytest.raises(InputError, match="two checkers"):
        checking.read_checked(table(tmp_path / "c.csv", metaphor="yyyyyy")).agreement()
