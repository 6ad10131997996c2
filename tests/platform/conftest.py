import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import duckdb
import pytest
from contractdb.builder.prepare import prepare
from contractdb.builder.settings import Settings, options_of
from contractdb.cli.main import main

CONTRACT = """SERVICES AGREEMENT

This Agreement is made as of {made} between Alder Tools, Inc. and Birch Freight LLC.

1. Term. The term of this Agreement shall commence on the date hereof and continue for two (2) years.
This Agreement renews automatically for successive one (1) year terms unless either party gives written
notice of non-renewal at least ninety (90) days before the end of the then-current term.

2. Payment. Birch Freight LLC shall pay each invoice within thirty (30) days.
"""

# Python loads this into every process of a command, workers included. It brings about a fault at the moment
# when a file is opened or renamed.
FAULT = """
import os, signal, sys

def hook(event, args):
    if event == {event!r} and any(str(arg).endswith({name!r}) for arg in args[:2]):
        {action}

sys.addaudithook(hook)
"""


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return json.loads(self.out)

    def values(self, question):
        return {row["contract"]: row["value"] for row in self.rows if row["question"] == question}


def write_contract(path, made="May 22, 2000"):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(CONTRACT.format(made=made), encoding="utf-8")
    return path


def build_here(*paths, out="dbs", force=False, **options):
    settings = Settings(out=Path(out), options=options_of(**options), jobs=0, force=force)
    return prepare(map(Path, paths), settings)


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write():
    return write_contract


@pytest.fixture
def build():
    """Builds in this process, where the model is loaded already."""
    return build_here


@pytest.fixture(scope="session")
def _pair(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pair")
    write_contract(folder / "in/msa.txt")
    write_contract(folder / "in/sub/lease.txt", "March 3, 2011")
    assert build_here(folder / "in", out=folder / "dbs").failures == []
    return folder


@pytest.fixture
def built(_pair, tmp_path):
    """in/msa.txt and in/sub/lease.txt with their databases under dbs/. Gives the first database."""
    shutil.copytree(_pair, tmp_path, dirs_exist_ok=True)
    for name in ("msa", "sub/lease"):
        with duckdb.connect(f"dbs/{name}.duckdb") as con:
            con.execute("UPDATE document SET path = ?", [str(Path(f"in/{name}.txt").resolve())])
    return Path("dbs/msa.duckdb")


@pytest.fixture
def cli(monkeypatch, capsys):
    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["contractdb", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            main()
        return Result(ended.value.code or 0, *capsys.readouterr())

    return call


@pytest.fixture
def faulty(tmp_path):
    """Gives an environment in which an event on a file sets off an action."""

    def environment(event, name, action):
        folder = tmp_path / "fault"
        folder.mkdir(exist_ok=True)
        (folder / "sitecustomize.py").write_text(FAULT.format(event=event, name=name, action=action))
        path = os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
        return {**os.environ, "PYTHONPATH": path, "PYTHONDONTWRITEBYTECODE": "1"}

    return environment


@pytest.fixture
def process():
    """Runs the command in a process group of its own, and waits until its workers have ended too."""

    def call(*arguments, **options):
        command = [sys.executable, "-m", "contractdb", *map(str, arguments)]
        ended = subprocess.run(
            command, capture_output=True, encoding="utf-8", start_new_session=True, timeout=300, **options
        )
        return Result(ended.returncode, ended.stdout, ended.stderr)

    return call


@pytest.fixture
def files():
    return lambda folder="dbs": sorted(
        path.relative_to(folder).as_posix()
        for path in Path(folder).rglob("*")
        if path.is_file() or path.name.startswith(".")
    )
