"""Print a syntax tree as Datalog."""

from .builtins import OPERATORS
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
    Negation,
    Node,
    Pattern,
    Program,
    Rule,
    Term,
    TypeDefinition,
    Var,
    Wildcard,
)
from .values import Value

ESCAPES = {"\\": "\\", '"': '"', "a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}
_ESCAPED = {code: f"\\x{code:02x}" for code in (*range(32), *range(127, 160))} | {
    ord(character): "\\" + letter for letter, character in ESCAPES.items()
}


def spell(value: Value) -> str:
    """A value as a reader sees it in a proof: strings quoted, dates and periods in ISO 8601."""
    return f'"{value.translate(_ESCAPED)}"' if isinstance(value, str) else str(value)


def source(node: Node) -> str:
    match node:
        case Var(name):
            return name
        case Wildcard():
            return "_"
        case Const(value, pattern=pattern):
            return spell(value) if pattern is None else f"`{pattern}`"
        case Call("as", (term, Const(type_name))):
            return f"as({term}, {type_name})"
        case Call(operator, (left, right)) if operator in OPERATORS:
            return f"{_operand(left)} {operator} {_operand(right)}"
        case Call("-", (term,)):
            return f"-{_operand(term)}"
        case Call(name, args) | Atom(name, args):
            return f"{name}({', '.join(map(source, args))})"
        case Aggregate(function, target, body):
            return f"{function}{'' if target is None else ' ' + _operand(target)} : {{ {_body(body)} }}"
        case Negation(atom):
            return f"!{atom}"
        case Constraint(operator, left, right):
            return f"{operator}({left}, {right})" if operator[-1].isalpha() else f"{left} {operator} {right}"
        case Disjunction(branches):
            return f"({' ; '.join(map(_body, branches))})"
        case Rule(head, body, annotations):
            notes = "".join(f"@{key}({spell(text)}) " for key, text in annotations)
            return f"{notes}{head} :- {_body(body)}." if body else f"{notes}{head}."
    return _statement(node)


def _statement(node: Node) -> str:
    match node:
        case Column(name, type_name):
            return type_name if name is None else f"{name}: {type_name}"
        case Declaration(relation, columns):
            return f".decl {relation}({', '.join(map(source, columns))})"
        case Directive(kind, relation, options):
            listed = ", ".join(f"{key}={spell(text)}" for key, text in options)
            return f".{kind} {relation}({listed})" if options else f".{kind} {relation}"
        case TypeDefinition(name, members):
            return f".type {name} = {' | '.join(members)}"
        case Pattern(name, text):
            return f".pattern {name} = `{text}`"
    assert isinstance(node, Program)
    parts = (*node.types, *node.patterns, *node.declarations, *node.directives, *node.rules)
    return "\n".join(map(source, parts))


def _body(body: Body) -> str:
    return ", ".join(map(source, body))


def _operand(term: Term) -> str:
    text = source(term)
    compound = isinstance(term, Aggregate) or (isinstance(term, Call) and term.function in OPERATORS)
    return f"({text})" if compound or text.startswith("-") else text
