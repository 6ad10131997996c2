import os
import shutil
from pathlib import Path

import duckdb
import pytest
from contractdb.schema.select import plain
from contractdb.schema.values import iso_period
from hypothesis import given
from hypothesis import strategies as st

EXPIRY = "SELECT contract, date FROM answer WHERE chosen AND question = 'expiration_date' ORDER BY 1"


def test_periods_keep_their_months(cli, built):
    query = "SELECT value, [value] AS listed, value FROM period ORDER BY id LIMIT 1"
    assert cli("sql", built, query, "--format", "json").rows == [
        {"value": "P2Y", "listed": ["P2Y"], "value_1": "P2Y"}
    ]
    query = "SELECT INTERVAL 90 MINUTE AS a, NULL::INTERVAL AS b, -1 AS c, 1.50 AS d, 'nan'::DOUBLE AS e"
    assert cli("sql", built, query, "--format", "csv").out == "a,b,c,d,e\nPT5400S,,-1,1.50,nan\n"


@given(st.integers(0, 1300), st.integers(0, 4000))
def test_sql_and_python_write_a_period_alike(months, days):
    relation = duckdb.sql(f"SELECT to_months({months}) + to_days({days})")
    assert plain(relation).fetchall() == [(iso_period(months, days),)]


def test_over_a_folder_every_table_has_a_contract_column(cli, built):
    assert cli("sql", "dbs", EXPIRY, "--format", "csv").out == (
        "contract,date\nmsa.txt,2002-05-22\nsub/lease.txt,2013-03-03\n"
    )
    with duckdb.connect(built) as con:
        con.execute("""CREATE TABLE "My Notes" AS SELECT 'Ada' AS owner""")
    query = """SELECT contract, owner FROM "my notes" JOIN query_table('docu' || 'ment') USING (contract)"""
    assert cli("sql", "in", query, "-o", "dbs", "--format", "csv").out == "contract,owner\nmsa.txt,Ada\n"


@pytest.mark.parametrize("path", ["dbs", "dbs/msa.duckdb"])
@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM answer",
        "COPY answer TO 'copy.csv'",
        "EXPLAIN ANALYZE COPY answer TO 'copy.csv'",
        "FROM read_text('in/msa.txt')",
        "FROM glob('*')",
        "ATTACH 'dbs/sub/lease.duckdb'",
        "SET enable_external_access = true",
        "USE memory; DETACH contractdb; ATTACH 'dbs/msa.duckdb'; DELETE FROM msa.answer",
        "SELEC 1",
        "SELECT no_such_column FROM answer",
        "",
    ],
)
def test_sql_changes_nothing_and_reaches_no_other_file(cli, built, files, path, query):
    before = built.read_bytes(), files(".")
    result = cli("sql", path, query)
    assert (result.status, result.out) == (2, "")
    assert result.err
    assert (built.read_bytes(), files(".")) == before


@pytest.mark.parametrize(
    "query", ["SHOW TABLES", "DESCRIBE period", "PIVOT num ON type", "EXPLAIN FROM period"]
)
def test_every_kind_of_reading_statement_runs(cli, built, query):
    result = cli("sql", built, query, "--format", "json")
    assert result.status == 0
    assert result.rows


def test_a_folder_may_hold_more_files_than_can_be_open(process, built):
    resource = pytest.importorskip("resource", reason="needs POSIX limits")
    os.mkdir("many")
    for number in range(150):
        shutil.copy(built, f"many/{number}.duckdb")
    result = process(
        *("sql", "many", "SELECT count(DISTINCT contract) AS n FROM answer", "--format", "json"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (100, 100)),
    )
    assert result.rows == [{"n": 150}]


def test_export_merges_a_folder_into_one_file(cli, built):
    for _ in range(2):
        assert cli("export", "dbs", "--to", "dbs/all.duckdb").status == 0
    with duckdb.connect("dbs/all.duckdb", read_only=True) as con:
        assert [(name, str(day)) for name, day in con.sql(EXPIRY).fetchall()] == [
            ("msa.txt", "2002-05-22"),
            ("sub/lease.txt", "2013-03-03"),
        ]
        assert con.sql("FROM duckdb_columns() WHERE NOT internal AND comment IS NULL").fetchall() == []
    assert len(cli("run", "dbs", "--format", "json").rows) == 10


def test_export_never_replaces_a_contracts_database(cli, built):
    before = built.read_bytes()
    assert cli("export", "dbs", "--to", built).status == 2
    assert built.read_bytes() == before


def test_export_writes_parquet(cli, built):
    assert cli("export", "dbs", "--to", "tables").status == 0
    assert {"answer.parquet", "token.parquet"} < {path.name for path in Path("tables").iterdir()}
    query = "SELECT contract, period FROM 'tables/answer.parquet' WHERE chosen AND question = 'renewal_term'"
    assert sorted(duckdb.sql(query).fetchall()) == [("msa.txt", "P1Y"), ("sub/lease.txt", "P1Y")]
