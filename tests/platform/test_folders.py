import os
import sys
from pathlib import Path

import duckdb
import pytest
from contractdb.builder import stage
from contractdb.schema.store import header

AWKWARD = [
    "v1.2.final.txt",
    'o\'brien "q" [1]?.txt',
    "Société Générale.TXT",
    "a.txt",
    "a.md",
    "a.txt.txt",
    "x/same.txt",
    "y/same.txt",
    "y/SAME.txt",
    "é" * 124 + ".txt",
]


def places(prepared):
    return {d.name: d.path.relative_to(Path("dbs").resolve()).as_posix() for d in prepared.databases}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse some of these names")
def test_each_awkward_name_gets_a_database_of_its_own(build, write, cli):
    names = {name: name for name in AWKWARD} | {"caf%E9.txt": os.fsdecode(b"caf\xe9.txt")}
    for year, name in enumerate(names.values(), 2001):
        write(Path("in", name), f"May 22, {year}")
    first = build("in")
    assert first.failures == []
    assert len({path.casefold() for path in places(first).values()}) == len(names)
    assert places(first)["v1.2.final.txt"] == "v1.2.final.duckdb"
    assert cli("run", "dbs", "--format", "json").values("agreement_date") == {
        name: f"{year}-05-22" for year, name in enumerate(names, 2001)
    }
    second = build("in")
    assert (second.built, second.refreshed, places(second)) == (0, 0, places(first))


def test_a_newcomer_with_the_same_stem_takes_no_ones_database(build, write, built):
    write("in/msa.md"), write("elsewhere/msa.txt", "May 1, 2019")
    assert places(build("in", "elsewhere")) == {
        "elsewhere/msa.txt": "msa.txt.duckdb",
        "in/msa.txt": "msa.duckdb",
        "msa.md": "msa.md.duckdb",
        "sub/lease.txt": "sub/lease.duckdb",
    }


def test_a_contract_keeps_its_database_whichever_folder_is_named(build, built, files):
    build("in")
    assert places(build("in/sub/lease.txt")) == {"lease.txt": "sub/lease.duckdb"}
    assert places(build(".")) == {"in/msa.txt": "msa.duckdb", "in/sub/lease.txt": "sub/lease.duckdb"}
    Path("in").rename("moved")
    moved = build("moved")
    assert (moved.built, files()) == (0, ["msa.duckdb", "sub/lease.duckdb"])
    assert header(built).path == str(Path("moved/msa.txt").resolve())


def test_skipped_files_are_counted_and_can_be_listed(cli, built):
    for name in ("~$msa.docx", "logo.png", "._msa.txt"):
        Path("in", name).write_bytes(b"\0")
    Path("in/report.html").write_text('<!doctype html><meta name="generator" content="contractdb">')
    Path("in/loop").symlink_to(".")
    result = cli("build", "in", "-o", "dbs")
    assert result.status == 0
    assert "Skipped 4 files" in result.err
    listed = cli("build", "in", "-o", "dbs", "--list-skipped").err
    assert all(name in listed for name in ("~$msa.docx", "logo.png", "._msa.txt", "report.html"))


@pytest.mark.parametrize("out", ["in/dbs", "in"])
def test_the_output_folder_may_lie_inside_the_input(build, write, out):
    write("in/msa.txt")
    build("in", out=out)
    again = build("in", out=out)
    assert ([database.name for database in again.databases], again.built) == (["msa.txt"], 0)


def test_only_what_changed_is_built_again(build, write, built):
    build("in")
    write("in/msa.txt", "May 23, 2000")
    os.utime("in/sub/lease.txt")
    again = build("in")
    assert (again.built, again.refreshed) == (1, 0)
    assert build("in/msa.txt", scope="dates").built == 1
    assert header(built).meta["scope"] == "dates"


def test_a_database_named_alone_warns_of_what_it_cannot_follow(cli, write, built):
    assert cli("run", built).err == ""
    assert "built with other options" in cli("run", built, "--date-order", "dmy").err
    write("in/msa.txt", "May 23, 2000")
    result = cli("run", built)
    assert result.status == 0
    assert f"msa.txt: changed since {built} was built" in result.err


def test_new_rules_extract_nothing(build, built, monkeypatch, cli):
    with duckdb.connect(built) as con:
        con.execute("UPDATE meta SET value = 'older' WHERE key = 'rules_digest'; DELETE FROM answer")
    monkeypatch.delattr(stage, "read")
    again = build("in")
    assert (again.built, again.failures) == (0, [])
    query = "SELECT value FROM answer WHERE chosen AND question = 'expiration_date'"
    assert cli("sql", built, query, "--format", "json").rows == [{"value": "2002-05-22"}]


def test_new_changed_and_moved_contracts_share_a_batch_and_keep_their_own_answers(build, write, built, cli):
    build("in")
    write("in/msa.txt", "May 23, 2000")
    write("in/a-new.txt", "June 1, 2015")
    write("in/z-new.txt", "July 2, 2016")
    os.rename("in/sub/lease.txt", "in/sub/lease.md")
    assert build("in").failures == []
    assert cli("run", "in", "-o", "dbs", "--format", "json").values("agreement_date") == {
        "a-new.txt": "2015-06-01",
        "msa.txt": "2000-05-23",
        "sub/lease.md": "2011-03-03",
        "z-new.txt": "2016-07-02",
    }
    with duckdb.connect(built, read_only=True) as con:
        assert con.sql("SELECT count(*) = count(DISTINCT key) FROM meta").fetchall() == [(True,)]
        assert con.sql("SELECT count(*) FROM answer WHERE chosen").fetchall() == [(5,)]
