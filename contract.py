"""The Python interface: build or open one contract's database, and ask it."""

import datetime
import os
import warnings
from contextlib import ExitStack
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Self

from duckdb import DuckDBPyRelation

from .errors import InputError, UsageError
from .schema.batch import batch_of_files
from .schema.select import select
from .schema.store import reading, upgrade
from .schema.tables import TABLES
from .schema.values import Row, select_list

_Path = str | os.PathLike[str]


@dataclass(frozen=True, kw_only=True)
class Answer:
    """The chosen answer to one question, with its evidence."""

    question: str
    value: datetime.date | str | None
    """A complete date as a `date`. A period ("P2Y"), a partial date ("2002-05") or "perpetual" as text."""
    status: str
    score: float | None
    rule: str | None
    quote: str | None
    start_char: int | None
    end_char: int | None
    page: int | None
    note: str | None
    source: str | None
    """The linked amendment that is quoted, or None for the contract's own text."""


class Contract:
    """One contract's database, open for reading. Get one from `build` or `open`."""

    def __init__(self, path: _Path) -> None:
        self.path = Path(path).resolve()
        self._stack = ExitStack()
        self._con = self._stack.enter_context(reading(self.path))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Contract({str(self.path)!r})"

    def close(self) -> None:
        self._stack.close()

    def answers(self, rules: _Path = "default", *, weights: _Path | None = None) -> dict[str, Answer]:
        """The answer to each question, by `default`, `paper` or a .dl file."""
        from .queries.suite import load_suite

        suite = load_suite(os.fspath(rules), Path(weights) if weights else None)
        stored = self._con.execute("SELECT value FROM meta WHERE key = 'rules_digest'").fetchall()
        if stored == [(suite.digest,)]:
            rows = self._con.execute(f"SELECT {select_list(TABLES['answer'])} FROM answer").fetchall()
        else:
            with batch_of_files([self.path], suite.tables) as batch:
                rows = suite.run(batch)[0]["answer"]
        return {answer.question: answer for answer in map(_if_chosen, rows) if answer}

    def sql(self, query: str) -> DuckDBPyRelation:
        """Run one read-only query. Fetch its rows before the contract is closed."""
        return select(self._con, query)

    def explain(self, question: str, rules: _Path = "default", *, weights: _Path | None = None) -> str:
        """The proof of an answer: rules, arithmetic and quoted text."""
        from .queries.explain import explain
        from .queries.suite import load_suite

        suite = load_suite(os.fspath(rules), Path(weights) if weights else None)
        with batch_of_files([self.path]) as batch:
            return explain(batch, question, suite)


def build(path: _Path, out: _Path = "contract-dbs", *, force: bool = False, **options: Any) -> Contract:
    """Open a contract's database in `out`, building it first if it is missing or stale.

    `options` are those of the command line: model, scope, date_order, profile, parser, srl, coref and so on.
    """
    from .builder.prepare import prepare
    from .builder.settings import Settings, options_of

    if os.path.isdir(path):
        raise UsageError(
            f"{path}: a folder; build its files one by one, or use the command `contractdb build`"
        )
    settings = Settings(
        out=Path(out),
        options=options_of(**options),
        jobs=0,
        force=force,
        keep_date_order=options.get("date_order") is None,
    )
    prepared = prepare([Path(path)], settings)
    if prepared.failures:
        raise InputError(prepared.failures[0])
    for warning in prepared.warnings:
        warnings.warn(warning, stacklevel=2)
    return Contract(prepared.databases[0].path)


def open(path: _Path) -> Contract:
    """Open a database. Only one in an older format is changed, to bring it up to date."""
    upgrade(Path(path))
    return Contract(path)


def _if_chosen(row: Row) -> Answer | None:
    record = dict(zip(TABLES["answer"].names, row, strict=True))
    record["value"] = record["date"] or record["value"]
    return (
        Answer(**{field.name: record[field.name] for field in fields(Answer)}) if record["chosen"] else None
    )
