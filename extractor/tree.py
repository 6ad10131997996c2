"""Questions about a dependency tree, in spaCy's English labels or in Universal Dependencies."""

from bisect import bisect_left, bisect_right

from .backends.base import Parse
from .grammar.value import word_set

_SPACY_LABELS = {
    "nsubj:pass": "nsubjpass",
    "csubj:pass": "csubjpass",
    "aux:pass": "auxpass",
    "obj": "dobj",
    "iobj": "dative",
    "obl": "prep",
    "obl:agent": "agent",
    "obl:tmod": "npadvmod",
    "obl:npmod": "npadvmod",
    "obl:unmarked": "npadvmod",
    "acl:relcl": "relcl",
    "compound:prt": "prt",
    "nmod:poss": "poss",
}
_CLAUSES = word_set("relcl acl advcl ccomp parataxis")
_HELPERS = word_set("aux auxpass cop amod case prep compound")
NOUNS = ("NOUN", "PROPN")


class Tree:
    """A parse with its children listed, and with spaCy's name for each label that has one."""

    def __init__(self, parse: Parse) -> None:
        self.parse = parse
        self.lemmas, self.pos, self.heads = parse.lemmas, parse.pos, parse.heads
        self.deps = [_SPACY_LABELS.get(dep, dep) for dep in parse.deps]
        self.children: list[list[int]] = [[] for _ in parse.heads]
        for token, head in enumerate(parse.heads):
            if head != token:
                self.children[head].append(token)

    def child(self, token: int, *deps: str) -> int | None:
        """The first child with one of these labels."""
        for child in self.children[token]:
            if self.deps[child] in deps:
                return child
        return None

    def is_verb(self, token: int) -> bool:
        """A verb that heads a clause: not "shall", nor "written" in "written notice"."""
        return self.pos[token] in ("VERB", "AUX") and self.deps[token] not in _HELPERS

    def extent(self, token: int) -> tuple[int, int]:
        """The phrase that a token heads, without the clauses inside it or the punctuation around it."""
        first = last = token
        while (kids := self.children[first]) and kids[0] < first and not self._is_clause(kids[0]):
            first = kids[0]
        while later := [kid for kid in self.children[last] if kid > last]:
            clause = next((kid for kid in later if self._is_clause(kid)), None)
            if clause == later[0]:
                break
            last = later[-1] if clause is None else later[later.index(clause) - 1]
        while last > token and self.lemmas[last] in (",", ".", ";", ":", "(", "and", "or"):
            last -= 1
        while first < token and self.lemmas[first] in (",", ";", ":"):
            first += 1
        return first, last + 1

    def _is_clause(self, token: int) -> bool:
        return self.deps[token] in _CLAUSES or (self.deps[token] == "conj" and self.pos[token] == "VERB")

    def top(self, first: int, last: int) -> int:
        """The token of a range whose head lies outside it; the last, if there are several."""
        for token in range(last - 1, first, -1):
            if self.pos[token] != "PUNCT" and not (
                first <= self.heads[token] < last and self.heads[token] != token
            ):
                return token
        return first

    def content(self, token: int) -> int:
        """What a preposition leads to: "date" in "as of the date". Any other token is its own content."""
        while (
            self.pos[token] not in NOUNS and (child := self.child(token, "pobj", "prep", "pcomp")) is not None
        ):
            if self.pos[token] in ("VERB", "AUX") and self.deps[token] != "prep":
                break
            token = child
        return token


def token_range(parse: Parse, start: int, end: int) -> tuple[int, int]:
    """The tokens that overlap the characters `start:end`."""
    return bisect_right(parse.ends, start), bisect_left(parse.starts, end)
