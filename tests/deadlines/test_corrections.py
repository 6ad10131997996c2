from pathlib import Path

import duckdb
import pytest

BASE = """SERVICES AGREEMENT

This Agreement is made as of March 1, 2024 (the "Effective Date")
between Alder Tools, Inc. and Birch Freight LLC.

1. Term. This Agreement commences on the Effective Date and continues for two (2) years. It renews
automatically for successive one (1) year terms unless either party gives notice of non-renewal at least
sixty (60) days before the end of the then-current term.
"""
AMENDMENT = """AMENDMENT TO SERVICES AGREEMENT

This Amendment is made as of {} between Alder Tools, Inc. and Birch Freight LLC.

1. The term of the Agreement is extended and shall expire on {}.
"""
MSA, EARLY, LATE = (f"contract-dbs/{name}.duckdb" for name in ("msa", "early", "late"))


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def ok(contractdb):
    def call(line):
        ran = contractdb(line)
        assert ran.status == 0, ran.err
        return ran

    return call


def stored(question, columns="value, status", database=MSA, where="chosen"):
    """As a plain DuckDB client sees it."""
    with duckdb.connect(database, read_only=True) as con:
        return con.execute(
            f"SELECT {columns} FROM answer WHERE question = ? AND {where}", [question]
        ).fetchone()


def test_a_correction_flows_on_survives_and_goes_stale(tmp_path, portfolio, contractdb, ok):
    def upcoming():
        (row,) = ok("upcoming in --as-of 2027-01-04 --format json").rows
        return row["term_end"], row["notice_deadline"], row["needs_review"]

    portfolio(tmp_path, {"msa.txt": BASE})
    before = Path(MSA).read_bytes()
    assert contractdb(f"set {MSA} effective_date 01/02/2024").status == 2
    assert contractdb(f"unset {MSA} effective_date").status == 2
    assert Path(MSA).read_bytes() == before

    ok(f"set {MSA} effective_date '31 August 2024' --note \"O'Hara's letter\"")
    assert stored("effective_date", "value, status, note") == ("2024-08-31", "corrected", "O'Hara's letter")
    assert stored("effective_date", where="rank = 2") == ("2024-03-01", "stated")
    assert upcoming() == ("2027-08-31", "2027-07-02", None)
    assert ok("corrections in --labels").out == "contract,question,value\nmsa.txt,effective_date,2024-08-31\n"

    portfolio(tmp_path, {"msa.txt": BASE.replace("sixty (60)", "thirty (30)")})
    assert upcoming() == (
        "2027-08-31",
        "2027-08-01",
        "the file has changed since effective_date was corrected",
    )
    assert ok("corrections in --labels").out == "contract,question,value\n"

    ok("unset in/msa.txt effective_date")
    assert upcoming() == ("2027-03-01", "2027-01-30", None)
    (record,) = ok("corrections in --format json").rows
    assert (record["value"], record["state"]) == ("2024-08-31", "withdrawn")


def test_amendments_apply_in_date_order_and_stay_fresh(tmp_path, portfolio, contractdb, ok):
    late = AMENDMENT.format("May 5, 2026", "October 31, 2028")
    portfolio(
        tmp_path,
        {"msa.txt": BASE, "early.txt": AMENDMENT.format("June 9, 2025", "April 30, 2027"), "late.txt": late},
    )
    ok(f"link {LATE} {MSA}")
    ok(f"link {EARLY} {MSA}")
    value, source, quote = stored("expiration_date", "value, source, quote")
    assert (value, source, quote in late) == ("2028-10-31", "late.txt", True)
    assert (stored("effective_date")[0], stored("notice_period")[0]) == ("2024-03-01", "P60D")
    (row,) = ok("upcoming in --as-of 2028-11-01 --format json").rows
    assert (row["contract"], row["term_end"], row["needs_review"]) == ("msa.txt", "2029-10-31", None)
    for wrong in (
        f"link {MSA} {MSA}",
        f"link {MSA} {LATE}",
        f"link {EARLY} {LATE}",
        f"unlink {EARLY} {LATE}",
    ):
        assert contractdb(wrong).status == 2

    portfolio(tmp_path, {"late.txt": late.replace("2028", "2029")})
    assert stored("expiration_date")[0] == "2029-10-31"
    ok(f"set {LATE} agreement_date 2025-01-15")
    assert stored("expiration_date", "value, source") == ("2027-04-30", "early.txt")

    Path(EARLY).unlink()
    assert "keeps the last values" in ok(f"upcoming {MSA}").err
    ok(f"unlink {EARLY} {MSA}")
    assert stored("expiration_date", "value, source") == ("2029-10-31", "late.txt")
