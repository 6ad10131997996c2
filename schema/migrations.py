"""Bringing an older file up to the current format."""

from duckdb import DuckDBPyConnection

from .values import literal

MIGRATIONS: list[str] = []
"""SQL scripts. The first takes format 1 to format 2, and so on. Append here whenever tables.sql changes."""


def current_format() -> int:
    return 1 + len(MIGRATIONS)


def migrate(con: DuckDBPyConnection, version: int) -> None:
    for reached, script in enumerate(MIGRATIONS[version - 1 :], version + 1):
        con.execute(script)
        con.execute(f"UPDATE meta SET value = {literal(str(reached))} WHERE key = 'format_version'")
