"""Reads and writes what people record: corrections, and the copied values of linked amendments."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from duckdb import DuckDBPyConnection

from .tables import TABLES
from .values import Row, insert

AMENDS = "amends"
"""The `correction` of an amendment that names its contract's database. There may be several."""

Copies = Mapping[str, Sequence[Row]]
"""For each amendment's database, in the order linked, its rows of `amendment` from the column `name` on."""


def record(con: DuckDBPyConnection, question: str, value: str, note: str = "") -> None:
    """Add a correction. An earlier one stays as history."""
    _retire(con, "replaced", question, value if question == AMENDS else None)
    con.execute(
        "INSERT INTO correction SELECT (SELECT coalesce(max(id), 0) + 1 FROM correction), "
        "?, ?, ?, ?, sha256, 'active' FROM document",
        [question, value, note, datetime.now(UTC).replace(tzinfo=None, microsecond=0)],
    )


def withdraw(con: DuckDBPyConnection, question: str, value: str | None = None) -> bool:
    """Whether there was such a correction to withdraw."""
    return _retire(con, "withdrawn", question, value)


def amended_databases(con: DuckDBPyConnection) -> list[str]:
    rows = con.execute("SELECT value FROM correction WHERE question = ? AND state = 'active'", [AMENDS])
    return [value for (value,) in rows.fetchall()]


def read_copies(con: DuckDBPyConnection) -> dict[str, list[Row]]:
    copies: dict[str, list[Row]] = {}
    for _, database, *row in con.execute("SELECT * FROM amendment ORDER BY id").fetchall():
        copies.setdefault(database, []).append(tuple(row))
    return copies


def write_copies(con: DuckDBPyConnection, copies: Copies) -> None:
    rows = [(database, *row) for database, copy in copies.items() for row in copy]
    con.execute("DELETE FROM amendment")
    insert(con, TABLES["amendment"], [(number, *row) for number, row in enumerate(rows, 1)])


def _retire(con: DuckDBPyConnection, state: str, question: str, value: str | None) -> bool:
    changed = con.execute(
        "UPDATE correction SET state = ? "
        "WHERE state = 'active' AND question = ? AND value = coalesce(?, value)",
        [state, question, value],
    ).fetchall()
    return bool(changed[0][0])
