"""Evaluate a program into temporary tables in which each fact has the weight of its best proof.

The rules are taken as written, without the optimiser, so that proofs speak of the user's own rules.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any
from uuid import uuid4

import duckdb
from sqlglot import exp

from . import sql
from .core import Core
from .emit import Catalog, Recursion
from .joins import Join
from .leaves import as_float, empty, list_facts, or_marker, read_table
from .sql import Sql
from .stratify import reachable
from .syntax import Rule
from .values import FLOAT

WEIGHT, PROBABILITY = "weight#", "probability#"


@dataclass(frozen=True)
class Measure:
    """How the weights of a rule's atoms combine, and which of two weights is better."""

    combine: type[exp.Expression]
    better: type[exp.Expression]
    best: str

    def of(self, rule: Rule, join: Join) -> Sql:
        # The compiler's own rules have no origin, and are no step of a proof.
        own = sql.constant(0.0 if self is SIZE and rule.origin is None else 1.0)
        weights = [join.values[key].sql for key in join.weights.values()]
        return reduce(lambda left, right: sql.binary(self.combine, left, right), weights, own)


SIZE = Measure(exp.Add, exp.LT, "min")  # The number of facts in the tree.
LIKELIHOOD = Measure(exp.Mul, exp.GT, "max")  # The product of its input rows' probabilities.


class Weighted:
    """The tables of one measure. Each relation is computed when it is first needed."""

    def __init__(self, core: Core, connection: duckdb.DuckDBPyConnection, measure: Measure) -> None:
        self.catalog = Catalog(core, prefix=f"proof {uuid4().hex[:8]} ")
        self._core, self._connection, self._measure = core, connection, measure
        self._done: set[str] = set()
        self._created: list[str] = []

    def require(self, relation: str) -> None:
        if relation in self._done:
            return
        needed = reachable(self._core.graph, [relation]) - self._done
        for stratum in self._core.strata:
            if stratum[0] in needed:
                if self._core.is_recursive(stratum[0]):
                    self._recursive(stratum)
                else:
                    self._plain(stratum[0])
                self._done.update(stratum)

    def fetch(self, query: Sql) -> list[tuple[Any, ...]]:
        return self._connection.execute(sql.render(query)).fetchall()

    def drop(self) -> None:
        for name in self._created:
            self._connection.execute(
                sql.render(exp.Drop(tables=[sql.table(name)], kind="TABLE", exists=True))
            )
        self._created, self._done = [], set()

    def _create(self, name: str, query: Sql) -> None:
        self._connection.execute(sql.render(sql.create_temporary(name, query)))
        self._created.append(name)

    def _plain(self, relation: str) -> None:
        rules, types = self._core.rules_of[relation], self.catalog.types(relation)
        heading, one = self.catalog.heading(relation), sql.constant(1.0)
        if source := self._core.sources.get(relation):
            chance = _probability(source.table, source.probability)
            rows = read_table(source, one if self._measure is SIZE else chance, chance)
            query = self._best([rows], heading, extra=[PROBABILITY])
        elif not rules or self._core.has_facts(relation):
            rows = list_facts(rules, types) if rules else empty(types)
            query = self._best([sql.select([exp.Star(), one], sql.subquery(rows, "t2"))], heading)
        else:
            arms = []
            for rule in rules:
                join = Join(rule.body, self.catalog.open, weight=WEIGHT)
                values = or_marker([join.column(arg) for arg in rule.head.args])
                arms.append(join.select([*values, self._measure.of(rule, join)]))
            query = self._best(arms, heading)
        self._create(self.catalog.tables[relation], query)

    def _best(self, arms: Sequence[Sql], keys: Sequence[str], extra: Sequence[str] = ()) -> exp.Select:
        """One row for each fact of the arms, with its best weight."""
        columns = [sql.column(key, "t0") for key in keys]
        weight = sql.named(sql.call(self._measure.best, sql.column(WEIGHT, "t0")), WEIGHT)
        others = [sql.named(sql.call("max", sql.column(name, "t0")), name) for name in extra]
        rows = sql.subquery(sql.union_all(arms), "t0", [*keys, WEIGHT, *extra])
        return sql.select([*columns, weight, *others], rows, group=columns)

    def _recursive(self, stratum: Sequence[str]) -> None:
        """USING KEY keeps one row a fact. A round passes on only the facts that it found or improved."""
        recursion = Recursion(self.catalog, stratum, tagged=True)
        keys = recursion.heading
        base, steps = (
            [
                join.select([*recursion.row(rule, join), self._measure.of(rule, join)])
                for rule, join in recursion.arms(recursive=recursive, weight=WEIGHT)
            ]
            for recursive in (False, True)
        )
        found, known = sql.column(WEIGHT, "n1"), sql.column(WEIGHT, "k1")
        same = [sql.binary(exp.NullSafeEQ, sql.column(key, "n1"), sql.column(key, "k1")) for key in keys]
        improved = sql.select(
            [sql.column(name, "n1") for name in (*keys, WEIGHT)],
            sql.subquery(self._best(steps, keys), "n1"),
            joins=[sql.join(sql.table(recursion.name, "k1", recurring=True), same, "LEFT")],
            where=[
                sql.any_of(
                    [
                        exp.Is(this=known, expression=exp.Null()),
                        sql.binary(self._measure.better, found, known),
                    ]
                )
            ],
        )
        start = self._best(base or [empty([*recursion.types, FLOAT])], keys)
        cte = sql.cte(recursion.name, [*keys, WEIGHT], sql.fixpoint([start], [improved]))
        cte.set("key_expressions", [sql.column(key) for key in keys])
        everything = sql.select([exp.Star()], sql.table(recursion.name))
        self._create(recursion.name, sql.with_ctes(everything, [cte], recursive=True))
        for relation in stratum:
            scan = recursion.scan(relation, "t1")
            values = or_marker([column.sql for column in scan.columns])
            columns = [*map(sql.named, values, self.catalog.heading(relation)), sql.column(WEIGHT, "t1")]
            self._create(
                self.catalog.tables[relation], sql.select(columns, scan.source, where=scan.conditions)
            )


def _probability(table: str, column: str | None) -> Sql:
    if column is None:
        return sql.constant(1.0)
    value = sql.call("coalesce", as_float(sql.column(column, "t1")), sql.constant(1.0))
    valid = exp.Between(this=value, low=sql.constant(0), high=sql.constant(1))
    return sql.case(valid, value, sql.fail(f"table {table} has a {column} that is not between 0 and 1"))
