import datetime
from pathlib import Path

import contractdb
import duckdb
import pytest
from contractdb.schema import migrations, tables
from contractdb.schema.batch import batch_of_facts
from contractdb.schema.store import header
from contractdb.schema.tables import TABLES
from contractdb.schema.values import select_list
from hypothesis import given, settings
from hypothesis import strategies as st

COLUMNS = """
SELECT table_name, column_name, data_type FROM duckdb_columns()
WHERE NOT internal ORDER BY table_name, column_index
"""


@pytest.fixture
def format_1():
    """A database as the first release wrote it. The dump must never change."""
    with duckdb.connect("old.duckdb") as con:
        con.execute(Path(__file__).with_name("format_1.sql").read_text(encoding="utf-8"))
    return Path("old.duckdb")


def columns(path):
    with duckdb.connect(path, read_only=True) as con:
        return con.sql(COLUMNS).fetchall()


def test_a_file_has_the_declared_tables_and_every_one_is_commented(built):
    with duckdb.connect() as con:
        con.execute(Path(tables.__file__).with_suffix(".sql").read_text(encoding="utf-8"))
        assert columns(built) == con.sql(COLUMNS).fetchall()
    with duckdb.connect(built, read_only=True) as con:
        for listing in ("duckdb_tables()", "duckdb_columns()"):
            assert con.sql(f"FROM {listing} WHERE NOT internal AND comment IS NULL").fetchall() == []


def test_a_file_keeps_the_storage_version_of_duckdb_1_4(built):
    with duckdb.connect(built, read_only=True) as con:
        query = "SELECT tags.storage_version FROM duckdb_databases() WHERE NOT internal"
        assert con.sql(query).fetchall() == [("v1.4.0+",)]


def test_a_file_records_how_it_was_made(built):
    meta = header(built).meta
    assert (meta["format_version"], meta["rules"], meta["scope"]) == ("1", "default", "full")
    assert "en_core_web_sm" in meta["model.parser"]


def test_a_format_1_file_still_opens(cli, format_1, built):
    with contractdb.open(format_1) as contract:
        assert contract.answers()["expiration_date"].value == datetime.date(2002, 5, 22)
    assert cli("run", format_1, "--format", "json").values("notice_period") == {"msa.txt": "P90D"}
    assert columns(format_1) == columns(built), "tables.sql changed: add a migration"


def test_migrations_run_in_order_and_all_or_none(built, monkeypatch):
    steps = ["ALTER TABLE page ADD COLUMN label VARCHAR", "ALTER TABLE page RENAME label TO printed"]
    before = built.read_bytes()
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, *steps, "DROP TABLE nothing"])
    with pytest.raises(contractdb.InputError):
        contractdb.open(built)
    assert built.read_bytes() == before
    migrations.MIGRATIONS.pop()
    with contractdb.open(built) as contract:
        assert contract.sql("FROM page").columns[-1] == "printed"
    assert header(built).version == migrations.current_format()


@settings(max_examples=15)
@given(
    st.fixed_dictionaries(
        {
            "period": st.lists(
                st.tuples(st.just(1), st.none() | st.tuples(*[st.integers(0, 9999)] * 2), st.just(0.5))
            ),
            "date": st.lists(st.tuples(st.just(1), st.dates(), st.just(0.5))),
            "warning": st.lists(st.tuples(st.text())),
        }
    )
)
def test_rows_come_out_as_they_went_in(facts):
    with batch_of_facts([{}, facts], facts) as con:
        for name, rows in facts.items():
            assert (
                con.sql(f"SELECT {select_list(TABLES[name])} FROM {name} WHERE contract = 1").fetchall()
                == rows
            )
