"""Leave out Markdown's marks.

A renderer will not do: it keeps no offsets, renumbers clauses, and takes "[***]" and "____" for emphasis.
"""

import re

from .clean_lines import starts_with_value
from .clean_offsets import Rewrite, substitute
from .source import Source

_MARKS = [
    r"~~[^~]{1,5000}~~|<(?P<struck>del|s|strike)>[^<]{0,5000}</(?P=struck)>",
    r"<!--[^<>]{0,5000}-->|</?(?:b|i|u|em|strong|ins|sup|span|center)>",
    r"(?P<space><br ?/?>|&nbsp;)",
    r"^ {0,3}(?:#{1,6} +|(?:> ?)+|```\w*)| #+(?=\r?$)",
    r"(?<![\w*_\[\\])(?:\*{1,3}|_{1,2})(?=[^\W_]|[\"“(])",  # Emphasis opens,
    r"(?:(?<=[^\W_])|(?<=[.,:;\"”)]))(?:\*{1,3}|_{1,2})(?![\w*\]])",  # and closes.
    r"!?\[(?=[^\[\]]{1,200}\]\((?:http|#|mailto|\.))|\]\((?:http|#|mailto|\.)[^()\s]{0,500}\)",
    r"\\(?=[^\w ])|\\(?=_)|`",
]
_MARK = re.compile("|".join(_MARKS), re.MULTILINE)
_BOLD_LINE = re.compile(r"\*\*(?<![^\n]\*\*)[A-Z][\w :.-]{2,40}\*\*(?!\*)")
_BOLD_LABEL = re.compile(r"\*\*[A-Z][\w -]*[a-z]")


def is_markdown(source: Source) -> bool:
    """Markdown is often saved as .txt, and a line that begins in bold gives it away."""
    return source.format == "md" or (source.format == "txt" and _BOLD_LINE.search(source.text) is not None)


def without_marks(text: str) -> Rewrite:
    return substitute(_MARK, _replacement, text)


def _replacement(mark: re.Match[str]) -> str:
    line = mark.string[max(mark.start() - 50, 0) : mark.start()].rpartition("\n")[2]
    after = mark.string[mark.end() : mark.end() + 20]
    if _BOLD_LABEL.fullmatch(line) and after[:1] == " " and after.strip():
        return " |" if starts_with_value(after.strip()) or after.startswith((" the ", " a ", " an ")) else ""
    return " " if mark["space"] else ""
