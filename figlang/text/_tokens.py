"""What counts as a token, in tweets as in prose."""

import re
from enum import IntEnum

import regex

from figlang._arrays import IntArray, lengths


class Kind(IntEnum):
    """The kind of a token."""

    WORD = 0
    HASHTAG = 1
    NUMBER = 2
    MENTION = 3
    URL = 4
    """A web or email address."""
    EMOJI = 5
    EMOTICON = 6
    PUNCTUATION = 7
    """Any other symbol, or a run of one."""


STAND_INS = {Kind.URL: "http", Kind.MENTION: "@user"}
"""What a model reads in place of an address or a user's name, so that neither moves its scores."""

_ABBREVIATIONS = "mr|mrs|ms|dr|prof|st|mt|sr|jr|vs|approx|dept|capt|lt|sgt|col|rev|cf|fig"
_PICTURE = r"\p{Extended_Pictographic}[\ufe0e\ufe0f\p{Emoji_Modifier}\U000e0020-\U000e007f]{0,8}"

# In order of precedence. A repeat that can fail after a long scan is bounded, to stay linear.
_PATTERNS = {
    Kind.URL: r"""
        (?i: (?:https?://|www\.) [^\s<>"\p{Extended_Pictographic}]* [\w/=]
           | \w[\w.+-]{0,63} @ [\w-]{1,63} (?:\.[a-z][\w-]{1,62}){1,4} )
        | \w[\w-]{0,62} (?:\.[\w-]{1,63}){0,3} \.(?:com|org|net|gov|edu|io|co\.uk|ly)\b
          (?:/[\w/.?=&%-]*\w)?
    """,
    Kind.EMOJI: rf"""
        \p{{Regional_Indicator}}{{1,2}} | [\d\#*]\ufe0f?\u20e3
        | {_PICTURE} (?:\u200d{_PICTURE}){{0,8}}
    """,
    Kind.MENTION: r"(?<!\w) @\w+",
    Kind.HASHTAG: r"\# \d{0,8} \p{L} \w*",
    Kind.EMOTICON: r"""
        (?: >?[:;=] ['^o-]? (?:\){1,9}|\({1,9}|D{1,9}|[Pp\]\[|*/\\]) | (?<!\w) [:;=]-?[Oo3Ss$@]
          | </?3{1,9} | (?<!\S) (?: [()]'?-?[:;=] | [xX]D{1,9} | D: | \\o/ )
          | [\^>-] (?:_{1,9}|\.) [\^<-] | \^\^ | [oO0T;][_][oO0T;] ) (?![\w/])
    """,
    Kind.NUMBER: r"\d++ (?:[.,:/]\d++)*+ (?!'?\p{L})| \d++ (?:[.,:/]\d++)++",
    # An abbreviation keeps its stop, and so does a middle initial: John F. Kennedy.
    Kind.WORD: rf"""
        (?i:{_ABBREVIATIONS})\. (?!\.) | (?:[A-Za-z]\.){{2,6}} (?!\w)
        | (?<=\b\p{{Lu}}\p{{Ll}}{{0,12}}\.?\s{{1,9}}) [A-HJ-Z]\. (?=\s{{1,9}}\p{{Lu}})
        | [\p{{L}}\p{{N}}] [\p{{L}}\p{{N}}\p{{M}}]* (?: (?:'|\*{{1,4}}) \p{{L}}+ )*
    """,
    Kind.PUNCTUATION: r"[.!?…]+ | -+ | \*+ | \S",
}
_PLAIN_WORD = r"(?![xX]D)[A-Za-z]++(?=[\s,!?]|\.\s(?<=[a-z]{7}\.\s))"
_TOKEN = regex.compile(
    rf"(?=\S)({_PLAIN_WORD}|{'|'.join(_PATTERNS.values())})",
    regex.VERBOSE,
)
_KIND = regex.compile(
    "|".join(f"(?P<{kind.name}>{pattern})" for kind, pattern in _PATTERNS.items()), regex.VERBOSE
)


def split_tokens(text: str) -> tuple[list[str], IntArray, IntArray]:
    """Every token of a text, with where each starts and ends. No token holds white space."""
    parts = _TOKEN.split(text)  # gaps and tokens alternate
    edges = lengths(parts).cumsum()
    return parts[1::2], edges[:-1:2], edges[1::2]


def kind_of(token: str) -> Kind:
    """Tell what kind of token a string is.

    Parameters
    ----------
    token : str

    Returns
    -------
    Kind

    Examples
    --------
    >>> kind_of(":-)").name
    'EMOTICON'
    """
    if token.isalpha() and token[1:2] != "D":  # but for xD
        return Kind.WORD
    match = _KIND.fullmatch(token)
    return Kind[match.lastgroup] if match and match.lastgroup else Kind.WORD


def shorten_repeats(text: str, most: int, of: str = ".") -> str:
    """Cut down each run of one character, as in a stretched word.

    Parameters
    ----------
    text : str
    most : int
        The longest run to leave.
    of : str, default="."
        A regular expression for the characters that this applies to.

    Returns
    -------
    str

    Examples
    --------
    >>> shorten_repeats("sooooo 10000", 2, of="[a-z]")
    'soo 10000'
    """
    return re.sub(rf"({of})\1{{{most},}}", r"\1" * most, text)
