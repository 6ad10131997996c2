"""Find tables that are laid out with spaces, and those whose labels stand above their values."""

import re

from .clean_lines import Line, has_stop, starts_with_value
from .clean_wraps import is_row

Span = tuple[int, int]

_BARRED_CELL = re.compile(r"[^|\s](?:[^|]*[^|\s])?")
_SPACED_CELL = re.compile(r"\S+(?: {1,2}\S+)*")
_CHARACTER = r"(?: ?[^\s|])"
_LEFT_CELL = rf"(?!(?i:article|exhibit|schedule|part) \w{{1,4}}  )[A-Za-z]{_CHARACTER}{{2,39}}(?<![.:)\d])"
_ROW = rf"\n *+{_LEFT_CELL} {{3,}}+{_CHARACTER}{{1,120}}+ *+(?![^\n])"
_TWO_COLUMNS = re.compile(f"{_ROW}(?:{_ROW})+")
_GAP = re.compile(r"(?<=\S)   (?= *\S)")
_LONGEST_LABEL = 40
_LONGEST_ROW = 400


def mark_columns(text: str) -> str:
    """Put a bar between a label and its value in neighbouring lines that have one wide gap each.

    The text keeps its length. A line is known by the line end before it.
    """
    return _TWO_COLUMNS.sub(lambda rows: _GAP.sub(" | ", rows[0]), text)


def fields_under_header(lines: list[Line], index: int) -> list[tuple[Span, Span]]:
    """The (label, value) pairs where `lines[index]` is a header row with one row of values, else nothing."""
    header = lines[index]
    if index + 1 == len(lines) or not (is_row(header.text) or "   " in header.text):
        return []
    row = lines[index + 1]
    labels, values = _cells(header), _cells(row)
    if len(labels) < 2 or len(labels) != len(values) or not all(_is_label(cell[0]) for cell in labels):
        return []
    before = _cells(lines[index - 1]) if index else []
    in_mid_table = len(before) == len(labels) and not any(starts_with_value(cell[0]) for cell in before)
    if in_mid_table or len({cell[0] for cell in labels}) < len(labels):
        return []
    is_value = [starts_with_value(cell[0]) for cell in values]
    # With two columns, "Supplier | Acme" above "Start | 1 May 2020" is two fields, not a header and a row.
    if not (is_value[0] if len(values) == 2 else any(is_value)):
        return []
    after = _cells(lines[index + 2]) if index + 2 < len(lines) else []
    if len(after) == len(labels) and not all(_is_label(cell[0]) for cell in after):
        return []
    return [(_span(header, label), _span(row, value)) for label, value in zip(labels, values, strict=True)]


def _cells(line: Line) -> list[re.Match[str]]:
    if len(line.text) > _LONGEST_ROW:
        return []
    return list((_BARRED_CELL if is_row(line.text) else _SPACED_CELL).finditer(line.text))


def _is_label(text: str) -> bool:
    if len(text) > _LONGEST_LABEL or not text[0].isupper() or ":" in text[:-1]:
        return False
    return not any(map(str.isdigit, text)) and (not has_stop(text) or text.endswith("No."))


def _span(line: Line, cell: re.Match[str]) -> Span:
    return line.start + cell.start(), line.start + cell.end()
