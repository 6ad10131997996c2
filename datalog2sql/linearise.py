"""Make transitive closures linear.

    equiv(A, B) :- coref(A, B).                      equiv#step(A, B) :- coref(A, B).
    equiv(A, B) :- equiv(B, A).                 =>   equiv#step(B, A) :- coref(A, B).
    equiv(A, B) :- equiv(A, C), equiv(C, B).         equiv(A, B) :- equiv#step(A, B).
                                                     equiv(A, B) :- equiv(A, C), equiv#step(C, B).

As written, a cluster of n costs n³ joins, and symmetry spreads any demand over the whole cluster. The linear
form costs n², and only n for each value of A that magic sets ask for. Other columns may be carried along.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from .core import Core
from .syntax import Atom, Rule, Term, Var
from .walk import atoms, numbered_variables, positive


@dataclass(frozen=True)
class Closure:
    """`relation` holds the chains of `step` from its column `start` to its column `end`."""

    relation: str
    step: str
    arity: int
    start: int
    end: int

    def rules(self, *, fixed: int) -> list[Rule]:
        """Linear rules that leave the column `fixed` alone and lengthen chains at their other end."""
        args = numbered_variables(self.arity)
        moving = self.start + self.end - fixed
        head, via = Atom(self.relation, args), Var("Via")
        longer = (Atom(self.relation, _with(args, moving, via)), Atom(self.step, _with(args, fixed, via)))
        return [Rule(head, (Atom(self.step, args),)), Rule(head, longer)]


def linearise(core: Core) -> Core:
    for relation in [
        stratum[0] for stratum in core.strata if len(stratum) == 1 and core.is_recursive(stratum[0])
    ]:
        if rules := _linear_rules(relation, core.rules_of[relation]):
            others = [rule for rule in core.rules if rule.head.relation != relation]
            core = core.with_rules(others + rules, {f"{relation}#step": core.columns[relation]})
    return core


def linear_closure(relation: str, rules: Sequence[Rule]) -> Closure | None:
    """Recognise a closure that is already linear, in either direction."""
    if len(rules) != 2:
        return None
    base, longer = sorted(rules, key=lambda rule: len(rule.body))
    ends = _chained_columns(longer)
    if ends is None or not _only_copies(base, 1) or positive(base.body)[0].args != base.head.args:
        return None
    step = positive(base.body)[0].relation
    if step == relation or {atom.relation for atom in positive(longer.body)} != {relation, step}:
        return None
    return Closure(relation, step, len(base.head.args), *ends)


def _linear_rules(relation: str, rules: Sequence[Rule]) -> list[Rule]:
    """Nothing, unless every recursive rule states transitivity or symmetry of the same two columns."""
    base = [rule for rule in rules if all(atom.relation != relation for atom in atoms(rule.body))]
    recursive = [rule for rule in rules if rule not in base]
    if any(atom.relation != relation for rule in recursive for atom in atoms(rule.body)):
        return []
    chained = {_chained_columns(rule) for rule in recursive if len(rule.body) > 1}
    if len(chained) != 1 or (ends := chained.pop()) is None:
        return []
    symmetric = [rule for rule in recursive if len(rule.body) == 1]
    for rule in symmetric:
        if not _only_copies(rule, 1) or positive(rule.body)[0].args != _swapped(rule.head.args, *ends):
            return []
    closure = Closure(relation, f"{relation}#step", len(rules[0].head.args), *ends)
    steps = [replace(rule, head=Atom(closure.step, rule.head.args)) for rule in base]
    if symmetric:
        steps += [replace(rule, head=Atom(closure.step, _swapped(rule.head.args, *ends))) for rule in base]
    return steps + closure.rules(fixed=closure.start)


def _chained_columns(rule: Rule) -> tuple[int, int] | None:
    """The columns of A and B, if the rule has the form `p(A, B) :- q(A, C), r(C, B)`."""
    if not _only_copies(rule, 2):
        return None
    head = rule.head.args
    for first, second in permutations(positive(rule.body)):
        for start, end in permutations(range(len(head)), 2):
            via = first.args[end]
            chained = first.args == _with(head, end, via) and second.args == _with(head, start, via)
            if start < end and chained and via not in head:
                return start, end
    return None


def _only_copies(rule: Rule, count: int) -> bool:
    """Whether the body is `count` atoms as wide as the head, and each has only distinct variables."""
    width = len(rule.head.args)
    return len(rule.body) == len(positive(rule.body)) == count and all(
        len(atom.args) == len({arg for arg in atom.args if isinstance(arg, Var)}) == width
        for atom in (rule.head, *positive(rule.body))
    )


def _with(args: tuple[Term, ...], place: int, term: Term) -> tuple[Term, ...]:
    return (*args[:place], term, *args[place + 1 :])


def _swapped(args: tuple[Term, ...], first: int, second: int) -> tuple[Term, ...]:
    return _with(_with(args, first, args[second]), second, args[first])
