"""Choosing each contract's database. Two sources never share one, and a source keeps the one it has."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from ..errors import InputError
from ..schema.connection import blaming
from ..schema.header import Header, Headers
from .find import DATABASE_SUFFIX, File, as_text

_LONGEST_NAME = 230
"""In bytes. Most file systems allow 255, and DuckDB adds suffixes of its own."""


class Places:
    """The databases in the output folder, and which of them this run has given away."""

    def __init__(self, headers: Headers, out: Path, contracts: Sequence[File]) -> None:
        self._headers = headers
        self._out = out.resolve()
        self._stems = Counter(_stem(file.name) for file in contracts)
        self._taken: set[str] = set()

    def likely(self, file: File) -> Iterator[Path]:
        """The existing databases that `claim` looks at first."""
        return filter(os.path.exists, self._names(file, PurePosixPath(file.name).parent))

    def claim(self, file: File) -> tuple[Path, Header | None]:
        """The contract's database, with its header if it exists."""
        name = PurePosixPath(file.name)
        unreadable: InputError | None = None
        for folder in self._folders(file):
            for path in self._names(file, folder):
                try:
                    header = self._headers.read(path) if os.path.exists(path) else None
                except InputError as error:
                    unreadable = unreadable or (error if folder == name.parent else None)
                    continue
                if header and belongs_to(header, path, file.real):
                    return self._take(path), header
        if unreadable:  # It may be this contract's, and hold corrections.
            raise unreadable
        free = [path for path in self._names(file, name.parent) if not os.path.exists(path)]
        if len(free) > 1 and self._stems[_stem(file.name)] > 1 and free[0].stem == name.stem:
            del free[0]  # a.pdf beside a.docx: neither gets a.duckdb.
        if not free:
            raise InputError(
                f"{file.given}: other contracts have every name for its database; use another -o"
            )
        return self._take(free[0]), None

    def _folders(self, file: File) -> Iterator[PurePosixPath]:
        """Where its database belongs, then where a run on a folder further up or down put it."""
        usual = PurePosixPath(file.name).parent
        yield usual
        parts = Path(as_text(os.path.abspath(file.given))).parent.parts[1:]
        for start in range(len(parts), -1, -1):
            if (folder := PurePosixPath(*parts[start:])) != usual and os.path.isdir(self._out / folder):
                yield folder

    def _names(self, file: File, folder: PurePosixPath) -> Iterator[Path]:
        name = PurePosixPath(file.name)
        mark = hashlib.sha256(os.fsencode(file.real)).hexdigest()[:8]
        for stem in dict.fromkeys([name.stem, name.name, f"{name.stem[:50]}-{mark}"]):
            path = self._out / folder / (stem + DATABASE_SUFFIX)
            if len(stem.encode()) <= _LONGEST_NAME and str(path).casefold() not in self._taken:
                yield path

    def _take(self, path: Path) -> Path:
        self._taken.add(str(path).casefold())
        return path


def belongs_to(header: Header, database: Path, source: Path) -> bool:
    """Whether a database is this source's: neither has moved, both have, or the source has, unchanged."""
    return (
        header.path == as_text(source)
        or header.meta.get("source") == route(database, source)
        or (not os.path.exists(header.path) and header.sha256 == sha256(source))
    )


def route(database: Path, source: Path) -> str:
    """The way from a database's folder to its source."""
    with suppress(ValueError):  # There is none between two drives.
        source = Path(os.path.relpath(source, database.parent))
    return as_text(source.as_posix())


def stamp(path: Path) -> str:
    """A file's size and time: cheaper than its hash, and as a rule changed with it."""
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns}"


def source_has_changed(header: Header) -> bool:
    """For a database that was named without its contract, which need not be at hand."""
    source = Path(header.path)
    with suppress(OSError, InputError):
        if source.is_file() and stamp(source) != header.meta.get("source_stamp"):
            return sha256(source) != header.sha256
    return False


def sha256(path: Path) -> str:
    with blaming(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _stem(name: str) -> str:
    return os.path.splitext(name)[0].casefold()
