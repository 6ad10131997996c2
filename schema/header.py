"""What a database says about itself."""

from pathlib import Path
from typing import NamedTuple

import duckdb
from duckdb import DuckDBPyConnection

from ..errors import InputError
from .connection import FOREIGN, attached, blaming, shown
from .migrations import current_format

_HEADER = """
SELECT 'meta', key, value FROM {0}.meta
UNION ALL SELECT 'document', unnest(['name', 'path', 'sha256']), unnest([name, path, sha256])
    FROM {0}.document
UNION ALL SELECT 'warning', text, NULL FROM {0}.warning
UNION ALL SELECT 'link', NULL, NULL FROM {0}.amendment
UNION ALL SELECT 'link', NULL, NULL FROM {0}.correction WHERE question = 'amends' AND state = 'active'
"""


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


def read_header(con: DuckDBPyConnection, path: Path) -> Header:
    """Check that a file is a database of ours, in a format that this version knows."""
    with attached(con, path, "checked"), blaming(path):
        try:
            rows = con.execute(_HEADER.format("checked")).fetchall()
        except (duckdb.CatalogException, duckdb.BinderException, duckdb.ConversionException):
            rows = _meta_alone(con)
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


def _meta_alone(con: DuckDBPyConnection) -> list[tuple[str, str, str]]:
    """A later format may change every other table."""
    try:
        return con.execute("SELECT 'meta', key::VARCHAR, value::VARCHAR FROM checked.meta").fetchall()
    except (duckdb.CatalogException, duckdb.BinderException):
        return []
