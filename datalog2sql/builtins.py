"""The signatures of the built-in functions, operators and aggregates. `functions` has their SQL."""

from .values import DATE, FLOAT, INT, PERIOD, STRING, TYPES, UNSIGNED

Signature = tuple[str, ...]  # The arguments' types, then the result's.

_WHOLE = (INT, UNSIGNED)
_NUMBERS = (*_WHOLE, FLOAT)
ORDERED = (*_NUMBERS, STRING, DATE)
_BITWISE = ("band", "bor", "bxor", "bshl", "bshr", "bshru", "land", "lor", "lxor")
OPERATORS = frozenset(("+", "-", "*", "/", "%", "^", *_BITWISE))


def _closed(arity: int, *types: str) -> list[Signature]:
    return [(each,) * (arity + 1) for each in types]


FUNCTIONS: dict[str, list[Signature]] = {
    "+": [*_closed(2, *_NUMBERS, STRING, PERIOD), (DATE, PERIOD, DATE), (PERIOD, DATE, DATE)],
    "-": [
        *_closed(2, *_NUMBERS, PERIOD),
        (DATE, PERIOD, DATE),
        (DATE, DATE, INT),
        *_closed(1, INT, FLOAT, PERIOD),
    ],
    "*": [*_closed(2, *_NUMBERS), (PERIOD, INT, PERIOD), (INT, PERIOD, PERIOD)],
    "/": _closed(2, *_NUMBERS),
    "%": _closed(2, *_WHOLE),
    "^": _closed(2, *_NUMBERS),
    **{name: _closed(2, *_WHOLE) for name in _BITWISE},
    "bnot": _closed(1, *_WHOLE),
    "lnot": _closed(1, *_WHOLE),
    "abs": _closed(1, INT, FLOAT),
    "min": _closed(2, *ORDERED),
    "max": _closed(2, *ORDERED),
    "exp": _closed(1, FLOAT),
    "log": _closed(1, FLOAT),
    "round": [(FLOAT, INT), (FLOAT, INT, FLOAT)],
    "cat": _closed(2, STRING),
    "strlen": [(STRING, INT)],
    "substr": [(STRING, INT, INT, STRING)],
    "lower": _closed(1, STRING),
    "upper": _closed(1, STRING),
    "trim": _closed(1, STRING),
    "replace": _closed(3, STRING),
    "capture": _closed(2, STRING),
    "rewrite": _closed(3, STRING),
    "to_string": [(each, STRING) for each in TYPES],
    "to_number": [(each, INT) for each in (*_NUMBERS, STRING)],
    "to_unsigned": [(each, UNSIGNED) for each in (*_NUMBERS, STRING)],
    "to_float": [(each, FLOAT) for each in (*_NUMBERS, STRING)],
    "to_date": [(STRING, DATE)],
    "to_period": [(STRING, PERIOD)],
    "date": [(INT, INT, INT, DATE)],
    "years": [(INT, PERIOD)],
    "months": [(INT, PERIOD), (PERIOD, INT)],
    "days": [(INT, PERIOD), (PERIOD, INT)],
    **{name: [(DATE, INT)] for name in ("year", "month", "day", "weekday")},
    "end_of_month": _closed(1, DATE),
    "end_of_year": _closed(1, DATE),
}
VARIADIC = ("cat", "min", "max")

AGGREGATES: dict[str, list[Signature]] = {
    "count": [(INT,)],
    "sum": _closed(1, *_NUMBERS),
    "min": _closed(1, *ORDERED),
    "max": _closed(1, *ORDERED),
    "mean": [(each, FLOAT) for each in _NUMBERS],
}

# Tests that are written like atoms. A program's own relation of the same name wins.
STRING_TESTS = ("contains", "match")

_OPPOSITE_PAIRS = {"=": "!=", "<": ">=", ">": "<=", "~": "!~", "contains": "!contains", "match": "!match"}
OPPOSITES = _OPPOSITE_PAIRS | {negative: positive for positive, negative in _OPPOSITE_PAIRS.items()}
