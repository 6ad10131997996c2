"""Match input relations with the tables of a connection."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import duckdb

from .diagnostics import DatalogError, plural
from .syntax import Column
from .values import DATE, FLOAT, INT, PERIOD, STRING, UNSIGNED

_SIZES = ("TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT")
_INTEGERS = {*_SIZES, *(f"U{size}" for size in _SIZES)}
_READABLE = {
    INT: _INTEGERS,
    UNSIGNED: _INTEGERS,
    FLOAT: {*_INTEGERS, "FLOAT", "DOUBLE", "DECIMAL"},
    STRING: {"VARCHAR", "ENUM", "UUID"},
    DATE: {"DATE"},
    PERIOD: {"INTERVAL"},
}


@dataclass(frozen=True)
class Source:
    """Where an input relation's rows are."""

    table: str
    columns: tuple[str | int, ...]  # By name, or by position from 0.
    types: tuple[str, ...]
    probability: str | None = None  # The table's `prob` column, if it is known to have one.

    def verify(self, connection: duckdb.DuckDBPyConnection) -> None:
        """SQL would silently round 1.5 to an Int, or read '1' as one."""
        found = describe(connection, self.table)
        by_name = {name.lower(): name for name in found}
        for column, expected in zip(self.columns, self.types, strict=True):
            name = (
                by_name.get(column.lower()) if isinstance(column, str) else dict(enumerate(found)).get(column)
            )
            if name is None:
                missing = column if isinstance(column, str) else column + 1
                raise DatalogError(f"table {self.table} has no column {missing}; it has {', '.join(found)}")
            if found[name] not in _READABLE[expected]:
                raise DatalogError(f"column {name} of table {self.table} is {found[name]}, not {expected}")


def describe(connection: duckdb.DuckDBPyConnection, table: str) -> dict[str, str]:
    """The columns of a table or view, with their SQL types."""
    check_table_name(table)
    try:
        relation = connection.sql(f'SELECT * FROM "{table}"')
    except (duckdb.CatalogException, duckdb.InvalidInputException):
        raise DatalogError(f"there is no table {table}") from None
    return {
        name: str(kind).partition("(")[0] for name, kind in zip(relation.columns, relation.types, strict=True)
    }


def check_table_name(table: str) -> None:
    """DuckDB reads a name such as "x.csv" as a file, which rule text must not be able to ask for."""
    if not re.fullmatch(r"[\w ?#-]+", table):
        raise DatalogError(f"{table!r} cannot be an input table: use letters, digits, spaces, _ and -")


def find_source(
    table: str, columns: Sequence[Column], connection: duckdb.DuckDBPyConnection | None, partition: str | None
) -> Source:
    """Match by name if the table has all the declared names, and otherwise by position."""
    check_table_name(table)
    names = [column.name or "" for column in columns]
    types = tuple(column.type for column in columns)
    if connection is None:
        first = 0 if partition is None else 1
        return Source(table, tuple(names if all(names) else range(first, first + len(names))), types)
    found = {name.lower(): name for name in describe(connection, table) if name != partition}
    if len(found) < len(columns):
        raise DatalogError(f"table {table} has {plural(len(found), 'column')}, not {len(columns)}")
    by_name = all(name.lower() in found for name in names)
    chosen = [found[name.lower()] for name in names] if by_name else list(found.values())[: len(names)]
    source = Source(table, tuple(chosen), types, found.get("prob"))
    source.verify(connection)
    return source


def key_type(connection: duckdb.DuckDBPyConnection | None, table: str, column: str) -> str:
    """The type of a partition column: Int unless the connection says otherwise."""
    found = describe(connection, table).get(column) if connection else None
    return next((name for name in (STRING, DATE) if found in _READABLE[name]), INT)
