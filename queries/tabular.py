"""Reads the small tables that people edit in a spreadsheet: labels and weights."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from ..errors import InputError


def read_table(path: Path, columns: Sequence[str]) -> list[tuple[int, dict[str, str]]]:
    """The line number and the named cells of each row. Headers match whatever their case and spacing."""
    from ..decoding import decoded

    try:
        text = decoded(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not text; save it as CSV in UTF-8") from error
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    wanted = [_plain(column) for column in columns]
    for delimiter in ",;\t|":
        table = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        for header in ([_plain(cell) for cell in row] for row in table):
            if set(wanted) <= set(header):
                places = dict(zip(columns, map(header.index, wanted), strict=True))
                rows = ((table.line_num, row + [""] * len(header)) for row in table if "".join(row).strip())
                return [(line, {name: row[at].strip() for name, at in places.items()}) for line, row in rows]
    raise InputError(
        f"{path}: no row names the columns {', '.join(columns)}; save it as CSV with that header"
    )


def _plain(header: str) -> str:
    return "".join(filter(str.isalnum, header.lower()))
