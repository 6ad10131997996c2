"""Run a program on a folder of fact files, as the `datalog` command does."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import duckdb

from .compiler import checked, optimise
from .core import Core
from .diagnostics import DatalogError, Diagnostic
from .emit import emit
from .files import Layout, format_facts, read_facts, store_facts
from .parser import parse
from .proofs import Prover
from .prune import prune
from .syntax import Atom, Directive, Program, Rule
from .tables import Source


@dataclass(frozen=True)
class Job:
    program: Program
    facts: Path
    warn: Callable[[str], None]
    time_limit: float
    disable: Collection[str] = ()

    def run(self, out: Path | None) -> str:
        """Write the output files, and return what is to be printed. Without `out`, everything is printed."""
        core = self._checked(self.program, None)
        directives = [each for each in self.program.directives if each.kind != "input"]
        directives = list(dict.fromkeys(directives)) or [Directive("output", name) for name in core.outputs]
        layouts = [Layout.of(directive) for directive in directives]
        _check_distinct(directives, layouts)
        with self._loaded(core) as connection:
            query = emit(optimise(core, self.disable))
            results = query.run(connection, time_limit=self.time_limit)
        printed = []
        for directive, layout in zip(directives, layouts, strict=True):
            name, rows = directive.relation, results[directive.relation]
            names = [column.name or f"c{number}" for number, column in enumerate(core.columns[name], 1)]
            if directive.kind == "printsize":
                printed.append(f"{name}\t{len(rows)}\n")
            elif out is None or layout.stream:
                heading = layout.delimiter.join(names) + "\n" if layout.headers or out is None else ""
                body = format_facts(rows, names, replace(layout, headers=False))
                printed.append(f"{'-' * 15}\n{name}\n{heading}{'=' * 15}\n{body}{'=' * 15}\n")
            else:
                (out / layout.filename).parent.mkdir(parents=True, exist_ok=True)
                (out / layout.filename).write_bytes(format_facts(rows, names, layout).encode())
        return "".join(printed)

    def explain(self, fact: str) -> str:
        """A smallest proof of a fact such as `path(1, 3)`, and the probability of its best proof."""
        asked = parse(fact.strip().removesuffix(".") + ".", file="--explain").rules
        if len(asked) != 1 or asked[0].body:
            raise DatalogError("--explain takes one fact, such as 'path(1, 3)'")
        atom = asked[0].head
        # Its arguments may be terms, such as date(2000, 5, 22), so a rule looks the fact up.
        lookup = Rule(Atom("asked#", atom.args), (atom,))
        program = self.program + Program(rules=(lookup,))
        core = self._checked(program, ["asked#"])
        with self._loaded(core) as connection:
            tables = {source.table for source in prune(core).sources.values()}
            inputs = [
                each for each in self._with_tables(program).directives if each.option("table") in tables
            ]
            prover = Prover(
                replace(program, directives=tuple(inputs)), connection, time_limit=self.time_limit
            )
            for row in prover.facts("asked#"):
                chance = prover.probability(atom.relation, row)
                return f"{prover.prove(atom.relation, row)}\nProbability of the best proof: {chance:g}\n"
        raise DatalogError(f"{atom} cannot be derived")

    def _with_tables(self, program: Program) -> Program:
        """Each `.input` gets a table of its own: two may read one relation, and SQL ignores case."""
        directives = [
            replace(each, options=(*each.options, ("table", f"input#{number}")))
            if each.kind == "input"
            else each
            for number, each in enumerate(program.directives)
        ]
        return replace(program, directives=tuple(directives))

    def _checked(self, program: Program, outputs: list[str] | None) -> Core:
        core = checked(self._with_tables(program), None, outputs, None)
        by_position = {
            relation: Source(source.table, tuple(range(len(source.types))), source.types)
            for relation, source in core.sources.items()
        }
        return replace(core, sources=by_position)

    @contextmanager
    def _loaded(self, core: Core) -> Iterator[duckdb.DuckDBPyConnection]:
        """A connection with the inputs that are needed. The others' files need not exist."""
        settings: dict[str, str | bool | int | float | list[str]] = {
            "enable_external_access": False,
            "autoinstall_known_extensions": False,
            "temp_directory": "",
        }
        with duckdb.connect(config=settings) as connection:
            for relation, source in (core if "prune" in self.disable else prune(core)).sources.items():
                directive = self.program.directives[int(source.table.partition("#")[2])]
                rows = read_facts(directive, core.columns[relation], self.facts, self.warn)
                store_facts(connection, source.table, source.types, rows)
            yield connection


def _check_distinct(directives: list[Directive], layouts: list[Layout]) -> None:
    writers: dict[Path, str] = {}
    for directive, layout in zip(directives, layouts, strict=True):
        if directive.kind == "output" and not layout.stream:
            first = writers.setdefault(Path(layout.filename), directive.relation)
            if first != directive.relation:
                raise DatalogError(
                    Diagnostic(f"{first} is written to {layout.filename} too", directive.position)
                )
