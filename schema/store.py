"""Writing databases. A file is never changed in place: a finished copy is renamed over it."""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from duckdb import DuckDBPyConnection

from ..errors import InputError
from .connection import NEW_FILE, FileState, attach, attached, blaming, connect, file_state, shown, writing
from .header import Header, read_header
from .migrations import current_format, migrate
from .scratch import scratch_for
from .tables import FACT_TABLES, RESULT_TABLES, TABLES, Table
from .values import Facts, identifier, insert, literal

_BUILT = ("meta", "document", *FACT_TABLES, *RESULT_TABLES)


class _EmptyFile:
    """Writes a database with no rows. Copying the first one is far quicker than creating the tables."""

    def __init__(self) -> None:
        self._bytes = b""

    def write(self, con: DuckDBPyConnection, path: Path) -> None:
        if self._bytes:
            path.write_bytes(self._bytes)
            return
        with writing(con, path, NEW_FILE):
            for table in TABLES.values():
                con.execute(definition(table))
        self._bytes = path.read_bytes()


_EMPTY_FILE = _EmptyFile()


def definition(table: Table) -> str:
    """The statements that create a table with its comments."""
    name = identifier(table.name)
    columns = ", ".join(f"{identifier(column.name)} {column.type}" for column in table.columns)
    statements = [
        f"CREATE TABLE IF NOT EXISTS {name} ({columns})",
        f"COMMENT ON TABLE {name} IS {literal(table.comment)}",
        *(f"COMMENT ON COLUMN {name}.{identifier(c.name)} IS {literal(c.comment)}" for c in table.columns),
    ]
    return ";\n".join(statements) + ";"


@dataclass(frozen=True)
class Draft:
    """The next version of a database. Whoever has it holds that database's lock."""

    con: DuckDBPyConnection
    target: Path
    path: Path
    old: Header | None
    """The header of the version that it replaces, if any."""
    _state: FileState | None

    @contextmanager
    def edit(self) -> Iterator[DuckDBPyConnection]:
        with blaming(self.target), writing(self.con, self.path):
            yield self.con

    def clear(self) -> None:
        """Make room for a new build. Only the rows of our own tables go: all that a person added stays."""
        if self.old is None:
            with blaming(self.target):
                _EMPTY_FILE.write(self.con, self.path)
            return
        with self.edit() as con:  # A transaction of its own, so that the next one can reuse the space.
            listed = con.execute("SELECT table_name FROM duckdb_tables() WHERE database_name = 'draft'")
            for dropped in TABLES.keys() - {name for (name,) in listed.fetchall()}:
                con.execute(definition(TABLES[dropped]))
            for name in map(identifier, _BUILT):
                con.execute(f"DELETE FROM {name}")

    def publish(self) -> None:
        """Put the draft in the target's place, unless another program has the target open or changed it."""
        with blaming(self.target):
            if self.old is not None:
                with attached(self.con, self.target, "unlocked"):
                    shutil.copymode(self.target, self.path)
            if file_state(self.target) != self._state or (self.old and _log(self.target).exists()):
                raise InputError(f"{shown(self.target)}: another program changed it meanwhile; try again")
            _log(self.target).unlink(missing_ok=True)  # A deleted database's log is not the new one's.
            os.replace(self.path, self.target)


@contextmanager
def drafting(
    con: DuckDBPyConnection, target: Path, *, create: bool = False, seen: Header | None = None
) -> Iterator[Draft]:
    """Lock a database and copy it, in the current format. Without `publish`, nothing changes.

    `seen` is its header as read earlier, which spares opening it if it has not been written since.
    """
    target = target.resolve()
    with scratch_for(target) as folder:
        path = folder / "draft"
        if create and not target.exists():
            yield Draft(con, target, path, None, None)
            return
        unchanged = seen and seen.state and seen.state == file_state(target) and not _log(target).exists()
        old = seen if seen and unchanged else read_header(con, target)
        with blaming(target):
            if _log(target).exists():  # A client stopped before it had moved its changes into the file.
                attach(con, target, "logged", "READ_WRITE")
                con.execute("CHECKPOINT logged; DETACH logged")
            draft = Draft(con, target, path, old, file_state(target))
            shutil.copyfile(target, path)
        if old.version < current_format():
            with draft.edit():
                migrate(con, old.version)
        yield draft


@contextmanager
def updating(path: Path) -> Iterator[DuckDBPyConnection]:
    """Change a database atomically: on any exception it stays as it was."""
    with connect() as con, drafting(con, path) as draft:
        with draft.edit():
            yield con
        draft.publish()


@contextmanager
def reading(path: Path) -> Iterator[DuckDBPyConnection]:
    """A connection that can read one database and do nothing else."""
    with connect() as con:
        read_header(con, path)
        with blaming(path):
            attach(con, path, "contractdb")
        con.execute("USE contractdb")
        confine(con)
        yield con


def confine(con: DuckDBPyConnection) -> None:
    """Shut a connection off from other files, the network and extensions, for good."""
    con.execute(
        "RESET threads; SET python_enable_replacements = false; SET autoload_known_extensions = false"
    )
    con.execute("SET enable_external_access = false; SET lock_configuration = true")


def header(path: Path) -> Header:
    with connect() as con:
        return read_header(con, path)


def upgrade(path: Path) -> None:
    """Bring a file in an older format up to date."""
    if header(path).version < current_format():
        with updating(path):
            pass


def clear_results(con: DuckDBPyConnection, meta_keys: Iterable[str]) -> None:
    for name in RESULT_TABLES:
        con.execute(f"DELETE FROM {name}")
    con.execute(f"DELETE FROM meta WHERE key IN ({', '.join(map(literal, meta_keys))})")


def store_results(con: DuckDBPyConnection, results: Facts, meta: Mapping[str, str]) -> None:
    """Add a suite's rows, and the entries of `meta` that say where they came from."""
    for name in RESULT_TABLES:
        insert(con, TABLES[name], results.get(name, ()))
    insert(con, TABLES["meta"], list(meta.items()))


def store_location(con: DuckDBPyConnection, path: str) -> None:
    con.execute("UPDATE document SET path = ?", [path])


def _log(path: Path) -> Path:
    return path.with_name(path.name + ".wal")
