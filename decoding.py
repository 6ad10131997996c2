"""Turns the bytes of a file that a person saved into text."""

import chardet

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")


def decoded(data: bytes) -> str:
    """Raises UnicodeDecodeError unless the bytes are UTF-8, UTF-16 or Windows-1252."""
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    # chardet names no encoding for text that has many control characters.
    return data.decode(found["encoding"] or "utf-8")
