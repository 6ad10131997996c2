"""A translated program as one statement for each relation. This module imports neither lark nor sqlglot.

One long statement keeps the hash table of every join until it ends, and plans every rule. Steps free each
as they go, and leave out the rules that read an empty relation.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import duckdb

_WIDEST_UNION = 32  # A longer chain is nested, to stay within DuckDB's depth limit.


class Arm(NamedTuple):
    sql: str
    needs: tuple[str, ...] = ()  # It has no rows if one of these tables has none.


class Step(NamedTuple):
    """A temporary table, which holds the rows of all its arms."""

    table: str
    heading: str  # The table's quoted name, and its columns in brackets.
    arms: tuple[Arm, ...]
    distinct: bool = False
    empty: str = ""  # A query for no rows of the right types, where every arm may be left out.
    grouped: str = ""  # A select list with aggregates, which merges the rows that agree in its other columns.

    def create(self, connection: duckdb.DuckDBPyConnection, filled: set[str]) -> None:
        """`filled` names the tables that have rows. This one joins them if it gets any."""
        query = _union([arm.sql for arm in self.arms if filled.issuperset(arm.needs)] or [self.empty])
        if self.distinct:
            query = f"SELECT DISTINCT * FROM ({query})"
        elif self.grouped:
            query = f"SELECT {self.grouped} FROM ({query}) GROUP BY ALL"
        ((count,),) = connection.execute(f"CREATE TEMPORARY TABLE {self.heading} AS {query}").fetchall()
        if count:
            filled.add(self.table)


class Steps(NamedTuple):
    tables: tuple[Step, ...]
    result: str

    def fetch(self, connection: duckdb.DuckDBPyConnection) -> list[tuple[Any, ...]]:
        """The result's rows. The tables stay until the connection is closed."""
        filled: set[str] = set()
        for step in self.tables:
            step.create(connection, filled)
        return connection.execute(self.result).fetchall()

    @classmethod
    def from_lists(cls, stored: Sequence[Any]) -> "Steps":
        """From what JSON makes of it."""
        tables, result = stored
        steps = (
            Step(table, heading, tuple(Arm(text, tuple(needs)) for text, needs in arms), *rest)
            for table, heading, arms, *rest in tables
        )
        return cls(tuple(steps), result)


def _union(queries: Sequence[str]) -> str:
    if len(queries) > _WIDEST_UNION:
        middle = len(queries) // 2
        queries = [f"({_union(queries[:middle])})", f"({_union(queries[middle:])})"]
    return " UNION ALL ".join(queries)
