"""What a database says about itself."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import duckdb
from duckdb import DuckDBPyConnection

from ..errors import InputError
from .connection import FOREIGN, all_attached, attached, blaming, groups, shown, unoptimised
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

    @property
    def version(self) -> int:
        return int(self.meta["format_version"])


class Headers:
    """Reads the headers of many files ahead, which takes a third less time than one by one."""

    def __init__(self, con: DuckDBPyConnection) -> None:
        self._con = con
        self._entries: dict[Path, list[_Entry]] = {}

    def read_ahead(self, paths: Sequence[Path]) -> None:
        self._entries = {}
        # Where one of the files is faulty, `read` takes them singly and says which.
        with unoptimised(self._con), suppress(InputError, duckdb.Error):
            for group in groups(paths):
                with all_attached(self._con, group):
                    self._entries |= {group[n]: rows for n, rows in _entries(self._con, group).items()}

    def read(self, path: Path) -> Header:
        return _checked(path, self._entries[path]) if path in self._entries else read_header(self._con, path)


def read_header(con: DuckDBPyConnection, path: Path) -> Header:
    """Check that a file is a database of ours, in a format that this version knows."""
    rows: list[_Entry] = []
    with attached(con, path, "c0"), blaming(path):
        for parts in (_PARTS, _PARTS[:1]):  # A later format may change every table but meta.
            with suppress(*_UNLIKE_OURS):
                rows = _entries(con, [0], parts)[0]
                break
    return _checked(path, rows)


def _entries(
    con: DuckDBPyConnection, numbers: Iterable[int], parts: Sequence[str] = _PARTS
) -> dict[int, list[_Entry]]:
    entries: dict[int, list[_Entry]] = {number: [] for number in numbers}
    selects = (f"SELECT {number}, {part.format(f'c{number}')}" for number in entries for part in parts)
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
