"""What a build is told, and whom it tells."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..errors import UsageError
from ..extractor.options import Options

DEFAULT_OUT = Path("contract-dbs")

_PROFILES: dict[str, dict[str, Any]] = {
    "default": {},
    "paper": {"model": "en_core_web_lg", "srl": "allennlp", "coref": "allennlp", "ner": "allennlp"},
}


@dataclass(frozen=True, kw_only=True)
class Settings:
    out: Path = DEFAULT_OUT
    options: Options = field(default_factory=Options)
    jobs: int | None = None
    """Worker processes. None is one for each core, and 0 is none: the work is done in this process."""
    cluster: str | None = None
    force: bool = False
    list_skipped: bool = False
    keep_date_order: bool = True
    """Whether a day order given to an earlier build still holds where `options` leaves it open."""


def options_of(*, profile: str | None = None, **choices: Any) -> Options:
    """A profile's options, overridden by each choice that is not None."""
    if (profile or "default") not in _PROFILES:
        raise UsageError(f"unknown profile {profile!r}; use {' or '.join(_PROFILES)}")
    given = {name: choice for name, choice in choices.items() if choice is not None}
    for name, choice in given.items():
        if name.endswith("model") and os.path.exists(choice):  # A worker's current folder may differ.
            given[name] = os.path.abspath(choice)
    return Options(**{**_PROFILES[profile or "default"], **given})


class Observer:
    """Hears how the work goes. This one does nothing about it."""

    def begin(self, activity: str, total: int, *, slow: bool = False) -> None:
        pass

    def advance(self, steps: int = 1) -> None:
        pass

    def fail(self, message: str) -> None:
        pass
