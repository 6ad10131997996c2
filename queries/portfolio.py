"""SQL over many databases as if they were one, and the exports that make them one."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from duckdb import DuckDBPyConnection

from ..errors import InputError, UsageError
from ..schema.batch import all_attached, groups
from ..schema.connection import NEW_FILE, attach, blaming, connect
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
            contracts = {f"c{number}": literal(databases[path]) for number, path in group.items()}
            with all_attached(con, group):
                for name, catalogs in _tables(con, list(contracts)).items():
                    if wanted(name):
                        _append(con, name, {catalog: contracts[catalog] for catalog in catalogs})
        yield con


def _tables(con: DuckDBPyConnection, catalogs: list[str]) -> dict[str, list[str]]:
    """Every table, ours or a person's, with the catalogs that have it."""
    found = con.execute(
        "SELECT table_name, list(database_name ORDER BY database_name[2:]::INTEGER) FROM duckdb_tables() "
        f"WHERE schema_name = 'main' AND database_name IN ({', '.join(map(literal, catalogs))}) GROUP BY ALL"
    )
    return dict(found.fetchall())


def _append(con: DuckDBPyConnection, name: str, contracts: Mapping[str, str]) -> None:
    table = identifier(name)
    columns = ", ".join(map(identifier, TABLES[name].names)) if name in TABLES else "*"
    selects = [
        f"SELECT {contract} AS contract, {columns} FROM {c}.{table}" for c, contract in contracts.items()
    ]
    if name in TABLES:
        con.execute(f"INSERT INTO {table} {' UNION ALL '.join(selects)}")
        return
    # A person's table may have other columns in each file.
    con.execute(f"CREATE TABLE IF NOT EXISTS {table} AS {selects[0]} LIMIT 0")
    union = " UNION ALL BY NAME ".join(f"FROM ({select})" for select in selects)
    con.execute(f"CREATE OR REPLACE TABLE {table} AS FROM {table} UNION ALL BY NAME {union}")


def _is_export(path: Path) -> bool:
    with connect() as con, suppress(InputError):
        try:
            read_header(con, path)
        except MergedError:
            return True
    return False
