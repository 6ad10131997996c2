"""A proof tree."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from .syntax import Literal, Rule
from .values import Value

_DEEPEST_INDENT = 40


@dataclass(frozen=True, eq=False)
class Proof:
    """One step of a proof. A fact that is used twice is the same object both times.

    `kind` is rule, input (a table's row) or fact (written in the program), or for the other leaves negation,
    aggregate or constraint. `text` is the step with its values filled in.
    """

    kind: str
    text: str
    relation: str = ""
    values: tuple[Value | None, ...] = ()  # None stands for `_` in a negation.
    rule: Rule | None = field(default=None, repr=False)
    bindings: Mapping[str, Value] = field(default_factory=dict, repr=False)
    children: tuple["Proof", ...] = field(default=(), repr=False)
    literal: Literal | None = field(default=None, repr=False)
    arithmetic: bool = False
    probability: float = 1.0

    def walk(self) -> Iterator[tuple[int, "Proof", bool]]:
        """Each step from the top down, with its depth and whether its own steps were already given."""
        seen: set[Proof] = set()
        stack = [(0, self)]
        while stack:
            depth, step = stack.pop()
            repeated = step in seen and bool(step.children)
            seen.add(step)
            yield depth, step, repeated
            if not repeated:
                stack += [(depth + 1, child) for child in reversed(step.children)]

    def __str__(self) -> str:
        return "\n".join(
            ("  " * depth if depth <= _DEEPEST_INDENT else f"{depth:>{2 * _DEEPEST_INDENT}}: ")
            + step.text
            + ("  [proved above]" if repeated else step._reason())
            for depth, step, repeated in self.walk()
        )

    def _reason(self) -> str:
        if self.kind == "input":
            return "  [input]" if self.probability == 1 else f"  [input, probability {self.probability:g}]"
        if self.rule is None:
            return ""
        position = self.rule.position
        place = f", {position.file}:{position.line}" if position else ""
        return f"  [{self.rule.name or self.kind}{place}]"
