import datetime
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import contractdb
import duckdb
import pytest
from contractdb.schema.store import updating

resource = pytest.importorskip("resource", reason="needs POSIX signals and limits")

CLEAN = ["msa.duckdb", "sub/lease.duckdb"]
OWN_OBJECTS = """
CREATE TYPE risk AS ENUM ('low', 'high');
CREATE SEQUENCE tickets START 7;
CREATE TABLE review (id INT PRIMARY KEY DEFAULT nextval('tickets'), level risk);
CREATE TABLE remark (review INT REFERENCES review (id), text VARCHAR);
INSERT INTO review (level) VALUES ('high');
INSERT INTO remark VALUES (7, 'call them');
COMMENT ON TABLE review IS 'Ours.';
CREATE MACRO week_before(day) AS day - 7;
CREATE VIEW reminder AS SELECT week_before(date) FROM answer WHERE chosen AND question = 'expiration_date';
CREATE INDEX by_level ON review (level);
CREATE UNIQUE INDEX by_id ON span (id);
CREATE SCHEMA finance;
CREATE TABLE finance.cost AS SELECT 42 AS euros;
"""


def expiration(path):
    with contractdb.open(path) as contract:
        return str(contract.answers()["expiration_date"].value)


def test_all_that_a_person_added_survives_a_rebuild(build, write, built):
    with duckdb.connect(built) as con:
        con.execute(OWN_OBJECTS)
    built.chmod(0o640)
    write("in/msa.txt", "May 22, 2010")
    assert build("in/msa.txt").built == 1
    assert built.stat().st_mode & 0o777 == 0o640
    with duckdb.connect(built) as con:
        assert con.sql("FROM reminder").fetchall() == [(datetime.date(2012, 5, 15),)]
        assert con.sql("FROM review, remark, finance.cost").fetchall() == [(7, "high", 7, "call them", 42)]
        assert con.sql("SELECT nextval('tickets')").fetchall() == [(8,)]
        assert con.sql("SELECT index_name FROM duckdb_indexes() ORDER BY 1").fetchall() == [
            ("by_id",),
            ("by_level",),
        ]
        assert ("Ours.",) in con.sql("SELECT comment FROM duckdb_tables()").fetchall()


def test_corrections_and_amendments_survive_a_rebuild(build, write, built, cli):
    assert cli("set", built, "effective_date", "2001-01-15").status == 0
    with updating(built) as con:
        con.execute(
            "INSERT INTO amendment (id, database, name, sha256, dated, question, value, status, score) "
            "VALUES (1, 'away.duckdb', 'first.pdf', '', '2001-06-01', 'notice_period', 'P45D', 'stated', 1)"
        )
    write("in/msa.txt", "May 23, 2000")
    assert build("in/msa.txt").built == 1
    with contractdb.open(built) as contract:
        values = {question: str(answer.value) for question, answer in contract.answers().items()}
    assert (values["agreement_date"], values["expiration_date"], values["notice_period"]) == (
        "2000-05-23",
        "2003-01-15",
        "P45D",
    )


def test_changes_that_a_crashed_client_left_in_its_log_survive(build, built, files):
    script = "import duckdb, os, sys; c = duckdb.connect(sys.argv[1]); c.execute(sys.argv[2]); os._exit(0)"
    subprocess.run([sys.executable, "-c", script, built, "CREATE TABLE mine AS SELECT 42"], check=True)
    assert "msa.duckdb.wal" in files()
    assert build("in/msa.txt", force=True).built == 1
    assert files() == CLEAN
    with contractdb.open(built) as contract:
        assert contract.sql("FROM mine").fetchall() == [(42,)]


def test_a_change_made_during_an_update_is_not_overwritten(built):
    with pytest.raises(contractdb.InputError, match="changed it meanwhile"), updating(built) as ours:
        ours.execute("DELETE FROM answer")
        with duckdb.connect(built) as theirs:
            theirs.execute("CREATE TABLE mine AS SELECT 42")
    with contractdb.open(built) as contract:
        assert contract.sql("FROM mine").fetchall() == [(42,)]


def test_a_failed_update_changes_nothing(built, files):
    before = built.read_bytes()
    with pytest.raises(ZeroDivisionError), updating(built) as con:
        con.execute("DELETE FROM answer")
        raise ZeroDivisionError
    assert (built.read_bytes(), files()) == (before, CLEAN)


@pytest.mark.parametrize(
    ("action", "status", "litter"),
    [
        ("os.kill(os.getppid(), signal.SIGKILL); signal.pause()", -signal.SIGKILL, True),
        ("os.killpg(0, signal.SIGINT); signal.pause()", 130, False),
    ],
    ids=["kill -9", "ctrl-c"],
)
def test_after_an_interruption_the_next_run_finishes(
    process, faulty, build, write, built, files, action, status, litter
):
    before = built.read_bytes()
    write("in/msa.txt", "May 22, 2010")
    result = process("build", "in/msa.txt", "-o", "dbs", env=faulty("os.rename", "msa.duckdb", action))
    assert result.status == status
    assert "Traceback" not in result.err
    assert built.read_bytes() == before
    assert (files() != CLEAN) == litter
    assert build("in/msa.txt").built == 1
    assert (expiration(built), files()) == ("2012-05-22", CLEAN)


@pytest.mark.parametrize("room", [20_000, 200_000])
def test_a_full_disk_leaves_the_old_database_whole(build, write, built, files, room):
    before = built.read_bytes()
    write("in/msa.txt", "May 22, 2010")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, usual[1]))
    try:
        failures = build("in/msa.txt").failures
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert failures == [f"{built}: the disk is full; free some space and run the command again"]
    assert (built.read_bytes(), files()) == (before, CLEAN)
    assert build("in/msa.txt").built == 1
    assert expiration(built) == "2012-05-22"


def test_two_builds_at_once_corrupt_nothing(process, write, built, files):
    with duckdb.connect(built) as con:
        con.execute("CREATE TABLE mine AS SELECT 42")
    write("in/msa.txt", "May 22, 2010"), write("in/new.txt")
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: process("build", "in", "-o", "dbs", "-j", "1"), range(2)))
    assert [result.status for result in results] == [0, 0]
    assert files() == sorted([*CLEAN, "new.duckdb"])
    assert (expiration(built), expiration(Path("dbs/new.duckdb"))) == ("2012-05-22", "2002-05-22")
    with contractdb.open(built) as contract:
        assert contract.sql("FROM mine").fetchall() == [(42,)]


def test_updates_at_once_all_land(built):
    def add(number):
        with updating(built) as con:
            con.execute("INSERT INTO warning VALUES (?)", [str(number)])

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(add, range(6)))
    with contractdb.open(built) as contract:
        assert contract.sql("SELECT count(*) FROM warning").fetchall() == [(6,)]
