"""Fills the report's templates. Jinja escapes every value, and the page may run only its own script."""

import base64
import hashlib
import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ..queries.answers import typed
from ..queries.deadlines import Deadline, most_urgent_first
from .report_contracts import ContractView
from .report_timeline import Timeline

SOON = 30
"""A deadline within this many days is shown as urgent."""

_TEMPLATES = Path(__file__).with_name("templates")
_SMALL_WORDS = ("and", "for", "of", "on", "the", "to")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def page(
    views: Sequence[ContractView],
    *,
    title: str,
    as_of: date,
    within: tuple[int, int],
    failures: Sequence[str],
) -> str:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        heading=_heading, day=_day, month=lambda day: _MONTHS[day.month - 1], worded=_worded, count=_count
    )
    by_row = {id(view.deadline): view for view in views}
    rows = most_urgent_first(view.deadline for view in views)
    script = (_TEMPLATES / "report.js").read_text("utf-8")
    return environment.get_template("report.html").render(
        title=title,
        as_of=as_of,
        within=_period(*within),
        soon=SOON,
        failures=failures,
        contracts=[(f"c{number}", row, by_row[id(row)]) for number, row in enumerate(rows, 1)],
        timeline=Timeline.of([row for row in rows if row.listed], as_of, within),
        style=Markup((_TEMPLATES / "report.css").read_text("utf-8")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _heading(row: Deadline) -> str:
    """A title in capitals is calmed down. Short words that may be initials stay as they are."""

    def calm(word: re.Match[str]) -> str:
        if word[0].lower() in _SMALL_WORDS:
            return word[0].lower() if word.start() else word[0].title()
        return word[0].capitalize() if len(word[0]) > 3 or word[0] in ("CO", "NO", "NON", "WEB") else word[0]

    title = row.title or row.contract
    return re.sub(r"[^\W\d_]+(?:'S)?", calm, title) if row.title and title.isupper() else title


def _day(day: date | None) -> str:
    return f"{day.day} {_MONTHS[day.month - 1]} {day.year}" if day else ""


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def _period(months: int, days: int) -> str:
    whole = _count(months, "month") if months % 12 else _count(months // 12, "year")
    return " and ".join(([whole] if months else []) + ([_count(days, "day")] if days or not months else []))


def _worded(value: str) -> str:
    """A stored value as a manager would write it."""
    day, period = typed(value)
    return _day(day) if day else _period(*period) if period else value
