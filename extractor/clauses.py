"""Writes a parsed sentence's facts: tokens, verbs, nouns, phrases, roles and overlaps."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .backends.base import Parse, Role
from .facts import Facts
from .grammar.value import word_set
from .lexicon import Thesaurus
from .surface import Passage
from .tree import NOUNS, Tree, token_range

_NOUN_MODIFIERS = ("compound", "amod")
_LONGEST_COMPOUND = 4
_IMPLIED_VERBS = {
    "ADJ": "be {}",
    "ADV": "be {}",
    "ADP": "last until",
    "SCONJ": "last until",
    "PART": "last until",
}
_PARTICLES = word_set("into in over effect")


class _Thing(NamedTuple):
    """A noun or number at the tokens `first:last`."""

    id: int
    first: int
    last: int
    prob: float


class ParsedSentence:
    """A verb or noun of one token has that token's id; a noun that is a defined term has the term's."""

    def __init__(self, facts: Facts, passage: Passage, parse: Parse, thesaurus: Thesaurus) -> None:
        self._facts, self._passage, self._parse, self._thesaurus = facts, passage, parse, thesaurus
        self._tree = Tree(parse)
        self._ending_at: dict[int, list[_Thing]] = {}
        self._phrases: dict[tuple[int, int], int] = {}
        self._time_before: dict[int, _Thing] = {}
        self._first_id = facts.place_all(passage.start, parse.starts, parse.ends)

    def write(self, roles: Sequence[Role]) -> None:
        parse, first_id = self._parse, self._first_id
        self._facts.tables["token"] += [
            (token_id, self._passage.id, lemma, pos, dep, first_id + head, parse.prob)
            for token_id, lemma, pos, dep, head in zip(
                range(first_id, first_id + len(parse.heads)),
                parse.lemmas,
                parse.pos,
                parse.deps,
                parse.heads,
                strict=True,
            )
        ]
        self._add_nouns(self._add_numbers())
        self._add_verbs(roles)
        self._add_roles(roles)

    def mention(self, first: int, last: int) -> int:
        """The id for a range of tokens: that of the noun or number that heads it, if one does."""
        top = self._tree.top(first, last)
        things = [thing for thing in self._ending_at.get(top, ()) if thing.first >= first]
        if things:
            return min(things, key=lambda thing: thing.first).id
        return self._first_id + first if last - first == 1 else self._phrase(first, last)

    def _add_numbers(self) -> set[int]:
        """Note where the numbers are, and return their tokens."""
        tokens: set[int] = set()
        for num, value in self._passage.values.items():
            first, last = token_range(self._parse, value.start, value.end)
            self._ending_at.setdefault(last - 1, []).append(_Thing(num, first, last, value.prob))
            tokens.update(range(first, last))
            if value.type in ("DATE", "PERIOD") and not value.notes:
                self._time_before[last] = self._ending_at[last - 1][-1]
        return tokens

    def _add_nouns(self, in_numbers: set[int]) -> None:
        parse = self._parse
        taken = set()
        for term_id, term in self._passage.terms.items():
            first, last = token_range(parse, term.start, term.end)
            taken.add((first, last))
            self._add_noun(term_id, first, last, term.term, is_label=term.form == "label")
        for token in [t for t, pos in enumerate(parse.pos) if pos in NOUNS and t not in in_numbers]:
            if (token, token + 1) not in taken and parse.lemmas[token][0].isalpha():
                self._add_noun(self._first_id + token, token, token + 1, parse.lemmas[token])
            for first in self._compound_starts(token, in_numbers):
                if (first, token + 1) not in taken:
                    modifiers = " ".join(
                        parse.word(t).lower() for t in range(first, token) if parse.lemmas[t] != "-"
                    )
                    self._add_noun(
                        self._place(first, token + 1), first, token + 1, f"{modifiers} {parse.lemmas[token]}"
                    )

    def _compound_starts(self, noun: int, in_numbers: set[int]) -> set[int]:
        """ "Initial effective date" gives that compound and "effective date"."""
        parse, first = self._parse, noun
        if parse.deps[noun] == "compound":
            return set()
        while (
            noun - first + 1 < _LONGEST_COMPOUND
            and first > 0
            and parse.deps[first - 1] in _NOUN_MODIFIERS
            and first <= parse.heads[first - 1] <= noun
            and first - 1 not in in_numbers
            and parse.lemmas[first - 1].isalpha()
        ):
            first -= 1
        return {first, noun - 1} if first < noun else set()

    def _add_noun(
        self, noun: int, first: int, last: int, text: str, *, is_label: bool = False, holds_time: bool = False
    ) -> None:
        self._facts.add("noun", noun, text, self._parse.prob)
        self._ending_at.setdefault(last - 1, []).append(_Thing(noun, first, last, self._parse.prob))
        self._thesaurus.link("noun", noun, (f"{text} :", text) if is_label else (text,))
        if (time := self._time_before.get(first)) and not is_label and not holds_time:
            # "The May 1 start date" and "a five-year term" are compounds that hold their value.
            compound, prob = self._place(time.first, last), min(time.prob, self._parse.prob)
            self._add_noun(compound, time.first, last, text, holds_time=True)
            self._facts.tables["overlap"] += ((compound, time.id, prob), (time.id, compound, prob))

    def _add_verbs(self, roles: Sequence[Role]) -> None:
        parse = self._parse
        verbs = {role.verb for role in roles} | {t for t, pos in enumerate(parse.pos) if pos == "VERB"}
        for verb in sorted(verbs):
            text = _IMPLIED_VERBS.get(parse.pos[verb], "{}").format(parse.lemmas[verb])
            self._facts.add("verb", self._first_id + verb, text, parse.prob)
            self._thesaurus.link("verb", self._first_id + verb, [*self._senses(verb, text, roles), text])

    def _senses(self, verb: int, text: str, roles: Sequence[Role]) -> Iterator[str]:
        """The verb with its particles ("come into force"), and with its kind of time ("expire <period>")."""
        following = self._parse.lemmas[verb + 1 : verb + 3]
        if following and following[0] in _PARTICLES:
            yield " ".join([text, *following])
            yield f"{text} {following[0]}"
        if not self._parse.times:
            return
        kinds = {
            value.type
            for role in roles
            if role.verb == verb and role.role == "argm_tmp"
            for thing in self._inside(role.first, role.last)
            if (value := self._passage.values.get(thing.id))
        }
        if "DATE" in kinds:
            yield f"{text} <date>"
        elif "PERIOD" in kinds and self._tree.child(verb, "dobj", "auxpass") is None:
            yield f"{text} <period>"

    def _add_roles(self, roles: Sequence[Role]) -> None:
        """A role is filled by its phrase, and by the noun or number that heads the phrase."""
        rows: dict[tuple[int, int, str], float] = {}
        for verb, first, last, role, prob in roles:
            content = self._tree.content(self._tree.top(first, last))
            heads = [t.id for t in self._inside(first, last) if t.first <= content < t.last]
            for filler in (self._phrase(first, last), *heads):
                rows.setdefault((self._first_id + verb, filler, role), prob)
        self._facts.tables["arg"] += [(*row, prob) for row, prob in rows.items()]

    def _phrase(self, first: int, last: int) -> int:
        if (first, last) not in self._phrases:
            parse = self._parse
            phrase = self._phrases[first, last] = self._place(first, last)
            self._facts.add(
                "phrase", phrase, parse.text[parse.starts[first] : parse.ends[last - 1]], parse.prob
            )
            for thing in self._inside(first, last):
                prob = min(thing.prob, parse.prob)
                self._facts.tables["overlap"] += ((phrase, thing.id, prob), (thing.id, phrase, prob))
        return self._phrases[first, last]

    def _inside(self, first: int, last: int) -> list[_Thing]:
        """The nouns and numbers that end within a range of tokens."""
        ending_at = self._ending_at
        return [thing for token in range(first, last) if token in ending_at for thing in ending_at[token]]

    def _place(self, first: int, last: int) -> int:
        start = self._passage.start
        return self._facts.place(start + self._parse.starts[first], start + self._parse.ends[last - 1])
