"""Plain text."""

import re

from charset_normalizer import from_bytes

from ...errors import InputError
from ..source import Source

_HTML = re.compile(r"<(?:html|!doctype html)\b", re.IGNORECASE)


def decode(data: bytes) -> str:
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "utf_16_le", "cp1252"], threshold=1).best()
    if best is None or (text := str(best).rstrip("\0")).count("\0") > len(text) / 20:
        raise InputError("not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return text


def read(data: bytes) -> Source:
    text = decode(data)
    if text.lstrip().startswith("<") and _HTML.search(text, 0, 5000):  # EDGAR serves HTML filings as .txt.
        from .html import text_of

        return Source(text_of(text), "html")
    return Source(text, "txt")
