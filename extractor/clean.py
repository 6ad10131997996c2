"""Undo what paper and word processors did to a text, and keep the way back to the text as read."""

import re
import unicodedata
from bisect import bisect_left
from dataclasses import dataclass

from .clean_lines import ITEM, Line, split_lines
from .clean_offsets import Rewrite, substitute
from .clean_pages import drop_page_furniture
from .clean_tables import fields_under_header
from .clean_wraps import CELL, Wrapping
from .sections import NUMBER
from .source import Source

_PLAIN = {
    **dict.fromkeys("“”„‟″«»", '"'),
    **dict.fromkeys("‘’‚‛′´", "'"),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("\r\v\x85\u2028\u2029", "\n"),
    "\r\n": "\n",
}
_SOFT_HYPHEN = "\xad"
_ODD_CHARACTER = re.compile(r"\r\n|[^\t\n\f -~][\u0300-\u036f]*")
_ODD_SPACING = re.compile(r" (?: +|(?=[-=]{4})[-= ]+ )")
_TABS = re.compile(r"\t[\t ]*")


@dataclass(frozen=True)
class CleanText:
    """Plain characters, single spaces, and a line end only where a paragraph, heading, field or row ends."""

    text: str
    _rewrites: tuple[Rewrite, ...]

    def original(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]` stands in the text as read."""
        first, last = start, max(start, end - 1)
        after = 0
        for rewrite in reversed(self._rewrites):
            first = rewrite.origin(first)[0]
            begin, after = rewrite.origin(last)
            last = max(begin, after - 1)
        return first, max(first, after) if end > start else first


def clean(source: Source) -> CleanText:
    """Clean a text.

    >>> cleaned = clean(Source("It ends on Novem-\\nber\\xa030,\\n\\n- 7 -\\n\\n2021.", "txt"))
    >>> cleaned.text
    'It ends on November 30, 2021.'
    >>> cleaned.original(11, 19)
    (11, 21)
    """
    characters = substitute(_ODD_CHARACTER, _plain_character, source.text)
    cells = substitute(_TABS, _plain_tab, characters.text())
    text = cells.text()
    page_starts = [
        bisect_left(range(len(text)), start, key=lambda at: characters.origin(cells.origin(at)[0])[0])
        for start in source.page_starts
    ]
    lines = drop_page_furniture(split_lines(text, page_starts))
    joined = _join([line for line in map(_without_outer_bars, lines) if line.text], text)
    spaces = substitute(_ODD_SPACING, lambda _: " ", joined.text())
    return CleanText(spaces.text(), (characters, cells, joined, spaces))


def _plain_character(match: re.Match[str]) -> str:
    character = match[0]
    if character in _PLAIN:
        return _PLAIN[character]
    if character == _SOFT_HYPHEN:
        return "-" if match.string.startswith(("\r", "\n"), match.end()) else ""
    category = unicodedata.category(character[0])
    if category == "Cf":
        return ""
    if category in ("Zs", "Cc", "Cs", "Co", "Cn"):
        return " "
    # Ligatures, full-width digits and raised letters are spelled out. "½" and "™" are not.
    return unicodedata.normalize("NFKC", character) if category[0] == "L" or category == "Nd" else character


def _plain_tab(match: re.Match[str]) -> str:
    """A tab parts two cells, unless it indents or follows a number, a label or a sentence."""
    before = match.string[max(match.start() - 24, 0) : match.start()].rpartition("\n")[2].strip()
    after = match.string[match.end() : match.end() + 1]
    if not before or not after.strip("\n\f|") or before[-1] in ":|,;":
        return " "
    is_mark = before.isdigit() or NUMBER.fullmatch(before) or ITEM.fullmatch(before + " ")
    return " " if is_mark or after.islower() else CELL


def _without_outer_bars(line: Line) -> Line:
    if line.text[0] == "|":
        text = line.text.lstrip("| ")
        line.start += len(line.text) - len(text)
        line.text = text.rstrip("| ")
    return line


def _join(lines: list[Line], text: str) -> Rewrite:
    joined = Rewrite(text)
    wrapping = Wrapping(lines)
    index = 0
    while index < len(lines):
        line = lines[index]
        if fields := fields_under_header(lines, index):
            index += 2
            for number, (label, value) in enumerate(fields, 1):
                joined.copy(*label)
                joined.put(CELL, label[1], label[1])
                joined.copy(*value)
                joined.put("\n" if number < len(fields) or index < len(lines) else "", value[1], value[1])
            continue
        index += 1
        if index == len(lines):
            joined.copy(line.start, line.end)
            break
        below = lines[index]
        joint = "\n" if fields_under_header(lines, index) else wrapping.joint(line, below)
        hyphen = not joint and wrapping.splits_word(line.text, below.text)
        joined.copy(line.start, line.end - hyphen)
        joined.put(joint, line.end, line.end)
    return joined
