"""Plain text."""

import re
from contextlib import suppress

from ...decoding import decoded
from ...errors import InputError
from ..source import Source

_HTML = re.compile(r"<(?:html|!doctype html)\b", re.IGNORECASE)


def decode(data: bytes) -> str:
    with suppress(UnicodeDecodeError):
        if (text := decoded(data).rstrip("\0")).count("\0") <= len(text) / 20:
            return text
    raise InputError("not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")


def read(data: bytes) -> Source:
    text = decode(data)
    if text.lstrip().startswith("<") and _HTML.search(text, 0, 5000):  # EDGAR serves HTML filings as .txt.
        from .html import text_of

        return Source(text_of(text), "html")
    return Source(text, "txt")
