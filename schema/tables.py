"""The tables of a contract's database, as tables.sql declares them."""

import re
from pathlib import Path
from typing import NamedTuple

_TABLE = re.compile(r"^CREATE TABLE (\w+) \( -- (.*)\n((?: .*\n)+)\);$", re.MULTILINE)
_COLUMN = re.compile(r"^ +(\w+) (\w+),? -- (.*)$", re.MULTILINE)


class Column(NamedTuple):
    name: str
    type: str
    comment: str


class Table(NamedTuple):
    name: str
    comment: str
    columns: tuple[Column, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)


def _declared() -> dict[str, Table]:
    text = Path(__file__).with_name("tables.sql").read_text(encoding="utf-8")
    return {
        name: Table(name, comment, tuple(Column(*column) for column in _COLUMN.findall(body)))
        for name, comment, body in _TABLE.findall(text)
    }


TABLES = _declared()

RESULT_TABLES = ("answer", "detail")
"""What the default suite derives."""

PERSONAL_TABLES = ("correction", "amendment")
"""What people record. A rebuild keeps their rows."""

FACT_TABLES = tuple(
    name for name in TABLES if name not in ("meta", "document", *RESULT_TABLES, *PERSONAL_TABLES)
)
"""What the extractor writes."""
