"""Mend words that were split at a line's end."""

import re
from functools import cached_property

from .clean_lines import MONTHS, NUMBER_WORDS, UNITS, word_set

_RAISED_ENDING = r"(?: ?(?:t h|s t|n d|r d)| (?:th|st|nd|rd))\b"
INNER_BREAK = re.compile(rf"[-0-9](?:(?<=\w-) (?=\w)|(?<=\d){_RAISED_ENDING})")
"""A split whose line end has become a space ("Febru- ary"), or a raised ending that came apart ("27t h")."""

_KNOWN = MONTHS | NUMBER_WORDS | UNITS | word_set("today anniversary thereto hereto thereof hereof")
_FIRST_PARTS = NUMBER_WORDS | word_set("non self then first second third half year month day to by and of")
_LAST_PARTS = word_set("year years month months day days week term party current to based up of")
_ENDINGS = word_set("teen teenth ty tieth th ly ant ants ancy der ders ure less withstanding fore gether tal")
_LEFT_PART = re.compile(r"\b[A-Za-z]+(?=-$)")
_RIGHT_PART = re.compile(r"[A-Za-z]+")
_HALVES = re.compile(r"-\s+")
_NOT_LETTERS = bytes(c if c > 127 or chr(c).isalpha() or chr(c) == "_" else ord(" ") for c in range(256))
"""A table for UTF-8 bytes: `str.translate` is many times slower once a text has a character beyond ASCII."""


class Vocabulary:
    """One document's words, as evidence of how it spells."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _words(self) -> frozenset[str]:
        text = _HALVES.sub("_", self._text).lower()
        return frozenset(text.encode().translate(_NOT_LETTERS).decode().split())

    def is_split(self, top: str, bottom: str) -> bool:
        """Whether the hyphen that ends `top` is the printer's ("Agree-ment") or the writer's ("one-year")."""
        before, after = _LEFT_PART.search(top[-40:]), _RIGHT_PART.match(bottom)
        if not before or not after or (after[0][0].isupper() and not (before[0] + after[0]).isupper()):
            return False
        left, right = before[0].lower(), after[0].lower()
        if left != "non" and (left + right in _KNOWN or left + right in self._words or right in _ENDINGS):
            return True
        if left in _FIRST_PARTS or right in _LAST_PARTS or (left == "auto" and right.startswith("renew")):
            return False
        return not (len(right) > 3 and right in self._words and (len(left) < 3 or left in self._words))

    def mend(self, match: re.Match[str]) -> str:
        """What to write for an INNER_BREAK."""
        if match[0][0] != "-":
            return match[0].replace(" ", "")
        top = match.string[max(match.start() - 40, 0) : match.start() + 1]
        bottom = match.string[match.end() : match.end() + 40]
        if bottom.startswith(("and ", "or ", "to ")) or not (bottom[0].islower() or (top + bottom).isupper()):
            return match[0]  # "three- or five-year", "Term- The"
        return "" if self.is_split(top, bottom) else "-"
