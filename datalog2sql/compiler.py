"""The stages of translation, in order."""

from collections.abc import Callable, Collection, Iterable, Sequence

import duckdb

from .check import check
from .core import Core
from .diagnostics import DatalogError, suggestion
from .emit import emit
from .linearise import linearise
from .magic import magic_sets
from .parser import parse
from .partition import Partition
from .partition import partition as add_partition
from .prune import prune
from .query import TIME_LIMIT, Query
from .syntax import Column, Program
from .tables import Source, find_source, key_type
from .values import Row

Connection = duckdb.DuckDBPyConnection

PASSES: tuple[tuple[str, Callable[[Core], Core]], ...] = (
    ("prune", prune),
    ("linearise", linearise),
    ("magic", magic_sets),
)
STAGES = ("strata", "magic", "sql")


def translate(
    program: Program | str,
    connection: Connection | None = None,
    *,
    outputs: Iterable[str] | None = None,
    partition: Partition | None = None,
    disable: Collection[str] = (),
) -> Query:
    """Translate a program into one SQL statement.

    `connection` only serves to match inputs with their tables' columns, so the tables may be empty.
    `outputs` replaces the program's own. `disable` names passes to skip.
    """
    core = optimise(checked(program, connection, outputs, partition), disable)
    if partition is not None:
        core = add_partition(core, partition, key_type(connection, partition.table, partition.column))
    return emit(core)


def evaluate(
    program: Program | str,
    connection: Connection | None = None,
    *,
    outputs: Iterable[str] | None = None,
    partition: Partition | None = None,
    disable: Collection[str] = (),
    time_limit: float | None = TIME_LIMIT,
) -> dict[str, list[Row]]:
    """Translate a program and run it. The result has each output's rows, sorted."""
    query = translate(program, connection, outputs=outputs, partition=partition, disable=disable)
    if connection is not None:
        return query.run(connection, time_limit=time_limit)
    with duckdb.connect() as scratch:
        return query.run(scratch, time_limit=time_limit)


def show(
    program: Program | str,
    stage: str,
    connection: Connection | None = None,
    *,
    outputs: Iterable[str] | None = None,
    partition: Partition | None = None,
    disable: Collection[str] = (),
) -> str:
    """The program's `strata`, the program after `magic` and the other passes, or its `sql`."""
    if stage not in STAGES:
        raise DatalogError(f"cannot show {stage}; choose from {', '.join(STAGES)}")
    if stage == "sql":
        return translate(program, connection, outputs=outputs, partition=partition, disable=disable).sql + ";"
    core = checked(program, connection, outputs, partition)
    if stage == "magic":
        return str(optimise(core, disable))
    core = core if "prune" in disable else prune(core)
    written = [names for stratum in core.strata if (names := [each for each in stratum if "#" not in each])]
    return "\n".join(
        f"{number}: {', '.join(sorted(names))}{' (recursive)' if core.is_recursive(names[0]) else ''}"
        for number, names in enumerate(written, 1)
    )


def checked(
    program: Program | str,
    connection: Connection | None,
    outputs: Iterable[str] | None,
    partition: Partition | None,
) -> Core:
    def source(relation: str, table: str, columns: Sequence[Column]) -> Source:
        key = partition.column if partition and partition.covers(relation) else None
        return find_source(table, columns, connection, key)

    return check(parse(program) if isinstance(program, str) else program, outputs, source)


def optimise(core: Core, disable: Collection[str]) -> Core:
    for name in set(disable) - dict(PASSES).keys():
        raise DatalogError(f"there is no pass {name}{suggestion(name, dict(PASSES))}")
    for name, rewrite in PASSES:
        if name not in disable:
            core = rewrite(core)
    return core
