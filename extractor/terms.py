"""Defined terms: where a contract defines them, and where it uses them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .grammar.value import any_of, before, word_set
from .words import Words, double_quotes

TIME_NOUNS = word_set("date day term period time year")
_LONGEST_TERM = 8

_TIME_QUALIFIERS = word_set(
    "effective commencement start starting end ending expiration expiry termination initial original renewal"
    " extension extended additional notice execution signing signature closing launch agreement contract"
    " subscription minimum business"
)
_FUNCTION_WORDS = word_set(
    "the this that these those a an each every any all such said no its their either neither both on in at by"
    " of for from to until upon during after before within if as and or when unless following per is be"
)

_CAPITALISED = r"[A-Z][\w&/'-]*"
_RUN = rf"{_CAPITALISED}(?: (?:(?:of|and|to|for) )?{_CAPITALISED}){{0,5}}"
_NAMING = r"(?:here(?:in)?after|herein|referred to|called|known as|designated)"
_SUMMING_UP = r"(?:being|constitutes?|collectively|together|each)"
_QUOTED = re.compile(r'(?<![\w.,])" ?(?P<term>[^\W_][^"]{0,79}?)[ ,.:;]{0,2}"(?!\w)')
_NAMED = re.compile(rf"(?i)(?:{_NAMING}(?: [a-z]+){{0,4}}|\b{_SUMMING_UP}),?(?: the| an?)? ?$")
_EQUATED = re.compile(r"(?i)\b(?:is|be|as) (?:the|an?) $")
_MEANS = r"(?:(?:shall|will) )?(?:means?|refers? to|ha(?:s|ve) the meaning|(?:is|be) defined as)\b"
_THEN_MEANS = re.compile(
    rf'(?i)(?: (?:or|and) "[^"]{{1,60}}")?,?(?: (?:as used|for|of|under|in|with respect)\b[^".;]{{0,80}}?)? ?'
    rf"(?:{_MEANS}|(?:is|are|shall|will|includes?)\b|[:|=-])"
)
_UNQUOTED_MEANS = re.compile(
    rf"\b(?P<term>{_RUN}) (?i:(?:shall |will )mean|means(?! of| to| for)|has the meaning)\b"
)
_UNQUOTED_NAME = re.compile(
    rf"\((?P<lead>(?i:(?:(?:{_NAMING}(?: referred to)?(?: as| called)?|{_SUMMING_UP}),? )?"
    rf"(?:the |this |an? )?))(?P<term>{_RUN})\)"
)
_ENUMERATOR = r"(?:\(?(?:\d{1,3}(?:\.\d{1,3}){0,4}|[A-Za-z]|[ivx]{2,4})[.)]? |[|*•-] )"
_LABEL = re.compile(
    rf"{_ENUMERATOR}{{0,2}}(?P<term>{_CAPITALISED}(?: [A-Za-z(][\w&/'()-]*){{0,6}})"
    r" ?(?::(?!\d\d\b(?![ /.-]))|\|)"
)
_TIME_LABEL = re.compile(rf"(?i)\b(?P<term>(?:{any_of(_TIME_QUALIFIERS)} ){{0,2}}(?:date|term|period)) ?:")
_MAY_END_TIME_LABEL = re.compile(r":(?i:(?<=date:)|(?<=term:)|(?<=period:)|(?<= :))")
_CLAUSE_WORD = re.compile(
    r"(?i)\b(?:shall|will|agrees?|follows|following|this|hereby|whereas|means?|is|are)\b"
)


class Term(NamedTuple):
    """A term's words at `start:end` of a sentence. `form` is empty for a use."""

    start: int
    end: int
    term: str
    form: str = ""

    @property
    def is_time(self) -> bool:
        return self.term.rpartition(" ")[2].removesuffix("s") in TIME_NOUNS


def find_definitions(sentence: str, words: Words) -> list[Term]:
    """The terms that a sentence defines, in order."""
    found: dict[int, Term] = {}
    for start, end, form in _definitions(double_quotes(sentence)):
        first, last = words.between(start, end)
        while last - first > 1 and words.words[first] in ("the", "a", "an", "this", "each"):
            first += 1
        if 0 < last - first <= _LONGEST_TERM and not all(word[0] == "<" for word in words.words[first:last]):
            term = Term(words.starts[first], words.ends[last - 1], " ".join(words.words[first:last]), form)
            found.setdefault(term.end, term)
    return sorted(found.values())


def _definitions(text: str) -> Iterator[tuple[int, int, str]]:
    if '"' in text:
        for quoted in _QUOTED.finditer(text):
            if form := _quoted_form(text, quoted):
                yield *quoted.span("term"), form
    if "mean" in text or "MEAN" in text:
        for found in _UNQUOTED_MEANS.finditer(text):
            yield *found.span("term"), "means"
    if "(" in text:
        for found in _UNQUOTED_NAME.finditer(text):
            last_word = found["term"].rpartition(" ")[2].lower()
            if found["lead"] or last_word in TIME_NOUNS or last_word == "agreement":
                yield *found.span("term"), "parenthesis"
    label = _LABEL.match(text) if ":" in text or "|" in text else None
    if label and not _CLAUSE_WORD.search(label["term"]):
        yield *label.span("term"), "label"
    if _MAY_END_TIME_LABEL.search(text):
        for found in _TIME_LABEL.finditer(text):
            if found["term"][0].isupper():
                yield *found.span("term"), "label"


def _quoted_form(text: str, quoted: re.Match[str]) -> str | None:
    """`parenthesis` for a term that names what went before it, `means` for one that is explained after."""
    earlier = text[max(0, quoted.start() - 300) : quoted.start()]
    bracketed = earlier.count("(") > earlier.count(")") or text.startswith(")", quoted.end())
    if bracketed or before(_NAMED, text, quoted.start()):
        return "parenthesis"
    if _THEN_MEANS.match(text, quoted.end()):
        return "means"
    if quoted["term"][0].isupper() and before(_EQUATED, text, quoted.start()):
        return "parenthesis"
    return None


def time_terms(sentence: str, words: Words) -> Iterator[str]:
    """Capitalised time terms, such as "the Effective Date", which contracts often use without defining."""
    for last in [index for index, word in enumerate(words.words) if word in TIME_NOUNS]:
        if not sentence[words.starts[last]].isupper() or sentence.startswith(":", words.ends[last]):
            continue
        capitals = sentence[words.starts[last] : words.ends[last]].isupper()
        first = last
        while first > 0 and last - first < 3:
            word = words.words[first - 1]
            if (
                not (word.isalpha() and sentence[words.starts[first - 1]].isupper())
                or word in _FUNCTION_WORDS
            ):
                break
            if (capitals or first == 1) and word not in _TIME_QUALIFIERS:
                break  # Here a capital letter says nothing.
            first -= 1
        if first < last or words.words[last] == "term":
            yield " ".join(words.words[first : last + 1])


class Glossary:
    """A document's terms. A term of one word must be capitalised to count as a use; a longer one need not."""

    def __init__(self, definitions: Iterable[Term], undefined: Iterable[str]) -> None:
        terms = [d.term for d in definitions if d.form != "label" or " " in d.term or d.term == "term"]
        spellings = {term: term for term in terms}
        for term in [*terms, *undefined]:
            term = spellings.setdefault(term, term)
            if term != "term":  # "These Terms" are conditions, not lengths of time.
                spellings.setdefault(term[:-1] if term.endswith("s") else f"{term}s", term)
        self._terms = {tuple(spelling.split(" ")): term for spelling, term in spellings.items()}
        self._lengths: dict[str, list[int]] = {}
        for first, length in sorted({(key[0], len(key)) for key in self._terms if key[0]}, reverse=True):
            self._lengths.setdefault(first, []).append(length)

    def uses(self, sentence: str, words: Words, definitions: Iterable[Term]) -> Iterator[Term]:
        """The longest term at each place in a sentence, outside its definitions."""
        defining = {i for term in definitions for i in range(*words.between(term.start, term.end))}
        free = 0
        for first in [index for index, word in enumerate(words.words) if word in self._lengths]:
            if first < free or first in defining:
                continue
            for length in self._lengths[words.words[first]]:
                key = tuple(words.words[first : first + length])
                if key in self._terms and (len(key) > 1 or sentence[words.starts[first]].isupper()):
                    free = first + len(key)
                    yield Term(words.starts[first], words.ends[free - 1], self._terms[key])
                    break
