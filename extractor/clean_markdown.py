"""Leave out Markdown's marks.

A renderer will not do: it keeps no offsets, renumbers clauses, and takes "[***]" and "____" for emphasis.
"""

import re

from .clean_offsets import Rewrite, substitute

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


def without_marks(text: str) -> Rewrite:
    return substitute(_MARK, lambda mark: " " if mark["space"] else "", text)
