"""SQL over many databases as if they were one, and the exports that make them one."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from duckdb import DuckDBPyConnection

from ..errors import InputError, UsageError
from ..schema.batch import EarlyBatch
from ..schema.connection import NEW_FILE, attach, blaming, connect
from ..schema.header import MergedError, read_header
from ..schema.many import Group, append_all, read_groups
from ..schema.scratch import scratch_for
from ..schema.select import plain
from ..schema.store import confine, definition
from ..schema.tables import TABLES, Column
from ..schema.values import identifier, literal

Named = Mapping[Path, str]
"""Databases, each with the value of its `contract` column."""

_CONTRACT = Column("contract", "VARCHAR", "The contract that the row belongs to: its source file's name.")
_LARGE = {"span", "token", "overlap", "noun", "phrase", "arg", "context", "sentence"}
"""Putting their rows in order would cost more than opening the files again."""


class EarlyPortfolio(EarlyBatch):
    """The tables that a query mentions, unless one of them is large or a person's own."""

    def __init__(self, query: str) -> None:
        self._mentioned = partial(_mentions, query)
        self.tables = list(filter(self._mentioned, TABLES))
        self._serves = _LARGE.isdisjoint(self.tables)
        super().__init__(self.tables)

    def copy(self, group: Group) -> None:
        self._serves = self._serves and not any(
            self._mentioned(name) for name in _tables(self.con, group) if name not in TABLES
        )
        if self._serves:
            super().copy(group)


@contextmanager
def portfolio(
    databases: Named, query: str, early: EarlyPortfolio | None = None
) -> Iterator[DuckDBPyConnection]:
    """A confined connection with every table, and with the rows of those that the query can read."""
    if early and early.narrow_to(list(databases)):
        opened = _named(early, databases)
    else:
        opened = _merged(databases, partial(_mentions, query))
    with opened as con:
        confine(con)
        yield con


def export_duckdb(databases: Named, target: Path) -> None:
    """Write one file that holds every table of every database."""
    if target.exists() and not _is_export(target):
        raise UsageError(f"{target}: exists and is not an earlier export; name another file")
    with blaming(target):
        target.parent.mkdir(parents=True, exist_ok=True)
    with scratch_for(target) as folder, _merged(databases) as con, blaming(target):
        con.execute("INSERT INTO meta VALUES (NULL, 'merged', ?)", [str(len(databases))])
        attach(con, folder / "merged", "merged", f"{NEW_FILE}, RECOVERY_MODE no_wal_writes")
        con.execute("COPY FROM DATABASE memory TO merged; CHECKPOINT merged; DETACH merged")
        os.replace(folder / "merged", target)


def export_parquet(databases: Named, target: Path) -> None:
    """Write one Parquet file for each table. Periods are ISO 8601 text, as few tools read intervals."""
    with blaming(target):
        target.mkdir(parents=True, exist_ok=True)
    with scratch_for(target / "tables") as folder, _merged(databases) as con, blaming(target):
        for (name,) in con.execute("SHOW TABLES").fetchall():
            plain(con.sql(f"FROM {identifier(name)}")).write_parquet(
                str(folder / "table"), compression="zstd"
            )
            file = re.sub(r"[^\w -]", lambda sign: f"%{ord(sign[0]):02X}", name)
            os.replace(folder / "table", target / f"{file}.parquet")


def _mentions(query: str, table: str) -> bool:
    computes_names = r"\bquery(_table)?\W*\("
    return bool(re.search(rf"{computes_names}|(?<!\w){re.escape(table)}(?!\w)", query, re.IGNORECASE))


def _define_tables(con: DuckDBPyConnection) -> None:
    for table in TABLES.values():
        con.execute(definition(table._replace(columns=(_CONTRACT, *table.columns))))


@contextmanager
def _named(early: EarlyPortfolio, databases: Named) -> Iterator[DuckDBPyConnection]:
    """What `_merged` gives, from a batch: each contract's name takes the place of its number."""
    with early.con as con:
        for name in early.tables:
            con.execute(f"ALTER TABLE {identifier(name)} RENAME TO numbered_{name}")
        _define_tables(con)
        for name in early.tables:
            rows = f"SELECT * REPLACE ($1[contract + 1] AS contract) FROM numbered_{name}"
            con.execute(f"INSERT INTO {identifier(name)} {rows}", [list(databases.values())])
            con.execute(f"DROP TABLE numbered_{name}")
        yield con


@contextmanager
def _merged(databases: Named, wanted: Callable[[str], bool] = bool) -> Iterator[DuckDBPyConnection]:
    with connect() as con:
        _define_tables(con)

        def copy(group: Group) -> None:
            for name, numbers in _tables(con, group).items():
                if wanted(name):
                    _append(con, name, {number: group[number] for number in numbers}, databases)

        read_groups(con, list(databases), copy)
        yield con


def _tables(con: DuckDBPyConnection, group: Group) -> dict[str, list[int]]:
    """Every table, ours or a person's, with the numbers of the group's files that have it."""
    catalogs = ", ".join(f"'c{number}'" for number in group)
    found = con.execute(
        "SELECT table_name, list_sort(list(database_name[2:]::INTEGER)) FROM duckdb_tables() "
        f"WHERE schema_name = 'main' AND database_name IN ({catalogs}) GROUP BY ALL"
    )
    return dict(found.fetchall())


def _append(con: DuckDBPyConnection, name: str, files: Mapping[int, Path], databases: Named) -> None:
    table = identifier(name)
    columns = ", ".join(map(identifier, TABLES[name].names)) if name in TABLES else "*"
    selects = {
        f"SELECT {literal(databases[path])} AS contract, {columns} FROM c{number}.{table}": path
        for number, path in files.items()
    }
    if name in TABLES:
        append_all(con, table, selects)
        return
    # A person's table may have other columns in each file.
    con.execute(f"CREATE TABLE IF NOT EXISTS {table} AS {next(iter(selects))} LIMIT 0")
    union = " UNION ALL BY NAME ".join(f"FROM ({select})" for select in selects)
    con.execute(f"CREATE OR REPLACE TABLE {table} AS FROM {table} UNION ALL BY NAME {union}")


def _is_export(path: Path) -> bool:
    with connect() as con, suppress(InputError):
        try:
            read_header(con, path)
        except MergedError:
            return True
    return False
