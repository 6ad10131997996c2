"""The SQL of relations without rules: tables, facts and empty ones."""

import json
from collections.abc import Sequence

from sqlglot import exp

from . import sql
from .sql import Sql, binary, call
from .syntax import Const, Rule
from .tables import Source
from .values import FLOAT, PERIOD, STRING, Row, Value

_LONGEST_VALUES = 12  # DuckDB reads a longer list of facts much faster from one JSON string a column.


def or_marker(columns: Sequence[Sql]) -> list[Sql]:
    """SQL has no rows without columns, so a relation without columns has the one row `true` if it holds."""
    return list(columns) or [exp.true()]


def empty(types: Sequence[str]) -> exp.Select:
    return sql.select(or_marker([sql.null(each) for each in types]), where=[exp.false()])


def read_table(source: Source, *extra: Sql) -> exp.Select:
    """The rows without a NULL. They may hold duplicates."""
    width = max((column + 1 for column in source.columns if isinstance(column, int)), default=0)
    by_position = [f"c{number}" for number in range(1, width + 1)]
    if width and isinstance(source.columns[0], str):
        by_position[0] = source.columns[0]
    stored = [
        sql.column(each if isinstance(each, str) else by_position[each], "t1") for each in source.columns
    ]
    values = [_read(column, kind, source.table) for column, kind in zip(stored, source.types, strict=True)]
    table = sql.table(source.table, "t1", columns=by_position)
    return sql.select([*or_marker(values), *extra], table, where=[sql.not_null(column) for column in stored])


def as_float(column: Sql) -> Sql:
    """Through text, a 32-bit 0.9 becomes 0.9 and not 0.89999998."""
    return sql.cast(sql.cast(column, STRING), FLOAT)


def _read(column: Sql, kind: str, table: str) -> Sql:
    if kind != PERIOD:
        return as_float(column) if kind == FLOAT else sql.cast(column, kind)
    months = binary(exp.Add, binary(exp.Mul, call("year", column), 12), call("month", column))
    has_time = sql.any_of(
        [binary(exp.NEQ, call(unit, column), 0) for unit in ("hour", "minute", "microsecond")]
    )
    refusal = sql.fail(f"table {table} has an INTERVAL with a time of day, but a Period is months and days")
    return sql.period(months, sql.case(has_time, refusal, call("day", column)))


def fact_row(fact: Rule) -> Row:
    return tuple(arg.value for arg in fact.head.args if isinstance(arg, Const))


def list_facts(facts: Sequence[Rule], types: Sequence[str]) -> exp.Select:
    rows = list(dict.fromkeys(map(fact_row, facts)))
    if len(rows) == 1:
        return sql.select(or_marker([sql.wide(sql.constant(value)) for value in rows[0]]))
    if len(rows) > _LONGEST_VALUES:
        return sql.select(
            [
                call("unnest", json_list(values, kind))
                for values, kind in zip(zip(*rows, strict=True), types, strict=True)
            ]
        )
    tuples = [[sql.constant(value) for value in row] for row in rows]
    tuples[0] = [sql.wide(value) for value in tuples[0]]
    values = exp.Values(
        expressions=[exp.Tuple(expressions=each) for each in tuples], alias=sql.table_alias("t1")
    )
    return sql.select([exp.Star()], values)


def json_list(values: Sequence[Value], kind: str) -> Sql:
    plain = [{"months": each[0], "days": each[1]} if isinstance(each, tuple) else each for each in values]
    text = json.dumps(plain, default=str, ensure_ascii=False, separators=(",", ":"))
    return sql.cast(sql.cast(text, "JSON"), f"{sql.SQL_TYPES[kind]}[]")
