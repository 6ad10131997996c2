"""Deadlines as an iCalendar file of all-day events."""

import uuid
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, timedelta

from icalendar import Alarm, Calendar, Event

from ...queries.deadlines import Deadline
from ..render import printable

REMINDERS = (30, 7, 0)
"""Days before the day to act."""

_NAMESPACE = uuid.UUID("6f1c2a54-8d0b-4c5e-9b7a-3e2d41c0a9f7")  # Every UID depends on it: never change it.
_EPOCH = datetime(2026, 1, 1, tzinfo=UTC)
_MORNING = timedelta(hours=9)


def calendar(rows: Sequence[Deadline], as_of: date, now: datetime) -> bytes:
    """A UID holds no date, so a second import moves an event. SEQUENCE grows with `now`."""
    result = Calendar()
    result.add("prodid", "-//contractdb//deadlines//EN")
    result.add("version", "2.0")
    result.add("x-wr-calname", "Contract deadlines")
    seen: Counter[str] = Counter()
    for key, event in _events(rows, as_of):
        seen[key] += 1
        event.add("uid", str(uuid.uuid5(_NAMESPACE, ascii((key, seen[key])))))
        event.add("dtstamp", now)
        event.add("sequence", max(int((now - _EPOCH).total_seconds()), 0))
        result.add_component(event)
    return bytes(result.to_ical())


def _events(rows: Sequence[Deadline], as_of: date) -> Iterator[tuple[str, Event]]:
    for row in rows:
        label, details = _label(row), _description(row)
        if row.notice_opens:
            yield f"opens {row.identity}", _event(f"Notice window opens: {label}", row.notice_opens, details)
        if row.notice_deadline:
            what = "Missed notice deadline" if row.missed else "Notice deadline"
            event = _event(f"{what}: {label}", row.notice_deadline, details)
            if row.send_by and not row.missed:
                _remind(event, f"Send notice by {row.send_by}: {label}", row.send_by, as_of)
            yield f"deadline {row.identity}", event
        if row.term_end:
            event = _event(f"Term ends: {label}", row.term_end, details)
            if not row.notice_deadline:
                _remind(event, f"Term ends on {row.term_end}: {label}", row.term_end, as_of)
            yield f"end {row.identity}", event
    # One event for all of them, since a large portfolio has hundreds.
    if undated := [f"{row.contract}: {row.needs_review}" for row in rows if not row.term_end]:
        yield (
            "undated",
            _event(f"Contracts without a date to review: {len(undated)}", as_of, "\n".join(undated)),
        )


def _event(summary: str, day: date, description: str) -> Event:
    event = Event()
    event.add("summary", printable(" ".join(summary.split())))
    event.add("description", _inert(printable(description)))
    event.add("dtstart", day)
    if day < date.max:
        event.add("dtend", day + timedelta(days=1))
    event.add("transp", "TRANSPARENT")
    return event


def _remind(event: Event, text: str, act_by: date, as_of: date) -> None:
    """Mornings that are still to come. With none left, the morning of the event itself."""
    lead = (event.start - act_by).days
    for days in [lead + days for days in REMINDERS if (act_by - as_of).days >= days] or [0]:
        alarm = Alarm()
        alarm.add("action", "DISPLAY")
        alarm.add("description", printable(text))
        alarm.add("trigger", _MORNING - timedelta(days=days))
        event.add_component(alarm)


def _label(row: Deadline) -> str:
    return f"{row.title} ({row.contract})" if row.title else row.contract


def _description(row: Deadline) -> str:
    lines = {
        "Contract": row.contract,
        "Parties": row.parties,
        "Renewal": row.renewal_kind,
        "Notice window opens": row.notice_opens,
        "Send notice by": row.send_by,
        "Notice deadline": row.notice_deadline,
        "Term ends": row.term_end,
        "Next deadline that can be met": row.next_deadline,
        "Needs review": row.needs_review,
    }
    return "\n".join(f"{name}: {value}" for name, value in lines.items() if value)


def _inert(text: str) -> str:
    """Some calendars show a description as HTML. A space after "<" keeps a tag from being one."""
    return text.replace("<", "< ")
