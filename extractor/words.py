"""Plain words: a sentence as rules match it, the same whatever its capitals, punctuation and values."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate

from .grammar.value import Value, lower

CONTEXT_CHARACTERS = 600

_SINGLE_QUOTED = re.compile(r"['`](?<![\w'\])].)(?=\w)((?:[^']|'(?=s\b)){1,80}?)'(?!\w)")
_DOUBLED_QUOTE = re.compile(r"''|``")
_POSSESSIVE = re.compile(r"'s\b")
_INNER_HYPHEN = re.compile(r"-(?<=[\w)\]]-)(?=[\w(\[])")
_WORD = re.compile(r"(\d+(?:[.,]\d+)+|[^\W_]+(?:'[^\W\d_]+)?|[^\s'])")


def double_quotes(text: str) -> str:
    """Turn 'single' and ''doubled'' quotation marks into double ones, moving no character."""
    if "'" not in text:
        return text
    return _SINGLE_QUOTED.sub(r'"\1"', _DOUBLED_QUOTE.sub('" ', text))


class Words:
    """The plain words of one sentence, and where each stands in it.

    >>> Words("Buyer's non-renewal notice (Section 9.2).").text
    ' buyer non renewal notice ( section 9.2 ) . '
    """

    def __init__(self, sentence: str, values: Iterable[Value] = ()) -> None:
        self.words: list[str] = []
        self.starts: list[int] = []
        self.ends: list[int] = []
        text = _POSSESSIVE.sub("  ", lower(double_quotes(sentence)))
        position = 0
        for value in values:
            if value.words:
                self._read(text, position, value.start)
                self.words += value.words
                self.starts += [value.start] * len(value.words)
                self.ends += [value.end] * len(value.words)
                position = value.end
        self._read(text, position, len(text))
        self.text = " ".join(["", *self.words, ""])

    def _read(self, text: str, start: int, end: int) -> None:
        if text.startswith("-", start) and start > 0 and text[start + 1 : min(start + 2, end)].isalpha():
            start += 1  # "one-year-term"
        gaps_and_words = _WORD.split(_INNER_HYPHEN.sub(" ", text[start:end]))
        edges = list(accumulate(map(len, gaps_and_words), initial=start))
        self.words += gaps_and_words[1::2]
        self.starts += edges[1:-1:2]
        self.ends += edges[2::2]

    def between(self, start: int, end: int) -> tuple[int, int]:
        """The indexes of the first word that overlaps `start:end`, and of the first word after it."""
        return bisect_right(self.ends, start), bisect_left(self.starts, end)

    def context(self, start: int, end: int) -> tuple[str, str]:
        """The plain words before and after `start:end`. A value's adjectives count as before it."""
        first, last = self.between(start, end)
        if last > first and self.starts[last - 1] == start:
            first = last - 1
        left, right = self._spaces[first], self._spaces[last]
        cut_left = self.text.index(" ", max(0, left + 1 - CONTEXT_CHARACTERS))
        cut_right = self.text.rindex(" ", right, right + CONTEXT_CHARACTERS)
        return self.text[cut_left : left + 1], self.text[right : cut_right + 1]

    @cached_property
    def _spaces(self) -> list[int]:
        """Where in `text` the space before each word stands."""
        return list(accumulate((len(word) + 1 for word in self.words), initial=0))
