"""Bring rules into the form that the later stages work on.

- The arguments of atoms are variables, constants or `_`.
- A `;` remains only among tests of bound variables. Any other is multiplied out.
- An aggregate stands in `Variable = aggregate`, knows its group, has local variables of its own names,
  and has no witnesses.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice

from .binding import bound_by, needs
from .diagnostics import Report
from .syntax import (
    Aggregate,
    Atom,
    Body,
    Call,
    Constraint,
    Disjunction,
    Literal,
    Negation,
    Node,
    Rule,
    Term,
    Var,
)
from .walk import aggregate_in, descend, rename, variables

MAX_ALTERNATIVES = 1024


class Normaliser:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._numbers = count(1)
        self._helpers: list[Rule] = []

    def normalise(self, rule: Rule) -> list[Rule]:
        """The rules that say what `rule` says. Each has it as its origin."""
        if rule.is_fact:
            return [Rule(rule.head, (), rule.annotations, rule.position, rule)]
        bodies = list(islice(_alternatives(rule.body), MAX_ALTERNATIVES + 1))
        if len(bodies) > MAX_ALTERNATIVES:
            message = (
                f"this rule has more than {MAX_ALTERNATIVES} alternatives; give some a relation of their own"
            )
            self._report.error(message, rule.position)
            del bodies[1:]
        rules = []
        for body in bodies:
            computed: list[Literal] = []
            head = self._plain_atom(rule.head, computed)
            scoped = self._scope(self._flatten(body) + tuple(computed), variables(head), set())
            rules.append(replace(rule, head=head, body=scoped, origin=rule))
        while self._helpers:
            rules += self.normalise(self._helpers.pop())
        return rules

    def _fresh(self, stem: str = "") -> str:
        return f"{stem.partition('#')[0]}#{next(self._numbers)}"

    # Flattening.

    def _flatten(self, body: Body) -> Body:
        flat: list[Literal] = []
        for literal in body:
            match literal:
                case Atom():
                    literal = self._plain_atom(literal, flat)
                case Negation(atom):
                    literal = replace(literal, atom=self._plain_atom(atom, flat))
                case Constraint("=", Var() as left, Aggregate() as right) | Constraint(
                    "=", Aggregate() as right, Var() as left
                ):
                    literal = replace(literal, left=left, right=right)
                case Constraint(_, left, right):
                    literal = replace(literal, left=self._lift(left, flat), right=self._lift(right, flat))
            flat.append(literal)
        return tuple(flat)

    def _plain_atom(self, atom: Atom, equations: list[Literal]) -> Atom:
        args = [self._lift(arg, equations) for arg in atom.args]
        plain = [self._name(arg, equations) if isinstance(arg, Call) else arg for arg in args]
        return replace(atom, args=tuple(plain))

    def _lift(self, term: Term, equations: list[Literal]) -> Term:
        """The term with a variable in place of each aggregate."""
        if isinstance(term, Call):
            return replace(term, args=tuple(self._lift(arg, equations) for arg in term.args))
        return self._name(term, equations) if isinstance(term, Aggregate) else term

    def _name(self, term: Term, equations: list[Literal]) -> Var:
        variable = Var(self._fresh(), term.position)
        equations.append(Constraint("=", variable, term, term.position))
        return variable

    # Aggregates, with Soufflé's scoping.

    def _scope(self, body: Body, results: set[str], given: set[str]) -> Body:
        """Settle the aggregates of a flat body. Those with witnesses go first: they bind more variables."""
        while pending := [each for each in body if (found := aggregate_in(each)) and found.group is None]:
            outside = results | variables(*body, into_aggregates=False)
            grounded = bound_by(body, given | {_result(each).name for each in body if aggregate_in(each)})
            loose = outside - grounded
            binders = self._binders(pending, body, grounded, loose)
            settled: list[Literal] = []
            for literal in body:
                chosen = any(literal is each for each in binders or pending)
                settled += self._settle(literal, grounded, loose) if chosen else [literal]
            body = tuple(settled)
        return body

    def _binders(
        self, pending: list[Literal], body: Body, grounded: set[str], loose: set[str]
    ) -> list[Literal]:
        """The min and max that have witnesses, but for those that are grouped by another's witnesses."""
        able = []
        for literal in pending:
            aggregate = aggregate_in(literal)
            names = variables(literal) & loose if _is_extreme(literal) else set()
            if aggregate and names and all(_always_binds(aggregate.body, name, grounded) for name in names):
                able.append((literal, names))
        first = []
        for literal, names in able:
            others = [name for other, theirs in able if other is not literal for name in theirs]
            if names.isdisjoint(bound_by(body, grounded.union(others))):
                first.append(literal)
        if able and not first:
            name = min(able[0][1]).partition("#")[0]
            message = f"{name} could be the witness of more than one aggregate; give each a rule of its own"
            self._report.error(message, (aggregate_in(able[0][0]) or able[0][0]).position)
        return first

    def _settle(self, literal: Literal, grounded: set[str], loose: set[str]) -> list[Literal]:
        written = aggregate_in(literal)
        assert written is not None
        inside = variables(written)
        aggregated = variables(written.target) if written.target else set()
        # An aggregated variable that the braces bind hides an outer one of the same name.
        hidden = {name for name in aggregated if _always_binds(written.body, name, grounded - aggregated)}
        group = (inside & grounded) - hidden
        witnesses = inside & loose
        if witnesses and not _is_extreme(literal):
            name = min(witnesses).partition("#")[0]
            message = f"variable {name} is used outside this {written.function}, which cannot bind it"
            self._report.error(f"{message}: only min and max have witnesses", written.position)

        body = self._without_alternatives(written.body, group, group | witnesses | aggregated)
        equations: list[Literal] = []
        target = written.target and self._lift(written.target, equations)
        flat = replace(written, target=target, body=self._flatten(body) + tuple(equations))

        own = self._with_own_names(flat, keep=group)
        scoped = self._scope(own.body, variables(own.target) if own.target else set(), group)
        own = replace(own, body=scoped, group=tuple(sorted(group)), origin=written.origin or written)
        settled: list[Literal] = [Constraint("=", _result(literal), own, literal.position)]
        if witnesses:
            # The witnesses are the solutions of a second copy of the braces that reach the extreme value.
            copy = self._with_own_names(flat, keep=group | witnesses)
            settled += copy.body
            if copy.target and _is_extreme(literal):
                settled.append(Constraint("=", _result(literal), copy.target))
        return settled

    def _with_own_names(self, aggregate: Aggregate, keep: set[str]) -> Aggregate:
        return rename(aggregate, {name: self._fresh(name) for name in sorted(variables(aggregate) - keep)})

    def _without_alternatives(self, body: Body, group: set[str], needed: set[str]) -> Body:
        """Give each `;` in an aggregate a relation, so that a solution of two branches counts once."""
        body = _ungrouped(body)
        while (index := _first_alternative(body, group)) is not None:
            choice, rest = body[index], body[:index] + body[index + 1 :]
            assert isinstance(choice, Disjunction)
            everywhere = set.intersection(
                *(variables(*each, into_aggregates=False) for each in choice.branches)
            )
            shared = everywhere | (variables(choice) & (needed | variables(*rest, into_aggregates=False)))
            args = tuple(Var(name, choice.position) for name in sorted(shared))
            head = Atom(self._fresh("either"), args, choice.position)
            context = tuple(each for each in rest if isinstance(each, Atom) or _is_test(each))
            context = tuple(each for each in context if needs(each) <= bound_by(context))
            for branch in choice.branches:
                alone = all(_always_binds(branch, name, set()) for name in shared)
                self._helpers.append(Rule(head, branch if alone else context + branch, (), choice.position))
            body = (*body[:index], head, *body[index + 1 :])
        return body


def _result(literal: Literal) -> Var:
    assert isinstance(literal, Constraint) and isinstance(literal.left, Var)
    return literal.left


def _is_extreme(literal: Literal) -> bool:
    aggregate = aggregate_in(literal)
    return aggregate is not None and aggregate.function in ("min", "max")


def _is_test(node: Node) -> bool:
    return not any(isinstance(each, (Atom, Aggregate)) for each in descend(node))


def _always_binds(body: Body, name: str, given: set[str]) -> bool:
    return all(name in bound_by(each, given) for each in islice(_alternatives(body), MAX_ALTERNATIVES))


def _ungrouped(body: Body) -> Body:
    """The body without brackets that hold a single branch."""
    flat: list[Literal] = []
    for literal in body:
        single = literal.branches if isinstance(literal, Disjunction) else ()
        flat += _ungrouped(single[0]) if len(single) == 1 else [literal]
    return tuple(flat)


def _first_alternative(body: Body, given: set[str]) -> int | None:
    """The place of a `;` that is more than a test of bound variables. Those with atoms come first."""
    choices = [index for index, literal in enumerate(body) if isinstance(literal, Disjunction)]
    if not choices:
        return None
    with_atoms = [index for index in choices if not _is_test(body[index])]
    bound = bound_by(body, given)
    return next(iter(with_atoms or [index for index in choices if not variables(body[index]) <= bound]), None)


def _alternatives(body: Body) -> Iterator[Body]:
    stack = [body]
    while stack:
        body = _ungrouped(stack.pop())
        index = _first_alternative(body, set())
        if index is None:
            yield body
        else:
            choice = body[index]
            assert isinstance(choice, Disjunction)
            stack += [body[:index] + branch + body[index + 1 :] for branch in reversed(choice.branches)]
