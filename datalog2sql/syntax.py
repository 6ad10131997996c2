"""The syntax tree. Nodes are immutable, and equality ignores where they were written.

Names that contain `#` belong to the compiler.
"""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import TypeAlias

from .values import Value, type_of


@dataclass(frozen=True)
class Position:
    file: str
    line: int
    column: int
    text: str = field(default="", repr=False)  # The whole source line.

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class Node:
    def __str__(self) -> str:
        from .printing import source

        return source(self)


@dataclass(frozen=True)
class Var(Node):
    name: str
    position: Position | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Wildcard(Node):
    position: Position | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, eq=False)
class Const(Node):
    value: Value
    position: Position | None = field(default=None, compare=False, repr=False)
    pattern: str | None = field(default=None, compare=False, repr=False)  # Between backticks, unspliced.

    def __eq__(self, other: object) -> bool:
        """Unlike in Python, 1 is not 1.0."""
        return isinstance(other, Const) and (self.value, type_of(self.value)) == (
            other.value,
            type_of(other.value),
        )

    def __hash__(self) -> int:
        return hash(self.value)


@dataclass(frozen=True)
class Call(Node):
    """A function or an operator."""

    function: str
    args: tuple[Term, ...]
    position: Position | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Aggregate(Node):
    function: str
    target: Term | None
    body: tuple[Literal, ...]
    position: Position | None = field(default=None, compare=False, repr=False)
    # Normalising sets these: the variables that come from outside, and the aggregate as it was written.
    group: tuple[str, ...] | None = field(default=None, repr=False)
    origin: Aggregate | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Atom(Node):
    relation: str
    args: tuple[Term, ...] = ()
    position: Position | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Negation(Node):
    atom: Atom
    position: Position | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Constraint(Node):
    operator: str
    left: Term
    right: Term
    position: Position | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Disjunction(Node):
    branches: tuple[tuple[Literal, ...], ...]
    position: Position | None = field(default=None, compare=False, repr=False)


Term: TypeAlias = Var | Wildcard | Const | Call | Aggregate
Literal: TypeAlias = Atom | Negation | Constraint | Disjunction
Body: TypeAlias = tuple[Literal, ...]


@dataclass(frozen=True)
class Rule(Node):
    head: Atom
    body: Body = ()
    annotations: tuple[tuple[str, str], ...] = ()
    position: Position | None = field(default=None, compare=False, repr=False)
    origin: Rule | None = field(default=None, compare=False, repr=False)  # Before normalising.

    @property
    def name(self) -> str | None:
        return self.annotation("name")

    def annotation(self, key: str) -> str | None:
        return dict(self.annotations).get(key)

    @property
    def is_fact(self) -> bool:
        return not self.body and all(isinstance(arg, Const) for arg in self.head.args)


@dataclass(frozen=True)
class Column(Node):
    name: str | None
    type: str
    position: Position | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Declaration(Node):
    relation: str
    columns: tuple[Column, ...]
    position: Position | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Directive(Node):
    kind: str  # input, output or printsize
    relation: str
    options: tuple[tuple[str, str], ...] = ()
    position: Position | None = field(default=None, compare=False, repr=False)

    def option(self, key: str, default: str = "") -> str:
        return dict(self.options).get(key, default)


@dataclass(frozen=True)
class TypeDefinition(Node):
    """An alias, a subtype or a union."""

    name: str
    members: tuple[str, ...]
    position: Position | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Pattern(Node):
    name: str
    text: str
    position: Position | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Program(Node):
    declarations: tuple[Declaration, ...] = ()
    rules: tuple[Rule, ...] = ()
    directives: tuple[Directive, ...] = ()
    types: tuple[TypeDefinition, ...] = ()
    patterns: tuple[Pattern, ...] = ()
    files: tuple[str, ...] = ()

    def __add__(self, other: Program) -> Program:
        return Program(*(getattr(self, part.name) + getattr(other, part.name) for part in fields(self)))

    def declaration(self, relation: str) -> Declaration | None:
        return next((each for each in self.declarations if each.relation == relation), None)

    @property
    def inputs(self) -> tuple[str, ...]:
        return self._named_by("input")

    @property
    def outputs(self) -> tuple[str, ...]:
        return self._named_by("output")

    @property
    def printsizes(self) -> tuple[str, ...]:
        return self._named_by("printsize")

    def _named_by(self, kind: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.relation for each in self.directives if each.kind == kind))
