"""Values on their way into and out of DuckDB.

Python has no type that keeps months and days apart, so an INTERVAL travels as a (months, days) pair.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from duckdb import DuckDBPyConnection

from .tables import Column, Table

Row = tuple[Any, ...]
Facts = Mapping[str, Sequence[Row]]


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def iso_period(months: int, days: int) -> str:
    """Write a period in ISO 8601.

    >>> iso_period(24, 0), iso_period(18, 0), iso_period(0, 90), iso_period(0, 0)
    ('P2Y', 'P18M', 'P90D', 'P0D')
    """
    whole = "" if not months else f"{months}M" if months % 12 else f"{months // 12}Y"
    return "P" + whole + (f"{days}D" if days or not months else "")


def select_list(table: Table) -> str:
    """The table's columns for a SELECT whose rows `insert` would accept again."""
    return ", ".join(_selected(column) for column in table.columns)


def _selected(column: Column) -> str:
    name = identifier(column.name)
    if column.type != "INTERVAL":
        return name
    return f"if({name} IS NULL, NULL, row(12 * year({name}) + month({name}), day({name}))) AS {name}"


def insert(
    con: DuckDBPyConnection,
    table: Table,
    rows: Sequence[Row],
    *,
    into: str | None = None,
    contract: int | None = None,
) -> None:
    """Add rows to a table, or to a batch's table where `contract` is given.

    The rows go in as one JSON text of columns, which is many times faster than binding them.
    """
    if not rows:
        return
    columns = dict(zip(table.names, zip(*rows, strict=True), strict=True))
    shape = {
        column.name: ["INTEGER[]" if column.type == "INTERVAL" else column.type] for column in table.columns
    }
    values = [_unpacked(column) for column in table.columns]
    if contract is not None:
        values.insert(0, str(contract))
    con.execute(
        f"INSERT INTO {into or identifier(table.name)} SELECT {', '.join(values)} "
        f"FROM (SELECT from_json_strict(?, {literal(json.dumps(shape))}) AS packed)",
        [json.dumps(columns, default=str, separators=(",", ":"))],
    )


def _unpacked(column: Column) -> str:
    values = f"packed.{identifier(column.name)}"
    if column.type == "INTERVAL":
        values = f"list_transform({values}, lambda p: to_months(p[1]) + to_days(p[2]))"
    return f"unnest({values})"
