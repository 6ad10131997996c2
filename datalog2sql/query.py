"""A translated program, and running it. This module imports neither lark nor sqlglot."""

import json
import re
import signal
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any, TypeVar

import duckdb

from .diagnostics import DatalogError
from .steps import Steps
from .tables import Source
from .values import DATE, PERIOD, Period, Row, Value

TIME_LIMIT = 60.0
T = TypeVar("T")

# On a statement of hundreds of CTEs these take most of the planning time and gain nothing.
_SLOW_OPTIMIZERS = "projection_pullup|projection_placement|cte_filter_pusher|join_elimination|common_subplan"
# Steps are many and small, and no other optimizer saves them as much time as it takes.
_USEFUL_IN_STEPS = (
    "filter_pushdown|join_order|build_side_probe_side|unused_columns|column_lifetime|statistics_propagation"
    "|common_subexpressions|reorder_filter"
)
_GREEDY_FROM = 5  # In steps, a join of so many tables is ordered greedily.
_PLANNING = "SET disabled_optimizers = '{}'; SET approximate_join_order_threshold = {}"
_LONG_STATEMENT = 30_000


@dataclass(frozen=True)
class Output:
    columns: tuple[tuple[str, str], ...]  # Names and types.
    places: tuple[int, ...]  # Where they stand in a row of the statement's result.


@dataclass(frozen=True)
class Query:
    """One SQL statement. Each row of its result is a relation's name and one of that relation's facts."""

    sql: str
    layout: Mapping[str, Output]
    sources: tuple[Source, ...]
    steps: Steps | None = None

    @property
    def outputs(self) -> dict[str, tuple[tuple[str, str], ...]]:
        return {relation: output.columns for relation, output in self.layout.items()}

    @property
    def tables(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(source.table for source in self.sources))

    def run(
        self,
        connection: duckdb.DuckDBPyConnection,
        *,
        time_limit: float | None = TIME_LIMIT,
        in_steps: bool = False,
    ) -> dict[str, list[Row]]:
        """Each output's rows, sorted. `time_limit` is in seconds; None or 0 means no limit.

        `in_steps` needs far less memory for a large program. It works on a cursor, which sees only the
        committed, lasting tables of the database that `connection` was opened on.
        """
        steps = self.steps if in_steps else None
        fetch = steps.fetch if steps else lambda con: con.execute(self.sql).fetchall()
        with connection.cursor() if steps else nullcontext(connection) as con:
            for source in self.sources:
                source.verify(con)
            with guarded(con, time_limit), quick_planning(con, len(self.sql), in_steps=bool(steps)):
                fetched = interruptibly(fetch, con)
        grouped: dict[str, list[tuple[Any, ...]]] = {relation: [] for relation in self.layout}
        for row in fetched:
            grouped[row[0]].append(row)
        return {
            relation: to_rows(grouped[relation], output.places, [kind for _, kind in output.columns])
            for relation, output in self.layout.items()
        }

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> "Query":
        stored = json.loads(text)
        layout = {
            relation: Output(tuple((name, kind) for name, kind in each["columns"]), tuple(each["places"]))
            for relation, each in stored["layout"].items()
        }
        sources = tuple(
            Source(each["table"], tuple(each["columns"]), tuple(each["types"]), each["probability"])
            for each in stored["sources"]
        )
        steps = Steps.from_lists(stored["steps"]) if stored.get("steps") else None
        return cls(stored["sql"], layout, sources, steps)


def to_rows(fetched: Sequence[tuple[Any, ...]], places: Sequence[int], types: Sequence[str]) -> list[Row]:
    columns = [
        [to_value(row[place], kind) for row in fetched]
        if kind in (DATE, PERIOD)
        else [row[place] for row in fetched]
        for place, kind in zip(places, types, strict=True)
    ]
    return sorted(zip(*columns, strict=True)) if columns else [()] * len(fetched)


def to_value(fetched: Any, kind: str) -> Value:
    if kind == PERIOD:
        return Period(fetched["months"], fetched["days"])
    if kind == DATE and not isinstance(fetched, date):
        raise DatalogError(f"overflow: the date {fetched} is outside the years 1 to 9999")
    value: Value = fetched
    return value


@contextmanager
def guarded(connection: duckdb.DuckDBPyConnection, time_limit: float | None) -> Iterator[None]:
    """Stop a statement at the time limit, and say what went wrong in the program's terms."""
    finished, expired = threading.Event(), threading.Event()

    def watch(seconds: float) -> None:
        # DuckDB forgets an interrupt that comes between two statements, so it is repeated.
        while not finished.wait(0.05 if expired.is_set() else min(seconds, threading.TIMEOUT_MAX)):
            expired.set()
            connection.interrupt()

    watcher = threading.Thread(target=watch, args=[time_limit], daemon=True)
    if time_limit:
        watcher.start()
    try:
        yield
    except duckdb.Error as error:
        if expired.is_set():
            raise DatalogError(
                f"stopped at the time limit of {time_limit:g} s: bound any recursion that makes new values, "
                "or raise the limit (--time-limit, or time_limit in Python)"
            ) from None
        raise DatalogError(_explain(error)) from error
    except RuntimeError as error:
        if str(error) == "Query interrupted":  # What DuckDB makes of Ctrl-C.
            connection.interrupt()
            raise KeyboardInterrupt from None
        raise
    finally:
        finished.set()
        if time_limit:
            watcher.join()


def interruptibly(
    fetch: Callable[[duckdb.DuckDBPyConnection], T], connection: duckdb.DuckDBPyConnection
) -> T:
    """On another thread, because DuckDB does not notice Ctrl-C while its caller's thread runs a recursion."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:  # Another thread would need a heap of its own.
        return fetch(connection)
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(fetch, connection)
        try:
            while not running.done():
                wait([running], timeout=0.1)
        finally:
            while not running.done():
                connection.interrupt()
                wait([running], timeout=0.05)
        return running.result()


@contextmanager
def quick_planning(connection: duckdb.DuckDBPyConnection, length: int, *, in_steps: bool) -> Iterator[None]:
    """Switch the slow optimizers off for long SQL, unless the caller has settings of their own."""
    slow = None
    if length > _LONG_STATEMENT:
        test = f"name !~ '{_USEFUL_IN_STEPS}'" if in_steps else f"name ~ '{_SLOW_OPTIMIZERS}'"
        ((slow, threshold),) = connection.execute(
            "SELECT string_agg(name, ','), current_setting('approximate_join_order_threshold')"
            f" FROM duckdb_optimizers() WHERE {test}"
            " AND current_setting('disabled_optimizers') = '' AND NOT current_setting('lock_configuration')"
        ).fetchall()
    if not slow:
        yield
        return
    connection.execute(_PLANNING.format(slow, min(threshold, _GREEDY_FROM) if in_steps else threshold))
    try:
        yield
    finally:
        with suppress(duckdb.Error):  # A failed statement leaves a transaction unusable.
            connection.execute(_PLANNING.format("", threshold))


def _explain(error: duckdb.Error) -> str:
    detail = str(error).partition(": ")[2].partition("\n")[0]
    if detail.startswith("datalog: "):
        return detail.removeprefix("datalog: ")
    if isinstance(error, (duckdb.OutOfRangeException, duckdb.ConversionException)):
        operands = re.search(r"\(-?\d+ \S+ -?\d+\)", detail)
        return f"overflow: a result {operands[0] + ' ' if operands else ''}does not fit its type"
    if isinstance(error, duckdb.OutOfMemoryException):
        return "out of memory: look for recursion without a bound, and for atoms that share no variable"
    if "max_expression_depth" in str(error) or "depth limit" in detail:
        return "the program is too large for one SQL statement; ask for fewer outputs"
    if isinstance(error, duckdb.InvalidInputException):
        return f"a value cannot be used, such as a pattern that match got from the data: {detail[:200]}"
    return f"the database could not run the program: {detail[:200]}"
