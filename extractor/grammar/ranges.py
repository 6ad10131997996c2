"""Dates that borrow a year or a month from the other end of a range."""

import re
from dataclasses import replace
from itertools import pairwise

from .dates import FULL_YEAR, Written
from .numbers import SUFFIX
from .value import REFERENCE, START, any_of, before

_TO = rf"(?: ?- ?|,? (?:up )?{any_of('to through thru until till')}(?: and including)? )"
_ENDS = any_of("end expir terminat finish conclud continu clos run")
_RANGE = re.compile(rf"{_TO}|,? and (?:shall |will )?{_ENDS}[a-z]* (?:on|through|until) ")
_BETWEEN = re.compile(r"between $")
_SAME_YEAR = re.compile(
    r",? (?:of|in) (?:that|the) (?:same )?year\b(?! (?:in which|during which|following|after|of|next)\b)"
)
_FIRST_DAY = re.compile(rf"{START}(?<!\d[.,/:-])(?:the )?(\d\d?){SUFFIX}?(?=(?:{_TO}| and )$)")
_LAST_DAY = re.compile(rf"(?:{_TO}| and )(?P<date>(?P<day>\d\d?){SUFFIX}?,? (?P<year>{FULL_YEAR}))")
_SHARED = 0.95


def share_ranges(dates: list[Written], text: str) -> list[Written]:
    """Complete "January 1 to December 31, 2020", "1-15 March 2020" and "March 1-15, 2020"."""
    dates = [end for date in dates for end in _days_of_one_month(date, text)]
    for first, second in pairwise(dates):
        link = text[first.end : second.start]
        if _lacks_only_year(first) and second.has_year and second.month and second.form != "numeric":
            if _RANGE.fullmatch(link) or (link == " and " and before(_BETWEEN, text, first.start)):
                turns = (first.month, first.day) > (second.month, second.day if second.day > 0 else 31)
                first.year, first.short_year, first.prob = second.year - turns, second.short_year, _SHARED
        elif _lacks_only_year(second) and first.has_year and (same := _SAME_YEAR.match(text, second.end)):
            second.year, second.short_year, second.prob = first.year, first.short_year, _SHARED
            second.end = same.end()
    return dates


def _lacks_only_year(date: Written) -> bool:
    return bool(date.month and date.day) and not date.has_year and not date.flaw


def _days_of_one_month(date: Written, text: str) -> list[Written]:
    if date.form == "month first" and _lacks_only_year(date) and (last := _LAST_DAY.match(text, date.end)):
        if date.day < int(last["day"]):
            date.year, date.prob = int(last["year"]), _SHARED
            return [date, replace(date, start=last.start("date"), end=last.end(), day=int(last["day"]))]
    elif date.form == "day first" and (first := before(_FIRST_DAY, text, date.start)):
        joined = "and" not in text[first.end() : date.start].split()[:1] or before(
            _BETWEEN, text, first.start()
        )
        if joined and 0 < int(first[1]) < date.day and not before(_NOT_A_DAY, text, first.start()):
            return [
                replace(date, start=first.start(), end=first.end(), day=int(first[1]), prob=_SHARED),
                date,
            ]
    return [date]


_NOT_A_DAY = re.compile(
    rf"{REFERENCE.pattern}|{START}{any_of('jan feb mar apr may jun jul aug sep oct nov dec')}[a-z]*\.? $"
)
