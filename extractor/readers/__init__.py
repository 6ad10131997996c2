"""Turn a contract's file into text. A format's library is imported only when that format is read."""

import stat
from importlib import import_module
from pathlib import Path

from ...errors import InputError
from ..source import Source
from . import limits

_READERS = {
    ".txt": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".pdf": "pdf",
    ".docx": "docx",
    ".html": "html",
    ".htm": "html",
}
SUFFIXES = frozenset(_READERS)
"""The extensions that can be read, in lower case."""

_OFFICE_97 = b"\xd0\xcf\x11\xe0"
_SIGNATURES: list[tuple[bytes | tuple[bytes, ...], str, str]] = [
    (b"%PDF-", ".pdf", "a PDF under another extension; rename it to end in .pdf"),
    (b"PK\x03\x04", ".docx", "a ZIP archive; unpack it, or rename it to end in .docx if it is a Word file"),
    (_OFFICE_97, "", "an old .doc or a password-protected Word file; save it as .docx with no password"),
    (b"{\\rtf", "", "an RTF file; save it as .docx"),
    (
        (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*"),
        "",
        "an image; save it as a PDF to have it read by OCR",
    ),
]
"""How a file begins, the only extension that it may then have, and what to say otherwise."""


def read(path: Path) -> Source:
    """Read a contract. An InputError gives the cause and the remedy, but not the file's name."""
    suffix = path.suffix.lower()
    if suffix == ".doc":
        raise InputError("an old Word .doc file; save it as .docx")
    if suffix not in _READERS:
        raise InputError("not a format that can be read; save it as PDF, DOCX, HTML, Markdown or TXT")
    data = _contents(path, limits.MAX_FILE_BYTES if suffix in (".pdf", ".docx") else limits.MAX_MARKUP_BYTES)
    for signature, its_suffix, problem in _SIGNATURES:
        if data.startswith(signature) and suffix != its_suffix:
            raise InputError(problem)
    source: Source = import_module(f".{_READERS[suffix]}", __name__).read(data)
    limits.check(len(source.text), limits.MAX_CHARACTERS, "characters")
    if not any(map(str.isalnum, source.text)):
        raise InputError(
            "has no text; if it holds pictures of pages, save it as a PDF to have it read by OCR"
        )
    return source


def _contents(path: Path, limit: int) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError("not an ordinary file; save the contract to a file first")
        limits.check(status.st_size, limit, "bytes")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(
            f"cannot be opened ({error.strerror}); check the path and its permissions"
        ) from error
    if not data:
        raise InputError("the file is empty; copy or download it again")
    return data
