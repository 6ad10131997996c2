"""SQL over many databases as if they were one, and the exports that make them one."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from duckdb import DuckDBPyConnection

from ..errors import InputError, UsageError
from ..schema.connection import (
    NEW_FILE,
    all_attached,
    append_all,
    attach,
    blaming,
    connect,
    groups,
    unoptimised,
)
from ..schema.header import MergedError, read_header
from ..schema.scratch import scratch_for
from ..schema.select import plain
from ..schema.store import confine, definition
from ..schema.tables import TABLES, Column
from ..schema.values import identifier, literal

Named = Mapping[Path, str]
"""Databases, each with the value of its `contract` column."""

_CONTRACT = Column("contract", "VARCHAR", "The contract that the row belongs to: its source file's name.")


@contextmanager
def portfolio(databases: Named, query: str) -> Iterator[DuckDBPyConnection]:
    """A confined connection with every table, and with the rows of those that the query can read."""
    computes_names = re.search(r"\bquery(_table)?\W*\(", query, re.IGNORECASE)

    def mentioned(table: str) -> bool:
        return bool(computes_names or re.search(rf"(?<!\w){re.escape(table)}(?!\w)", query, re.IGNORECASE))

    with _merged(databases, mentioned) as con:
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


@contextmanager
def _merged(databases: Named, wanted: Callable[[str], bool] = bool) -> Iterator[DuckDBPyConnection]:
    with connect() as con:
        for table in TABLES.values():
            con.execute(definition(table._replace(columns=(_CONTRACT, *table.columns))))
        for group in groups(list(databases)):
            with unoptimised(con), all_attached(con, group):
                for name, numbers in _tables(con).items():
                    if wanted(name):
                        _append(con, name, {number: group[number] for number in numbers}, databases)
        yield con


def _tables(con: DuckDBPyConnection) -> dict[str, list[int]]:
    """Every table, ours or a person's, with the numbers of the attached files that have it."""
    found = con.execute(
        "SELECT table_name, list_sort(list(database_name[2:]::INTEGER)) FROM duckdb_tables() "
        "WHERE schema_name = 'main' AND database_name SIMILAR TO 'c[0-9]+' GROUP BY ALL"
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
