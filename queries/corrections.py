"""What a person may correct, which values are valid, and what an amendment passes on to its contract."""

from collections.abc import Callable, Collection
from contextlib import suppress

from duckdb import DuckDBPyConnection

from ..errors import UsageError
from ..schema.values import Row, iso_period
from .typed_values import read_partial_date, read_period

RENEWAL_KINDS = ("automatic", "once", "option", "mutual", "none")
MAX_COUNT = 999

# The day that it was signed orders an amendment, since it may take effect backwards.
# A kind of renewal that its text does not give leaves the contract's own in place.
_AMENDMENT_ROWS = """
WITH passed_on AS (
    SELECT question, coalesce(value, '') AS value, status, score, quote, start_char, end_char, page
    FROM answer WHERE chosen
    UNION ALL
    SELECT name, value, 'stated', NULL, quote, start_char, end_char, page
    FROM detail
    WHERE name IN ('term_start', 'term_length', 'max_renewals', 'notice_window', 'notice_days',
                   'delivery_days', 'delivery_business_days', 'extension', 'replacement')
       OR name = 'renewal_kind' AND (value <> 'none' OR quote IS NOT NULL OR rule = 'corrected or amended')
          AND name NOT IN (SELECT value FROM detail WHERE name = 'assumed')
    UNION ALL BY NAME
    SELECT 'doubt' AS question, note AS value, 'inferred' AS status FROM answer
    WHERE chosen AND question = 'expiration_date' AND status <> 'corrected' AND note <> ''
    UNION ALL BY NAME
    SELECT 'doubt' AS question, 'the file has changed since a correction' AS value, 'inferred' AS status
    FROM document WHERE sha256 <> ANY (
        SELECT source_sha256 FROM correction WHERE state = 'active' AND question <> 'amends')
), dated AS (
    SELECT arg_min(date, question) AS day FROM answer
    WHERE chosen AND date IS NOT NULL AND question IN ('agreement_date', 'effective_date')
)
SELECT document.name, document.sha256, dated.day, passed_on.* FROM document, dated, passed_on ORDER BY ALL
"""


def _period(text: str) -> str:
    return iso_period(*read_period(text))


def _renewal(text: str) -> str:
    if read_period(text) == (0, 0):
        raise UsageError("a renewal term cannot be zero; write none if the contract does not renew")
    return _period(text)


def _count(text: str) -> str:
    number = text.lower().removesuffix("days").removesuffix("day").strip()
    if not (number.isdecimal() and len(number) <= len(str(MAX_COUNT))):
        raise UsageError(f"{text!r} is not a whole number from 0 to {MAX_COUNT}")
    return str(int(number))


def _kind(text: str) -> str:
    if text.lower() not in RENEWAL_KINDS:
        raise UsageError(f"{text!r} is not a kind of renewal; use {', '.join(RENEWAL_KINDS)}")
    return text.lower()


def _any_value(text: str) -> str:
    """For a question from the user's own rules, whose type is not known here."""
    for read in (_period, read_partial_date):
        with suppress(UsageError):
            return read(text)
    return text


_QUESTIONS: dict[str, Callable[[str], str]] = {
    "agreement_date": read_partial_date,
    "effective_date": read_partial_date,
    "expiration_date": read_partial_date,
    "renewal_term": _renewal,
    "notice_period": _period,
}
DETAILS: dict[str, Callable[[str], str]] = {
    "title": str,
    "parties": str,
    "renewal_kind": _kind,
    "max_renewals": _count,
    "notice_window": _period,
    "delivery_days": _count,
    "delivery_business_days": _count,
}


def parse_question(text: str, questions: Collection[str] = tuple(_QUESTIONS)) -> str:
    """The name of a question or a detail that can be corrected."""
    known = [*questions, *DETAILS]
    name = text if text in known else "_".join(text.lower().replace("-", " ").split())
    if name not in known:
        raise UsageError(f"{text!r} cannot be corrected; use one of {', '.join(known)}")
    return name


def parse_value(question: str, text: str) -> str:
    """A typed value in the syntax of the `answer` table. Empty means that the contract has none.

    >>> parse_value("notice_period", "90 days"), parse_value("expiration_date", "May 2027")
    ('P90D', '2027-05')
    """
    text = " ".join(text.split())
    if text.lower() in ("", "none", "null"):
        return "none" if question == "renewal_kind" else ""
    if text.lower() == "perpetual" and question in ("expiration_date", "renewal_term"):
        return "perpetual"
    return (_QUESTIONS | DETAILS).get(question, _any_value)(text)


def amendment_rows(amendment: DuckDBPyConnection) -> list[Row]:
    """The rows that a contract keeps of this amendment. rules/overrides.dl decides which of them count."""
    return amendment.execute(_AMENDMENT_ROWS).fetchall()
