import sys
from collections import defaultdict

import pytest
from contractdb.cli.main import main
from contractdb.extractor.options import Options
from contractdb.extractor.pipeline import Extractor
from contractdb.extractor.source import Source
from contractdb.queries.suite import load_suite
from contractdb.schema.batch import batch_of_facts
from contractdb.schema.tables import TABLES


@pytest.fixture(scope="session")
def batch_of():
    extractor = Extractor(Options())

    def batch(texts):
        return batch_of_facts(
            {**extractor.extract(Source(text, "txt")), "document": [("a.txt", "a.txt", "", "txt", text)]}
            for text in texts
        )

    return batch


@pytest.fixture(scope="session")
def ask(batch_of):
    """For each text, every question's rows, best first."""

    def rankings(texts, rules="default", weights=None):
        with batch_of(texts) as batch:
            results = load_suite(rules, weights).run(batch)
        found = [defaultdict(list) for _ in texts]
        for number, tables in results.items():
            for row in tables["answer"]:
                found[number][row[0]].append(dict(zip(TABLES["answer"].names, row, strict=True)))
        return found

    return rankings


@pytest.fixture
def cli(monkeypatch, capsys, tmp_path):
    """Runs a command in an empty folder, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["contractdb", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code or 0, *capsys.readouterr()

    return call
