"""Lays out the report's timeline, in per cent of its width."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from ..queries.deadlines import Deadline

MONTHS_BACK = 3
"""How far a missed deadline may stretch the axis into the past."""
MONTHS_BEYOND = 6
"""How far a term's end may stretch it beyond the window."""
MAX_MONTHS = 1200
MAX_TICKS = 18


@dataclass(frozen=True)
class Timeline:
    """An axis of whole months, counted from the year 0."""

    first_month: int
    end_month: int

    @classmethod
    def of(cls, rows: Sequence[Deadline], as_of: date, within: tuple[int, int]) -> "Timeline":
        now = _month(as_of)
        window_end = now + min(within[0] + within[1] // 30, MAX_MONTHS)
        days = [day for row in rows for day in (row.notice_deadline, row.term_end) if day]
        months = [now, window_end, *map(_month, days)]
        return cls(max(min(months), now - MONTHS_BACK), min(max(months), window_end + MONTHS_BEYOND) + 1)

    def at(self, day: date) -> float:
        """Days off the axis lie at its edge."""
        start, end = _first_day(self.first_month), _first_day(self.end_month)
        return round(100 * min(max((day - start) / (end - start), 0), 1), 2)

    def ticks(self) -> list[tuple[date, bool]]:
        """The first day of each labelled month, and whether its label needs the year."""
        length = self.end_month - self.first_month
        step = next(step for step in (1, 2, 3, 6, 12, 24, 60, 120) if length <= step * MAX_TICKS)
        months = [month for month in range(self.first_month, self.end_month) if month % step == 0]
        return [(_first_day(month), month % 12 == 0 or month == months[0]) for month in months]


def _month(day: date) -> int:
    return 12 * day.year + day.month - 1


def _first_day(month: int) -> date:
    return date(month // 12, month % 12 + 1, 1)
