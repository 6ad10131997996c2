"""Values on their way into and out of DuckDB.

Python has no type that keeps months and days apart, so an INTERVAL travels as a (months, days) pair.
"""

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
    con: DuckDBPyConnection, table: Table, rows: Sequence[Row], *, contract: int | None = None
) -> None:
    """Add rows to a table, or to a batch's table where `contract` is given."""
    if not rows:
        return
    if contract is not None:
        table = table._replace(columns=(Column("contract", "INTEGER", ""), *table.columns))
        rows = [(contract, *row) for row in rows]
    insert_arrow(con, table.name, as_arrow(table, rows))


def as_arrow(table: Table, rows: Sequence[Row]) -> Any:
    """A record batch. Arrow loads five times faster than one JSON parameter, and far faster than binding."""
    import pyarrow as pa

    types = {
        "BOOLEAN": pa.bool_(),
        "DATE": pa.date32(),
        "DOUBLE": pa.float64(),
        "FLOAT": pa.float32(),
        "INTEGER": pa.int32(),
        "INTERVAL": pa.month_day_nano_interval(),
        "TIMESTAMP": pa.timestamp("us"),
        "VARCHAR": pa.string(),
    }
    arrays = {}
    for column, values in zip(table.columns, zip(*rows, strict=True), strict=True):
        if column.type == "INTERVAL":
            values = tuple(pair and (*pair, 0) for pair in values)
        arrays[column.name] = pa.array(values, types[column.type])
    return pa.record_batch(arrays)


def insert_arrow(con: DuckDBPyConnection, table: str, rows: Any) -> None:
    # DuckDB finds this variable by its name. A bare stream spares it from importing pyarrow.dataset.
    arrow_rows = rows.__arrow_c_stream__()  # noqa: F841
    con.execute(f"INSERT INTO {identifier(table)} BY NAME FROM arrow_rows")
