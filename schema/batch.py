"""Batches: many contracts in one in-memory database, where each table has a first column `contract`.

Contracts are numbered from 0 in the order given.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from duckdb import DuckDBPyConnection

from .connection import FileState, connect, file_state
from .many import Group, append_all, read_groups
from .staged import add_staged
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


def batch_of_files(
    paths: Iterable[Path], tables: Iterable[str] | None = None, staged: Mapping[int, Path] | None = None
) -> DuckDBPyConnection:
    """A batch for a rule suite: the tables that it reads (by default all), and those that quotes need.

    `staged` has new facts by contract's number. It keeps to one core, as the workers that run suites must.
    """
    names = _with_evidence(tables)
    con = gather(paths, names, one_core=True)
    add_staged(con, staged or {}, names)
    return con


def gather(paths: Iterable[Path], tables: Iterable[str], *, one_core: bool = False) -> DuckDBPyConnection:
    """A batch of exactly these tables. `document_head` is `document` with NULL for its text."""
    con, columns = _empty_batch(tables)
    read_groups(con, list(paths), lambda group: _copy(con, columns, group), one_core=one_core)
    return con


class EarlyBatch:
    """A batch that is filled while the files are open for their headers, so that each is opened only once.

    It serves if it holds every file that is wanted in the end, and none has been written since.
    """

    def __init__(self, tables: Iterable[str]) -> None:
        self.con, self._columns = _empty_batch(tables)
        self._copied: dict[Path, tuple[int, FileState | None]] = {}
        self._next = 0

    def copy(self, group: Group) -> None:
        """Take the rows of files that are attached to `con`."""
        offset = self._next - min(group)
        self._next += len(group)
        _copy(self.con, self._columns, group, offset)
        self._copied |= {path: (number + offset, file_state(path)) for number, path in group.items()}

    def narrow_to(self, paths: Sequence[Path]) -> bool:
        """Make `con` the batch that `gather` would give for these files, if it can be. This works once."""
        copied, self._copied = self._copied, {}
        if not all(path in copied and copied[path][1] == file_state(path) for path in paths):
            return False
        numbers = json.dumps([copied[path][0] for path in paths])
        for table in map(identifier, self._columns):
            self.con.execute(
                f"CREATE OR REPLACE TABLE {table} AS SELECT t.* REPLACE ((place - 1)::INTEGER AS contract) "
                f"FROM {table} t JOIN unnest('{numbers}'::INTEGER[]) WITH ORDINALITY wanted(copy, place) "
                "ON t.contract = copy ORDER BY place, t.rowid"
            )
        return True


def _empty_batch(tables: Iterable[str]) -> tuple[DuckDBPyConnection, dict[str, str]]:
    """A connection with the tables, and for each the list that selects its columns from a file."""
    con = connect()
    columns = {}
    for asked in tables:
        table = TABLES["document" if asked == "document_head" else asked]
        declared = ", ".join(f"{identifier(column.name)} {column.type}" for column in table.columns)
        con.execute(f"CREATE TABLE {identifier(table.name)} (contract INTEGER, {declared})")
        columns[table.name] = ", ".join(
            "NULL" if (asked, name) == ("document_head", "text") else identifier(name) for name in table.names
        )
    return con, columns


def _copy(con: DuckDBPyConnection, columns: Mapping[str, str], group: Group, offset: int = 0) -> None:
    for name, listed in columns.items():
        table = identifier(name)
        selects = {f"SELECT {n + offset}, {listed} FROM c{n}.{table}": path for n, path in group.items()}
        append_all(con, table, selects)


def _with_evidence(tables: Iterable[str] | None) -> list[str]:
    return list(TABLES if tables is None else dict.fromkeys([*_EVIDENCE_TABLES, *tables]))
