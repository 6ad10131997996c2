"""Laying out a plain table. Rich's own takes seconds for the rows of a large folder."""

import shutil
from collections.abc import Iterator, Sequence

from rich.cells import cell_len, chop_cells

_GAP = "  "
_NARROWEST = 16


def table_lines(rows: Sequence[Sequence[str]], *, fit: bool) -> Iterator[str]:
    """The first row is the header. With `fit`, the widest columns wrap to the terminal."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    if fit:
        widths = _narrowed(widths, shutil.get_terminal_size().columns - len(_GAP) * (len(widths) - 1))
    for number, row in enumerate(rows):
        cells = [_wrapped(cell, width) for cell, width in zip(row, widths, strict=True)]
        for line in range(max(map(len, cells))):
            parts = [cell[line] if line < len(cell) else "" for cell in cells]
            padded = (
                part + " " * (width - cell_len(part)) for part, width in zip(parts, widths, strict=True)
            )
            yield _GAP.join(padded).rstrip()
        if number == 0:
            yield _GAP.join("-" * width for width in widths)


def _narrowed(widths: list[int], room: int) -> list[int]:
    caps = range(room, _NARROWEST, -1)
    cap = next((cap for cap in caps if sum(min(width, cap) for width in widths) <= room), _NARROWEST)
    return [min(width, cap) for width in widths]


def _wrapped(text: str, width: int) -> list[str]:
    if cell_len(text) <= width:
        return [text]
    lines: list[str] = []
    for word in text.split(" "):
        if lines and cell_len(lines[-1]) + 1 + cell_len(word) <= width:
            lines[-1] += " " + word
        else:
            lines += chop_cells(word, width)
    return lines
