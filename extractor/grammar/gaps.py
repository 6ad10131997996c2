"""Blanks left to be filled in, and text that was taken out before filing."""

import re

from .value import END, START, any_of

_STARS = r"[*∗†+#]"
_WITHHELD = any_of(
    ["redact", "omitted", "deleted", "withheld", "confidential (?:treatment|information|portion|material)"]
)
_REDACTED_FORMS = (
    rf"\[{{1,2}}[ .…]{{0,5}}{_STARS}(?:[ .…]|{_STARS}){{0,80}}\]",  # [***], [ * ], [...***...]
    r"[{(<] ?\*[ *]{0,80}[})>]",
    rf"[\[<{{](?!intentionally|graphic)[a-z *]{{0,30}}{_WITHHELD}[^\[\]<>{{}}]{{0,120}}[\]>}}]",
    r"\[(?:confidential|ctr?|x{2,40}|\.{3,9}|…{1,3})\]|\(redacted\)",
    r"(?<![\w)])(?<!clause )(?<!section )(?<!paragraph )\(b\)\(4\)",  # as US agencies mark trade secrets
    r"(?<!\*)\*(?: ?\*){2,}|(?<![^\s$(])\* ?\*(?![^\s,.;%)-])",  # but not **bold**
    r"[█■▇]+|##+(?=[,/]| (?:day|month|year))",
    rf"{START}(?<!exhibit )(?<!article )(?:x{{3,}}|redacted(?! [a-z]+s\b| cop| version| form)){END}",
)
_INSTRUCTION = r"(?:please )?(?:insert|enter|specify)[a-z /]{0,40}"
_PROMPT = any_of("date day month year number tbd tbc tba dd mm yy yyyy")
_BLANK_FORMS = (
    r"\[[ _●•·○◦∙⚫♦◆?.-]{0,80}\]|\[[ox]\]",
    r"(?<!_)_(?: ?_)+|(?<![a-z0-9_])_(?![a-z0-9_])",
    rf"[\[<{{]{{1,2}} ?(?:{_INSTRUCTION}|(?:[a-z]+ )?{_PROMPT}) ?[\]>}}]{{1,2}}",
    r"\[to be [a-z ]{1,30}\]|\[?(?:dd|mm)[/.-](?:dd|mm)[/.-]y{2,4}\]",
    r"(?<!\.)\.{4,}|(?<!…)…{2,}|(?<!-)-{4,}",
    rf"{START}tb[dca]{END}|(?:{START}|(?<=\b20))xx(?=[/,]| (?:day|week|month|year)|(?<=20xx)|(?<=/xx))",
    r"<<[a-z _]{1,40}>>|\{\{[a-z _.]{1,40}\}\}",
)
REDACTED = f"(?:{'|'.join(_REDACTED_FORMS)})"
BLANK = f"(?:{'|'.join(_BLANK_FORMS)})"

REDACTED_MARK, BLANK_MARK = "\ue000", "\ue001"
_FILLER = "\ue002"
GAP = f"(?:[{REDACTED_MARK}{BLANK_MARK}]{_FILLER}*+)"
"""One gap of any style, in text that `mark_gaps` has been over."""

_MAY_HOLD_GAP = re.compile(r"\[|\{|<|\*|_|█|■|▇|…|●|•|xx|##|\(b\)|redacted|\.\.\.\.|----|tb[dca]")
_OPENING = r"(?=[^a-z ]|xx|redacted|tb|dd|mm)"
"""A quick test that spares most places all the forms. A form that opens with a letter must be listed."""
_LONE_MARK = r"(?<=[a-z,] )(?:(?P<star>\*)|[●•])(?=,? (?:day|month|year|\d{4})|[.,;]|$)"
_ANY_GAP = re.compile(f"{_OPENING}(?:(?P<redacted>{REDACTED})|{BLANK}|{_LONE_MARK})")
_BOXES = ("[x]", "[ ]")
_OWN_MARKS = re.compile(f"[{REDACTED_MARK}-{_FILLER}]")


def mark_gaps(text: str) -> str:
    """Overwrite each gap with private characters, so that the other patterns need know only GAP."""
    if not text.isascii():
        text = _OWN_MARKS.sub("\ufffd", text)
    return _ANY_GAP.sub(_mark, text) if _MAY_HOLD_GAP.search(text) else text


def _mark(gap: re.Match[str]) -> str:
    if gap[0] in _BOXES and all(box in gap.string for box in _BOXES):
        return gap[0]  # Choices on a form, of which one is ticked.
    return (REDACTED_MARK if gap["redacted"] or gap["star"] else BLANK_MARK).ljust(len(gap[0]), _FILLER)


def gap_in(text: str) -> str | None:
    """`redacted` or `blank` if marked text holds such a gap."""
    return "redacted" if REDACTED_MARK in text else "blank" if BLANK_MARK in text else None
