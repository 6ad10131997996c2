"""AllenNLP's own environment. Its last release needs Python 3.10 and spaCy 3.3, so it cannot share ours."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

from platformdirs import user_data_path

from ...errors import ModelError, UsageError

_REQUIREMENTS = ("allennlp-models==2.10.1", "numpy<1.24")
_READY = "contractdb-ready"
"""A file written last, so that an interrupted set-up is not taken for a whole one."""
WORKER = Path(__file__).with_name("allennlp_worker.py")


def environment() -> Path:
    return Path(
        os.environ.get("CONTRACTDB_ALLENNLP_DIR") or user_data_path("contractdb") / "allennlp"
    ).absolute()


def worker_command() -> tuple[str, ...]:
    if not (environment() / _READY).exists():
        raise ModelError("AllenNLP is not set up; run `contractdb setup-allennlp`")
    return _command(environment())


def set_up(python: str | None = None) -> Path:
    """Make the environment, or finish it. Without `python`, Python 3.10 is fetched from conda-forge."""
    folder = environment()
    if python:
        _check_version(python)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _READY).unlink(missing_ok=True)
    _run(
        "making the environment",
        python or _fetch_python(folder / "python"),
        "-m",
        "venv",
        str(folder / "venv"),
    )
    command = _command(folder)
    _run("installing AllenNLP", command[0], "-I", "-m", "pip", "install", "--quiet", *_REQUIREMENTS)
    _run("starting AllenNLP", *command)
    (folder / _READY).touch()
    return folder


def _command(folder: Path) -> tuple[str, ...]:
    python = folder / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    return str(python), "-I", str(WORKER)  # -I keeps this folder and PYTHONPATH off the worker's path.


def _check_version(python: str) -> None:
    try:
        version = subprocess.run([python, "--version"], capture_output=True, text=True).stdout
    except OSError:
        version = ""
    if not version.startswith("Python 3.10."):
        raise UsageError(f"{python} is not Python 3.10; name one that is, or leave out --python to fetch one")


def _fetch_python(prefix: Path) -> str:
    from rattler import VirtualPackage, install, solve

    async def fetch() -> None:
        records = await solve(["conda-forge"], ["python 3.10.*"], virtual_packages=VirtualPackage.detect())
        await install(records, prefix, show_progress=False)

    try:
        asyncio.run(fetch())
    except Exception as error:  # rattler's errors share no base class.
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(
            f"cannot fetch Python 3.10 from conda-forge ({cause}); name one with --python"
        ) from error
    return str(prefix / ("python.exe" if os.name == "nt" else "bin/python"))


def _run(step: str, *command: str) -> None:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        print(done.stdout[-4000:].decode(errors="replace"), file=sys.stderr)
        raise ModelError(f"{step} failed, with the output above; mend the cause and run the command again")
