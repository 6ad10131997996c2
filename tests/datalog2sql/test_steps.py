"""What is particular to running in steps. test_differential.py compares their results with clingo's."""

import duckdb
import pytest
from contractdb.datalog2sql import DatalogError, translate


@pytest.fixture
def connection():
    with duckdb.connect() as connection:
        connection.execute("CREATE TABLE line AS FROM (VALUES (1, 'a 7'), (2, 'b'), (3, 'a 9')) t(id, text)")
        connection.execute("CREATE TABLE wanted AS FROM (VALUES (1), (2), (4)) t(id)")
        connection.execute("CREATE TABLE nothing (id INTEGER)")
        yield connection


def in_steps(connection, rules, **options):
    inputs = """.decl line(id: Int, text: String) .decl wanted(id: Int) .decl nothing(id: Int)
        .input line, wanted, nothing """
    return translate(inputs + rules, connection, outputs=["p"]).run(connection, in_steps=True, **options)["p"]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("p(I) :- wanted(I), line(I, T), T ~ `a`.", [(1,)]),
        ("p(I) :- wanted(I), line(I, T), T !~ `a`.", [(2,)]),
        ("p(I) :- wanted(I), line(I, T), (T ~ `b` ; I = 1).", [(1,), (2,)]),
        ("p(D) :- wanted(I), line(I, T), D = capture(`(\\d)`, T).", [("7",)]),
        ('p(S) :- wanted(I), line(I, T), S = rewrite(`a`, T, "c"), S ~ `c`, T ~ `7`.', [("c 7",)]),
        ("p(I, N) :- wanted(I), line(I, T), T ~ `a`, N = count : { line(J, _), J > I }.", [(1, 2)]),
    ],
)
def test_patterns_search_a_text_that_was_looked_up(connection, rules, expected):
    assert in_steps(connection, rules) == expected


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("p(I) :- nothing(I).", []),
        ("p(I) :- nothing(I). p(I) :- wanted(I), I > 2.", [(4,)]),
        ("q(I) :- nothing(I). p(I) :- wanted(I), !q(I).", [(1,), (2,), (4,)]),
        ("p(N) :- N = count : { nothing(_) }.", [(0,)]),
        ("q() :- nothing(_). p(1) :- !q().", [(1,)]),
    ],
)
def test_only_rules_that_need_an_empty_relation_are_left_out(connection, rules, expected):
    assert in_steps(connection, rules) == expected


def test_a_relation_may_have_very_many_rules(connection):
    rules = " ".join(f"p(I + {3 * number}) :- line(I, _)." for number in range(1100))
    assert in_steps(connection, rules) == [(number,) for number in range(1, 3301)]


def test_the_time_limit_holds_and_no_table_is_left(connection):
    before = connection.execute("SHOW ALL TABLES").fetchall()
    with pytest.raises(DatalogError, match="time limit"):
        in_steps(connection, "p(I) :- wanted(I). p(I + 1) :- p(I).", time_limit=0.2)
    assert connection.execute("SHOW ALL TABLES").fetchall() == before
