"""What the grammar finds, and the helpers that its parts share."""

import datetime
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

LOOK_BACK = 60
"""How many characters before a value may decide what it is. A bound keeps the time linear."""


class Incomplete(NamedTuple):
    """Why a number has no full value, and the parts of a date that are known (0 for the others)."""

    reason: str
    year: int = 0
    month: int = 0
    day: int = 0


@dataclass(slots=True)
class Value:
    """A number, date or period at `start:end` of a sentence."""

    start: int
    end: int
    type: str
    words: tuple[str, ...] = ()
    """The plain words that stand for it; none for a cardinal, which keeps its own."""
    date: datetime.date | None = None
    period: tuple[int, int] | None = None
    quantity: float | None = None
    incomplete: Incomplete | None = None
    notes: tuple[str, ...] = ()
    prob: float = 0.99
    """The prior probability of this reading."""


def any_of(words: str | Iterable[str]) -> str:
    """A pattern for any one of `words`, longest first. A string is split at its spaces.

    >>> any_of("six sixty")
    '(?:sixty|six)'
    """
    choices = words.split() if isinstance(words, str) else words
    return f"(?:{'|'.join(sorted(choices, key=len, reverse=True))})"


def word_set(words: str) -> frozenset[str]:
    """The words of a string that lists them."""
    return frozenset(words.split())


def lower(text: str) -> str:
    """Lower case with every character in its place: only the dotted capital I would become two."""
    return text.replace("İ", "I").lower()


def before(pattern: re.Pattern[str], text: str, position: int) -> re.Match[str] | None:
    """Match `pattern`, which ends in `$`, against the text just before `position`."""
    return pattern.search(text, max(0, position - LOOK_BACK), position)


START = r"(?<![a-z0-9])"
END = r"(?![a-z0-9])"

_PART = any_of(
    "section article clause paragraph subsection schedule exhibit annex appendix attachment item rule page"
    " chapter part version release table figure suite unit room floor box form"
)
_RECORD = any_of(
    "order invoice account acct reference ref serial policy patent case docket file model sku lot batch code"
    " id number no nr po tel telephone phone fax regulation directive iso standard act registration"
)
PART = re.compile(rf"{START}{_PART}s? $")
REFERENCE = re.compile(rf"(?:{START}(?:{_PART}s?|{_RECORD}\.?:?)|[#§])\s?$")
"""What makes the next number a name: "Section 3.1.12", "purchase order 11-04-2018"."""
