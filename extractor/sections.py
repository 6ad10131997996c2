"""Recognise section numbers and headings, and nest the sections."""

import re
from dataclasses import dataclass
from itertools import pairwise

from .clean_lines import MONTHS, NUMBER_WORDS, OPEN_WORDS, SMALL_WORDS, word_set
from .grammar.numbers import WORDS, whole_number
from .grammar.value import START

_ROMAN = r"[IVX]{1,6}"
_DOTTED = r"\d{1,2}(?:\.\d{1,3}){1,4}"
_SPELLED = "(?i:" + "|".join(sorted(NUMBER_WORDS)) + ")"
_PART = r"(?:EXHIBIT|Exhibit|SCHEDULE|Schedule|ANNEX|Annex|APPENDIX|Appendix|ATTACHMENT|Attachment)"
_CHAPTER = r"(?:ARTICLE|Article|ART\.|Art\.|PART|Part|CHAPTER|Chapter)"
_CLAUSE = r"(?:SECTION|Section|CLAUSE|Clause|§)"
_KINDS = {
    "part": rf'{_PART} +"?(?:{_DOTTED}|\d{{1,3}}|{_ROMAN}|[A-Z](?:-\d{{1,2}})?)\b"?',
    "chapter": rf"{_CHAPTER} +(?:\d{{1,2}}|{_ROMAN}|{_SPELLED}|[A-Z])\b",
    "clause": rf"{_CLAUSE} *(?:{_DOTTED}|\d{{1,2}}|{_ROMAN})\b",
    "dotted": _DOTTED,
    "plain": rf"\d{{1,2}}(?= ?\.|\)| +[A-Z]{{4}})|{_ROMAN}(?=\.)",
}
_ANY_KIND = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items())
_REST_OF_VALUE = rf"(?i:(?:{'|'.join(sorted(MONTHS))})\b[ ,.]*(?:\d|$)|(?:days|weeks|months|years)\b)"
_THEN_TEXT = rf"""(?: *[-:] *| +|(?<=\.))(?=[A-Z"'\[(]|\d{{1,2}}\.\d)(?!{_REST_OF_VALUE})"""

NUMBER = re.compile(rf"(?:{_ANY_KIND})(?: ?\.|\))?(?!\.?\d|\()(?::?(?=\n|\Z)|{_THEN_TEXT})")
"""A section's number where a capital or the line's end follows: "9.1", "ARTICLE IX." or "Exhibit A -"."""
LETTER = re.compile(r"(\((?:[a-zA-Z]{1,2}|[ivx]{1,5}|\d{1,2})\)|[a-zA-Z](?=[.)] ))[.)]? (?=[A-Z])")
"""The mark of a list item, which begins a section only if a heading follows."""

STARTERS = word_set(
    """the this these that those it its each either neither both any all no if in unless upon subject except
    notwithstanding during after for nothing such there we you they a an at on as when where following
    thereafter however whereas now should prior within without"""
)
"""Words that plainly begin a sentence when they have a capital."""

_VERBS = word_set(
    "shall will is are was means mean has have must may hereby agrees agree expires renews ends begins"
)
_HEADING_WORD = re.compile(r"[^ \n]+")
_NOT_IN_A_HEADING = re.compile(r'["_|]|\((?:"|\w\))')
_QUANTITY = re.compile(rf"{START}(?P<words>{WORDS}) \((?P<digits>\d[\d,]{{0,8}})\)\S*$")
_LONGEST_HEADING = 14

PART, CHAPTER, CLAUSE, MINOR = 0, 1, 2, 9
"""Levels, from the outermost. Each dot in a clause's number puts it one level deeper."""


@dataclass(frozen=True)
class Section:
    start: int
    end: int
    number: str
    heading: str
    parent: int | None


@dataclass
class Opening:
    """Where a section begins."""

    start: int
    level: int
    number: str
    heading: str


def level_of(number: re.Match[str]) -> int:
    kind = number.lastgroup or ""
    return {"part": PART, "chapter": CHAPTER}.get(kind, CLAUSE + number[kind].removesuffix(".0").count("."))


def heading_end(text: str, start: int, limit: int, *, numbered: bool) -> int | None:
    """Where a heading that begins at `start` ends, with its full stop or colon. `limit` is the line's end."""
    capitals = True
    previous, end = "", start
    for count, match in enumerate(_HEADING_WORD.finditer(text, start, limit)):
        word = match[0]
        bare = word.rstrip(".:;,").lower()
        if word[0] == "(" and _ends_in_quantity(text[start : match.end()]):
            return None
        if count and previous.lower() not in OPEN_WORDS and previous[-1] not in ",;":
            if _begins_body(text, match, capitals=capitals, numbered=numbered):
                return end
            if numbered and word == "-" and not capitals:
                return match.end()
        if count == _LONGEST_HEADING or bare in _VERBS or _NOT_IN_A_HEADING.match(word):
            return None
        if word[0].islower() and bare not in SMALL_WORDS:
            return _plain_heading_end(text, start, limit) if numbered else None
        if count == 0 and (not word[0].isupper() or bare in ("this", "these", "it", "whereas")):
            return None
        capitals = capitals and word == word.upper()
        previous, end = word, match.end()
        if word[-1] in ".:":
            return end
    return end if end > start else None


def _ends_in_quantity(text: str) -> bool:
    """Whether digits in brackets repeat the words before: "Thirty (30)", but not "Phase Two (1)"."""
    found = _QUANTITY.search(text.lower())
    return found is not None and whole_number(found["words"]) == int(found["digits"].replace(",", ""))


def _begins_body(text: str, word: re.Match[str], *, capitals: bool, numbered: bool) -> bool:
    """Whether a heading without a full stop ends before this word."""
    if word[0][0].isdigit() or word[0] in ("Section", "SECTION", "ARTICLE"):
        return NUMBER.match(text, word.start()) is not None
    if word[0] in ("(a)", "(A)", "(1)", "(i)", "a)", "A)", "a.") or (capitals and word[0] == "A."):
        return True
    if not word[0].istitle() or len(word[0]) == 1:
        return False
    if capitals:
        return word[0].lower() in STARTERS or (numbered and word[0].rstrip(",").isalpha())
    then_lower = text[word.end() + 1 : word.end() + 2].islower()
    return word[0] in ("The", "This") or (numbered and then_lower and word[0].lower() in STARTERS)


def _plain_heading_end(text: str, start: int, limit: int) -> int | None:
    """The end of a short heading with only its first capital: "9. Term and early termination"."""
    stop = text.find(". ", start, min(limit, start + 50))
    end = stop + 1 if stop >= 0 else limit
    if end - start > 50:
        return None
    words = text[start:end].lower().split()
    if len(words) > 5 or words[0] in STARTERS or not _VERBS.isdisjoint(words) or words[-1] in OPEN_WORDS:
        return None
    return None if any(c.isdigit() or c in ';:"' for c in text[start:end]) else end


def nest(openings: list[Opening], length: int) -> list[Section]:
    """Each section runs until the next that is no deeper."""
    _demote_listed_parts(openings, length)
    _promote_lettered_chapters(openings)
    ends = [length] * len(openings)
    parents: list[int | None] = []
    enclosing: list[int] = []
    for index, opening in enumerate(openings):
        while enclosing and openings[enclosing[-1]].level >= opening.level:
            ends[enclosing.pop()] = opening.start - 1
        parents.append(enclosing[-1] if enclosing else None)
        enclosing.append(index)
    return [
        Section(opening.start, end, opening.number, opening.heading, parent)
        for opening, end, parent in zip(openings, ends, parents, strict=True)
    ]


def _promote_lettered_chapters(openings: list[Opening]) -> None:
    """Letters are the outer level where the numbers start again under them: "F. TERMINATION", "1."."""
    lettered = [o for o in openings if o.level == MINOR and o.number.isupper() and o.heading.isupper()]
    starts = {opening.start for opening in lettered}
    if sum(one.start in starts and following.number == "1" for one, following in pairwise(openings)) >= 2:
        for opening in lettered:
            opening.level = CHAPTER


def _demote_listed_parts(openings: list[Opening], length: int) -> None:
    """A filing's own label ("Exhibit 10.1") and the exhibits in a table of contents hold nothing."""
    parts = [opening for opening in openings if opening.level == PART]
    for index, part in enumerate(parts):
        neighbours = parts[max(index - 1, 0) : index] + parts[index + 1 : index + 2]
        listed = part.start < length / 4 and any(abs(part.start - other.start) < 200 for other in neighbours)
        if listed or part.start < min(length / 10, 1000):
            part.level = MINOR
