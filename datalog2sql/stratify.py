"""Order relations so that each is complete before anything negates or aggregates it."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence

from .diagnostics import Report
from .syntax import Negation, Rule
from .walk import aggregate_in, atoms

Graph = Mapping[str, Sequence[str]]


def dependencies(relations: Iterable[str], rules: Iterable[Rule]) -> dict[str, list[str]]:
    """For each relation, those that its rules read."""
    graph: dict[str, dict[str, None]] = {relation: {} for relation in relations}
    for rule in rules:
        read = graph.setdefault(rule.head.relation, {})
        for atom in atoms(rule.body):
            read[atom.relation] = None
            graph.setdefault(atom.relation, {})
    return {relation: list(read) for relation, read in graph.items()}


def reachable(graph: Graph, roots: Iterable[str]) -> set[str]:
    found = set(roots)
    stack = list(found)
    while stack:
        new = [relation for relation in graph.get(stack.pop(), ()) if relation not in found]
        found.update(new)
        stack += new
    return found


def strata(graph: Graph) -> list[list[str]]:
    """The strongly connected components, each after those that it reads (Tarjan, without recursion)."""
    components: list[list[str]] = []
    open_relations: list[str] = []
    place: dict[str, int] = {}
    lowest: dict[str, int] = {}
    path: list[tuple[str, Iterator[str]]] = []

    def enter(relation: str) -> None:
        place[relation] = lowest[relation] = len(open_relations)
        open_relations.append(relation)
        path.append((relation, iter(graph[relation])))

    for root in graph:
        if root not in place:
            enter(root)
        while path:
            relation, unvisited = path[-1]
            if (following := next((each for each in unvisited if each not in place), None)) is not None:
                enter(following)
                continue
            path.pop()
            lowest[relation] = min(lowest[each] for each in (relation, *graph[relation]))
            if lowest[relation] == place[relation]:
                components.append(open_relations[place[relation] :])
                del open_relations[place[relation] :]
                lowest.update(dict.fromkeys(components[-1], len(graph)))
    return components


def is_recursive(stratum: Sequence[str], graph: Graph) -> bool:
    return len(stratum) > 1 or stratum[0] in graph[stratum[0]]


def check_stratification(rules: Sequence[Rule], graph: Graph, report: Report) -> None:
    stratum_of = {relation: number for number, stratum in enumerate(strata(graph)) for relation in stratum}
    for rule in rules:
        head = rule.head.relation
        for literal in rule.body:
            aggregate = aggregate_in(literal)
            if not (aggregate or isinstance(literal, Negation)):
                continue
            for atom in atoms([literal]):
                if stratum_of[atom.relation] == stratum_of[head]:
                    way, mark = (
                        (aggregate.function, f"{aggregate.function} of ") if aggregate else ("negation", "!")
                    )
                    cycle = " -> ".join(each for each in _path(graph, atom.relation, head) if "#" not in each)
                    report.error(
                        f"{head} depends on itself through {way}: {head} -> {mark}{cycle}", atom.position
                    )


def _path(graph: Graph, start: str, end: str) -> list[str]:
    paths = {start: [start]}
    queue = deque([start])
    while end not in paths:
        relation = queue.popleft()
        for following in graph[relation]:
            if following not in paths:
                paths[following] = [*paths[relation], following]
                queue.append(following)
    return paths[end]
