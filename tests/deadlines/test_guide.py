import re
from datetime import date, datetime, timedelta

import openpyxl
from icalendar import Calendar


def test_each_command_prints_what_the_guide_shows(guide):
    _, steps = guide
    assert len(steps) == 8
    for line, promised, ran in steps:
        assert ran.status == 0, (line, ran.err)
        printed = " ".join(re.sub(r"(?m)^[- ]+$", "", ran.out + ran.err).split())
        assert re.search(
            ".*".join(re.escape(" ".join(part.split())) for part in promised.split("...")), printed
        ), line


def test_the_calendar_reminds_before_the_day_to_send(guide):
    events = Calendar.from_ical((guide[0] / "deadlines.ics").read_bytes()).events
    hosting = {str(e["summary"]).partition(":")[0]: e for e in events if "hosting" in e["summary"]}
    assert {what: event.start for what, event in hosting.items()} == {
        "Notice deadline": date(2027, 2, 21),
        "Term ends": date(2027, 5, 22),
    }
    alarms = [datetime(2027, 2, 21) + alarm.TRIGGER for alarm in hosting["Notice deadline"].subcomponents]
    assert alarms == [datetime(2027, 2, 17, 9) - timedelta(days) for days in (30, 7, 0)]
    assert len({event["uid"] for event in events}) == len(events) == 13


def test_the_spreadsheet_has_real_dates(guide):
    header, first, *rest = openpyxl.load_workbook(guide[0] / "deadlines.xlsx").active.values
    assert dict(zip(header, first, strict=True)) == {
        "contract": "software-licence.txt",
        "title": "SOFTWARE LICENCE AND SUPPORT AGREEMENT",
        "parties": "Fennimore Ledger Systems Limited; Tidewell Foods LLC",
        "renewal_kind": "once",
        "term_end": datetime(2027, 2, 15),
        "notice_opens": None,
        "notice_deadline": datetime(2026, 12, 17),
        "send_by": datetime(2026, 12, 16),
        "days_left": -18,
        "missed": True,
        "needs_review": None,
        "next_deadline": None,
    }
    assert len(rest) == 6
