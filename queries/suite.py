"""A rule suite: a rule file and its weights, translated once and run on batches of contracts."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyConnection

from ..errors import InputError, UsageError
from .cache import RULES, cached, digest, shipped_digest

if TYPE_CHECKING:
    from ..datalog2sql import Partition, Query
    from ..datalog2sql.provenance import Plan
    from .choose import Ranked
    from .weights import Weights

SHIPPED = ("default", "paper")
QUESTIONS = ("agreement_date", "effective_date", "expiration_date", "renewal_term", "notice_period")
TIME_LIMIT = 120.0
"""Seconds that one batch may take."""

Rows = list[tuple[Any, ...]]
Features = dict[str, dict[str, tuple[float, str]]]
"""For each question and feature, its weight and the status that it gives."""


@dataclass(frozen=True)
class Translation:
    """All that running a suite needs, without the parser."""

    query: "Query"
    questions: tuple[str, ...]
    rules: Features
    digest: str


@dataclass(frozen=True)
class Suite:
    name: str
    path: Path
    weights: Path | None = None
    time_limit: float = TIME_LIMIT

    @cached_property
    def digest(self) -> str:
        """Changes with the rules or the weights."""
        return shipped_digest() + self.name if self._shipped else self._translation.digest

    @property
    def questions(self) -> tuple[str, ...]:
        return QUESTIONS if self._shipped else self._translation.questions

    @property
    def tables(self) -> tuple[str, ...]:
        """The tables that a batch must hold."""
        return tuple(sorted({*self._translation.query.tables, "sentence", "correction", "amendment"}))

    def ranked(self, weights: "Weights | None" = None) -> "Ranked":
        """The whole program, with the suite's own weights unless others are given."""
        from .choose import ranked

        return self._ranked if weights is None else ranked(self.path, weights)

    @cached_property
    def _ranked(self) -> "Ranked":
        from .weights import read_weights

        ranked = self.ranked(self.fitted())
        # Single rows may name rules that a later release has dropped.
        if self.weights and not read_weights(self.weights).keys() & ranked.weights.keys():
            raise InputError(f"{self.weights}: no row names a rule or cue of {self.name}; check --rules")
        return ranked

    def fitted(self) -> "Weights":
        """What the suite's weights files say."""
        from .weights import read_weights

        return {key: weight for file in self._weight_files for key, weight in read_weights(file).items()}

    def translate(self, show: str = "sql") -> str:
        """The suite's SQL for one contract's database, or an intermediate form."""
        from ..datalog2sql.compiler import show as shown
        from .choose import with_result

        return shown(with_result(self.ranked()), show, outputs=["result"])

    def run(self, batch: DuckDBPyConnection) -> dict[int, dict[str, Rows]]:
        """The `answer` and `detail` rows of every contract in a batch."""
        from .answers import tabulate

        translation = self._translation
        derived = translation.query.run(batch, time_limit=self.time_limit, in_steps=True)
        return tabulate(batch, derived, translation)

    def proof_plan(self, batch: DuckDBPyConnection) -> "tuple[Plan, Features]":
        """All that proving a suite's answers needs, without the parser. The batch holds every table."""

        def make() -> "tuple[tuple[Plan, Features], list[Path]]":
            from ..datalog2sql.proofs import whole_plan

            ranked = self.ranked()
            return (whole_plan(ranked.program, batch, by_contract()), ranked.rules), self._files

        return cached(repr(("proofs", self.path, self._weight_files)), make)

    @property
    def _shipped(self) -> bool:
        return self.path.parent == RULES and self.weights is None

    @property
    def _weight_files(self) -> list[Path]:
        """Later files override earlier ones. The default's come first, for a file that includes it."""
        files = [] if self.name == "paper" else [RULES / "default.weights.csv"]
        files.append(self.path.with_suffix(".weights.csv"))
        return [file for file in dict.fromkeys(files) if file.exists()] + (
            [self.weights] if self.weights else []
        )

    @property
    def _files(self) -> list[Path]:
        return [*map(Path, self.ranked().program.files), *self._weight_files]

    @cached_property
    def _translation(self) -> Translation:
        return cached(repr((self.path, self._weight_files)), self._translate)

    def _translate(self) -> tuple[Translation, list[Path]]:
        from ..datalog2sql import translate
        from .choose import outputs

        ranked, files = self.ranked(), self._files
        query = translate(ranked.program, outputs=outputs(ranked), partition=by_contract())
        return Translation(query, ranked.questions, ranked.rules, shipped_digest() + digest(files)), files


def by_contract() -> "Partition":
    """Rules are written for one contract. This keeps the contracts of a batch apart."""
    from ..datalog2sql import Partition

    return Partition(column="contract", table="document")


def load_suite(
    rules: str | Path = "default", weights: Path | None = None, time_limit: float = TIME_LIMIT
) -> Suite:
    """A shipped suite by its name, or a rule file by its path."""
    if weights is not None and not weights.is_file():
        raise UsageError(f"{weights}: no such weights file")
    weights = weights and weights.resolve()
    if rules in SHIPPED:
        return Suite(str(rules), RULES / f"{rules}.dl", weights, time_limit)
    path = Path(rules)
    if not path.is_file():
        raise UsageError(f"{rules}: no such rule file; use {', '.join(SHIPPED)} or the path of a .dl file")
    return Suite(path.name, path.resolve(), weights, time_limit)
