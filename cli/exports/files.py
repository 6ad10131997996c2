"""Writes an export whole or not at all, and never over one of its inputs."""

import os
from collections.abc import Iterable
from pathlib import Path

from ...builder.prepare import Database
from ...errors import InputError, UsageError


def check_target(path: Path) -> None:
    """Refuse early what would fail after a long build."""
    if path.is_dir():
        raise UsageError(f"{path} is a folder; give --to a file's name")
    if not path.parent.is_dir():
        raise UsageError(f"{path.parent}: no such folder")
    if path.suffix.lower() == ".duckdb":
        raise UsageError(f"{path} would be taken for a database; give --to another name")


def save(path: Path, data: bytes, *, sources: Iterable[Database]) -> None:
    target = path.resolve()
    if any(database.source and database.source.resolve() == target for database in sources):
        raise UsageError(f"{path} is one of the contracts; give --to another name")
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        if path.exists() and not path.is_file():  # Such as /dev/stdout.
            path.write_bytes(data)
            return
        draft.write_bytes(data)
        draft.replace(target)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise InputError(f"{path}: cannot be written: {error.strerror}") from error
