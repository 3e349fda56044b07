import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from figlang.errors import InputError
from figlang.idioms import Idiom, IdiomMatcher
from figlang.text import TokenBatch

MATCHER = IdiomMatcher()


def found(text, matcher=MATCHER):
    return [(text[span.start : span.end], span.idiom) for span in matcher.find(text)]


@pytest.mark.parametrize(
    ("marked", "idiom"),
    [
        ("She [spilt the beans].", "spill the beans"),
        ("Then [the beans were spilled] by Jo.", "spill the beans"),
        ("[The beans have finally been spilt].", "spill the beans"),
        ("STOP [SPILLING THE BEANS]", "spill the beans"),
        ("Go on, [spill all the beans].", "spill the beans"),
        ("They [put the new manager in her place].", "put someone in their place"),
        ("He's [pulling Sam's leg].", "pull someone's leg"),
        ("He’s [pulling the new boy’s leg].", "pull someone's leg"),
        ("He was [pulling Sam 's leg] .", "pull someone's leg"),
        ("He was [pulling the boys' legs].", "pull someone's leg"),
        ("We were [taken for a ride].", "take someone for a ride"),
        ("They [took @sam for a ride]", "take someone for a ride"),
        ("They [jumped on the latest fitness bandwagon].", "jump on the bandwagon"),
        ("She [let down her hair].", "let one's hair down"),
        ("A [run of the mill] phone", "run-of-the-mill"),
        ("An [over-the-top] ending", "over the top"),
        ("I [shot myself in the foot].", "shoot oneself in the foot"),
        ("Those are his [true colours].", "true colors"),
        ("[The sky is the limit].", "the sky's the limit"),
        ("Well, [life's too short].", "life is too short"),
        ("Caf&eacute; &amp; tea: [safe &amp; sound]", "safe and sound"),
        ("It's the [icing on the cake].", "icing on the cake"),
        ("The deal is [in the bag].", "in the bag"),
        ("We [bit off more than we could chew].", "bite off more than one can chew"),
        ("It [bit off more than the council can chew].", "bite off more than one can chew"),
        ("She [gave as good as she got].", "give as good as one gets"),
        ("You should [quit while you're ahead].", "quit while one is ahead"),
        ("They [kicked him when he was down].", "kick someone when they are down"),
        ("He never [looked before he leapt].", "look before you leap"),
        ("Then [all hell will break loose].", "all hell breaks loose"),
        ("We argued [till the cows came home].", "till the cows come home"),
        ("[No stone was left unturned].", "leave no stone unturned"),
        ("It [fits you like a glove].", "fit like a glove"),
        ("They [stand a good chance] of winning.", "stand a chance"),
        ("I was [over the\nmoon].", "over the moon"),
    ],
)
def test_an_idiom_is_found_with_its_exact_span(marked, idiom):
    span = marked[marked.index("[") + 1 : marked.index("]")]
    assert found(marked.replace("[", "").replace("]", "")) == [(span, idiom)]


@pytest.mark.parametrize(
    "text",
    [
        "Don't spill the coffee. The beans were dear.",
        "They spill\n\nthe beans are here",
        "If you spill, the beans burn.",
        "We hit a new road.",
        "The pony gave an impatient toss of its mane.",
        "I have not eaten for two days.",
        "We flew over the moon-shaped lake.",
        "Thanks so much for the tea.",
        "We should head on down.",
        "I really love Bad Blood, that song.",
        "Look at the party over there.",
        "",
        "' - #",
        None,
    ],
)
def test_chance_sequences_are_not_idioms(text):
    assert MATCHER.find(text) == []


def test_only_the_longest_of_overlapping_idioms_counts():
    matcher = IdiomMatcher([Idiom("on the cake"), Idiom("icing on the cake"), Idiom("the icing")])
    assert found("It's the icing on the cake", matcher) == [("icing on the cake",) * 2]


def test_loose_matching_takes_more_liberties():
    road = Idiom("hit the road")
    assert found("We hit a bumpy road", IdiomMatcher(road)) == []
    assert found("We hit a bumpy road", IdiomMatcher(road, loose=True))[0][0] == "hit a bumpy road"


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("He is not exactly over the moon", True),
        ("I don’t think she is over the moon", True),
        ("The beans were never spilled", True),
        ("It was no piece of cake", True),
        ("He is over the moon", False),
        ("Not bad, I am over the moon", False),
        ("I'm not. Over the moon now", False),
        ("He is not only over the moon", False),
        ("I have never been so over the moon", False),
        ("It wasn't my cup of tea", False),  # the idiom holds this negation
    ],
)
def test_negation(text, negated):
    assert [span.negated for span in MATCHER.find(text)] == [negated]


def test_a_batch_numbers_its_tokens_throughout():
    batch = TokenBatch(["Hi there", "", "He half-spilled it, then spilled all the beans"])
    (match,) = MATCHER.match(batch)
    assert (match.text_index, match.tokens, match.keywords) == (2, range(9, 13), (9, 12))
    assert match.span(batch).text == "spilled all the beans"
    assert MATCHER.match(TokenBatch([])) == []


def test_a_match_never_runs_into_the_next_text():
    assert MATCHER.match(TokenBatch(["I was over the", "moon"])) == []


def test_the_end_of_a_long_text_is_read():
    text = "and the parcel came " * 5000 + "out of the blue"
    assert found(text) == [("out of the blue",) * 2]


def test_threads_and_pickles_agree_with_the_original():
    texts = ["She spilt the beans", "We bit the bullet", "Nothing here"] * 20
    matcher = IdiomMatcher([Idiom("spill the beans"), Idiom("bite the bullet")], loose=True)
    expected = [[text[text.index(" ") + 1 :]] if "the" in text else [] for text in texts]
    for copy in matcher, pickle.loads(pickle.dumps(matcher)), pickle.loads(pickle.dumps(MATCHER)):
        with ThreadPoolExecutor(4) as pool:
            assert [[s.text for s in spans] for spans in pool.map(copy.find, texts)] == expected


def test_a_list_is_not_one_text():
    with pytest.raises(InputError, match="one text"):
        MATCHER.find(["over the moon"])


def test_matching_imports_nothing_heavy():
    program = (
        "import sys; from figlang.idioms import IdiomMatcher; IdiomMatcher().find('over the moon');"
        "print([name for name in ('pandas', 'nltk', 'sklearn', 'scipy') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
