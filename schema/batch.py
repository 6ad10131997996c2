"""Batches: many contracts in one in-memory database, where each table has a first column `contract`.

Contracts are numbered from 0 in the order given.
"""

from collections.abc import Iterable
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from .tables import TABLES
from .values import Facts, identifier, insert, literal

_EVIDENCE_TABLES = ("document", "span", "page")


def batch_of_facts(contracts: Iterable[Facts], tables: Iterable[str] | None = None) -> DuckDBPyConnection:
    names = _with_evidence(tables)
    con = _empty(names)
    for number, facts in enumerate(contracts):
        for name in names:
            insert(con, TABLES[name], facts.get(name, ()), contract=number)
    return con


def batch_of_files(paths: Iterable[Path], tables: Iterable[str] | None = None) -> DuckDBPyConnection:
    return gather(paths, _with_evidence(tables))


def gather(paths: Iterable[Path], tables: Iterable[str]) -> DuckDBPyConnection:
    names = ["document" if name == "document_head" else name for name in tables]
    con = _empty(names)
    for number, path in enumerate(paths):
        con.execute(f"ATTACH {literal(str(path))} AS one (READ_ONLY)")
        for name in map(identifier, names):
            con.execute(f"INSERT INTO {name} SELECT {number}, * FROM one.{name}")
        con.execute("DETACH one")
    return con


def _with_evidence(tables: Iterable[str] | None) -> list[str]:
    return list(TABLES if tables is None else dict.fromkeys([*_EVIDENCE_TABLES, *tables]))


def _empty(names: Iterable[str]) -> DuckDBPyConnection:
    con = duckdb.connect()
    for name in names:
        columns = ", ".join(f"{identifier(column.name)} {column.type}" for column in TABLES[name].columns)
        con.execute(f"CREATE TABLE {identifier(name)} (contract INTEGER, {columns})")
    return con
