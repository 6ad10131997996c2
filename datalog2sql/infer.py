"""Check types, and infer those of undeclared relations.

Every variable, term and undeclared column has a cell: the types that it may still have. Equal things share
a cell, and calls narrow cells until one signature is left. An integer literal may become any kind of number.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from .builtins import AGGREGATES, FUNCTIONS, OPERATORS, ORDERED, Signature
from .diagnostics import Report, plural, suggestion
from .syntax import (
    Aggregate,
    Atom,
    Body,
    Call,
    Column,
    Const,
    Constraint,
    Disjunction,
    Negation,
    Node,
    Position,
    Rule,
    Term,
    Var,
)
from .values import DATE, FLOAT, INT, PERIOD, RANGES, STRING, TYPES, UNSIGNED, Unsigned, type_of
from .walk import positive, rewrite

_UNSUPPORTED_FUNCTIONS = ("ord", "range", "autoinc")


class _Cell:
    def __init__(self, *types: str) -> None:
        self._types = types or TYPES
        self._same_as: _Cell | None = None

    def _root(self) -> "_Cell":
        root = self
        while root._same_as:
            root = root._same_as
        if root is not self:
            self._same_as = root
        return root

    @property
    def types(self) -> tuple[str, ...]:
        return self._root()._types

    def narrow(self, allowed: Iterable[str]) -> bool:
        """Keep only the allowed types. If none would be left, change nothing and return False."""
        left = tuple(each for each in self.types if each in allowed)
        if left:
            self._root()._types = left
        return bool(left)

    def unify(self, other: "_Cell") -> bool:
        if not other.narrow(self.types):
            return False
        if self._root() is not other._root():
            self._root()._same_as = other._root()
        return True

    def __str__(self) -> str:
        return self.types[0] if len(self.types) < len(TYPES) else "any type"


@dataclass
class _Application:
    """A call, an aggregate or an ordering whose signature is still open."""

    name: str
    signatures: list[Signature]
    cells: list[_Cell]  # The arguments, then the result.
    position: Position | None


class Inference:
    def __init__(
        self, declared: Mapping[str, Sequence[Column]], type_names: Mapping[str, str], report: Report
    ) -> None:
        self._declared, self._type_names, self._report = declared, type_names, report
        self._columns = {
            relation: [_Cell(each.type) if each.type in TYPES else _Cell() for each in columns]
            for relation, columns in declared.items()
        }
        self._variables: dict[str, _Cell] = {}
        self._integers: dict[int, _Cell] = {}  # By the id of the literal's node.
        self._open: list[_Application] = []

    def infer(self, rules: Iterable[Rule]) -> tuple[list[Rule], dict[str, tuple[str, ...]]]:
        """The rules with their literals typed, and every relation's types. Give definitions before uses."""
        # Each literal needs a node of its own, and rules may share theirs.
        rules = [rewrite(rule, _copy_constant) for rule in rules]
        undecided = []
        for rule in rules:
            self._variables, self._open = {}, []
            self._body(rule.body)
            self._propagate()
            self._atom(rule.head)
            self._propagate()
            undecided += self._open
        self._open = undecided
        self._propagate()
        for cell in (*self._integers.values(), *(cell for each in undecided for cell in each.cells)):
            if len(cell.types) > 1:
                cell.narrow(cell.types[:1])
                self._propagate()
        types = {name: tuple(cell.types[0] for cell in cells) for name, cells in self._columns.items()}
        return [rewrite(rule, self._finish) for rule in rules], types

    def _body(self, body: Body) -> None:
        for atom in positive(body):
            self._atom(atom)
        for literal in body:
            if isinstance(literal, Negation):
                self._atom(literal.atom)
            elif isinstance(literal, Constraint):
                self._constraint(literal)
            elif isinstance(literal, Disjunction):
                for branch in literal.branches:
                    self._body(branch)

    def _atom(self, atom: Atom) -> None:
        if atom.relation not in self._columns:
            self._columns[atom.relation] = [_Cell() for _ in atom.args]
        columns = self._columns[atom.relation]
        if len(columns) != len(atom.args):
            return  # Already reported.
        for number, (arg, column) in enumerate(zip(atom.args, columns, strict=True)):
            cell = self._term(arg)
            if not cell.unify(column):
                name = self._declared[atom.relation][number].name if atom.relation in self._declared else None
                place = f"column {name or number + 1} of {atom.relation}"
                self._report.error(f"{place} is {column}, but {_shown(arg)} is {cell}", arg.position)

    def _constraint(self, constraint: Constraint) -> None:
        operator, position = constraint.operator, constraint.position
        left, right = self._term(constraint.left), self._term(constraint.right)
        self._propagate()
        if operator not in ("=", "!=", "<", "<=", ">", ">="):
            if not (left.narrow([STRING]) and right.narrow([STRING])):
                self._report.error(f"{operator} takes two Strings, not {left} and {right}", position)
        elif not left.unify(right):
            if isinstance(constraint.left, Var) and constraint.left.name.startswith("#"):
                self._report.error(f"expected {left}, but this is {right}", position)
            else:
                self._report.error(f"cannot compare {left} with {right}{_advice(left, right)}", position)
        elif operator not in ("=", "!=") and not left.narrow(ORDERED):
            message = (
                "periods have no order, since a month has no fixed length; add each to a date and compare"
            )
            self._report.error(message, position)

    def _term(self, term: Term) -> _Cell:
        match term:
            case Var(name):
                return self._variables.get(name) or self._variables.setdefault(name, _Cell())
            case Const(value) if type_of(value) == INT:
                return self._integers.setdefault(id(term), _Cell(INT, UNSIGNED, FLOAT))
            case Const(value):
                return _Cell(type_of(value))
            case Call("as", (inner, Const(str(name)))):
                cell = self._term(inner)
                if name not in self._type_names:
                    self._report.error(
                        f"unknown type {name}{suggestion(name, self._type_names)}", term.position
                    )
                elif not cell.narrow([self._type_names[name]]):
                    self._report.error(
                        f"as cannot turn {cell} into {name}; use a to_ function", term.position
                    )
                return cell
            case Call(function, args):
                if function in ("/", "%") and args[-1] in (Const(0), Const(0.0)):
                    self._report.error("division by zero", term.position)
                return self._apply(function, FUNCTIONS, args, term.position)
            case Aggregate(function, target, body):
                self._body(body)
                return self._apply(function, AGGREGATES, (target,) if target else (), term.position)
        return _Cell()

    def _apply(
        self, name: str, known: dict[str, list[Signature]], args: Sequence[Term], position: Position | None
    ) -> _Cell:
        cells = [*map(self._term, args), _Cell()]
        signatures = [each for each in known.get(name, ()) if len(each) == len(cells)]
        if signatures:
            self._open.append(_Application(name, signatures, cells, position))
        elif name in known:
            expected = plural(len(known[name][0]) - 1, "argument")
            self._report.error(f"{name} takes {expected}, not {len(args)}", position)
        elif name in _UNSUPPORTED_FUNCTIONS:
            self._report.error(f"the function {name} is not supported", position)
        else:
            self._report.error(f"unknown function {name}{suggestion(name, known)}", position)
        return cells[-1]

    def _propagate(self) -> None:
        changed = True
        while changed:
            changed = False
            still_open = []
            for application in self._open:
                before = [cell.types for cell in application.cells]
                fitting = [
                    each for each in application.signatures if all(map(tuple.__contains__, before, each))
                ]
                if not fitting:
                    self._mismatch(application)
                    continue
                for number, cell in enumerate(application.cells):
                    cell.narrow([each[number] for each in fitting])
                after = [cell.types for cell in application.cells]
                changed |= before != after
                if before != after or len(fitting) > 1:
                    still_open.append(application)
            self._open = still_open

    def _mismatch(self, application: _Application) -> None:
        *args, result = application.cells
        name = f"'{application.name}'" if application.name in OPERATORS else application.name
        given = " and ".join(map(str, args))
        for signature in application.signatures:
            if all(each in cell.types for cell, each in zip(args, signature, strict=False)):
                message = f"{name} of {given or 'solutions'} is {signature[-1]}, but {result} is needed here"
                break
        else:
            message = f"{name} cannot take {given}{_advice(*args)}"
            if len(application.signatures) == 1:
                message = f"{name} takes {' and '.join(application.signatures[0][:-1])}, not {given}"
        self._report.error(message, application.position)

    def _finish(self, node: Node) -> Node:
        if isinstance(node, Call) and node.function == "as" and node.args:
            return node.args[0]
        if not isinstance(node, Const) or not isinstance(node.value, (int, float)):
            return node
        value = node.value
        kind = self._integers[id(node)].types[0] if id(node) in self._integers else type_of(value)
        if not (
            int(value) in RANGES[kind] if kind in RANGES else abs(value) < 1.8e308 and math.isfinite(value)
        ):
            self._report.error(f"this number does not fit the type {kind}", node.position)
            return node
        return (
            node if kind == INT else replace(node, value=float(value) if kind == FLOAT else Unsigned(value))
        )


def _copy_constant(node: Node) -> Node:
    return Const(node.value, node.position, node.pattern) if isinstance(node, Const) else node


def _shown(term: Term) -> str:
    return (term.name.partition("#")[0] or "this") if isinstance(term, Var) else str(term)


def _advice(*cells: _Cell) -> str:
    types = {str(cell) for cell in cells}
    if types == {INT, FLOAT}:
        return "; convert one with to_float or round"
    if types in ({DATE, INT}, {PERIOD, INT}):
        return "; give the number a unit with days, months or years"
    return "; write a date as date(2000, 5, 22)" if types == {DATE, STRING} else ""
