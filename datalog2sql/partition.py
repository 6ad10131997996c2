"""Evaluate a program for each value of a key column independently, in one statement.

The key becomes the first column of every relation that depends on a partitioned input, and the same variable
in every such atom. Negation and aggregates then work within a partition without further help.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace

from .core import PARTITION_KEY, Core
from .syntax import Aggregate, Atom, Column, Node, Rule, Var
from .tables import Source
from .walk import numbered_variables, positive, rewrite, variables

_KEY = Var(PARTITION_KEY)
_KEYS = "partitions#"


@dataclass(frozen=True)
class Partition:
    """Every input table has `column`, but those of the `shared` relations. `table` lists all its values."""

    column: str
    table: str
    shared: Collection[str] = ()

    def covers(self, relation: str) -> bool:
        return relation.partition("#")[0] not in self.shared


def partition(core: Core, by: Partition, key_type: str) -> Core:
    keyed = {relation for relation in core.sources if by.covers(relation)}
    for stratum in core.strata:
        if any(read in keyed for relation in stratum for read in core.graph[relation]):
            keyed.update(stratum)

    def add_key(node: Node) -> Node:
        if isinstance(node, Atom) and node.relation in keyed:
            return Atom(node.relation, (_KEY, *node.args), node.position)
        if isinstance(node, Aggregate) and _KEY.name in variables(node):
            return replace(node, group=(_KEY.name, *(node.group or ())))
        if isinstance(node, Rule) and not any(atom.relation in keyed for atom in positive(node.body)):
            return replace(node, body=(Atom(_KEYS, (_KEY,)), *node.body))
        return node

    key = Column(by.column, key_type)
    rules = [rewrite(rule, add_key) if rule.head.relation in keyed else rule for rule in core.rules]
    columns = {name: (key, *each) if name in keyed else each for name, each in core.columns.items()}
    sources = {
        name: replace(each, columns=(by.column, *each.columns), types=(key_type, *each.types))
        if name in keyed
        else each
        for name, each in core.sources.items()
    }
    outputs = dict(core.outputs)
    for label, relation in core.outputs.items():
        if relation not in keyed:
            outputs[label] = f"{relation}#each"
            columns[outputs[label]] = (key, *columns[relation])
            args = numbered_variables(len(columns[relation]))
            rules.append(
                Rule(Atom(outputs[label], (_KEY, *args)), (Atom(_KEYS, (_KEY,)), Atom(relation, args)))
            )
    if any(atom.relation == _KEYS for rule in rules for atom in positive(rule.body)):
        columns[_KEYS] = (key,)
        sources[_KEYS] = Source(by.table, (by.column,), (key_type,))
    return Core(columns, tuple(rules), sources, outputs)
