"""Scratch folders beside the databases, each owned by whoever holds its lock.

The system frees a lock when its process dies. So a folder whose lock is free is a leftover, and may go.
"""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import InputError
from .connection import blaming, shown

_PREFIX = ".contractdb-"
_PATIENCE = 300.0
"""Seconds to wait for another contractdb to finish with a database."""


@contextmanager
def scratch_for(target: Path) -> Iterator[Path]:
    """An empty folder on the target's file system. Only one process at a time has it."""
    name = hashlib.sha256(os.fsencode(target.name)).hexdigest()[:16]
    with _owned(target.with_name(_PREFIX + name), target, _PATIENCE) as folder:
        with blaming(target):
            folder.mkdir()
        yield folder


def sweep(folder: Path) -> None:
    """Remove what interrupted runs left in a folder."""
    for leftover in {path.with_suffix("") for path in folder.glob(_PREFIX + "*")}:
        with suppress(InputError), _owned(leftover, leftover, 0):
            pass


@contextmanager
def _owned(folder: Path, target: Path, patience: float) -> Iterator[Path]:
    import filelock

    lock = filelock.FileLock(folder.with_suffix(".lock"), timeout=patience)
    with blaming(target):
        try:
            lock.acquire()
        except filelock.Timeout:
            raise InputError(f"{shown(target)}: another contractdb is writing it; try again later") from None
    try:
        shutil.rmtree(folder, ignore_errors=True)
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        with suppress(OSError):  # Safe while held: filelock starts over on a file that was unlinked.
            os.unlink(lock.lock_file)
        lock.release()
