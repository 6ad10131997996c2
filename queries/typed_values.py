"""Reads dates and periods as people type them. What could mean two things is refused."""

import re
from contextlib import suppress
from datetime import date

from ..errors import UsageError

MAX_YEARS = 1000

_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*")
_MIDNIGHT = re.compile(r"[ t](?:00?:00(?::00(?:\.0+)?)?z?|12:00(?::00)? am)$")
_DATE_FILLER = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:the|day|of)\b|[-/.,]")
_AMOUNT = re.compile(
    r"(\d{1,9}) ?-?(y(?:ears?|rs?)?|m(?:onths?|os?)?|w(?:eeks?)?|d(?:ays?)?)(?:,? (?:and )?)?"
)
_DATE_EXAMPLE = "write it as 2027-05-22"


def read_date(text: str) -> date:
    """A complete date.

    >>> read_date("22nd May, 2027"), read_date("5/22/2027")
    (datetime.date(2027, 5, 22), datetime.date(2027, 5, 22))
    """
    value = read_partial_date(text)
    if len(value) < len("2027-05-22"):
        raise UsageError(f"{text!r} names no day; {_DATE_EXAMPLE}")
    return date.fromisoformat(value)


def read_partial_date(text: str) -> str:
    """A day, a month or a year, in ISO 8601."""
    plain = _WEEKDAY.sub("", _MIDNIGHT.sub("", " ".join(text.lower().split())))
    parts = _DATE_FILLER.sub(" ", re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", plain)).split()
    named = [number for part in parts if (number := _month(part))]
    digits = [part for part in parts if re.fullmatch(r"[0-9]{1,4}", part)]
    if not digits or len(named) > 1 or len(named) + len(digits) != len(parts) or len(parts) > 3:
        raise UsageError(f"{text!r} is not a date; {_DATE_EXAMPLE}")
    years = [part for part in digits if len(part) == 4]
    if len(years) != 1:
        raise UsageError(f"{text!r} needs one year of four digits; {_DATE_EXAMPLE}")
    rest = named + [int(part) for part in digits if len(part) < 4]
    orders = [rest] if named or digits[0] == years[0] else [rest, rest[::-1]]
    readings = sorted({iso for order in orders if (iso := _iso(int(years[0]), order))})
    if not readings:
        raise UsageError(f"{text!r} is not a day of the calendar")
    if len(readings) > 1:
        raise UsageError(
            f"{text!r} can be read with the month or the day first; write {' or '.join(readings)}"
        )
    return readings[0]


def read_period(text: str) -> tuple[int, int]:
    """Months and days.

    >>> read_period("P1Y6M"), read_period("90 days"), read_period("12m"), read_period("2 weeks")
    ((18, 0), (0, 90), (12, 0), (0, 14))
    """
    plain = " ".join(text.lower().split()).removeprefix("p")
    if plain.isdecimal():
        raise UsageError(f"{text!r} has no unit; write '{plain} days', '{plain} months' or '{plain} years'")
    if "business" in plain or "working" in plain:
        raise UsageError(f"{text!r} is in business days; give the calendar days that they can take")
    if not plain or _AMOUNT.sub("", plain):
        raise UsageError(f"{text!r} is not a period; write it as '90 days', '18 months', '2 years' or P2Y")
    total = dict.fromkeys("ymwd", 0)
    for number, unit in _AMOUNT.findall(plain):
        total[unit[0]] += int(number)
    months, days = 12 * total["y"] + total["m"], 7 * total["w"] + total["d"]
    if months / 12 + days / 365 > MAX_YEARS:
        raise UsageError(f"{text!r} is longer than {MAX_YEARS} years")
    return months, days


def _month(word: str) -> int | None:
    return next((n for n, name in enumerate(_MONTHS, 1) if len(word) >= 3 and name.startswith(word)), None)


def _iso(year: int, month_and_day: list[int]) -> str | None:
    month, day = [*month_and_day, 1, 1][:2]
    with suppress(ValueError):
        return date(year, month, day).isoformat()[: 4 + 3 * len(month_and_day)]
    return None
