"""Find the quoted replies, signatures and footers of a message.

mail-parser-reply would not do: it gives no offsets, and it drops all that follows a line starting
with "Thanks," or "All the best", as reviews often do.
"""

from collections.abc import Iterator
from functools import cache, partial

import regex

# Compiled when first needed, since most texts need none.
_compiled = cache(partial(regex.compile, flags=regex.VERBOSE | regex.MULTILINE | regex.IGNORECASE))
_LINE_START = r"^[^\S\n]*+"
_LINE_END = r"[^\S\n]*+$"
_BLANK_LINE = r"\n[^\S\n]*+\n"

# Not ">:(", ">_<" or "> 5 stars".
_MARK = r"(?:>|&gt;)(?![:;=_.<]|[ ]?[$£€]?\d)"
_MARKS = rf"{_LINE_START} {_MARK} (?:[ ]?(?:>|&gt;))*+"
_QUOTED_LINES = rf"""(?:^.{{1,200}}\b(?:wrote|writes|said): (?:[^\S\n]*+\n){{1,9}}+)?
    (?:{_LINE_START} {_MARK} .*+ \n?)++"""
_FIELD = r"\**(?:From|Sent|Date|To|Cc|Subject):"
_OWN_HEADER = rf"(?:\s*+{_FIELD}.*+)*+"
_EARLIER_MESSAGE = rf"""(?<!-) -{{2,}}+ [ ]? (?:Original|Forwarded)[ ]message [ ]? -{{2,}}
    | {_LINE_START} Begin[ ]forwarded[ ]message:
    | {_LINE_START} (?:_{{10,}}+\s++)? \**From:.*+ \n\s*+ {_FIELD}
    | (?P<wrote> \b(?-i:On)[ ] (?=[^\n]{{0,30}}\d)
      (?=[\s\S]{{0,120}}(?:\d:\d\d|@)|(?<={_LINE_START}...)[^\n]{{0,120}}wrote:{_LINE_END})
      (?:(?!{_BLANK_LINE}|\b(?-i:On)[ ])[\s\S]){{6,200}}? (?<!\b(?:I|we|he|she|they))\swrote: )"""
_THEN_QUOTED = rf"[^\S\n]*+\n\s*+{_MARK}"

_SIGN_OFF = r"""(?:with[ ])? (?:(?:kind|kindest|best|warm|warmest)[ ])? regards | respectfully
    | (?:yours[ ])? (?:sincerely|faithfully) | yours(?:[ ]truly)? | sincerely[ ]yours | cheers
    | (?:best|warm)[ ]wishes | all[ ]the[ ]best | best(?=,|\s*$) | thank[ ]you
    | (?:many[ ])? thanks (?:[ ](?:and|&)[ ]regards)?"""
_NAME = r"(?-i:\p{Lu}[\p{L}.'’-]*+) (?:,?[ ](?-i:\p{Lu}[\p{L}.'’-]*+)){0,3}"
# A name's own block is a signature whatever it says; further blocks only if they hold no sentence.
_NOT_PS = r"(?!P\.?[ ]?S\b)"
_BLOCK = rf"""(?:\n [^\S\n]*+ {_NOT_PS} \S.{{0,99}}$){{0,8}}
    (?:\n\s*+ {_NOT_PS} (?-i:[^\p{{Ll}}\s]) (?:\S*+(?:[^\S\n]++\S++){{0,7}}) (?<![.!?])
       (?<!(?-i:[ ]\p{{Ll}}{{1,20}})) {_LINE_END}){{0,12}}"""
_SIGNATURE = rf"""{_LINE_START}
      (?: (?:{_SIGN_OFF}) (?:,\s*+|[.!]?[^\S\n]*+\n\s*+) {_NAME}
        | --[ ]?\r?$ (?:\n [^\S\n]*+ {_NOT_PS} \S.*+){{0,8}}+ )
      {_LINE_END} {_BLOCK}"""
_MESSAGE = r"(?:e-?mail|message|communication|transmission)"
_FOOTER = rf"""\b (?-i:Sent[ ]from|Get) [ ] (?:my[ ])?
      (?:iPhone|iPad|Android|BlackBerry|Samsung|Galaxy|Outlook|Yahoo[ ]Mail|Mail[ ]for|mobile|phone)
      (?:[ ][\w-]++){{0,4}} \.? {_LINE_END}
    | (?<=^[^\S\n]{{0,40}}|[.!?][ ])
      (?: (?:confidentiality[ ]notice|disclaimer|caution|notice):\s++ )?
      (?: (?<=\n\s{{0,9}}(?-i:NOTICE|DISCLAIMER|Disclaimer):\s{{1,9}})
          (?=[^\n]{{0,300}}\b(?:sender|recipient|addressee))
        | (?:This|The[ ](?:information|contents?)[\w\s]{{1,20}}?this) \s+ {_MESSAGE}
          [^.!?]{{0,120}}?
          (?: (?:is|are|be|contains?) \s+ (?:strictly\s+|private\s+and\s+)?
              (?:confidential|privileged)
            | intended\s+(?:solely|only|exclusively) | originated\s+from\s+outside )
        | If\s+you\s+ (?:are\s+not\s+the\s+intended\s+recipient
                      |(?:have\s+)?received\s+this\s+{_MESSAGE}\s+in\s+error)
        | Please\s+consider\s+the\s+environment\s+before\s+printing
        | You\s+(?:are\s+receiving|received)\s+this\s+{_MESSAGE}\s+because )
      (?:(?!{_BLANK_LINE})[\s\S])*+"""
_FOOTER_CUES = (
    "sent from",
    "get outlook",
    "mail",
    "this message",
    "recipient",
    "sender",
    "intended",
    "confidential",
)
_WORDS_BEFORE_SIGNATURE = 3  # in "Hi Sam, / Thanks! / Jo", the thanks are the message


def may_be_mail(text: str) -> bool:
    """A quick check, which most texts fail, that there could be anything to find."""
    return "\n" in text or "wrote:" in text or "--" in text or _may_have_footer(text)


def _may_have_footer(text: str) -> bool:
    lower = text.lower()
    return any(map(lower.__contains__, _FOOTER_CUES))


def find_quotes(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each quotation from another message. They may overlap."""
    if "\n" in text and (">" in text or "&gt;" in text):
        yield from (match.span() for match in _compiled(_QUOTED_LINES).finditer(text))
    if not any(cue in text for cue in ("wrote:", "From:", "--", "message:")):
        return
    own_header = _compiled(_OWN_HEADER).match(text)
    for match in _compiled(_EARLIER_MESSAGE).finditer(text, own_header.end() if own_header else 0):
        if match["wrote"] and _compiled(_THEN_QUOTED).match(text, match.end()):
            yield match.span()  # the writer may answer below, or between the quoted lines
        else:
            yield match.start(), len(text)
            return


def find_quote_marks(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of the marks that open each quoted line."""
    return (match.span() for match in _compiled(_MARKS).finditer(text))


def find_signatures(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each signature and footer. They may overlap."""
    if "\n" in text:
        for match in _compiled(_SIGNATURE).finditer(text):
            before = text[max(match.start() - 200, 0) : match.start()]
            if len(before.split()) >= _WORDS_BEFORE_SIGNATURE or match[0].strip().startswith("--"):
                yield match.span()
    if _may_have_footer(text):
        yield from (match.span() for match in _compiled(_FOOTER).finditer(text))
