import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from contractdb.queries.suite import QUESTIONS

PAYMENT = Path(__file__).parents[2] / "examples/payment_term.dl"


def test_a_contract_goes_in_and_five_answers_come_out(process, write, files):
    text = write("msa.txt").read_text()
    result = process("run", "msa.txt", "--format", "json")
    assert (result.status, result.err) == (0, "")
    assert [(row["question"], row["value"]) for row in result.rows] == list(
        zip(QUESTIONS, ["2000-05-22", "2000-05-22", "2002-05-22", "P1Y", "P90D"], strict=True)
    )
    for row in result.rows:
        assert (row["contract"], row["chosen"], row["rank"], row["page"]) == ("msa.txt", True, 1, None)
        assert row["quote"] == text[row["start_char"] : row["end_char"]]
    assert files("contract-dbs") == ["msa.duckdb"]


def test_every_format_has_the_same_answers(cli, built):
    rows = cli("run", "dbs", "--format", "json").rows
    assert [row["contract"] for row in rows] == ["msa.txt"] * 5 + ["sub/lease.txt"] * 5
    in_csv = csv.DictReader(io.StringIO(cli("run", "dbs", "--format", "csv").out))
    assert [(row["value"], row["quote"]) for row in in_csv] == [(row["value"], row["quote"]) for row in rows]
    assert len(cli("run", "dbs", "--format", "jsonl").out.splitlines()) == 10
    table = cli("run", "dbs").out.splitlines()
    assert table[4].split()[:4] == ["msa.txt", "expiration_date", "2002-05-22", "computed"]


def test_on_a_terminal_each_contract_has_a_heading(cli, built, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "80")
    parts = [part.splitlines() for part in cli("run", "dbs").out.split("\n\n")]
    assert [lines[0] for lines in parts] == ["msa.txt", "sub/lease.txt"]
    assert parts[1][3].split()[:2] == ["agreement_date", "2011-03-03"]
    assert max(len(line) for lines in parts for line in lines) <= 80


def test_other_rules_change_no_database(cli, built):
    before = built.read_bytes()
    rows = cli("run", built, "--rules", "paper", "--all", "--format", "json").rows
    assert ("expiration_date", "2002-05-22") in {(row["question"], row["value"]) for row in rows}
    assert [row["question"] for row in rows if row["chosen"]] == list(QUESTIONS)
    result = cli("run", built, "--rules", PAYMENT, "--format", "json")
    assert result.values("payment_term") == {"msa.txt": "P30D"}
    assert built.read_bytes() == before


def test_translated_sql_runs_in_plain_duckdb(cli, built):
    with duckdb.connect(built, read_only=True) as con:
        rows = con.execute(cli("translate", "default").out).fetchall()
    assert "2002-05-22" in {str(value) for row in rows for value in row}


def test_an_assumed_day_order_is_shown_and_a_given_one_is_kept(cli, build, write):
    write("uk.txt", "04/03/2021")
    build("uk.txt")
    table = cli("run", "uk.txt", "-o", "dbs").out
    assert "2021-04-03" in table
    assert "assumed" in table
    build("uk.txt", date_order="dmy")
    table = cli("run", "uk.txt", "-o", "dbs").out
    assert "2021-03-04" in table
    assert "assumed" not in table


def test_warnings_are_shown_on_every_run(cli, built):
    with duckdb.connect(built) as con:
        con.execute("INSERT INTO warning VALUES ('page 9 is a scan')")
    result = cli("run", built)
    assert (result.status, result.err) == (0, "warning: msa.txt: page 9 is a scan\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run"], "PATH"),
        (["run", "dbs", "--format", "xml"], "xml"),
        (["run", "dbs", "--rules", "missing.dl"], "missing.dl"),
        (["run", "dbs", "--weights", "missing.csv"], "missing.csv"),
        (["build", "in", "--scope", "some"], "full or dates"),
        (["build", "in", "--profile", "fast"], "default or paper"),
        (["build", "in", "-j", "0"], "-j"),
        (["frobnicate"], "frobnicate"),
    ],
)
def test_a_wrong_call_has_status_2(cli, built, arguments, cause):
    result = cli(*arguments)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_a_missing_model_is_reported_once(process, write):
    write("in/a.txt"), write("in/b.txt")
    result = process("build", "in", "--model", "./no-such-model", "-j", "1")
    assert result.status == 1
    assert len(result.err.splitlines()) == 1
    assert "no-such-model" in result.err


@pytest.mark.parametrize("arguments", [["run"], ["sql", "FROM period"]])
def test_a_built_file_is_read_without_the_heavy_libraries(process, built, arguments):
    result = process(arguments[0], built, *arguments[1:], env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip() for line in result.err.splitlines()}
    assert result.status == 0
    assert "duckdb" in imported
    assert not imported & {"spacy", "sqlglot", "lark", "numpy", "scipy", "dateparser", "pyarrow", "filelock"}


def test_a_closed_pipe_is_no_error_worth_a_word(built):
    command = [sys.executable, "-m", "contractdb", "sql", built, "FROM range(500000)", "--format", "csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert child.stdout.readline() == b"range\n"
        child.stdout.close()
        assert child.stderr.read() == b""
