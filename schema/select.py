"""A user's own SQL: one statement that only reads."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation
from duckdb.sqltypes import DuckDBPyType

from ..errors import InputError, UsageError
from .values import identifier

_READING = {"SELECT", "EXPLAIN", "PRAGMA", "MULTI"}
"""PIVOT counts as MULTI."""


def select(con: DuckDBPyConnection, query: str) -> DuckDBPyRelation:
    """Run a query on a confined connection. Other statements could detach the file and attach it to write."""
    with query_errors():
        statements = con.extract_statements(query)
        if len(statements) != 1:
            raise UsageError(f"give one SQL query, not {len(statements)}")
        relation = con.sql(query) if statements[0].type.name in _READING else None
    if relation is None:
        raise UsageError("only queries that read are allowed; to change a database, open it in DuckDB")
    return relation


@contextmanager
def query_errors() -> Iterator[None]:
    try:
        yield
    except duckdb.PermissionException as error:
        raise UsageError(
            "a query cannot reach other files; to use them, open the database in DuckDB"
        ) from error
    except (duckdb.ProgrammingError, duckdb.DataError, duckdb.NotSupportedError) as error:
        raise UsageError(str(error)) from error
    except duckdb.Error as error:
        raise InputError(str(error)) from error


def plain(relation: DuckDBPyRelation) -> DuckDBPyRelation:
    """The same rows with each INTERVAL in ISO 8601. Python would turn two years into 720 days."""
    if not any("INTERVAL" in str(type_) for type_ in relation.types):
        return relation
    columns = enumerate(zip(relation.columns, relation.types, strict=True), 1)
    return relation.project(
        ", ".join(f"{_plain(f'#{number}', type_)} AS {identifier(name)}" for number, (name, type_) in columns)
    )


def _plain(value: str, type_: DuckDBPyType) -> str:
    if "INTERVAL" not in str(type_):
        return value
    if type_.id == "interval":
        return _iso(value)
    if str(type_) == "INTERVAL[]":
        return f"list_transform({value}, lambda item: {_iso('item')})"
    return f"{value}::VARCHAR"


def _iso(value: str) -> str:
    months = f"(12 * year({value}) + month({value}))"
    seconds = f"(3600 * hour({value}) + 60 * minute({value}) + microsecond({value}) / 1e6)"
    return f"""'P'
        || CASE WHEN {months} = 0 THEN '' WHEN {months} % 12 = 0 THEN ({months} // 12) || 'Y'
           ELSE {months} || 'M' END
        || if(day({value}) = 0 AND ({months} <> 0 OR {seconds} <> 0), '', day({value}) || 'D')
        || if({seconds} = 0, '', 'T' || regexp_replace({seconds}::VARCHAR, '[.]0$', '') || 'S')"""
