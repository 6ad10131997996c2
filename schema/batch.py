"""Batches: many contracts in one in-memory database, where each table has a first column `contract`.

Contracts are numbered from 0 in the order given.
"""

from collections.abc import Iterable
from pathlib import Path

from duckdb import DuckDBPyConnection

from .connection import all_attached, append_all, connect, groups, unoptimised
from .tables import TABLES
from .values import Facts, identifier, insert

_EVIDENCE_TABLES = ("document", "span", "page")


def batch_of_facts(contracts: Iterable[Facts], tables: Iterable[str] | None = None) -> DuckDBPyConnection:
    names = _with_evidence(tables)
    con = gather([], names)
    for number, facts in enumerate(contracts):
        for name in names:
            insert(con, TABLES[name], facts.get(name, ()), contract=number)
    return con


def batch_of_files(paths: Iterable[Path], tables: Iterable[str] | None = None) -> DuckDBPyConnection:
    """A batch for a rule suite: the tables that it reads (by default all), and those that quotes need."""
    return gather(paths, _with_evidence(tables))


def gather(paths: Iterable[Path], tables: Iterable[str]) -> DuckDBPyConnection:
    """A batch of exactly these tables. `document_head` is `document` with NULL for its text."""
    con = connect()
    columns = {}
    for asked in tables:
        table = TABLES["document" if asked == "document_head" else asked]
        declared = ", ".join(f"{identifier(column.name)} {column.type}" for column in table.columns)
        con.execute(f"CREATE TABLE {identifier(table.name)} (contract INTEGER, {declared})")
        columns[table.name] = ", ".join(
            "NULL" if (asked, name) == ("document_head", "text") else identifier(name) for name in table.names
        )
    for group in groups(list(paths)):
        with unoptimised(con), all_attached(con, group):
            for name, listed in columns.items():
                table_name = identifier(name)
                selects = {f"SELECT {n}, {listed} FROM c{n}.{table_name}": path for n, path in group.items()}
                append_all(con, table_name, selects)
    return con


def _with_evidence(tables: Iterable[str] | None) -> list[str]:
    return list(TABLES if tables is None else dict.fromkeys([*_EVIDENCE_TABLES, *tables]))
