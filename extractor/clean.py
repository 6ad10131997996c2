"""Undo what paper and word processors did to a text, and keep the way back to the text as read."""

import re
import unicodedata
from bisect import bisect_left
from operator import methodcaller

from .clean_lines import ITEM, Line, ends_open, has_stop, split_lines
from .clean_markdown import is_markdown, without_marks
from .clean_offsets import Rewrite, substitute
from .clean_pages import drop_page_furniture
from .clean_slips import SLIPS
from .clean_tables import fields_under_header, mark_columns
from .clean_words import INNER_BREAK, Vocabulary
from .clean_wraps import CELL, Wrapping
from .sections import NUMBER
from .segment_stops import is_abbreviation
from .source import Source

_PLAIN = {
    **dict.fromkeys("“”„‟″", '"'),
    **dict.fromkeys("‘’‚‛′´ʼ", "'"),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("\r\v\x85\u2028\u2029", "\n"),
    "\r\n": "\n",
    "\N{GREEK QUESTION MARK}": ";",  # Many PDF fonts name their semicolon so.
}
_SOFT_HYPHEN = "\xad"
_ODD_CHARACTER = re.compile(r"[^\t\n\f -~](?:(?<=\r)\n|(?<=«)[ \xa0\u202f]|(?<=[\xa0\u202f])»)?")
_ODD_SPACING = re.compile(r"  +")
_DECORATION = re.compile(r"----+|====+|\n>[> ]*")
"""Typed underlining, and the marks of a quoted e-mail."""
_LEADER = re.compile(r"(?:\.\.|\.(?<= \.) |…)[. …]*")
_BEFORE_LEADER = re.compile(r" *[A-Z0-9][^.…]{2,60}")
_AFTER_LEADER = re.compile(r"(?!\d{4}\W*$|(?:of|day|month|year)s?\b)[\w$\[](?!.*(?:\.\.|…))")
_CELL_BORDER = re.compile(r"[\t|][\t| ]*")


class CleanText:
    """Plain characters, single spaces, and a line end only after a paragraph, heading, field or row."""

    def __init__(self, rewrites: list[Rewrite]) -> None:
        self.text = rewrites[-1].text()
        self._rewrites = rewrites[::-1]
        self._run = (0, 0, 0)
        """The start, end and shift of the last stretch found to be a plain copy. Most calls fall in it."""

    def original(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]` stands in the text as read."""
        low, high, shift = self._run
        if low <= start < end <= high:
            return start + shift, end + shift
        first, length = start, len(self.text)
        for rewrite in self._rewrites:
            first, _, copied = rewrite.origin(first)
            length = min(length, copied)
        self._run = (start, start + length, first - start)
        if end - start <= length:
            return first, first + end - start
        after = end
        for rewrite in self._rewrites:
            after = rewrite.origin(max(after - 1, 0))[1]
        return first, max(first, after)


def clean(source: Source) -> CleanText:
    """Clean a text.

    >>> cleaned = clean(Source("It ends on Novem-\\nber\\xa030,\\n\\n- 7 -\\n\\n2021.", "txt"))
    >>> cleaned.text
    'It ends on November 30, 2021.'
    >>> cleaned.original(11, 19)
    (11, 21)
    """
    steps = [without_marks(source.text)] if is_markdown(source) else []
    steps.append(substitute(_ODD_CHARACTER, _plain_character, steps[-1].text() if steps else source.text))
    steps.append(substitute(_LEADER, _plain_leader, steps[-1].text()))
    steps.append(substitute(_CELL_BORDER, _plain_border, steps[-1].text()))
    plain = CleanText(steps)
    vocabulary = Vocabulary(plain.text)
    text = mark_columns(_DECORATION.sub(_blank_out, "\n" + plain.text))[1:]
    offsets = range(len(plain.text))
    page_starts = [
        bisect_left(offsets, at, key=lambda i: plain.original(i, i)[0]) for at in source.page_starts
    ]
    steps.append(_join(drop_page_furniture(split_lines(text, page_starts)), text, vocabulary))
    steps.append(substitute(_ODD_SPACING, lambda _: " ", steps[-1].text()))
    steps.append(substitute(INNER_BREAK, vocabulary.mend, steps[-1].text()))
    for slip, mended in SLIPS:
        if slip.search(text := steps[-1].text()):
            steps.append(substitute(slip, methodcaller("expand", mended), text))
    return CleanText(steps)


def _plain_character(match: re.Match[str]) -> str:
    character = match[0]
    if character.strip() in ("«", "»"):
        return '"'
    if character in _PLAIN:
        return _PLAIN[character]
    if character == _SOFT_HYPHEN:
        return "-" if match.string.startswith(("\r", "\n"), match.end()) else ""
    category = unicodedata.category(character[0])
    if category == "Cf":
        return ""
    if category in ("Zs", "Cc", "Cs", "Co", "Cn"):
        return " "
    # Ligatures, raised letters and full-width forms are spelled out. "½" and "™" are not.
    is_spelled_out = category[0] == "L" or "！" <= character <= "～"
    return unicodedata.normalize("NFKC", character) if is_spelled_out else character


def _plain_leader(dots: re.Match[str]) -> str:
    """Dots that lead from a label to its value part two cells. Other dots may be a blank, and stay."""
    before = dots.string[max(dots.start() - 80, 0) : dots.start()].rpartition("\n")[2].rstrip()
    after = dots.string[dots.end() : dots.end() + 100].partition("\n")[0]
    is_field = _BEFORE_LEADER.fullmatch(before) and not ends_open(before) and _AFTER_LEADER.match(after)
    return "|" if is_field and len(after) < 100 and (len(dots[0]) > 2 or not has_stop(after)) else dots[0]


def _blank_out(decoration: re.Match[str]) -> str:
    """Spaces of the same length, so that offsets hold."""
    return re.sub(r".", " ", decoration[0])


def _plain_border(match: re.Match[str]) -> str:
    """A tab or a bar parts two cells, unless it indents or follows a number, a label or a sentence."""
    text = match.string
    before = text[max(match.start() - 60, 0) : match.start()].rpartition("\n")[2].strip("\f |\t")
    after = text[match.end() : match.end() + 1]
    if not before or after in "\n\f" or before[-1] in ":,;$":
        return " "
    if NUMBER.fullmatch(before) or ITEM.fullmatch(before + " ") or (before.isdigit() and len(before) < 3):
        return CELL if after.isdigit() else " "
    return " " if before[-1] == "." and not is_abbreviation(before, len(before) - 1) else CELL


def _join(lines: list[Line], text: str, vocabulary: Vocabulary) -> Rewrite:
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
        hyphen = not joint and vocabulary.is_split(line.text, below.text)
        joined.copy(line.start, line.end - hyphen)
        joined.put(joint, line.end, line.end)
    return joined
