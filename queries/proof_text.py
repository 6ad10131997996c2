"""Writes a proof tree for people: named rules, date arithmetic, and the facts that matter."""

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from .answers import typed

if TYPE_CHECKING:
    from ..datalog2sql.proofs import Proof

Describe = Callable[["Proof"], list[str] | None]
"""The lines that stand for a step and all beneath it, or None to treat it as usual."""

_DATE_ARITHMETIC = re.compile(r"\d{4}-\d\d-\d\d.* [-+] |end_of_\w+\(")


def in_words(text: str) -> str:
    """Spell out the ISO 8601 periods in a text.

    >>> in_words("2021-03-09 + P2Y - P1D")
    '2021-03-09 + 2 years - 1 day'
    """

    def spelled(found: re.Match[str]) -> str:
        months, days = typed(found[0])[1] or (0, 0)
        parts = {"month": months} if months % 12 else {"year": months // 12}
        words = [f"{n} {unit}{'s' * (n != 1)}" for unit, n in {**parts, "day": days}.items() if n]
        return " ".join(words) or "0 days"

    return re.sub(r"\bP(\d+[YMD])+\b", spelled, text)


def sum_in_words(constraint: str) -> str:
    """A step of date arithmetic as people write it, with the result last.

    >>> sum_in_words("2023-03-09 = 2021-03-09 + P2Y")
    '2021-03-09 + 2 years = 2023-03-09'
    """
    return in_words(re.sub(r"^(\S+) = (.*)", r"\2 = \1", constraint))


def proof_lines(proof: "Proof", describe: Describe = lambda _: None) -> list[str]:
    """One line for each named rule, indented by depth. Unnamed helper rules are passed through."""
    return list(_lines(proof, describe, "", set()))


def _lines(proof: "Proof", describe: Describe, indent: str, seen: set[str]) -> Iterator[str]:
    """A fact that several steps rest on is shown under the first."""
    if proof.text in seen:
        return
    seen.add(proof.text)
    if (described := describe(proof)) is not None:
        yield from (indent + line for line in described)
    elif proof.rule is not None:
        if proof.rule.name:
            yield f"{indent}rule: {proof.rule.name}"
            indent += "  "
        for child in sorted(proof.children, key=lambda child: child.kind != "constraint"):
            yield from _lines(child, describe, indent, seen)
    elif proof.kind == "constraint" and proof.arithmetic and _DATE_ARITHMETIC.search(proof.text):
        plain = re.sub(r'to_(?:date|period)\("(.*?)"\)', r"\1", proof.text)
        yield indent + sum_in_words(plain)
