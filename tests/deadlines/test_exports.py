import csv
import io
from dataclasses import replace
from datetime import UTC, date, datetime

import openpyxl
import pytest
from contractdb.cli.exports.calendar import calendar
from contractdb.cli.exports.workbook import workbook
from contractdb.queries.deadlines import Deadline
from hypothesis import example, given, settings
from hypothesis import strategies as st
from icalendar import Calendar

AS_OF, NOW = date(2027, 1, 4), datetime(2027, 1, 4, 8, tzinfo=UTC)
ROW = Deadline(
    contract="msa.txt",
    title="Services Agreement",
    parties="Alder LLC; Birch Ltd",
    renewal_kind="automatic",
    term_end=date(2027, 5, 22),
    notice_opens=None,
    notice_deadline=date(2027, 2, 21),
    send_by=date(2027, 2, 19),
    next_deadline=None,
    days_left=48,
    renews=True,
    reasons=(),
    standing="running",
    listed=True,
    identity="msa.txt",
)
PIECES = [
    "=SUM(A1)",
    "{=A1}",
    "<r>",
    "</r>",
    "<b>",
    "http://x.example",
    "\r\nEND:VEVENT\r\n",
    ";",
    ",",
    "é",
    "\\",
]
odd_text = st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join)


def events(rows, now=NOW):
    return Calendar.from_ical(calendar(rows, AS_OF, now)).events


@settings(max_examples=40)
@given(odd_text)
@example("<r>=SUM(A1)</r>")
def test_text_stays_text(text):
    row = replace(ROW, contract=text, title=text, parties=text, reasons=(text,))
    cell = openpyxl.load_workbook(io.BytesIO(workbook([row], AS_OF))).active["A2"]
    assert (cell.data_type, cell.hyperlink) == ("s", None)
    assert cell.value.replace("_x000D_", "\r").split() == text.split()
    deadline, end = events([row])
    assert (deadline.start, end.start) == (ROW.notice_deadline, ROW.term_end)
    assert "<b>" not in deadline["description"]


def test_a_second_import_moves_the_same_events():
    first = events([ROW])
    moved = replace(ROW, title="Renamed", term_end=date(2028, 5, 22), notice_deadline=date(2028, 2, 22))
    second = events([replace(ROW, identity="other.txt"), moved], NOW.replace(hour=9))
    assert [event["uid"] for event in first] == [event["uid"] for event in second[2:]]
    assert len({event["uid"] for event in second}) == 4
    assert second[2]["sequence"] > first[0]["sequence"]


def test_undated_contracts_are_in_the_calendar():
    undated = replace(ROW, term_end=None, notice_deadline=None, reasons=("it is redacted",))
    (event,) = events([undated, replace(undated, contract="nda.txt")])
    assert (event.start, event["description"]) == (AS_OF, "msa.txt: it is redacted\nnda.txt: it is redacted")


@pytest.fixture(scope="module")
def folder(tmp_path_factory, portfolio):
    path = tmp_path_factory.mktemp("exports")
    portfolio(path, {"=SUM(A1).txt": "This Agreement expires on June 30, 2027.\n"})
    return path


def test_csv_and_json(folder, monkeypatch, contractdb):
    monkeypatch.chdir(folder)
    assert contractdb("upcoming in --as-of '4 Jan 2027' --to out.csv").status == 0
    (row,) = csv.DictReader((folder / "out.csv").read_text().splitlines())
    assert (row["contract"], row["term_end"]) == ("'=SUM(A1).txt", "2027-06-30")
    (row,) = contractdb("upcoming contract-dbs --as-of 2027-01-04 --format json").rows
    assert (row["contract"], row["days_left"], row["missed"]) == ("=SUM(A1).txt", 177, False)
    assert contractdb("upcoming in --as-of 2027-01-04 --within 90d --format json").rows == []
    assert contractdb("upcoming in --as-of 2027-01-04 --format ics").out.startswith("BEGIN:VCALENDAR\r\n")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--as-of 01/02/2027", "2027-01-02 or 2027-02-01"),
        ("--within 12", "no unit"),
        ("--format xlsx", "add --to"),
        ("--to out.pdf", "add --format"),
        ("--to nowhere/out.ics", "no such folder"),
        ("--to 'in/=SUM(A1).txt'", "one of the contracts"),
        ("--format csv --to 'contract-dbs/=SUM(A1).duckdb'", "database"),
    ],
)
def test_wrong_calls(folder, monkeypatch, contractdb, options, cause):
    monkeypatch.chdir(folder)
    ran = contractdb(f"upcoming in {options}")
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err
