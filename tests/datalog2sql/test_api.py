"""Tables, includes, partitions and stored queries."""

import subprocess
import sys
from datetime import date

import duckdb
import pytest
from contractdb.datalog2sql import (
    DatalogError,
    Partition,
    Period,
    Query,
    evaluate,
    parse,
    parse_file,
    translate,
)


@pytest.fixture
def connection():
    with duckdb.connect(config={"threads": 1}) as connection:
        connection.execute("""
            CREATE TABLE num (id INTEGER, text VARCHAR, prob FLOAT);
            INSERT INTO num VALUES (1, 'a', 0.9), (1, 'a', 0.5), (2, NULL, 0.25), (NULL, 'c', NULL);
            CREATE TABLE period (id INTEGER, value INTERVAL);
            INSERT INTO period VALUES (1, '30 days'), (1, '1 month'), (2, '-14 months 400 days');
            CREATE TABLE date AS SELECT 1 AS id, DATE '2000-01-31' AS value;
        """)
        yield connection


@pytest.mark.parametrize(
    ("declaration", "expected"),
    [
        (".decl r(TEXT: String, id: Int)", [("a", 1)]),
        (".decl r(Int, String)", [(1, "a")]),
        (".decl r(key: Int, text: String)", [(1, "a")]),
        (".decl r(id: Int)", [(1,), (2,)]),
        (".decl r(id: Float, prob: Float)", [(1.0, 0.5), (1.0, 0.9), (2.0, 0.25)]),
        (".decl r()", [()]),
    ],
)
def test_columns_match_by_name_or_else_by_position(declaration, expected, connection):
    assert evaluate(f'{declaration} .input r(table="num") .output r', connection) == {"r": expected}


def test_a_repeated_row_counts_once(connection):
    program = ".decl num(id: Int) .input num r(count : num(_), sum X : num(X))."
    assert evaluate(program, connection) == {"r": [(2, 3)]}


def test_dates_and_intervals(connection):
    program = """.decl date(id: Int, value: Date) .decl period(Int, Period) .input date, period
        end(D + P) :- date(X, D), period(X, P). .output end, period"""
    assert translate(program).run(connection) == {
        "end": [(date(2000, 2, 29),), (date(2000, 3, 1),)],
        "period": [(1, Period(0, 30)), (1, Period(1, 0)), (2, Period(-14, 400))],
    }


@pytest.mark.parametrize(
    ("program", "message"),
    [
        (".decl r(id: Int) .input r", "there is no table r"),
        ('.decl r(text: Int) .input r(table="num")', "column text of table num is VARCHAR, not Int"),
        ('.decl r(prob: Int) .input r(table="num")', "is FLOAT, not Int"),
        ('.decl r(Int, Date, Int) .input r(table="date")', "table date has (2 columns|no column 3)"),
        ('.decl r(Period) .input r(table="hours")', "time of day"),
    ],
)
@pytest.mark.parametrize("early", [True, False])
def test_a_table_that_does_not_fit(program, message, early, connection):
    connection.execute("CREATE TABLE hours AS SELECT INTERVAL 36 HOUR AS value")
    with pytest.raises(DatalogError, match=message):
        translate(program + " .output r", connection if early else None).run(connection)


def test_partitions_are_independent(connection):
    connection.execute("""
        CREATE TABLE shop AS FROM (VALUES ('east'), ('west')) t(shop);
        CREATE TABLE sale AS FROM (VALUES ('east', 1), ('east', 2)) t(shop, id);
    """)
    program = """.decl sale(Int) .decl date(id: Int) .input sale, date
        sold(count : sale(_)). unsold(X) :- date(X), !sale(X). kind("all").
        .output sold, unsold, kind"""
    assert evaluate(program, connection, partition=Partition("shop", "shop", shared=["date"])) == {
        "sold": [("east", 2), ("west", 0)],
        "unsold": [("west", 1)],
        "kind": [("east", "all"), ("west", "all")],
    }


def test_includes_are_read_once_beside_the_file_first(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "main.dl").write_text('.include "a.dl"\n#include "b.dl"\n.include "main.dl"')
    (tmp_path / "a.dl").write_text("#pragma once\nr(1).")
    (tmp_path / "lib/a.dl").write_text("r(2).")
    (tmp_path / "lib/b.dl").write_text('.include "../a.dl" r(3).')
    program = parse_file(tmp_path / "main.dl", search_path=[tmp_path / "lib"])
    assert [str(rule) for rule in program.rules] == ["r(1).", "r(3)."]


def test_text_can_extend_a_program():
    base = parse('.pattern vowel = `[aeiou]` @name("first") @status("stated") word("cat"). word("sky").')
    assert (base.rules[0].name, base.rules[0].annotation("status"), base.rules[1].name) == (
        "first",
        "stated",
        None,
    )
    assert evaluate(parse("r(W) :- word(W), W ~ `{vowel}`.", base=base)) == {"r": [("cat",)]}


def test_the_sql_runs_as_printed(connection):
    sql = translate(".decl num(id: Int) .input num next(X + 1) :- num(X).").sql
    assert sorted(connection.execute(sql).fetchall()) == [("next", 2), ("next", 3)]


def test_a_stored_query_runs_without_the_compiler():
    query = translate("r(days(3), date(2000, 1, 2)).")
    assert Query.from_json(query.to_json()) == query
    script = """
import sys, duckdb
from contractdb.datalog2sql import Query
print(*Query.from_json(sys.argv[1]).run(duckdb.connect())["r"][0], {"lark", "sqlglot"} & set(sys.modules))"""
    done = subprocess.run([sys.executable, "-c", script, query.to_json()], capture_output=True, text=True)
    assert done.stdout == "P3D 2000-01-02 set()\n", done.stderr


@pytest.mark.parametrize(
    "setting",
    ["SET disabled_optimizers = ''", "SET disabled_optimizers = 'top_n'", "SET lock_configuration = true"],
)
def test_a_long_statement_leaves_the_settings_as_they_were(setting, connection):
    connection.execute(setting)
    before = connection.sql("SELECT current_setting('disabled_optimizers')").fetchall()
    assert evaluate(f'r(strlen("{"x" * 40_000}")).', connection) == {"r": [(40_000,)]}
    assert connection.sql("SELECT current_setting('disabled_optimizers')").fetchall() == before
