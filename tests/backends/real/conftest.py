"""Tiny models, trained through the real libraries. Only `.ci/backends` runs these tests."""

import csv
import os
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from contractdb.extractor.backends.allennlp_setup import worker_command

HERE = Path(__file__).parent
LEASE = "The Agreement begins on May 1, 2020. It expires on June 30, 2023. Rent falls due at harvest time."


def trained(python, script, folder):
    done = subprocess.run([python, HERE / script, folder], capture_output=True, text=True, cwd=folder)
    assert done.returncode == 0, done.stderr[-3000:]
    return folder


@pytest.fixture(scope="session", autouse=True)
def only_on_request():
    if not os.environ.get("CONTRACTDB_TEST_BACKENDS"):
        pytest.skip("slow, and needs AllenNLP and Stanza: run .ci/backends")


@pytest.fixture(scope="session")
def allennlp_models(tmp_path_factory):
    return trained(worker_command()[0], "train_allennlp.py", tmp_path_factory.mktemp("allennlp"))


@pytest.fixture(scope="session")
def stanza_models(tmp_path_factory):
    return trained(sys.executable, "train_stanza.py", tmp_path_factory.mktemp("stanza"))


@pytest.fixture
def run_lease(tmp_path):
    """Runs the command on the lease, and gives its answers and a function that queries its database."""

    def run(*options):
        (tmp_path / "lease.txt").write_text(LEASE)
        command = [
            Path(sys.executable).with_name("contractdb"),
            "run",
            "lease.txt",
            "--format",
            "csv",
            *options,
        ]
        done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        answers = {row["question"]: row["value"] for row in csv.DictReader(done.stdout.splitlines())}
        (database,) = (tmp_path / "contract-dbs").glob("*.duckdb")

        def query(sql):
            with duckdb.connect(database, read_only=True) as connection:
                return connection.sql(sql).fetchall()

        return answers, query

    return run


@pytest.fixture
def check_facts():
    """Asserts the role, link and number that all tiny models have learnt, and gives their probabilities."""

    def check(query):
        quote = "SELECT id, text[start_char + 1 : end_char] AS quote FROM span, document"
        roles = query(
            f"WITH q AS ({quote}) SELECT v.text, role, quote, arg.prob "
            "FROM arg JOIN verb v ON v.id = verb_id JOIN q ON q.id = phrase_id"
        )
        links = query(
            f"WITH q AS ({quote}) SELECT x.quote, y.quote, prob "
            "FROM coref JOIN q x ON x.id = a JOIN q y ON y.id = b"
        )
        numbers = query(f"SELECT quote, type, prob FROM num JOIN ({quote}) USING (id)")
        probs = {row[:-1]: row[-1] for row in roles + links + numbers}
        wanted = [
            ("expire", "argm_tmp", "on June 30, 2023"),
            ("It", "Agreement"),
            ("harvest time", "DATE"),
        ]
        assert {("begin", "arg1", "The Agreement"), *wanted} <= set(probs)
        return [probs[fact] for fact in wanted]

    return check
