import re
import signal
import threading

import duckdb
import pytest
from contractdb.datalog2sql import DatalogError, evaluate, parse, parse_file, translate
from hypothesis import given, settings
from hypothesis import strategies as st

from .generated import generate
from .test_language import PROGRAMS, VALUES

# ▶ marks where the caret must point.
ERRORS = {
    "a(1 ▶2).": "unexpected '2'; expected ',' or ')'",
    "a(1▶)\nb(2).": "expected '.' or ','",
    "a(X) :- b(X)▶,": "the file ends here",
    'a(▶"x).': "string is not closed",
    "a(▶'x').": "double quotes",
    "a(1). ▶/* b(2).": "comment is not closed",
    "▶% Prolog's comment": "comments start with //",
    ".▶ouput a": "unknown directive .ouput; did you mean output?",
    "a(X) :- X ▶+ 1.": "expected an atom or a comparison",
    "a((1 ▶< 2)).": "expected a value",
    '@name("a") @▶name("b") a(1).': "already has a @name",
    ".type R = ▶[a: number]": "records are not supported",
    ".type T = A ▶{x: number} | B {}": "algebraic data types are not supported",
    "a(▶$).": "not supported",
    "▶.comp C { .decl a(x: number) }": "components are not supported",
    "▶.functor f(x: number): number": "functors are not supported",
    "a(▶@f(1)).": "functors are not supported",
    ".decl a(x: number) ▶choice-domain x": "choice-domain is not supported",
    "a(x) ▶<= a(y) :- x < y.": "subsumption is not supported",
    "▶#define N 3": "only #include",
    'a(▶ord("x")).': "ord is not supported",
    '.include ▶"absent.dl"': "cannot find absent.dl",
    "edge(1, 2). a(X) :- ▶egde(X, _).": "unknown relation egde; did you mean edge?",
    "path(1). .output ▶paht": "did you mean path?",
    ".input ▶a": "needs a .decl",
    '.decl a(x: Int) .input ▶a(tabel="b")': "unknown option tabel; did you mean table?",
    '.decl a(x: Int) .input ▶a(table="secrets.csv")': "cannot be an input table",
    ".decl a(x: Int) ▶a(1, 2).": "a has 1 column, but is given 2",
    ".decl a(x: Int) .decl ▶a(x: String)": "already declared",
    ".decl a(x: Int, x: ▶Int)": "two columns named x",
    ".decl a(x: ▶Strng)": "unknown type Strng; did you mean String?",
    ".type ▶A = number | symbol": "cannot mix Int and String",
    ".type ▶A = A": "defined by itself",
    '.decl a(id: Int) a(▶"1").': 'column id of a is Int, but "1" is String',
    'a(1). b("x"). c(X) :- a(X), b(▶X).': "column 1 of b is String, but X is Int",
    ".decl a(x: Int) b(X ▶* 0.5) :- a(X).": "cannot take Int and Float; convert one",
    "a(date(2000, 1, 1) ▶+ 30).": "give the number a unit",
    'a() :- date(2000, 1, 1) ▶< "2001-01-01".': "write a date as",
    "a() :- days(30) ▶< months(1).": "periods have no order",
    "a(▶strlen(1)).": "strlen takes String, not Int",
    'a(▶substr("x", 1)).': "substr takes 3 arguments, not 2",
    'a(▶lowr("x")).': "did you mean lower?",
    "a(▶9223372036854775808).": "does not fit the type Int",
    "a(▶1e999).": "does not fit the type Float",
    ".decl a(x: unsigned) a(▶-1).": "does not fit the type Unsigned",
    "a(1 ▶/ 0).": "division by zero",
    "b(1). a(▶X) :- b(Y).": "variable X is unbound",
    "b(1). a(Y) :- b(Y), !b(▶X).": "variable X is unbound",
    "b(1). a(Y) :- Y = ▶X + 1.": "variable X is unbound",
    "b(1). a(▶X) :- (b(X) ; b(_)).": "variable X is unbound",
    "b(1). a(▶_) :- b(_).": "_ has no value",
    "b(1). a(X, N) :- N = ▶count : b(X).": "only min and max have witnesses",
    "b(1, 2). a(W) :- 1 = ▶min X : b(X, W), 1 = max X : b(X, W).": "witness of more than one",
    "b(1). a(N) :- N = sum ▶Y : b(_).": "variable Y is unbound",
    "n(1). a(X) :- n(X), !▶b(X). b(X) :- c(X). c(X) :- a(X).": "through negation: a -> !b -> c -> a",
    "a(N) :- N = count : ▶a(_).": "through count: a -> count of a",
    'a() :- "x" ~ ▶`(`.': "bad pattern: missing )",
    'a() :- match(▶"(?=x)", "x").': "bad pattern",
    '.pattern starts = `x` a() :- "x" ~ ▶`{start}`.': "unknown pattern start; did you mean starts?",
    ".pattern ▶p = `{p}`": "contains itself",
    'a(capture(▶`x`, "x")).': "needs a pattern with a (group)",
    'a(rewrite(`x`, "x", ▶"\\\\1")).': "names no group",
    'b("x"). a(P) :- b(P), "x" ~ ▶P.': "expected a `pattern`",
    "▶a(" + "1 + " * 2000 + "1).": "nests more than 100 deep",
    "b(1). ▶a(X) :- " + ", ".join(["(b(X) ; b(X))"] * 30) + ".": "more than 1024 alternatives",
}


@pytest.mark.parametrize("marked", ERRORS, ids=lambda text: text[:50])
def test_one_error_at_its_place(marked):
    with pytest.raises(DatalogError) as caught:
        translate(marked.replace("▶", ""))
    (found,) = caught.value.diagnostics
    assert ERRORS[marked] in found.message
    assert (found.position.line, found.position.column) == (1, marked.index("▶") + 1)


def test_all_errors_at_once_with_source_and_caret():
    with pytest.raises(DatalogError) as caught:
        translate(parse('.decl e(a: Int)\n\te("x").\np(X) :- f(X).\nq() :- !q().', file="p.dl"))
    assert str(caught.value).splitlines()[:3] == [
        'p.dl:2:4: error: column a of e is Int, but "x" is String',
        '     e("x").',
        "       ^",
    ]
    assert [each.position.line for each in caught.value.diagnostics] == [2, 3, 4]


def test_parsing_goes_on_after_a_syntax_error():
    with pytest.raises(DatalogError) as caught:
        parse("a(1 2).\nb(1).\nc(X) :-\n    b(X) b(X),\n    b(X).\n.decl d(x Int)\n.dcl e(x: Int)\nf(.")
    assert [each.position.line for each in caught.value.diagnostics] == [1, 4, 6, 7, 8]


def test_an_error_names_the_included_file(tmp_path):
    (tmp_path / "main.dl").write_text('#include "part.dl"')
    (tmp_path / "part.dl").write_text("a(1).\na(X).")
    with pytest.raises(DatalogError, match=r"part\.dl:2:3: error: variable X is unbound"):
        translate(parse_file(tmp_path / "main.dl"))


def test_runaway_recursion_stops_and_the_connection_lives_on():
    with duckdb.connect() as connection:
        with pytest.raises(DatalogError, match=r"time limit of 0\.2 s.*--time-limit"):
            evaluate("n(0). n(X + 1) :- n(X).", connection, time_limit=0.2)
        assert evaluate("n(1).", connection) == {"n": [(1,)]}


def test_ctrl_c_stops_a_run():
    query = translate("n(0). n(X + 1) :- n(X).")
    with duckdb.connect(config={"threads": 1}) as connection, pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
        query.run(connection)


def test_a_bad_pattern_in_the_data():
    with pytest.raises(DatalogError, match="pattern"):
        evaluate('p("("). r(P) :- p(P), match(P, "x").')


SAMPLES = [
    *(text for text, _ in PROGRAMS.values() if len(text) < 400),
    *(f"r({term})." for term in VALUES),
    *(text.replace("▶", "") for text in ERRORS if len(text) < 400),
    *(generate(seed).text for seed in range(5)),
]
WORD = re.compile(r'"[^"]*"|`[^`]*`|:-|\.?\w+|\s+|.')
WORDS = sorted({word for text in SAMPLES for word in WORD.findall(text)})


@pytest.fixture(scope="module")
def connection():
    with duckdb.connect(config={"threads": 1}) as connection:
        yield connection


@settings(max_examples=300)
@given(st.randoms(use_true_random=True), st.text(max_size=3))
def test_damaged_programs_give_a_result_or_diagnostics(connection, random, noise):
    words = WORD.findall(random.choice(SAMPLES))
    for _ in range(random.randint(1, 2)):
        place = random.randrange(len(words) + 1)
        words[place : place + random.randint(0, 2)] = [
            random.choice([noise, "", *random.sample(WORDS, 3), *words[:1], random.choice(words or [""])])
        ]
    try:
        evaluate("".join(words), connection, time_limit=0.3)
    except DatalogError as error:
        assert error.diagnostics
        assert "could not run" not in str(error), "".join(words)
