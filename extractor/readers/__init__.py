"""Turn a contract's file into text."""

from importlib import import_module
from pathlib import Path

from ..source import Source

_READERS = {".txt": "text", ".pdf": "pdf"}
SUFFIXES = frozenset(_READERS)


def read(path: Path) -> Source:
    source: Source = import_module(f".{_READERS[path.suffix.lower()]}", __name__).read(path.read_bytes())
    return source
