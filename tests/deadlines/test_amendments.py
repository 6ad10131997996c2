"""What differently worded amendments do to one contract. The suite runs twice, each time on one batch."""

from datetime import date

import pytest
from contractdb.extractor.source import Source
from contractdb.extractor.surface import surface_facts
from contractdb.queries.corrections import amendment_rows
from contractdb.queries.deadlines import TABLES, deadlines_of_batch
from contractdb.queries.suite import load_suite
from contractdb.schema.batch import batch_of_facts

BASE = """This Agreement commences on March 1, 2024 and expires on February 28, 2027. It renews
automatically for successive one (1) year terms unless a party gives notice of non-renewal at least
90 days before the term ends."""
HEAD = """AMENDMENT NO. 1

This Amendment is made as of June 9, 2025. It amends the
Services Agreement dated March 1, 2024 (the "Agreement").

1. """
UNCHANGED = ("2028-02-29", "2027-12-01")

# The clause; the term's end and the deadline on 1 June 2027; part of the reason for review.
CASES = [
    ("The fee is raised to $9,000. All other terms remain in full force and effect.", UNCHANGED, None),
    ("The Term is extended by three (3) months, to May 31, 2027.", ("2028-05-31", "2028-03-02"), None),
    ("The Term of the Agreement is hereby extended for an additional two (2) years.", UNCHANGED, "new end"),
    (
        "The Term, which ends on February 28, 2027, is hereby extended by six (6) months.",
        ("2027-08-31", "2027-06-02"),
        "comput",
    ),
    ("The notice period for non-renewal is changed to thirty (30) days.", ("2028-02-29", "2028-01-30"), None),
    ('In Section 3, "90 days" is replaced by "thirty (30) days".', UNCHANGED, "in place of other words"),
    (
        'Section 3.2 is replaced with: "This Agreement renews automatically for successive two (2) year '
        'terms unless a party gives notice at least 30 days before the end of the term."',
        ("2029-02-28", "2029-01-29"),
        None,
    ),
    (
        "The Agreement shall no longer renew and shall expire on December 31, 2027.",
        ("2027-12-31", "None"),
        None,
    ),
]


def answered(contracts):
    suite = load_suite()
    with batch_of_facts(contracts, suite.tables) as batch:
        results = suite.run(batch)
    return [{**facts, **results[number]} for number, facts in enumerate(contracts)]


def facts(text):
    return {**surface_facts(Source(text, "txt")), "document": [("a.txt", "a.txt", "", "txt", text)]}


def copied(amendment):
    with batch_of_facts([amendment], TABLES) as batch:
        return [(number, "a.duckdb", *row) for number, row in enumerate(amendment_rows(batch), 1)]


@pytest.fixture(scope="module")
def rows():
    amendments = answered([facts(HEAD + clause) for clause, *_ in CASES])
    bases = answered([{**facts(BASE), "amendment": copied(amendment)} for amendment in amendments])
    with batch_of_facts(bases, TABLES) as batch:
        return deadlines_of_batch(batch, [""] * len(bases), date(2027, 6, 1), (12, 0))


@pytest.mark.parametrize("number", range(len(CASES)))
def test_case(rows, number):
    row, (clause, dates, reason) = rows[number], CASES[number]
    assert (str(row.term_end), str(row.notice_deadline)) == dates, clause
    assert reason in row.needs_review if reason else row.needs_review is None
