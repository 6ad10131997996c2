"""Sums of money, percentages, cardinals, and gaps that stand for nothing known."""

import re
from collections.abc import Iterator

from .gaps import BLANK_MARK, GAP, REDACTED_MARK, gap_in
from .numbers import CARDINAL_WORD, DIGITS, JOIN, OPENING, SCALES, WORDS, number
from .value import END, START, Incomplete, Value, any_of

_CODE = any_of("usd eur gbp cad aud chf rmb cny jpy hkd sgd inr")
_SIGN = rf"(?:(?:{START}(?:u\.?s\.? ?|[a-z]{{1,3}}))?[$£€¥]|{START}{_CODE}(?: ?\$)?)"
_CURRENCY = (
    rf"(?:(?:u\.?s\.? |united states |canadian )?dollars?|euros?|pounds sterling|yuan|yen|{_CODE}){END}"
)
_PERCENT = rf"(?:%|per ?cent(?:um)?{END})"
_GAP = rf"(?P<gap>{GAP})(?: ?\({GAP}\))?"
_DIGITS = rf"(?(sign)|{START}(?<!\d\.))(?P<digits>{DIGITS})(?!\.?\d)"
_AMOUNT = re.compile(
    rf"(?<![a-z](?=[a-z]))(?! )(?:{OPENING}|(?=[a-z]{{1,3}}[$£€¥]|u\.?s|{_CODE}))(?P<sign>{_SIGN} ?)?"
    rf"(?:{_GAP}|{_DIGITS}|{START}(?P<words>{WORDS}){END})"
    rf"(?: (?P<scale>{any_of(SCALES)}){END})?"
    rf"(?:{JOIN}(?:(?P<currency>{_CURRENCY})|(?P<percent>{_PERCENT})))?"
)
_NUMBER_BEGINS = re.compile(rf"[^a-z](?:{CARDINAL_WORD}|(?<=[\d¼½¾⅓⅔{BLANK_MARK}{REDACTED_MARK}]))")
"""It skips ahead several times faster than a search for a whole amount."""
_BEFORE_NUMBER = len("u.s. $ a ") + 1
_RESTATED = re.compile(rf" ?\((?:{_SIGN} ?)?(?:{DIGITS}|{GAP}) ?%?\)")


def find_amounts(text: str) -> Iterator[Value]:
    """The amounts in a lower-case sentence with marked gaps, in order."""
    position = 0
    for near in _NUMBER_BEGINS.finditer(f" {text}"):
        while position < near.end() - 1:
            if not (found := _AMOUNT.search(text, max(position, near.start() - _BEFORE_NUMBER))):
                return
            value = _amount(text, found)
            position = value.end
            if value.type != "CARDINAL" or not text[position : position + 1].isalpha():
                yield value


def _amount(text: str, found: re.Match[str]) -> Value:
    kind = "PERCENT" if found["percent"] else "MONEY" if found["sign"] or found["currency"] else ""
    again = _RESTATED.match(text, found.end()) if kind else None
    value = Value(found.start(), (again or found).end(), kind, (f"<{kind.lower()}>",))
    if reason := gap_in(found["gap"] or ""):
        value.incomplete = Incomplete(reason)
        if not kind:
            value.type, value.words = "UNKNOWN", (f"<{reason}>",)
    else:
        value.quantity = float(number(found["digits"] or found["words"]) * SCALES.get(found["scale"], 1))
        if not kind:
            value.type, value.words, value.prob = "CARDINAL", (), 0.9
    return value
