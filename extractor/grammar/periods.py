"""Lengths of time: "thirty (30) days", "two years and six months", "third anniversary", "annually"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from .gaps import GAP, gap_in
from .numbers import (
    BELOW_100,
    DIGITS,
    FRACTION_WORDS,
    JOIN,
    OPENING,
    ORDINAL_WORDS,
    SUFFIX,
    WORDS,
    number,
    whole_number,
)
from .value import END, REFERENCE, START, Incomplete, Value, any_of, before

_UNITS: dict[str, tuple[int, int | Fraction]] = {
    "decade": (120, 0),
    "year": (12, 0),
    "yr": (12, 0),
    "quarter": (3, 0),
    "month": (1, 0),
    "mo": (1, 0),
    "mth": (1, 0),
    "fortnight": (0, 14),
    "week": (0, 7),
    "wk": (0, 7),
    "day": (0, 1),
    "hour": (0, Fraction(1, 24)),
}
_EACH = (
    r"(?<!of )(?<!in )(?<!during )(?:each and every|each|every)"
    r"(?: successive| subsequent| succeeding| following)?(?: calendar)?"
)
_SERIES = r"(?:(?<=for successive )|(?<=for further ))"
_RECURRING = {
    r"(?:semi|half)[ -]?(?:annual(?:ly)?|yearly)|six[ -]monthly": (6, 0),
    r"biennial(?:ly)?": (24, 0),
    r"triennial(?:ly)?": (36, 0),
    r"annual(?:ly)?|yearly|year[ -]{1,3}(?:to|by|on|after)[ -]{1,3}year": (12, 0),
    rf"{_SERIES}(?:calendar |contract )?years": (12, 0),
    rf"{_SERIES}(?:calendar )?months": (1, 0),
    r"quarterly|quarter[ -]{1,3}(?:to|by)[ -]{1,3}quarter": (3, 0),
    r"monthly|month[ -]{1,3}(?:to|by|on|after)[ -]{1,3}month": (1, 0),
    rf"{_EACH} year(?! of|')": (12, 0),
    rf"{_EACH} month(?! of|')": (1, 0),
    r"fortnightly": (0, 14),
    r"weekly|week[ -]{1,3}(?:to|by)[ -]{1,3}week": (0, 7),
}
_LONGEST = (12_000, 365_000)
"""A thousand years, in months and in days. Anything longer would overflow a date."""

# Words between a count and its unit. The first kind is kept in the plain words, before <period>.
_FURTHER = any_of(
    "additional further successive consecutive subsequent succeeding more extra renewal extension option"
    " initial another other following continuous"
)
_BUSINESS = any_of("business banking working work bank trading court")
_KIND = any_of(
    "calendar calender full complete whole entire clear natural fiscal financial contract contractual lease"
    " license licence academic school program policy plan agreement operating crop"
)
_WHOSE = any_of(
    "gregorian english british scottish irish american canadian australian indian chinese japanese korean"
    " french german dutch swiss italian spanish swedish israeli european u\\.?s\\.? u\\.?k\\.? united.states"
    " london new.york hong.kong singapore tokyo"
)
"""Whose calendar or working days count. No word that changes a unit's length, such as "lunar", belongs."""
_ADJECTIVE = rf"(?:{_FURTHER}|(?:{_WHOSE} )?(?:{_BUSINESS}|{_KIND}))"
_ADJECTIVES = rf"(?:or more )?(?P<adjectives>(?:{_ADJECTIVE},?{JOIN}){{0,5}})"
_UNIT = rf"(?P<unit>{any_of(_UNITS)})(?:s|\(s\))?(?![a-z])"

_OPEN, _CLOSE = rf"{JOIN}[(\[] ?", r"[ -]?[)\]]"
_COUNT_FORMS = (
    rf"(?:{WORDS}|{GAP}){_OPEN}\(?(?:{DIGITS}|{GAP}|)(?:{_CLOSE}|(?= [a-z]+\)))",  # thirty (30)
    rf"{DIGITS}{_OPEN}(?:in words:? )?{WORDS}{_CLOSE}",  # 7 (seven)
    rf"[(\[] ?(?:{DIGITS}|{WORDS}|{GAP}|){_CLOSE}",  # (30)
    rf"{GAP} ?{DIGITS} ?{GAP}",  # typed onto its line: __30__
    WORDS,
    rf"(?<!\d[.,/:])(?<![$£€]){DIGITS}",
    GAP,
)
_COUNT = rf"(?:{START}|(?=\()){OPENING}(?P<count>{'|'.join(_COUNT_FORMS)})"
_ORDINAL_DIGITS = rf"\d{{1,3}}{SUFFIX}"
_ORDINAL_FORMS = (
    rf"(?:{ORDINAL_WORDS}|{WORDS}|{GAP}){_OPEN}(?:{_ORDINAL_DIGITS}|{GAP}{SUFFIX}){_CLOSE}",
    rf"{ORDINAL_WORDS}(?:{_OPEN}\d{{1,3}}{_CLOSE})?",
    rf"{_ORDINAL_DIGITS}(?:{_OPEN}{ORDINAL_WORDS}{_CLOSE})?",
    rf"{GAP}{SUFFIX}",
)
_ORDINAL = rf"{START}{OPENING}(?P<count>{'|'.join(_ORDINAL_FORMS)})"

# A search starts from a unit, which is rare, and looks back for its count.
_UNIT_WORD = re.compile(rf"(?<![a-z]){_UNIT}")
_COUNTED = re.compile(rf"{_COUNT}\]?{JOIN}\"?{_ADJECTIVES}$")
_UPPER_END = re.compile(rf"(?<=than ){_COUNT}, {_ADJECTIVES}$")
"""The count before the comma in "at least 60, but not more than 120, days"."""
_RANKED = re.compile(rf"{_ORDINAL}{JOIN}{_ADJECTIVES}$")
_ARTICLE = re.compile(rf"{START}(?P<count>half (?:of )?an? |an? (?:single )?|(?=another )){_ADJECTIVES}$")
_SHARE_OF_YEAR = re.compile(rf"{START}(?P<share>{FRACTION_WORDS}) of (?:a|one) $")
_REACH = 110

_WANTS_LENGTH = any_of(
    "for least than within by is be last lasts give gives given giving upon after period term"
    " expire expires end ends run runs"
)
_BEFORE_LENGTH = re.compile(rf"{START}(?:{_WANTS_LENGTH}|(?:period|term|notice|duration|extension)s? of|:) $")
_AFTER_LENGTH = re.compile(
    rf"'| {any_of('notice after before later from prior ahead thereafter')}{END}| in adv| at a time| and a "
)
_RATE = re.compile(r" ?(?:a|per|each|/) ?(?:day|week)\b| of age| old\b|(?<!s): ?\d")
_A_SHARE = re.compile(r"-quarters?\b| quarters? of ")
_UNIT_IN_LABEL = re.compile(rf"(?:\(|\bin ){_UNIT}\)? ?[:|] ?(?P<count>\d{{1,4}}|{GAP})(?=\.?$|;| \|)")
_AND_A_HALF = re.compile(r" and (?:a|one)[ -]half(?![ -]?[a-z]*(?:year|month))")
_REPEATED_DIGITS = re.compile(r" ?\((\d{1,4})\)|\)")
_RELATIVE = re.compile(
    rf" (?:immediately |next )?{any_of('after following before prior preceding from')}{END}"
)
_PLUS = re.compile(r",? (?:and|plus|[&+]) |,? ")
_STANDS_ALONE = re.compile(rf"'| {any_of('notice written prior advance before in.advance ahead')}{END}")
_BETWEEN = re.compile(r"between $")

_BOUND = (
    r"(?:,? (?:but|and|or|nor)(?: in)?(?: no| not| at)?(?: event)? "
    r"(?:[a-z]+ than|most|least|over|exceeding|(?:a )?m[a-z]+imum of)) "
)
_LOWER_END = re.compile(rf"{_COUNT}(?P<link> ?- ?| to | or | and |{_BOUND})$")
_OPENS_RANGE = re.compile(rf"{START}{any_of('between from than least most minimum.of maximum.of')} $")

_MORE_OF_THE_SAME = re.compile(
    rf"(?<=for )(?:(?P<first>another|a further|an additional) )?(?P<count>{WORDS}|\d{{1,3}})(?(first)| more)"
    r"(?=[.;]?$|[,;] | (?:unless|if|at a time)\b)"
)

_NUMBERED_YEAR = re.compile(
    rf"{START}(?:end|close|conclusion|expiry|expiration|(?:last|final) day) of "
    rf"(?P<name>(?:{_KIND} )?year (?:number |no\. )?(?P<count>\d\d?|{BELOW_100}(?: \(\d\d?\))?))"
    r"(?![\w/-]|\.\d)"
)

_ANNIVERSARY = re.compile(r"(?:(?:annual|yearly) )?anniversary")
_BEFORE_ANNIVERSARY = re.compile(rf"(?:{_ORDINAL}|{GAP}(?: ?\({GAP}\))?){JOIN}(?:year{JOIN})?$")
_THEN_ANNIVERSARY = re.compile(rf"'?{JOIN}anniversary")
_RECURS = re.compile(rf"{START}(?<!bi-)(?<!semi-)(?:{'|'.join(f'({form})' for form in _RECURRING)}){END}")
_MAY_RECUR = ("annual", "ennial", "year", "month", "quarter", "week", "fortnight")
_MAY_HOLD_PERIOD = (*(_UNITS.keys() - {"mo"}), " mo ", " mo.", " mos", "ann", "ennial")
_NUMERAL = re.compile(rf"{ORDINAL_WORDS}|{_ORDINAL_DIGITS}|{WORDS}|{DIGITS}")
_TYPED = re.compile(rf"{GAP} ?({DIGITS}) ?{GAP}")
_RANK = re.compile(rf"{ORDINAL_WORDS}|{_ORDINAL_DIGITS}")
_FURTHER_WORD, _BUSINESS_WORD = re.compile(_FURTHER), re.compile(_BUSINESS)


def find_periods(text: str) -> list[Value]:
    """Every period in a lower-case sentence with marked gaps. Where two overlap, the first listed wins."""
    if not any(word in text for word in _MAY_HOLD_PERIOD):
        return []
    lengths: list[Value] = []
    borrowed: list[Value] = []
    last_unit = ""
    for unit in _UNIT_WORD.finditer(text):
        floor = max(lengths[-1].end if lengths else 0, unit.start() - _REACH)
        if floor > unit.start() or (length := _length(text, unit, floor)) is None:
            continue
        if lengths and (whole := _joined(text, lengths[-1], length, last_unit, unit["unit"])):
            lengths[-1] = whole
        else:
            borrowed += _lower_end(text, length, unit["unit"], floor)
            lengths.append(length)
        last_unit = unit["unit"]
    borrowed += _more_of_the_same(text, lengths)
    for label in _UNIT_IN_LABEL.finditer(text):  # "Term (months): 24"
        lengths.append(_period(*label.span("count"), _count(label["count"]), label["unit"]))
    lengths = [_as_anniversary(text, length) for length in lengths]
    return [*lengths, *borrowed, *_anniversaries(text), *_numbered_years(text), *_recurring(text)]


def _length(text: str, unit: re.Match[str], floor: int) -> Value | None:
    """The period that ends in this unit, if it has a count."""
    if _RATE.match(text, unit.end()):
        return None
    if unit["unit"] == "year" and (share := _SHARE_OF_YEAR.search(text, floor, unit.start())):
        return _period(share.start(), unit.end(), number(share["share"]), "year")
    if unit[0][-1] != "s" and (ranked := _RANKED.search(text, floor, unit.start())):
        return _ranked(text, ranked, unit)
    end = unit.end()
    if found := _COUNTED.search(text, floor, unit.start()) or _UPPER_END.search(text, floor, unit.start()):
        if _is_no_count(text, found, unit["unit"]):
            return None
        count = _count(found["count"])
    elif (found := _ARTICLE.search(text, floor, unit.start())) and _article_counts(text, found, unit):
        count = Fraction(1, 2) if "half" in found["count"] else Fraction(1)
    else:
        return None
    if isinstance(count, Fraction):
        if half := _AND_A_HALF.match(text, end):
            count, end = count + Fraction(1, 2), half.end()
        elif (again := _REPEATED_DIGITS.match(text, end)) and (
            int(again[1]) == count if again[1] else found[0].count("(") > found[0].count(")")
        ):
            end = again.end()  # "thirty days (30)", "thirty (30 days)"
    value = _period(found.start(), end, count, unit["unit"], found["adjectives"])
    return None if unit["unit"] == "hour" and value.period is None else value


def _is_no_count(text: str, found: re.Match[str], unit: str) -> bool:
    """A year, a time, a clause's number or a share: "the 2021 year", "2400 hours", "three quarters of"."""
    count = found["count"]
    if unit == "hour" and len(count) == len("2400") and count.isdigit():
        return True
    if count.isdigit():
        is_year = 1900 <= int(count) <= 2100 and unit != "day"
        return is_year or (not text.startswith(f"{unit}s", found.end()) and _is_named(text, found.start()))
    if found.start() == 0 and "." in count and count[0].isdigit():
        return not text.startswith(f"{unit}s", found.end())
    return unit == "quarter" and _A_SHARE.match(text, found.end("count")) is not None


def _is_named(text: str, position: int) -> bool:
    return before(REFERENCE, text, position) is not None


def _article_counts(text: str, found: re.Match[str], unit: re.Match[str]) -> bool:
    """Whether "a" means one, as in "for a year" but not in "twice a year" or "on a business day"."""
    if _RECURS.match(text, unit.start()):
        return False
    if unit["unit"] in ("fortnight", "decade") or "half" in found[0] or _FURTHER_WORD.search(found[0]):
        return True
    if unit["unit"] in ("day", "hour", "quarter"):
        is_length = text.startswith(("'", " at a time"), unit.end())
        return is_length or text.endswith("year and ", 0, found.start())
    return bool(before(_BEFORE_LENGTH, text, found.start()) or _AFTER_LENGTH.match(text, unit.end()))


def _ranked(text: str, found: re.Match[str], unit: re.Match[str]) -> Value | None:
    """ "The 90th day after" is a plain period. "The fifth contract year" is marked as an ordinal."""
    count = _count(found["count"])
    value = _period(found.start(), unit.end(), count, unit["unit"], found["adjectives"])
    if _THEN_ANNIVERSARY.match(text, unit.end()):
        return value
    if unit["unit"] == "day":
        return value if _RELATIVE.match(text, unit.end()) and count != 1 else None
    if unit["unit"] in ("year", "month") and count != 1:
        return replace(value, end=found.end("count"), words=("<nth>",), notes=("ordinal",))
    return None


def _count(text: str) -> Fraction | str:
    """The number on which words and digits agree, or the reason why there is none."""
    if typed := _TYPED.fullmatch(text):
        return number(typed[1])
    if gap := gap_in(text):
        return gap
    readings = {
        Fraction(whole_number(part)) if _RANK.fullmatch(part) else number(part)
        for piece in re.split(r"[()\[\]]", text)
        if (part := piece.removeprefix("in words").strip(" -:")) and _NUMERAL.fullmatch(part)
    }
    return readings.pop() if len(readings) == 1 else "conflict" if readings else "blank"


def _period(start: int, end: int, count: Fraction | str, unit: str, adjectives: str = "") -> Value:
    value = Value(start, end, "PERIOD", (*_FURTHER_WORD.findall(adjectives), "<period>"))
    if unit == "day" and _BUSINESS_WORD.search(adjectives):
        value.notes = ("business days",)
    if isinstance(count, str):
        value.incomplete = Incomplete(count)
        return value
    months, odd = divmod(count * _UNITS[unit][0], 1)
    days = count * _UNITS[unit][1] + odd * 30
    if months > _LONGEST[0] or days > _LONGEST[1]:
        value.incomplete = Incomplete("impossible")
    elif days.denominator != 1:
        value.incomplete = Incomplete("partial")
    else:
        value.period = (int(months), int(days))
        value.prob = 0.8 if odd else value.prob
    return value


def _joined(text: str, first: Value, second: Value, first_unit: str, second_unit: str) -> Value | None:
    """One period for "two years and six months", and for "one year (12 months)"."""
    if "ordinal" in first.notes + second.notes:
        return None
    link = text[first.end : second.start]
    if link.strip() == "(" and text.startswith(")", second.end) and _same_length(first, second):
        return replace(first, end=second.end + 1)
    if not _PLUS.fullmatch(link) or _UNITS[first_unit] <= _UNITS[second_unit] or second.notes:
        return None
    if before(_BETWEEN, text, first.start):
        return None
    if second_unit == "day" and second.period != (0, 1) and _STANDS_ALONE.match(text, second.end):
        return None  # "renews for one year and 60 days' notice ends it"
    if first.period is None or second.period is None:
        return replace(first, end=second.end, period=None, incomplete=first.incomplete or second.incomplete)
    if second.period[0] >= 12 or second.period[1] > 31:
        return None
    total = (first.period[0] + second.period[0], first.period[1] + second.period[1])
    return replace(first, end=second.end, period=total)


def _same_length(first: Value, second: Value) -> bool:
    if first.period is None or second.period is None:
        return False
    one, other = (months * 30.4 + days for months, days in (first.period, second.period))
    return abs(one - other) <= 0.02 * one


def _lower_end(text: str, upper: Value, unit: str, floor: int) -> Iterator[Value]:
    """The count that borrows the next one's unit: "between three and six months", "30-60 days"."""
    found = _LOWER_END.search(text, floor, upper.start)
    if found is None or "ordinal" in upper.notes or _is_named(text, found.start()):
        return
    lower = replace(
        _period(found.start(), found.end("count"), _count(found["count"]), unit), notes=upper.notes
    )
    if found["count"].isdigit() and int(found["count"]) > 999:
        return
    ascends = lower.period is not None and upper.period is not None and lower.period < upper.period
    if before(_OPENS_RANGE, text, found.start()) or (ascends and found["link"] in ("-", " to ", " or ")):
        yield lower


def _more_of_the_same(text: str, lengths: list[Value]) -> Iterator[Value]:
    """The count that borrows the one unit before it: "lasts five years and renews for another five"."""
    for found in _MORE_OF_THE_SAME.finditer(text):
        units = {
            unit["unit"]
            for length in lengths
            for unit in _UNIT_WORD.finditer(text, length.start, min(length.end, found.start()))
        }
        if len(units) == 1:
            yield _period(*found.span(), _count(found["count"]), units.pop(), "further")


def _as_anniversary(text: str, length: Value) -> Value:
    if found := _THEN_ANNIVERSARY.match(text, length.end):
        return replace(length, end=found.end(), words=("<anniversary>",), notes=("anniversary",))
    return length


def _anniversaries(text: str) -> Iterator[Value]:
    if "anniversary" not in text:
        return
    for word in _ANNIVERSARY.finditer(text):
        if found := before(_BEFORE_ANNIVERSARY, text, word.start()):
            value = _period(found.start(), word.end(), _count(found["count"] or found[0]), "year")
            yield replace(value, words=("<anniversary>",), notes=("anniversary",))


def _numbered_years(text: str) -> Iterator[Value]:
    """ "The end of Lease Year 4" is that of the fourth lease year."""
    if "year " not in text:
        return
    for found in _NUMBERED_YEAR.finditer(text):
        value = _period(*found.span("name"), _count(found["count"]), "year")
        yield replace(value, words=("<nth>",), notes=("ordinal",))


def _recurring(text: str) -> Iterator[Value]:
    if not any(word in text for word in _MAY_RECUR):
        return
    lengths = list(_RECURRING.values())
    for found in _RECURS.finditer(text):
        period = lengths[(found.lastindex or 1) - 1]
        yield Value(*found.span(), "PERIOD", ("<recurring>",), period=period, notes=("recurring",), prob=0.9)
