"""Translate one rule body into a FROM and a WHERE clause.

Atoms become joins, negations anti joins, and aggregates joins with grouped subqueries. No subquery is
correlated: DuckDB plans those several times more slowly.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from sqlglot import exp

from . import sql
from .binding import assignment, bound_by, needs, schedule
from .core import PARTITION_KEY
from .diagnostics import DatalogError, Diagnostic
from .functions import REPEATING, Typed, apply, compare, finite
from .sql import Sql
from .syntax import Aggregate, Atom, Body, Call, Const, Constraint, Disjunction, Literal, Negation, Term, Var
from .values import FLOAT, INT, type_of
from .walk import aggregate_in

MAX_TERM_SIZE = 20_000  # In nodes of SQL.
_CHEAP_TERM_SIZE = 24


@dataclass(frozen=True)
class Scan:
    """One reading of a relation under an alias."""

    alias: str
    source: Sql
    columns: Sequence[Typed]
    conditions: Sequence[Sql] = ()


# Opens an atom's relation under an alias. It also gets the atom's place in the rule's body, if it has one.
Opener = Callable[[Atom, str, int | None], Scan]


class Join:
    """The solutions of a body. `values` has each variable's SQL.

    With `weight`, that further column of each atom's table is kept too, and `weights` gives it.
    With `search_late`, patterns search only the texts that a join keeps. That needs true table sizes to plan.
    """

    def __init__(
        self,
        body: Body,
        opener: Opener,
        *,
        weight: str = "",
        search_late: bool = False,
        outer: "Join | None" = None,
        group: Sequence[str] = (),
    ) -> None:
        self.values: dict[str, Typed] = {}
        self._opener, self._search_late = opener, search_late
        self._numbers: Iterator[int] = outer._numbers if outer else count(1)
        self._source: Sql | None = None
        self._joins: list[exp.Join] = []
        self._where: list[Sql] = []
        self._weights: dict[int, str] = {}
        self._lookups: dict[str, Sql] = {}  # For a variable that was looked up by a key, that equation.
        self._domains: list[tuple[dict[str, Typed], Sql | None, list[exp.Join], list[Sql]]] = []
        if outer and group:
            self._add(outer._domain(group), [Var(name) for name in group])
        waiting = {place: literal for place, literal in enumerate(body) if isinstance(literal, Atom)}
        rest = schedule(body, group)[0][len(waiting) :]
        while waiting:
            place = self._next_atom(waiting, rest)
            atom = waiting.pop(place)
            scan = opener(atom, self._alias(), None if outer else place)
            self._add(scan, atom.args)
            if weight:
                self._weights[place] = f"{weight}{place}"
                self.values[self._weights[place]] = Typed(sql.column(weight, scan.alias), FLOAT)
        for number, literal in enumerate(rest, 1):
            self._literal(literal, rest[number:])

    @property
    def weights(self) -> dict[int, str]:
        """For each atom's place in the body, the key of its weight in `values`."""
        return dict(sorted(self._weights.items()))

    def select(
        self, columns: Sequence[Sql], *, where: Sequence[Sql] = (), group: Sequence[Sql] = ()
    ) -> exp.Select:
        return sql.select(columns, self._source, joins=self._joins, where=[*self._where, *where], group=group)

    def column(self, term: Term) -> Sql:
        return finite(self._term(term, self._where))

    def holds(self, tests: Body) -> Sql:
        return sql.all_of(self._tests(tests))

    def _alias(self) -> str:
        return f"t{next(self._numbers)}"

    def _next_atom(self, waiting: dict[int, Atom], rest: list[Literal]) -> int:
        """The place of the first atom that shares a variable with what is joined.

        Before settling for a cross product, equations are taken from `rest`, since one may give the link.
        """
        while self._source is not None:
            for place, atom in waiting.items():
                if any(name in self.values for name in needs(atom) - {PARTITION_KEY}):
                    return place
            ready = [each for each in rest if assignment(each, self.values) and not aggregate_in(each)]
            if not ready:
                break
            rest.remove(ready[0])
            self._literal(ready[0], [*rest, *waiting.values()])
        return next(iter(waiting))

    def _add(self, scan: Scan, args: Sequence[Term]) -> None:
        self._where += scan.conditions
        earlier = set(self.values)
        links = []
        lookup = self._lookup(scan, args) if self._search_late else None
        for arg, column in zip(args, scan.columns, strict=True):
            if isinstance(arg, Var) and arg.name in earlier:
                links.append(sql.equal(column.sql, self.values[arg.name].sql))
            elif isinstance(arg, Var) and arg.name not in self.values:
                self.values[arg.name] = column
                if lookup:
                    self._lookups[arg.name] = lookup
            elif isinstance(arg, (Var, Const)):
                self._where.append(sql.equal(column.sql, self._term(arg, []).sql))
        if self._source is None:
            self._source = scan.source
        else:
            self._joins.append(sql.join(scan.source, links))

    def _lookup(self, scan: Scan, args: Sequence[Term]) -> Sql | None:
        """The equation for an atom's first argument, if earlier atoms give its value."""
        for arg, column in zip(args, scan.columns, strict=True):
            if not isinstance(arg, Var) or arg.name not in self.values:
                break
            if arg.name != PARTITION_KEY:
                return sql.equal(column.sql, self.values[arg.name].sql)
        return None

    def _searched(self, term: Term, guards: list[Sql]) -> Typed:
        """A text for a pattern to search. One that was looked up is made to depend on both sides of its join.

        Otherwise DuckDB would search every row of the table, and only then find the few that are wanted.
        """
        value = self._term(term, guards)
        if isinstance(term, Var) and term.name in self._lookups:
            return Typed(sql.case(self._lookups[term.name], value.sql), value.type)
        return value

    def _join(self, source: Sql, conditions: Sequence[Sql], kind: str) -> None:
        if self._source is None:
            self._source = sql.subquery(sql.select([exp.true()]), self._alias())
        self._joins.append(sql.join(source, conditions, kind))

    def _literal(self, literal: Literal, later: Sequence[Literal]) -> None:
        if isinstance(literal, Negation):
            scan = self._opener(literal.atom, self._alias(), None)
            pairs = zip(literal.atom.args, scan.columns, strict=True)
            same = [
                sql.equal(each.sql, self._term(arg, []).sql)
                for arg, each in pairs
                if isinstance(arg, (Var, Const))
            ]
            self._join(scan.source, [*scan.conditions, *same], "ANTI")
        elif assigned := assignment(literal, self.values):
            name, term = assigned
            self._assign(name, self._hoisted(term), reused=name in needs(*later))
        else:
            if isinstance(literal, Constraint):
                literal = replace(
                    literal, left=self._hoisted(literal.left), right=self._hoisted(literal.right)
                )
            self._where += self._tests((literal,))

    def _assign(self, name: str, term: Term, *, reused: bool) -> None:
        """A variable stands for its SQL. If that is costly, a subquery computes it once for all its uses."""
        self.values[name] = self._term(term, self._where)
        if reused and isinstance(term, Call) and _is_costly(self.values[name].sql):
            alias = self._alias()
            names = [f"v{number}" for number in range(1, len(self.values) + 1)]
            columns = [sql.wide(value.sql) for value in self.values.values()]
            self._source, self._joins, self._where = sql.subquery(self.select(columns), alias, names), [], []
            self._lookups = {}
            for column, (variable, value) in zip(names, self.values.items(), strict=True):
                self.values[variable] = Typed(sql.column(column, alias), value.type)

    def _hoisted(self, term: Term) -> Term:
        """The term with a variable for each computed argument that its SQL would repeat."""
        if not isinstance(term, Call):
            return term
        args = [self._hoisted(arg) for arg in term.args]
        for number, arg in enumerate(args):
            if term.function in REPEATING and isinstance(arg, Call):
                name = f"#argument{len(self.values)}"
                self._assign(name, arg, reused=True)
                args[number] = Var(name)
        return replace(term, args=tuple(args))

    def _tests(self, tests: Body) -> list[Sql]:
        conditions: list[Sql] = []
        for test in tests:
            if isinstance(test, Disjunction):
                conditions.append(sql.any_of([self.holds(branch) for branch in test.branches]))
            else:
                assert isinstance(test, Constraint)
                read = self._searched if test.operator in ("~", "!~") else self._term
                left, right = read(test.left, conditions), self._term(test.right, conditions)
                conditions.append(compare(test.operator, left.sql, right.sql))
        return conditions

    def _term(self, term: Term, guards: list[Sql]) -> Typed:
        if isinstance(term, Var):
            return self.values[term.name]
        if isinstance(term, Const):
            return Typed(sql.constant(term.value), type_of(term.value))
        if isinstance(term, Aggregate):
            return self._aggregate(term)
        assert isinstance(term, Call)
        read = self._searched if term.function in ("capture", "rewrite") else self._term
        value = apply(term.function, [read(arg, guards) for arg in term.args], guards)
        if sum(1 for _ in value.sql.walk()) > MAX_TERM_SIZE:
            message = "this term is too large; name its parts with variables, outside any `;`"
            raise DatalogError(Diagnostic(message, term.position))
        return value

    def _aggregate(self, aggregate: Aggregate) -> Typed:
        self._domains.append((dict(self.values), self._source, list(self._joins), list(self._where)))
        group = aggregate.group or ()
        self_contained = bound_by(aggregate.body) >= set(group)
        inner = Join(aggregate.body, self._opener, outer=self, group=() if self_contained else group)
        total = inner._total(aggregate)
        keys = [sql.wide(inner.values[name].sql) for name in group]
        names = [f"g{number}" for number in range(1, len(group) + 1)]
        alias = self._alias()
        by_position = [sql.constant(number) for number in range(1, len(group) + 1)]
        grouped = sql.subquery(inner.select([*keys, finite(total)], group=by_position), alias, [*names, "v1"])
        same = [
            sql.equal(sql.column(key, alias), self.values[name].sql)
            for key, name in zip(names, group, strict=True)
        ]
        value = sql.column("v1", alias)
        if aggregate.function in ("count", "sum"):
            self._join(grouped, same, "LEFT")
            return Typed(sql.call("coalesce", value, sql.cast(0, total.type)), total.type)
        self._join(grouped, same, "")
        if not group:
            self._where.append(sql.not_null(value))
        return Typed(value, total.type)

    def _total(self, aggregate: Aggregate) -> Typed:
        if aggregate.target is None:
            return Typed(sql.call("count", exp.Star()), INT)
        target = self._term(aggregate.target, self._where)
        value = sql.wide(target.sql)
        if aggregate.function in ("min", "max"):
            return Typed(sql.call(aggregate.function, value), target.type)
        if target.type == FLOAT and not isinstance(value.unnest(), exp.Literal):
            # Floats are added in order, or the last digits would vary from run to run.
            value = exp.Order(this=value, expressions=[exp.Ordered(this=value, nulls_first=False)])
        if aggregate.function == "mean":
            return Typed(sql.call("avg", value), FLOAT)
        return Typed(sql.cast(sql.call("sum", value), target.type), target.type)

    def _domain(self, group: Sequence[str]) -> Scan:
        """The values that the group takes here, for an aggregate that only compares with them."""
        known, source, joins, where = next(each for each in self._domains if each[0].keys() >= set(group))
        values = [known[name] for name in group]
        query = sql.select(
            [sql.wide(each.sql) for each in values], source, joins=joins, where=where, distinct=True
        )
        alias = self._alias()
        names = [f"g{number}" for number in range(1, len(group) + 1)]
        columns = [
            Typed(sql.column(name, alias), each.type) for name, each in zip(names, values, strict=True)
        ]
        return Scan(alias, sql.subquery(query, alias, names), columns)


def _is_costly(value: Sql) -> bool:
    nodes = list(value.walk())
    searches = any(isinstance(node, exp.Anonymous) and node.name.startswith("regexp") for node in nodes)
    return searches or len(nodes) > _CHEAP_TERM_SIZE
