"""The SQL of the built-in functions and tests. `builtins` has their signatures.

A function that has no value for some arguments adds a guard: a condition without which the body fails. Its
SQL must not raise an error on such arguments, since DuckDB may evaluate it before the guard.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlglot import exp

from . import sql
from .builtins import FUNCTIONS
from .sql import Sql, binary, call, case, cast, part
from .values import DATE, FLOAT, INT, NUMERALS, PERIOD, PERIOD_PATTERN, STRING

_COMPARISONS = {"=": exp.EQ, "!=": exp.NEQ, "<": exp.LT, "<=": exp.LTE, ">": exp.GT, ">=": exp.GTE}
_ARITHMETIC = {"+": exp.Add, "-": exp.Sub, "*": exp.Mul, "band": exp.BitwiseAnd, "bor": exp.BitwiseOr}
_LOGIC = {"land": exp.And, "lor": exp.Or, "lxor": exp.NEQ}
# The SQL of these holds an argument more than once.
REPEATING = (
    "^",
    "bshru",
    "capture",
    "log",
    "substr",
    "to_date",
    "to_float",
    "to_number",
    "to_period",
    "to_string",
)
_SAME_IN_SQL = {
    **{name: name for name in ("abs", "exp", "lower", "upper", "trim", "replace", "year", "month", "day")},
    "min": "least",
    "max": "greatest",
    "bxor": "xor",
    "cat": "concat",
    "strlen": "length",
    "weekday": "isodow",
    "end_of_month": "last_day",
}


@dataclass(frozen=True)
class Typed:
    sql: Sql
    type: str


def compare(operator: str, left: Sql, right: Sql) -> Sql:
    if operator in _COMPARISONS:
        return binary(_COMPARISONS[operator], left, right)
    if operator.startswith("!"):
        return exp.Not(this=compare(operator[1:], left, right))
    if operator == "~":
        return call("regexp_matches", left, right)
    return call("regexp_full_match" if operator == "match" else "contains", right, left)


def finite(value: Typed) -> Sql:
    """The value as a column. Floats overflow to infinity without a word, so computed ones are checked."""
    if value.type != FLOAT or isinstance(value.sql.unnest(), (exp.Column, exp.Literal)):
        return sql.wide(value.sql)
    return case(call("isinf", value.sql), sql.fail("overflow: a result is too large for a Float"), value.sql)


def apply(function: str, args: Sequence[Typed], guards: list[Sql]) -> Typed:
    types = tuple(arg.type for arg in args)
    result = next(each[-1] for each in FUNCTIONS[function] if each[:-1] == types)
    values = [arg.sql for arg in args]
    if all(map(sql.is_integer_literal, values)):
        values[0] = sql.wide(values[0])
    if function in _SAME_IN_SQL:
        value = call(_SAME_IN_SQL[function], *values)
    elif function.startswith("to_"):
        value = _convert(values[0], types[0], result, guards)
    elif {DATE, PERIOD} & {*types, result}:
        value = _calendar(function, values, types, guards)
    elif result == STRING:
        value = _text(function, values, guards)
    else:
        value = _number(function, values, result, guards)
    return Typed(value, result)


def _defined(value: Sql, guards: list[Sql]) -> Sql:
    guards.append(sql.not_null(value))
    return value


def _number(function: str, values: list[Sql], result: str, guards: list[Sql]) -> Sql:
    match function, values:
        case "-", [value]:
            return binary(exp.Sub, 0, value)
        case _, [left, right] if function in _ARITHMETIC:
            return binary(_ARITHMETIC[function], left, right)
        case "/" | "%", [left, right]:
            if not isinstance(right, exp.Literal) or float(right.this) == 0:
                guards.append(binary(exp.NEQ, right, 0))
                right = call("nullif", right, 0)
            return binary(
                exp.Mod if function == "%" else exp.Div if result == FLOAT else exp.IntDiv, left, right
            )
        case "^", [base, exponent]:
            return _power(base, exponent, result, guards)
        case "log", [value]:
            return _defined(call("ln", case(binary(exp.GT, value, 0), value)), guards)
        case "round", [value]:
            return cast(call("round", value), INT)
        case "round", [value, digits]:
            return call("round", value, cast(digits, "INTEGER"))
        case "bnot", [value]:
            return sql.unary(exp.BitwiseNot, value)
        case "lnot", [value]:
            return cast(sql.equal(value, 0), result)
        case _, [left, right] if function in _LOGIC:
            return cast(binary(_LOGIC[function], binary(exp.NEQ, left, 0), binary(exp.NEQ, right, 0)), result)
    return _shift(function, values[0], values[1], result)


def _power(base: Sql, exponent: Sql, result: str, guards: list[Sql]) -> Sql:
    negative = binary(exp.LT, exponent, 0)
    rough = call(
        "pow",
        case(sql.any_of([binary(exp.NEQ, base, 0), exp.Not(this=exp.Paren(this=negative))]), base),
        exponent,
    )
    if result == FLOAT:
        guards.append(exp.Not(this=call("isnan", rough)))
        return rough
    # pow works in floats, which hold the square root of any 64-bit result exactly.
    root = cast(call("pow", base, binary(exp.IntDiv, exponent, 2)), result)
    odd = case(sql.equal(binary(exp.Mod, exponent, 2), 1), base, 1)
    guards.append(sql.not_null(rough))
    return case(
        negative, cast(call("trunc", rough), result), binary(exp.Mul, binary(exp.Mul, root, root), odd)
    )


def _shift(function: str, value: Sql, distance: Sql, result: str) -> Sql:
    distance = cast(binary(exp.BitwiseAnd, distance, 63), "HUGEINT")
    value = cast(value, "HUGEINT")
    if function == "bshl":
        return cast(
            binary(exp.Mul, value, binary(exp.BitwiseLeftShift, cast(1, "HUGEINT"), distance)), result
        )
    if function == "bshru":
        value = case(sql.equal(distance, 0), value, binary(exp.BitwiseAnd, value, 2**64 - 1))
    return cast(binary(exp.BitwiseRightShift, value, distance), result)


def _text(function: str, values: list[Sql], guards: list[Sql]) -> Sql:
    if function == "+":
        return call("concat", *values)
    if function == "rewrite":
        pattern, text, replacement = values
        return call("regexp_replace", text, pattern, replacement, "g")
    if function == "capture":
        pattern, text = values
        guards.append(call("regexp_matches", text, pattern))
        return call("regexp_extract", text, pattern, 1)
    # As in Soufflé, a start outside the text gives "", and a negative length gives all the rest.
    text, start, length = values
    longest = 2**31 - 1
    length = case(binary(exp.LT, length, 0), longest, call("least", length, longest))
    piece = call("substr", text, binary(exp.Add, call("least", start, longest), 1), length)
    return case(binary(exp.LT, start, 0), "", piece)


def _calendar(function: str, values: list[Sql], types: tuple[str, ...], guards: list[Sql]) -> Sql:
    if types in ((PERIOD, DATE), (INT, PERIOD)):
        values, types = values[::-1], types[::-1]
    first, last = values[0], values[-1]
    if function == "date":
        return _defined(exp.Try(this=call("make_date", *map(sql.wide, values))), guards)
    if function == "end_of_year":
        return call("make_date", call("year", first), 12, 31)
    if types == (INT,):
        months = {"years": binary(exp.Mul, first, 12), "months": first}.get(function)
        return sql.period(0, first) if months is None else sql.period(months, 0)
    if function in ("months", "days"):
        return part(first, function)
    operator = _ARITHMETIC[function]
    if types == (DATE, DATE):
        return binary(operator, first, last)
    if types == (DATE, PERIOD):
        return cast(binary(operator, first, sql.interval(last)), DATE)
    left = sql.period(0, 0) if len(values) == 1 else first
    right = last if types[-1] == PERIOD else sql.period(last, last)
    return sql.period(*(binary(operator, part(left, unit), part(right, unit)) for unit in ("months", "days")))


def _convert(value: Sql, source: str, result: str, guards: list[Sql]) -> Sql:
    if source == result:
        return value
    if result == STRING:
        if source == PERIOD:
            return _period_to_text(part(value, "months"), part(value, "days"))
        return call("printf", "%f", value) if source == FLOAT else cast(value, STRING)
    if source != STRING:
        return cast(call("trunc", value) if source == FLOAT else value, result)
    if result == PERIOD:
        return _text_to_period(value, guards)
    # DuckDB's casts are lenient: they read '1.5' as 2 and '2001-2-3 x' as a date.
    checked = case(call("regexp_full_match", value, NUMERALS[result]), value)
    if result == DATE:
        return _defined(sql.try_cast(checked, result), guards)
    guards.append(call("regexp_full_match", value, NUMERALS[result]))
    return cast(checked, result)


def _period_to_text(months: Sql, days: Sql) -> Sql:
    has_months = binary(exp.NEQ, months, 0)
    in_years = call("concat", binary(exp.IntDiv, months, 12), "Y")
    long_part = case(sql.equal(binary(exp.Mod, months, 12), 0), in_years, call("concat", months, "M"))
    shows_days = sql.any_of([binary(exp.NEQ, days, 0), sql.equal(months, 0)])
    return call("concat", "P", case(has_months, long_part), case(shows_days, call("concat", days, "D")))


def _text_to_period(text: Sql, guards: list[Sql]) -> Sql:
    guards += [call("regexp_full_match", text, PERIOD_PATTERN), binary(exp.NEQ, text, "P")]
    years, months, weeks, days = (
        call("coalesce", sql.try_cast(call("regexp_extract", text, f"(-?[0-9]{{1,9}}){unit}", 1), INT), 0)
        for unit in "YMWD"
    )
    return sql.period(
        binary(exp.Add, binary(exp.Mul, years, 12), months), binary(exp.Add, binary(exp.Mul, weeks, 7), days)
    )
