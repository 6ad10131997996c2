"""Reading many files on one connection. Opening and closing one takes longer than reading a small table."""

import os
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from .connection import attached, blaming, unoptimised

Group = dict[int, Path]
"""Files by their numbers. File number N is attached as the catalog cN."""

_GROUP_SIZE = 16
"""DuckDB's cost for each file grows with the number that are attached."""
_MOST_THREADS = 4


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def read_groups(
    con: DuckDBPyConnection, paths: Sequence[Path], read: Callable[[Group], None], *, one_core: bool = False
) -> None:
    """Call `read` for one group of attached files after another, in order and on this thread.

    Meanwhile other threads close the last group and open the next ones, unless one core is to be used.
    """
    starts = range(0, len(paths), _GROUP_SIZE)
    groups = [dict(enumerate(paths[start : start + _GROUP_SIZE], start)) for start in starts]
    threads = 1 if one_core else min(cores(), _MOST_THREADS, len(groups))
    with unoptimised(con):
        if threads > 1:
            _read_overlapping(con, groups, read, threads)
            return
        for group in groups:
            with ExitStack() as stack:
                _open(con, group, stack)
                read(group)


def append_all(con: DuckDBPyConnection, table: str, selects: Mapping[str, Path]) -> None:
    """Insert the rows that each query reads from its attached file, and name the file that fails."""
    try:
        con.execute(f"INSERT INTO {table} {' UNION ALL '.join(selects)}")
    except duckdb.Error:
        for select, path in selects.items():
            with blaming(path):
                con.execute(select).fetchall()
        raise


def _read_overlapping(
    con: DuckDBPyConnection, groups: Sequence[Group], read: Callable[[Group], None], threads: int
) -> None:
    # After a failure the pool ends first, and then whatever is still open is closed.
    with ExitStack() as left_open, ThreadPoolExecutor(threads) as pool:
        stacks = [left_open.enter_context(ExitStack()) for _ in groups]
        opening = (
            pool.submit(_open, stack.enter_context(con.cursor()), group, stack)
            for group, stack in zip(groups, stacks, strict=True)
        )
        ahead = deque(islice(opening, threads))
        closing = []
        for group, stack in zip(groups, stacks, strict=True):
            ahead.popleft().result()
            ahead += islice(opening, 1)
            read(group)
            closing.append(pool.submit(stack.close))
        for closed in closing:
            closed.result()


def _open(con: DuckDBPyConnection, group: Group, stack: ExitStack) -> None:
    for number, path in group.items():
        stack.enter_context(attached(con, path, f"c{number}"))
