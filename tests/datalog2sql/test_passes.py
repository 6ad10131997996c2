"""That each pass takes effect. test_differential shows that none changes a result."""

import duckdb
import pytest
from contractdb.datalog2sql import DatalogError, evaluate, translate
from contractdb.datalog2sql.compiler import checked, optimise, show
from contractdb.datalog2sql.core import Core
from contractdb.datalog2sql.emit import emit

CHAIN = "link(0, 1). link(X, X + 1) :- link(_, X), X < 29. seed(10). "
EQUIV = CHAIN + "eq(A, B) :- link(A, B). eq(A, B) :- eq(B, A). eq(A, B) :- eq(A, C), eq(C, B). "


def derived(program, relation, disable=()):
    """How many facts of a relation, in all its copies, the optimised program derives."""
    core = optimise(checked(program + " .output r", None, None, None), disable)
    copies = [name for name in core.columns if name.partition("#")[0] == relation]
    copies = [name for name in copies if not name.endswith(("#step", "#demand"))]
    query = emit(Core(core.columns, core.rules, core.sources, {name: name for name in copies}))
    with duckdb.connect() as connection:
        return sum(map(len, query.run(connection).values()))


def test_pruning_drops_unused_inputs():
    program = ".decl a, b(Int) .input a, b r(X) :- a(X). s(X) :- b(X). .output r"
    assert translate(program).tables == ("a",)
    assert translate(program, disable=["prune"]).tables == ("a", "b")


@pytest.mark.parametrize(
    "question",
    [
        "r(B) :- seed(A), eq(A, B).",
        "r(A) :- eq(A, B), seed(B).",
        "r(B) :- eq(10, B).",
        "r(A) :- seed(A), !eq(A, 3).",
        "r(N) :- seed(A), N = count : eq(A, _).",
        "near(A, B) :- eq(A, B), A != B. r(B) :- seed(A), near(A, B).",
    ],
)
def test_one_seed_derives_one_row_of_the_closure(question):
    assert derived(EQUIV + question, "eq") == 30
    assert derived(EQUIV + question, "eq", disable=["magic"]) == 30 * 30


def test_without_linearising_symmetry_spreads_the_demand():
    assert derived(EQUIV + "r(B) :- seed(A), eq(A, B).", "eq", disable=["linearise"]) >= 30 * 30


def test_a_linear_closure_is_turned_to_suit_the_question():
    path = CHAIN + "path(A, B) :- link(A, B). path(A, C) :- link(A, B), path(B, C). "
    assert derived(path + "r(B) :- path(10, B).", "path") == 19
    assert derived(path + "r(A) :- path(A, 10).", "path") == 10


def test_a_demand_that_depends_on_a_negation_stays_stratified():
    program = """link(1, 2). link(2, 3). link(5, 6). node(1). node(3). node(5).
        path(A, B) :- link(A, B). path(A, C) :- path(A, B), path(B, C).
        near(B) :- path(1, B). far(A) :- node(A), !near(A). r(A, B) :- far(A), path(A, B). .output r"""
    assert derived(program, "path") == 2 + 3
    assert evaluate(program) == {"r": [(1, 2), (1, 3), (5, 6)]}


def test_strata_are_shown_in_order():
    program = "n(1). a(X) :- b(X). b(X) :- a(X) ; n(X). c(X) :- n(X), !a(X)."
    assert show(program, "strata").splitlines() == ["1: n", "2: a, b (recursive)", "3: c"]


def test_an_unknown_pass():
    with pytest.raises(DatalogError, match="did you mean linearise"):
        translate("r(1).", disable=["linearize"])
