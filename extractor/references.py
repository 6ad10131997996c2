"""Coreference that a contract spells out: defined terms, "the date hereof", "this Agreement"."""

import re
from collections.abc import Sequence

from .facts import Facts
from .grammar.value import any_of, lower
from .surface import Passage
from .terms import Term

_DEFINED_PRIOR, _VALUE_PRIOR, _REFERENCE_PRIOR = 0.95, 0.85, 0.8

_INSTRUMENT = any_of("agreement contract amendment addendum lease license licence deed")
_ABOVE = r"(?:first |first above |above )?(?:written|set forth|set out|stated|mentioned|noted|specified)"
_REFERENCE = re.compile(
    rf"\b(?:(?P<own_date>the (?:date hereof|date of this {_INSTRUMENT}"
    rf"|(?:date|day and year) (?:{_ABOVE} above|(?:first above|first|above) written)))"
    rf"|(?P<last_date>(?:that|such|said|the same) date)|(?P<itself>this {_INSTRUMENT}))\b"
)
_MAKING = re.compile(r" (?:made|dated|entered into|executed|signed|effective|date :) ")
_RELATIVE = re.compile(r" (?:after|before|following|prior to|from) (?:the )?$")
_VALUE_TYPES = {
    "date": "DATE",
    "day": "DATE",
    "dated": "DATE",
    "time": "DATE",
    "term": "PERIOD",
    "period": "PERIOD",
}
_MOST_WORDS_APART = {"DATE": 12, "PERIOD": 40}


def add_references(facts: Facts, passages: Sequence[Passage]) -> None:
    """Write the `coref` rows that need no parse."""
    _link_terms(facts, passages)
    _link_phrases(facts, passages)


def _link_terms(facts: Facts, passages: Sequence[Passage]) -> None:
    """Each use refers to its term's first definition, and each definition of a time to its value."""
    defined: dict[str, int] = {}
    for passage in passages:
        for thing, term in passage.terms.items():
            if term.form:
                defined.setdefault(term.term, thing)
                if value := _value_of(passage, term):
                    facts.add("coref", thing, value, term.term, _VALUE_PRIOR)
    for passage in passages:
        for thing, term in passage.terms.items():
            if not term.form and term.term in defined:
                facts.add("coref", thing, defined[term.term], term.term, _DEFINED_PRIOR)


def _value_of(passage: Passage, term: Term) -> int | None:
    """The nearest date, period or other term of the right kind, on the side where the definition lies."""
    kind = _kind(term)
    if kind is None:
        return None
    spans = [(v.start, v.end, num) for num, v in passage.values.items() if v.type == kind]
    if kind == "DATE":
        spans += [(t.start, t.end, thing) for thing, t in passage.terms.items() if _kind(t) == kind]
    if term.form == "parenthesis":
        nearest = max((span for span in spans if span[1] <= term.start), default=None)
    else:
        nearest = min((span for span in spans if span[0] >= term.end), default=None)
    if nearest is None:
        return None
    start, end, thing = nearest
    first, last = passage.words.between(min(end, term.end), max(start, term.start))
    other = passage.terms.get(thing)
    if last - first > (4 if other else _MOST_WORDS_APART[kind]) or (other and other.form):
        return None
    if (
        kind == "DATE"
        and "<period>" in (lead := passage.words.context(start, end)[0][-40:])
        and _RELATIVE.search(lead)
    ):
        return None  # "30 days after May 1" is not May 1.
    return thing


def _kind(term: Term) -> str | None:
    return _VALUE_TYPES.get(term.term.rpartition(" ")[2].removesuffix("s"))


def _link_phrases(facts: Facts, passages: Sequence[Passage]) -> None:
    own_date = next((num for p in passages if _MAKING.search(p.words.text) for num in _dates(p)), None)
    itself = None
    for index, passage in enumerate(passages):
        text = lower(passage.text)
        if not ("this " in text or " date" in text or " day and year" in text):
            continue
        for found in _REFERENCE.finditer(text):
            antecedent = own_date if found["own_date"] else itself
            if found["last_date"]:
                earlier = [num for num in _dates(passage) if passage.values[num].end <= found.start()]
                earlier = earlier or (_dates(passages[index - 1]) if index else [])
                antecedent = earlier[-1] if earlier else None
            if antecedent is None and not found["itself"]:
                continue
            phrase = passage.place(facts, *found.span(), context=False)
            facts.add("phrase", phrase, passage.text[found.start() : found.end()], _REFERENCE_PRIOR)
            if antecedent is None:
                itself = phrase
            else:
                facts.add("coref", phrase, antecedent, found[0], _REFERENCE_PRIOR)


def _dates(passage: Passage) -> list[int]:
    return [num for num, value in passage.values.items() if value.type == "DATE"]
