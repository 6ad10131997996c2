import io
import json
import re
import shlex
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest
from contractdb.builder.prepare import prepare
from contractdb.builder.settings import Settings
from contractdb.cli.main import main

ROOT = Path(__file__).parents[2]


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


def run_line(line):
    """Runs `contractdb LINE` in this process."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="", write_through=True) for _ in range(2))
    with (
        mock.patch.object(sys, "argv", ["contractdb", *shlex.split(line)]),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    return Ran(ended.value.code or 0, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def write_and_build(folder, texts):
    """Contracts under in/ and databases under contract-dbs/. It builds here, where the model is loaded."""
    (folder / "in").mkdir(exist_ok=True)
    for name, text in texts.items():
        (folder / "in" / name).write_text(text, encoding="utf-8")
    assert prepare([folder / "in"], Settings(out=folder / "contract-dbs", jobs=0)).failures == []


@pytest.fixture(scope="session")
def contractdb():
    return run_line


@pytest.fixture(scope="session")
def portfolio():
    return write_and_build


@pytest.fixture(scope="session")
def guide(tmp_path_factory):
    """The folder in which the guide's commands ran, and each command with its promised and real output."""
    folder = tmp_path_factory.mktemp("guide")
    (folder / "examples").symlink_to(ROOT / "examples")
    text = (ROOT / "docs/guide.md").read_text(encoding="utf-8")
    with chdir(folder):
        steps = re.findall(r"^\$ contractdb (.*)\n((?:(?!\$ |```).*\n)*)", text, re.MULTILINE)
        return folder, [(line, promised, run_line(line)) for line, promised in steps]
