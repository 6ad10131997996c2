"""From a file's text to its facts: the model-free ones first, then the paper's parsing stages."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from .backends import load_labeller, load_parser, load_recogniser, load_resolver
from .backends.base import Entity, Parse, Vectors
from .clauses import ParsedSentence
from .facts import Facts, Tables
from .grammar.value import Value
from .lexicon import Thesaurus
from .options import Options
from .references import add_references
from .source import Source
from .surface import Passage, read_surface
from .tree import token_range

_NAME_KINDS = {"ORG": "organisation", "PERSON": "other", "GPE": "other"}
_NUMBER_LABELS = ("CARDINAL", "MONEY", "PERCENT", "DATE")


class Extractor:
    """Loads its models once. Make one for each process, and use it for many contracts."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self._parser = load_parser(options)
        self._vectors = (
            self._parser if isinstance(self._parser, Vectors) and self._parser.has_vectors else None
        )
        self._labeller = load_labeller(options)
        self._resolver = load_resolver(options)
        self._recogniser = load_recogniser(options)
        self.models = {
            "parser": self._parser.name,
            "srl": self._labeller.name,
            "coref": self._resolver.name,
            "ner": self._recogniser.name if self._recogniser else "rules",
        }

    def extract(self, source: Source) -> Tables:
        """The rows of each table, in the schema's column order."""
        with _collector_paused():
            return self._extract(source)

    def _extract(self, source: Source) -> Tables:
        facts, passages = read_surface(source, self.options.date_order)
        add_references(facts, passages)
        thesaurus = Thesaurus(facts, self._vectors)
        passages, parses = self._parse(passages)
        if self._recogniser:
            for passage, entities in zip(passages, self._recogniser.recognise(parses), strict=True):
                _add_entities(facts, passage, entities)
        sentences = []
        for passage, parse, roles in zip(passages, parses, self._labeller.label(parses), strict=True):
            sentences.append(ParsedSentence(facts, passage, parse, thesaurus))
            sentences[-1].write(roles)
        for mention, antecedent, prob in self._resolver.resolve(parses):
            a, b = (sentences[m.sentence].mention(m.first, m.last) for m in (mention, antecedent))
            parse = parses[mention.sentence]
            text = parse.text[parse.starts[mention.first] : parse.ends[mention.last - 1]]
            facts.add("coref", a, b, text.lower(), prob)
        return facts.tables

    def _parse(self, passages: Sequence[Passage]) -> tuple[list[Passage], list[Parse]]:
        """The sentences in scope, and their parses."""
        chosen = [passage for passage in passages if self.options.scope == "full" or passage.times]
        parses = self._parser.parse([passage.text for passage in chosen])
        for passage, parse in zip(chosen, parses, strict=True):
            parse.position = passage.position
            parse.times = [token_range(parse, time.start, time.end) for time in passage.times]
        return chosen, parses


@contextmanager
def _collector_paused() -> Iterator[None]:
    """The rows hold no cycles, yet making them would have Python search all of spaCy's objects many times."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def _add_entities(facts: Facts, passage: Passage, entities: Sequence[Entity]) -> None:
    """Store what only the recogniser found. Its numbers get no value: only the grammar reads one."""
    known = [*((value.start, value.end) for value in passage.values.values()), *passage.names]
    for start, end, label, prob in entities:
        if any(start < known_end and known_start < end for known_start, known_end in known):
            continue
        if label in _NAME_KINDS:
            name = passage.place(facts, start, end, context=False)
            facts.add("name", name, passage.text[start:end], _NAME_KINDS[label], prob)
        elif label in _NUMBER_LABELS:
            num = passage.place(facts, start, end, context=False)
            facts.add("num", num, passage.text[start:end], label, prob)
            passage.values[num] = Value(start, end, "CARDINAL", prob=prob)
