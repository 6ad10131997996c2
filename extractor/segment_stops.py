"""Find where sentences end within a line."""

import re
from collections.abc import Iterator

from .clean_lines import MONTHS, OPEN_WORDS, REFERENCE_WORDS, SHORT_MONTHS, word_set
from .grammar.dates import SPACED_DATE
from .sections import LETTER, NUMBER, STARTERS, heading_end

_BEFORE_A_VALUE = SHORT_MONTHS | word_set(
    """no nos sec secs art para par cl ch vol pp approx ref reg fig ext tel mr mrs ms messrs dr prof
    vs v e.g i.e viz cf"""
)
"""Abbreviations that lead into what follows them."""
_CLOSING = word_set(
    """inc corp co ltd llc llp lp plc pty pte bros jr sr esq etc al st ave blvd rd ste fl dept div intl mfg
    assn seq stat cir ph.d mo mos yr yrs min max incl excl attn ltda cie gmbh
    mon tue tues wed thu thur thurs fri sat"""
)
"""Abbreviations that may also end a sentence."""
_INITIALS = re.compile(r"(?:[a-z]{1,2}\.)*[a-z]")
_JOINER = re.compile(r"[-/:(,_]")
_LETTERED = word_set("exhibit schedule annex appendix attachment part") | REFERENCE_WORDS
_BEFORE_A_NUMBER = (_LETTERED | MONTHS | OPEN_WORDS | {"ex", "version"}) - {"and"}
_DOCUMENTS = word_set("agreement contract amendment addendum lease license licence")

_NEXT_ITEM = r"""\([a-z]{1,4}\) |(?:[a-z]\. |(?:[a-z]|[ivx]{2,4})\) ?|[ivx]{2,4}\. ?|[-·▪●◦] ?|o )"?[A-Z]"""
_AFTER_STOP = rf"""(?P<stop>["')\]]*)(?= (?:["'(\[]?[A-Z0-9(\[*•§]|{_NEXT_ITEM}|[ei][A-Z][a-z]))"""
"""A capital, the next item of a list, or a name like "eBooks"."""
_OPENER = r"(?P<opener>This |THIS |WHEREAS|NOW,? THEREFORE|IN WITNESS|RECITALS|WITNESSETH)"
_INLINE_NUMBER = r"(?=ARTICLE |SECTION |\d\d?\.[\d ])"
_CANDIDATE = re.compile(rf"[.!? ](?![a-z]{{2}})(?:(?<! ){_AFTER_STOP}|(?<= )(?:{_OPENER}|{_INLINE_NUMBER}))")
_MONTH = "|".join(sorted(MONTHS))
_YEAR = r"(?:19|20)\d\d\b"
_AFTER_DAY = rf"{_YEAR}|\d\d?\. ?{_YEAR}|(?:{_MONTH})\b\.? \d|\w+ {_YEAR}(?<!in \d{{4}})"
_AFTER_MONTH = rf"{_YEAR}|\d\d?(?:st|nd|rd|th|,? {_YEAR})"
_AFTER_YEAR = rf"(?:{_MONTH})\.? \d\d?\b(?!,? {_YEAR})"
_STOP_IN_DATE = re.compile(
    rf"(?:\d\d?\.)?\d\d?\. (?:{_AFTER_DAY})|(?:{_MONTH})\. (?:{_AFTER_MONTH})|{_YEAR}\. {_AFTER_YEAR}"
)
"""A date's own full stop ("3. March 2021", "31. 12. 2020") or a stray one ("April. 1st 2019")."""
_SPACED_DATE = re.compile(rf"{SPACED_DATE}(?:\.(?= \((?!\w{{1,4}}\))))?")
"""With its last stop if a remark in brackets follows, as against a list's next item."""
_DATE_WORD = r"\b(?:dated?|on|as of|from|to|until|till|through|effective|between|is)"
_BEFORE_DATE = re.compile(rf"(?:^|[:|(~]| -|{_DATE_WORD}|\. \d\d?\.? and) ?$")
_AFTER_DATE = re.compile(r"\.?(?:[,;]| ?~| (?:and|to|until|through|by|between) | \((?:the|here))")
_NEXT_WORD = re.compile(r" ([A-Z][A-Za-z]*)(?=[ ,])")
_NAME_THEN_VERB = re.compile(r" (?:[A-Z][\w-]* ){1,3}(?:shall|will|may|must|agrees)\b")


def sentence_ends(text: str, start: int, limit: int) -> Iterator[int]:
    in_dates = {
        position
        for date in _SPACED_DATE.finditer(text, start, limit)
        if _is_date(text, date, start)
        for position in range(*date.span())
    }
    for match in _CANDIDATE.finditer(text, start, limit):
        if match.start() in in_dates:
            continue
        if match["stop"] is not None:
            if _ends_sentence(text, match, limit):
                yield match.end()
        elif _begins_unannounced(text, match, limit):
            yield match.start()


def _is_date(text: str, found: re.Match[str], line_start: int) -> bool:
    """Whether "2011. 3. 14" is one date. It may be a sentence's last word and the next clause's number."""
    lead = text[max(line_start, found.start() - 24) : found.start()].lower()
    return bool(_BEFORE_DATE.search(lead) or _AFTER_DATE.match(text, found.end("day")))


def is_abbreviation(text: str, dot: int) -> bool:
    """Whether the full stop at `dot` belongs to the word before it."""
    word = _last_part(_word_before(text, dot))
    return word in _BEFORE_A_VALUE or word in _CLOSING or _INITIALS.fullmatch(word) is not None


def _last_part(word: str) -> str:
    """The "dec" of "2019-dec" or "date:dec". The "a" of "10-a" is no initial, so that word stays whole."""
    part = _JOINER.split(word)[-1]
    return part if len(part) > 1 else word


def _word_before(text: str, end: int) -> str:
    words = text[max(end - 24, 0) : end].split()
    return words[-1].lstrip("\"'([").lower() if words else ""


def _ends_sentence(text: str, stop: re.Match[str], limit: int) -> bool:
    dot, end = stop.span()
    if text[dot - 1 : dot] == "." and text[dot - 2 : dot - 1] == ".":
        return False  # A dotted blank.
    word = _word_before(text, dot)
    if stop[0][0] != "." or not is_abbreviation(text, dot):
        return not _STOP_IN_DATE.match(f"{word}. {text[end + 1 : end + 24]}".lower())
    is_item = len(word) == 1 and text.endswith((": ", "; ", "; and ", "; or "), 0, dot - 1)
    if is_item or _last_part(word) in _BEFORE_A_VALUE:
        return False
    if len(word) == 1 and _word_before(text, max(dot - 2, 0)) in _LETTERED:
        return True
    return _plainly_begins(text, end, limit)


def _plainly_begins(text: str, space: int, limit: int) -> bool:
    if NUMBER.match(text, space + 1, limit):
        return True
    if letter := LETTER.match(text, space + 1, limit):
        return letter[0][0] == "(" and heading_end(text, letter.end(), limit, numbered=False) is not None
    word = _NEXT_WORD.match(text, space, limit)
    if word and word[1].isupper():  # In capitals, "INC. IN DELAWARE" goes on, and "INC. IT IS" does not.
        return word[1] in ("THIS", "THE", "IT", "EITHER", "EACH", "WHEREAS")
    if word and word[1].lower() in STARTERS:
        return True
    return _word_before(text, space) in ("inc.", "ltd.", "llc.", "etc.") and bool(
        _NAME_THEN_VERB.match(text, space)
    )


def _begins_unannounced(text: str, match: re.Match[str], limit: int) -> bool:
    """Whether a sentence begins here with no full stop before it, as where line ends were lost."""
    before = _word_before(text, match.start())
    if match["opener"] == "THIS ":
        return before in _DOCUMENTS or before[-1:].isdigit()
    if match["opener"] == "This ":
        return before not in OPEN_WORDS and before[-1:] not in ":,|)-" and not before.endswith(".")
    if match["opener"]:
        return True
    if before in _BEFORE_A_NUMBER or before[-1:] in ",|$.":
        return False
    if _STOP_IN_DATE.match(text[match.end() : match.end() + 24].lower()):
        return False
    number = NUMBER.match(text, match.start() + 1, limit)
    if number is None or (
        number["plain"] and before[-1] not in ":;" and not text[number.end() : number.end() + 4].isupper()
    ):
        return False
    if before == "and":
        return text.endswith("; and", 0, match.start())
    return before[-1] in ":;" or heading_end(text, number.end(), limit, numbered=True) is not None
