"""The commands `sql` and `export`."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer
from duckdb import DuckDBPyRelation

from ..builder.prepare import Database
from ..builder.settings import Settings
from ..errors import UsageError
from ..queries.portfolio import EarlyPortfolio, export_duckdb, export_parquet, portfolio
from ..schema.select import plain, query_errors, select
from ..schema.store import reading
from ..schema.values import Row
from .inputs import counted, databases_of, finish, skipping_damaged
from .options import Format, FormatOption, Paths, builds
from .render import print_rows, say


class Merged(StrEnum):
    duckdb = "duckdb"
    parquet = "parquet"


@builds
def sql(
    path: Annotated[
        Path, typer.Argument(readable=False, help="A contract, a database, or a folder of either.")
    ],
    query: Annotated[str, typer.Argument(help="One query in DuckDB's SQL.")],
    format: FormatOption = Format.table,
    *,
    settings: Settings,
) -> None:
    """Run a read-only SQL query. Over a folder, every table gains a `contract` column.

    Example: contractdb sql dbs "SELECT contract, date FROM answer WHERE chosen"
    """
    early = EarlyPortfolio(query) if path.is_dir() else None

    def ask(databases: list[Database]) -> None:
        opened = portfolio(_named(databases), query, early) if early else reading(databases[0].path)
        with query_errors(), opened as con:
            relation = select(con, query)
            print_rows(relation.columns, _rows(plain(relation)), format)

    prepared = databases_of([path], settings, refresh=False, early=early)
    if prepared.databases:
        skipping_damaged(prepared, ask)
    finish(prepared)


@builds
def export(
    paths: Paths,
    to: Annotated[Path, typer.Option(metavar="FILE|DIR", help="A .duckdb file, or a folder for Parquet.")],
    format: Annotated[
        Merged | None, typer.Option(help="By default, what the name after --to implies.")
    ] = None,
    *,
    settings: Settings,
) -> None:
    """Merge databases into one .duckdb file, or into a Parquet file for each table, for BI tools.

    Example: contractdb export dbs --to portfolio.duckdb
    """
    if format is None and to.suffix.lower() not in (".duckdb", ".parquet", ""):
        raise UsageError(f"{to}: name a .duckdb file or a folder for Parquet files, or give --format")
    format = format or (Merged.duckdb if to.suffix.lower() == ".duckdb" else Merged.parquet)
    prepared = databases_of(paths, settings)
    if prepared.databases:
        write = export_duckdb if format == Merged.duckdb else export_parquet
        skipping_damaged(prepared, lambda databases: write(_named(databases), to))
        say(f"Wrote {counted(len(prepared.databases), 'contract')} to {to}.")
    finish(prepared)


def _named(databases: list[Database]) -> dict[Path, str]:
    return {database.path: database.name for database in databases}


def _rows(relation: DuckDBPyRelation) -> Iterator[Row]:
    """The first rows are fetched at once, so that a query that fails has printed nothing."""
    rows = relation.iter_rows()
    return chain(list(islice(rows, 10_000)), rows)
