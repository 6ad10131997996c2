"""What programs mean. Each case is a program and the rows of its relation `r`."""

from datetime import date, timedelta

import duckdb
import pytest
from contractdb.datalog2sql import DatalogError, Period, evaluate, parse, translate
from contractdb.datalog2sql.syntax import Atom, Const, Program, Rule
from hypothesis import given, settings
from hypothesis import strategies as st


@pytest.fixture(scope="module")
def rows():
    with duckdb.connect(config={"threads": 1}) as connection:
        yield lambda program: evaluate(program, connection, outputs=["r"])["r"]


VALUES = {
    "1 + 2 * 3 - 4": 3,
    "10 - 3 - 2": 5,
    "10 - (3 - 2)": 9,
    "1 - -1": 2,
    "-7 / 2": -3,
    "-7 % 2": -1,
    "2 ^ 3 ^ 2": 512,
    "-2 ^ 2": -4,
    "(-2) ^ 63": -(2**63),
    "3 ^ 39": 3**39,
    "2 ^ -1": 0,
    "0 ^ 0": 1,
    "2147483647 + 1": 2**31,
    "min(2147483647, 2147483647) * 2": 2**32 - 2,
    "-9223372036854775808": -(2**63),
    "0xFF + 0b11 + 010": 268,
    "12 band 10 bor 1 bxor 2": 11,
    "1 bshl 40": 2**40,
    "-3 bshl 2": -12,
    "-8 bshr 1": -4,
    "-1 bshru 60": 15,
    "bnot 5": -6,
    "(2 land 3) + (0 lor 0) + (2 lxor 3) + lnot 0": 2,
    "0u + 18446744073709551615": 2**64 - 1,
    "7u / 2 + to_unsigned(1)": 4,
    "bnot 0u": 2**64 - 1,
    "2u ^ 63": 2**63,
    "7 / 2.0": 3.5,
    "0.1 + 0.2": 0.1 + 0.2,
    "1e3 + 2.5e-1": 1000.25,
    "to_float(7 / 2)": 3.0,
    "4.0 ^ 0.5": 2.0,
    "log(exp(2))": 2.0,
    "round(-2.5)": -3,
    "round(2.345, 1)": 2.3,
    "abs(-3) + max(1, 5, 2) + min(7, 6)": 14,
    "to_number(-2.9)": -2,
    'to_number("-12") + to_number("0x10")': 4,
    'to_float("1e2")': 100.0,
    "to_string(1.5)": "1.500000",
    'cat("a", "b", to_string(3)) + "!"': "ab3!",
    'strlen("né")': 2,
    'substr("hello", 1, 3)': "ell",
    'substr("hello", 3, -1)': "lo",
    'cat(substr("hi", 5, 1), substr("hi", -1, 2))': "",
    'upper(trim(" a ")) + lower("B")': "Ab",
    'replace("a.b.", ".", "")': "ab",
    'max("B", "a")': "a",
    r'"\t\"\\ \d"': '\t"\\ \\d',
    r'capture(`(\d+) (days)`, "in 30 days")': "30",
    r'rewrite(`(\w)-(\w)`, "a-b c-d", "\\2\\1")': "ba dc",
    r'to_number(capture(`(\d+)`, rewrite(`,`, "of 1,200", "")))': 1200,
    "date(2000, 5, 22) + years(2)": date(2002, 5, 22),
    "months(1) + date(2000, 1, 31)": date(2000, 2, 29),
    "date(2000, 3, 31) - months(1)": date(2000, 2, 29),
    "date(2000, 1, 30) + (months(1) + days(2))": date(2000, 3, 2),
    "date(2001, 1, 1) - date(2000, 1, 1)": 366,
    "end_of_month(date(2100, 2, 1))": date(2100, 2, 28),
    "end_of_year(date(2000, 2, 1))": date(2000, 12, 31),
    'year(to_date("2024-02-29")) + month(date(1, 2, 3)) + day(date(1, 2, 3))': 2029,
    "weekday(date(2024, 3, 3))": 7,
    "3 * (years(1) - days(2)) * 2": Period(72, -12),
    "-months(2)": Period(-2, 0),
    'months(to_period("P1Y2M")) * 100 + days(to_period("P2W1D"))': 1415,
    "to_string(date(987, 6, 5))": "0987-06-05",
    "as(1, number)": 1,
}


@pytest.mark.parametrize("term", VALUES)
def test_value(term, rows):
    ((found,),) = rows(f"r({term}).")
    assert (found, type(found)) == (VALUES[term], type(VALUES[term]))


@pytest.mark.parametrize(
    "term",
    [
        *("1 / (1 - 1)", "1 % (1 - 1)", "1.0 / (1 - 1)", "0 ^ -1", "(-1.0) ^ 0.5", "log(0)", "log(-1)"),
        *(
            "date(2001, 2, 29)",
            "date(2001, 13, 1)",
            'capture(`(x)`, "y")',
            'to_number("1.5")',
            'to_float("nan")',
        ),
        *('to_date("2001-2-3")', 'to_date("2001-02-30")', 'to_period("P")', 'to_period("2 years")'),
        'strlen(capture(`(x)`, "y"))',
        "min(1, 1 / (1 - 1))",
    ],
)
def test_a_term_without_a_value_fails_the_body(term, rows):
    assert rows(f"r({term}).") == []
    assert rows(f"r(1) :- !({term} = {term}). r(2) :- ({term} = {term} ; true).") == [(2,)]


@pytest.mark.parametrize(
    "term",
    [
        *("9223372036854775807 + 1", "2 ^ 63", "1 bshl 63", "0u - 1", "-(-9223372036854775807 - 1)"),
        *("1e308 * 10", "exp(1000)", "round(1e30)", 'to_number("99999999999999999999")'),
        *("date(9999, 12, 31) + days(1)", "date(2000, 1, 1) + years(9999999999)"),
        "sum X : { X = 9223372036854775807 ; X = 1 }",
    ],
)
def test_overflow_is_an_error(term, rows):
    with pytest.raises(DatalogError, match=r"^overflow"):
        rows(f"r({term}).")


SALES = 's("a", 1, 10). s("a", 2, 10). s("a", 3, 5). s("b", 1, 7). k("a"). k("b"). k("c"). '
PROGRAMS = {
    "the paper's syntax": ('decl r(Int, String). decl e(Int). r(A, "x") :- e(A). e(1).', [(1, "x")]),
    "no rules": (".decl r(x: Int)", []),
    "several heads": ("a(X), b(X + 1) :- X = 1. r(X, Y) :- a(X), b(Y).", [(1, 2)]),
    "no columns": (".decl no() yes(). r() :- yes(), !no().", [()]),
    "true and false": ("r(1) :- true. r(2) :- false. r(3) :- !false.", [(1,), (3,)]),
    "case matters": ("a(1). A(2). r(x, X) :- a(x), A(X).", [(1, 2)]),
    "question marks": ("a?(1). r(?x) :- a?(?x).", [(1,)]),
    "any word is a name": (
        ".decl date(end: Int, count: Int, min: Int) .decl sum, not, decl, inline(select: Int)\n"
        "date(1, 2, 3). sum(4). inline(5). decl(6).\n"
        "r(end, count, min, max) :- date(end, count, min), sum(max).",
        [(1, 2, 3, 4)],
    ),
    "a relation named contains": ("contains(1, 2). r(X) :- contains(X, _).", [(1,)]),
    "string tests": (
        't("abc"). t("b"). t("xy"). r(T) :- t(T), contains("b", T), !match("b", T), match("a.*", T).',
        [("abc",)],
    ),
    "a pattern from the data": ('p("a+"). p("b"). r(P) :- p(P), match(P, "aa").', [("a+",)]),
    "spliced groups do not capture": (
        '.pattern unit = `(day|month)` `s?`\nr(capture(`{unit} x{1,2}([({}]\\pL)`, "days xx{é")).',
        [("{é",)],
    ),
    "a pattern by its name": (
        '.pattern p = `^a(.)` t("ab"). t("ba"). r(capture(p, T)) :- t(T), T ~ p.',
        [("b",)],
    ),
    "types": (
        ".type A <: number .type B = A .type C = A | B .type Old .number_type N .type Date <: symbol\n"
        '.decl r(c: C, o: Old, n: N, d: Date, f: float) r(as(1, A), "x", 2, "today", 1 / 2).',
        [(1, "x", 2, "today", 0.5)],
    ),
    "hints are ignored": (
        '.pragma "legacy" .decl a(x: number) brie inline\na(1). r(x) :- a(x), a(x). .plan 0:(2,1), 1:(1,2)',
        [(1,)],
    ),
    "eqrel": (".decl r(a: Int, b: Int) eqrel r(1, 2).", [(1, 1), (1, 2), (2, 1), (2, 2)]),
    "integers among floats": ("r(1). r(0.5).", [(0.5,), (1.0,)]),
    "a month is not 30 days": (
        "r(months(1)). r(days(30)). r(P) :- P = months(2), P = days(60).",
        [((0, 30),), ((1, 0),)],
    ),
    "periods in recursion": (
        "r(days(30)). r(P + months(1)) :- r(P), months(P) < 1.",
        [((0, 30),), ((1, 30),)],
    ),
    "a guarded division": ("n(0). n(2). r(10 / X) :- n(X), X != 0, 10 / X > 1.", [(5,)]),
    "a ; that binds": ("r(X, Y) :- (X = 1 ; X = 2), (Y = X ; Y = 0, X > 1).", [(1, 1), (2, 0), (2, 2)]),
    "negated brackets": (
        "n(1). n(2). n(3). m(2). r(X) :- n(X), !(m(X) ; X > 1, !m(X)).",
        [(1,)],
    ),
    "equal values are each summed": (
        SALES + "r(K, N) :- k(K), N = sum V : s(K, _, V).",
        [("a", 25), ("b", 7), ("c", 0)],
    ),
    "count of nothing is 0": (SALES + "r(K, count : s(K, _, _)) :- k(K).", [("a", 3), ("b", 1), ("c", 0)]),
    "min of nothing fails": (SALES + "r(K, M) :- k(K), M = min V : s(K, _, V).", [("a", 5), ("b", 7)]),
    "max of nothing fails": (SALES + 'r(M) :- M = max V : s("z", _, V).', []),
    "mean": (SALES + "r(mean V : s(_, 1, V)).", [(8.5,)]),
    "all witnesses": (SALES + "r(K, I) :- k(K), 10 = max V : s(K, I, V).", [("a", 1), ("a", 2)]),
    "a witness groups another": (
        SALES + "r(K, N) :- N = count : s(K, _, _), M = min V : s(K, _, V).",
        [("a", 3)],
    ),
    "locals are apart": (SALES + "r(A, B) :- A = min V : s(K, I, V), B = max V : s(K, I, V).", [(5, 10)]),
    "the target hides an outer variable": ("a(1). b(2). b(3). r(X, Y) :- a(X), Y = sum X : b(X).", [(1, 5)]),
    "the result hides the target": ("b(2). b(3). r(X) :- X = max X : b(X).", [(3,)]),
    "an outer variable in the target": ("a(10). b(2). b(3). r(Y) :- a(X), Y = sum X * Z : b(Z).", [(50,)]),
    "a rank": ("a(5). a(7). a(9). r(X, N) :- a(X), N = count : { a(Y), Y < X }.", [(5, 0), (7, 1), (9, 2)]),
    "nested": (SALES + "r(M) :- M = max N : { k(K), N = count : s(K, _, _) }.", [(3,)]),
    "nested, comparing with the top": (
        "a(1). a(2). a(3). r(X, N) :- a(X), N = sum M : { a(Y), M = count : { a(Z), Z < X, Z < Y } }.",
        [(1, 0), (2, 2), (3, 3)],
    ),
    "a witness through two": (SALES + "r(I) :- 7 = max M : { k(K), M = min V : s(K, I, V) }.", [(1,)]),
    "both branches count once": ("a(1). a(2). b(2). b(3). r(count : { a(X) ; b(X) }).", [(3,)]),
    "a branch that only tests": ("a(1). a(2). a(3). b(1). r(count : { a(X), (b(X) ; X > 2) }).", [(2,)]),
    "aggregates in arithmetic": ("a(1). a(4). r(max X : a(X) - min (X + 1) : a(X) + min(0, 1)).", [(2,)]),
    "extreme dates and strings": (
        'd(date(2001, 1, 1), "b"). d(date(1999, 1, 1), "a"). r(min D : d(D, _), max S : d(_, S)).',
        [(date(1999, 1, 1), "b")],
    ),
    "grouped by a period": ("p(days(30), 1). p(months(1), 2). r(N) :- p(P, _), N = count : p(P, _).", [(1,)]),
    "an aggregate in recursion": (
        "a(1). a(5). a(8). r(0). r(Y) :- r(X), Y = min Z : { a(Z), Z > X }.",
        [(0,), (1,), (5,), (8,)],
    ),
    "a long chain": ("n(0). n(X + 1) :- n(X), X < 1000. r(count : n(_)).", [(1001,)]),
    "demand never passes through arithmetic": (
        "f(0, 1). f(N + 1, F * (N + 1)) :- f(N, F), N < 15. r(F) :- f(5, F).",
        [(120,)],
    ),
    "a chain of reused variables": (
        "a(1). r(X40) :- a(X0), " + ", ".join(f"X{n + 1} = X{n} + X{n}" for n in range(40)) + ".",
        [(2**40,)],
    ),
    "many rules": (
        "a(0). " + "".join(f"r(X + {n}) :- a(X). " for n in range(100)),
        [(n,) for n in range(100)],
    ),
}


@pytest.mark.parametrize("title", PROGRAMS)
def test_program(title, rows):
    program, expected = PROGRAMS[title]
    assert rows(program) == expected


@pytest.mark.parametrize("title", PROGRAMS)
def test_a_printed_program_reads_back(title):
    program = parse(PROGRAMS[title][0])
    assert parse(str(program)) == program


def facts(relation, rows):
    return Program(rules=tuple(Rule(Atom(relation, tuple(map(Const, row)))) for row in rows))


HOSTILE = ["'); DROP TABLE t; --", "\\'", '"', "\0", "a\nb", "__SENTINEL_LB__", "$1 ? {x}", "/*"]
texts = st.text(st.characters(codec="utf-8")) | st.sampled_from(HOSTILE)
periods = st.builds(Period, st.integers(-3000, 3000), st.integers(-3000, 3000))
floats = st.floats(allow_nan=False, allow_infinity=False)


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(texts, st.integers(-(2**63), 2**63 - 1), floats, st.dates(), periods),
        min_size=1,
        max_size=20,
    )
)
def test_any_value_comes_back_as_it_went_in(rows, stated):
    assert rows(facts("r", stated)) == sorted(set(stated))


@pytest.mark.parametrize("name", HOSTILE)
def test_any_name_stays_a_name(name):
    stated = [(text,) for text in HOSTILE]
    assert evaluate(facts(name, stated)) == {name: sorted(stated)}


@settings(max_examples=20)
@given(st.lists(periods, min_size=1, unique=True))
def test_a_period_is_written_alike_in_sql_and_python(rows, stated):
    program = facts("p", [(each,) for each in stated]) + parse(
        "r(P, T) :- p(P), T = to_string(P), P = to_period(T)."
    )
    assert rows(program) == sorted((each, str(each)) for each in stated)
    assert [Period.fromisoformat(str(each)) for each in stated] == stated


@settings(max_examples=20)
@given(st.dates(date(1900, 1, 1), date(2200, 1, 1)), st.integers(-500, 500), st.integers(-500, 500))
def test_months_are_added_first_and_clamp(rows, start, months, days):
    year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
    last = date(year + (month == 11), (month + 1) % 12 + 1, 1) - timedelta(1)
    expected = last.replace(day=min(start.day, last.day)) + timedelta(days)
    assert rows(facts("p", [(start, Period(months, days))]) + parse("r(D + P) :- p(D, P).")) == [(expected,)]


def test_alternative_tests_and_reused_values_are_not_repeated():
    sql = translate(
        't("a"). r(W) :- t(T), W = rewrite(`a`, T, "b"), (W ~ `b` ; W ~ `c`), (W !~ `d` ; W = "e").'
    ).sql
    assert sql.count("regexp_replace") == 1
