"""The facts that need no model: layout, plain words, values, defined terms and names."""

from dataclasses import dataclass, field

from .clean import clean
from .facts import Facts, Tables
from .grammar.find import find_values
from .grammar.value import Value
from .names import find_names
from .segment import Layout, segment
from .source import Source
from .terms import Glossary, Term, find_definitions, time_terms
from .words import Words

_LAYOUT_PRIOR = 0.95
_DEFINITION_PRIORS = {"parenthesis": 0.98, "means": 0.98, "label": 0.9}
_USE_PRIOR = 0.95
_NAME_PRIORS = {"organisation": 0.95, "other": 0.7}


@dataclass
class Passage:
    """A sentence of the clean text and what was found in it, by id. Offsets count from its start."""

    id: int
    position: int
    start: int
    text: str
    words: Words
    values: dict[int, Value] = field(default_factory=dict)
    terms: dict[int, Term] = field(default_factory=dict)
    names: list[tuple[int, int]] = field(default_factory=list)

    @property
    def times(self) -> list[Value]:
        return [value for value in self.values.values() if value.type in ("DATE", "PERIOD")]

    def place(self, facts: Facts, start: int, end: int, *, context: bool) -> int:
        """A new id for the thing at `start:end`, with the plain words around it if asked."""
        thing = facts.place(self.start + start, self.start + end)
        if context:
            facts.add("context", thing, self.id, *self.words.context(start, end))
        return thing


def surface_facts(source: Source, date_order: str = "auto") -> Tables:
    """Every table, with only the model-free ones filled. Their rows and ids are the same in a full run."""
    return read_surface(source, date_order)[0].tables


def read_surface(source: Source, date_order: str) -> tuple[Facts, list[Passage]]:
    """The model-free facts, and the sentences from which the parsing stages go on."""
    cleaned = clean(source)
    facts = Facts(cleaned)
    facts.tables["warning"] += [(warning,) for warning in source.warnings]
    page_ends = (*source.page_starts[1:], len(source.text))
    for number, start in enumerate(source.page_starts):
        facts.add("page", number + 1, start, page_ends[number])
    passages = _add_sentences(facts, cleaned.text, segment(cleaned.text), date_order)
    _add_terms(facts, passages)
    for passage in passages:
        for start, end, kind in find_names(passage.text):
            name = passage.place(facts, start, end, context=True)
            passage.names.append((start, end))
            facts.add("name", name, passage.text[start:end], kind, _NAME_PRIORS[kind])
    return facts, passages


def _add_sentences(facts: Facts, text: str, layout: Layout, date_order: str) -> list[Passage]:
    sections: dict[int | None, int] = {i: facts.place(s.start, s.end) for i, s in enumerate(layout.sections)}
    for index, section in enumerate(layout.sections):
        parent = sections.get(section.parent, 0)
        facts.add("section", sections[index], parent, section.number, section.heading, _LAYOUT_PRIOR)
    texts = [text[sentence.start : sentence.end] for sentence in layout.sentences]
    passages = []
    for index, values in enumerate(find_values(texts, date_order)):
        sentence, words = layout.sentences[index], Words(texts[index], values)
        passage = Passage(
            facts.place(sentence.start, sentence.end), index + 1, sentence.start, texts[index], words
        )
        facts.add(
            "sentence", passage.id, index + 1, sections.get(sentence.section, 0), words.text, _LAYOUT_PRIOR
        )
        for value in values:
            _add_value(facts, passage, value)
        passages.append(passage)
    return passages


def _add_value(facts: Facts, passage: Passage, value: Value) -> None:
    num = passage.place(facts, value.start, value.end, context=value.type != "CARDINAL")
    passage.values[num] = value
    facts.add("num", num, passage.text[value.start : value.end], value.type, value.prob)
    if value.incomplete:
        facts.add("incomplete", num, *value.incomplete, value.prob)
    elif value.date:
        facts.add("date", num, value.date, value.prob)
    elif value.period:
        facts.add("period", num, value.period, value.prob)
    elif value.quantity is not None:
        facts.add("quantity", num, value.quantity, value.prob)
    for note in value.notes:
        facts.add("num_note", num, note)


def _add_terms(facts: Facts, passages: list[Passage]) -> None:
    definitions = [find_definitions(passage.text, passage.words) for passage in passages]
    undefined = [term for passage in passages for term in time_terms(passage.text, passage.words)]
    glossary = Glossary([term for terms in definitions for term in terms], undefined)
    for passage, defined in zip(passages, definitions, strict=True):
        for term in defined:
            thing = passage.place(facts, term.start, term.end, context=True)
            passage.terms[thing] = term
            facts.add("definition", thing, term.term, term.form, _DEFINITION_PRIORS[term.form])
        for term in glossary.uses(passage.text, passage.words, defined):
            thing = passage.place(facts, term.start, term.end, context=term.is_time)
            passage.terms[thing] = term
            facts.add("term_use", thing, term.term, _USE_PRIOR)
