"""A contract's new facts, kept in a scratch file until its answers are known.

The file is in Arrow's format, which costs far less to write and read than a database. It has one row, and
in each column the rows of one table.
"""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from .migrations import current_format
from .tables import TABLES
from .values import Facts, as_arrow, insert_arrow


def stage(path: Path, facts: Facts, meta: Mapping[str, str]) -> None:
    import pyarrow as pa

    tables = {"meta": [("format_version", str(current_format())), *meta.items()], **facts}
    lists = {
        name: pa.ListArray.from_arrays([0, len(rows)], as_arrow(TABLES[name], rows).to_struct_array())
        for name, rows in tables.items()
        if rows
    }
    row = pa.record_batch(lists)
    with path.open("wb") as file, pa.ipc.new_stream(file, row.schema) as stream:
        stream.write_batch(row)


def store_staged(con: DuckDBPyConnection, path: Path) -> None:
    """Add the rows to a contract's database."""
    for name, rows in _read(path).items():
        insert_arrow(con, name, rows)


def add_staged(batch: DuckDBPyConnection, paths: Mapping[int, Path], tables: Collection[str]) -> None:
    """Add the rows of these tables to a batch, each file's under its contract's number."""
    if not paths:
        return
    import pyarrow as pa

    parts: dict[str, list[Any]] = {}
    for number, path in paths.items():
        for name, rows in _read(path).items():
            if name in tables:
                contract = pa.repeat(pa.scalar(number, pa.int32()), len(rows))
                parts.setdefault(name, []).append(rows.append_column("contract", contract))
    for name, pieces in parts.items():
        insert_arrow(batch, name, pa.Table.from_batches(pieces))


def _read(path: Path) -> dict[str, Any]:
    import pyarrow as pa

    row = pa.ipc.open_stream(path.read_bytes()).read_next_batch()
    return {name: pa.RecordBatch.from_struct_array(row[name].values) for name in row.schema.names}
