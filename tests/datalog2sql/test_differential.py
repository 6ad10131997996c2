"""Generated programs against clingo. DATALOG_SEEDS=10000 runs the long version, and 500:600 a range."""

import math
import os

import duckdb
import pytest
from contractdb.datalog2sql import Partition, Prover, Query, translate
from contractdb.datalog2sql.compiler import checked, optimise
from contractdb.datalog2sql.emit import emit

from .generated import Generator, generate

SEEDS = range(*map(int, os.environ.get("DATALOG_SEEDS", "60").split(":")))
DISABLED = [(), ("prune",), ("linearise",), ("magic",), ("prune", "linearise", "magic")]


@pytest.fixture(scope="module")
def connection():
    with duckdb.connect(config={"threads": 1}) as connection:
        yield connection


def load(connection, name, columns, rows):
    connection.execute(
        f"CREATE OR REPLACE TABLE {name} ({', '.join(f'{c} INTEGER' for c in columns)}, prob FLOAT)"
    )
    if rows:
        connection.execute(f"INSERT INTO {name} VALUES {', '.join(map(str, rows))}")


def loaded(seed, connection):
    generated = generate(seed)
    for name, rows in generated.tables.items():
        load(connection, name, "abc"[: generated.arities[name]], rows)
    return generated


@pytest.mark.parametrize("seed", SEEDS)
def test_results_agree_with_clingo(seed, connection):
    generated = loaded(seed, connection)
    model, _ = generated.solve(generated.tables, with_steps=False)
    core = checked(generated.text, connection, generated.outputs, None)
    variants = [optimise(core, disable) for disable in DISABLED]
    for variant in {variant.rules: variant for variant in variants}.values():
        query = emit(variant)
        found = query.run(connection, time_limit=None)
        assert found == {name: model[name] for name in generated.outputs}, generated.text
    assert Query.from_json(query.to_json()).run(connection, time_limit=None, in_steps=True) == found


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_proofs_are_valid_and_best(seed, connection):
    generated = loaded(seed, connection)
    model, steps = generated.solve(generated.tables)
    chances = {}
    for name, rows in generated.tables.items():
        for row in rows:
            chances[name, row[:-1]] = max(row[-1], chances.get((name, row[:-1]), 0))
    chances |= dict.fromkeys(generated.facts, 1)
    sizes = best(dict.fromkeys(chances, 1), steps, lambda weights: 1 + sum(weights), min)
    likelihoods = best(chances, steps, math.prod, max)
    with Prover(generated.text, connection) as prover:
        for fact in sorted(sizes, key=lambda fact: (sizes[fact], fact))[-2:]:
            assert checked_size(prover.prove(*fact), fact, steps, chances, model) == sizes[fact], (
                generated.text
            )
            assert prover.probability(*fact) == pytest.approx(likelihoods[fact]), generated.text


def best(weights, steps, combine, choose):
    """Each fact's best weight, by naive iteration over clingo's rule instances."""
    weights, before = dict(weights), None
    while weights != before:
        before = dict(weights)
        for _, fact, premises in steps:
            if all(premise in weights for premise in premises):
                weight = combine([weights[premise] for premise in premises])
                weights[fact] = choose(weight, weights.get(fact, weight))
    return weights


def checked_size(proof, fact, steps, base_facts, model):
    """The number of facts in a proof, each of whose steps must be an instance of the rule that it names."""
    assert (proof.relation, proof.values) == fact
    if proof.kind != "rule":
        assert fact in base_facts
        return 1
    premises = [child for child in proof.children if child.kind in ("rule", "input", "fact")]
    assert (proof.rule.name, fact, tuple(sorted((each.relation, each.values) for each in premises))) in steps
    for absent in (child for child in proof.children if child.kind == "negation"):
        for row in model[absent.relation]:
            assert not all(wanted in (None, value) for wanted, value in zip(absent.values, row, strict=True))
    return 1 + sum(
        checked_size(each, (each.relation, each.values), steps, base_facts, model) for each in premises
    )


@pytest.mark.parametrize("seed", SEEDS[::4])
def test_each_partition_agrees_with_clingo(seed, connection):
    generator = Generator(seed)
    generated = generator.program
    shared = list(generated.tables)[1:2]
    parts = [
        {
            name: rows if name in shared else generator.rows(generated.arities[name]) * key
            for name, rows in generated.tables.items()
        }
        for key in range(3)
    ]
    load(connection, "part", ["key"], [(key, 1) for key in range(3)])
    for name, rows in generated.tables.items():
        columns = "abc"[: generated.arities[name]]
        if name not in shared:
            columns, rows = (
                ["key", *columns],
                [(key, *row) for key, part in enumerate(parts) for row in part[name]],
            )
        load(connection, name, columns, rows)
    models = [generated.solve(part, with_steps=False)[0] for part in parts]

    query = translate(
        generated.text, connection, outputs=generated.outputs, partition=Partition("key", "part", shared)
    )
    found = query.run(connection)

    assert query.run(connection, in_steps=True) == found
    for name in generated.outputs:
        assert found[name] == [(key, *row) for key, model in enumerate(models) for row in model[name]], (
            generated.text
        )
