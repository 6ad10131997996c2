"""Put a page's words into reading order.

The order in which a page was drawn is nearly always right, and knows more about table cells than geometry
does. It is changed only for values written into blanks afterwards, and for columns drawn row by row.
"""

from collections import Counter
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple


class Word(NamedTuple):
    """Some text and its place, in points from the page's lower left corner."""

    text: str
    left: float
    right: float
    bottom: float
    top: float

    @property
    def height(self) -> float:
        return max(self.top - self.bottom, 1.0)

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


Line = list[Word]

_LONGEST_VALUE = 45
_LONGEST_CELL = 45
_FEWEST_COLUMN_LINES = 4
_MOST_LINES = 1000
"""A page with more lines is a drawing or a spreadsheet. It is left as drawn, which keeps the time linear."""


def page_text(lines: list[Line], values: list[Word]) -> str:
    """The text of a page, given its lines as drawn and the values of its form fields."""
    if len(lines) + len(values) <= _MOST_LINES:
        lines = _unzip_columns(_place_overlays(_gather_cells(lines)))
        for value in values:
            _place_field(lines, value)
    else:
        lines = lines + [[value] for value in values]
    drops = [above[0].middle - below[0].middle for above, below in pairwise(lines)]
    usual = median([drop for drop in drops if drop > 1] or [0])
    parts = [_line_text(line) for line in lines[:1]]
    for drop, line in zip(drops, lines[1:], strict=True):
        parts += ["\n\n" if drop > 1.4 * min(usual, 2.2 * line[0].height) else "\n", _line_text(line)]
    return "".join(parts)


def _runs(line: Line, gap: float) -> list[Line]:
    """The line, cut wherever words stand more than `gap` line heights apart."""
    runs = [[line[0]]]
    for before, word in pairwise(line):
        if word.left - before.right > gap * (word.top - word.bottom):
            runs.append([])
        runs[-1].append(word)
    return runs


def _text(line: Line) -> str:
    return " ".join([word.text for word in line])


def _line_text(line: Line) -> str:
    cells = [_text(run) for run in _runs(line, 1.8)]
    is_short = max(map(len, cells[:1] if len(cells) == 2 else cells)) <= _LONGEST_CELL
    is_row = is_short and not cells[0][0].islower()
    return ("\t" if is_row else " ").join(cells)


def _is_level(line: Line, value: Word) -> bool:
    return abs(line[0].middle - value.middle) < 0.6 * max(line[0].height, value.height)


def _gather_cells(lines: list[Line]) -> list[Line]:
    """Make one line of a table row whose short cells are wrapped, and were drawn one after the other."""
    kept: list[Line] = []
    index = 0
    while index < len(lines):
        cells = _first_cell(kept, lines[index])
        if not cells:
            kept.append(lines[index])
            index += 1
            continue
        del kept[-len(cells[0]) :]
        while index < len(lines) and _add_to_row(cells, lines[index]):
            index += 1
        text = "\t".join(" ".join(map(_line_text, cell)) for cell in cells)
        kept.append([cells[0][0][0]._replace(text=text, right=cells[-1][0][-1].right)])
    return kept


def _first_cell(kept: list[Line], line: Line) -> list[list[Line]]:
    """A row's first cell, if `line` goes back up beside the last two or three lines and they are a label."""
    for count in (2, 3):
        cell = kept[-count:]
        if len(cell) == count and _starts_beside(cell, line) and all(map(_is_next, cell, cell[1:])):
            text = " ".join(map(_text, cell))
            is_beside = all(part[-1].right < line[0].left for part in cell)
            is_label = len(text) <= _LONGEST_CELL and not any(
                mark in text[:-1] for mark in (":", "__", "/s/")
            )
            return [cell] if is_beside and is_label else []
    return []


def _starts_beside(cell: list[Line], line: Line) -> bool:
    """Whether the line is level with the cell's top or, as in a centred row, above its last line."""
    return cell[-1][0].middle + 1 < line[0].middle < cell[0][0].top


def _add_to_row(cells: list[list[Line]], line: Line) -> bool:
    """Add the line as the row's next cell or as more of its last one, if it is either."""
    if _starts_beside(max(cells, key=len), line) and line[0].left > cells[-1][0][-1].right:
        cells.append([line])
    elif len(cells) > 1 and _is_next(cells[-1][-1], line) and line[0].left > cells[-2][0][-1].right:
        cells[-1].append(line)
    else:
        return False
    return True


def _place_overlays(lines: list[Line]) -> list[Line]:
    """Move short texts that were drawn after the page, as e-signature services do, into their blanks."""
    kept: list[Line] = []
    lowest = float("inf")
    in_column = False
    for line in lines:
        text = _text(line)
        is_late = line[0].middle > lowest - line[0].height / 2
        lowest = min(lowest, line[0].middle)
        in_column = is_late and (len(text) > _LONGEST_VALUE or (in_column and _is_next(kept[-1], line)))
        value = line[0]._replace(text=text, right=line[-1].right)
        hosts = [host for host in kept if _is_level(host, value)] if is_late and not in_column else []
        if ":" not in text and (host := next((host for host in hosts if _awaits(host, value)), None)):
            for run in _runs(line, 1.8):
                _insert(host, run[0]._replace(text=_text(run), right=run[-1].right))
        else:
            kept.append(line)
    return kept


def _is_next(above: Line, below: Line) -> bool:
    return 0 < above[0].middle - below[0].middle < 3 * below[0].height


def _awaits(line: Line, value: Word) -> bool:
    """Whether the line has a blank, a gap or a label where the value stands."""
    before = [word for word in line if word.left < value.left + value.height]
    if not before:
        return False
    if "__" in before[-1].text:
        return value.left < before[-1].right
    if before[-1].right > value.left + value.height:
        return False
    is_label = len(line) <= 4 and not any(map(str.isdigit, _text(line))) and any(map(str.isdigit, value.text))
    return len(before) < len(line) or before[-1].text.endswith(":") or is_label


def _insert(line: Line, value: Word) -> None:
    """Put a value among a line's words, in place of the blank that it covers."""
    for index, word in enumerate(line):
        if "__" in word.text and word.left < value.right and value.left < word.right:
            head, tail = word.text[: word.text.index("_")], word.text[word.text.rindex("_") + 1 :]
            if not word.text[len(head) : len(word.text) - len(tail)].strip("_"):
                space = " " if head.endswith(":") else ""
                line[index] = word._replace(text=head + space + value.text + tail)
                return
    index = sum(word.left < value.left for word in line)
    line.insert(index, value._replace(bottom=line[0].bottom, top=line[0].top))


def _place_field(lines: list[Line], value: Word) -> None:
    """Put a form field's value on its line, or else under the nearest line above it."""
    if level := [line for line in lines if _is_level(line, value)]:
        _insert(min(level, key=lambda line: _distance(line, value)), value)
        return
    above = [i for i, line in enumerate(lines) if line[0].middle > value.middle]
    index = min(above, key=lambda i: _distance(lines[i], value), default=-1)
    lines.insert(index + 1, [value])


def _distance(line: Line, value: Word) -> float:
    """How far a value is from a line. Labels stand to the left, so a line to the right counts as further."""
    across = max(3 * (line[0].left - value.right), value.left - line[-1].right, 0)
    return across + abs(line[0].middle - value.middle)


def _unzip_columns(lines: list[Line]) -> list[Line]:
    """Where lines run across two columns of prose, give the left column and then the right."""
    starts = Counter(
        round(runs[-1][0].left)
        for runs in (_runs(line, 0.9) for line in lines)
        if len(runs) > 1 and len(_text(runs[-1])) > 25 and runs[-1][0].left - runs[0][0].left > 120
    )
    if starts.total() < _FEWEST_COLUMN_LINES:
        return lines
    gutter = min(start for start, count in starts.items() if 3 * count >= max(starts.values())) - 4
    ordered = []
    for crosses, group in groupby(lines, lambda line: _crosses(line, gutter)):
        block = list(group)
        left = [side for line in block if (side := [word for word in line if word.left < gutter])]
        right = [side for line in block if (side := [word for word in line if word.left >= gutter])]
        ordered += left + right if not crosses and _is_column(left) and _is_column(right) else block
    return ordered


def _crosses(line: Line, gutter: float) -> bool:
    return any(run[0].left < gutter < run[-1].right for run in _runs(line, 0.9))


def _is_column(lines: list[Line]) -> bool:
    """Whether the lines are running text, and not one side of a table or of a signature block."""
    running = sum(len(line) >= 4 and line[0].text[0].islower() for line in lines)
    capitals = sum(len(line) >= 5 and _text(line).isupper() for line in lines)
    return len(lines) >= _FEWEST_COLUMN_LINES and running + capitals >= len(lines) / 4
