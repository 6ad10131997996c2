"""A checked program: what the passes rewrite and the emitter translates."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from .stratify import dependencies, is_recursive, strata
from .syntax import Column, Declaration, Directive, Program, Rule
from .tables import Source

PARTITION_KEY = "Key#"  # The variable that partitioning adds to atoms.


@dataclass(frozen=True)
class Core:
    """Rules are normalised and typed. A relation has a source, or facts, or rules, or nothing: never two."""

    columns: Mapping[str, tuple[Column, ...]]  # Of every relation, with base types.
    rules: tuple[Rule, ...]
    sources: Mapping[str, Source]
    outputs: Mapping[str, str]  # The name that the caller asked for, and the relation that has its rows.

    @cached_property
    def rules_of(self) -> dict[str, list[Rule]]:
        grouped: dict[str, list[Rule]] = {relation: [] for relation in self.columns}
        for rule in self.rules:
            grouped[rule.head.relation].append(rule)
        return grouped

    @cached_property
    def graph(self) -> dict[str, list[str]]:
        return dependencies(self.columns, self.rules)

    @cached_property
    def strata(self) -> list[list[str]]:
        return strata(self.graph)

    @cached_property
    def stratum_of(self) -> dict[str, list[str]]:
        return {relation: stratum for stratum in self.strata for relation in stratum}

    def is_recursive(self, relation: str) -> bool:
        return is_recursive(self.stratum_of[relation], self.graph)

    def has_facts(self, relation: str) -> bool:
        return any(rule.is_fact for rule in self.rules_of[relation][:1])

    def with_rules(self, rules: Iterable[Rule], new_columns: Mapping[str, tuple[Column, ...]]) -> "Core":
        return replace(self, rules=tuple(rules), columns={**self.columns, **new_columns})

    def __str__(self) -> str:
        declarations = tuple(Declaration(relation, columns) for relation, columns in self.columns.items())
        inputs = [Directive("input", name, (("table", each.table),)) for name, each in self.sources.items()]
        outputs = [Directive("output", relation) for relation in self.outputs.values()]
        return str(Program(declarations, self.rules, (*inputs, *outputs)))
