"""Find HTML, forum codes and Markdown's links in a text.

An HTML parser would not do: selectolax and lxml give no offsets, and any parser takes "<sigh>",
"List<int>" and "a<b and c>d" for tags.
"""

from collections.abc import Iterator
from typing import NamedTuple

import regex

_BLOCKS = """address article aside blockquote body caption center dd div dl dt figcaption figure
    footer form h1 h2 h3 h4 h5 h6 head header hr html li main nav ol p pre section table tbody td
    tfoot th thead title tr ul list quote"""
# Not s, since </s> marks sarcasm.
_INLINE = """a abbr b big br cite code del em font i img ins kbd mark meta small span strike strong
    sub sup tt u wbr"""
_IS_BLOCK = frozenset(_BLOCKS.split())
_KNOWN = "|".join(f"{_BLOCKS} {_INLINE}".split())
_ATTRIBUTE = r"""\s++[\w:-]++ \s*+=\s*+ (?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++)"""
_MARKUP = regex.compile(
    rf"""(?=[<&!\[])(?:
      <(?P<hidden>style|script|head)\b[^<>]*+> (?:(?!<(?P=hidden)\b).)*? </(?P=hidden)\s*>
    | <!--(?:(?!<!--).)*?--> | <!doctype[^<>]*+> | <\?xml[^<>]*+>
    | <(?P<name>[a-z][\w:-]*+) (?:\s++[\w-]++(?!\s*=))*+ {_ATTRIBUTE}
      (?:{_ATTRIBUTE}|\s++[\w-]++)*+ \s*+/?>
    | (?:<|&lt;) (?P<close>/)? (?P<name>{_KNOWN}|[a-z]:[a-z]++) \s*+/? (?:>|&gt;)
    | \[ (?P<close>/)? (?P<name>b|i|u|url|img|color|size|list|quote) (?:=[^\[\]\n]*+)? \]
    | \[ (?:cid|image): [^\[\]\n]*+ \]
    | !?\[ (?P<label>[^\[\]\n]*+) \]\( https?://[^\s()]++ \) )""",
    regex.VERBOSE | regex.IGNORECASE | regex.DOTALL,
)


class Tag(NamedTuple):
    """A piece of markup."""

    start: int
    end: int
    reads_as: str = ""
    """Nothing, a line break or a blank line."""
    quote_depth: int = 0
    """1 if it opens a quotation, and -1 if it closes one."""


def find_markup(text: str) -> Iterator[Tag]:
    """Every piece of markup, in order.

    >>> [tag[:3] for tag in find_markup("<p>I <3 <b>it</b>")]
    [(0, 3, '\\n\\n'), (8, 11, ''), (13, 17, '')]
    """
    for match in _MARKUP.finditer(text):
        if match["label"] is not None:
            yield Tag(match.start(), match.start("label"))
            yield Tag(match.end("label"), match.end())
            continue
        name = (match["name"] or "").lower()
        reads_as = "\n\n" if name in _IS_BLOCK else {"br": "\n", "img": " "}.get(name, "")
        depth = name.endswith("quote") * (-1 if match["close"] else 1)
        yield Tag(match.start(), match.end(), reads_as, depth)
