"""Magic sets: derive only those facts of a recursive relation that some rule asks for.

    near(Y) :- seed(X), path(X, Y).   =>   path#bf0#demand(X) :- seed(X).
                                           near(Y) :- seed(X), path#bf0(X, Y).

`path#bf0` has the rules of `path`, each guarded by the demand for its bound (b) columns. A relation is
either demanded in this way or computed in full, never both.

The result is always stratified. Demand is made of positive atoms only, and a demanded relation negates and
aggregates only full ones. A full relation may negate or aggregate a demanded one, so two callers share a
copy only if neither depends on the other: the digit in the name is the caller's level.

Demand never passes through arithmetic, so the rewritten program ends whenever the original does.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from .binding import schedule
from .core import Core
from .linearise import linear_closure
from .syntax import Aggregate, Atom, Body, Call, Column, Const, Constraint, Literal, Negation, Rule, Var
from .walk import aggregate_in, atoms, descend, positive, variables

_MAX_COPIED_RULES = 12  # A relation whose several copies would have more is cheaper to compute in full.


def magic_sets(core: Core) -> Core:
    demanded = _candidates(core)
    while demanded:
        rewriting = _Rewriting(core, demanded)
        if not rewriting.needed_in_full:
            return replace(core, rules=tuple(rewriting.rules), columns=rewriting.columns)
        demanded -= {each for relation in rewriting.needed_in_full for each in core.stratum_of[relation]}
    return core


def _candidates(core: Core) -> set[str]:
    """Recursive relations, and those with one caller that would hand a bound column on to one."""
    callers = Counter(atom.relation for rule in core.rules for atom in atoms(rule.body))
    found: set[str] = set()
    for stratum in core.strata:
        hands_on = callers[stratum[0]] == 1 and any(
            atom.relation in found and variables(atom) & variables(rule.head)
            for rule in core.rules_of[stratum[0]]
            for atom in positive(rule.body)
        )
        if (hands_on or core.is_recursive(stratum[0])) and set(stratum).isdisjoint(core.outputs.values()):
            found.update(stratum)
    return found


def _levels(core: Core, demanded: set[str]) -> dict[str, int]:
    """For each relation, the longest chain of full callers of demanded relations below it."""
    level: dict[str, int] = {}
    above: dict[str, int] = {}
    for stratum in core.strata:
        reads = {read for relation in stratum for read in core.graph[relation]}.difference(stratum)
        own = max((above[read] for read in reads), default=0)
        is_caller = stratum[0] not in demanded and not reads.isdisjoint(demanded)
        level |= dict.fromkeys(stratum, own)
        above |= dict.fromkeys(stratum, own + is_caller)
    return level


class _Rewriting:
    """One attempt. It is valid only if no demanded relation turns out to be needed in full."""

    def __init__(self, core: Core, demanded: set[str]) -> None:
        self._core, self._demanded = core, demanded
        self._copies: dict[str, set[str]] = {relation: set() for relation in demanded}
        self._waiting: list[tuple[str, str, tuple[int, ...], int]] = []
        self.needed_in_full: set[str] = set()
        self.rules: list[Rule] = []
        self.columns: dict[str, tuple[Column, ...]] = {
            relation: columns for relation, columns in core.columns.items() if relation not in demanded
        }
        levels = _levels(core, demanded)
        for rule in core.rules:
            caller = rule.head.relation
            if caller not in demanded:
                calls = not demanded.isdisjoint(core.graph[caller])
                body = (
                    self._body(rule.body, [], levels[caller], core.stratum_of[caller]) if calls else rule.body
                )
                self.rules.append(replace(rule, body=body) if calls else rule)
        while self._waiting:
            self._copy(*self._waiting.pop())

    def _copy(self, relation: str, name: str, bound: tuple[int, ...], level: int) -> None:
        rules = self._core.rules_of[relation]
        if closure := linear_closure(relation, rules):
            rules = closure.rules(fixed=closure.end if closure.end in bound else closure.start)
        for rule in rules:
            guard = Atom(f"{name}#demand", tuple(rule.head.args[place] for place in bound))
            hidden = atoms(literal for literal in rule.body if not isinstance(literal, Atom))
            self.needed_in_full |= self._demanded & {atom.relation for atom in hidden}
            body = self._body(rule.body, [guard], level, ())
            asked = [
                tuple(atom.args[place] for place in bound) for atom in positive(body) if atom.relation == name
            ]
            guarded = body if guard.args in asked else (guard, *body)  # Such a call is guarded already.
            self.rules.append(replace(rule, head=Atom(name, rule.head.args), body=guarded))

    def _body(self, body: Body, known: Sequence[Literal], level: int, unfinished: Sequence[str]) -> Body:
        """Rewrite the calls in a body. `known` holds in every solution that matters, and so may demand."""
        known = [*known, *(each for each in body if self._can_demand(each, unfinished))]
        result = list(body)
        calls = [
            place
            for place, each in enumerate(body)
            if isinstance(each, Atom) and each.relation in self._demanded
        ]
        while calls:
            demands = {place: _demand(atoms([body[place]])[0], known) for place in calls}
            place = next((each for each in calls if demands[each][0]), calls[0])
            calls.remove(place)
            result[place] = self._call(atoms([body[place]])[0], known, level)
            known.append(result[place])
        for place, literal in enumerate(body):
            if isinstance(literal, Negation) and literal.atom.relation in self._demanded:
                result[place] = Negation(self._call(literal.atom, known, level))
            elif isinstance(literal, Constraint) and (aggregate := aggregate_in(literal)):
                inside = self._body(aggregate.body, known, level, unfinished)
                result[place] = replace(literal, right=replace(aggregate, body=inside))
        return tuple(result)

    def _can_demand(self, literal: Literal, unfinished: Sequence[str]) -> bool:
        if isinstance(literal, Atom):
            return literal.relation not in self._demanded and literal.relation not in unfinished
        return not any(isinstance(node, (Atom, Call, Aggregate)) for node in descend(literal))

    def _call(self, atom: Atom, known: Sequence[Literal], level: int) -> Atom:
        relation = atom.relation
        bound, support = _demand(atom, known)
        closure = linear_closure(relation, self._core.rules_of[relation])
        if closure and closure.start in bound:
            bound = tuple(place for place in bound if place != closure.end)  # One end is enough.
        adornment = "".join("b" if place in bound else "f" for place in range(len(atom.args)))
        name = f"{relation}#{adornment}{level}"
        self._copies[relation].add(name)
        copies = len(self._copies[relation])
        if not bound or (copies > 1 and copies * len(self._core.rules_of[relation]) > _MAX_COPIED_RULES):
            self.needed_in_full.add(relation)
            return atom
        if name not in self.columns:
            self.columns[name] = self._core.columns[relation]
            self.columns[f"{name}#demand"] = tuple(self.columns[name][place] for place in bound)
            self._waiting.append((relation, name, bound, level))
        head = Atom(f"{name}#demand", tuple(atom.args[place] for place in bound))
        if head not in support:
            # `true` keeps a demand for constants from being a fact among rules.
            self.rules.append(Rule(head, support or (Constraint("=", Const(0), Const(0)),)))
        return replace(atom, relation=name)


def _demand(atom: Atom, known: Sequence[Literal]) -> tuple[tuple[int, ...], Body]:
    """The columns of a call that are bound, and the literals that bind them.

    Only one connected group of literals is used, since two would demand their cross product. The best is the
    one with the caller's own demand, then none if the call has constants, then one that has constants.
    """
    groups = [group for group in _connected(schedule(tuple(known))[0]) if variables(*group) & variables(atom)]
    passed_on = [
        group for group in groups if any(each.relation.endswith("#demand") for each in positive(group))
    ]
    direct: list[Body] = [()] if any(isinstance(arg, Const) for arg in atom.args) else []
    selective = [group for group in groups if any(isinstance(node, Const) for node in descend(*group))]
    support = [*passed_on, *direct, *selective, *groups, ()][0]
    names = variables(*support)
    places = [
        place
        for place, arg in enumerate(atom.args)
        if isinstance(arg, Const) or (isinstance(arg, Var) and arg.name in names)
    ]
    return tuple(places), support


def _connected(literals: Sequence[Literal]) -> list[Body]:
    """The literals, grouped by the variables that they share."""
    groups: list[tuple[set[str], list[int]]] = []
    for place, literal in enumerate(literals):
        names, places = variables(literal), [place]
        for group in [group for group in groups if group[0] & names]:
            groups.remove(group)
            names, places = names | group[0], places + group[1]
        groups.append((names, sorted(places)))
    return [tuple(literals[place] for place in places) for places in sorted(places for _, places in groups)]
