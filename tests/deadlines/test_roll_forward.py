"""rules/deadlines.dl against a calculation that walks the calendar one term and one day at a time."""

import calendar
from dataclasses import dataclass
from datetime import date, timedelta

import pytest
from contractdb.queries.deadlines import TABLES as NEEDED
from contractdb.queries.deadlines import deadlines_of_batch, most_urgent_first
from contractdb.schema.batch import gather
from contractdb.schema.tables import TABLES, Column
from contractdb.schema.values import insert, iso_period
from hypothesis import given, settings
from hypothesis import strategies as st

DAY = timedelta(days=1)


def stored(end, renewal=None, notice=None, *, status="stated", score=0.99, note=None, tables=(), **details):
    """The tables of a contract with these answers and details."""
    values = {"expiration_date": end, "renewal_term": renewal, "notice_period": notice}
    answers = [
        (name, value and str(value), "stated" if value else "not_found", 0.99, 1, True, *[None] * 10)
        for name, value in values.items()
    ]
    answers[0] = (*answers[0][:2], status, score, *answers[0][4:11], note, *[None] * 4)
    details.setdefault("renewal_kind", "automatic" if renewal else "none")
    return {
        "document": [("a.txt", "a.txt", "hash", "txt", "")],
        "answer": answers,
        "detail": [(name, str(value), *[None] * 6) for name, value in details.items() if value is not None],
        **dict(tables),
    }


def rows_of(contracts, as_of, within=(12, 0)):
    with gather([], ["document", *NEEDED]) as batch:
        for name in ("document", *NEEDED):  # One insert a table, not one a contract.
            table = TABLES[name]._replace(columns=(Column("contract", "INTEGER", ""), *TABLES[name].columns))
            insert(
                batch, table, [(n, *row) for n, facts in enumerate(contracts) for row in facts.get(name, ())]
            )
        return deadlines_of_batch(batch, [str(n) for n in range(len(contracts))], as_of, within)


def shifted(day, months, days=0):
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1])) + days * DAY


def weekday_by(day):
    while day.weekday() > 4:
        day -= DAY
    return day


@dataclass
class Terms:
    anchor: date
    initial: tuple | None
    renewal: tuple
    notice: tuple
    kind: str
    most: int | None
    delivery: int | None
    business_delivery: int | None

    def end(self, n):
        months, days = (n * part for part in self.renewal)
        if self.initial:
            return shifted(self.anchor, self.initial[0] + months, self.initial[1] + days)
        return shifted(self.anchor + DAY, months, days) - DAY

    def tables(self):
        return stored(
            self.end(0),
            iso_period(*self.renewal),
            iso_period(*self.notice),
            status="computed" if self.initial else "stated",
            renewal_kind=self.kind,
            max_renewals=self.most,
            term_start=self.initial and self.anchor,
            term_length=self.initial and iso_period(*self.initial),
            delivery_days=self.delivery,
            delivery_business_days=self.business_delivery,
        )

    def deadline(self, n):
        return shifted(self.end(n), -self.notice[0], -self.notice[1])

    def expected(self, as_of):
        """term_end, notice_deadline, send_by and next_deadline."""
        most = 1 if self.kind == "once" else self.most
        last = most if self.kind in ("automatic", "once") else 0
        n = 0
        while self.end(n) < as_of:
            if n == last:
                return None, None, None, None
            n += 1
        if n == most:
            return self.end(n), None, None, None
        arrival = self.deadline(n) - DAY * bool(self.initial)
        posted = weekday_by(arrival)
        for _ in range(self.business_delivery or 0):
            posted = weekday_by(posted - DAY)
        send_by = weekday_by(min(posted, arrival - DAY * (self.delivery or 0)))
        later = n
        while self.deadline(later) < as_of and later != last:
            later += 1
        still_open = later not in (n, most) and self.deadline(later) >= as_of
        return self.end(n), self.deadline(n), send_by, self.deadline(later) if still_open else None


any_day = st.dates(date(1996, 1, 1), date(2032, 12, 31))
near_month_end = st.builds(
    lambda year, month, back: shifted(date(year, month, 1), 1) - back * DAY,
    st.integers(1996, 2032),
    st.sampled_from([1, 2, 2, 2, 3, 8, 11, 12]),
    st.integers(0, 4),
)
days = st.one_of(near_month_end, any_day, st.sampled_from([date(2000, 2, 29), date(2024, 2, 29)]))
periods = st.one_of(
    st.tuples(st.sampled_from([1, 1, 2, 3, 6, 12, 18, 24, 60]), st.just(0)),
    st.tuples(st.just(0), st.integers(7, 400)),
    st.tuples(st.integers(1, 13), st.integers(1, 30)),
)
terms = st.builds(
    Terms,
    days,
    st.none() | periods,
    periods,
    periods,
    st.sampled_from(["automatic", "automatic", "automatic", "once", "option", "mutual"]),
    st.sampled_from([None, None, None, 0, 2, 5, 40]),
    st.none() | st.integers(0, 10),
    st.none() | st.integers(0, 12),
)


@settings(max_examples=12)
@given(st.lists(terms, min_size=60, max_size=60), days)
def test_dates_agree_with_walking_the_calendar(portfolio, as_of):
    rows = rows_of([contract.tables() for contract in portfolio], as_of)
    for contract, row in zip(portfolio, rows, strict=True):
        found = (row.term_end, row.notice_deadline, row.send_by, row.next_deadline)
        assert found == contract.expected(as_of), contract
        assert row.missed == bool(row.notice_deadline and row.notice_deadline < as_of)
        if row.term_end:
            due = [day for day in (row.term_end, row.notice_deadline) if day]
            assert row.listed == any(as_of <= day <= shifted(as_of, 12) for day in due)
            assert row.days_left == (due[-1] - as_of).days
        else:
            assert row.standing == "ended" or (row.listed and row.needs_review)


@pytest.mark.parametrize("as_of", [date(2024, 2, 28), date(2024, 2, 29), date(2024, 3, 1), date(2027, 3, 31)])
def test_every_anchor_around_a_leap_day(as_of):
    portfolio = [
        Terms(date(2019, 12, 25) + n * DAY, initial, renewal, (1, 0), "automatic", None, None, None)
        for n in range(70)
        for initial in (None, (12, 0))
        for renewal in ((1, 0), (12, 0))
    ]
    rows = rows_of([contract.tables() for contract in portfolio], as_of)
    assert [row.term_end for row in rows] == [contract.expected(as_of)[0] for contract in portfolio]


def test_month_ends_do_not_drift():
    computed = stored("2024-02-29", "P1M", status="computed", term_start="2024-01-31", term_length="P1M")
    rows = rows_of([computed, stored("2023-02-28", "P1M"), stored("2023-02-28", "P5Y")], date(2027, 12, 2))
    assert [str(row.term_end) for row in rows] == ["2027-12-31", "2027-12-31", "2028-02-29"]


def test_window_and_business_days():
    window, business = rows_of(
        [
            stored("2027-06-30", "P1Y", "P120D", notice_window="P180D"),
            stored("2027-06-30", "P1Y", "P10D", notice_days="business"),
        ],
        date(2027, 1, 4),
    )
    assert (window.notice_opens, window.notice_deadline) == (date(2027, 1, 1), date(2027, 3, 2))
    assert (business.send_by, window.needs_review) == (date(2027, 6, 16), None)
    assert "business days" in business.needs_review


REASONS = [
    (stored(None, status="not_found"), "the expiration date was not found"),
    (stored(None, status="redacted"), "redacted or left blank"),
    (stored(None, status="conflict", score=None), "conflicting"),
    (stored(None, status="event", event="the first sale"), "undated event: the first sale"),
    (stored("2027-05", status="partial"), "known only as 2027-05"),
    (stored("perpetual"), "it runs until terminated"),
    (stored("2020-01-31", "perpetual"), "since 2020-01-31 it runs until terminated"),
    (stored("2020-01-31", "P1Y", renewal_kind="option"), "ended on 2020-01-31 unless it was renewed"),
    (stored("2020-01-31", renewal_kind="automatic"), "the renewal term was not found"),
    (stored("2020-01-31", "P0D"), "no usable length"),
    (stored("2020-01-31", "P99999Y", max_renewals=999), "no usable length"),
    (stored("2027-05-31", "P999Y", "P9999Y", max_renewals=999), "too long"),
    (stored(None, status="partial"), "incomplete date"),
    (stored(None, status="stated"), "is not known"),
    (stored("2020-01-31", score=0.51), "seems to have ended on 2020-01-31"),
    (stored("2027-05-31", "P1Y"), "the notice period was not found"),
    (stored("2027-05-31", score=0.75), "uncertain (score 75%)"),
    (stored("2027-05-06", note="day order assumed"), "day order assumed"),
    (stored("2027-05-31", title="Amendment No. 2"), "link it"),
    (stored("2027-05-31", tables={"warning": [("page 3 is a scan",)]}), "page 3 is a scan"),
]


def test_each_doubt_is_listed_with_its_reason():
    rows = rows_of([tables for tables, _ in REASONS], date(2027, 1, 4))
    for row, (_, reason) in zip(rows, REASONS, strict=True):
        assert row.listed
        assert reason in row.needs_review


def test_order_and_what_is_left_out():
    contracts = [
        stored(None, status="not_found"),
        stored("2027-03-01"),
        stored("2027-04-30", "P1Y", "P90D"),
        stored("2026-12-31"),
        stored("2028-02-28", "P1Y", "P6M", renewal_kind="none"),
        stored("9999-12-31", "P1Y", "P30D"),
        stored("2020-01-31", "P1Y", renewal_kind="option", max_renewals=2),
    ]
    rows = rows_of(contracts, date(2027, 1, 4))
    assert [row.contract for row in most_urgent_first(rows) if row.listed] == ["2", "1", "0"]
