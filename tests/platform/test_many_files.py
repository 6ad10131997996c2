import shutil
from pathlib import Path

import duckdb
import pytest
from contractdb.schema import many
from contractdb.schema.batch import EarlyBatch, gather
from contractdb.schema.connection import FileError, connect
from contractdb.schema.header import Headers
from contractdb.schema.store import updating


@pytest.fixture(params=[1, 4], ids=["one core", "four cores"])
def paths(request, built, monkeypatch):
    """Several groups of files, of two contracts in turn."""
    monkeypatch.setattr(many, "cores", lambda: request.param)
    Path("many").mkdir()
    originals = [built, Path("dbs/sub/lease.duckdb")]
    return [Path(shutil.copy(originals[number % 2], f"many/{number}.duckdb")) for number in range(70)]


def rows(batch):
    return batch.execute("FROM answer").fetchall()


def test_rows_come_in_the_order_of_the_files(paths):
    with gather(paths, ["document"]) as batch:
        found = batch.execute("SELECT contract, parse_filename(path) FROM document").fetchall()
    assert found == list(enumerate(["msa.txt", "lease.txt"] * 35))


def test_a_damaged_file_is_named_and_none_stays_open(paths):
    paths[20].write_bytes(b"not a database")
    with connect() as con:
        with pytest.raises(FileError) as failure:
            many.read_groups(con, paths, lambda group: None)
        assert failure.value.path == paths[20]
        assert con.execute("SHOW DATABASES").fetchall() == [("memory",)]


def test_an_early_batch_equals_one_that_is_gathered(paths):
    early = EarlyBatch(["answer"])
    headers = Headers(early.con, early.copy)
    headers.read_ahead(paths[:40])
    headers.read_ahead(paths[40:])
    wanted = paths[::-3]
    assert early.narrow_to(wanted)
    with early.con, gather(wanted, ["answer"]) as batch:
        assert rows(early.con) == rows(batch) != []


@pytest.mark.parametrize("change", ["written", "not seen"])
def test_an_early_batch_does_not_serve_for_a_file_that_it_lacks_as_it_is(built, change):
    early = EarlyBatch(["answer"])
    Headers(early.con, early.copy).read_ahead([built])
    if change == "written":
        with updating(built) as con:
            con.execute("DELETE FROM answer")
    assert not early.narrow_to([built] if change == "written" else [built, Path("dbs/sub/lease.duckdb")])


def test_sql_finds_a_persons_table_in_a_late_file(cli, paths):
    with duckdb.connect(paths[9]) as con:
        con.execute("CREATE TABLE review AS SELECT 'Ada' AS owner")
    query = "SELECT contract, owner FROM review JOIN document USING (contract)"
    assert cli("sql", "many", query, "--format", "csv").out == "contract,owner\nmany/9.duckdb,Ada\n"
