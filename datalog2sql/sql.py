"""Small constructors for sqlglot trees. sqlglot's own builders copy their arguments, which is slow."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache
from typing import TypeAlias

from sqlglot import exp

from .values import DATE, FLOAT, INT, PERIOD, STRING, UNSIGNED, Unsigned, Value

Sql: TypeAlias = exp.Expr
Operand: TypeAlias = Sql | int | str

SQL_TYPES = {
    INT: "BIGINT",
    UNSIGNED: "UBIGINT",
    FLOAT: "DOUBLE",
    STRING: "VARCHAR",
    DATE: "DATE",
    PERIOD: "STRUCT(months BIGINT, days BIGINT)",  # As INTERVALs, 30 days would equal 1 month.
}
_WIDEST_CHAIN = 32  # Longer chains of AND, OR and UNION are nested, to stay within DuckDB's depth limit.


def render(statement: Sql, *, pretty: bool = False) -> str:
    return statement.sql("duckdb", copy=False, pretty=pretty, max_text_width=110, normalize_functions=False)


class Names:
    """Hands out identifiers that differ even where case is ignored, as it is in SQL."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.lower() for name in taken}

    def new(self, wish: str) -> str:
        stem = "".join(each if each.isalnum() else "_" for each in wish) or "_"
        name, number = stem, 1
        while name.lower() in self._taken:
            number += 1
            name = f"{stem}_{number}"
        self._taken.add(name.lower())
        return name


# Values.


def constant(value: Value) -> Sql:
    if isinstance(value, str):
        return _string(value)
    if isinstance(value, Unsigned):
        return cast(int(value), UNSIGNED)
    if isinstance(value, (int, float)):
        # DuckDB reads 0.1 as a DECIMAL, and 0.1e0 as a DOUBLE.
        text = repr(value) + "e0" if isinstance(value, float) and "e" not in repr(value) else repr(value + 0)
        number = exp.Literal(this=text, is_string=False)
        return exp.Paren(this=number) if text.startswith("-") else number
    if isinstance(value, date):
        return cast(value.isoformat(), DATE)
    return period(*value)


def _string(text: str) -> Sql:
    if "\0" in text:
        first, *rest = text.split("\0")
        return call("concat", first, *(part for each in rest for part in (call("chr", 0), each)))
    # When it indents, sqlglot turns this marker into a line break, wherever it stands.
    before, marker, after = text.partition("__SENTINEL")
    if marker:
        return call("concat", before + "_", marker[1:] + after)
    return exp.Literal(this=text, is_string=True)


def is_integer_literal(node: Sql) -> bool:
    node = node.unnest()
    return isinstance(node, exp.Literal) and not node.is_string and "e" not in node.this


def wide(node: Sql) -> Sql:
    """A small integer literal has 32 bits unless it is cast."""
    return cast(node, INT) if is_integer_literal(node) else node


def operand(value: Operand) -> Sql:
    return constant(value) if isinstance(value, (int, str)) else value


@cache
def _data_type(name: str) -> exp.DataType:
    return exp.DataType.build(SQL_TYPES.get(name, name), dialect="duckdb")


def cast(value: Operand, type_name: str) -> Sql:
    return exp.Cast(this=operand(value), to=_data_type(type_name))


def try_cast(value: Sql, type_name: str) -> Sql:
    return exp.TryCast(this=value, to=_data_type(type_name))


def null(type_name: str) -> Sql:
    return cast(exp.Null(), type_name)


def period(months: Operand, days: Operand) -> Sql:
    parts = {"months": months, "days": days}
    return exp.Struct(
        expressions=[
            exp.PropertyEQ(this=name(key), expression=wide(operand(each))) for key, each in parts.items()
        ]
    )


def part(value: Sql, key: str) -> Sql:
    """The months or the days of a period."""
    if isinstance(value, exp.Struct):
        found: Sql = value.expressions[key == "days"].expression
        return found
    return call("struct_extract", value, key)


def interval(value: Sql) -> Sql:
    """A period as DuckDB's own type."""
    months, days = (call(f"to_{unit}", cast(part(value, unit), "INTEGER")) for unit in ("months", "days"))
    return binary(exp.Add, months, days)


# Operations.


def call(function: str, *args: Operand) -> Sql:
    return exp.Anonymous(this=function, expressions=[operand(each) for each in args])


def _tight(value: Operand) -> Sql:
    node = operand(value)
    return exp.Paren(this=node) if isinstance(node, (exp.Binary, exp.Not, exp.Neg, exp.BitwiseNot)) else node


def binary(kind: type[Sql], left: Operand, right: Operand) -> Sql:
    return kind(this=_tight(left), expression=_tight(right))


def unary(kind: type[Sql], value: Sql) -> Sql:
    return kind(this=_tight(value))


def equal(left: Operand, right: Operand) -> Sql:
    return binary(exp.EQ, left, right)


def not_null(value: Sql) -> Sql:
    return exp.Not(this=exp.Is(this=_tight(value), expression=exp.Null()))


def case(condition: Sql, then: Operand, otherwise: Operand | None = None) -> Sql:
    default = None if otherwise is None else operand(otherwise)
    return exp.Case(ifs=[exp.If(this=condition, true=operand(then))], default=default)


def fail(message: str) -> Sql:
    """Stops the statement. `Query.run` passes on what follows the prefix."""
    return call("error", f"datalog: {message}")


def all_of(conditions: Sequence[Sql]) -> Sql:
    return _connect(exp.And, conditions) if conditions else exp.true()


def any_of(conditions: Sequence[Sql]) -> Sql:
    return _connect(exp.Or, conditions) if conditions else exp.false()


def _connect(kind: type[Sql], conditions: Sequence[Sql]) -> Sql:
    if len(conditions) > _WIDEST_CHAIN:
        middle = len(conditions) // 2
        conditions = [_connect(kind, conditions[:middle]), _connect(kind, conditions[middle:])]
    result, *rest = [exp.Paren(this=each) if isinstance(each, exp.Connector) else each for each in conditions]
    for each in rest:
        result = kind(this=result, expression=each)
    return result


# Queries.


def name(text: str) -> exp.Identifier:
    """Names of the compiler's own, such as t1 and c2, need no quotes."""
    return exp.Identifier(this=text, quoted=not (text.isascii() and text[0].isalpha() and text[1:].isdigit()))


def column(column_name: str, alias: str | None = None) -> Sql:
    return exp.Column(this=name(column_name), table=name(alias) if alias else None)


def named(value: Sql, column_name: str) -> Sql:
    return exp.Alias(this=value, alias=name(column_name))


def table_alias(alias: str, columns: Iterable[str] = ()) -> exp.TableAlias:
    return exp.TableAlias(this=name(alias), columns=[name(each) for each in columns])


def heading(table_name: str, columns: Iterable[str]) -> str:
    """A table's name and its columns, as they stand before the AS of a CREATE TABLE."""
    return f"{render(name(table_name))}({', '.join(render(name(each)) for each in columns)})"


def table(
    table_name: str, alias: str | None = None, *, recurring: bool = False, columns: Iterable[str] = ()
) -> Sql:
    return exp.Table(
        this=name(table_name),
        db=exp.Identifier(this="recurring", quoted=False) if recurring else None,
        alias=table_alias(alias, columns) if alias else None,
    )


def subquery(query: Sql, alias: str | None = None, columns: Iterable[str] = ()) -> Sql:
    return exp.Subquery(this=query, alias=table_alias(alias, columns) if alias else None)


def join(source: Sql, conditions: Sequence[Sql], kind: str = "") -> exp.Join:
    """`kind` is empty, LEFT, SEMI or ANTI."""
    if not conditions and not kind:
        return exp.Join(this=source, kind="CROSS")
    side = kind if kind == "LEFT" else None
    return exp.Join(this=source, on=all_of(conditions), side=side, kind=None if side else kind or None)


def select(
    columns: Sequence[Sql],
    source: Sql | None = None,
    *,
    joins: Sequence[exp.Join] = (),
    where: Sequence[Sql] = (),
    group: Sequence[Sql] = (),
    distinct: bool = False,
) -> exp.Select:
    return exp.Select(
        expressions=list(columns),
        from_=exp.From(this=source) if source else None,
        joins=list(joins),
        where=exp.Where(this=all_of(where)) if where else None,
        group=exp.Group(expressions=list(group)) if group else None,
        distinct=exp.Distinct() if distinct else None,
    )


def union_all(queries: Sequence[Sql]) -> Sql:
    if len(queries) > _WIDEST_CHAIN:
        middle = len(queries) // 2
        queries = [subquery(union_all(queries[:middle])), subquery(union_all(queries[middle:]))]
    result = queries[0]
    for query in queries[1:]:
        result = exp.Union(this=result, expression=query, distinct=False)
    return result


def union(queries: Sequence[exp.Select]) -> Sql:
    """The distinct rows of all the queries. The last UNION removes the duplicates of all before it."""
    if len(queries) == 1:
        queries[0].set("distinct", exp.Distinct())
        return queries[0]
    return exp.Union(this=union_all(queries[:-1]), expression=queries[-1], distinct=True)


def fixpoint(base: Sequence[Sql], steps: Sequence[Sql]) -> Sql:
    """The body of a recursive CTE. Without the brackets DuckDB would take only the last step as recursive."""
    return exp.Union(this=subquery(union_all(base)), expression=subquery(union_all(steps)), distinct=True)


def cte(cte_name: str, columns: Iterable[str], query: Sql, *, materialized: bool | None = None) -> exp.CTE:
    return exp.CTE(this=query, alias=table_alias(cte_name, columns), materialized=materialized)


def with_ctes(query: Sql, ctes: Sequence[exp.CTE], *, recursive: bool) -> Sql:
    if ctes:
        query.set("with_", exp.With(expressions=list(ctes), recursive=recursive))
    return query


def create_temporary(table_name: str, query: Sql) -> Sql:
    temporary = exp.Properties(expressions=[exp.TemporaryProperty()])
    return exp.Create(
        this=table(table_name), kind="TABLE", expression=query, properties=temporary, replace=True
    )
