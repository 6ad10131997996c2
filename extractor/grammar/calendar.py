"""Turns written dates into days. The day order and the century come from the document, never the clock."""

import datetime
import re
from calendar import monthrange
from collections import Counter
from dataclasses import dataclass
from statistics import median_low

from .dates import LAST_DAY, Written
from .value import Incomplete, Value

_PIVOT_YEAR = 2020
"""With no full year in the document, two digits name a year from 1970 to 2069."""
_LEGEND = re.compile(
    r"(?P<dmy>dd? ?[-/.] ?mm? ?[-/.] ?yy|day ?[-/,.] ?month ?[-/,.] ?year|written day[ -]first"
    r"|dates? [^.]{0,60}day (?:comes |first,? )?(?:before|precedes|then) the month(?! end| in which))"
    r"|mm? ?[-/.] ?dd? ?[-/.] ?yy|month ?[-/,.] ?day ?[-/,.] ?year|written month[ -]first"
    r"|dates? [^.]{0,60}month (?:comes |first,? )?(?:before|precedes|then) the day"
)
_COUNTRY = re.compile(
    r"(?P<dmy>£|\bpty\b|\bpvt\b|\bpte\b|\bgmbh\b|\b(?:english|scots|irish|indian|australian) law\b"
    r"|\b(?:laws?|courts) of (?:the (?:state|republic) of )?(?:england|scotland|ireland|india|singapore"
    r"|hong kong|australia|new south wales|victoria|queensland|new zealand|germany|france)\b)"
    r"|\b(?:inc|llc|delaware|laws of the state of)\b"
)
"""Signs of a country that writes the day first, or of the United States."""


@dataclass(frozen=True)
class Calendar:
    """How one document writes its dates."""

    day_first: bool
    assumed: bool
    usual_year: int

    @classmethod
    def of(cls, text: str, dates: list[Written], date_order: str) -> "Calendar":
        """Weigh the evidence in a lower-case document: a legend, then dates that read only one way."""
        usual_year = median_low([d.year for d in dates if d.year and not d.short_year] or [_PIVOT_YEAR])
        numeric = [date for date in dates if date.form == "numeric"]
        if not numeric:
            return cls(False, False, usual_year)
        legends = Counter(found["dmy"] is not None for found in _LEGEND.finditer(text))
        proofs = Counter(date.month > 12 for date in numeric if max(date.month, date.day) > 12)
        evidence = legends + proofs
        if len(evidence) == 1:
            return cls(True in evidence, False, usual_year)
        if date_order != "auto":
            return cls(date_order == "dmy", False, usual_year)
        hints = Counter(d.form == "day first" for d in dates if d.form in ("day first", "month first"))
        dots = Counter(True for date in numeric if date.dotted)  # Those who write dots put the day first.
        votes = legends or proofs or dots or hints
        votes = votes or Counter(found["dmy"] is not None for found in _COUNTRY.finditer(text))
        return cls(votes[True] > votes[False], True, usual_year)

    def read(self, written: Written) -> Value:
        """The day that a written date names, or the reason why it names none."""
        value = Value(written.start, written.end, "DATE", ("<date>",), prob=written.prob)
        year, month, day = written.year, written.month, written.day
        if written.form == "numeric":
            ambiguous = max(month, day) <= 12 and month != day
            if month > 12 or (ambiguous and self.day_first):
                month, day = day, month
            if ambiguous and self.assumed and not written.flaw:
                value.notes, value.prob = ("day order assumed",), 0.8
        if written.short_year:
            earliest = self.usual_year - 50
            year = earliest + (year - earliest) % 100
            value.notes, value.prob = (*value.notes, "two-digit year"), min(value.prob, 0.95)
        if day == LAST_DAY:
            day = monthrange(year, month)[1] if month and (year or month != 2) else 0
        if written.flaw or not (year and month and day):
            value.incomplete = Incomplete(written.flaw or "partial", year, month, day)
        elif month > 12 or day > monthrange(year, month)[1]:
            value.incomplete = Incomplete("impossible", year, month, day)
        else:
            value.date = datetime.date(year, month, day)
        return value
