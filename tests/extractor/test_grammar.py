"""The grammar of dates, periods and amounts, on invented wordings."""

import datetime
import re
import subprocess
import sys
from itertools import pairwise

import pytest
from contractdb.extractor.grammar.find import find_values
from hypothesis import given
from hypothesis import strategies as st


def show(value):
    """`2001-05-05`, `24m0d`, `blank 2001-5-0` or `redacted`, followed by any notes."""
    if value.incomplete:
        reason, *parts = value.incomplete
        text = f"{reason} {'-'.join(map(str, parts))}" if value.type == "DATE" else reason
    else:
        text = str(value.date) if value.date else "{}m{}d".format(*value.period)
    return ", ".join((text, *value.notes))


def times(*sentences, order="auto"):
    found = find_values(sentences, order)
    return [show(value) for values in found for value in values if value.type in ("DATE", "PERIOD")]


def table(text):
    """Lines of `wording => reading; reading`."""
    rows = [line.split(" =>") for line in text.strip().splitlines()]
    return [
        (wording, [part.strip() for part in readings.split(";") if part.strip()])
        for wording, readings in rows
    ]


DATES = """
the first December 31 after the launch => partial 0-12-31
3/15/2020,6/15/2020 => 2020-03-15; 2020-06-15
this 5th day of May, in the year of our Lord 2001 => 2001-05-05
the fifth day of May in the year of our Lord two thousand and one => 2001-05-05
the Twenty-Second (22nd) day of the month of June, 2014 => 2014-06-22
the 22nd (twenty-second) of June 2014 => 2014-06-22
the first of March, nineteen ninety-nine => 1999-03-01
March first, twenty twenty-one => 2021-03-01
the ninth of July, One Thousand Nine Hundred and Eighty-Four => 1984-07-09
January twenty-one, two thousand nineteen (2019) => 2019-01-21
the 4th day of July, A.D. 2011 => 2011-07-04
the 4th day of July 2011 A.D. => 2011-07-04
the 12t h day of April, 2016 => 2016-04-12
the 3d day of March 1998 => 1998-03-03
this 6 day of August. 2013 => 2013-08-06
the last day of February, 2024 => 2024-02-29
Tuesday, the 9th of Nov. 2021 => 2021-11-09
Sat 4 Mar 2023 => 2023-03-04
December 31st of 2024 => 2024-12-31
October4,2021 => 2021-10-04
4October2021 => 2021-10-04
Sept.9 , 2021 => 2021-09-09
1st March,2020 => 2020-03-01
6th June' 2016 => 2016-06-06
this 7 day of Oct. 19 97 at Leeds => 1997-10-07
2013 Year 4 Month 18 Day => 2013-04-18
2013 (year) 4 (month) 18 (day) => 2013-04-18
/s/ Ada Reyes 5-17-11 => 2011-05-17, two-digit year
1 March, 2020 => 2020-03-01
June 7, 20 19 => 2019-06-07
30SEP2022 => 2022-09-30
dt. 21.03.16 => 2016-03-21, two-digit year
from 01 MAY 20 thru the summer => 2020-05-01, two-digit year
30/Sep/2022 => 2022-09-30
Sep-30-2022 => 2022-09-30
2022-Sep-30 => 2022-09-30
2022 September 30 => 2022-09-30
2022-09-03 => 2022-09-03
2022/9/3 => 2022-09-03
2022.09.03 => 2022-09-03
2022-09-03T23:59:00Z => 2022-09-03
2022年9月3日 => 2022-09-03
20220903 => 2022-09-03
25.12.2020 => 2020-12-25
12-25-2020 => 2020-12-25
12 / 25 / 2020 => 2020-12-25
7/27, 1997 => 1997-07-27
April. 1st 2019 => 2019-04-01
...... 24 March 2029 => 2029-03-24
the 1st of the month of March 2020 => 2020-03-01
the 5th day in May, 2001 => 2001-05-05
December-31, 2025 => 2025-12-31
15 - Mar - 2021 => 2021-03-15
xx/xx/2020 => blank 2020-0-0
March XX, 20XX => blank 0-3-0
the last day of 2023 => 2023-12-31
14.02.08 up to 13.02.13 => 2008-02-14, two-digit year; 2013-02-13, two-digit year
Start: 6-14-99 => 1999-06-14, two-digit year
Date (YYYYMMDD): 20190401 => 2019-04-01
2021. September 15 => 2021-09-15
7/7/2020 => 2020-07-07
15-Mar-21 => 2021-03-15, two-digit year
15 Mar 21 => 2021-03-15, two-digit year
March 15, '98 => 1998-03-15, two-digit year
25.12.20 => 2020-12-25, two-digit year
3. März 2021 => 2021-03-03
1er janvier 2020 => 2020-01-01
this __5th__ day of May, 2001 => 2001-05-05
**May 5, 2001** => 2001-05-05
May [5], 2001 => 2001-05-05
February 30, 2021 => impossible 2021-2-30
2/29/2023 => impossible 2023-2-29
the fifth (6th) day of May, 2001 => conflict 2001-5-0
March 2020 => partial 2020-3-0
spring 2023 => partial 2023-0-0
March of 2020 => partial 2020-3-0
03/2020 => partial 2020-3-0
April 15 => partial 0-4-15
the 1st of April => partial 0-4-1
the end of calendar year 2024 => partial 2024-0-0
____________, 2021 => blank 2021-0-0
[●] 2020 => blank 2020-0-0
[insert date], 2020 => blank 2020-0-0
[Month] [Day], 2020 => blank 2020-0-0
March __, 2020 => blank 2020-3-0
March [ ], 2020 => blank 2020-3-0
__ March 2020 => blank 2020-3-0
March 5, 20__ => blank 0-3-5
March 5, 202_ => blank 0-3-5
______ 5, 2020 => blank 2020-0-0
this ____ day of ________, 20___ => blank 0-0-0
this ..... day of June, 2020 => blank 2020-6-0
this 9th day of ________, 2020 => blank 2020-0-9
this day of , 2009 => blank 2009-0-0
made as of , 2013, between them => blank 2013-0-0
__/__/2020 => blank 2020-0-0
this 28th day of July , 19 99 , by them => 1999-07-28
May 2, 2018 until December 31 of the year in which it is built => 2018-05-02; partial 0-12-31
March [***], 2020 => redacted 2020-3-0
March 5, [REDACTED] => redacted 0-3-5
March XXX, 2020 => redacted 2020-3-0
███ 2020 => redacted 2020-0-0
January 1 to December 31, 2020 => 2020-01-01; 2020-12-31
1 July through 30 June 2021 => 2020-07-01; 2021-06-30
Jan. 7, 2019-Dec. 6, 2020 => 2019-01-07; 2020-12-06
1/15/2019-1/14/2020 => 2019-01-15; 2020-01-14
2019-01-15/2020-01-14 => 2019-01-15; 2020-01-14
1-15 March 2020 => 2020-03-01; 2020-03-15
the 1st to the 15th of March 2020 => 2020-03-01; 2020-03-15
March 1-15, 2020 => 2020-03-01; 2020-03-15
May 1, 2020 until October 31 of that year => 2020-05-01; 2020-10-31
March 31, June 30, September 30 => partial 0-3-31; partial 0-6-30; partial 0-9-30
June 1, 2019 and 5 June 2020 => 2019-06-01; 2020-06-05
"""

PERIODS = """
thirty (30) days => 0m30d
thirty(30)days => 0m30d
three clear English calendar months => 3m0d
two (2) full consecutive Gregorian calendar years => 24m0d
ten clear Hong Kong business days => 0m10d, business days
five U.S. banking days => 0m5d, business days
three lunar calendar months =>
three English summer months =>
thirty [30] days => 0m30d
thirty days (30) => 0m30d
thirty (30 days) => 0m30d
(30) days => 0m30d
__30__ days => 0m30d
30-calendar-day => 0m30d
thirty- (30-) day => 0m30d
thirty (30) or more days => 0m30d
7 (seven) years => 84m0d
twenty-four-(24)-month => 24m0d
one hundred and eighty (180) days => 0m180d
a hundred and twenty days => 0m120d
three hundred sixty-five days => 0m365d
1,095 days => 0m1095d
twelve (12) consecutive full calendar months => 12m0d
two (2) successive one-year terms => 12m0d
three 12-month terms => 12m0d
2 yrs => 24m0d
five (5) year(s) => 60m0d
two and one-half (2 1/2) years => 30m0d
2½ years => 30m0d
2-1/2 years => 30m0d
1.25 years => 15m0d
one and three-quarter years => 21m0d
two years and a half => 30m0d
a year and a half => 18m0d
2,5 years => 30m0d
3~year => 36m0d
a quarter of a year => 3m0d
three quarters of a year => 9m0d
each year => 12m0d, recurring
31 May of each year => partial 0-5-31
2 and a half years => 30m0d
two point five years => 30m0d
.5 years => 6m0d
one (1) "Contract Year" => 12m0d
XX months => blank
{{term}} months => blank
half a year => 6m0d
one-half (1/2) year => 6m0d
two years and six months => 30m0d
two (2) years, six (6) months and ten (10) days => 30m10d
a year and a day => 12m1d
one year (12 months) => 12m0d
one year and 60 days' notice => 12m0d; 0m60d
a year => 12m0d
another year => 12m0d
a month's notice => 1m0d
a fortnight => 0m14d
six weeks => 0m42d
two calendar quarters => 6m0d
a decade => 120m0d
seventy-two (72) hours => 0m3d
ten (10) Business Days => 0m10d, business days
three working days => 0m3d, business days
the 90th day after delivery => 0m90d
the fifth (5th) contract year => 60m0d, ordinal
the end of Lease Year Four => 48m0d, ordinal
the last day of Year 12 => 144m0d, ordinal
rolls on a quarter at a time => 3m0d
the third (3rd) anniversary => 36m0d, anniversary
the 10th annual anniversary => 120m0d, anniversary
the eighteen-month anniversary => 18m0d, anniversary
the second year anniversary => 24m0d, anniversary
a year-to-year basis => 12m0d, recurring
semi-annual terms => 6m0d, recurring
between three and six months => 3m0d; 6m0d
between one year and six months => 12m0d; 6m0d
30-60 days before it ends => 0m30d; 0m60d
not less than ninety (90) nor more than 180 days => 0m90d; 0m180d
at least 90 but no more than 120 days => 0m90d; 0m120d
at least 60, but not more than 120, days => 0m60d; 0m120d
Section 5 or 30 days => 0m30d
Term (months): 24; Notice (days): 30 => 24m0d; 0m30d
at least 210 but not over 270 days => 0m210d; 0m270d
a minimum of sixty (60) and a maximum of ninety (90) days => 0m60d; 0m90d
48 (in words: forty-eight) months => 48m0d
It lasts five years and may be renewed for another five => 60m0d; 60m0d
It lasts 12 months and repeats for 6 more, unless stopped => 12m0d; 6m0d
It lasts 12 months or 90 days and repeats for 6 more => 12m0d; 0m90d
thirty (60) days => conflict
99999 years => impossible
[***] years => redacted
(b)(4) days => redacted
for successive calendar years => 12m0d, recurring
for further months => 1m0d, recurring
for two successive years => 24m0d
for each succeeding calendar year => 12m0d, recurring
[***] ([***]) years => redacted
[...***...] business days => redacted, business days
** days => redacted
[Confidential Treatment Requested] months => redacted
two years and [*] months => redacted
the [***] anniversary => redacted, anniversary
_____ (__) months => blank
[●] days => blank
[insert number] days => blank
"""

LOOKALIKES = [
    "See Section 3.1.12 and clause 10.11.2012.",
    "3.1.12 The Buyer pays.",
    "1.5 Contract Year",
    "It is sold pursuant to 10.11.12 and refers to 3.1.12.",
    "Month: 5 Day: 3",
    "Under Article XX, the rest stays.",
    "Those in Schedule 2 may place orders.",
    "THE BUYER MAY FIRST INSPECT THE GOODS.",
    "The band will march 5 miles.",
    "It is at 2019 May Street, Suite 12, or 14 March Lane.",
    "Quote purchase order no. 11-04-2018 and account 20190305.",
    "Call 555-10-12-2019 or 10-20-30.",
    "The Securities Act of 1933 and the Companies Act 2006 apply.",
    "Regulation (EU) 2016/679 and ISO 9001:2015 apply.",
    "It costs $2,020.12 and comes in 2000 units.",
    "Support runs 24 hours a day, seven days a week, and is reviewed twice a year.",
    "Cover stops at 2400 hours, and fees rise in Lease Year 4.",
    "Staff are at least 18 years of age.",
    "Three quarters of the votes suffice on a business day.",
    "Send it to April Jones or Jan Smit.",
]


@pytest.mark.parametrize("case", [str, str.upper])
@pytest.mark.parametrize(("wording", "readings"), table(DATES))
def test_dates(wording, readings, case):
    assert times(case(f"It starts on {wording}.")) == readings


@pytest.mark.parametrize("case", [str, str.upper])
@pytest.mark.parametrize(("wording", "readings"), table(PERIODS))
def test_periods(wording, readings, case):
    assert times(case(f"It runs for {wording}.")) == readings


@pytest.mark.parametrize("sentence", LOOKALIKES)
def test_lookalikes_are_no_times(sentence):
    assert times(sentence) == []


@pytest.mark.parametrize(
    ("wording", "kind", "quantity"),
    [
        ("US$1,250.50", "MONEY", 1250.5),
        ("$16.3 million", "MONEY", 16_300_000),
        ("Five Thousand Dollars ($5,000)", "MONEY", 5000),
        ("300 euros", "MONEY", 300),
        ("$.05", "MONEY", 0.05),
        ("$[***]", "MONEY", None),
        ("one and one-half percent (1.5%)", "PERCENT", 1.5),
        ("12 %", "PERCENT", 12),
        ("forty-two", "CARDINAL", 42),
        ("[***]", "UNKNOWN", None),
    ],
)
def test_amounts(wording, kind, quantity):
    sentence = f"It is {wording} in all."
    (value,) = find_values([sentence])[0]
    assert (sentence[value.start : value.end], value.type, value.quantity) == (wording, kind, quantity)


@pytest.mark.parametrize(
    ("evidence", "order", "reading"),
    [
        ("", "auto", "2021-04-03, day order assumed"),
        ("", "dmy", "2021-03-04"),
        ("", "mdy", "2021-04-03"),
        ("Signed 25/02/2021.", "auto", "2021-03-04"),
        ("Signed 02/25/2021.", "auto", "2021-04-03"),
        ("Signed 02/25/2021.", "dmy", "2021-04-03"),
        ("Dates are written DD/MM/YYYY.", "auto", "2021-03-04"),
        ("Dates are in day/month/year form.", "auto", "2021-03-04"),
        ("Dates are written mm-dd-yy. Signed 2 May 2021.", "auto", "2021-04-03"),
        ("Dates are given as day.month.year.", "auto", "2021-03-04"),
        ("Numerical dates give the day before the month.", "auto", "2021-03-04"),
        ("Pay on the last day before the month ends.", "auto", "2021-04-03, day order assumed"),
        ("Signed 02.03.2021.", "auto", "2021-03-04, day order assumed"),
        ("Signed 2 May 2021.", "auto", "2021-03-04, day order assumed"),
        ("Signed this 2nd day of May, 2021.", "auto", "2021-04-03, day order assumed"),
        ("Signed 25/02/2021 and 02/26/2021.", "auto", "2021-04-03, day order assumed"),
        ("Signed 25/02/2021 and 02/26/2021.", "dmy", "2021-03-04"),
        ("The laws of New South Wales govern.", "auto", "2021-03-04, day order assumed"),
        ("The fee is £400.", "auto", "2021-03-04, day order assumed"),
        ("The fee is £400.", "mdy", "2021-04-03"),
        ("Alder Inc., of Delaware, pays £400.", "auto", "2021-04-03, day order assumed"),
        ("See Section 25.02.2021.", "auto", "2021-04-03, day order assumed"),
    ],
)
def test_day_order(evidence, order, reading):
    assert times("It starts on 04/03/2021.", evidence, order=order)[0] == reading


@pytest.mark.parametrize(
    ("year", "other", "full"),
    [("69", "", 2069), ("70", "", 1970), ("00", "", 2000), ("69", "May 1, 1968", 1969)],
)
def test_a_short_year_follows_the_document_or_a_fixed_pivot(year, other, full):
    assert times(f"It starts on 12/25/{year}.", other)[0] == f"{full}-12-25, two-digit year"


def test_dateparser_is_imported_only_for_a_foreign_month():
    script = (
        "import sys; from contractdb.extractor.grammar.find import find_values;"
        "find_values(['Dated 5 May 2020, from 1 through 2021.']); sys.exit('dateparser' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


SMALL = re.split(
    " ",
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
    " seventeen eighteen nineteen",
)
TENS = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
IRREGULAR = {
    "one": "first",
    "two": "second",
    "three": "third",
    "ve": "fth",
    "ht": "hth",
    "ne": "nth",
    "y": "ieth",
}


def spelled(number):
    for size, name in ((1000, "thousand"), (100, "hundred")):
        if number >= size:
            rest = f" and {spelled(number % size)}" if number % size else ""
            return f"{spelled(number // size)} {name}{rest}"
    return (
        SMALL[number] if number < 20 else TENS[number // 10] + (f"-{SMALL[number % 10]}" * (number % 10 > 0))
    )


def nth(number):
    word = spelled(number)
    return next(
        (word.removesuffix(end) + new for end, new in IRREGULAR.items() if word.endswith(end)), f"{word}th"
    )


DATE_FORMS = [
    "{d:%B} {d.day}, {d.year}",
    "{d:%b}. {d.day},{d.year}",
    "{d.day} {d:%B} {d.year}",
    "{d:%d}{d:%b}{d.year}",
    "{d:%A}, {d:%d-%b-%Y}",
    "{d:%Y-%m-%d}",
    "{d:%d.%m.%Y}",
    "the {nth} day of {d:%B}, {year}",
    "{d:%B} {nth}, {d.year}",
]
FRAMES = st.sampled_from(
    ["{}", "It ends on {}, unless renewed.", "Date: {}", 'As of {} (the "Start"), 12 vans.']
)
CASES = st.sampled_from([str, str.upper, str.lower, str.title])


@given(
    st.dates(datetime.date(1900, 1, 1), datetime.date(2099, 12, 31)),
    st.sampled_from(DATE_FORMS),
    FRAMES,
    CASES,
)
def test_any_date_reads_back(date, form, frame, case):
    wording = form.format(d=date, nth=nth(date.day), year=spelled(date.year))
    assert times(case(frame.format(wording)), order="dmy") == [str(date)]


@given(
    st.integers(1, 999),
    st.sampled_from([("day", 0, 1), ("week", 0, 7), ("month", 1, 0), ("year", 12, 0)]),
    st.sampled_from(
        ["{n} {unit}s", "{words} {unit}s", "{words} ({n}) {unit}s'", "{n} ({words}) {unit}s", "{n}-{unit}"]
    ),
    FRAMES,
    CASES,
)
def test_any_period_reads_back(count, unit, form, frame, case):
    name, months, days = unit
    wording = form.format(n=count, words=spelled(count), unit=name)
    assert times(case(frame.format(wording))) == [f"{count * months}m{count * days}d"]


PIECES = re.split(
    "~",
    " ~ ~ ~, ~.~/~-~(~)~[~]~'~$~%~0~00~1~12~31~99~2020~1/2~½"
    "~__~[***]~May~Feb~th~first~twenty~hundred~half~a~and"
    "~to~of~the~last~day~day of~days~year"
    "~months~anniversary~between~on ~İ~\ue000~٣~²",
)


@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=14), min_size=30, max_size=30),
    st.sampled_from(["", " "]),
)
def test_any_jumble_gives_separate_values_that_are_whole_or_explained(jumbles, joint):
    sentences = [joint.join(pieces) for pieces in jumbles]
    for sentence, values in zip(sentences, find_values(sentences), strict=True):
        assert all(0 <= value.start < value.end <= len(sentence) for value in values)
        assert all(one.end <= other.start for one, other in pairwise(values))
        for value in values:
            assert [value.date, value.period, value.quantity, value.incomplete].count(None) == 3


@given(
    st.lists(
        st.sampled_from(["u.s. $ a hundred", "usd 5", "a half", "€.50", "½", "[***]", "forty-two"]),
        max_size=5,
    ),
    st.sampled_from(["; ", " or else for the tenant ", ", see "]),
)
def test_skipping_ahead_to_a_number_loses_no_amount_and_no_sign(amounts, link):
    sentence = link.join(amounts)
    assert [sentence[value.start : value.end] for value in find_values([sentence])[0]] == amounts
