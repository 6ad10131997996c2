"""What a proof shows. test_differential checks generated programs' proofs against their rules."""

from datetime import date

import duckdb
import pytest
from contractdb.datalog2sql import DatalogError, Partition, Period, Prover, parse, prove

PATHS = """.decl edge(a: Int, b: Int) .input edge
path(A, B) :- edge(A, B).
path(A, C) :- path(A, B), path(B, C)."""


@pytest.fixture
def connection():
    with duckdb.connect(config={"threads": 1}) as connection:
        connection.execute("""CREATE TABLE edge (part INTEGER, a INTEGER, b INTEGER, prob FLOAT);
            INSERT INTO edge VALUES (0, 1, 2, 0.9), (0, 2, 3, 0.8), (0, 1, 3, 0.1), (0, 3, 1, NULL)""")
        yield connection


def test_the_smallest_proof_need_not_be_the_most_probable(connection):
    with Prover(PATHS, connection) as prover:
        proof = prover.prove("path", (1, 3))
        assert [(step.kind, step.text) for _, step, _ in proof.walk()] == [
            ("rule", "path(1, 3)"),
            ("input", "edge(1, 3)"),
        ]
        assert proof.probability == 0.1
        assert prover.probability("path", (1, 3)) == pytest.approx(0.72)
        assert prover.probability("path", (3, 1)) == 1
        assert prover.prove("path", (1, 4)) is prover.probability("path", (1, 4)) is None
    assert connection.sql("SHOW TABLES").fetchall() == [("edge",)]


def test_a_proof_shows_its_rule_bindings_and_leaves(connection):
    program = parse("""start(date(2000, 5, 22)). term(2, "two years"). .decl void(Int, Int)
        @name("start plus term")
        end(End) :- start(Start), term(N, Text), (Text ~ `month` ; Text ~ `year`), !void(N, _),
            Length = years(N), End = Start + Length, 1 = count : term(N, _).""")
    proof = prove(program, connection, "end", [date(2002, 5, 22)])
    assert proof.rule is program.rules[-1]
    assert (proof.bindings["Length"], proof.bindings["Text"]) == (Period(24, 0), "two years")
    assert [(step.kind, step.text) for step in proof.children] == [
        ("rule", "start(2000-05-22)"),
        ("fact", 'term(2, "two years")'),
        ("constraint", '"two years" ~ `year`'),
        ("negation", "!void(2, _)"),
        ("constraint", "P2Y = years(2)"),
        ("constraint", "2002-05-22 = 2000-05-22 + P2Y"),
        ("aggregate", "1 = count : { term(2, _) }"),
    ]


def test_values_computed_in_a_subquery_are_shown(connection):
    program = 't("a-b", 1). r(X) :- t(T, _), W = rewrite(`-`, T, " "), X = capture(` (.)`, W), W != "".'
    assert [step.text for step in prove(program, connection, "r", ["b"]).children] == [
        't("a-b", 1)',
        '"a b" = rewrite(`-`, "a-b", " ")',
        '"b" = capture(` (.)`, "a b")',
        '"a b" != ""',
    ]


def test_a_tree_of_a_billion_facts_is_printed_shared(connection):
    program = "n(0). n(X + 1) :- n(X), n(X), X < 30."
    assert str(prove(program, connection, "n", [30])).count("[proved above]") == 29


def test_a_proof_deeper_than_the_python_stack(connection):
    with Prover("n(0). n(X + 1) :- n(X), X < 1100.", connection, time_limit=None) as prover:
        proof = prover.prove("n", [1100])
    assert max(depth for depth, _, _ in proof.walk()) == 1100


def test_a_partitioned_program_is_proved_on_one_partition(connection):
    program, partition = PATHS.replace("a: Int, b: Int", "Int, Int"), Partition("part", "edge")
    assert prove(program, connection, "path", (2, 3), partition).children[0].probability == 0.8
    connection.execute("INSERT INTO edge VALUES (1, 7, 8, 1)")
    with pytest.raises(DatalogError, match="one part only"):
        prove(program, connection, "path", (2, 3), partition)


def test_wrong_questions_and_probabilities(connection):
    with pytest.raises(DatalogError, match="did you mean path"):
        prove(PATHS, connection, "paht", (1, 2))
    with pytest.raises(DatalogError, match=r"path takes \(Int, Int\), not \(Int, String\)"):
        prove(PATHS, connection, "path", (1, "2"))
    connection.execute("UPDATE edge SET prob = 90")
    with pytest.raises(DatalogError, match="not between 0 and 1"):
        prove(PATHS, connection, "path", (1, 2))
