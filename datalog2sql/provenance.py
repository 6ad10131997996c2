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
from .query import interruptibly, quick_planning
from .sql import Sql
from .steps import Arm, Step
from .stratify import reachable
from .syntax import Rule
from .values import FLOAT
from .walk import positive

WEIGHT, PROBABILITY = "weight#", "probability#"


@dataclass(frozen=True)
class Measure:
    """How the weights of a rule's atoms combine, and which of two weights is better."""

    combine: type[exp.Expression]
    better: type[exp.Expression]
    best: str

    def of(self, rule: Rule, join: Join) -> Sql:
        # The compiler's own rules have no origin, and are no step of a proof.
        own = sql.constant(0.0 if self == SIZE and rule.origin is None else 1.0)
        weights = [join.values[key].sql for key in join.weights.values()]
        return reduce(lambda left, right: sql.binary(self.combine, left, right), weights, own)


SIZE = Measure(exp.Add, exp.LT, "min")  # The number of facts in the tree.
LIKELIHOOD = Measure(exp.Mul, exp.GT, "max")  # The product of its input rows' probabilities.


class Plan:
    """The SQL of one measure's tables. Each stratum is translated when it is first needed."""

    def __init__(self, core: Core, measure: Measure) -> None:
        self.core, self._measure = core, measure
        self.catalog = Catalog(core, prefix=f"proof {uuid4().hex[:8]} ")
        self._steps: dict[str, list[Step]] = {}

    def steps(self, stratum: Sequence[str]) -> list[Step]:
        first = stratum[0]
        if first not in self._steps:
            self._steps[first] = (
                self._recursive(stratum) if self.core.is_recursive(first) else [self._plain(first)]
            )
        return self._steps[first]

    def needs(self, rule: Rule) -> tuple[str, ...]:
        """The rule gives nothing if one of these tables is empty."""
        return tuple(self.catalog.tables[atom.relation] for atom in positive(rule.body))

    def _plain(self, relation: str) -> Step:
        rules, types = self.core.rules_of[relation], self.catalog.types(relation)
        table, keys, one = self.catalog.tables[relation], self.catalog.heading(relation), sql.constant(1.0)
        totals = {WEIGHT: self._measure.best}
        if source := self.core.sources.get(relation):
            chance = _probability(source.table, source.probability)
            arms = [Arm(sql.render(read_table(source, one if self._measure == SIZE else chance, chance)))]
            totals[PROBABILITY] = "max"
        elif self.core.has_facts(relation):
            arms = [
                Arm(sql.render(sql.select([exp.Star(), one], sql.subquery(list_facts(rules, types), "t2"))))
            ]
        else:
            arms = [self._arm(rule) for rule in rules]
        columns = [f"#{place}" for place in range(1, len(keys) + 1)]
        columns += [f"{total}(#{place})" for place, total in enumerate(totals.values(), len(keys) + 1)]
        nothing = sql.select([*or_marker([sql.null(each) for each in types]), one], where=[exp.false()])
        heading = sql.heading(table, [*keys, *totals])
        return Step(table, heading, tuple(arms), empty=sql.render(nothing), grouped=", ".join(columns))

    def _arm(self, rule: Rule) -> Arm:
        join = Join(rule.body, self.catalog.open, weight=WEIGHT, search_late=True)
        values = or_marker([join.column(arg) for arg in rule.head.args])
        return Arm(sql.render(join.select([*values, self._measure.of(rule, join)])), self.needs(rule))

    def _best(self, arms: Sequence[Sql], keys: Sequence[str]) -> exp.Select:
        """One row for each fact of the arms, with its best weight."""
        columns = [sql.column(key, "t0") for key in keys]
        weight = sql.named(sql.call(self._measure.best, sql.column(WEIGHT, "t0")), WEIGHT)
        rows = sql.subquery(sql.union_all(arms), "t0", [*keys, WEIGHT])
        return sql.select([*columns, weight], rows, group=columns)

    def _recursive(self, stratum: Sequence[str]) -> list[Step]:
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
        tables = [_whole(recursion.name, keys, sql.with_ctes(everything, [cte], recursive=True))]
        for relation in stratum:
            scan = recursion.scan(relation, "t1")
            values = or_marker([column.sql for column in scan.columns])
            rows = sql.select([*values, sql.column(WEIGHT, "t1")], scan.source, where=scan.conditions)
            tables.append(_whole(self.catalog.tables[relation], self.catalog.heading(relation), rows))
        return tables


class Weighted:
    """The tables of one plan on a connection. Each relation is computed when it is first needed."""

    def __init__(self, plan: Plan, connection: duckdb.DuckDBPyConnection) -> None:
        self.catalog = plan.catalog
        self._plan, self._connection = plan, connection
        self._created: set[str] = set()
        self._filled: set[str] = set()

    def require(self, relation: str) -> None:
        if self.catalog.tables[relation] in self._created:
            return
        core = self._plan.core
        needed = reachable(core.graph, [relation])
        steps = [
            step
            for stratum in core.strata
            if stratum[0] in needed
            for step in self._plan.steps(stratum)
            if step.table not in self._created
        ]

        def create(connection: duckdb.DuckDBPyConnection) -> None:
            for step in steps:
                step.create(connection, self._filled)
                self._created.add(step.table)

        length = sum(len(arm.sql) for step in steps for arm in step.arms)
        with quick_planning(self._connection, length, in_steps=True):
            interruptibly(create, self._connection)

    def may_apply(self, rule: Rule) -> bool:
        """For a rule of a relation that was required."""
        return self._filled.issuperset(self._plan.needs(rule))

    def fetch(self, query: Sql) -> list[tuple[Any, ...]]:
        return self._connection.execute(sql.render(query)).fetchall()

    def drop(self) -> None:
        for name in self._created:
            self._connection.execute(f"DROP TABLE IF EXISTS {sql.render(sql.name(name))}")
        self._created, self._filled = set(), set()


def _whole(table: str, keys: Sequence[str], query: Sql) -> Step:
    return Step(table, sql.heading(table, [*keys, WEIGHT]), (Arm(sql.render(query)),))


def _probability(table: str, column: str | None) -> Sql:
    if column is None:
        return sql.constant(1.0)
    value = sql.call("coalesce", as_float(sql.column(column, "t1")), sql.constant(1.0))
    valid = exp.Between(this=value, low=sql.constant(0), high=sql.constant(1))
    return sql.case(valid, value, sql.fail(f"table {table} has a {column} that is not between 0 and 1"))
