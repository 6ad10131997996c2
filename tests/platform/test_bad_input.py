import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pytest

HOLD = "import duckdb, sys; con = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"


@contextmanager
def held_open(path):
    command = [sys.executable, "-c", HOLD, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        child.stdout.readline()
        yield


def execute(path, statements):
    with duckdb.connect(path) as con:
        con.execute(statements)


def replace_by(path, statements):
    path.unlink()
    execute(path, statements)


NEWER = "UPDATE meta SET value = '99' WHERE key = 'format_version'; DROP TABLE warning"
FAULTS = {
    "empty": (lambda path: path.write_bytes(b""), "damaged"),
    "truncated": (lambda path: path.write_bytes(path.read_bytes()[:30_000]), "damaged"),
    "text": (lambda path: path.write_text("a,b\n1,2\n" * 4000), "not a DuckDB file"),
    "foreign": (lambda path: replace_by(path, "CREATE TABLE sales (x INT)"), "not a contractdb database"),
    "lookalike": (lambda path: replace_by(path, "CREATE TABLE meta (x INT)"), "not a contractdb database"),
    "newer": (lambda path: execute(path, NEWER), "upgrade contractdb"),
}


@pytest.mark.parametrize("given", ["dbs", "in"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_database_gets_one_line_and_is_never_overwritten(cli, built, fault, given):
    spoil, cause = FAULTS[fault]
    spoil(built)
    before = built.read_bytes()
    result = cli("run", given, "-o", "dbs", "--format", "json")
    assert result.status == 1
    assert result.values("agreement_date") == {"sub/lease.txt": "2011-03-03"}
    (line,) = result.err.splitlines()
    assert line.startswith(f"{built}: ")
    assert cause in line
    assert built.read_bytes() == before


def test_a_locked_database_gets_one_line(cli, built):
    with held_open(built):
        result = cli("sql", "dbs", "SELECT DISTINCT contract FROM answer", "--format", "csv")
    assert result == (
        1,
        "contract\nsub/lease.txt\n",
        f"{built}: locked by another program; close it there and try again\n",
    )


def test_bad_files_get_a_line_each_and_the_rest_is_done(build, write):
    write("in/good.txt")
    Path("in/empty.txt").touch()
    Path("in/old.doc").write_bytes(bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600))
    Path("in/gone.pdf").symlink_to("nowhere")
    Path("nothing").mkdir()
    prepared = build("in", "missing.pdf", "nothing")
    assert [database.name for database in prepared.databases] == ["good.txt"]
    assert sorted(line.partition(": ")[0] for line in prepared.failures) == [
        "in/empty.txt",
        "in/gone.pdf",
        "in/old.doc",
        "missing.pdf",
        "nothing",
    ]
    assert all("; " in line and "\n" not in line for line in prepared.failures)


def test_a_reader_that_crashes_its_worker_costs_one_file(process, faulty, write, files):
    for name in ("a", "crash", "z"):
        write(f"in/{name}.txt")
    environment = faulty("open", "crash.txt", "os.kill(os.getpid(), signal.SIGKILL)")
    result = process("run", "in", "-o", "dbs", "-j", "2", "--format", "json", env=environment)
    assert result.status == 1
    assert result.values("expiration_date") == {"a.txt": "2002-05-22", "z.txt": "2002-05-22"}
    (line,) = [line for line in result.err.splitlines() if not line.endswith("%")]
    assert line.startswith("in/crash.txt: crashed its worker")
    assert files() == ["a.duckdb", "z.duckdb"]


@pytest.mark.parametrize("command", [["run"], ["sql", "FROM answer WHERE chosen"]])
def test_damage_that_shows_only_on_reading_costs_one_file(cli, built, command):
    execute(built, "ALTER TABLE answer DROP COLUMN quote")
    result = cli(command[0], "dbs", *command[1:], "--format", "json")
    assert result.status == 1
    assert result.values("agreement_date") == {"sub/lease.txt": "2011-03-03"}
    assert [line.partition(": ")[0] for line in result.err.splitlines()] == [str(built)]
