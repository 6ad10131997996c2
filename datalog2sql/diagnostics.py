"""Errors that point at source text."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from ..errors import ContractDBError
from .syntax import Position

_SHOWN_DIAGNOSTICS = 50
_SHOWN_COLUMNS = 160


@dataclass(frozen=True)
class Diagnostic:
    message: str
    position: Position | None = None

    def __str__(self) -> str:
        if self.position is None:
            return _printable(self.message)
        start = max(0, self.position.column - _SHOWN_COLUMNS * 3 // 4)
        line = _printable(self.position.text[start : start + _SHOWN_COLUMNS])
        caret = " " * (self.position.column - 1 - start) + "^"
        return _printable(f"{self.position}: error: {self.message}") + f"\n    {line}\n    {caret}"


class DatalogError(ContractDBError):
    """A program is wrong, or could not be run to its end. `diagnostics` holds every fault that was found."""

    def __init__(self, *diagnostics: Diagnostic | str) -> None:
        self.diagnostics = tuple(Diagnostic(each) if isinstance(each, str) else each for each in diagnostics)
        super().__init__(*self.diagnostics)

    def __str__(self) -> str:
        lines = [str(each) for each in self.diagnostics[:_SHOWN_DIAGNOSTICS]]
        if hidden := len(self.diagnostics[_SHOWN_DIAGNOSTICS:]):
            lines.append(f"and {plural(hidden, 'more error')}")
        return "\n".join(lines)


class Report:
    """Collects diagnostics, so that all of a program's errors are shown at once."""

    def __init__(self) -> None:
        self._found: dict[Diagnostic, None] = {}

    def error(self, message: str, position: Position | None) -> None:
        self._found[Diagnostic(message, position)] = None

    def raise_errors(self) -> None:
        if self._found:
            raise DatalogError(*sorted(self._found, key=_place))


def suggestion(name: str, known: Iterable[str]) -> str:
    by_lower_case = {each.lower(): each for each in known if "#" not in each}
    close = get_close_matches(name.lower(), by_lower_case, n=1)
    return f"; did you mean {by_lower_case[close[0]]}?" if close else ""


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def _place(diagnostic: Diagnostic) -> tuple[str, int, int]:
    position = diagnostic.position
    return (position.file, position.line, position.column) if position else ("", 0, 0)


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
