"""Which variables a body binds, and in what order its literals can be evaluated."""

from collections.abc import Iterable

from .diagnostics import Report
from .syntax import Aggregate, Atom, Body, Constraint, Literal, Negation, Node, Rule, Term, Var, Wildcard
from .walk import aggregate_in, descend, positive


def needs(*nodes: Node) -> set[str]:
    """The variables that must have values first. Of an aggregate, those are its group."""
    names: set[str] = set()
    for node in descend(*nodes, into_aggregates=False):
        if isinstance(node, Var):
            names.add(node.name)
        elif isinstance(node, Aggregate):
            names.update(node.group or ())
    return names


def assignment(literal: Literal, bound: Iterable[str]) -> tuple[str, Term] | None:
    """The variable to which an equation gives a value, and that value."""
    if isinstance(literal, Constraint) and literal.operator == "=":
        for target, value in ((literal.left, literal.right), (literal.right, literal.left)):
            if isinstance(target, Var) and target.name not in bound and not needs(value).difference(bound):
                return target.name, value
    return None


def schedule(body: Body, given: Iterable[str] = ()) -> tuple[list[Literal], set[str]]:
    """The literals that can be evaluated, atoms first and aggregates last, and the variables then bound."""
    order: list[Literal] = [*positive(body)]
    bound = {*given, *(arg.name for atom in positive(body) for arg in atom.args if isinstance(arg, Var))}
    waiting = [literal for literal in body if not isinstance(literal, Atom)]
    waiting.sort(key=lambda literal: aggregate_in(literal) is not None)
    index = 0
    while index < len(waiting):
        assigned = assignment(waiting[index], bound)
        if assigned or needs(waiting[index]) <= bound:
            order.append(waiting.pop(index))
            if assigned:
                bound.add(assigned[0])
                index = 0
        else:
            index += 1
    return order, bound


def bound_by(body: Body, given: Iterable[str] = ()) -> set[str]:
    return schedule(body, given)[1]


def check_safety(rule: Rule, report: Report) -> None:
    """Every variable of a normalised rule must get its value from a positive atom or an equation."""
    _check_scope(rule.head.args, rule.body, (), report)


def _check_scope(results: tuple[Term, ...], body: Body, given: tuple[str, ...], report: Report) -> None:
    bound = bound_by(body, given)
    uses = [node for node in descend(*results, *body, into_aggregates=False) if isinstance(node, Var)]
    unbound = {use.name: use for use in reversed(uses) if use.name not in bound}
    # Name the causes, not the variables that are merely computed from them.
    computed = {name for name in unbound if name in bound_by(body, (bound | unbound.keys()) - {name})}
    written = {name for name in unbound if not name.startswith("#")}
    for name in sorted(written - computed or written or unbound):
        shown = name.partition("#")[0] or "here"
        report.error(
            f"variable {shown} is unbound: it must appear in a positive atom, or alone on one side of =",
            unbound[name].position,
        )
    tests = [literal for literal in body if not isinstance(literal, (Atom, Negation))]
    for node in descend(*results, *tests, into_aggregates=False):
        if isinstance(node, Wildcard):
            report.error("_ has no value: it can only be an argument of an atom in a body", node.position)
        elif isinstance(node, Aggregate):
            _check_scope((node.target,) if node.target else (), node.body, node.group or (), report)
