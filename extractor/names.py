"""Finds proper names and runs of capitalised words in a sentence, without a model.

Most capitalised words in a contract are uses of defined terms. So a run without a legal form is kept only
where English introduces a name: as a heading, after "between" or "this", or before an apposition.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

MAX_WORDS = 18
MAX_HEADING_CHARS = 200
_REACH = 600


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Lower case, without full stops.
_SHORT_FORMS = _words(
    "inc corp co llc ltd lp llp lllp plc pllc pc gmbh mbh ag kg kgaa se sa sas sarl srl spa sl nv bv cv na "
    "ab a/s asa aps oy oyj kk pty pte pvt sdn bhd ulc ltda fsb"
)
_LEGAL_FORMS = _SHORT_FORMS | _words("incorporated corporation company limited aktiengesellschaft")
_ABBREVIATIONS = _words("inc corp co ltd pty pte pvt sdn bhd ltda no mr mrs ms dr st jr sr bros etc mfg intl")
_INSTITUTIONS = _words("association bank foundation fund trust partnership university institute")
_OFFICES = _words("president officer secretary treasurer director manager counsel signatory")
_LINKS = _words("and & of for to the de del la le du van von der on")
_FUNCTION_WORDS = _words(
    "this that these those between among amongst by is are was be been shall will may must hereby whereas "
    "now therefore dated made entered as with in at from or if any each such all an its not neither either "
    "upon under which has have hereinafter herein unless except notwithstanding"
)
_DETERMINERS = _words("a an any each such all its their other no every said")

_TOKEN = re.compile(r"\w(?:[\w@+!]|[-.'/&](?=\w))*\.?|[^\w\s]")
_PARTIES_FOLLOW = re.compile(r"\b(?:between|among|amongst)\b", re.IGNORECASE)
_APPOSITION = re.compile(
    r",? ?\(|,? (?:an?|as|having|with (?:its|an?|offices?)|whose|located|residing|hereinafter|d/?b/?a)\b"
    r"|, of\b",
    re.IGNORECASE,
)
_NEXT_IN_LIST = re.compile(r"[,;)] ?and\b", re.IGNORECASE)


# Nearly every sentence lacks all of these, and is passed over without being split into words.
_ANY_SHORT_FORM = "|".join(
    rf"[{form[0]}{form[0].upper()}]\.?(?i:" + r"\.?".join(form[1:]) + ")" for form in sorted(_SHORT_FORMS)
)
_THEN_PARTY = r"(?::| (?:the )?[^a-z ]| \w+[A-Z])"
_SIGNS = (
    re.compile(rf" (?=[A-Z]|plc|inc|ltd|llc)(?:{_ANY_SHORT_FORM}|(?i:incorporated|limited|aktien\w+))\b"),
    re.compile(r" Co(?<![ (][Tt]he Co)(?<! (?:to|by|of|or) Co)(?:mpany|rporation)\b"),
    re.compile(rf"etween{_THEN_PARTY}"),
    re.compile(rf"mongs?t?{_THEN_PARTY}"),
    re.compile(r"ETWEEN|MONG"),
    re.compile(r"his \S*[A-Z]\S* (?:(?:and|&|to|of) )?[A-Z#]"),
    re.compile(r"[A-Z][A-Z][A-Z.] [A-Z&]"),
    re.compile(r' [A-Z]\S* [A-Z]\S*(?: \((?:the )?"|, an? | having | residing )'),
)


@dataclass(slots=True)
class _Token:
    start: int
    end: int
    text: str
    key: str
    capitalised: bool = False
    legal_form: bool = False


def find_names(text: str) -> list[tuple[int, int, str]]:
    """Return the (start, end, kind) of each name in one clean sentence.

    >>> text = "It is made between Alder & Finch Co., Ltd. and Mara Voss, an individual."
    >>> [(text[start:end], kind) for start, end, kind in find_names(text)]
    [('Alder & Finch Co., Ltd.', 'organisation'), ('Mara Voss', 'other')]
    """
    short = len(text) <= MAX_HEADING_CHARS and (
        not text.endswith((".", ";")) or text.istitle() or text.isupper()
    )
    if text[1:].islower() or not (short or any(sign.search(text) for sign in _SIGNS)):
        return []
    tokens = list(_tokens(text))
    between = _PARTIES_FOLLOW.search(text)
    list_start = between.end() if between else len(text)
    names = []
    for first, last in _runs(tokens, text):
        before = tokens[first - 1].key if first else ""
        if last - first >= MAX_WORDS or before in _DETERMINERS or _quoted(tokens, first, last):
            continue
        start, end = tokens[first].start, tokens[last].end
        if _is_organisation(tokens[first : last + 1]):
            names.append((_organisation_start(tokens, first, last), end, "organisation"))
        elif _introduced(text, tokens[first : last + 1], before, in_list=start > list_start):
            names.append((start, end, "other"))
    return names


def _tokens(text: str) -> Iterator[_Token]:
    for match in _TOKEN.finditer(text):
        (start, end), word = match.span(), _word(match[0])
        word_end = start + len(word[0])
        yield _Token(start, word_end, *word)
        if word_end < end:
            yield _Token(word_end, end, ".", ".")


@lru_cache(maxsize=50_000)
def _word(text: str) -> tuple[str, str, bool, bool]:
    """A token without its place. It keeps a full stop only if it is an abbreviation or an initial."""
    key = text.lower().replace(".", "") or text
    initials = text[-3:-2] in ("", ".") and text[0].isalpha()
    if key != "." and not (initials or key in _ABBREVIATIONS):
        text = text.removesuffix(".")
    capitalised = text != text.lower() and key not in _FUNCTION_WORDS and key not in _LINKS
    return (
        text,
        key,
        capitalised,
        key in _LEGAL_FORMS and (capitalised or key in ("plc", "inc", "ltd", "llc")),
    )


def _runs(tokens: list[_Token], text: str) -> Iterator[tuple[int, int]]:
    """The first and last index of each longest run."""
    first = 0
    while first < len(tokens):
        last = first
        if _opens(tokens, first):
            while following := _continuation(tokens, first, last, text):
                last = following
            yield first, last
        first = last + 1


def _opens(tokens: list[_Token], index: int) -> bool:
    token = tokens[index]
    if token.capitalised:
        return token.text != "A" and (token.key not in _SHORT_FORMS or len(token.key) == 2)
    # A brand in lower case shows itself by its legal form, "lantern, Inc.", or its marks, "e-lantern Media".
    ahead = tokens[index + 1 : index + 3]
    if len(ahead) < 2 or not token.text[0].isalnum():
        return False
    if token.text[1:2] in ("-", ".") and token.text[0].isalpha() and ahead[0].capitalised:
        return token.key not in ("ie", "eg", "am", "pm", token.text[0])
    return ahead[0].key == "," and ahead[1].legal_form and ahead[1].key in ("inc", "llc", "ltd")


def _continuation(tokens: list[_Token], first: int, last: int, text: str) -> int | None:
    """The index of the next word of the run that has reached `last`, if it goes on."""
    ahead = tokens[last + 1 : last + 5]
    if not ahead:
        return None
    if steps := _steps_to_legal_form(ahead):
        return last + steps
    if last > first and tokens[last].legal_form and not _goes_on_after_form(tokens[last], ahead):
        return None
    if ahead[0].key == ",":
        return last + 2 if _lists_subjects(tokens, first, last) else None
    if ahead[0].capitalised or (tokens[last].key in ("no", "number") and ahead[0].key.isdigit()):
        return last + 1
    if len(ahead) > 1 and ahead[0].key in ("#", "-", "/"):
        return last + 2 if (ahead[1].key.isdigit() if ahead[0].key == "#" else ahead[1].capitalised) else None
    if len(ahead) == 4 and ahead[0].key == "(" and ahead[2].key == ")":  # "Larch (UK) Limited"
        return last + 4 if ahead[1].capitalised and ahead[3].capitalised else None
    # "WATER NOW, INC.", "Larch 2005 Limited"
    inner = ahead[0].text[0].isdigit() or (ahead[0].text[0].isupper() and ahead[0].key not in _LINKS)
    if inner and (steps := _steps_to_legal_form(ahead[1:])) and ahead[steps].key != "company":
        return last + 1 + steps
    links = 2 if len(ahead) > 2 and ahead[1].key == "the" and ahead[0].key != "and" else 1
    if ahead[0].key not in _LINKS or len(ahead) <= links or not ahead[links].capitalised:
        return None
    if ahead[0].key == "the" or (ahead[0].key == "and" and _joins_two_names(tokens, first, last, text)):
        return None
    return last + 1 + links


def _steps_to_legal_form(ahead: list[_Token]) -> int:
    """1 before "Inc.", 2 before ", Inc.", or else 0, as in "Reno, NV 89501" and "Cobh, Co. Cork"."""
    if ahead and ahead[0].legal_form:
        return 1
    if len(ahead) < 2 or ahead[0].key != "," or not (ahead[1].capitalised or ahead[1].legal_form):
        return 0
    if ahead[1].key == "co" or ahead[1].text in ("NV", "AB", "SE"):
        return 2 if ahead[1].key == "co" and [token.key for token in ahead[2:]] == [",", "ltd"] else 0
    return 2 if ahead[1].key in _SHORT_FORMS or ahead[1].key in ("incorporated", "limited", "jr", "sr") else 0


def _lists_subjects(tokens: list[_Token], first: int, last: int) -> bool:
    """As in "This Design, Supply and Support Agreement", where the comma is part of one name."""
    if first > 2 and tokens[first - 1].key != "this":
        return False
    rest = list(
        takewhile(lambda t: t.capitalised or t.key in (",", "and", "&"), tokens[last + 2 : last + 12])
    )
    joined = any(token.key in ("and", "&") for token in rest[1:-2])
    return joined and rest[0].capitalised and not any(token.legal_form for token in rest)


def _goes_on_after_form(form: _Token, ahead: list[_Token]) -> bool:
    """As in "Insurance Company of Ohio", "Limited Partnership" and "Alder & Company Holdings LP"."""
    if form.key == "limited":
        return ahead[0].key in ("liability", "partnership")
    holding = ahead[0].key in ("holdings", "group", "international")
    return form.key in ("company", "corporation", "co") and (holding or ahead[0].key == "of")


def _joins_two_names(tokens: list[_Token], first: int, last: int, text: str) -> bool:
    """After "between", an "and" parts two names unless the list's own "and" is still to come."""
    left, joint, right = tokens[last : last + 3]
    if joint.text == "and" and any(word.text.isupper() and len(word.text) > 3 for word in (left, right)):
        return True
    if first == 0 or (joint.text == "AND" and not text[: tokens[first].start].isupper()):
        return False  # An "AND" in capitals in a sentence that is not is the name's own.
    if tokens[first - 1].key in ("and", "the") or not _PARTIES_FOLLOW.search(
        text, max(left.start - _REACH, 0), left.start
    ):
        return False
    return tokens[first - 1].key in ("in", "as") or not _NEXT_IN_LIST.search(
        text, left.end + 1, left.end + _REACH
    )


def _is_organisation(run: list[_Token]) -> bool:
    if len(run) > 2 and run[-1].key in _INSTITUTIONS:
        return True
    goes_on = any(token.key in ("of", "limited") for token in run[-4:])
    return any(token.legal_form for token in run[1:]) and (run[-1].legal_form or goes_on)


def _organisation_start(tokens: list[_Token], first: int, last: int) -> int:
    """A signature block runs on: "Vice President ALDER LLC". A capital "The" within a sentence belongs."""
    if offices := [index for index in range(first + 1, last - 1) if tokens[index].key in _OFFICES]:
        return next(
            token.start for token in tokens[offices[-1] + 1 :] if token.capitalised or token is tokens[last]
        )
    return tokens[first - (first > 1 and tokens[first - 1].text in ("The", "THE"))].start


def _quoted(tokens: list[_Token], first: int, last: int) -> bool:
    """Whether the run is a term being defined, which has a table of its own."""
    opening = first > 0 and tokens[first - 1].key == '"' and tokens[first - 1].end == tokens[first].start
    return opening and any(token.key == '"' for token in tokens[last + 1 : last + 3])


def _introduced(text: str, run: list[_Token], before: str, *, in_list: bool) -> bool:
    start, end = run[0].start, run[-1].end
    apposition = _APPOSITION.match(text, end) is not None
    if len(run) == 1:
        alone = end - start >= len(text) - 1 and text.isupper()
        return end - start > 2 and (
            alone or (in_list and apposition and before in ("between", "and", "among"))
        )
    if before == "this" or (in_list and before in ("between", "among", "amongst", "and", ":")):
        return True
    if before == "the":
        return in_list and apposition
    heading = len(text) <= MAX_HEADING_CHARS and (2 * (end - start) > len(text) or before in (":", "/"))
    stands_out = text[start:end].isupper() and not text[max(start - 40, 0) : end + 40].isupper()
    return apposition or heading or stands_out or (start < 40 and text[start:end].isupper())
