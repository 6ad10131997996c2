"""Turn lark's parse tree into the syntax tree."""

import re
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from lark import Token, Tree
from lark.visitors import Transformer_NonRecursive, v_args

from .builtins import OPERATORS, OPPOSITES, VARIADIC
from .diagnostics import Report
from .printing import ESCAPES
from .syntax import (
    Aggregate,
    Atom,
    Body,
    Call,
    Column,
    Const,
    Constraint,
    Declaration,
    Directive,
    Disjunction,
    Literal,
    Negation,
    Node,
    Pattern,
    Position,
    Rule,
    Term,
    TypeDefinition,
    Var,
    Wildcard,
)
from .values import Unsigned

_TERMS = (Var, Wildcard, Const, Call, Aggregate)
_MAX_DIGITS = 400


@dataclass(frozen=True)
class Include(Node):
    path: str
    position: Position


@v_args(inline=True)
class Builder(Transformer_NonRecursive[Token, list[Node]]):
    """Each method builds the grammar rule of its name. A bracketed body travels as a Disjunction."""

    def __init__(self, file: str, lines: list[str], report: Report) -> None:
        super().__init__(visit_tokens=False)
        self._file, self._lines, self._report = file, lines, report

    def at(self, token: Token) -> Position:
        line = token.line or 1
        return Position(self._file, line, token.column or 1, self._lines[line - 1])

    def __default__(self, data: str, children: list[Any], meta: object) -> tuple[Any, ...]:
        return tuple(children)

    # Statements.

    def start(self, *statements: list[Node]) -> list[Node]:
        return [node for statement in statements for node in statement]

    def ignored(self, *_: Tree[Token]) -> list[Node]:
        return []

    def include(self, path: Token) -> list[Node]:
        return [Include(path[1:-1], self.at(path))]

    def annotation(self, key: Token, text: Token) -> dict[Token, str]:
        return {key: _unquote(text)}

    def clause(self, *parts: Any) -> list[Node]:
        annotations: dict[str, str] = {}
        while isinstance(parts[0], dict):
            ((key, text),), parts = parts[0].items(), parts[1:]
            if key in annotations:
                self._report.error(f"the rule already has a @{key}", self.at(key))
            annotations[str(key)] = text
        body = self._literals(parts[1]) if len(parts) > 1 else ()
        heads = [self._atom(head) for head in parts[0]]
        return [Rule(head, body, tuple(annotations.items()), head.position) for head in heads]

    def column(self, *words: Token) -> Column:
        return Column(str(words[0]) if len(words) == 2 else None, str(words[-1]), self.at(words[-1]))

    def declaration(self, names: tuple[Token], columns: tuple[Column, ...], *qualifiers: Token) -> list[Node]:
        nodes: list[Node] = []
        for name in names:
            nodes.append(Declaration(str(name), columns, self.at(name)))
            for word in qualifiers:
                if word in ("input", "output", "printsize"):
                    nodes.append(Directive(str(word), str(name), (), self.at(name)))
                elif word == "eqrel" and len(columns) != 2:
                    self._report.error("an eqrel relation needs two columns", self.at(word))
                elif word == "eqrel":
                    nodes += _equivalence(str(name), self.at(word))
        return nodes

    def option(self, key: Token, _: Token, value: Token) -> tuple[str, str]:
        return str(key), _unquote(value) if value.type == "STRING" else str(value)

    def directive(self, kind: Token, names: tuple[Token], options: tuple[Any, ...] = ()) -> list[Node]:
        return [Directive(kind[1:], str(name), options, self.at(name)) for name in names]

    def type_definition(self, name: Token, _: Token | None = None, *members: Token) -> list[Node]:
        return [TypeDefinition(str(name), tuple(map(str, members)) or ("symbol",), self.at(name))]

    def legacy_type(self, kind: Token, name: Token) -> list[Node]:
        return [TypeDefinition(str(name), (kind[1:].removesuffix("_type"),), self.at(name))]

    def pattern_definition(self, name: Token, _: Token, pattern: Const) -> list[Node]:
        return [Pattern(str(name), str(pattern.value), self.at(name))]

    # Literals.

    def body(self, *conjunctions: tuple[Term | Literal, ...]) -> Term | Literal:
        if len(conjunctions) == len(conjunctions[0]) == 1:
            return conjunctions[0][0]
        branches = [tuple(each for part in parts for each in self._literals(part)) for parts in conjunctions]
        return Disjunction(tuple(branches), branches[0][0].position)

    def brackets(self, inside: Term | Literal) -> Term | Literal:
        return inside

    def constraint(self, left: Term, operator: Token, right: Term) -> Constraint:
        return Constraint(str(operator), self._term(left), self._term(right), self.at(operator))

    def negation(self, sign: Token, negated: Term | Literal) -> Literal:
        return _negate(self._literals(negated), self.at(sign))

    def _literals(self, node: Term | Literal) -> Body:
        if isinstance(node, Disjunction) and len(node.branches) == 1:
            return node.branches[0]
        if isinstance(node, Var) and node.name in ("true", "false"):
            return (Constraint("=", Const(0), Const(int(node.name == "false")), node.position),)
        return (self._atom(node),) if isinstance(node, _TERMS) else (node,)

    def _atom(self, node: Term) -> Atom:
        if isinstance(node, Var):
            return Atom(node.name, (), node.position)
        if isinstance(node, Call) and not (node.function in OPERATORS and len(node.args) == 2):
            return Atom(node.function, node.args, node.position)
        self._report.error("expected an atom or a comparison, but this is a value", node.position)
        return Atom("", (), node.position)

    # Terms.

    def name(self, word: Token) -> Term:
        return Wildcard(self.at(word)) if word == "_" else Var(str(word), self.at(word))

    def call(self, name: Token, *args: Term) -> Call:
        return Call(str(name), tuple(map(self._term, args)), self.at(name))

    def binary(self, left: Term, operator: Token, right: Term) -> Call:
        return self.call(operator, left, right)

    def unary(self, operator: Token, operand: Term) -> Term:
        if operator == "-" and isinstance(operand, Const) and type(operand.value) in (int, float):
            return Const(-operand.value, self.at(operator))  # type: ignore[operator]
        return self.call(operator, operand)

    def number(self, digits: Token) -> Const:
        text = digits.removesuffix("u")
        if len(text) > _MAX_DIGITS:
            self._report.error("this number is too long", self.at(digits))
            text = "0"
        if not text.isdigit() and text[:2] not in ("0x", "0b"):
            return Const(float(text), self.at(digits))
        value = int(text, 10 if text.isdigit() else 0)
        return Const(Unsigned(value) if digits.endswith("u") else value, self.at(digits))

    def string(self, quoted: Token) -> Const:
        return Const(_unquote(quoted), self.at(quoted))

    def pattern(self, *parts: Token) -> Const:
        text = "".join(part[1:-1] for part in parts)
        return Const(text, self.at(parts[0]), text)

    def aggregate(self, function: Token, target: Term | None, body: Term | Literal) -> Aggregate:
        if function == "count" and target is not None:
            self._report.error("count takes no value: write count : { ... }", self.at(function))
        return Aggregate(
            str(function), target and self._term(target), self._literals(body), self.at(function)
        )

    def _term(self, node: Term | Literal) -> Term:
        if not isinstance(node, _TERMS):
            self._report.error("expected a value, but this is a condition", node.position)
            return Const(0, node.position)
        if isinstance(node, Call) and node.function in VARIADIC and len(node.args) > 2:
            call = node
            return reduce(lambda left, right: replace(call, args=(left, right)), node.args)
        if isinstance(node, Call) and node.function == "as" and len(node.args) == 2:
            return replace(node, args=(node.args[0], Const(str(node.args[1]), node.args[1].position)))
        return node


def _unquote(token: Token) -> str:
    """An unknown escape stays as written, so that "\\d" can be a pattern."""
    escapes = ESCAPES | {"'": "'"}
    return re.sub(r"\\(.)", lambda match: escapes.get(match[1], match[0]), token[1:-1])


def _negate(body: Body, position: Position) -> Literal:
    """Push a negation down to the atoms and comparisons, by De Morgan's laws."""
    if len(body) > 1:
        return Disjunction(tuple((_negate((literal,), position),) for literal in body), position)
    (literal,) = body
    if isinstance(literal, Atom):
        return Negation(literal, position)
    if isinstance(literal, Negation):
        return literal.atom
    if isinstance(literal, Constraint):
        return replace(literal, operator=OPPOSITES[literal.operator])
    return Disjunction((tuple(_negate(branch, position) for branch in literal.branches),), position)


def _equivalence(relation: str, position: Position) -> list[Rule]:
    """Symmetry and transitivity, from which reflexivity on the members follows."""

    def pair(left: str, right: str) -> Atom:
        return Atom(relation, (Var(left, position), Var(right, position)), position)

    return [
        Rule(pair("X", "Y"), (pair("Y", "X"),), (("name", "symmetry"),), position),
        Rule(pair("X", "Z"), (pair("X", "Y"), pair("Y", "Z")), (("name", "transitivity"),), position),
    ]
