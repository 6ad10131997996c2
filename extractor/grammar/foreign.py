"""Month names of other languages, read by dateparser. Its import is slow, so import this module late."""

from functools import lru_cache

from dateparser.date import DateDataParser

_PARSER = DateDataParser(
    languages=["fr", "de", "es", "it", "pt", "nl"],
    settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"], "DATE_ORDER": "DMY"},
)


@lru_cache(maxsize=1024)
def month_number(word: str) -> int:
    """The month that `word` names, or 0.

    >>> month_number("märz"), month_number("units")
    (3, 0)
    """
    date = _PARSER.get_date_data(f"15 {word} 2001").date_obj
    return date.month if date and (date.year, date.day) == (2001, 15) else 0
