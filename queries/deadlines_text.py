"""Writes the proof of a deadline for people: its rules and arithmetic, then the clauses that it rests on."""

import re
import textwrap
from collections.abc import Iterator
from datetime import date
from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection

from ..datalog2sql.proofs import Proof
from .proof_text import in_words, sum_in_words

if TYPE_CHECKING:
    from .deadlines import Deadline

_WIDTH = 92
_GIVEN = ("first_end", "renewal", "notice", "renews_by_itself", "running")
_GROUNDS = """
SELECT question, value, concat_ws(', ', status, 'in ' || source, 'page ' || page, note), quote
FROM answer WHERE chosen
UNION ALL SELECT name, value, concat_ws(', ', rule, 'page ' || page), quote FROM detail
"""
_WITHOUT = {
    "notice_opens": "No earliest day for notice is known.",
    "next_deadline": "No deadline was missed, or no later one is left.",
}


def explanation(
    batch: DuckDBPyConnection, row: "Deadline", name: str, proof: Proof | None, as_of: date
) -> str:
    if proof is None:
        lines = [f"{name}: no value (as of {as_of})", _why_none(row, name)]
    else:
        lines = [f"{name}: {proof.values[0]} (as of {as_of})", "", "Derivation"]
        lines += [f"  {line}" for line in dict.fromkeys(_steps(proof))]
        lines += ["", "Clauses", *_clauses(batch, proof)]
    if row.reasons:
        lines += ["", f"Needs review: {row.needs_review}"]
    return "\n".join(lines)


def _why_none(row: "Deadline", name: str) -> str:
    if row.term_end is None:
        return (
            "The contract has ended." if row.standing == "ended" else "No term with a known end is running."
        )
    if row.notice_deadline is None:
        return "No notice period is known, or no renewal is left to stop or to exercise."
    return _WITHOUT[name]


def _steps(proof: Proof) -> Iterator[str]:
    """One line for each named rule that moves a date, in the order of a calculation by hand."""
    for child in proof.children:
        yield from _steps(child)
    if proof.rule is None or not proof.rule.name:
        return
    value = proof.values[-1]
    sums = [child.text for child in proof.children if child.arithmetic and child.text.startswith(str(value))]
    if proof.relation in _GIVEN:
        yield f"{proof.rule.name}: {in_words(str(value))}"
    elif sums and isinstance(value, date):
        plain = re.sub(r'days\((?:to_number\(")?(\d+)(?:"\))?\)', r"P\1D", sums[-1])
        step = f"{value}, a {value:%A}" if "weekday(" in plain else sum_in_words(plain)
        yield f"{proof.rule.name}: {step}"


def _clauses(batch: DuckDBPyConnection, proof: Proof) -> Iterator[str]:
    used = list(_inputs(proof))
    by_quote: dict[str | None, list[str]] = {}
    rows = [row for row in batch.execute(_GROUNDS).fetchall() if row[:2] in used]
    for name, value, origin, quote in sorted(rows, key=lambda row: used.index(row[:2])):
        by_quote.setdefault(quote, []).append(
            f"  {name}: {in_words(value)}" + (f" ({origin})" if origin else "")
        )
    for quote, values in by_quote.items():
        yield from values
        yield from (f"    > {line}" for line in textwrap.wrap(" ".join((quote or "").split()), _WIDTH))


def _inputs(proof: Proof) -> Iterator[tuple[object, ...]]:
    if proof.kind == "input" and proof.relation in ("answer", "detail"):
        yield proof.values[:2]
    for child in proof.children:
        yield from _inputs(child)
