"""Deadlines as an Excel workbook, with real dates and no formulas."""

import io
from collections.abc import Sequence
from datetime import date

from xlsxwriter import Workbook

from ...queries.deadlines import COLUMNS, Deadline

_WIDTHS = {"contract": 34, "title": 40, "parties": 48, "needs_review": 60, "days_left": 12, "missed": 10}
_FIRST_EXCEL_DAY = date(1900, 3, 1)


def workbook(rows: Sequence[Deadline], as_of: date) -> bytes:
    data = io.BytesIO()
    with Workbook(data, {"in_memory": True}) as book:
        sheet = book.add_worksheet(f"Deadlines as of {as_of}")
        header = book.add_format({"bold": True, "font_color": "#FFFFFF", "bg_color": "#1F3A5F"})
        for place, column in enumerate(COLUMNS):
            sheet.set_column(place, place, _WIDTHS.get(column, 17))
            sheet.write_string(0, place, column, header)
        for line, row in enumerate(rows, 1):
            look = {"valign": "top", "font_color": "#B42318" if row.missed else "#000000"}
            plain = book.add_format({**look, "text_wrap": True})
            dated = book.add_format({**look, "num_format": "yyyy-mm-dd", "align": "left"})
            # Worksheet.write would make a formula of "=SUM(A1)" and a link of "http://...".
            for place, value in enumerate(row.row()):
                if isinstance(value, date) and value >= _FIRST_EXCEL_DAY:
                    sheet.write_datetime(line, place, value, dated)
                elif isinstance(value, bool):
                    sheet.write_boolean(line, place, value, plain)
                elif isinstance(value, int):
                    sheet.write_number(line, place, value, plain)
                elif value is not None:
                    sheet.write_string(line, place, _as_text(str(value)), plain)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(rows), len(COLUMNS) - 1)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.repeat_rows(0)
    return data.getvalue()


def _as_text(text: str) -> str:
    """XlsxWriter takes a string between <r> and </r> for ready-made XML."""
    return f"{text} " if text.endswith("</r>") else text
