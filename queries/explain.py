"""Explains an answer: its derivation, the clauses behind it, the cues that decided, and the runner-up."""

import textwrap
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from duckdb import DuckDBPyConnection

from ..datalog2sql.proofs import PlannedProver, Proof, Prover
from ..errors import UsageError
from ..schema.tables import TABLES
from .answers import tabulate_questions
from .proof_text import in_words, proof_lines
from .quotes import quotes
from .suite import Features, Suite, by_contract

_WIDTH = 96
_MISSING = {
    "not_found": "No clause gives a value that the rules trust.",
    "event": "The value hangs on an event or a day that the text does not date.",
    "redacted": "A value that it needs is redacted or left blank.",
    "partial": "The text gives only part of a date that it needs.",
    "conflict": "The text contradicts itself, or gives a value that cannot be.",
}
_SECTION = """
SELECT if(number = '', 'under ', 'section ') || trim(number || ' ' || heading)
FROM section JOIN span USING (contract, id)
WHERE start_char <= (SELECT start_char FROM span WHERE id = $1)
  AND end_char > (SELECT start_char FROM span WHERE id = $1)
ORDER BY number = '', start_char DESC LIMIT 1
"""


def explain(batch: DuckDBPyConnection, question: str, suite: Suite) -> str:
    """The explanation of one question, for a batch of one contract."""
    if question not in suite.questions:
        raise UsageError(f"{question!r} is not a question; choose one of {', '.join(suite.questions)}")
    return explanations(batch, suite, [question])[question]


def explanations(batch: DuckDBPyConnection, suite: Suite, questions: Sequence[str] = ()) -> dict[str, str]:
    """The explanations of these questions, or of all, from one evaluation of the rules."""
    plan, features = suite.proof_plan(batch)
    asked = {question: features[question] for question in questions or suite.questions}
    with PlannedProver(plan, batch, by_contract(), time_limit=suite.time_limit) as prover:
        explainer = _Explainer(batch, asked, prover)
        return {question: explainer.text(question) for question in asked}


class _Explainer:
    def __init__(self, batch: DuckDBPyConnection, questions: Features, prover: Prover) -> None:
        self.batch, self.questions, self.prover = batch, questions, prover
        self.facts = cache(prover.facts)
        ((self.contract,),) = batch.execute("SELECT contract FROM document").fetchall()
        relations = [f"{question}_{part}" for question in questions for part in ("score", "option", "pick")]
        derived = {
            relation: [(self.contract, *row) for row in self.facts(relation)]
            for relation in (*relations, "override", "remark")
        }
        rows = tabulate_questions(batch, derived, questions)[self.contract]["answer"]
        self.answers = [dict(zip(TABLES["answer"].names, row, strict=True)) for row in rows]
        self.quoted: set[tuple[int, int]] = set()

    def text(self, question: str) -> str:
        self.quoted.clear()
        chosen, *others = (answer for answer in self.answers if answer["question"] == question)
        lines = [f"{question}: {_headline(chosen)}"]
        if chosen["note"]:
            lines.append(f"Note: {chosen['note']}")
        if others and _is_doubt(chosen):
            chosen, *others = others
            lines.append(f"Missing: No value is sure enough. The likeliest is {_headline(chosen)}.")
        elif chosen["status"] in _MISSING:
            lines.append(f"Missing: {_MISSING[chosen['status']]}")
        if chosen["evidence_id"] is not None:
            lines += self._grounds(chosen)
        elif chosen["rule"]:
            lines += ["", f"rule: {chosen['rule']}" + (f", {chosen['source']}" if chosen["source"] else "")]
            lines += _wrapped(chosen["quote"]) if chosen["quote"] else []
        elif not others:
            lines.append("No rule for this question matches any sentence.")
        for other in others[:1]:
            title = "Runner-up" if chosen["evidence_id"] is not None else "The text's best candidate"
            lines += ["", f"{title}: {_headline(other)}, by the rule: {other['rule']}"]
            lines += [*_indented(self._quote(other["evidence_id"])), *_indented(self._cues(other))]
        return "\n".join(lines)

    def _grounds(self, answer: dict[str, Any]) -> Iterator[str]:
        relation = f"{answer['question']}_option"
        quote = self._quote(answer["evidence_id"])
        proof = self.prover.prove(relation, (self._key(answer), answer["evidence_id"], answer["rule"]))
        yield from ("", "Clause", *_indented(quote))
        if proof:
            yield from ("", "Derivation", *_indented(proof_lines(proof, self._describe)))
        yield from ("", "Cues", *_indented(self._cues(answer)))

    def _key(self, answer: dict[str, Any]) -> str:
        """The value as the rules wrote it, which for an abstention is a reason such as "?event"."""
        options = self.facts(f"{answer['question']}_option")
        here = [str(value) for value, *place in options if place == [answer["evidence_id"], answer["rule"]]]
        return next((value for value in here if value in (answer["value"], f"?{answer['status']}")), here[0])

    def _cues(self, answer: dict[str, Any]) -> list[str]:
        question, place = answer["question"], (self._key(answer), answer["evidence_id"])
        points = [
            (self.questions[question][str(name)][0] * int(str(amount)) / 100, name)
            for value, evidence, name, amount in self.facts(f"{question}_feature")
            if (value, evidence) == place
        ]
        lines = [
            f"{amount:+6.2f}  {name}" for amount, name in sorted(points, reverse=True) if abs(amount) >= 0.05
        ]
        return lines + [
            f"The score is then multiplied by {score:.2f}, that of the answer on which this one rests."
            for value, score in self.facts(f"{question}_premise")
            if value == place[0] and float(str(score)) < 0.995
        ]

    def _describe(self, step: Proof) -> list[str] | None:
        if step.relation.endswith("_pick"):
            return []  # The ranking, which the cues show.
        if step.relation.endswith("_chosen") and step.kind == "rule":
            below = [line for child in step.children for line in proof_lines(child, self._describe)]
            value = str(step.values[0])
            title = f"{step.relation.removesuffix('_chosen')}: {in_words(value).replace('?', 'none, ')}"
            return [title, *_indented([*self._quote(step.values[1]), *below])]
        if step.kind == "input" and step.relation in ("date", "period", "incomplete"):
            written = self.batch.execute("SELECT text FROM num WHERE id = ?", step.values[:1]).fetchall()[0][
                0
            ]
            read = f'"{written}" is {in_words(str(step.values[1]))}'
            return [read, *_indented(self._quote(step.values[0]))]
        return None

    def _quote(self, evidence: Any) -> list[str]:
        """The clause with its section and page, unless it was quoted already."""
        quote = quotes(self.batch, [(self.contract, evidence)])[self.contract].get(evidence)
        if quote is None or (quote.start_char, quote.end_char) in self.quoted:
            return []
        self.quoted.add((quote.start_char, quote.end_char))
        places = [name for (name,) in self.batch.execute(_SECTION, [evidence]).fetchall()]
        places += [f"page {quote.page}"] if quote.page else []
        return [
            *_wrapped(quote.text),
            f"({', '.join([*places, f'characters {quote.start_char}-{quote.end_char}'])})",
        ]


def _is_doubt(answer: dict[str, Any]) -> bool:
    """Whether the ranking withheld a value, as against a rule that found a fault in the text."""
    return answer["status"] == "conflict" and answer["score"] is None and answer["evidence_id"] is not None


def _headline(answer: dict[str, Any]) -> str:
    score = "" if answer["score"] is None else f", score {answer['score']:.2f}"
    return f"{answer['value'] or 'no value'} ({answer['status']}{score})"


def _wrapped(text: str) -> list[str]:
    return [f"> {line}" for line in textwrap.wrap(" ".join(text.split()), _WIDTH)]


def _indented(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]
