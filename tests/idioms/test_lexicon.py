import re
from importlib.resources import files

import pytest

from figlang.errors import InputError
from figlang.idioms import Idiom, IdiomMatcher, load_idioms
from figlang.text import TokenBatch

HEADER = "idiom,meaning,positive,negative,other,pattern\n"


def write(tmp_path, content):
    path = tmp_path / "mine.csv"
    path.write_text(content, "utf-8")
    return path


def test_the_built_in_file_passes_the_checks_on_a_users_file():
    idioms = load_idioms()
    assert idioms == load_idioms(str(files("figlang.lexicons") / "idioms.csv"))
    assert len(idioms) >= 4000
    assert all(idiom.meaning and not re.search(r"[()/|=^$]", idiom.name) for idiom in idioms)


def test_each_built_in_name_without_a_pattern_is_found_in_its_own_words():
    fillers = {"someone's": "her", "one's": "his", "someone": "him", "something": "it"}
    fillers |= {"oneself": "himself"}
    idioms = [idiom for idiom in load_idioms() if not idiom.pattern]
    texts = [" ".join(fillers.get(word, word) for word in idiom.name.split()) for idiom in idioms]
    found = {match.text_index for match in IdiomMatcher().match(TokenBatch(texts))}
    assert [text for index, text in enumerate(texts) if index not in found] == []


def test_a_csv_adds_and_replaces(tmp_path):
    path = write(
        tmp_path, "\ufeffIdiom,positive,negative\nOver the Moon,1,3\n\nfeed the kraken,,\n"
    )
    spans = IdiomMatcher(["builtin", path]).find("Over the moon, we fed the kraken out of the blue")
    assert [(span.idiom, span.triple) for span in spans[:2]] == [
        ("Over the Moon", (0.25, 0.75, 0.0)),
        ("feed the kraken", (0.0, 0.0, 1.0)),
    ]
    assert spans[2].idiom == "out of the blue"


@pytest.mark.parametrize("cells", ["0.25,0,", "25%,,", "25%,0%,75%", "1,0,3"])
def test_a_triple_is_read_as_people_write_it(tmp_path, cells):
    path = write(tmp_path, f"idiom,positive,negative,other,,\nfine day,{cells},,\n")
    assert load_idioms(path)[0].triple == (0.25, 0, 0.75)


def test_an_idiom_objects_votes_become_shares():
    assert load_idioms(Idiom("fine day", triple=(3, 1, 0)))[0].triple == (0.75, 0.25, 0)


def test_a_dictionarys_abbreviations_are_slots():
    matcher = IdiomMatcher([Idiom("feed sb's yak"), Idiom("give sth the gronk")])
    found = matcher.find("I fed his yak. They gave the plan the gronk.")
    assert [span.text for span in found] == ["fed his yak", "gave the plan the gronk"]


def test_an_empty_lexicon_finds_nothing(tmp_path):
    assert IdiomMatcher(write(tmp_path, HEADER)).find("over the moon") == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEADER + "fine day\nbad day,,,,,bad (day\n", r"mine.csv, line 3: The pattern 'bad \(day'"),
        (HEADER + "bad day,,lots,0,0\n", "line 2: The triple"),
        (HEADER + "bad day,,-1,2,0\n", "line 2: The triple"),
        (HEADER + "bad day,,1,nan,0\n", "line 2: The triple"),
        (HEADER + ",no name\n", "line 2: The idiom is blank"),
        (HEADER + "bad day\nBad Day\n", "line 3: 'Bad Day' is on line 2 too"),
        ("idiom\nday in, day out\n", "line 2: There are more cells"),
        ('idiom,meaning\nbad day,"woe\nfine day,joy\n', "quote that is not closed"),
        ("phrase,meaning\n", "header that has idiom"),
        ("idiom,postive\n", "header that has idiom"),
    ],
)
def test_a_faulty_file_is_reported_with_its_line(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        load_idioms(write(tmp_path, content))


def test_a_missing_file_lists_the_choices(tmp_path):
    with pytest.raises(InputError, match='"builtin", "williams", "slide"'):
        load_idioms([Idiom("bad day"), tmp_path / "absent.csv"])


@pytest.mark.parametrize(("name", "least"), [("williams", 575), ("slide", 4990)])
def test_published_lists_match(corpora, name, least):
    matcher = IdiomMatcher(name)
    assert len(matcher.idioms) >= least
    assert [span.text for span in matcher.find("They buried the hatchet.")] == [
        "buried the hatchet"
    ]
