"""Turns the relations that a suite derived into rows of the `answer` and `detail` tables."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyConnection

from .quotes import Quote, quotes

if TYPE_CHECKING:
    from .suite import Features, Rows, Translation

_PERIOD = re.compile(r"P(?=\d)(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?")
_AMENDMENTS = "SELECT contract, id, name, status, score, quote, start_char, end_char, page FROM amendment"


@dataclass(frozen=True)
class Answer:
    """One row of the `answer` table."""

    value: str | None
    status: str
    score: float | None
    rule: str | None = None
    evidence: int | None = None
    quote: Quote | None = None
    note: str | None = None
    source: str | None = None

    def row(self, question: str, rank: int) -> tuple[Any, ...]:
        quote = self.quote or (None, None, None, None)
        ranking = (question, self.value, self.status, self.score, rank, rank == 1, self.rule)
        return (*ranking, *quote, self.note, self.source, self.evidence, *typed(self.value))


def typed(value: str | None) -> tuple[date | None, tuple[int, int] | None]:
    """The value as a date and as (months, days), where it is one."""
    if period := _PERIOD.fullmatch(value or ""):
        years, months, weeks, days = (int(part or 0) for part in period.groups())
        return None, (12 * years + months, 7 * weeks + days)
    with suppress(ValueError):
        if value and re.fullmatch(r"\d{4}-\d\d-\d\d", value):
            return date.fromisoformat(value), None
    return None, None


def tabulate(
    batch: DuckDBPyConnection, derived: "dict[str, Rows]", translation: "Translation"
) -> "dict[int, dict[str, Rows]]":
    return tabulate_questions(
        batch, derived, {name: translation.rules[name] for name in translation.questions}
    )


def tabulate_questions(
    batch: DuckDBPyConnection, derived: "dict[str, Rows]", questions: "Features"
) -> "dict[int, dict[str, Rows]]":
    contracts: dict[int, dict[str, Rows]] = {
        number: defaultdict(list) for (number,) in batch.execute("SELECT contract FROM document").fetchall()
    }
    cited = set()
    for relation, rows in derived.items():
        for number, *row in rows:
            contracts[number][relation].append(tuple(row))
            if relation.endswith("_option") or relation == "detail_by":
                cited.add((number, row[-2]))
    for number, *row in batch.execute(_AMENDMENTS).fetchall():
        contracts[number]["amendment"].append(tuple(row))
    for number, *row in batch.execute("SELECT contract, id, note FROM correction").fetchall():
        contracts[number]["correction"].append(tuple(row))
    quoted = quotes(batch, cited)
    return {number: _tables(facts, quoted[number], questions) for number, facts in contracts.items()}


def _tables(facts: "dict[str, Rows]", quoted: dict[int, Quote], questions: "Features") -> "dict[str, Rows]":
    answers = []
    for question, rules in questions.items():
        ranking = _ranking(question, facts, quoted, rules)
        if override := _override(question, facts):
            ranking = [override, *(a for a in ranking if a.value not in (None, override.value))]
        answers += [answer.row(question, rank) for rank, answer in enumerate(ranking, 1)]
    details = {
        (name, value): (name, value, rule, *quoted.get(evidence, (None,) * 4), evidence)
        for name, value, evidence, rule in sorted(facts["detail_by"], key=lambda row: row[2:], reverse=True)
    }
    return {"answer": answers, "detail": sorted(details.values(), key=lambda row: (row[0], row[-1], row[1]))}


def _ranking(
    question: str, facts: "dict[str, Rows]", quoted: dict[int, Quote], rules: dict[str, tuple[float, str]]
) -> list[Answer]:
    """The chosen answer, then every other value, best first."""
    candidates = dict(_candidates(question, facts, quoted, rules))
    picked = next((value for value, _ in facts[f"{question}_pick"]), None)
    if picked in candidates:
        chosen = candidates.pop(picked)
    elif picked:  # No value stands out.
        chosen = replace(next(iter(candidates.values())), value=None, status="conflict", score=None)
    else:
        chosen = Answer(None, "not_found", next((row[-1] for row in facts[f"{question}_score"]), None))
    return [chosen, *(answer for answer in candidates.values() if answer.value is not None)]


def _candidates(
    question: str, facts: "dict[str, Rows]", quoted: dict[int, Quote], rules: dict[str, tuple[float, str]]
) -> Iterator[tuple[str, Answer]]:
    """Each value once, best first, with its best evidence and the weightiest rule that derived it there."""
    options = sorted(facts[f"{question}_option"], key=lambda row: (rules[row[2]][0], row[2]))
    rule_of = {(value, evidence): rule for value, evidence, rule in options}
    seen = set()
    places = sorted(facts[f"{question}_score"], key=lambda row: (-row[3], -row[2], row[1], row[0]))
    for value, evidence, _, score, _ in places:
        if value in seen:
            continue
        seen.add(value)
        rule = rule_of[value, evidence]
        note = "; ".join(text for about, text in facts["remark"] if about == evidence) or None
        shown, status = _value_and_status(value, rules[rule][1], question)
        yield value, Answer(shown, status, score, rule, evidence, quoted.get(evidence), note)


def _value_and_status(value: str, status: str, question: str) -> tuple[str | None, str]:
    if value in ("?event", "?redacted", "?conflict", "?partial"):
        return None, value[1:]
    if question.endswith("_date") and re.fullmatch(r"\d{4}(-\d\d)?", value):
        return value, "partial"
    return value, status


def _override(question: str, facts: "dict[str, Rows]") -> Answer | None:
    for about, value, origin, row in facts["override"]:
        if about != question:
            continue
        stored = next(stored for stored in facts[origin] if stored[0] == row)
        if origin == "correction":
            return Answer(value or None, "corrected", 1.0, "set by a person", note=stored[1] or None)
        _, name, status, score, text, *place = stored
        quote = None if text is None else Quote(text, *place)
        return Answer(value or None, status, score, "linked amendment", quote=quote, source=name)
    return None
