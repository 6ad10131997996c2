"""The choices that decide which facts are extracted. Importing this module loads no model."""

import hashlib
from dataclasses import astuple, dataclass
from functools import cache
from pathlib import Path

from ..errors import UsageError

CHOICES = {
    "scope": ("full", "dates"),
    "date_order": ("auto", "mdy", "dmy"),
    "parser": ("spacy", "stanza"),
    "srl": ("rules", "allennlp"),
    "coref": ("rules", "allennlp", "stanza"),
    "ner": ("rules", "spacy", "allennlp", "stanza"),
}


@dataclass(frozen=True, kw_only=True)
class Options:
    """How to extract. The defaults need only spaCy's small English model."""

    model: str = "en_core_web_sm"
    """The name or folder of a spaCy model."""
    scope: str = "full"
    """Which sentences are parsed: `full`, or `dates` for those that hold a date or a period."""
    date_order: str = "auto"
    """How to read 04/03/2021 where the document gives no evidence: `mdy`, `dmy`, or `auto` to assume."""
    parser: str = "spacy"
    parser_model: str | None = None
    srl: str = "rules"
    srl_model: str | None = None
    coref: str = "rules"
    coref_model: str | None = None
    ner: str = "rules"
    ner_model: str | None = None
    gpu: bool = False

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                raise UsageError(f"unknown {name.replace('_', ' ')} {value!r}; use {' or '.join(choices)}")
        for stage in ("srl", "coref", "ner"):
            if getattr(self, f"{stage}_model") and getattr(self, stage) == "rules":
                raise UsageError(f"--{stage}-model needs a back end; add --{stage} {CHOICES[stage][1]}")

    def fingerprint(self) -> str:
        """A digest that changes with these options and with the extractor's code."""
        return hashlib.sha256(repr(astuple(self)).encode() + _code_digest()).hexdigest()[:16]


@cache
def _code_digest() -> bytes:
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.digest()
