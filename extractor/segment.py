"""Cut a clean text into sentences and sections. No model is involved."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from .clean_lines import ITEM, LABEL, has_stop, last_word, starts_with_value
from .sections import CLAUSE, LETTER, MINOR, NUMBER, PART, Opening, Section, heading_end, level_of, nest
from .segment_stops import is_abbreviation, sentence_ends

__all__ = ["Layout", "Section", "Sentence", "segment"]

LONGEST_SENTENCE = 2000

_LINE = re.compile(r"[^\n]+")
_CLOSING = re.compile(r"IN WITNESS,? \w+", re.IGNORECASE)


@dataclass(frozen=True)
class Sentence:
    start: int
    end: int
    section: int | None
    """The innermost section that holds it."""


@dataclass(frozen=True)
class Layout:
    sentences: list[Sentence]
    sections: list[Section]


@dataclass
class _Piece:
    start: int
    end: int
    is_heading: bool = False
    opening: Opening | None = None


def segment(text: str) -> Layout:
    """Find the sentences and sections. Headings, form fields and table rows are sentences of their own.

    >>> text = "9.1 Term. Acme Inc. is bound until Sept. 2, 2021. It may renew."
    >>> [text[s.start : s.end] for s in segment(text).sentences]
    ['9.1 Term.', 'Acme Inc. is bound until Sept. 2, 2021.', 'It may renew.']
    """
    pieces: list[_Piece] = []
    for line in _LINE.finditer(text):
        for piece in _pieces(text, *line.span()):
            if not (pieces and _absorb(text, pieces[-1], piece)):
                pieces.append(piece)
    sections = nest([piece.opening for piece in pieces if piece.opening], len(text))
    sentences = []
    opened = 0
    for piece in pieces:
        opened += piece.opening is not None
        section = opened - 1 if opened else None
        sentences += [Sentence(start, end, section) for start, end in _within_limit(text, piece)]
    return Layout(sentences, sections)


def _pieces(text: str, start: int, limit: int) -> Iterator[_Piece]:
    """The headings and sentences of one line."""
    ends = [*sentence_ends(text, start, limit), limit]
    line_start = start
    while start < limit:
        if text[start] == " ":
            start += 1
            continue
        opening, body, heading = _opening(text, start, limit, starts_line=start == line_start)
        if heading is not None and (text[heading - 1] != ":" or heading == limit):
            piece = _Piece(start, heading, True, opening)
        else:
            piece = _Piece(start, ends[min(bisect_right(ends, body), len(ends) - 1)], False, opening)
        yield piece
        start = piece.end


def _opening(
    text: str, start: int, limit: int, *, starts_line: bool
) -> tuple[Opening | None, int, int | None]:
    """The section that begins here if one does, where its number ends, and where its heading ends."""
    if number := NUMBER.match(text, start, limit):
        body = number.end()
        if body == limit or NUMBER.match(text, body, limit):
            end = start + len(number[0].rstrip())
            return Opening(start, level_of(number), number[number.lastgroup or 0], ""), body, end
        heading = _heading_end(text, body, limit, numbered=True)
        name = _name(text, body, heading)
        return Opening(start, level_of(number), number[number.lastgroup or 0], name), body, heading
    if letter := LETTER.match(text, start, limit):
        heading = _heading_end(text, letter.end(), limit, numbered=False)
        if text.endswith(("; or\n", "; and\n", "; or ", "; and "), 0, start):
            heading = None  # A list's last item, such as "(c) The Closing Date."
        opening = Opening(start, MINOR, letter[1], _name(text, letter.end(), heading)) if heading else None
        return opening, letter.end(), heading
    if closing := _CLOSING.match(text, start, limit):
        return Opening(start, CLAUSE - 1, "", closing[0]), start, None
    heading = _heading_end(text, start, limit, numbered=False)
    name = _name(text, start, heading)
    if heading is None or any(map(str.isdigit, name)) or (text[heading - 1] == ":" and not name.isupper()):
        return None, start, None
    if not starts_line and not name.isupper() and heading == limit:
        return None, start, None
    return Opening(start, CLAUSE if name.isupper() else MINOR, "", name), start, heading


def _heading_end(text: str, start: int, limit: int, *, numbered: bool) -> int | None:
    end = heading_end(text, start, limit, numbered=numbered)
    if end is None or (text[end - 1] == "." and is_abbreviation(text, end - 1)):
        return None
    return end


def _name(text: str, start: int, end: int | None) -> str:
    return text[start:end].rstrip(".:- ") if end else ""


def _absorb(text: str, last: _Piece, piece: _Piece) -> bool:
    """Add `piece` to the one before it, if it is that one's heading, value or list item."""
    if piece.end - last.start > LONGEST_SENTENCE:
        return False
    before, after = text[max(last.start, last.end - 60) : last.end], text[piece.start : piece.end]
    if last.is_heading and last.opening and not last.opening.heading:
        is_filing_label = last.opening.level == PART and last.start < min(200, len(text) / 10)
        if is_filing_label or not (piece.is_heading and piece.opening and not piece.opening.number):
            return False
        last.opening.heading = piece.opening.heading  # "ARTICLE 9" above "TERM"
    elif piece.opening:
        return False
    elif last.is_heading:
        if before[-1] not in ".:-" or len(after) > 60 or not starts_with_value(after):
            return False
        last.is_heading = False  # "Term. Two years."
    elif not _goes_on(before, after):
        return False
    last.end = piece.end
    return True


def _goes_on(before: str, after: str) -> bool:
    if item := ITEM.match(after):
        is_open = before[-1] in ":;,-" or last_word(before) in ("and", "or") or after[item.end()].islower()
        return is_open and not has_stop(before) and not LABEL.match(after, item.end())
    return before.endswith(":") and starts_with_value(after)


def _within_limit(text: str, piece: _Piece) -> Iterator[tuple[int, int]]:
    """Cut an endless sentence at its strongest marks, so that no later step has to be more than linear."""
    start = piece.start
    while piece.end - start > LONGEST_SENTENCE:
        low, high = start + LONGEST_SENTENCE // 2, start + LONGEST_SENTENCE
        cuts = (text.rfind(mark, low, high) + len(mark.rstrip()) for mark in ("; ", ": ", ") ", " and ", " "))
        cut = next((cut for cut in cuts if cut >= low), high)
        yield start, cut
        start = cut + text[cut].isspace()
    yield start, piece.end
