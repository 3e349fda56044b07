from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from figlang.errors import InputError
from figlang.text import TokenBatch


def read(text, cleaning="own_words"):
    batch = TokenBatch([text], cleaning)
    return " ".join(batch.forms[form] for form in batch.ids)


def ignored(text):
    parts = TokenBatch([text]).ignored.get(0, [])
    return [(text[start:end], kind) for start, end, kind in parts]


OWN = "It works at last"
QUOTES = [
    "On Mon, 4 May 2026 at 10:15, Help <h@example.org> wrote:\n> It is broken.\n> Sorry.",
    "On 4 May 2026, Jo Bloggs\n<jo@example.org> wrote:\n\nIt is broken.",
    "On 4 May 2026, Jo wrote:\nIt is broken.",
    "-----Original Message-----\nIt is broken.",
    "---------- Forwarded message ---------\nIt is broken.",
    "________________________________\nFrom: Jo\nSent: Friday\n\nIt is broken.\n\nRegards,\nJo",
    "Jo wrote:\n> It is broken.\n>\n>> Is it?",
    "&gt; It is broken.",
    '<blockquote class="x"><p>It is broken.</p></blockquote>',
    "[quote=Jo]It is broken.[/quote]",
]
SIGNATURES = [
    "Best wishes,\nJo Bloggs\nChief of Delight | Acme\nWe adore our customers!",
    "Thanks,\n\nJo\n\nAcme Ltd\n+44 20 7946 0000",
    "Regards, Jo",
    "-- \nJo, lover of fine things",
    "--\n" + "We accept no liability for anything at all, " * 3 + "ever.",
    "NOTICE: Mail can go astray, and the sender is not to blame.",
    "Sent from my iPhone",
    "This e-mail and any attachments are confidential. Misuse is\nforbidden and unlawful.",
    "If you have received this message in error, destroy it.",
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("part", QUOTES + SIGNATURES)
def test_quotes_and_signatures_are_left_out(part, newline):
    kind = "quote" if part in QUOTES else "signature"
    part = part.replace("\n", newline)
    text = OWN + 2 * newline + part
    assert (read(text), ignored(text)) == (OWN, [(part, kind)])
    assert len(read(text, "whole_text")) > len(OWN)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('<div class="bad" hidden><b>Fi</b>ne<br/>lamp</div>', "Fine lamp"),
        ("<style>.awful{top:0}</style><!-- bad -->Fine&lt;br&gt;lamp<o:p></o:p>", "Fine lamp"),
        ("[b]Fine[/b] [lamp](https://example.org/awful)", "Fine lamp"),
        ("On 4 May, 9:10, Jo wrote:\n> Broken?\nNo\n> Late?\nYes", "No Yes"),
        ("Fine now. On Mon, 4 May at 9:10, Jo wrote: it is broken", "Fine now ."),
        ("<p>It works now</p><p>Regards,<br>Jo<br>Happy Ltd</p>", "It works now"),
        ("It is here now\n\nThanks,\nJo\nPS it leaks", "It is here now PS it leaks"),
        ("It is here now\n\nThanks,\nJo\n\nOh and it leaks", "It is here now Oh and it leaks"),
        ("> All of it\n> is quoted", "All of it is quoted"),
        ("Sent from my iPad", "Sent from my iPad"),
        ("wonâ€™t, cafÃ©, don‚Äôt, itÃ¢â‚¬â„¢s ðŸ˜€ðŸ˜€", "won't , café , don't , it's 😀 😀"),
        ("ship it :rocket::+1::skin-tone-2: :nonesuch:", "ship it 🚀 👍 : nonesuch :"),
        *((text, "") for text in ["[Deleted]", " #REF! ", "<image omitted>", "<p>N/A</p>", "<br>"]),
        *((text, "") for text in ["(post hidden by an admin)", "{{ user.reply }}", "${text}"]),
    ],
)
def test_what_is_read(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "I <3 it <sigh> and List<int> if a<b and c>d </s>",
        "Awful\n>:( never again\n> 5 hours late",
        "Thanks, but it broke.\nAll the best parts are missing.\n- cheap\n- flimsy",
        "Hi Sam,\nThanks!\nJo",
        "On 3 May I wrote:\nplease refund me. Nobody did.",
        "Disclaimer: I got it free. Warning: the mail app crashes.",
        "At 10:100:20 call std::thread::spawn. NA, null, None. São Tomé, Âme, “café”",
        "The post was [deleted] by the mods",
        "My review was deleted!",
    ],
)
def test_look_alikes_are_read_as_they_stand(text):
    assert (read(text), ignored(text)) == (read(text, "minimal"), [])


def test_a_mail_with_its_own_header_loses_only_the_earlier_one():
    text = "From: Jo\nTo: Al\n\nFine.\n\nFrom: Al\nTo: Jo\n\nBad."
    assert ignored(text) == [("From: Al\nTo: Jo\n\nBad.", "quote")]


def test_blocks_end_sentences_and_offsets_hold():
    text = "<li>isnâ€™t <i>bad</i></li><li>:tada:ðŸ˜€ðŸ˜€</li>"
    batch = TokenBatch(["<p>", text])
    spans = [text[start:end] for start, end in zip(batch.starts, batch.ends, strict=True)]
    assert spans == ["isnâ€™t", "bad", ":tada:", "ðŸ˜€", "ðŸ˜€"]
    assert batch.sentence_bounds.tolist() == [0, 2, 5]


def test_minimal_cleaning_sets_nothing_aside():
    assert read("<b>:tada:", "minimal") == "< b > : tada :"
    with pytest.raises(InputError, match="own_words"):
        TokenBatch([], "none")


PIECES = ["<p>", "</b>", "<blockquote>", "</blockquote>", "\n", "> ", "\n-- \n", "ok ", "Regards,"]
PIECES += ["Jo", ":tada:", ":", "ðŸ˜€", "Ã", "&amp;", "\u200b", "[removed]", "<!--", "-->"]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@given(st.lists(texts, max_size=4))
def test_each_text_is_read_alone_and_no_token_starts_in_an_ignored_part(many):
    def rows(batch):
        columns = zip(batch.ids, batch.starts, batch.ends, strict=True)
        return [(batch.forms[form], start, end) for form, start, end in columns]

    alone = [TokenBatch([text]) for text in many]
    assert rows(TokenBatch(many)) == [row for batch in alone for row in rows(batch)]
    for batch in alone:
        parts = batch.ignored.get(0, [])
        assert all(one.end <= other.start for one, other in pairwise(parts))
        assert not any(start <= at < end for at in batch.starts for start, end, _ in parts)


def test_emptied_texts_have_no_tokens():
    batch = TokenBatch(["One. Two.", "Drei. Vier.", "Five"]).emptied(np.array([False, True, False]))
    assert [batch.forms[form] for form in batch.ids] == ["One", ".", "Two", ".", "Five"]
    assert batch.text_sentence_bounds.tolist() == [0, 2, 2, 3]
