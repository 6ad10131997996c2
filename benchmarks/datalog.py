"""Time translated Datalog beside clingo, and Logica if it is installed, for docs/datalog-engine.md.

    python benchmarks/datalog.py

Each engine has one thread and its facts already loaded. Times are CPU seconds, and every result is compared.
"""

import contextlib
import io
import random
import time
from dataclasses import dataclass

import clingo
import duckdb
import pyarrow
from contractdb.datalog2sql import translate

ENTITIES = 20_000

EQUIV = """
equiv(A, B) :- coref(A, B).
equiv(A, B) :- synonym(A, B).
equiv(A, B) :- equiv(B, A).
equiv(A, B) :- equiv(A, C), equiv(C, B).
result(A, B) :- seed(A), equiv(A, B).
"""
CLOSURE = """
result(A, B) :- edge(A, B).
result(A, B) :- result(A, C), edge(C, B).
"""
SAME_GENERATION = """
same(A, B) :- parent(A, P), parent(B, P).
same(A, B) :- parent(A, P), same(P, Q), parent(B, Q).
result(A, B) :- seed(A), same(A, B).
"""


@dataclass
class Case:
    title: str
    rules: str  # They read alike in Datalog and in clingo's language.
    tables: dict[str, list[tuple[int, ...]]]
    with_peers: bool = True


def clusters(largest: int) -> dict[str, list[tuple[int, ...]]]:
    """Three random trees of the largest size, each with a seed, and all other entities in fives."""
    rng = random.Random(largest)
    sizes = [largest] * 3 + [5] * ((ENTITIES - 3 * largest) // 5)
    links, start = [], 0
    for size in sizes:
        links += [tuple(rng.sample([start + n, start + rng.randrange(n)], 2)) for n in range(1, size)]
        start += size
    return {"coref": links[::2], "synonym": links[1::2], "seed": [(n * largest,) for n in range(3)]}


def cases() -> list[Case]:
    rng = random.Random(0)
    graph = list({(rng.randrange(500), rng.randrange(500)) for _ in range(1500)})
    tree = [(n, (n - 1) // 3) for n in range(1, 1093)]
    return [
        Case("`equiv`, clusters of 200", EQUIV, clusters(200)),
        Case("`equiv`, clusters of 2,000", EQUIV, clusters(2000), with_peers=False),
        Case("Same generation, one seed in 1,093", SAME_GENERATION, {"parent": tree, "seed": [(1000,)]}),
        Case("Full closure, 500 nodes", CLOSURE, {"edge": graph}),
        Case("Full closure, chain of 300", CLOSURE, {"edge": [(n, n + 1) for n in range(300)]}),
    ]


def connect(case: Case) -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect(config={"threads": 1})
    for name, rows in case.tables.items():
        columns = {f"col{n}": values for n, values in enumerate(zip(*rows, strict=True))}
        connection.from_arrow(pyarrow.table(columns)).create(name)
    return connection


def run_ours(case: Case, disable: tuple[str, ...] = (), repeats: int = 3) -> tuple[float, float, set]:
    """The times of translating and of the best run, and the result."""
    inputs = [
        f".decl {name}({', '.join(['Int'] * len(rows[0]))}) .input {name}"
        for name, rows in case.tables.items()
    ]
    with connect(case) as connection:
        start = time.process_time()
        query = translate("\n".join([*inputs, case.rules]), connection, outputs=["result"], disable=disable)
        translating, times = time.process_time() - start, []
        for _ in range(repeats):
            start = time.process_time()
            rows = query.run(connection, time_limit=None)["result"]
            times.append(time.process_time() - start)
    return translating, min(times), set(rows)


def run_clingo(case: Case) -> tuple[float, set]:
    control = clingo.Control()
    facts = [f"{name}({','.join(map(str, row))})." for name, rows in case.tables.items() for row in rows]
    control.add("facts", [], "\n".join(facts))
    control.ground([("facts", [])])
    control.add("base", [], case.rules)
    start = time.process_time()
    control.ground()  # Grounding alone decides a Datalog program.
    seconds = time.process_time() - start
    atoms = control.symbolic_atoms.by_signature("result", 2)
    return seconds, {tuple(each.number for each in atom.symbol.arguments) for atom in atoms}


def run_logica(case: Case) -> tuple[float, set] | None:
    """With its default settings. Compiling is not timed."""
    try:
        from logica.common import concertina_lib
        from logica.compiler import universe
        from logica.parser_py import parse
    except ImportError:
        return None
    rules = case.rules.replace(") :-", ") distinct :-").replace(".\n", ";\n").lower()
    for name in ("equiv", "same", "result"):
        rules = rules.replace(f"{name}(", f"{name.title()}(")
    program = universe.LogicaProgram(parse.ParseFile(f'@Engine("duckdb");\n{rules}')["rule"])
    program.FormattedPredicateSql("Result")
    with connect(case) as connection, contextlib.redirect_stdout(io.StringIO()):

        def execute(sql: str, engine: str, is_final: bool) -> list:
            return connection.execute(sql).fetchall()

        start = time.process_time()
        results = concertina_lib.ExecuteLogicaProgram(
            [program.execution], execute, "duckdb", display_mode="silent"
        )
        return time.process_time() - start, set(results["Result"])


def peer(timed: tuple[float, set] | None, ours: float, expected: set) -> str:
    if timed is None:
        return "not run"
    seconds, rows = timed
    if rows != expected:
        return f"{seconds:.2f}, but {len(rows):,} rows"
    return f"{seconds:.2f} ({seconds / ours:,.1f}×)"


def main() -> None:
    translate("warm(1).")
    print("| Program | Rows | Translation | SQL | clingo | Logica |\n|---|--:|--:|--:|--:|--:|")
    for case in cases():
        translating, seconds, rows = run_ours(case)
        peers = [
            peer(run(case) if case.with_peers else None, seconds, rows) for run in (run_clingo, run_logica)
        ]
        print(
            f"| {case.title} | {len(rows):,} | {translating:.3f} | {seconds:.3f} | {' | '.join(peers)} |",
            flush=True,
        )

    print("\n| Passes on `equiv`, clusters of 200 | SQL |\n|---|--:|")
    case = cases()[0]
    expected = run_ours(case)[2]
    for title, disable in (
        ("Neither", ("linearise", "magic")),
        ("Magic sets", ("linearise",)),
        ("Linearising", ("magic",)),
    ):
        _, seconds, rows = run_ours(case, disable, repeats=1)
        assert rows == expected
        print(f"| {title} | {seconds:.3f} |", flush=True)


if __name__ == "__main__":
    main()
