"""Cut sentences and documents to what a model can take, and map its results back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from .base import Entity, Link, Mention, Parse

SENTENCE_WORDS = 200
DOCUMENT_WORDS = 400


class Piece(NamedTuple):
    """The tokens `first:last` of the parse with index `sentence`."""

    sentence: int
    first: int
    last: int

    def words(self, parses: Sequence[Parse]) -> list[str]:
        return [parses[self.sentence].word(token) for token in range(self.first, self.last)]


Span = tuple[int, int, str, float]
"""A model's finding in a list of words: first, last (exclusive), label and probability."""
WordLink = tuple[int, int, int, int, float]
"""A mention's first and last, its antecedent's, and a probability. Words count on through the sentences."""


def around(token: int, costs: Sequence[int], budget: int) -> tuple[int, int]:
    """The widest range of tokens centred on `token` whose costs stay within the budget."""
    first, last, spent = token, token + 1, costs[token]
    while True:
        before = (first, last)
        if last < len(costs) and spent + costs[last] <= budget:
            spent, last = spent + costs[last], last + 1
        if first > 0 and spent + costs[first - 1] <= budget:
            spent, first = spent + costs[first - 1], first - 1
        if (first, last) == before:
            return first, last


def pieces(parses: Sequence[Parse], size: int = SENTENCE_WORDS) -> Iterator[Piece]:
    """Every sentence, with a long one cut after a semicolon or a comma where it has one."""
    for index, parse in enumerate(parses):
        first, length = 0, len(parse.starts)
        while length - first > size:
            ends = range(first + size, first + size // 2, -1)
            last = next((end for mark in ";," for end in ends if parse.word(end - 1) == mark), first + size)
            yield Piece(index, first, last)
            first = last
        if first < length:
            yield Piece(index, first, length)


def passages(parses: Sequence[Parse], size: int = DOCUMENT_WORDS) -> Iterator[list[Piece]]:
    """Runs of neighbouring sentences. They overlap, so that no pronoun loses its noun."""
    run: list[Piece] = []
    for piece in pieces(parses, size // 2):
        if run and parses[piece.sentence].position > parses[run[-1].sentence].position + 1:
            yield run
            run = []
        elif _length([*run, piece]) > size:
            yield run
            while _length(run) > size // 2:
                run = run[1:]
        run = [*run, piece]
    if run:
        yield run


def _length(run: Iterable[Piece]) -> int:
    return sum(piece.last - piece.first for piece in run)


def find_entities(
    parses: Sequence[Parse], tag: Callable[[list[list[str]]], Iterable[Iterable[Span]]]
) -> list[list[Entity]]:
    """Each sentence's entities, from a function that tags lists of words."""
    entities: list[list[Entity]] = [[] for _ in parses]
    parts = list(pieces(parses))
    for piece, spans in zip(parts, tag([piece.words(parses) for piece in parts]), strict=True):
        parse = parses[piece.sentence]
        entities[piece.sentence] += [
            Entity(parse.starts[piece.first + first], parse.ends[piece.first + last - 1], label, prob)
            for first, last, label, prob in spans
        ]
    return entities


def find_links(parses: Sequence[Parse], link: Callable[[list[list[str]]], Iterable[WordLink]]) -> list[Link]:
    """The document's links, from a function that links the mentions in a short list of sentences."""
    best: dict[tuple[Mention, Mention], float] = {}
    for run in passages(parses):
        tokens = [(piece.sentence, token) for piece in run for token in range(piece.first, piece.last)]
        for *bounds, prob in link([piece.words(parses) for piece in run]):
            first, last, other_first, other_last = map(int, bounds)
            mention, antecedent = _mention(tokens[first:last]), _mention(tokens[other_first:other_last])
            if mention and antecedent and mention != antecedent:
                best[mention, antecedent] = max(prob, best.get((mention, antecedent), 0))
    return [Link(mention, antecedent, prob) for (mention, antecedent), prob in best.items()]


def _mention(tokens: list[tuple[int, int]]) -> Mention | None:
    (sentence, first), (last_sentence, last) = tokens[0], tokens[-1]
    return Mention(sentence, first, last + 1) if sentence == last_sentence else None
