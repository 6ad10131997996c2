"""Soufflé's file conventions: tab-separated `NAME.facts` in, `NAME.csv` out."""

import csv
import io
import math
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import duckdb

from . import sql
from .diagnostics import DatalogError, Diagnostic, plural
from .leaves import json_list
from .parser import decode, read_text
from .printing import spell
from .syntax import Column, Directive, Position
from .values import DATE, FLOAT, NUMERALS, PERIOD, RANGES, STRING, Period, Row, Value

_EXAMPLES = {FLOAT: "1234.5", DATE: "2000-05-22", PERIOD: "P18M"}


@dataclass(frozen=True)
class Layout:
    """How a directive's file is written."""

    stream: bool  # Standard input or output, in place of a file.
    filename: str
    delimiter: str
    headers: bool
    quoted: bool
    fields: tuple[int, ...]  # The file's columns to read, from 0; empty for the first ones.

    @classmethod
    def of(cls, directive: Directive) -> "Layout":
        def refuse(message: str) -> DatalogError:
            return DatalogError(Diagnostic(message, directive.position))

        def flag(key: str) -> bool:
            if directive.option(key, "false") not in ("true", "false"):
                raise refuse(f"{key} must be true or false")
            return directive.option(key) == "true"

        reads = directive.kind == "input"
        medium, stream = directive.option("IO", "file"), "stdin" if reads else "stdout"
        if medium not in ("file", stream):
            raise refuse(f"IO={medium} is not supported; use file or {stream}")
        stem = directive.option("table", directive.relation)
        filename = directive.option("filename", stem + (".facts" if reads else ".csv"))
        if not reads and (Path(filename).anchor or ".." in Path(filename).parts):
            raise refuse("an output file must lie inside the output folder, which -D sets")
        delimiter = directive.option("delimiter", "," if flag("rfc4180") else "\t")
        if not delimiter or (flag("rfc4180") and (len(delimiter) > 1 or delimiter in '"\r\n')):
            raise refuse(f"{spell(delimiter)} cannot be the delimiter")
        if not re.fullmatch(r"([0-9]{1,4}(:[0-9]{1,4})*)?", columns := directive.option("columns")):
            raise refuse('columns must be positions from 0, such as "0:2"')
        fields = tuple(map(int, re.findall("[0-9]+", columns)))
        return cls(medium == stream, filename, delimiter, flag("headers"), flag("rfc4180"), fields)


def read_facts(
    directive: Directive, columns: Sequence[Column], folder: Path, warn: Callable[[str], None]
) -> list[tuple[Row, Value]]:
    """An input's rows, each with its probability: that of a column headed or declared `prob`, or else 1."""
    layout = Layout.of(directive)
    name = "<stdin>" if layout.stream else str(folder / layout.filename)
    text = decode(sys.stdin.buffer.read(), name) if layout.stream else read_text(Path(name))
    fields = layout.fields or tuple(range(len(columns)))
    if len(fields) != len(columns):
        raise DatalogError(
            Diagnostic(f"columns must list {plural(len(columns), 'position')}", directive.position)
        )
    records = _records(text, layout, name)
    header = next(records, (0, []))[1] if layout.headers else []
    _check_order(header, fields, columns, name)
    wanted = [(field, column.type) for field, column in zip(fields, columns, strict=True)]
    chance_field = _probability_field(header, fields, columns)
    if chance_field is not None:
        wanted.append((chance_field, FLOAT))
    width = max((field + 1 for field, _ in wanted), default=0)
    only_strings = all(kind == STRING for _, kind in wanted)
    warned = bool(layout.fields or header or not columns)
    rows = []
    for line, cells in records:
        # A blank line is skipped, unless it is a whole row of empty strings, as it is in Soufflé.
        if not "".join(cells).strip() and not (only_strings and len(cells) >= width > 0):
            continue
        if len(cells) < width:
            message = f"expected {width} values separated by {spell(layout.delimiter)}, found {len(cells)}"
            raise DatalogError(Diagnostic(message, _place(name, line, cells, 0, layout)))
        if not warned and any(cells[width:]):
            warned = True
            warn(f"{name}:{line}: warning: {directive.relation} reads only {plural(width, 'column')}")
        values = []
        for field, kind in wanted:
            try:
                values.append(read_value(cells[field], kind))
            except ValueError:
                place = _place(name, line, cells, field, layout)
                raise DatalogError(Diagnostic(_misread(cells[field], kind, line), place)) from None
        rows.append((tuple(values[: len(columns)]), 1.0 if chance_field is None else values[-1]))
    return rows


def _check_order(header: Sequence[str], fields: Sequence[int], columns: Sequence[Column], name: str) -> None:
    """Columns are read by position, as in Soufflé. A header that puts them elsewhere makes that doubtful."""
    places = [header.index(column.name) for column in columns if column.name in header]
    if len(places) == len(columns) and places != list(fields) == list(range(len(fields))):
        remedy = f'add columns="{":".join(map(str, places))}" to the .input'
        raise DatalogError(f"{name}: the header has the declared columns in other places; {remedy}")


def _probability_field(header: Sequence[str], fields: Sequence[int], columns: Sequence[Column]) -> int | None:
    if "prob" in header:
        return header.index("prob")
    return dict(zip(columns, fields, strict=True)).get(Column("prob", FLOAT))


def _misread(text: str, kind: str, line: int) -> str:
    hint = "; if this line is a header, add headers=true to the .input" if line == 1 else ""
    if text.startswith('"'):
        hint = "; if the file quotes its values, add rfc4180=true and its delimiter to the .input"
    return f"expected {kind}, such as {_EXAMPLES.get(kind, '1234')}, not {spell(text[:40])}{hint}"


def read_value(text: str, kind: str) -> Value:
    if kind == STRING:
        return text
    text = text.strip()
    if kind == PERIOD:
        return Period.fromisoformat(text)
    if not re.fullmatch(NUMERALS[kind], text):
        raise ValueError(text)
    if kind == DATE:
        return date.fromisoformat(text)
    number = float(text) if kind == FLOAT else int(text, 0 if text[:2] in ("0x", "0b") else 10)
    if not (math.isfinite(number) if kind == FLOAT else number in RANGES[kind]):
        raise ValueError(text)
    return number


def store_facts(
    connection: duckdb.DuckDBPyConnection, table: str, types: Sequence[str], rows: Sequence[tuple[Row, Value]]
) -> None:
    """Make a table whose columns match an input's by position."""
    columns = []
    for number, kind in enumerate(types):
        value = sql.call("unnest", json_list([row[number] for row, _ in rows], kind))
        columns.append(sql.named(sql.interval(value) if kind == PERIOD else value, f"field {number}"))
    chances = sql.named(sql.call("unnest", json_list([chance for _, chance in rows], FLOAT)), "prob")
    connection.execute(sql.render(sql.create_temporary(table, sql.select([*columns, chances]))))


def format_facts(rows: Sequence[Row], names: Sequence[str], layout: Layout) -> str:
    lines = [names] if layout.headers else []
    lines += [[_written(value, layout) for value in row] or ["()"] for row in rows]
    return "".join(layout.delimiter.join(cells) + "\n" for cells in lines)


def _written(value: Value, layout: Layout) -> str:
    if isinstance(value, str):
        return '"' + value.replace('"', '""') + '"' if layout.quoted else value
    return str(value).removesuffix(".0")


def _records(text: str, layout: Layout, name: str) -> Iterator[tuple[int, list[str]]]:
    """Each record's line number and cells."""
    lines = io.StringIO(text, newline="")
    if not layout.quoted:
        yield from (
            (number, line.rstrip("\r\n").split(layout.delimiter)) for number, line in enumerate(lines, 1)
        )
        return
    reader = csv.reader(lines, delimiter=layout.delimiter, strict=True)
    try:
        yield from ((reader.line_num, cells) for cells in reader if cells)
    except csv.Error as error:
        raise DatalogError(f"{name}:{reader.line_num}: not RFC 4180: {error}") from None


def _place(name: str, line: int, cells: Sequence[str], field: int, layout: Layout) -> Position:
    column = 1 + sum(len(cell) + len(layout.delimiter) for cell in cells[:field])
    return Position(name, line, column, layout.delimiter.join(cells))
