"""What every command does with its PATHs."""

from collections.abc import Iterable
from pathlib import Path

import typer

from ..builder.prepare import Database, Prepared, prepare
from ..builder.settings import Settings
from ..errors import UsageError
from .progress import Reporter
from .render import say


def databases_of(paths: Iterable[Path], settings: Settings, *, refresh: bool = True) -> Prepared:
    """Bring the databases up to date, and tell of failures, warnings and skipped files."""
    with Reporter() as reporter:
        prepared = prepare(paths, settings, reporter, refresh=refresh)
    for warning in prepared.warnings:
        say(f"warning: {warning}")
    if settings.list_skipped:
        for skipped in prepared.skipped:
            say(f"skipped {skipped}")
    elif prepared.skipped:
        say(f"Skipped {counted(len(prepared.skipped), 'file')}; --list-skipped says which and why.")
    return prepared


def one_database(path: Path, settings: Settings) -> Database:
    if path.is_dir():
        raise UsageError(f"{path}: a folder; name one contract or its database")
    prepared = databases_of([path], settings)
    finish(prepared)
    return prepared.databases[0]


def finish(prepared: Prepared) -> None:
    """End with status 1 if an input failed."""
    if prepared.failures:
        raise typer.Exit(1)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
