"""The forms in which dates are written. What a form leaves open is settled in `calendar`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from .gaps import GAP, gap_in
from .numbers import BELOW_100, JOIN, ONES, ORDINAL_BELOW_100, SUFFIX, TEN_TO_99, whole_number
from .value import END, PART, REFERENCE, START, any_of, before

LAST_DAY = -1


@dataclass(slots=True)
class Written:
    """A date's parts as they stand at `start:end`; 0 for a part that is not there."""

    start: int
    end: int
    year: int = 0
    month: int = 0
    day: int = 0
    form: str = "words"
    """`numeric` where day and month could be the other way round; `day first`, `month first` or `words`."""
    short_year: bool = False
    """Whether `year` holds only the last two digits."""
    dotted: bool = False
    flaw: str | None = None
    """blank, redacted or conflict."""
    prob: float = 0.99

    @property
    def has_year(self) -> bool:
        return self.short_year or self.year > 0


_MONTH_NAMES = (
    "january jan janurary",
    "february feb febr febuary feburary",
    "march mar",
    "april apr",
    "may",
    "june jun",
    "july jul",
    "august aug",
    "september sept sep",
    "october oct",
    "november nov",
    "december dec",
)
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_MONTH_NAME = rf"(?<![a-z]){any_of(_MONTHS)}(?![a-z])"
_SHORT_NAME = any_of(name for name in _MONTHS if len(name) < 5 and name not in ("may", "june", "july"))
_MONTH = rf"(?P<month>{_MONTH_NAME})(?:\.(?=,? ?[\d'])|\.(?=,? ?{GAP}))?"
_WEEKDAY = any_of(
    "monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat sun"
)

_DAY_DIGITS = rf"(?<!\d)\d\d?(?!\d)(?:{SUFFIX}(?![a-z]))?"
_DAY_WORDS = rf"(?:{ORDINAL_BELOW_100}|{BELOW_100})(?![a-z])"
_DAY_FORMS = (
    rf"{_DAY_DIGITS}(?: ?\({_DAY_WORDS}\))?",
    rf"{_DAY_WORDS}(?: ?\({_DAY_DIGITS}\))?",
    rf"\[{_DAY_DIGITS}\]",
    rf"{GAP}(?: ?{_DAY_DIGITS} ?{GAP})?{SUFFIX}?",
)
_DAY = rf"(?P<day>{'|'.join(_DAY_FORMS)})"
_UNITS = r"[ -](?:business |calendar )?(?:days|weeks|months|years)\b"
_NO_DAY = rf"(?![.,:/]\d\d?(?!\d)|,\d{{3}}(?!\d)| ?%|{_UNITS})"

FULL_YEAR = r"(?:1[789]|2[01])\d\d(?!\d|,\d{3})"
_YEAR_WORDS = (
    rf"(?:two{JOIN}thousand|(?:one thousand,? (?:and )?(?:eight|nine)|eighteen|nineteen|twenty){JOIN}hundred)"
    rf"(?:,?{JOIN}(?:and |& )?{BELOW_100})?"
    rf"|(?:nineteen|twenty){JOIN}(?:{TEN_TO_99}|oh?{JOIN}{ONES})"
)
_YEAR_FORMS = (
    FULL_YEAR,
    rf"\[{FULL_YEAR}\]",
    # typed after a printed "20"
    r"(?:20 [0-3]\d|20[0-3] \d|19 9\d|199 \d)(?= ?[.,;)]?$| ?[.,;)] | \(| (?:at|by|between) [a-z])",
    rf"(?:{_YEAR_WORDS}){END}(?: \({FULL_YEAR}\))?",
    rf"(?:19|20?)\d? ?{GAP}|(?:19|20)\d?(?= [,.(]|-(?!\w))|(?:199|20[0-3]){END}",  # 20__, 201
    rf"'\d\d{END}",
    GAP,
)
_ERA = r"a\.? ?d\b\.?"
_IN_THE_YEAR = rf"(?:(?:in|of) )?(?:the )?year (?:of our lord,? )?|of |in (?=\d)|{_ERA},? |anno domini "
_BEFORE_YEAR = rf"(?:'(?= ?{FULL_YEAR})| ?[,.]{{0,2}}) ?"
_YEAR = rf"(?:{_BEFORE_YEAR}(?:{_IN_THE_YEAR})?(?P<year>{'|'.join(_YEAR_FORMS)})(?:,? a\.d\b)?)"
_CLAUSE_GOES_ON = any_of("and to until till through thru for by between is with unless")
_SHORT_YEAR = rf"(?:,? (?P<short>\d\d)(?=[.;)]?$|[.;,)] (?!\d)| \(| {_CLAUSE_GOES_ON} (?!\d\d?\b[^/ ])))"
_THIS = rf"(?:{START}{_WEEKDAY}\.?,? )?(?:{START}(?:this the|the|this),? )?"
_MONTH_OR_GAP = rf"(?:{_MONTH}|{GAP})"
_DASH = r"[-/.]"

_LOOSE_DASH = rf"(?:{_DASH}| [-/] )?"
_ANY_YEAR = rf"(?:{_YEAR}|{_SHORT_YEAR})?"
_YEAR_DIGITS = rf"(?:(?P<year>{FULL_YEAR})|(?P<short>\d\d)){END}"
_NTH_DAY = rf"{START}(?:{_DAY}|(?P<last>last|final)) ?(?:calendar )?day,? (?:of ?|in )?(?:the month of )?"
_FIRST_NUMBER = rf"{START}(?<!\d[.,:/])(?<![$£€])"

_WORDED_FORMS = (
    # this 5th day of May, in the year of our Lord 2001
    ("words", rf"{_THIS}{_NTH_DAY}(?:{_WEEKDAY},? )?{_MONTH_OR_GAP}{_YEAR}?"),
    # this day of , 2009
    ("blank", rf"{START}(?:the|this) (?:{_DAY} )?day of(?: {_MONTH}|(?= ?[,.]| \d)){_YEAR}?"),
    # 5 May 2001, the 5th of May
    ("day first", rf"{_THIS}{_FIRST_NUMBER}{_DAY}[.,°]? ?(?:of (?:the month of )?)?{_MONTH}{_ANY_YEAR}"),
    # May 5, 2001
    ("month first", rf"{_THIS}{_MONTH}[,-]? ?(?:the )?{_DAY}{_NO_DAY}(?: day)?{_ANY_YEAR}"),
    # May 2001
    ("words", rf"{_MONTH}(?:-(?=\d))?{_YEAR}"),
    # 15-Mar-21, 30SEP22
    ("day first", rf"{_THIS}{START}(?P<day>\d\d?){SUFFIX}?{_LOOSE_DASH}{_MONTH}{_LOOSE_DASH}{_YEAR_DIGITS}"),
    # Mar-15-2021
    ("month first", rf"{_MONTH}{_DASH}(?P<day>\d\d?){_DASH}{_YEAR_DIGITS}"),
    # 2021-Mar-15
    ("year first", rf"{START}(?P<year>{FULL_YEAR})[-/.,]? ?{_MONTH}[-/. ]?(?P<day>{_DAY_DIGITS}){_NO_DAY}"),
)
_WORDED = [(form, re.compile(pattern)) for form, pattern in _WORDED_FORMS]
_NEAR_WORDED = re.compile(rf"{_MONTH_NAME}|day,? of(?= ?(?:{GAP}|[,.\d]))")
_MAY_HOLD_MONTH = re.compile(rf"[^a-z]{any_of(sorted({name[:3] for name in _MONTHS}))}")
_REACH = 70
"""How far a date can reach on either side of its month."""

_GAP_AND_YEAR = re.compile(
    rf"(?:{START}{_DAY_DIGITS} )?{GAP}(?: ?{GAP}| {_DAY_DIGITS})?,? ?"
    rf"(?P<year>{FULL_YEAR}|(?:19|20)\d? ?{GAP})"
)
_LOST_GAP = re.compile(rf"(?<= ), ?(?P<year>{FULL_YEAR})")
"""A blank of spaces alone leaves only its comma: "made as of , 2013"."""
_ALONE = r"(?=[^a-z ])(?<![a-z0-9$£€])(?<!\d[.,/])(?<!\d{3}-)(?<![a-z]-)"
_ENDS = r"(?![a-su-z0-9]|[./]\d| ?%)"
_FIELD = rf"\d\d?|{GAP}"
_NUMERIC = re.compile(
    rf"(?:{_ALONE}|(?<=[/.]\d{{4}}[-,]))(?P<month>{_FIELD}) ?(?P<mark>{_DASH}) ?(?P<day>{_FIELD})"
    rf" ?(?P=mark) ?(?:(?P<year>{FULL_YEAR}|(?:20\d?)?{GAP})|(?P<short>\d\d)){_ENDS}"
)
_YEAR_FIRST = re.compile(
    rf"(?:{_ALONE}|(?<=-\d\d/))(?P<year>{FULL_YEAR})(?P<mark>{_DASH})(?P<month>{_FIELD})(?P=mark)"
    rf"(?P<day>{_FIELD})(?:t\d\d:[\d:.+z-]*\w|(?![a-z0-9]|[-.]\d))"
)
_NO_MORE_FIELDS = r"(?!\w|[.,:/]\d|\. \d\d?\. )"
SPACED_DATE = rf"(?P<year>(?:19|20)\d\d)\. (?P<month>0?[1-9]|1[0-2])\. (?P<day>[0-3]?\d){_NO_MORE_FIELDS}"
"""As in Korea and Hungary: "2011. 3. 14." """
_SPACED = re.compile(rf"{_ALONE}{SPACED_DATE}{_NO_DAY}(?:\.(?!$))?")
_EAST_ASIAN = re.compile(
    rf"(?P<year>{FULL_YEAR}) ?(?:年|\(?year\)?) ?(?P<month>\d\d?) ?(?:月|\(?month\)?) ?"
    rf"(?P<day>\d\d?) ?(?:日|\(day\)|day{END})"
)
_YEAR_APART = re.compile(rf"{_ALONE}(?P<month>\d\d?)(?P<mark>/)(?P<day>\d\d?), ?(?P<year>{FULL_YEAR})")
_UNBROKEN = re.compile(rf"{START}(?P<year>(?:19|20)\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d){END}")
_MONTH_AND_YEAR = re.compile(rf"{_ALONE}(?P<month>0?[1-9]|1[0-2])/(?P<year>{FULL_YEAR}){_ENDS}")
_BARE_YEAR = re.compile(rf"{_ALONE}(?P<year>(?:19|20)\d\d){_ENDS}(?!,\d)")
_EDGE_OF_YEAR = re.compile(
    rf"(?:the )?(?P<edge>first|last|final) day of (?:the )?(?:(?:calendar )?year )?(?P<year>{FULL_YEAR})"
)
_FOREIGN = re.compile(rf"{START}(\d\d?)(?:er|\.|º)? (?:de )?([^\W\d_]{{3,10}})\.? (?:de )?({FULL_YEAR})")
_NO_MONTH = re.compile(rf"{_MONTH_NAME}|and|the|for|from|through|thru|until|day|year|week|quarter|month")
_MAY_HOLD_NUMERIC = re.compile(rf"\d(?:\d{{3}}| ?{_DASH} ?\d\d? ?{_DASH})")
_MAY_HOLD_GAPS = re.compile(rf"{GAP} ?[-/.,]? ?(?:\d|{GAP})")

_DATED = any_of(
    "dated? dt\\. on from until till through thru effective signed commenc[a-z]+ start[a-z]* begin[a-z]*"
    " end[a-z]* expir[a-z]+ including (?<!pursuant.)(?<!subject.)to"
)
_DATE_CUE = re.compile(rf"{START}(?:{_DATED}|as of|as at|date is)(?: the| \([ymd/.-]+\))? ?[:|]? ?$")
_SIGNATURE = re.compile(r"/s/(?: [a-z.]+){1,4} $")
_YEAR_CUE = re.compile(
    rf"{START}(?:in|during|until|through|since|dated?:?|year|fiscal|calendar|fy|year[ -]end"
    r"|(?:end|close|quarter|half) of|(?:spring|summer|autumn|fall|winter)(?: of)?|q[1-4]) $"
)
_YEAR_NOUN = re.compile(r" (?:calendar year|fiscal year|financial year|season)")
_THINGS = re.compile(rf" {any_of('units shares hours days copies dollars square pieces tons words')}{END}")
_STREET = re.compile(
    rf" {any_of('street st lane ln road rd avenue ave drive boulevard blvd way place square court')}{END}"
)
_AFTER_MONTH = re.compile(rf"{_MONTH_NAME}\.? $")
_OWNS_YEAR = re.compile(rf"{_MONTH_NAME}\.?(?: {_DAY_DIGITS})?,? (?:of )?$")
_DATE_OF = re.compile(r"date of (?:this |the )?[a-z]+:? $")
_MAY_AS_MONTH = re.compile(rf"(?<=of )may|may(?:,? ?(?:[\d']|{GAP}|{ORDINAL_BELOW_100})|, | in the year)")
_NO_VERB = re.compile(r"[.;]| (?:of|and|to|each) ")
_SHORT_MONTH = re.compile(_SHORT_NAME)
_NEXT_DAY = re.compile(rf"\.? {_DAY_DIGITS}{_NO_DAY}")
"""The real day in "the first December 31 after the launch"."""
_CENTURY = re.compile(rf"(nineteen|twenty)(?!{JOIN}hundred)(.*)")


def find_dates(text: str, cased: str) -> list[Written]:
    """The dates in a sentence, in order. `text` is `cased` in lower case, with its gaps marked."""
    found = list(_worded(text, cased)) if "day" in text or _MAY_HOLD_MONTH.search(f" {text}") else []
    if _MAY_HOLD_NUMERIC.search(text) or (gap_in(text) and _MAY_HOLD_GAPS.search(text)):
        found += [*_numeric(text), *_foreign(text)]
    found.sort(key=lambda date: date.start)
    kept: list[Written] = []
    for date in found:
        if not kept or kept[-1].end <= date.start:
            kept.append(date)
        elif _merit(date) > _merit(kept[-1]):
            kept[-1] = date
    return kept


def _merit(date: Written) -> tuple[int, bool, bool, int]:
    """Of two readings of the same words, the one with more parts wins, then the plainer, then the longer."""
    parts = date.has_year + bool(date.month) + bool(date.day)
    return parts, not date.short_year, date.form != "year first", date.end - date.start


def _worded(text: str, cased: str) -> Iterator[Written]:
    for start, end in _windows(text, cased):
        for form, pattern in _WORDED:
            for found in pattern.finditer(text, start, end):
                date = _read(found, form)
                if _is_worded_date(date, found, text, cased):
                    yield date


def _windows(text: str, cased: str) -> list[tuple[int, int]]:
    """The stretches around month names. The modal verb "may", far from any year, opens none."""
    windows: list[tuple[int, int]] = []
    for anchor in _NEAR_WORDED.finditer(text):
        start, end = anchor.span()
        if cased[start:end] == "may" and not _MAY_AS_MONTH.match(text, start):
            continue
        start, end = max(0, start - _REACH), end + 2 * _REACH
        if windows and start <= windows[-1][1]:
            start = windows.pop()[0]
        windows.append((start, end))
    return windows


def _is_worded_date(date: Written, found: re.Match[str], text: str, cased: str) -> bool:
    parts = found.groupdict()
    month, day = parts["month"], parts.get("day") or ""
    if date.day > 39 or (date.form == "day first" and _is_no_day(date, found, text)):
        return False
    if day == "first" and not date.has_year and _NEXT_DAY.match(text, date.end):
        return False
    if month is None:
        return bool(parts["year"] or date.flaw) and (found[0].startswith("this") or found[0][-2:] != "of")
    if date.year and date.day:
        return True
    if _STREET.match(text, date.end) or _THINGS.match(text, date.end):
        return False
    if "day of" in found[0]:
        return True
    spelling = cased[slice(*found.span("month"))]
    if month in ("may", "march") or _SHORT_MONTH.fullmatch(month):  # These are other words too.
        if spelling.islower():
            return date.short_year and " " not in found[0]
        if month == "may" and not date.has_year and (spelling.isupper() or not day[:1].isdigit()):
            return bool(
                parts.get("year") or _NO_VERB.match(text, date.end) or before(_DATE_CUE, text, date.start)
            )
    return True


def _is_no_day(date: Written, found: re.Match[str], text: str) -> bool:
    """A number before a month may belong to what went before: "Section 2 may", "March 31, June 30"."""
    if before(_AFTER_MONTH, text, found.start("day")) and (date.short_year or not date.year):
        return True
    if date.short_year and found["day"].isalpha():
        return True  # "one of March 31"
    return found["day"].isdigit() and before(PART, text, found.start("day")) is not None


def _is_label(text: str, position: int) -> bool:
    """Whether the number here names something: "Section 3.1.12", "order no. 11-04-2018"."""
    return before(REFERENCE, text, position) is not None and before(_DATE_OF, text, position) is None


def _numeric(text: str) -> Iterator[Written]:
    for found in chain(_NUMERIC.finditer(text), _YEAR_APART.finditer(text)):
        date = _read(found, "numeric")
        date.dotted = found["mark"] == "."
        if _is_numeric_date(date, found, text):
            yield date
    spaced = (found for found in _SPACED.finditer(text) if not before(_OWNS_YEAR, text, found.start()))
    for found in chain(_YEAR_FIRST.finditer(text), spaced):
        date = _read(found, "words")
        if date.month <= 12 and date.day <= 31 and not _is_label(text, date.start):
            yield date
    for pattern in (_UNBROKEN, _MONTH_AND_YEAR):
        for found in pattern.finditer(text):
            if before(_DATE_CUE, text, found.start()):
                yield _read(found, "words")
    for found in chain(_EAST_ASIAN.finditer(text), _GAP_AND_YEAR.finditer(text)):
        yield _read(found, "words")
    for found in _LOST_GAP.finditer(text):
        if before(_DATE_CUE, text, found.start()):
            yield _read(found, "blank")
    for found in _EDGE_OF_YEAR.finditer(text):
        month, day = (1, 1) if found["edge"] == "first" else (12, 31)
        yield Written(*found.span(), int(found["year"]), month, day)
    for found in _BARE_YEAR.finditer(text):
        shown = before(_YEAR_CUE, text, found.start()) or _YEAR_NOUN.match(text, found.end())
        if shown and not _THINGS.match(text, found.end()):
            yield Written(*found.span(), year=int(found[0]), prob=0.9)


def _is_numeric_date(date: Written, found: re.Match[str], text: str) -> bool:
    low, high = sorted((date.month, date.day))
    if low > 12 or high > 31 or (low == 0 and not date.flaw) or _is_label(text, date.start):
        return False
    if found["mark"] == "/" or (found["year"] and not date.flaw):
        return True
    # With dots or dashes and a short year, "3.1.12" is more often a section or a code.
    padded = len(found[0]) == len("01.02.21")
    cued = before(_DATE_CUE, text, date.start) or before(_SIGNATURE, text, date.start)
    return cued is not None and (padded or found["mark"] == "-" or bool(date.flaw))


def _foreign(text: str) -> Iterator[Written]:
    """Month names of other languages, as in "dated 3. März 2021". Only these pay for importing dateparser."""
    for found in _FOREIGN.finditer(text):
        if _NO_MONTH.match(found[2]) or not before(_DATE_CUE, text, found.start()):
            continue
        from .foreign import month_number

        if month := month_number(found[2]):
            yield Written(*found.span(), int(found[3]), month, int(found[1]), "day first", prob=0.9)


def _read(found: re.Match[str], form: str) -> Written:
    parts = found.groupdict()
    date = Written(*found.span(), form=form, flaw=gap_in(found[0]) or ("blank" if form == "blank" else None))
    month, day, year = (parts.get(name) or "" for name in ("month", "day", "year"))
    date.month = int(month) if month.isdigit() else _MONTHS.get(month, 0)
    days = {whole_number(part) for part in day.split("(")} - {0}
    years = {_year(part) for part in year.split("(")} - {0}
    if len(days) > 1 or len(years) > 1:
        date.flaw = "conflict"
    date.day = LAST_DAY if parts.get("last") else days.pop() if len(days) == 1 else 0
    date.year = years.pop() if len(years) == 1 else 0
    if short := parts.get("short") or (year.startswith("'") and year[1:]):
        date.year, date.short_year = int(short), True
    elif year and not date.year:
        date.flaw = date.flaw or "blank"
    if date.day and date.month and date.has_year:
        date.flaw = None  # A day typed onto its line: "this __5th__ day of May, 2001".
    return date


def _year(text: str) -> int:
    if spoken := _CENTURY.match(text):
        return whole_number(spoken[1]) * 100 + whole_number(spoken[2])
    year = whole_number(text.replace(" ", "") if text[:1].isdigit() else text)
    return year if year > 999 else 0
