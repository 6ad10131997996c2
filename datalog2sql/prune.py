"""Drop the relations that no output depends on."""

from .core import Core
from .stratify import reachable


def prune(core: Core) -> Core:
    needed = reachable(core.graph, core.outputs.values())
    return Core(
        {relation: columns for relation, columns in core.columns.items() if relation in needed},
        tuple(rule for rule in core.rules if rule.head.relation in needed),
        {relation: source for relation, source in core.sources.items() if relation in needed},
        core.outputs,
    )
