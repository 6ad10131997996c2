"""What a parser, a role labeller, a coreference resolver and an entity recogniser must provide.

Each takes one document's sentences at once and has a `name`, which is recorded in the database.
Token ranges are `first:last`, with `last` exclusive.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, runtime_checkable


@dataclass(slots=True)
class Parse:
    """One sentence's tokens, as parallel lists."""

    text: str
    starts: list[int]
    ends: list[int]
    lemmas: list[str]
    """In lower case."""
    pos: list[str]
    """Universal parts of speech."""
    deps: list[str]
    """Labels of spaCy's English models or of Universal Dependencies."""
    heads: list[int]
    """Indexes into these lists; a root has its own."""
    prob: float = 0.9
    position: int = 0
    """The sentence's place in the document. The extractor fills this in, and `times` too."""
    times: list[tuple[int, int]] = field(default_factory=list)
    """The token ranges of the dates and periods."""

    def word(self, token: int) -> str:
        return self.text[self.starts[token] : self.ends[token]]


class Role(NamedTuple):
    """The tokens `first:last` fill a role of the token `verb`: arg0, arg1, argm_tmp and so on."""

    verb: int
    first: int
    last: int
    role: str
    prob: float


class Mention(NamedTuple):
    """The tokens `first:last` of the parse with index `sentence`."""

    sentence: int
    first: int
    last: int


class Link(NamedTuple):
    mention: Mention
    antecedent: Mention
    prob: float


class Entity(NamedTuple):
    """The characters `start:end` of a sentence, with an OntoNotes label such as ORG, DATE or MONEY."""

    start: int
    end: int
    label: str
    prob: float


class Parser(Protocol):
    name: str

    def parse(self, sentences: Sequence[str]) -> list[Parse]:
        """One parse for each sentence, which must not depend on the others."""


@runtime_checkable
class Vectors(Protocol):
    """A parser that may have word vectors offers this too."""

    has_vectors: bool

    def similarity(self, word: str, other: str) -> float:
        """The cosine of two words' vectors; 0 if either has none."""


class RoleLabeller(Protocol):
    name: str

    def label(self, parses: Sequence[Parse]) -> list[list[Role]]:
        """The roles in each sentence."""


class Resolver(Protocol):
    name: str

    def resolve(self, parses: Sequence[Parse]) -> list[Link]:
        """Mentions of one thing. Defined terms and "the date hereof" are resolved whatever this returns."""


class Recogniser(Protocol):
    name: str

    def recognise(self, parses: Sequence[Parse]) -> list[list[Entity]]:
        """The entities in each sentence. Only those that the grammar did not find are stored."""
