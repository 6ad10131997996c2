"""Tell the line ends that mean something from those where the paper ran out."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

from .clean_lines import (
    DAY_FIRST,
    ITEM,
    LABEL,
    MONTHS,
    OPEN_WORDS,
    UNITS,
    Line,
    ends_open,
    first_word,
    has_stop,
    is_prose,
    is_title,
    last_word,
    starts_lower,
    starts_with_value,
    word_set,
)
from .sections import NUMBER, STARTERS
from .segment_stops import is_abbreviation

CELL = " | "

_TIME_NOUNS = word_set(
    """date dated term period notice start starts end ends expiry expires expiration effective commencement
    renewal renews duration length until from extension termination cancellation signed valid"""
)
_WORD = re.compile(r"[A-Za-z]+")
_CONTINUATION = re.compile(r"""\(\d+\) +(?i:day|week|month|year|business|calendar)|\((?:the|this|each|")""")
_DAY_OR_COUNT = re.compile(r"\d{1,3}(?:\)|st|nd|rd|th)?")
_YEAR = re.compile(r"(?:19|20)\d\d\b")
_LEGAL_FORM = re.compile(r"(?:Inc|Ltd|Corp|LLC|LLP|PLC)\b", re.IGNORECASE)
_CAPTIONS = re.compile(r"(?:(?:Signature|Name|Title)[ |]+)*(?:\(?Date\)?[ |]*){1,4}", re.IGNORECASE)
"""What a signature block prints under the line on which a date is written."""
_ENDS_IN_DATE = re.compile(r"(?:\b\d{4}|\d[/.-]\d\d)$")
_DASHED_LABEL = re.compile(r"[A-Z][\w-]*(?: [\w-]+){0,3} - ")
_WIDEST_PAPER = 220


class Wrapping:
    """How one document's lines were wrapped, judged from the line ends that are plainly in mid-sentence."""

    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines
        wraps = [
            (len(above.text), below.gap)
            for above, below in pairwise(lines)
            if not below.new_page and _is_plain_wrap(above.text, below.text)
        ]
        self._width = median(width for width, _ in wraps) if wraps else 0
        enough = len(lines) / (6 if self._width >= 20 else 2.5)
        self._wrapped = bool(wraps) and self._width <= _WIDEST_PAPER and len(wraps) >= enough
        # Wide paper wraps few lines, but if none is longer than it, those few still show the line spacing.
        fits = self._width >= 60 and all(len(line.text) <= self._width * 1.2 for line in lines)
        self._gap = Counter(gap for _, gap in wraps).most_common(1)[0][0] if self._wrapped or fits else 0

    def joint(self, above: Line, below: Line) -> str:
        """What stands between two lines: a line end, a space, a cell border, or nothing."""
        top, bottom = above.text, below.text
        if _CAPTIONS.fullmatch(bottom) and len(top) < 80 and _ENDS_IN_DATE.search(top) and ":" not in top:
            return " "
        if is_row(bottom):
            return " " if starts_lower(bottom) and ends_open(top) and not is_row(top) else "\n"
        if (
            top[-1] in "-/"
            and top[-2:-1].isalnum()
            and top[-3:] != "/s/"
            and bottom[0].isalnum()
            and not NUMBER.match(bottom)
        ):
            return " " if first_word(bottom) in ("and", "or") else ""
        if is_row(top):
            return " " if starts_lower(bottom) or (ends_open(top) and below.gap <= self._gap) else "\n"
        if _is_label_of(top, bottom):
            return " " if top.endswith(":") else CELL
        return " " if self._runs_on(above, below) else "\n"

    def _runs_on(self, above: Line, below: Line) -> bool:
        top, bottom = above.text, below.text
        if NUMBER.fullmatch(top) and top[0].isdigit():
            return not NUMBER.match(bottom)
        if ITEM.fullmatch(top + " ") or _CONTINUATION.match(bottom):
            return True
        if starts_lower(bottom):
            return not is_title(top) or ends_open(top) or self._is_full(above, below) or not _is_heading(top)
        adjacent = below.new_page or below.gap <= self._gap
        if ends_open(top):
            if top.isupper() and LABEL.match(top) and LABEL.match(bottom):
                return False  # "OWNER: FJORD BULK AS" is a whole field.
            return adjacent or not NUMBER.match(bottom) or last_word(top) not in ("and", "or")
        if _LEGAL_FORM.match(bottom) or _splits_value(top, bottom) or (top.isdigit() and _YEAR.match(bottom)):
            return True
        if not adjacent or NUMBER.match(bottom) or ITEM.match(bottom):
            return False
        if _DASHED_LABEL.match(top) and _DASHED_LABEL.match(bottom):
            return False
        if LABEL.match(bottom):
            runs_on = is_prose(top) or (top.isupper() and first_word(bottom) in OPEN_WORDS)
            return runs_on and self._is_full(above, below) and top[-1].isalpha() and ":" not in top
        if top.rfind("(", -60) > top.rfind(")") and ")" in bottom[:60]:
            return True
        if has_stop(top) or top[-1] in ":;":
            after_abbreviation = top[-1] == "." and is_abbreviation(top, len(top) - 1) and is_prose(top)
            return after_abbreviation or self._is_full(above, below)
        if self._is_full(above, below):
            return not LABEL.match(top) or is_prose(top.partition(":")[2])
        if not top.isupper() and (first_word(bottom) in STARTERS or (is_title(bottom) and bottom.isupper())):
            return False
        return is_prose(top) and not (NUMBER.match(top) and len(top) < 50 and not below.new_page)

    def _is_full(self, above: Line, below: Line) -> bool:
        """Whether the next word would not have fitted on the line."""
        needed = len(above.text) + 1 + len(below.text[:40].split(None, 1)[0])
        return self._wrapped and needed >= self._width * 0.9


def is_row(text: str) -> bool:
    return CELL in text


def _is_plain_wrap(top: str, bottom: str) -> bool:
    if starts_lower(bottom) or ends_open(top):
        return True
    # Capitals hide a sentence's start, so there any long line without a stop counts.
    return len(top) > 30 and top[-1].isalpha() and top.isupper() and bottom.isupper() and ":" not in top


def _splits_value(top: str, bottom: str) -> bool:
    """Whether the line ends on a number that belongs to the date or period below it."""
    if not _DAY_OR_COUNT.fullmatch(last_word(top)) or NUMBER.fullmatch(top):
        return False
    if _YEAR.match(bottom):
        return not MONTHS.isdisjoint(_WORD.findall(top[-16:].lower()))
    return (first_word(bottom) in UNITS and not LABEL.match(bottom)) or DAY_FIRST.match(bottom) is not None


def _is_heading(text: str) -> bool:
    return text.isupper() or NUMBER.match(text) is not None


def _starts_block(text: str) -> bool:
    return bool(NUMBER.match(text) or LABEL.match(text) or ITEM.match(text))


def _is_label_of(top: str, bottom: str) -> bool:
    """Whether `top` names a form field whose value stands below it."""
    if len(top) > 50 or _starts_block(bottom) or not top[0].isupper():
        return False
    if top.endswith(":"):
        is_short = len(bottom) < 80 and not _is_heading(bottom) and not is_prose(bottom)
        is_about_time = not _TIME_NOUNS.isdisjoint(_WORD.findall(top.lower()))
        return LABEL.fullmatch(top) is not None and (starts_with_value(bottom) or is_short or is_about_time)
    words = _WORD.findall(top.lower())
    if len(words) > 5 or len(bottom) > 80 or not starts_with_value(bottom) or _TIME_NOUNS.isdisjoint(words):
        return False
    return not (has_stop(top) or ends_open(top) or ":" in top or any(map(str.isdigit, top)) or is_prose(top))
