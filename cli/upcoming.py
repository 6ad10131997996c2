"""The command that lists term ends and notice deadlines."""

import io
import sys
from collections.abc import Sequence
from datetime import UTC, date, datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..builder.settings import Settings
from ..errors import UsageError
from ..queries.deadlines import COLUMNS, Deadline, deadlines, early_batch, most_urgent_first
from ..queries.typed_values import read_date, read_period
from .exports.files import check_target, save
from .inputs import databases_of, finish
from .options import Format, Paths, builds
from .render import print_rows, say


class Export(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"
    jsonl = "jsonl"
    ics = "ics"
    xlsx = "xlsx"


AsOf = Annotated[
    str | None, typer.Option(metavar="DATE", help="The day to count from.", show_default="today")
]
Within = Annotated[str, typer.Option(metavar="PERIOD", help="How far to look ahead, such as 90d, 12m or 2y.")]


def as_of_day(text: str | None) -> date:
    day = date.today() if text is None else read_date(text)
    if not 1900 <= day.year < 3000:
        raise UsageError(f"--as-of {text} is not between the years 1900 and 2999")
    return day


@builds
def upcoming(
    paths: Paths,
    as_of: AsOf = None,
    within: Within = "12m",
    format: Annotated[
        Export | None,
        typer.Option(help="The output's format.", show_default="by the ending of --to, or table"),
    ] = None,
    to: Annotated[Path | None, typer.Option(metavar="FILE", help="Write to this file.")] = None,
    *,
    settings: Settings,
) -> None:
    """List what renews or ends soon and by when notice is due, most urgent first.

    Example: contractdb upcoming contracts --within 6m --to deadlines.ics
    """
    day, window, format = as_of_day(as_of), read_period(within), format or _format_of(to)
    if to is not None:
        check_target(to)
    elif format is Export.xlsx:
        raise UsageError("a spreadsheet needs a file; add --to deadlines.xlsx")
    early = early_batch()
    prepared = databases_of(paths, settings, early=early)
    if not prepared.databases:
        finish(prepared)  # An earlier export is not replaced by an empty one.
    named = [(database.name, database.path) for database in prepared.databases]
    everything = deadlines(named, day, window, early)
    rows = most_urgent_first(row for row in everything if row.listed)
    if to is not None:
        save(to, _exported(rows, day, format), sources=prepared.databases)
    elif format is Export.ics:
        sys.stdout.buffer.write(_exported(rows, day, format))
    else:
        print_rows(*_cells(rows, format), Format(format))
    if to is not None or format is Export.table:
        undated = sum(row.term_end is None for row in rows)
        summary = f"As of {day}, of {len(everything)}: {len(rows) - undated} due within {within}"
        say(f"{summary}, {undated} without a date." + (f" Wrote {to}." if to else ""))
    finish(prepared)


def _format_of(to: Path | None) -> Export:
    ending = to.suffix.lower().removeprefix(".") if to else "txt"
    if ending != "txt" and ending not in list(Export):
        raise UsageError(f"the name {to} does not tell a format; add --format {'|'.join(Export)}")
    return Export.table if ending == "txt" else Export(ending)


def _exported(rows: Sequence[Deadline], as_of: date, format: Export) -> bytes:
    if format is Export.ics:
        from .exports.calendar import calendar

        return calendar(rows, as_of, datetime.now(UTC))
    if format is Export.xlsx:
        from .exports.workbook import workbook

        return workbook(rows, as_of)
    text = io.StringIO(newline="")
    print_rows(*_cells(rows, format), Format(format), file=text)
    return text.getvalue().encode()


def _cells(rows: Sequence[Deadline], format: Export) -> tuple[Sequence[str], list[tuple[object, ...]]]:
    if format is not Export.table:
        return COLUMNS, [row.row() for row in rows]
    # A terminal has no room for every column.
    columns = ("contract", "renewal", "term_end", "deadline", "send_by", "days_left", "notes")
    return columns, [
        (
            row.contract,
            row.renewal_kind,
            row.term_end,
            row.notice_deadline,
            row.send_by,
            row.days_left,
            _notes(row),
        )
        for row in rows
    ]


def _notes(row: Deadline) -> str:
    notes = [
        row.missed and "missed",
        row.next_deadline and f"next deadline {row.next_deadline}",
        row.notice_opens and not row.missed and f"not before {row.notice_opens}",
        row.needs_review,
    ]
    return "; ".join(note for note in notes if isinstance(note, str))
