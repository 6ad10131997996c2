"""Plain text."""

from charset_normalizer import from_bytes

from ...errors import InputError
from ..source import Source
from . import limits


def decode(data: bytes) -> str:
    limits.check(len(data), limits.MAX_MARKUP_BYTES, "bytes of text")
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "utf_16_le", "cp1252"]).best()
    if best is None:
        raise InputError("not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return str(best)


def read(data: bytes) -> Source:
    return Source(decode(data), "txt")
