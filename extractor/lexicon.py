"""Synonyms. Word vectors alone will not do: they put "stop" closer to "start" than "commence"."""

from collections.abc import Sequence

from .backends.base import Vectors
from .facts import Facts

VECTOR_THRESHOLD = 0.8
_LISTED_PRIOR = 0.9

# A word has one keyword at most, or the closure of `synonym` would join two meanings. Where the sense
# depends on the use, the entry says which: `<date>` and `<period>` stand for a verb's time, `:` for a label.
_LEXICON = {
    ("verb", "start"): "begin, commence, be effective, be operative, take effect, come into force,"
    " come into effect, go into effect, enter into, make <date>, date, execute <date>, sign <date>,"
    " enter <date>, agree <date>",
    ("verb", "terminate"): "expire, end, lapse, cancel, last until",
    ("verb", "remain"): "continue, last, run <period>, endure, renew, extend, prolong, roll over, be valid,"
    " be in force, be in effect, be in full, be effective <period>, expire <period>, end <period>,"
    " terminate <period>, lapse <period>",
    ("verb", "notify"): "inform",
    ("verb", "pay"): "remit, reimburse",
    ("noun", "effective date"): "commencement date, start date, agreement date, execution date,"
    " contract date, signing date, signature date, date :, dated :",
    ("noun", "expiration date"): "expiry date, termination date, end date, expiration, expiry, end,"
    " termination, nonrenewal, renewal, cancellation",
    ("noun", "term"): "duration, initial term, renewal term, initial period, renewal period, contract period",
    ("noun", "notice"): "notification, notice period",
    ("noun", "agreement"): "contract",
    ("noun", "payment"): "remittance",
}
_KEYWORD_OF = {
    (table, word): keyword
    for (table, keyword), words in _LEXICON.items()
    for word in (keyword, *words.split(", "))
}


class Thesaurus:
    """Links one document's words to the lexicon's keywords, which get ids of their own."""

    def __init__(self, facts: Facts, vectors: Vectors | None) -> None:
        self._facts, self._vectors = facts, vectors
        self._ids = {key: facts.new_id() for key in _LEXICON}
        self._nearest: dict[tuple[str, str], tuple[float, str]] = {}
        for (table, keyword), keyword_id in self._ids.items():
            facts.add(table, keyword_id, keyword, 1.0)

    def link(self, table: str, word_id: int, readings: Sequence[str]) -> None:
        """Link a verb or noun by the first of its readings that is listed. The last is its bare lemma."""
        for reading in readings:
            if keyword := _KEYWORD_OF.get((table, reading)):
                self._facts.add("synonym", self._ids[table, keyword], word_id, _LISTED_PRIOR)
                return
        if self._vectors:
            similarity, keyword = self._nearest_keyword(self._vectors, table, readings[-1])
            if similarity >= VECTOR_THRESHOLD:
                self._facts.add("synonym", self._ids[table, keyword], word_id, min(similarity, 1.0))

    def _nearest_keyword(self, vectors: Vectors, table: str, word: str) -> tuple[float, str]:
        if (table, word) not in self._nearest:
            scored = (
                (vectors.similarity(word, keyword), keyword) for kind, keyword in _LEXICON if kind == table
            )
            self._nearest[table, word] = max(scored)
        return self._nearest[table, word]
