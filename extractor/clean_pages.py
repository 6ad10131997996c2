"""Drop what belongs to the page and not to the contract: page numbers, headers, footers and legends."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from .clean_lines import (
    DAY_FIRST,
    ITEM,
    LABEL,
    MONTHS,
    NUMBER_WORDS,
    REFERENCE_WORDS,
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
)
from .sections import NUMBER

_PAGE_OF = r"(?:page|sheet|pg\.?|p\.) *\d{1,4}(?: *(?:of|/) *\d{1,4})?"
_COUNTER = r"(?:\d{1,3}|(?-i:[ivx]{1,5}|[A-Z] ?- ?\d{1,3}))"
_PAGE_MARK = re.compile(
    "|".join(
        [
            rf"[-\[( ]*{_PAGE_OF}[-\]). ]*",
            rf"- *{_COUNTER} *-(?: +\d{{1,3}})?",
            r":+ *\d{1,3} *:+|\(?cont(?:d|'d|inued)[.… ]*(?:on )?(?:page |p/)?\d{1,3}(?:/-)?\)?",
            r"(?-i:[ivx]{1,5}|[A-Z]-\d{1,3})|\[\d{1,3}\]|\d{1,3} of \d{1,3}|\d{1,3} ?/ ?\d{1,3}",
            r"\d{1,3}[ |]*p ?a ?g ?e|<page>(?: +\d{1,3})?",
            r"source: .{2,100}, \d{1,2}/\d{1,2}/\d{4}",
            r"docusign envelope id: [\w-]+",
            r"\d{4}-\d{4}-\d{4}(?:,? ?v\.? ?|\.)\d\d?",  # A law firm's document number and version.
        ]
    ),
    re.IGNORECASE,
)
_LINE_NUMBER = re.compile(r"(\d{1,4})(?: +(?:\| +)?|$)")
_BARE_NUMBER = re.compile(r"\d{1,3}(?: +\d{1,3})?")
_PAGE_IN_LINE = re.compile(rf"\b{_PAGE_OF}$|^{_PAGE_OF}\b|\bpage \d+ of \d+", re.IGNORECASE)
_LAST_NUMBER = re.compile(rf"\s+(?:(\d{{1,3}})|- ?\d{{1,3}} ?-|(?=P){_PAGE_OF})$", re.IGNORECASE)
_ENDS_IN_YEAR = re.compile(r"(?:, (?:19|20)\d\d|\d/\d\d?/\d{2,4})$")
_FIRST_PAGE_OF = re.compile(r"Page \d+ of \d+ +(?=\S)")
_RULE = re.compile(r"[-=+|: ]+|[_ ]{40,}")
_LEGEND_START = re.compile(
    r"[-_*\[\]=:.\d ]*(?:note|confidential|certain|portions|pages|information|omitted)\b", re.I
)
_CONTRACT_WORD = re.compile(r"\b(?:shall|agreement|means|party)\b")
_LEGEND_SUBJECT = re.compile(
    r"confidential (?:treatment|information|portion|material)|certain .{0,30}information"
)
_LEGEND_ACT = re.compile(
    r"omitted|redacted|excluded|filed separately|separately filed|treatment.{0,12}requested"
)
_LEGEND_MARK = re.compile(r"\*|commission|treatment|competitive")
_STAMPS = "draft|copy|version|initials|rev|printed|envelope|continued"
_HEADER_WORD = re.compile(rf"confidential|proprietary|\b(?:{_STAMPS})\b|©|[a-z.] [-|] [a-z]")
_DIGITS = re.compile(r"\d+")
_EDGE_NUMBERS = re.compile(r"^\d{1,3}\b|(?<![\d/.-])\d{1,3}$|(?<=page) ?\d+")
_TIME_WORDS = (MONTHS | UNITS) - {"business", "working"}
_EDGE_DEPTH = 3
"""How many lines a header or footer may have."""
_LONGEST = 600


def drop_page_furniture(lines: list[Line]) -> list[Line]:
    lines = _without(lines, _trim_line_numbers(lines), ends_page=False)
    lines = _without(lines, set(_legends(lines)), ends_page=True)
    lines = _without(lines, {i for i, line in enumerate(lines) if _is_mark(line.text)}, ends_page=True)
    lines = _without(
        lines, {i for i, line in enumerate(lines) if _RULE.fullmatch(line.text)}, ends_page=False
    )
    numbers = {i for i, line in enumerate(lines) if _BARE_NUMBER.fullmatch(line.text)}
    lines = _without(lines, {i for i in numbers if not _is_content(lines, i)}, ends_page=True)
    lines = _without(lines, set(_repeated(lines)), ends_page=True)
    lines = _without(lines, set(_interruptions(lines)), ends_page=True)
    _trim_page_numbers(lines)
    for side in (-1, 0):
        _trim_repeated_words(lines, side)
    _trim_page_numbers(lines)
    return lines


def _without(lines: list[Line], dropped: set[int], *, ends_page: bool) -> list[Line]:
    kept = []
    new_page = False
    for index, line in enumerate(lines):
        if index in dropped:
            new_page = new_page or ends_page or line.new_page
        else:
            kept.append(replace(line, new_page=True) if new_page else line)
            new_page = False
    return kept


def _trim_line_numbers(lines: list[Line]) -> set[int]:
    """Cut off the numbers in a court paper's margin, and return the lines that held nothing else.

    Clauses and rows also count up, but they do not begin in mid-sentence.
    """
    emptied = set()
    marks = [(i, mark) for i, line in enumerate(lines) if (mark := _LINE_NUMBER.match(line.text))]
    for _, group in groupby(
        enumerate(marks), lambda item: (item[1][0] - item[0], int(item[1][1][1]) - item[0])
    ):
        run = {i: mark.string[mark.end() :] for _, (i, mark) in group}
        texts = [text for text in run.values() if text]
        wraps = sum((starts_lower(b) or ends_open(a)) and a[-1] not in ";." for a, b in pairwise(texts))
        if len(texts) < 3 or wraps < max(2, len(texts) / 4) or not any(map(is_prose, texts)):
            continue
        for index, text in run.items():
            lines[index].start, lines[index].text = lines[index].end - len(text), text
            emptied |= set() if text else {index}
    return emptied


def _is_mark(text: str) -> bool:
    """Whether the line is a page's number or a filing's stamp."""
    return len(text) < 130 and _PAGE_MARK.fullmatch(text) is not None


def _legends(lines: list[Line]) -> Iterator[int]:
    """The lines of notices that something was redacted, which filings print at the foot of each page."""
    for first, line in enumerate(lines):
        if len(line.text) > _LONGEST or not _LEGEND_START.match(line.text):
            continue
        text, last = line.text, first
        while last + 1 < min(len(lines), first + 5) and _goes_on(text, lines[last + 1]):
            last += 1
            text += " " + lines[last].text
        text = " ".join(text.lower().split())
        is_legend = all(part.search(text) for part in (_LEGEND_SUBJECT, _LEGEND_ACT, _LEGEND_MARK))
        if is_legend and len(text) <= _LONGEST and not _CONTRACT_WORD.search(text):
            yield from range(first, last + 1)


def _goes_on(legend: str, line: Line) -> bool:
    if line.gap or line.new_page or _CONTRACT_WORD.search(line.text.lower()):
        return False
    about_legend = _LEGEND_MARK.search(line.text.lower()) or _LEGEND_ACT.search(line.text.lower())
    return bool(about_legend) or ends_open(legend) or (line.text[0].islower() and not has_stop(legend))


def _is_content(lines: list[Line], index: int) -> bool:
    """Whether a number alone on its line is part of the text around it."""
    if index == 0:
        return False
    above = lines[index - 1].text
    below = lines[index + 1].text if index + 1 < len(lines) else "."
    if len(above) < 60 and not lines[index].new_page and first_word(above[-9:]) != "follows":
        is_field = above.endswith(":") and LABEL.match(above) and lines[index].gap == 0
        if is_field or (above.endswith(")") and last_word(above[:-1] or ".") in UNITS):
            return True
    return _is_needed_between(above, below)


def _is_needed_between(above: str, below: str) -> bool:
    """Whether a date, a period or a reference would lack its number without one here."""
    before, after = last_word(above), first_word(below)
    if before.rstrip(".") in MONTHS:
        return below[0] == "," or (len(after) == 4 and after.isdigit())
    if before in REFERENCE_WORDS or before == "no.":
        return not after[:1].isdigit()
    if has_stop(above) or before[:1].isdigit() or before.split("-")[-1] in NUMBER_WORDS or before in UNITS:
        return False
    if before == "to" and above.lower().split()[-2:] == [after, "to"]:  # "from month to", "month"
        return False
    return after in UNITS or DAY_FIRST.match(below) is not None


def _edges(lines: list[Line]) -> list[int]:
    """The lines near the top or the bottom of a page."""
    breaks = [0, *(i for i, line in enumerate(lines) if line.new_page), len(lines)]
    breaks += [i for i, line in enumerate(lines) if "Page" in line.text[-14:]]
    near = {i for at in breaks for i in range(at - _EDGE_DEPTH, at + _EDGE_DEPTH)}
    return sorted(i for i in near if 0 <= i < len(lines) and len(lines[i].text) <= _LONGEST)


def _likeness(text: str) -> str:
    """What stays the same in a running header from page to page."""
    plain = " ".join(text.lower().split())
    return plain if NUMBER.match(text) else _EDGE_NUMBERS.sub("#", plain)


def _repeated(lines: list[Line]) -> Iterator[int]:
    """Running headers and footers. The first of each stays, as it may be the title or hold a date."""
    pages = 1 + sum(line.new_page or "Page" in line.text[-14:] for line in lines[1:])
    if pages == 1:
        return
    likeness = {i: _likeness(lines[i].text) for i in _edges(lines)}
    counts = Counter(likeness.values())
    enough = 2 if pages <= 4 else 3
    running = {
        i
        for i, key in likeness.items()
        if counts[key] >= enough
        and _may_be_header(lines[i].text, on_most_pages=counts[key] >= max(4, pages / 2))
    }
    seen = set()
    above = "."
    for index, line in enumerate(lines):
        if index not in running:
            above = line.text
            continue
        key = likeness[index]
        # Signature pages and schedules repeat their fields and headings too, but on few of the pages.
        often = max(4, pages * 0.8) if LABEL.match(line.text) else pages / 4
        is_header = counts[key] >= often or _HEADER_WORD.search(key) or _PAGE_IN_LINE.search(line.text)
        if _is_unfinished(above) or (key in seen and is_header):
            yield index
        seen.add(key)


def _may_be_header(text: str, *, on_most_pages: bool) -> bool:
    if len(text) < 6 or "/s/" in text or NUMBER.fullmatch(text) or not any(map(str.isalpha, text)):
        return False
    is_running_text = starts_lower(text) or (has_stop(text) and is_prose(text))
    return on_most_pages or not is_running_text or _HEADER_WORD.search(text.lower()) is not None


def _is_unfinished(text: str) -> bool:
    return ends_open(text) or (is_prose(text) and not has_stop(text) and text[-1] not in ":;")


def _interruptions(lines: list[Line]) -> Iterator[int]:
    """Headers and footers that need not repeat, because they split a sentence."""
    index = 1
    while index < len(lines) - 1:
        above, end = lines[index - 1].text, index
        if len(lines[index].text) < 120 and not has_stop(above):
            end = _footer_block_end(lines, index)
            limit = min(end + _EDGE_DEPTH, len(lines) - 1)
            while end < limit and _stands_out(above, lines[end], lines[end + 1]):
                end += 1
        if end > index and (_is_unfinished(above) or (starts_lower(lines[end].text) and not is_title(above))):
            yield from range(index, end)
        index = end + 1


def _footer_block_end(lines: list[Line], start: int) -> int:
    """The end of a few short lines that stand apart and have a footer's words, or else `start`."""
    first = lines[start]
    if not (first.gap or first.new_page or first.text.startswith("____") or _PAGE_IN_LINE.search(first.text)):
        return start
    for end in range(start + 1, min(start + 2 * _EDGE_DEPTH, len(lines))):
        last, below = lines[end - 1].text, lines[end]
        if (
            len(last) > 90
            or starts_lower(last)
            or _is_unfinished(last)
            or _resumes(last.lstrip("_[ ") or ".")
        ):
            break
        if NUMBER.match(last):
            break
        if end > start + 1 and (below.gap or below.new_page) and _resumes(below.text):
            block = [line.text.lower() for line in lines[start:end]]
            at_break = any(line.new_page for line in lines[start : end + 1])
            marked = (
                _PAGE_IN_LINE.search(text) or (at_break and _HEADER_WORD.search(text)) for text in block
            )
            return end if any(marked) else start
    return start


def _stands_out(above: str, line: Line, below: Line) -> bool:
    """Whether a line in mid-sentence looks like a header or footer."""
    text = line.text
    if len(text) >= 120 or starts_lower(text) or ends_open(text) or NUMBER.match(text):
        return False
    if _PAGE_IN_LINE.search(text) and ("|" in text or below.new_page or not is_prose(text)):
        return True
    if not _TIME_WORDS.isdisjoint(text.lower().split()) and "version" not in text.lower():
        return False
    at_break = line.new_page or below.new_page
    apart = (line.gap > 0 or line.new_page) and (below.gap > 0 or below.new_page)
    if _HEADER_WORD.search(text.lower()) and "information" not in text.lower():
        if is_title(text):
            return at_break or (apart and _resumes(below.text))
        return at_break and apart and len(text) < 70
    if not at_break or not is_title(text) or starts_with_value(text) or has_stop(text) or LABEL.match(text):
        return False
    if last_word(above) in ("the", "this") and starts_lower(below.text):
        return False  # "on the", "Expiry Date", "unless"
    is_short = len(text) < (40 if above.isupper() else 70) and (apart or len(text) < 0.6 * len(above))
    return is_short and (_resumes(below.text) or bool(_HEADER_WORD.search(below.text.lower())))


def _resumes(text: str) -> bool:
    is_bracket = text[0] == "(" and (text[1:2].isdigit() or not ITEM.match(text))
    return starts_lower(text) or is_bracket or (starts_with_value(text) and not NUMBER.match(text))


def _trim_page_numbers(lines: list[Line]) -> None:
    """Cut off page numbers that ran into a page's last line."""
    last_number = 0
    for index, line in enumerate(lines[:-1]):
        below, end = lines[index + 1], lines[index + 1].end
        if first := _FIRST_PAGE_OF.match(below.text):
            below.text, below.new_page = below.text[first.end() :], True
            below.start = end - len(below.text)
        match = _LAST_NUMBER.search(line.text, max(len(line.text) - 200, 0)) if below.new_page else None
        if not match or not (rest := line.text[: match.start()].rstrip()):
            continue
        number = int(match[1] or 0)
        in_sequence = last_number > 0 and number == last_number + 1
        is_complete = has_stop(rest) or rest[-1] in ";:" or _ENDS_IN_YEAR.search(rest[-12:])
        stands_apart = is_complete or len(match[0]) > 5
        is_day = last_word(rest).rstrip(".") in MONTHS and not below.text[0].isdigit()
        if not match[1] or (
            (in_sequence or stands_apart) and not is_day and not _is_needed_between(rest, below.text)
        ):
            line.text = rest
            last_number = number


def _trim_repeated_words(lines: list[Line], side: int) -> None:
    """Cut off a footer (side -1) or a header (side 0) that ran into the text of many pages."""
    edge = [lines[i + side] for i in range(1, len(lines)) if lines[i].new_page]
    enough = max(3, len(edge) // 3)
    group = [(line, _outer_words(line.text, side)) for line in edge]
    depth = 0
    while True:
        counts = Counter(_DIGITS.sub("#", words[depth]) for _, words in group if len(words) > depth)
        word, count = counts.most_common(1)[0] if counts else ("", 0)
        if count < enough or (depth >= 4 and count < len(group) * 0.7):
            break
        group = [
            (line, words)
            for line, words in group
            if len(words) > depth and _DIGITS.sub("#", words[depth]) == word
        ]
        depth += 1
    if depth < 4:
        return
    for line, _ in group:
        parts = line.text.rsplit(None, depth) if side else line.text.split(None, depth)
        if len(parts) > depth:
            rest = parts[0] if side else parts[-1]
            line.start += 0 if side else len(line.text) - len(rest)
            line.text = rest


def _outer_words(text: str, side: int) -> list[str]:
    return text[-_LONGEST:].split()[::-1] if side else text[:_LONGEST].split()
