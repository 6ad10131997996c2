"""The answers of any rule suite for built databases. Nothing is stored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import ContractDBError, InputError
from ..queries.suite import Suite
from ..schema.batch import batch_of_files, gather
from ..schema.tables import TABLES
from ..schema.values import Row, select_list
from .prepare import Database
from .settings import Observer, Settings

_READ_AT_ONCE = 1024
_PART = 1 / 4
"""Of a batch: a user's rules may need far more memory and time than the default ones."""


@dataclass(frozen=True)
class Answer:
    """A task for a worker."""

    suite: Suite
    paths: Sequence[Path]

    def __call__(self) -> dict[Path, list[Row]]:
        with batch_of_files(self.paths, self.suite.tables) as batch:
            results = self.suite.run(batch)
        return {path: results[number]["answer"] for number, path in enumerate(self.paths)}


def answer_rows(
    databases: Sequence[Database], suite: Suite, settings: Settings, observer: Observer | None = None
) -> Iterator[tuple[Database, list[Row]]]:
    """Each database with its `answer` rows: the stored ones, where this suite made them."""
    unanswered = [d.path for d in databases if d.header.meta.get("rules_digest") != suite.digest]
    computed = _computed(unanswered, suite, settings, observer or Observer()) if unanswered else {}
    for start in range(0, len(databases), _READ_AT_ONCE):
        part = databases[start : start + _READ_AT_ONCE]
        stored = stored_answers([database.path for database in part if database.path not in computed])
        for database in part:
            yield database, (computed if database.path in computed else stored)[database.path]


def stored_answers(paths: Sequence[Path]) -> dict[Path, list[Row]]:
    rows: dict[Path, list[Row]] = {path: [] for path in paths}
    with gather(paths, ["answer"]) as con:
        for row in con.execute(f"SELECT contract, {select_list(TABLES['answer'])} FROM answer").fetchall():
            rows[paths[row[0]]].append(row[1:])
    return rows


def _computed(
    paths: Sequence[Path], suite: Suite, settings: Settings, observer: Observer
) -> dict[Path, list[Row]]:
    from .workers import FEW, Workers, complaint

    rows: dict[Path, list[Row]] = {}
    observer.begin("Answering", len(paths), slow=True)
    with Workers(settings if len(paths) > FEW else replace(settings, jobs=0, cluster=None)) as workers:
        for share in workers.shares(paths, Path, _PART):
            workers.add(Answer(suite, share))
        for _, result in workers:
            if isinstance(result, ContractDBError):
                raise result
            if isinstance(result, BaseException):
                raise InputError(f"{suite.name}: {complaint(result)}") from result
            rows |= result
            observer.advance(len(result))
    return rows
