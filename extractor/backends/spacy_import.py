"""Imports spaCy without its command line, which takes a third of the time and is seldom wanted."""

import importlib
import sys
from types import ModuleType
from typing import Any

_INFO = "spacy.cli.info"
"""`spacy/__init__.py` imports one function from this module, and with it every command."""


def import_spacy() -> None:
    """Do nothing if spaCy is already imported."""
    if "spacy" in sys.modules:
        return
    stand_in = sys.modules[_INFO] = ModuleType(_INFO)
    vars(stand_in)["info"] = None
    try:
        names = vars(importlib.import_module("spacy"))
    finally:
        del sys.modules[_INFO]
    names.pop("info", None)
    names["__getattr__"] = _on_demand


def _on_demand(name: str) -> Any:
    """Keeps `spacy.cli` and `spacy.info` working for other code in this process."""
    if name not in ("cli", "info"):
        raise AttributeError(f"module 'spacy' has no attribute {name!r}")
    cli = importlib.import_module("spacy.cli")
    return cli if name == "cli" else cli.info
