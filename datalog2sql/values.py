"""The types of the language, their Python values and their spelling as text."""

import re
from datetime import date
from typing import NamedTuple, TypeAlias

INT, UNSIGNED, FLOAT, STRING, DATE, PERIOD = "Int", "Unsigned", "Float", "String", "Date", "Period"
TYPES = (INT, UNSIGNED, FLOAT, STRING, DATE, PERIOD)
TYPE_NAMES = {name: name for name in TYPES} | {
    "number": INT,
    "unsigned": UNSIGNED,
    "float": FLOAT,
    "symbol": STRING,
}
RANGES = {INT: range(-(2**63), 2**63), UNSIGNED: range(2**64)}

# How values are written as text. Python and DuckDB read these patterns alike.
NUMERALS = {
    INT: r"[-+]?[0-9]+|0x[0-9a-fA-F]+|0b[01]+",
    UNSIGNED: r"\+?[0-9]+|0x[0-9a-fA-F]+|0b[01]+",
    FLOAT: r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?",
    DATE: r"[0-9]{4}-[0-9]{2}-[0-9]{2}",
}
PERIOD_PATTERN = "P" + "".join(f"(?:(-?[0-9]{{1,9}}){unit})?" for unit in "YMWD")


class Period(NamedTuple):
    """A length of calendar time. Months and days stay apart, since no number of days is a month.

    >>> [str(Period(*parts)) for parts in [(24, 0), (18, 0), (12, 15), (0, 0)]]
    ['P2Y', 'P18M', 'P1Y15D', 'P0D']
    """

    months: int
    days: int

    def __str__(self) -> str:
        years, rest = divmod(self.months, 12)
        months = f"{self.months}M" if rest else f"{years}Y" if years else ""
        return f"P{months}{self.days}D" if self.days or not months else f"P{months}"

    @classmethod
    def fromisoformat(cls, text: str) -> "Period":
        match = re.fullmatch(PERIOD_PATTERN, text)
        if match is None or text == "P":
            raise ValueError(f"not an ISO 8601 period: {text!r}")
        years, months, weeks, days = map(int, match.groups("0"))
        return cls(years * 12 + months, weeks * 7 + days)


class Unsigned(int):
    """An integer constant of the type Unsigned."""


Value: TypeAlias = int | float | str | date | Period
Row: TypeAlias = tuple[Value, ...]


def type_of(value: Value) -> str:
    if isinstance(value, int):
        return UNSIGNED if isinstance(value, Unsigned) else INT
    if isinstance(value, str):
        return STRING
    if isinstance(value, float):
        return FLOAT
    return DATE if isinstance(value, date) else PERIOD
