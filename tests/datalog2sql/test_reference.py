"""The examples of the manual and of the docstrings."""

import doctest
import re
from pathlib import Path

import pytest
from contractdb import datalog2sql
from contractdb.datalog2sql import DatalogError, evaluate, values
from contractdb.datalog2sql.builtins import AGGREGATES, FUNCTIONS
from contractdb.datalog2sql.printing import spell

DOCS = Path(__file__).parents[2] / "docs"
REFERENCE = (DOCS / "datalog.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```prolog\n(.*?)```\n```text\n(.*?)\n```", REFERENCE, re.DOTALL)


@pytest.mark.parametrize(("program", "printed"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_example(program, printed):
    try:
        results = evaluate(program)
    except DatalogError as error:
        assert str(error) == printed
    else:
        facts = [f"{name}({', '.join(map(spell, row))})" for name, rows in results.items() for row in rows]
        assert facts == printed.splitlines()


def test_the_reference_is_complete():
    assert len(EXAMPLES) == REFERENCE.count("```prolog")
    assert [name for name in (*FUNCTIONS, *AGGREGATES) if f"`{name}" not in REFERENCE] == []


def test_python_examples():
    results = [
        doctest.testfile(str(DOCS / "datalog-engine.md"), module_relative=False, encoding="utf-8"),
        doctest.testmod(datalog2sql, extraglobs={"evaluate": evaluate}),
        doctest.testmod(values),
    ]
    assert all(result.attempted and not result.failed for result in results)
