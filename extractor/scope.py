"""Which sentences `--scope dates` parses: those whose parse the shipped rules can use.

The rules ask a parse about every date. About a period they ask only whether it is the time of a verb of
lasting or ending, or of a verb that has a term or a notice of termination among its arguments.
"""

import re

from .grammar.value import any_of
from .surface import Passage

_ENDING = r"(?:e|es|ed|ing) "
_LASTS = any_of(
    [
        *("remain", "last", "run", "ran ", "extend", "prolong", "roll", r"renew(?!al)", "effective", "valid"),
        rf"(?:continu|endur|expir|terminat|laps){_ENDING}",
        r"end(?:s|ed|ing)? ",
        r"in (?:force|effect|full) ",
    ]
)
_TERM = r"(?:term|duration|(?:initial|renewal|contract) period)s? "
_ABOUT_LENGTH = re.compile(rf" (?:{_LASTS}|{_TERM})")
_NOTICE = re.compile(r" (?:notice|notification)s? ")
_ABOUT_END = re.compile(r" (?:expir|terminat|cancel|(?:non)?renewal|until |till |through |<\w+> to )")
_NAMES_A_TIME = ("date", "dated", "time", "term", "period")


def rules_can_use(passage: Passage) -> bool:
    """Whether the parse of a sentence that holds a date or a period can change an answer."""
    if any(value.type in ("DATE", "UNKNOWN") for value in passage.values.values()):
        return True  # A gap may stand for a date.
    if any(term.term.removesuffix("s").endswith(_NAMES_A_TIME) for term in passage.terms.values()):
        return True  # Its definition may make it equal to the term, the start or the end.
    words = passage.words.text
    return bool(_ABOUT_LENGTH.search(words) or (_NOTICE.search(words) and _ABOUT_END.search(words)))
