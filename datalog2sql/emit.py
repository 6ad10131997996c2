"""Translate a core program into one statement: a CTE for each relation, in the order of the strata.

The same queries are also given as steps, one statement each.
"""

from collections.abc import Iterator, Mapping, Sequence

from sqlglot import exp

from . import sql
from .core import Core
from .functions import Typed
from .joins import Join, Opener, Scan
from .leaves import empty, list_facts, or_marker, read_table
from .query import Output, Query
from .sql import Sql
from .steps import Arm, Step, Steps
from .syntax import Aggregate, Atom, Column, Rule
from .values import STRING
from .walk import atoms, descend, positive


class Catalog:
    """The SQL names of a program's relations and of their columns."""

    def __init__(self, core: Core, prefix: str = "") -> None:
        self.core = core
        self.names = sql.Names(source.table for source in core.sources.values())
        self.tables = {relation: self.names.new(prefix + relation) for relation in core.columns}
        self.columns = {relation: column_names(columns) for relation, columns in core.columns.items()}

    def types(self, relation: str) -> list[str]:
        return [column.type for column in self.core.columns[relation]]

    def heading(self, relation: str) -> list[str]:
        return self.columns[relation] or ["holds"]

    def open(self, atom: Atom, alias: str, place: int | None = None) -> Scan:
        pairs = zip(self.columns[atom.relation], self.types(atom.relation), strict=True)
        columns = [Typed(sql.column(name, alias), kind) for name, kind in pairs]
        return Scan(alias, sql.table(self.tables[atom.relation], alias), columns)


def column_names(columns: Sequence[Column]) -> list[str]:
    names = sql.Names()
    return [names.new(column.name or f"c{number}") for number, column in enumerate(columns, 1)]


class Slots:
    """Lays the rows of several relations out in one table, with NULL in the columns that a relation lacks."""

    def __init__(self, catalog: Catalog, relations: Sequence[str], reserved: Sequence[str]) -> None:
        names = sql.Names(reserved)
        slots: dict[tuple[str, str], int] = {}
        self.of: dict[str, list[int]] = {}
        for relation in relations:
            keys = zip(catalog.columns[relation], catalog.types(relation), strict=True)
            self.of[relation] = [slots.setdefault(key, len(slots)) for key in keys]
        self.names = [names.new(name) for name, _ in slots]
        self.types = [kind for _, kind in slots]

    def spread(self, relation: str, values: Sequence[Sql]) -> list[Sql]:
        filled = dict(zip(self.of[relation], values, strict=True))
        return [filled[slot] if slot in filled else sql.null(kind) for slot, kind in enumerate(self.types)]


class Recursion:
    """A recursive stratum as one CTE, evaluated semi-naively. With several relations, a tag tells them apart.

    Inside a recursive CTE its own name holds only the last round's new rows, and `recurring.name` all of
    them. A rule has one step for each recursive atom: that atom reads the new rows and the others read all.
    """

    def __init__(self, catalog: Catalog, stratum: Sequence[str], *, tagged: bool) -> None:
        self._catalog, self._stratum, self._tagged = catalog, stratum, tagged
        self._slots = Slots(catalog, stratum, ["relation"] * tagged)
        first = catalog.tables[stratum[0]]
        self.name = catalog.names.new(f"{first} stratum") if tagged else first
        self.heading = ["relation"] * tagged + self._slots.names
        self.types = [STRING] * tagged + self._slots.types

    def arms(self, *, recursive: bool, weight: str = "") -> Iterator[tuple[Rule, Join]]:
        for relation in self._stratum:
            for rule in self._catalog.core.rules_of[relation]:
                places = [
                    place
                    for place, literal in enumerate(rule.body)
                    if isinstance(literal, Atom) and literal.relation in self._slots.of
                ]
                if recursive == bool(places):
                    yield from (
                        (rule, Join(rule.body, self._opener(new), weight=weight)) for new in places or [-1]
                    )

    def row(self, rule: Rule, join: Join) -> list[Sql]:
        values = self._slots.spread(rule.head.relation, [join.column(arg) for arg in rule.head.args])
        return [sql.constant(rule.head.relation), *values] if self._tagged else values

    def scan(self, relation: str, alias: str, *, table: str | None = None, recurring: bool = False) -> Scan:
        slots = self._slots
        columns = [
            Typed(sql.column(slots.names[slot], alias), slots.types[slot]) for slot in slots.of[relation]
        ]
        tag = [sql.equal(sql.column("relation", alias), relation)] if self._tagged else []
        return Scan(alias, sql.table(table or self.name, alias, recurring=recurring), columns, tag)

    def _opener(self, new: int) -> Opener:
        def open_atom(atom: Atom, alias: str, place: int | None) -> Scan:
            if atom.relation not in self._slots.of:
                return self._catalog.open(atom, alias)
            return self.scan(atom.relation, alias, recurring=place != new)

        return open_atom


def emit(core: Core) -> Query:
    catalog = Catalog(core)
    counted = _counted(core)
    parts: list[tuple[exp.CTE, Step]] = []
    for stratum in core.strata:
        if core.is_recursive(stratum[0]):
            parts += _recursive(catalog, stratum)
        else:
            parts.append(_plain(catalog, stratum[0], distinct=stratum[0] in counted))
    result, outputs = _result(catalog)
    steps = Steps(tuple(step for _, step in parts), sql.render(result))
    recursive = any(map(core.is_recursive, core.columns))
    statement = sql.with_ctes(result, [cte for cte, _ in parts], recursive=recursive)
    sources = tuple(dict.fromkeys(core.sources.values()))
    return Query(sql.render(statement, pretty=True), outputs, sources, steps)


def _counted(core: Core) -> set[str]:
    """The relations in which a duplicate row would show. Any other table is read without DISTINCT."""
    totals = [each for each in descend(*core.rules) if isinstance(each, Aggregate)]
    sensitive = [each for each in totals if each.function not in ("min", "max")]
    return {atom.relation for atom in atoms(sensitive)} | set(core.outputs.values())


def _plain(catalog: Catalog, relation: str, *, distinct: bool) -> tuple[exp.CTE, Step]:
    core = catalog.core
    rules, types = core.rules_of[relation], catalog.types(relation)
    table, heading = catalog.tables[relation], catalog.heading(relation)
    if relation in core.sources:
        rows = read_table(core.sources[relation])
        return _whole(table, heading, sql.union([rows]) if distinct else rows)
    if not rules:
        return _whole(table, heading, empty(types))
    if core.has_facts(relation):
        return _whole(table, heading, list_facts(rules, types))
    arms = tuple(
        Arm(
            sql.render(_derive(catalog, rule, search_late=True)),
            tuple(catalog.tables[atom.relation] for atom in positive(rule.body)),
        )
        for rule in rules
    )
    step = Step(table, sql.heading(table, heading), arms, distinct=True, empty=sql.render(empty(types)))
    query = sql.union([_derive(catalog, rule) for rule in rules])
    return sql.cte(table, heading, query, materialized=True), step


def _derive(catalog: Catalog, rule: Rule, *, search_late: bool = False) -> exp.Select:
    join = Join(rule.body, catalog.open, search_late=search_late)
    return join.select(or_marker([join.column(arg) for arg in rule.head.args]))


def _whole(
    table: str, heading: Sequence[str], query: Sql, *, materialized: bool | None = True
) -> tuple[exp.CTE, Step]:
    """A query of which no part can be left out."""
    step = Step(table, sql.heading(table, heading), (Arm(sql.render(query)),))
    return sql.cte(table, heading, query, materialized=materialized), step


def _recursive(catalog: Catalog, stratum: Sequence[str]) -> list[tuple[exp.CTE, Step]]:
    tagged = len(stratum) > 1 or not catalog.columns[stratum[0]]
    recursion = Recursion(catalog, stratum, tagged=tagged)
    base, steps = (
        [join.select(recursion.row(rule, join)) for rule, join in recursion.arms(recursive=recursive)]
        for recursive in (False, True)
    )
    name, heading = recursion.name, recursion.heading
    cte = sql.cte(name, heading, sql.fixpoint(base or [empty(recursion.types)], steps), materialized=True)
    alone = sql.with_ctes(sql.select([exp.Star()], sql.table(name)), [cte], recursive=True)
    parts = [(cte, Step(name, sql.heading(name, heading), (Arm(sql.render(alone)),)))]
    for relation in stratum if tagged else ():
        scan = recursion.scan(relation, "t1")
        rows = sql.select(or_marker([each.sql for each in scan.columns]), scan.source, where=scan.conditions)
        parts.append(_whole(catalog.tables[relation], catalog.heading(relation), rows, materialized=None))
    return parts


def _result(catalog: Catalog) -> tuple[Sql, Mapping[str, Output]]:
    """The rows of all outputs, each after its relation's name."""
    wanted = catalog.core.outputs
    slots = Slots(catalog, list(wanted.values()), ["relation"])
    arms: list[Sql] = []
    outputs = {}
    for label, relation in wanted.items():
        scan = catalog.open(Atom(relation), "t1")
        row = [sql.constant(label), *slots.spread(relation, [each.sql for each in scan.columns])]
        if not arms:
            row = [
                sql.named(value, name) for value, name in zip(row, ["relation", *slots.names], strict=True)
            ]
        arms.append(sql.select(row, scan.source))
        columns = tuple(zip(catalog.columns[relation], catalog.types(relation), strict=True))
        outputs[label] = Output(columns, tuple(slot + 1 for slot in slots.of[relation]))
    result = sql.union_all(arms or [empty([STRING])])
    return result, outputs
