"""Splice named patterns, and check that patterns are valid RE2."""

import re
from collections.abc import Iterable
from dataclasses import replace

import duckdb

from .diagnostics import Report, suggestion
from .syntax import Call, Const, Constraint, Node, Pattern, Position, Rule, Term, Var
from .walk import descend, rewrite

MAX_LENGTH = 100_000

_QUOTED = r"\\Q.*?(?:\\E|$)"
_ESCAPE = r"\\[pPx]\{[^}]*\}|\\."
_CLASS = r"\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*+\]"
_SPLICE = r"\{(?P<name>[^\W\d]\w*)\}"
_GROUP = r"(?P<group>\((?!\?)|\(\?P?<\w+>)"
_PART = re.compile("|".join((_QUOTED, _ESCAPE, _CLASS, _SPLICE, _GROUP)))


def resolve_patterns(
    rules: tuple[Rule, ...], patterns: tuple[Pattern, ...], report: Report
) -> tuple[Rule, ...]:
    """The rules with every `{name}`, and every bare pattern name, replaced by the pattern's text."""
    splicer = _Splicer(patterns, report)

    def named(term: Term) -> Term:
        if isinstance(term, Var) and term.name in splicer.patterns:
            return Const(splicer.text_of(term.name), term.position, splicer.patterns[term.name].text)
        return term

    def change(node: Node) -> Node:
        match node:
            case Const(pattern=str(text)):
                return replace(node, value=splicer.splice(text, node.position))
            case Constraint("~" | "!~"):
                return replace(node, right=named(node.right))
            case Call("capture" | "rewrite", (pattern, *rest)):
                return replace(node, args=(named(pattern), *rest))
        return node

    resolved = tuple(rewrite(rule, change) for rule in rules)
    _validate([(splicer.text_of(each.name), each.position) for each in patterns], report)
    return resolved


def check_patterns(rules: Iterable[Rule], report: Report) -> None:
    found = []
    for node in descend(*rules):
        match node:
            case Constraint("match" | "!match", Const(str(text)) as pattern):
                found.append((text, pattern.position))
            case Constraint("~" | "!~", _, Const(str(text)) as pattern) | Call(
                "rewrite", (Const(str(text)) as pattern, _, _)
            ):
                found.append((text, pattern.position))
            case Call("capture", (Const(str(text)) as pattern, _)):
                found.append((text, pattern.position))
                if not _groups(text):
                    report.error("capture needs a pattern with a (group)", pattern.position)
            case Constraint("~" | "!~", _, term) | Call("capture" | "rewrite", (term, *_)):
                report.error(f"expected a `pattern` or the name of a .pattern, not {term}", term.position)
        if isinstance(node, Call) and node.function == "rewrite" and len(node.args) == 3:
            _check_replacement(node.args[0], node.args[2], report)
    _validate(found, report)


def _groups(pattern: str) -> int:
    return sum(bool(part["group"]) for part in _PART.finditer(pattern))


def _check_replacement(pattern: Term, replacement: Term, report: Report) -> None:
    if isinstance(pattern, Const) and isinstance(replacement, Const):
        known = {"\\", *map(str, range(_groups(str(pattern.value)) + 1))}
        for escaped in sorted(set(re.findall(r"(?s)\\(.?)", str(replacement.value))) - known):
            report.error(
                f"\\{escaped} in the replacement names no group of the pattern", replacement.position
            )


def _validate(patterns: list[tuple[str, Position | None]], report: Report) -> None:
    """Ask DuckDB, whose RE2 will run them."""
    if not patterns:
        return
    test = "SELECT count(regexp_matches('', pattern)) FROM unnest(?) AS patterns(pattern)"
    with duckdb.connect(config={"threads": 1}) as connection:

        def bisect(suspects: list[tuple[str, Position | None]]) -> None:
            try:
                connection.execute(test, [list({text for text, _ in suspects})]).fetchall()
            except duckdb.Error as error:
                if len(suspects) == 1:
                    report.error(f"bad pattern: {str(error).partition(': ')[2][:120]}", suspects[0][1])
                else:
                    bisect(suspects[: len(suspects) // 2])
                    bisect(suspects[len(suspects) // 2 :])

        bisect(patterns)


class _Splicer:
    def __init__(self, patterns: tuple[Pattern, ...], report: Report) -> None:
        self.patterns: dict[str, Pattern] = {}
        self._texts: dict[str, str | None] = {}  # None while it is being spliced.
        self._report = report
        for pattern in patterns:
            if (first := self.patterns.setdefault(pattern.name, pattern)) != pattern:
                report.error(
                    f"pattern {pattern.name} is already defined at {first.position}", pattern.position
                )

    def text_of(self, name: str) -> str:
        pattern = self.patterns[name]
        if name not in self._texts:
            self._texts[name] = None
            self._texts[name] = self.splice(pattern.text, pattern.position)
        elif self._texts[name] is None:
            self._report.error(f"pattern {name} contains itself", pattern.position)
        return self._texts[name] or ""

    def splice(self, text: str, position: Position | None) -> str:
        def expand(part: re.Match[str]) -> str:
            name = part["name"]
            if name is None:
                return part[0]
            if name not in self.patterns:
                self._report.error(f"unknown pattern {name}{suggestion(name, self.patterns)}", position)
                return "(?:)"
            return (
                "(?:"
                + _PART.sub(lambda inner: "(?:" if inner["group"] else inner[0], self.text_of(name))
                + ")"
            )

        spliced = _PART.sub(expand, text)
        if len(spliced) > MAX_LENGTH:
            self._report.error(
                f"this pattern is longer than {MAX_LENGTH:,} characters once spliced", position
            )
            return ""
        return spliced
