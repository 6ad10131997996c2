"""Finds every value in a document's sentences."""

from collections.abc import Iterable, Sequence

from .amounts import find_amounts
from .calendar import Calendar
from .dates import find_dates
from .gaps import mark_gaps
from .periods import find_periods
from .ranges import share_ranges
from .value import Value, lower


def find_values(sentences: Sequence[str], date_order: str = "auto") -> list[list[Value]]:
    """Each sentence's values, in order and without overlaps. The sentences are one document's.

    >>> [(value.date, value.period) for value in find_values(["Two (2) years from May 22, 2000."])[0]]
    [(None, (24, 0)), (datetime.date(2000, 5, 22), None)]
    """
    lowered = [lower(sentence) for sentence in sentences]
    marked = [mark_gaps(text) for text in lowered]
    dates = [
        share_ranges(find_dates(text, cased), text) for text, cased in zip(marked, sentences, strict=True)
    ]
    calendar = Calendar.of("\n".join(lowered), [date for found in dates for date in found], date_order)
    values = []
    for text, written in zip(marked, dates, strict=True):
        found: list[Value] = []
        text = _claim(text, map(calendar.read, written), found)
        text = _claim(text, find_periods(text), found)
        found += find_amounts(text)
        values.append(sorted(found, key=lambda value: value.start))
    return values


def _claim(text: str, candidates: Iterable[Value], found: list[Value]) -> str:
    """Add to `found` the candidates whose words are still free, and strike those words out."""
    for value in candidates:
        if "\0" not in text[value.start : value.end]:
            found.append(value)
            text = text[: value.start] + "\0" * (value.end - value.start) + text[value.end :]
    return text
