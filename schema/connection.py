"""Connecting to DuckDB, attaching files, and saying in plain words why that failed."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from ..errors import InputError
from .values import literal

FileState = tuple[int, int, int]

NEW_FILE = "STORAGE_VERSION 'v1.4.0', BLOCK_SIZE 16384"
"""DuckDB 1.4 opens such a file, and small blocks make it a fifth of the size."""

FOREIGN = "not a contractdb database; move it away, or name only contracts and their databases"
LOCKED = "locked by another program; close it there and try again"
_DAMAGED = "damaged, or not a DuckDB file; restore it, or delete it and build the contract again"
_FULL = "the disk is full; free some space and run the command again"
_DENIED = "permission denied; check the rights on the file and its folder"

_CAUSES = {
    "could not set lock": LOCKED,
    "file handle conflict": LOCKED,
    "used by another process": LOCKED,
    "no space left": _FULL,
    "file too large": _FULL,
    "quota exceeded": _FULL,
    "permission denied": _DENIED,
    "read-only file system": _DENIED,
    "database does not exist": "no such file; check the name",
    "not a valid duckdb database": _DAMAGED,
    "could not read enough bytes": _DAMAGED,
    "corrupt database": _DAMAGED,
    "serialization error": _DAMAGED,
    "newer version of duckdb": "written by a newer DuckDB; upgrade the duckdb package",
}


class FileError(InputError):
    """One file cannot be read or written."""

    path: Path


def connect() -> DuckDBPyConnection:
    """An empty in-memory database that fetches no extension and leaves nothing in the current folder.

    It has one thread: contracts are small, and it is processes that share out the cores.
    """
    spill = Path(tempfile.gettempdir(), f"contractdb-{os.urandom(8).hex()}")
    con = duckdb.connect(
        config={"threads": 1, "autoinstall_known_extensions": False, "temp_directory": str(spill)}
    )
    con.execute("SET enable_progress_bar = false")
    return con


def attach(con: DuckDBPyConnection, path: Path, alias: str, options: str = "READ_ONLY") -> None:
    con.execute(f"ATTACH {literal(os.path.abspath(path))} AS {alias} (TYPE duckdb, {options})")


@contextmanager
def attached(con: DuckDBPyConnection, path: Path, alias: str) -> Iterator[None]:
    with blaming(path):
        attach(con, path, alias)
    try:
        yield
    finally:
        con.execute(f"DETACH {alias}")


@contextmanager
def unoptimised(con: DuckDBPyConnection) -> Iterator[None]:
    """For plain copies of small tables, where optimising takes longer than running."""
    con.execute("SET enable_optimizer = false")
    try:
        yield
    finally:
        con.execute("RESET enable_optimizer")


@contextmanager
def writing(con: DuckDBPyConnection, path: Path, options: str = "READ_WRITE") -> Iterator[None]:
    """Make a scratch file the default catalog for one transaction, and leave no log beside it."""
    attach(con, path, "draft", f"{options}, RECOVERY_MODE no_wal_writes")
    try:
        con.execute("USE draft; BEGIN")
        yield
        con.execute("COMMIT; CHECKPOINT draft")
    finally:
        for statement in ("ROLLBACK", "USE memory", "DETACH draft"):
            with suppress(duckdb.Error):
                con.execute(statement)


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Turn a failure of DuckDB or of the system into one line: the file, the cause and the remedy."""
    try:
        yield
    except (duckdb.Error, OSError) as error:
        failure = FileError(f"{shown(path)}: {cause(error)}")
        failure.path = path
        raise failure from error


def file_state(path: Path) -> FileState | None:
    """What changes whenever a file is written or replaced."""
    if not path.exists():
        return None
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


def cause(error: BaseException) -> str:
    text = (isinstance(error, OSError) and error.strerror) or str(error)
    known = (message for sign, message in _CAUSES.items() if sign in text.lower())
    return next(known, text.partition("\n")[0] or type(error).__name__)


def shown(path: Path) -> str:
    """A path as a message gives it: from the current folder where it lies inside that."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
