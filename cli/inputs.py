"""What every command does with its PATHs."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

import typer

from ..builder.prepare import Database, Prepared, prepare
from ..builder.settings import Settings
from ..errors import UsageError
from ..schema.batch import EarlyBatch
from ..schema.connection import FileError
from .progress import Reporter
from .render import say

T = TypeVar("T")


def databases_of(
    paths: Iterable[Path], settings: Settings, *, refresh: bool = True, early: EarlyBatch | None = None
) -> Prepared:
    """Bring the databases up to date, and tell of failures, warnings and skipped files."""
    with Reporter() as reporter:
        prepared = prepare(paths, settings, reporter, refresh=refresh, early=early)
    for warning in prepared.warnings:
        say(f"warning: {warning}")
    if settings.list_skipped:
        for skipped in prepared.skipped:
            say(f"skipped {skipped}")
    elif prepared.skipped:
        say(f"Skipped {counted(len(prepared.skipped), 'file')}; --list-skipped says which and why.")
    return prepared


def skipping_damaged(prepared: Prepared, read: Callable[[list[Database]], T]) -> T:
    """Read the databases. One whose damage shows only now becomes a failure, and the rest are read again."""
    while True:
        try:
            return read(prepared.databases)
        except FileError as error:
            rest = [database for database in prepared.databases if database.path != error.path]
            if not rest or len(rest) == len(prepared.databases):
                raise
            say(str(error))
            prepared.failures.append(str(error))
            prepared.databases = rest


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
