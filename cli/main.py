"""The `contractdb` command."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module

import typer

from ..errors import ContractDBError, UsageError
from .render import printable

COMMANDS = {
    "run": "run:run",
    "build": "run:build",
    "explain": "explain:explain",
    "upcoming": "upcoming:upcoming",
    "report": "report:report",
    "sql": "sql:sql",
    "export": "sql:export",
    "set": "corrections:set_value",
    "unset": "corrections:unset",
    "link": "corrections:link",
    "unlink": "corrections:unlink",
    "corrections": "corrections:corrections",
    "translate": "translate:translate",
    "datalog": "datalog:datalog",
    "eval": "evaluate:evaluate",
    "train": "train:train",
    "setup-allennlp": "backends:setup_allennlp",
}
"""Each command's module and function. Only the one that is called is imported."""


def make_app(only: str | None = None) -> typer.Typer:
    app = typer.Typer(
        add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
    )
    app.callback()(_contractdb)
    for name in [only] if only in COMMANDS else COMMANDS:
        module, function = COMMANDS[str(name)].split(":")
        app.command(name)(getattr(import_module(f".{module}", __package__), function))
    return app


def main() -> None:
    # Collecting garbage during imports and at exit is a fifth of a short command's time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        make_app(sys.argv[1] if len(sys.argv) > 1 else None)(prog_name="contractdb")
    except KeyboardInterrupt:
        sys.exit(130)
    except (ContractDBError, OSError) as error:
        print(printable(_message(error)), file=sys.stderr)
        sys.exit(2 if isinstance(error, UsageError) else 1)


def _message(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{os.fsdecode(error.filename or 'contractdb')}: {error.strerror}"
    return str(error)


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"contractdb {version('contractdb')}")
        raise typer.Exit


def _contractdb(
    version: bool = typer.Option(False, "--version", callback=_version, help="Print the version and exit."),
) -> None:
    """Say when contracts were made, start, expire and renew, and when notice is due. Offline, with proof."""
