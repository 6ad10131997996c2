"""Rows as a table, CSV or JSON. A contract's text cannot act on a terminal or a spreadsheet."""

import csv
import datetime
import io
import json
import math
import re
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain
from typing import Any, TextIO

from .table import table_lines

# Control characters but tab and line feed, line separators, and the marks that reorder text.
_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")


def printable(text: str) -> str:
    r"""Show control characters as escapes, but for tabs and line ends.

    >>> print(printable("red\x1b[31m"))
    red\x1b[31m
    """
    return _escaped(re.sub("\r\n|\f", "\n", text))


def _escaped(text: str, keep: str = "") -> str:
    return _ACTIVE.sub(lambda c: c[0] if c[0] in keep else c[0].encode("unicode_escape").decode(), text)


def spreadsheet_safe(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    return "'" + text if _FORMULA.match(text) else text


def say(text: str) -> None:
    """Write one line on standard error."""
    print(printable(text).replace("\n", "\\n"), file=sys.stderr)


def print_rows(
    columns: Sequence[str], rows: Iterable[Sequence[Any]], format: str, file: TextIO | None = None
) -> None:
    file = file or sys.stdout
    if format == "csv":
        file.writelines(_csv_line(row, file.isatty()) for row in chain([columns], rows))
    elif format == "jsonl":
        file.writelines(_json(columns, row) + "\n" for row in rows)
    elif format == "json":
        file.write("[")
        file.writelines(("," if n else "") + "\n" + _json(columns, row) for n, row in enumerate(rows))
        file.write("\n]\n")
    else:
        cells = [[_table_cell(value) for value in row] for row in [columns, *rows]]
        file.writelines(line + "\n" for line in table_lines(cells, fit=file.isatty()))


def _jsonable(value: Any) -> Any:
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, list | tuple):
        return [_jsonable(item) for item in value]
    if isinstance(value, dict):
        return {str(key): _jsonable(item) for key, item in value.items()}
    return str(value)


def _json(columns: Sequence[str], row: Sequence[Any]) -> str:
    record: dict[str, Any] = {}
    for name, value in zip(columns, row, strict=True):
        key, repeat = name, 0
        while key in record:  # A join can give two columns one name.
            repeat += 1
            key = f"{name}_{repeat}"
        record[key] = _jsonable(value)
    return _ACTIVE.sub(lambda sign: f"\\u{ord(sign[0]):04x}", json.dumps(record, ensure_ascii=False))


def _text(value: Any) -> str:
    if isinstance(value, Decimal):
        return str(value)
    value = _jsonable(value)
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _csv_line(row: Sequence[Any], terminal: bool) -> str:
    """In a file or a pipe the ends of lines and pages stay exact, so that a quote matches its offsets."""
    line = io.StringIO()
    # The writer quotes a lone carriage return only if its own line end has one.
    csv.writer(line).writerow(spreadsheet_safe(v) if isinstance(v, str) else _text(v) for v in row)
    text = line.getvalue().removesuffix("\r\n") + "\n"
    return printable(text) if terminal else _escaped(text, keep="\r\f\v\u2028\u2029")


def _table_cell(value: Any) -> str:
    return " ".join(printable(_text(value)).split())
