import datetime

import contractdb
import pytest


def test_build_ask_and_explain(write):
    write("msa.txt")
    with contractdb.build("msa.txt", out="dbs") as contract:
        answers = contract.answers()
        assert answers["expiration_date"].value == datetime.date(2002, 5, 22)
        assert answers["notice_period"].value == "P90D"
        assert contract.sql("SELECT * FROM period").count("*").fetchall() == [(4,)]
        assert "2002-05-22" in contract.explain("expiration_date")
    with contractdb.open("dbs/msa.duckdb") as contract:
        assert contract.answers() == answers


def test_an_open_contract_does_not_hinder_a_rebuild(write, built):
    with contractdb.open(built) as old:
        write("in/msa.txt", "May 22, 2010")
        with contractdb.build("in/msa.txt", "dbs") as new:
            assert new.answers()["agreement_date"].value == datetime.date(2010, 5, 22)
        assert old.answers()["agreement_date"].value == datetime.date(2000, 5, 22)


def test_errors_name_their_cause(built):
    with pytest.raises(contractdb.InputError, match=r"nothing\.pdf: no such file"):
        contractdb.build("nothing.pdf")
    with pytest.raises(contractdb.InputError, match=r"nothing\.duckdb: no such file"):
        contractdb.open("nothing.duckdb")
    with pytest.raises(contractdb.UsageError, match="a folder"):
        contractdb.build("in")
    with contractdb.open(built) as contract:
        with pytest.raises(contractdb.UsageError, match="only queries that read"):
            contract.sql("DROP TABLE answer")
        with pytest.raises(contractdb.UsageError, match="expiration_date"):
            contract.explain("expiry")
