"""The core cases of the package datalog-conformance. docs/datalog-engine.md lists what does not apply."""

import os

import duckdb
import pyarrow
import pytest
import yaml
from contractdb.datalog2sql import DatalogError, evaluate, parse
from contractdb.datalog2sql.stratify import dependencies, reachable
from contractdb.datalog2sql.syntax import Atom, Column, Const, Declaration, Directive, Program, Rule
from contractdb.datalog2sql.walk import atoms
from datalog_conformance.plugin import get_tests_dir

FILES = [path for path in sorted(get_tests_dir().glob("*/*.yaml")) if path.parent.name != "defeasible"]
LARGE = 1_000_000  # Bytes.
MESSAGES = {
    "arity_mismatch": "columns, but is given",
    "cyclic_negation": "through negation",
    "unbound_variable": "is unbound",
    "SafetyViolationError": "is unbound",
    "safety_violations": "_ has no value",
}
# Cases that are not safe or not well typed. They must be refused, with these words.
REFUSED = {
    **{
        f"nemo_negation_projected{each}": "variable P is unbound"
        for each in ("X", "Y", "Z", "XY", "XZ", "YZ")
    },
    "souffle_equal_isEqual": '"5" is String',
}


def run(given, outputs, connection):
    program = parse("\n".join(rule.removesuffix(".") + "." for rule in given["rules"]))
    if outputs:  # The cases of one file share their rules, so each gets only those that it needs.
        needed = reachable(dependencies(outputs, program.rules), outputs)
        program = Program(rules=tuple(rule for rule in program.rules if rule.head.relation in needed))
    for name, rows in given["facts"].items():
        if len(rows) < 100:
            program += Program(rules=tuple(Rule(Atom(name, tuple(map(Const, row)))) for row in rows))
            continue
        table = f"table{len(program.directives)}"
        connection.register(
            table, pyarrow.table({f"c{n}": each for n, each in enumerate(zip(*rows, strict=True))})
        )
        columns = tuple(Column(None, "Int" if isinstance(value, int) else "String") for value in rows[0])
        program += Program(
            (Declaration(name, columns),), directives=(Directive("input", name, (("table", table),)),)
        )
    # The suite has no declarations, and lets a rule read a relation that has no facts.
    known = {rule.head.relation for rule in program.rules} | set(program.inputs)
    empty = {atom.relation: len(atom.args) for atom in atoms(program.rules) if atom.relation not in known}
    for name, arity in empty.items():
        atom = f"{name}({', '.join(f'X{number}' for number in range(arity))})"
        program += parse(f"{atom} :- {atom}.")
    return evaluate(program, connection, outputs=outputs)


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_cases(path):
    if path.stat().st_size > LARGE and not os.environ.get("DATALOG_LARGE"):
        pytest.skip("megabytes of YAML; set DATALOG_LARGE=1")
    suite = yaml.load(path.read_text(encoding="utf-8"), Loader=yaml.CSafeLoader)
    for case in suite.get("tests", [suite]):
        with duckdb.connect(config={"threads": 1}) as connection:
            if message := REFUSED.get(case["name"]) or MESSAGES.get(case.get("expect_error")):
                with pytest.raises(DatalogError, match=message):
                    run(case["program"], list(case.get("expect", ())), connection)
            else:
                expected = {name: sorted(set(map(tuple, rows))) for name, rows in case["expect"].items()}
                assert run(case["program"], list(expected), connection) == expected, case["name"]
