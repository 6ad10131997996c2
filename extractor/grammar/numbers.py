"""Numbers in words and digits: "one hundred and eighty", "2 1/2", "twenty-first"."""

import re
import unicodedata
from fractions import Fraction

from .value import any_of


def _numbered(words: str, first: int, step: int = 1) -> dict[str, int]:
    return {word: first + step * index for index, word in enumerate(words.split())}


_ONES = _numbered("one two three four five six seven eight nine", 1)
_TEENS = _numbered("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 10)
_TENS = _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
_TENS |= {"fourty": 40, "ninty": 90}
_FIRSTS = _numbered("first second third fourth fifth sixth seventh eighth ninth", 1)
_TEENTHS = _numbered("tenth eleventh twelfth", 10) | {f"{w}th": n for w, n in _TEENS.items() if n > 12}
_TIETHS = {f"{word[:-1]}ieth": number for word, number in _TENS.items()}
_SMALL = _ONES | _TEENS | _TENS | _FIRSTS | _TEENTHS | _TIETHS
SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4}

JOIN = r"(?: ?[-~] ?| )?"
_AND = rf",?{JOIN}(?:(?:and|&){JOIN})?"
ONES = any_of(_ONES)
TEN_TO_99 = rf"(?:{any_of(_TENS)}(?:{JOIN}{ONES})?|{any_of(_TEENS)})"
BELOW_100 = rf"(?:{TEN_TO_99}|{ONES})"
_AFTER_SCALE = r"(?:(?<=dred)|(?<=sand)|(?<=lion))"
_SCALE = any_of([*SCALES, "hundred"])
_WHOLE = rf"(?:{BELOW_100}|(?:a )?hundred)(?:{JOIN}{_SCALE}|{_AFTER_SCALE}{_AND}{BELOW_100}){{0,12}}"
FRACTION_WORDS = rf"(?:(?:a|one|two|three){JOIN}{any_of(_PARTS)}s?|half)"
_FRACTION_DIGITS = r"(?:[1-3][/⁄][2-4](?!\d)|[¼½¾⅓⅔])"

_AND_FRACTION = rf"{JOIN}and{JOIN}(?:{FRACTION_WORDS}|{_FRACTION_DIGITS})"
WORDS = rf"(?:(?:one{JOIN}|a )?half|{_WHOLE}(?:{_AND_FRACTION}| point {ONES})?)"
DECIMAL = r"(?:\d{1,3}(?:,\d{3}){1,5}(?!\d)|\d{1,18})(?:\.\d{1,9})?"
DECIMAL_COMMA = r"\d\d?,(?:50?|[27]5)(?!\d)"
_MIXED = rf"\d{{1,3}}{_AND_FRACTION}|(?:\d{{1,3}}[ -]?)??{_FRACTION_DIGITS}"
DIGITS = rf"(?:{DECIMAL_COMMA}|{_MIXED}|{DECIMAL}|(?<![^ ($£€¥])\.\d\d?(?!\d))"

SUFFIX = r"(?: ?(?:s ?t|n ?d|r ?d|t ?h)|d)"
"""Text taken from a PDF often has a space inside a raised suffix: "15t h"."""
ORDINAL_BELOW_100 = rf"(?:(?:{any_of(_TENS)}{JOIN})?{any_of(_FIRSTS)}|{any_of(_TEENTHS | _TIETHS)})"
ORDINAL_WORDS = rf"(?:{ONES}{JOIN}hundred{_AND})?{ORDINAL_BELOW_100}"

OPENING = f"(?=[^a-z ]|{any_of(sorted({word[:3] for word in [*_SMALL, 'hundred', 'half', 'a h']}))})"
"""A quick test that spares most places the whole pattern of a number."""

CARDINAL_WORD = any_of([*_ONES, *_TEENS, *_TENS, "hundred", "half"])
"""Every match of WORDS has one of these at its start, or after "a"."""

_WORD = re.compile(any_of([*_SMALL, *SCALES, "hundred"]))
_FRACTION = re.compile(rf"(?:{FRACTION_WORDS}|{_FRACTION_DIGITS})$")
_DECIMAL, _DECIMAL_COMMA = re.compile(DECIMAL), re.compile(DECIMAL_COMMA)


def whole_number(text: str) -> int:
    """The value of a cardinal or ordinal, by its digits if it has any.

    >>> whole_number("one hundred and eighty"), whole_number("twenty-first"), whole_number("3rd")
    (180, 21, 3)
    """
    if digits := _DECIMAL.search(text):
        return int(Fraction(digits[0].replace(",", "")))
    total = group = 0
    for word in _WORD.findall(text):
        if word in SCALES:
            total, group = total + group * SCALES[word], 0
        elif word == "hundred":
            group = (group or 1) * 100
        else:
            group += _SMALL[word]
    return total + group


def number(text: str) -> Fraction:
    """The value of a match of WORDS or DIGITS.

    >>> float(number("two and one-half")), float(number("2 1/2")), float(number("1,000.5"))
    (2.5, 2.5, 1000.5)
    """
    if text.isdecimal():
        return Fraction(int(text))
    if text.startswith(".") or _DECIMAL_COMMA.fullmatch(text):
        return Fraction(text.replace(",", "."))
    if " point " in text:
        whole, tenths = map(whole_number, text.split(" point "))
        return whole + Fraction(tenths, 10)
    if _DECIMAL.fullmatch(text):
        return Fraction(text.replace(",", ""))
    if fraction := _FRACTION.search(text):
        return whole_number(text[: fraction.start()]) + _fraction(fraction[0])
    return Fraction(whole_number(text))


def _fraction(text: str) -> Fraction:
    for word, parts in _PARTS.items():
        if word in text:
            return Fraction(whole_number(text.partition(word)[0]) or 1, parts)
    return Fraction(unicodedata.normalize("NFKC", text).replace("⁄", "/"))
