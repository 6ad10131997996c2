"""Read program text, with its includes, and report every syntax error in it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TypeVar

from lark import Lark, Token, UnexpectedToken

from .build import Builder, Include
from .diagnostics import DatalogError, Report, suggestion
from .patterns import resolve_patterns
from .syntax import Declaration, Directive, Node, Pattern, Program, Rule, TypeDefinition
from .tokens import mark_keywords
from .walk import children

MAX_DEPTH = 100
T = TypeVar("T")

_DIRECTIVES = {"_DECL", "_TYPE", "LEGACY_TYPE", "IO", "_PATTERN", "_INCLUDE", "_PRAGMA", "_PLAN"}
_DIRECTIVE_NAMES = ("decl", "type", "input", "output", "printsize", "pattern", "include", "pragma", "plan")
_EXPECTED = {
    "NAME": "a name",
    "STRING": "a string",
    "REGEX": "a `pattern`",
    "_COMMA": "','",
    "_RPAR": "')'",
    "_RBRACE": "'}'",
    "_DOT": "'.'",
    "_IF": "':-'",
}
_UNSUPPORTED = {
    "[": "records are not supported",
    "$": "algebraic data types and the counter $ are not supported",
    ".comp": "components are not supported",
    ".init": "components are not supported",
    ".override": "components are not supported",
    ".functor": "user-defined functors are not supported",
    ".limitsize": ".limitsize is not supported",
    ".lattice": "lattices are not supported",
    "choice-domain": "choice-domain is not supported",
}
_MISTAKES = {
    '"': "this string is not closed on its line",
    "`": "this pattern is not closed on its line; adjacent patterns are joined",
    "'": 'strings take double quotes: "text"',
    "“": 'strings take straight double quotes: "text"',
    "%": "unexpected '%'; comments start with //",
    "@": "annotations stand before a rule, and user-defined functors are not supported",
}


def parse(
    text: str, *, file: str = "<rules>", search_path: Sequence[str | Path] = (), base: Program | None = None
) -> Program:
    """Parse a program. With `base`, the result is that program plus the text."""
    reader = _Reader(search_path, base or Program())
    reader.read_text(text, file)
    return reader.program()


def parse_file(path: str | Path, *, search_path: Sequence[str | Path] = ()) -> Program:
    """Parse a file. An include is looked for beside the file that names it, then along `search_path`."""
    reader = _Reader(search_path, Program())
    reader.read_file(Path(path))
    return reader.program()


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes(), str(path))
    except OSError as error:
        raise DatalogError(f"{path}: {error.strerror}") from None


def decode(data: bytes, name: str) -> str:
    """UTF-8 text, with its line ends as they are. NULs are the mark of UTF-16."""
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    raise DatalogError(f"{name}: not UTF-8 text; save it as UTF-8")


@cache
def _lark() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", postlex=_KeepAll())


class _KeepAll:
    """Makes lark keep the terminals that only serve error messages."""

    always_accept = ("FOREIGN", "OPEN_COMMENT", "STRAY")

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        return stream


class _Reader:
    def __init__(self, search_path: Sequence[str | Path], base: Program) -> None:
        self._search_path = [Path(folder) for folder in search_path]
        self._base = base
        self._files: list[str] = []
        self._nodes: list[Node] = []
        self._report = Report()

    def program(self) -> Program:
        def all_of(kind: type[T]) -> tuple[T, ...]:
            return tuple(node for node in self._nodes if isinstance(node, kind))

        patterns = all_of(Pattern)
        rules = resolve_patterns(all_of(Rule), self._base.patterns + patterns, self._report)
        self._report.raise_errors()
        added = Program(all_of(Declaration), rules, all_of(Directive), all_of(TypeDefinition), patterns)
        return self._base + replace(added, files=tuple(self._files))

    def read_file(self, path: Path) -> None:
        identity = str(path.resolve())
        if identity not in (*self._base.files, *self._files):
            self._files.append(identity)
            self.read_text(read_text(path), str(path))

    def read_text(self, text: str, file: str) -> None:
        text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
        if re.search("[\0\ud800-\udfff]", text):
            raise DatalogError(f"{file}: not UTF-8 text; save it as UTF-8")
        for node in _statements(text, Builder(file, text.split("\n"), self._report), self._report):
            if isinstance(node, Include):
                self._include(node, Path(file).parent)
            elif isinstance(node, Rule) and _depth(node) > MAX_DEPTH:
                self._report.error(f"this rule nests more than {MAX_DEPTH} deep; split it", node.position)
            else:
                self._nodes.append(node)

    def _include(self, include: Include, beside: Path) -> None:
        folders = (beside, *self._search_path)
        try:
            self.read_file(next(path for folder in folders if (path := folder / include.path).is_file()))
        except (StopIteration, OSError):
            places = ", ".join(map(str, folders))
            self._report.error(f"cannot find {include.path}; looked in {places}", include.position)
        except DatalogError as error:
            self._report.error(str(error), include.position)


def _statements(text: str, builder: Builder, report: Report) -> Iterator[Node]:
    """After a syntax error, skip the rest of its statement and go on."""
    tokens = list(_lark().lex(text))
    mark_keywords(tokens)
    index = 0
    while index < len(tokens):
        parser = _lark().parse_interactive()
        try:
            for place in range(index, len(tokens)):
                parser.feed_token(tokens[place])
            place += 1
            tree = parser.feed_eof(tokens[-1])  # type: ignore[no-untyped-call]
        except UnexpectedToken:
            message, culprit = _complaint(tokens, place, parser.accepts())  # type: ignore[no-untyped-call]
            report.error(message, builder.at(tokens[culprit]))
            index = _resume(tokens, max(place, index + 1), culprit)
            continue
        try:
            yield from builder.transform(tree)
        except Exception as error:
            if not isinstance(error.__context__, RecursionError):
                raise
            report.error(f"a rule nests more than {MAX_DEPTH} deep; split it", builder.at(tokens[index]))
        return


def _complaint(tokens: list[Token], place: int, accepted: set[str]) -> tuple[str, int]:
    """What to say about the token at `place`, and the token to point at."""
    expected = [words for kind, words in _EXPECTED.items() if kind in accepted]
    wanted = "a value or an atom" if "NUMBER" in accepted else " or ".join(expected[-3:]) or "something else"
    if "$END" in accepted:
        wanted = "a rule or a directive"
    if place == len(tokens):
        return f"the file ends here; expected {wanted}", place - 1
    token, following = tokens[place], tokens[min(place + 1, len(tokens) - 1)]
    if token.type == "FOREIGN":
        return _UNSUPPORTED.get(
            token, "only #include is supported of the preprocessor; comments start with //"
        ), place
    if token.type == "OPEN_COMMENT":
        return "this comment is not closed", place
    if token in _MISTAKES:
        return _MISTAKES[token], place
    if token == "<=" and "_IF" in accepted:
        return "subsumption is not supported", place
    if token == "{" and "$END" in accepted:
        return "algebraic data types are not supported", place
    if (
        token == "."
        and "$END" in accepted
        and following.start_pos == token.end_pos
        and following.type == "NAME"
    ):
        return f"unknown directive .{following}{suggestion(following, _DIRECTIVE_NAMES)}", place + 1
    if "_DOT" in accepted and "$END" not in accepted and token.line != tokens[place - 1].line:
        return "expected '.' or ',' after this", place - 1
    return f"unexpected {token[:40]!r}; expected {wanted}", place


def _resume(tokens: list[Token], place: int, culprit: int) -> int:
    """The next token that begins a statement: a directive, or what follows a full stop at a line's end."""
    depth = 0
    for index in range(place, len(tokens)):
        token, previous = tokens[index], tokens[index - 1]
        if tokens[culprit] == ".comp" and (depth := depth + (token == "{") - (token == "}")) > 0:
            continue
        starts_line = token.line != previous.line and (previous.type == "_DOT" or token.column == 1)
        if token.type in _DIRECTIVES or (
            index > culprit and starts_line and token.type in ("NAME", "_AT", "_DOT", "FOREIGN")
        ):
            return index
    return len(tokens)


def _depth(rule: Rule) -> int:
    level: list[Node] = [rule]
    depth = 0
    while level:
        level, depth = [child for node in level for child in children(node)], depth + 1
    return depth
