"""Adds to a rule file the rules that rank its candidates and choose one answer for each question."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from string import Template

from ..datalog2sql import parse, parse_file
from ..datalog2sql.syntax import Atom, Call, Const, Program, Rule, Term
from ..errors import InputError
from .cache import RULES
from .weights import LIMIT, Weights

READING = "log probability of the reading"
LEAST = 0.6
"""A fitted question gives no value whose score is this or less."""
STATUSES = ("stated", "computed", "inferred")
_VALUE_FROM_TEXT = {
    "Date": "to_date(Text)",
    "Period": "to_period(Text)",
    "Int": "to_number(Text)",
    "Float": "to_float(Text)",
    "String": "Text",
}
_SOUFFLE_TYPES = {"symbol": "String", "number": "Int", "unsigned": "Int", "float": "Float"}


@dataclass(frozen=True)
class Feature:
    """A named rule or cue of one question."""

    question: str
    name: str
    prior: float
    """Its weight before fitting."""
    fixed: bool = False
    """Whether the prior is a matter of definition, which fitting leaves alone."""
    status: str = "stated"


@dataclass(frozen=True)
class Ranked:
    """A rule file with its ranking rules."""

    program: Program
    questions: tuple[str, ...]
    """Those that the file asks. Included files may ask more, for later rules to read."""
    features: tuple[Feature, ...]
    weights: Weights
    """The weight in force for every feature."""

    @property
    def rules(self) -> dict[str, dict[str, tuple[float, str]]]:
        """For each question and feature, its weight and the status that it gives."""
        rules: dict[str, dict[str, tuple[float, str]]] = {}
        for f in self.features:
            rules.setdefault(f.question, {})[f.name] = (self.weights[f.question, f.name], f.status)
        return rules


def ranked(path: Path, fitted: Weights) -> Ranked:
    """Read a rule file and add the ranking of each question, by the fitted weights or else the priors."""
    program = parse_file(path, search_path=[RULES])
    program = parse('.include "results.dl"', search_path=[RULES], base=program)
    types = {question: _value_type(program, question, path) for question in program.outputs}
    asked = [
        directive.relation
        for directive in program.directives
        if directive.kind == "output" and directive.position and Path(directive.position.file) == path
    ]
    if not types:
        raise InputError(
            f"{path}: it asks no question; add `.decl NAME(value: Date, evidence: Int)` and `.output NAME`"
        )

    features = {(question, READING): Feature(question, READING, 1.0) for question in types}
    rules, deriving = [], set()
    for rule in program.rules:
        if labelled := _labelled(rule, types):
            rule, feature = labelled
            features.setdefault((feature.question, feature.name), feature)
            if rule.head.relation == f"{feature.question}_option":
                deriving.add((feature.question, feature.name))
        elif (
            rule.head.relation == "detail" and rule.position and Path(rule.position.file).name != "results.dl"
        ):
            head = replace(rule.head, relation="detail_by", args=(*rule.head.args, Const(rule.name or "")))
            rule = replace(rule, head=head)
        rules.append(rule)
    weights = {key: f.prior if f.fixed else fitted.get(key, f.prior) for key, f in features.items()}
    rules += [
        Rule(Atom(f"{question}_weight", (Const(name), Const(round(100 * weight)))))
        for (question, name), weight in weights.items()
    ]
    rules += [
        Rule(Atom(f"{question}_written", (Const(name), Const(round(100 * features[question, name].prior)))))
        for question, name in sorted(deriving)
    ]
    calibrated = {question for question, _ in fitted}
    added = (_ranking(question, kind, question in calibrated) for question, kind in types.items())
    program = parse("\n".join(added), file="choose.dl", base=replace(program, rules=tuple(rules)))
    return Ranked(program, tuple(dict.fromkeys(asked or types)), tuple(features.values()), weights)


def outputs(ranked: Ranked) -> list[str]:
    """The relations that the `answer` and `detail` tables are made from."""
    each = [f"{question}_{part}" for question in ranked.questions for part in ("option", "score", "pick")]
    return [*each, "override", "remark", "detail_by"]


def with_result(ranked: Ranked) -> Program:
    """The program with one more relation, `result`, which holds the answers in a form for people to read."""
    rules = (
        f'result("{q}", V, Score, E) :- {q}_pick(V, E), {q}_best(_, E, Score), !override("{q}", _, _, _).\n'
        f'result("{q}", V, 1.0, 0) :- override("{q}", V, _, _).'
        for q in ranked.questions
    )
    declaration = ".decl result(question: String, value: String, score: Float, evidence: Int)"
    return parse("\n".join((declaration, *rules)), file="choose.dl", base=ranked.program)


def _value_type(program: Program, question: str, path: Path) -> str:
    declaration = program.declaration(question)
    types = [_SOUFFLE_TYPES.get(c.type, c.type) for c in declaration.columns] if declaration else []
    if len(types) != 2 or types[0] not in _VALUE_FROM_TEXT or types[1] != "Int":
        raise InputError(
            f"{path}: the output {question} is not a question; declare it as `.decl {question}(value: TYPE, "
            f"evidence: Int)`, where TYPE is one of {', '.join(_VALUE_FROM_TEXT)}"
        )
    return types[0]


def _labelled(rule: Rule, types: dict[str, str]) -> tuple[Rule, Feature] | None:
    """A question's rule or cue, rewritten so that each fact carries the rule's name."""
    relation, args = rule.head.relation, rule.head.args
    for suffix, target, arity in (("", "_option", 2), ("_cue", "_cued", 1), ("_value_cue", "_value_cued", 1)):
        question = relation.removesuffix(suffix)
        if question in types and relation == question + suffix and len(args) == arity:
            feature = _feature(rule, question, default=1.0 if suffix else 2.0)
            first: Term = args[0]
            if suffix != "_cue" and types[question] != "String":
                first = Call("to_string", (first,), position=rule.head.position)
            head = replace(
                rule.head, relation=question + target, args=(first, *args[1:], Const(feature.name))
            )
            return replace(rule, head=head), feature
    return None


def _feature(rule: Rule, question: str, default: float) -> Feature:
    place = f"{Path(rule.position.file).name}:{rule.position.line}" if rule.position else question
    written = rule.annotation("fixed") or rule.annotation("weight")
    try:
        prior = float(written or default)
    except ValueError:
        prior = math.nan
    if not abs(prior) <= LIMIT:
        raise InputError(f"{place}: the weight {written!r} is not a number from {-LIMIT:g} to {LIMIT:g}")
    status = rule.annotation("status") or "stated"
    if status not in STATUSES:
        raise InputError(f"{place}: the status {status!r} is not one of {', '.join(STATUSES)}")
    return Feature(question, rule.name or place, prior, rule.annotation("fixed") is not None, status)


def _ranking(question: str, kind: str, calibrated: bool) -> str:
    """choose.dl for one question. Scores that were never fitted are too rough to abstain on."""
    return Template((RULES / "choose.dl").read_text(encoding="utf-8")).substitute(
        Q=question, TYPE=kind, VALUE_OF_TEXT=_VALUE_FROM_TEXT[kind], LEAST=LEAST if calibrated else 0.0
    )
