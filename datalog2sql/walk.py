"""Visit and rebuild syntax trees."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TypeVar, cast

from .syntax import Aggregate, Atom, Body, Call, Constraint, Disjunction, Negation, Node, Rule, Term, Var

N = TypeVar("N", bound=Node)
M = TypeVar("M", bound=Node)


def children(node: Node) -> tuple[Node, ...]:
    if isinstance(node, (Atom, Call)):
        return node.args
    if isinstance(node, Constraint):
        return (node.left, node.right)
    if isinstance(node, Negation):
        return (node.atom,)
    if isinstance(node, Disjunction):
        return tuple(literal for branch in node.branches for literal in branch)
    if isinstance(node, Aggregate):
        return node.body if node.target is None else (node.target, *node.body)
    return (node.head, *node.body) if isinstance(node, Rule) else ()


def descend(*nodes: Node, into_aggregates: bool = True) -> Iterator[Node]:
    """The nodes and everything in them, in the order written."""
    stack = list(reversed(nodes))
    while stack:
        node = stack.pop()
        yield node
        if into_aggregates or not isinstance(node, Aggregate):
            stack.extend(reversed(children(node)))


def variables(*nodes: Node, into_aggregates: bool = True) -> set[str]:
    return {node.name for node in descend(*nodes, into_aggregates=into_aggregates) if isinstance(node, Var)}


def atoms(body: Iterable[Node]) -> list[Atom]:
    """Every atom, also those under negation and in aggregates."""
    return [node for node in descend(*body) if isinstance(node, Atom)]


def positive(body: Body) -> list[Atom]:
    return [literal for literal in body if isinstance(literal, Atom)]


def aggregate_in(literal: Node) -> Aggregate | None:
    """The aggregate of a normalised `Variable = aggregate`."""
    return literal.right if isinstance(literal, Constraint) and isinstance(literal.right, Aggregate) else None


def rewrite(root: N, change: Callable[[Node], Node]) -> N:
    """Rebuild a tree from its leaves up, passing each node through `change`."""

    def each(nodes: tuple[M, ...]) -> tuple[M, ...]:
        return tuple([rewrite(node, change) for node in nodes])

    node: Node = root
    if isinstance(node, Atom):
        node = Atom(node.relation, each(node.args), node.position)
    elif isinstance(node, Call):
        node = Call(node.function, each(node.args), node.position)
    elif isinstance(node, Constraint):
        node = Constraint(
            node.operator, rewrite(node.left, change), rewrite(node.right, change), node.position
        )
    elif isinstance(node, Negation):
        node = Negation(rewrite(node.atom, change), node.position)
    elif isinstance(node, Disjunction):
        node = Disjunction(tuple(map(each, node.branches)), node.position)
    elif isinstance(node, Aggregate):
        node = replace(node, target=node.target and rewrite(node.target, change), body=each(node.body))
    elif isinstance(node, Rule):
        node = replace(node, head=rewrite(node.head, change), body=each(node.body))
    return cast(N, change(node))


def rename(root: N, names: Mapping[str, str]) -> N:
    def change(node: Node) -> Node:
        return Var(names[node.name], node.position) if isinstance(node, Var) and node.name in names else node

    return rewrite(root, change)


def numbered_variables(count: int) -> tuple[Term, ...]:
    return tuple(Var(f"X{number}") for number in range(1, count + 1))
