"""The command `translate`."""

from enum import StrEnum
from typing import Annotated

import typer

from ..queries.suite import load_suite
from .options import Weights


class Show(StrEnum):
    strata = "strata"
    magic = "magic"
    sql = "sql"


def translate(
    rules: Annotated[str, typer.Argument(help="default, paper, or a .dl file.")] = "default",
    show: Annotated[Show, typer.Option(help="The SQL, or a form on the way to it.")] = Show.sql,
    weights: Weights = None,
) -> None:
    """Print a rule suite as SQL, which runs on one contract's database in DuckDB's own client.

    Example: contractdb translate default | duckdb dbs/msa.duckdb
    """
    print(load_suite(rules, weights).translate(show.value))
