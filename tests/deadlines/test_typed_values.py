from datetime import date

import pytest
from contractdb.errors import UsageError
from contractdb.queries.corrections import parse_question, parse_value
from contractdb.queries.typed_values import read_date, read_period
from contractdb.schema.values import iso_period
from hypothesis import given
from hypothesis import strategies as st

FORMS = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y%m%d",
    "%B %d, %Y",
    "%d %b %Y",
    "%d-%b-%Y",
    "%A, %d %B %Y",
    "%Y-%m-%d 00:00:00",
]


@given(st.dates(date(1900, 1, 1)), st.sampled_from(FORMS))
def test_an_unambiguous_date_is_read(day, form):
    assert read_date(day.strftime(form)) == day


@given(st.dates(date(1900, 1, 1)), st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y"]))
def test_digits_are_read_only_where_one_order_fits(day, form):
    if day.day > 12 or day.day == day.month:
        assert read_date(day.strftime(form)) == day
    else:
        with pytest.raises(UsageError, match=f"month or the day first; write .*{day}"):
            read_date(day.strftime(form))


@given(st.integers(0, 600), st.integers(0, 900))
def test_periods_round_trip(months, days):
    assert (
        read_period(iso_period(months, days))
        == read_period(f"{months} months, {days} days")
        == (months, days)
    )


@given(st.sampled_from(["expiration_date", "renewal_term", "max_renewals"]), st.text("0129 -/.PYmdMay²٣"))
def test_any_text_is_refused_or_read_to_a_fixed_point(question, text):
    try:
        value = parse_value(question, text)
    except UsageError as error:
        assert str(error)
    else:
        assert parse_value(question, value) == value


@pytest.mark.parametrize(
    ("question", "text", "value"),
    [
        ("effective_date", " the 3rd day of Sept. 2026 ", "2026-09-03"),
        ("effective_date", "5/2027", "2027-05"),
        ("effective_date", "2027", "2027"),
        ("expiration_date", "Perpetual", "perpetual"),
        ("renewal_term", "12 months", "P1Y"),
        ("renewal_term", "None", ""),
        ("notice_period", "6\u00a0weeks", "P42D"),
        ("renewal_kind", "none", "none"),
        ("delivery_days", "3 days", "3"),
    ],
)
def test_values(question, text, value):
    assert parse_value(question, text) == value


@pytest.mark.parametrize(
    ("question", "text", "cause"),
    [
        ("effective_date", "22/05/27", "four digits"),
        ("effective_date", "2027-02-30", "not a day of the calendar"),
        ("effective_date", "tomorrow", "not a date"),
        ("effective_date", "perpetual", "not a date"),
        ("notice_period", "90", "no unit"),
        ("notice_period", "-90 days", "not a period"),
        ("notice_period", "1.5 years", "not a period"),
        ("notice_period", "10 business days", "calendar days"),
        ("renewal_term", "P0D", "cannot be zero"),
        ("renewal_term", "P99999Y", "longer than"),
        ("renewal_kind", "evergreen", "use automatic"),
    ],
)
def test_refusals_name_the_cause(question, text, cause):
    with pytest.raises(UsageError, match=cause):
        parse_value(question, text)


def test_questions():
    assert parse_question("Effective date") == "effective_date"
    with pytest.raises(UsageError, match="use one of agreement_date"):
        parse_question("amends")
