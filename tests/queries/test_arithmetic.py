"""Start plus term, from English to a date, against a calculation of its own."""

import calendar
import datetime

from hypothesis import given, settings
from hypothesis import strategies as st

WORDINGS = (
    "This Agreement is effective on {start} and continues for {length}.",
    'This Contract is dated {start} (the "Effective Date"). Its term is {length} from the Effective Date.',
    "The term of this Lease is {length} commencing on {start}.",
    "This Licence takes effect on {start} and expires {length} later.",
)
MONTH_ENDS = st.builds(
    lambda year, month: datetime.date(year, month, calendar.monthrange(year, month)[1]),
    st.integers(1990, 2060),
    st.integers(1, 12),
)
TERMS = st.tuples(
    st.dates(datetime.date(1990, 1, 1), datetime.date(2060, 1, 1)) | MONTH_ENDS,
    st.integers(2, 60),
    st.sampled_from(("days", "weeks", "months", "years")),
    st.sampled_from(WORDINGS),
)


def end_of(start, count, unit):
    if unit in ("days", "weeks"):
        return start + datetime.timedelta(**{unit: count})
    year, month = divmod(12 * start.year + start.month - 1 + count * (12 if unit == "years" else 1), 12)
    return datetime.date(year, month + 1, min(start.day, calendar.monthrange(year, month + 1)[1]))


@settings(max_examples=3)
@given(st.lists(TERMS, min_size=60, max_size=60))
def test_contracts_of_one_batch_each_end_on_their_own_day(ask, terms):
    texts = [
        wording.format(start=f"{start.day} {start:%B %Y}", length=f"{count} {unit}")
        for start, count, unit, wording in terms
    ]
    ends = [answers["expiration_date"][0]["date"] for answers in ask(texts)]
    assert ends == [end_of(start, count, unit) for start, count, unit, _ in terms]
