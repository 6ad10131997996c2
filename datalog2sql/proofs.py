"""Proofs and probabilities of derived facts.

SQL finds the size of every fact's smallest proof (see `provenance`). A tree is then read from the top down,
with one small query for each step.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import duckdb
from sqlglot import exp

from . import sql
from .diagnostics import DatalogError, suggestion
from .functions import Typed
from .joins import Join, Scan
from .leaves import fact_row
from .partition import Partition
from .printing import spell
from .provenance import LIKELIHOOD, PROBABILITY, SIZE, WEIGHT, Plan, Weighted
from .query import TIME_LIMIT, guarded, to_rows, to_value
from .sql import Sql
from .syntax import (
    Aggregate,
    Atom,
    Body,
    Call,
    Const,
    Constraint,
    Disjunction,
    Literal,
    Negation,
    Node,
    Program,
    Rule,
    Var,
    Wildcard,
)
from .tree import Proof
from .values import FLOAT, INT, UNSIGNED, Period, Row, Value, type_of
from .walk import N, aggregate_in, descend, rewrite

__all__ = ["Proof", "Prover", "prove"]

_TEXT_FUNCTIONS = (
    "capture",
    "rewrite",
    "cat",
    "lower",
    "upper",
    "trim",
    "replace",
    "substr",
    "strlen",
    "to_string",
)


@dataclass(frozen=True)
class _Goal:
    relation: str
    values: Row
    size: Value


@dataclass(frozen=True)
class _Step:
    rule: Rule
    bindings: dict[str, Value]
    premises: list[_Goal | Proof]


class Prover:
    """Evaluates a program once and proves any number of its facts. `close` drops its temporary tables.

    With a `partition`, the connection must hold just one, and facts have no partition column.
    """

    def __init__(
        self,
        program: Program | str,
        connection: duckdb.DuckDBPyConnection,
        partition: Partition | None = None,
        *,
        time_limit: float | None = TIME_LIMIT,
    ) -> None:
        self._begin(_plan(program, connection, partition), connection, partition, time_limit)

    def _begin(
        self,
        plan: Plan,
        connection: duckdb.DuckDBPyConnection,
        partition: Partition | None,
        time_limit: float | None,
    ) -> None:
        self._core = plan.core
        self._sizes = Weighted(plan, connection)
        self._likelihoods = Weighted(Plan(plan.core, LIKELIHOOD), connection)
        self._guarded = partial(guarded, connection, time_limit)
        self._proved: dict[_Goal, Proof] = {}
        self._stated: dict[str, dict[Row, Rule]] = {}
        if partition is not None:
            keys = sql.select([sql.column(partition.column)], sql.table(partition.table), distinct=True)
            with self._guarded():
                several = len(self._sizes.fetch(keys)) > 1
            if several:
                raise DatalogError(f"a proof needs tables with one {partition.column} only")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._sizes.drop()
        self._likelihoods.drop()
        self._proved.clear()

    def facts(self, relation: str) -> list[Row]:
        """All of a relation's rows, sorted."""
        with self._guarded():
            scan = self._open(self._sizes, relation)
            fetched = self._sizes.fetch(sql.select([exp.Star()], scan.source))
        return to_rows(fetched, range(len(scan.columns)), [column.type for column in scan.columns])

    def probability(self, relation: str, values: Sequence[Value]) -> float | None:
        """The probability of the fact's most probable proof, or None if it has no proof."""
        with self._guarded():
            return self._look_up(self._likelihoods, relation, self._row(relation, values), WEIGHT)

    def prove(self, relation: str, values: Sequence[Value]) -> Proof | None:
        """A proof tree with the fewest facts, or None if the fact does not hold."""
        row = self._row(relation, values)
        with self._guarded():
            size = self._look_up(self._sizes, relation, row, WEIGHT)
            return None if size is None else self._tree(_Goal(relation, row, size))

    def _tree(self, root: _Goal) -> Proof:
        """Depth first, with a stack of its own, since a proof may be deeper than Python's."""
        stack, begun = [root], dict[_Goal, _Step]()
        while stack:
            goal = stack[-1]
            if goal in self._proved:
                stack.pop()
            elif goal.relation in self._core.sources or self._core.has_facts(goal.relation):
                self._proved[goal] = self._base_fact(goal)
            elif goal in begun:
                self._proved[goal] = self._conclude(goal, begun[goal])
            else:
                begun[goal] = self._step(goal)
                stack += [each for each in begun[goal].premises if isinstance(each, _Goal)]
        return self._proved[root]

    def _types(self, relation: str) -> list[str]:
        if relation not in self._core.columns:
            raise DatalogError(f"unknown relation {relation}{suggestion(relation, self._core.columns)}")
        return self._sizes.catalog.types(relation)

    def _row(self, relation: str, values: Sequence[Value]) -> Row:
        types = self._types(relation)
        given = [type_of(value) for value in values]
        widened = ((INT, FLOAT), (INT, UNSIGNED))
        if len(given) != len(types) or any(
            a != b and (a, b) not in widened for a, b in zip(given, types, strict=True)
        ):
            raise DatalogError(f"{relation} takes ({', '.join(types)}), not ({', '.join(given)})")
        return tuple(Period(*each) if isinstance(each, tuple) else each for each in values)

    def _open(self, tables: Weighted, relation: str) -> Scan:
        self._types(relation)
        tables.require(relation)
        return tables.catalog.open(Atom(relation), "t1")

    def _look_up(self, tables: Weighted, relation: str, row: Row, column: str) -> float | None:
        scan = self._open(tables, relation)
        same = _equal([each.sql for each in scan.columns], row)
        fetched = tables.fetch(sql.select([sql.column(column, scan.alias)], scan.source, where=same))
        return float(fetched[0][0]) if fetched else None

    def _base_fact(self, goal: _Goal) -> Proof:
        name = goal.relation
        if name in self._core.sources:
            chance = self._look_up(self._sizes, name, goal.values, PROBABILITY)
            return Proof("input", _fact_text(name, goal.values), name, goal.values, probability=chance or 0.0)
        if name not in self._stated:
            self._stated[name] = {fact_row(fact): fact for fact in reversed(self._core.rules_of[name])}
        return Proof(
            "fact", _fact_text(name, goal.values), name, goal.values, self._stated[name][goal.values].origin
        )

    def _conclude(self, goal: _Goal, step: _Step) -> Proof:
        if any(isinstance(each, _Goal) and each not in self._proved for each in step.premises):
            raise DatalogError("the smallest proof is too large to find: it has more than 2^53 facts")
        children = [self._proved[each] if isinstance(each, _Goal) else each for each in step.premises]
        text = _fact_text(goal.relation, goal.values)
        if step.rule.origin is None:
            return replace(children[0], text=text, relation=goal.relation)
        bindings = {name: value for name, value in step.bindings.items() if "#" not in name}
        chance = math.prod(child.probability for child in children)
        return Proof(
            "rule",
            text,
            goal.relation,
            goal.values,
            step.rule.origin,
            bindings,
            tuple(children),
            probability=chance,
        )

    def _step(self, goal: _Goal) -> _Step:
        for rule in self._core.rules_of[goal.relation]:
            pairs = zip(rule.head.args, goal.values, strict=True)
            fits = all(arg.value == value for arg, value in pairs if isinstance(arg, Const))
            if fits and self._sizes.may_apply(rule) and (step := self._apply(rule, goal)):
                return step
        raise AssertionError(f"no rule gives {goal}")

    def _apply(self, rule: Rule, goal: _Goal) -> _Step | None:
        """The first solution of the rule's body that gives the goal at its smallest size."""
        body = tuple(_with_named_wildcards(literal, place) for place, literal in enumerate(rule.body))
        join = Join(body, self._sizes.catalog.open, weight=WEIGHT)
        branches = [branch for node in _choices(rule.body) for branch in node.branches]
        columns = [*join.values.values(), *(Typed(join.holds(branch), "") for branch in branches)]
        wanted = _equal([*map(join.column, rule.head.args), SIZE.of(rule, join)], (*goal.values, goal.size))
        query = join.select([exp.true(), *(each.sql for each in columns)], where=wanted)
        query.set("order", exp.Order(expressions=[exp.Var(this="ALL")]))
        fetched = self._sizes.fetch(query.limit(1, copy=False))
        if not fetched:
            return None
        found = (to_value(value, each.type) for value, each in zip(fetched[0][1:], columns, strict=True))
        bindings = {name: next(found) for name in join.values}
        held = {id(branch) for branch in branches if next(found)}
        premises: list[_Goal | Proof] = []
        for place, literal in enumerate(body):
            if isinstance(literal, Atom):
                row = tuple(arg.value for arg in _filled(literal, bindings).args if isinstance(arg, Const))
                premises.append(_Goal(literal.relation, row, bindings[join.weights[place]]))
            else:
                premises += _leaves((literal,), bindings, held)
        return _Step(rule, bindings, premises)


class PlannedProver(Prover):
    """A prover that checks and translates nothing. A connection can have one at a time for each plan."""

    def __init__(
        self,
        plan: Plan,
        connection: duckdb.DuckDBPyConnection,
        partition: Partition | None = None,
        *,
        time_limit: float | None = TIME_LIMIT,
    ) -> None:
        self._begin(plan, connection, partition, time_limit)


def whole_plan(program: Program, connection: duckdb.DuckDBPyConnection, partition: Partition | None) -> Plan:
    """For a `PlannedProver` on any connection with tables of the same columns. It can be pickled."""
    plan = _plan(program, connection, partition)
    for stratum in plan.core.strata:
        plan.steps(stratum)
    return plan


def _plan(program: Program | str, connection: duckdb.DuckDBPyConnection, partition: Partition | None) -> Plan:
    from .compiler import checked  # It loads the parser, which a stored plan does without.

    return Plan(checked(program, connection, (), partition), SIZE)


def prove(
    program: Program | str,
    connection: duckdb.DuckDBPyConnection,
    relation: str,
    values: Sequence[Value],
    partition: Partition | None = None,
) -> Proof | None:
    """A smallest proof of one fact. To prove several, keep a `Prover`."""
    with Prover(program, connection, partition) as prover:
        return prover.prove(relation, values)


def _equal(columns: Sequence[Sql], row: Row) -> list[Sql]:
    return [sql.equal(column, sql.constant(value)) for column, value in zip(columns, row, strict=True)]


def _with_named_wildcards(literal: Literal, place: int) -> Literal:
    if not isinstance(literal, Atom):
        return literal
    args = [Var(f"#{place}#{n}") if isinstance(arg, Wildcard) else arg for n, arg in enumerate(literal.args)]
    return replace(literal, args=tuple(args))


def _choices(body: Body) -> list[Disjunction]:
    return [node for node in descend(*body, into_aggregates=False) if isinstance(node, Disjunction)]


def _fact_text(relation: str, values: Sequence[Value | None]) -> str:
    return f"{relation}({', '.join('_' if value is None else spell(value) for value in values)})"


def _leaves(body: Body, bindings: Mapping[str, Value], held: set[int]) -> Iterator[Proof]:
    for literal in body:
        if isinstance(literal, Disjunction):
            yield from _leaves(next(each for each in literal.branches if id(each) in held), bindings, held)
        elif isinstance(literal, Negation):
            atom = _filled(literal.atom, bindings)
            values = tuple(arg.value if isinstance(arg, Const) else None for arg in atom.args)
            yield Proof("negation", f"!{atom}", atom.relation, values, literal=literal)
        elif isinstance(literal, Constraint) and (aggregate := aggregate_in(literal)):
            text = f"{_filled(literal.left, bindings)} = {_as_written(aggregate, bindings)}"
            yield Proof("aggregate", text, literal=literal)
        elif not _is_bookkeeping(literal):
            calls = [node.function for node in descend(literal) if isinstance(node, Call)]
            computes = any(function not in _TEXT_FUNCTIONS for function in calls)
            yield Proof("constraint", str(_filled(literal, bindings)), literal=literal, arithmetic=computes)


def _is_bookkeeping(literal: Node) -> bool:
    """Whether this only equates a value with a variable of the compiler's, and so would read `1 = 1`."""
    if not isinstance(literal, Constraint) or literal.operator != "=":
        return False
    sides = (literal.left, literal.right)
    generated = literal.position is None or any(isinstance(each, Var) and "#" in each.name for each in sides)
    return generated and not any(isinstance(each, Call) for each in sides)


def _as_written(aggregate: Aggregate, bindings: Mapping[str, Value]) -> Aggregate:
    group = {name.partition("#")[0]: bindings[name] for name in aggregate.group or ()}
    return _filled(aggregate.origin or aggregate, group)


def _filled(root: N, bindings: Mapping[str, Value]) -> N:
    def change(node: Node) -> Node:
        if isinstance(node, Var):
            return Const(bindings[node.name]) if node.name in bindings else Var(node.name.partition("#")[0])
        return node

    return rewrite(root, change)
