"""What a database says about itself."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import duckdb
from duckdb import DuckDBPyConnection

from ..errors import InputError
from .connection import FOREIGN, FileState, attached, blaming, file_state, shown
from .many import Group, read_groups
from .migrations import current_format

_PARTS = (
    "'meta', key, value FROM {0}.meta",
    "'document', unnest(['name', 'path', 'sha256']), unnest([name, path, sha256]) FROM {0}.document",
    "'warning', text, NULL FROM {0}.warning",
    "'link', NULL, NULL FROM {0}.amendment",
    "'link', NULL, NULL FROM {0}.correction WHERE question = 'amends' AND state = 'active'",
)
_Entry = tuple[str, str, str]
_UNLIKE_OURS = (duckdb.CatalogException, duckdb.BinderException, duckdb.ConversionException)


class MergedError(InputError):
    """The file is an export of many contracts."""


class Header(NamedTuple):
    name: str
    path: str
    sha256: str
    meta: dict[str, str]
    warnings: tuple[str, ...]
    linked: bool
    """Whether it amends a contract or is amended."""
    state: FileState | None = None
    """The file's, from just before it was read. While that holds, so does the header."""

    @property
    def version(self) -> int:
        return int(self.meta["format_version"])


class Headers:
    """Reads the headers of many files ahead, which is several times as fast as one by one.

    `also` is called for each group of files while it is attached to `con`.
    """

    def __init__(self, con: DuckDBPyConnection, also: Callable[[Group], None] | None = None) -> None:
        self._con, self._also = con, also
        self._entries: dict[Path, list[_Entry]] = {}
        self._states: dict[Path, FileState | None] = {}

    def read_ahead(self, paths: Sequence[Path]) -> None:
        def keep(group: Group) -> None:
            entries = _entries(self._con, [f"c{number}" for number in group])
            self._entries.update(zip(group.values(), entries, strict=True))
            if self._also:
                self._also(group)

        self._entries = {}
        # From a faulty file on, `read` takes them singly and says which it is.
        with suppress(InputError, OSError, duckdb.Error):
            self._states = {path: file_state(path) for path in paths}
            read_groups(self._con, paths, keep)

    def read(self, path: Path) -> Header:
        if path not in self._entries:
            return read_header(self._con, path)
        return _checked(path, self._entries[path])._replace(state=self._states[path])


def read_header(con: DuckDBPyConnection, path: Path) -> Header:
    """Check that a file is a database of ours, in a format that this version knows."""
    with attached(con, path, "single"):
        return attached_header(con, "single", path)


def attached_header(con: DuckDBPyConnection, catalog: str, path: Path) -> Header:
    rows: list[_Entry] = []
    with blaming(path):
        for parts in (_PARTS, _PARTS[:1]):  # A later format may change every table but meta.
            with suppress(*_UNLIKE_OURS):
                (rows,) = _entries(con, [catalog], parts)
                break
    return _checked(path, rows)


def _entries(
    con: DuckDBPyConnection, catalogs: Sequence[str], parts: Sequence[str] = _PARTS
) -> list[list[_Entry]]:
    entries: list[list[_Entry]] = [[] for _ in catalogs]
    selects = (f"SELECT {n}, {part.format(catalog)}" for n, catalog in enumerate(catalogs) for part in parts)
    for number, table, key, value in con.execute(" UNION ALL ".join(selects)).fetchall():
        entries[number].append((table, key, value))
    return entries


def _checked(path: Path, rows: list[_Entry]) -> Header:
    meta = {key: value for table, key, value in rows if table == "meta"}
    document = {key: value for table, key, value in rows if table == "document"}
    if "merged" in meta:
        raise MergedError(
            f"{shown(path)}: a merged export; query it with a DuckDB client, or name its folder"
        )
    version = str(meta.get("format_version"))
    if version.isdecimal() and int(version) > current_format():
        raise InputError(
            f"{shown(path)}: written in format {version}, newer than this contractdb's format "
            f"{current_format()}; upgrade contractdb"
        )
    if not (version.isdecimal() and document):
        raise InputError(f"{shown(path)}: {FOREIGN}")
    warnings = tuple(key for table, key, _ in rows if table == "warning")
    linked = any(table == "link" for table, _, _ in rows)
    return Header(document["name"], document["path"], document["sha256"], meta, warnings, linked)
