"""Rewrite a text piece by piece, and remember where each piece came from."""

import re
from bisect import bisect_right
from collections.abc import Callable


class Rewrite:
    """A new text, made of copies from `source` and of replacements for parts of it."""

    def __init__(self, source: str) -> None:
        self.source = source
        self._pieces: list[str] = []
        self._starts: list[int] = []
        self._origins: list[tuple[int, int]] = []
        self._length = 0

    def copy(self, start: int, end: int) -> None:
        self.put(self.source[start:end], start, end)

    def put(self, piece: str, start: int, end: int) -> None:
        """Append `piece`, which stands for `source[start:end]`."""
        if piece:
            self._pieces.append(piece)
            self._starts.append(self._length)
            self._origins.append((start, end))
            self._length += len(piece)

    def text(self) -> str:
        return "".join(self._pieces)

    def origin(self, offset: int) -> tuple[int, int, int]:
        """The part of the source that the character at `offset` stands for.

        The third value counts the characters from there on that each stand for the source's next one.
        """
        if not self._pieces:
            return 0, 0, 0
        index = bisect_right(self._starts, offset) - 1
        start, end = self._origins[index]
        if offset >= self._length:
            return end, end, 0
        if end - start != len(self._pieces[index]):
            return start, end, 0
        start += offset - self._starts[index]
        return start, start + 1, end - start


def substitute(pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str], source: str) -> Rewrite:
    """`pattern.sub(replace, source)`, with its offsets."""
    rewrite = Rewrite(source)
    done = 0
    for match in pattern.finditer(source):
        rewrite.copy(done, match.start())
        rewrite.put(replace(match), *match.span())
        done = match.end()
    rewrite.copy(done, len(source))
    return rewrite
