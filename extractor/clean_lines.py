"""A text's lines, and what a line's first and last words say about its neighbours."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


SHORT_MONTHS = word_set("jan feb mar apr jun jul aug sep sept oct nov dec")
MONTHS = SHORT_MONTHS | word_set(
    "january february march april may june july august september october november december"
)
NUMBER_WORDS = word_set(
    """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred"""
)
UNITS = word_set("day days week weeks month months year years business calendar working")
SMALL_WORDS = word_set("a an and as at by for from in into of on or per the to upon with & between")
"""Words that stay in lower case in a title."""
OPEN_WORDS = SMALL_WORDS | word_set(
    """after among any are be been before but during each either every if is its least no not shall such than
    that their these this through under unless until was were whether which will within without"""
)
"""Words that cannot end a sentence."""
REFERENCE_WORDS = word_set("section sections article articles clause clauses paragraph paragraphs")

ITEM = re.compile(r"(?:\((?:[a-zA-Z]{1,2}|[ivxIVX]{1,5}|\d{1,2})\)|(?:[a-z]|[ivx]{1,4})[.)]|[-*•·▪●◦§])\s")
"""The mark of a list item: (a), iv. or a bullet."""
LABEL = re.compile(r"[A-Z][\w'/&-]*(?: {1,2}[\w'/&().#-]+){0,4} ?:(?!\d|//)")
"""The name of a form field, with its colon."""

DAY_FIRST = re.compile(rf"(?:{'|'.join(sorted(MONTHS))})\.?,? +\d{{4}}", re.IGNORECASE)
"""The rest of a date whose day came first."""

_LINE = re.compile(r"\S(?:[^\n\f]*\S)?")
_STOP = re.compile(r"""[.!?]["')\]]*$""")
_PUNCTUATION = "\"'()[].,;:"
_PAGE_GAP = 4
"""Text made from a PDF often has nothing but this many blank lines between its pages."""


@dataclass(slots=True)
class Line:
    """A line that is not blank, without its outer spaces."""

    text: str
    start: int
    gap: int
    """The number of blank lines above it."""
    new_page: bool
    indent: int = 0

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def split_lines(text: str, page_starts: Sequence[int]) -> list[Line]:
    lines: list[Line] = []
    done = page = 0
    for match in _LINE.finditer(text):
        above = text[done : match.start()]
        gap = max(above.count("\n") - 1, 0)
        last_page, page = page, bisect_right(page_starts, match.start())
        new_page = page != last_page or "\f" in above or (gap >= _PAGE_GAP and not page_starts)
        indent = len(above) - len(above.rstrip(" "))
        lines.append(Line(match[0], match.start(), gap, new_page, indent))
        done = match.end()
    return lines


def first_word(text: str) -> str:
    return text[:40].split(None, 1)[0].strip(_PUNCTUATION).lower()


def last_word(text: str) -> str:
    """The last word in lower case, with any punctuation after it."""
    return text[-40:].rsplit(None, 1)[-1].lstrip(_PUNCTUATION).lower()


def has_stop(text: str) -> bool:
    return _STOP.search(text[-6:]) is not None


def is_title(text: str) -> bool:
    """Whether the text is short and has capitals where a title has them."""
    if len(text) > 120:
        return False
    return all(not word[0].islower() or word in SMALL_WORDS for word in text.split())


def is_prose(text: str) -> bool:
    """Whether the text ends in running words, as against a title, a name or a form field."""
    words = text[-100:].split()
    if text.isupper():
        return len(words) >= 6 and sum(word.lower() in OPEN_WORDS for word in words) >= 2
    if len(text) < 100 and LABEL.match(text):
        return False
    lower = [word for word in words if word.islower()]
    return len(words) >= 4 and len(lower) >= 2 and not SMALL_WORDS.issuperset(lower)


def ends_open(text: str) -> bool:
    """Whether a sentence cannot end here: after a comma, "of", a month's name and the like."""
    word = last_word(text)
    if text[-1] in ",(" or word.rstrip(".") in SHORT_MONTHS:
        return True
    if word == "a":  # "Exhibit A" is complete.
        return text[-1] == "a" or is_prose(text)
    if word in NUMBER_WORDS:  # So is "ARTICLE ONE".
        return text[-len(word)].islower() or is_prose(text)
    return word in OPEN_WORDS or word in MONTHS or word in REFERENCE_WORDS


def starts_lower(text: str) -> bool:
    """Whether a sentence cannot begin here."""
    return (text[0].islower() or text[0] in ",;)") and not ITEM.match(text)


def starts_with_value(text: str) -> bool:
    """Whether the text begins with a date, a number, a blank or a redaction."""
    word = first_word(text).split("-")[0]
    return text[0] in "[_$" or word[:1].isdigit() or word in MONTHS or word in NUMBER_WORDS
