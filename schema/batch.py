"""Batches: many contracts in one in-memory database, where each table has a first column `contract`.

Contracts are numbered from 0 in the order given.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from .connection import attached, blaming, connect
from .tables import TABLES
from .values import Facts, identifier, insert

_EVIDENCE_TABLES = ("document", "span", "page")
_OPEN_AT_ONCE = 64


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
        with all_attached(con, group):
            for name, listed in columns.items():
                selects = {n: f"SELECT {n}, {listed} FROM c{n}.{identifier(name)}" for n in group}
                try:
                    con.execute(f"INSERT INTO {identifier(name)} {' UNION ALL '.join(selects.values())}")
                except duckdb.Error:
                    for number, select in selects.items():
                        with blaming(group[number]):
                            con.execute(select).fetchall()
                    raise
    return con


def groups(paths: Sequence[Path]) -> Iterator[dict[int, Path]]:
    """The files by their numbers, as many at a time as may well be open."""
    for start in range(0, len(paths), _OPEN_AT_ONCE):
        yield dict(enumerate(paths[start : start + _OPEN_AT_ONCE], start))


@contextmanager
def all_attached(con: DuckDBPyConnection, group: dict[int, Path]) -> Iterator[None]:
    """Attach file number N as the catalog cN."""
    with ExitStack() as stack:
        for number, path in group.items():
            stack.enter_context(attached(con, path, f"c{number}"))
        yield


def _with_evidence(tables: Iterable[str] | None) -> list[str]:
    return list(TABLES if tables is None else dict.fromkeys([*_EVIDENCE_TABLES, *tables]))
