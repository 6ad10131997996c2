"""Roles, coreference and entities from AllenNLP's models, which all run in one worker."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from ...errors import ModelError, UsageError
from ..tree import Tree
from .allennlp_process import Refused, Worker
from .allennlp_setup import worker_command
from .base import Entity, Link, Parse, Role
from .windows import Piece, around, find_entities, find_links

_STORE = "https://storage.googleapis.com/allennlp-public-models/"
PUBLISHED = {
    "srl": _STORE + "structured-prediction-srl-bert.2020.12.15.tar.gz",
    "coref": _STORE + "coref-spanbert-large-2021.03.10.tar.gz",
    "ner": _STORE + "fine-grained-ner.2021-02-11.tar.gz",  # ELMo, with OntoNotes' labels, DATE among them.
}
_BATCH = 16
_TIMEOUT = 600
_LOAD_TIMEOUT = 3600
"""In seconds. The first load downloads over a gigabyte."""

_worker = cache(Worker)


class _Stage:
    stage: str

    def __init__(self, model: str | None, *, gpu: bool = False) -> None:
        if model and not Path(model).exists():
            raise ModelError(f"no AllenNLP archive or folder at {model}; check --{self.stage}-model")
        self._archive = str(Path(model).absolute()) if model else PUBLISHED[self.stage]
        self._gpu, self._timeout = gpu, _timeout()
        self._worker = _worker(worker_command())
        self.name = f"allennlp {self._archive}"
        self._load()

    def _load(self) -> None:
        key = (self._archive, self.stage, self._gpu)
        if key in self._worker.loaded:
            return
        request = {
            "action": "load",
            "archive": self._archive,
            "data": {"stage": self.stage, "gpu": self._gpu},
        }
        try:
            self._worker.ask(request, max(_LOAD_TIMEOUT, self._timeout))
        except Refused as error:
            raise ModelError(
                f"cannot load the AllenNLP model {self._archive} ({error}); "
                f"download {PUBLISHED[self.stage]} and pass it with --{self.stage}-model FILE"
            ) from error
        self._worker.loaded.add(key)

    def _ask(self, action: str, data: object) -> Any:
        self._load()
        try:
            return self._worker.ask({"action": action, "archive": self._archive, "data": data}, self._timeout)
        except Refused as error:
            raise ModelError(
                f"AllenNLP's {self.stage} model failed ({error}); try --{self.stage} rules"
            ) from error

    def _ask_in_batches(self, action: str, items: Sequence[object]) -> Iterator[Any]:
        for at in range(0, len(items), _BATCH):
            yield from self._ask(action, items[at : at + _BATCH])


def _timeout() -> int:
    seconds = os.environ.get("CONTRACTDB_ALLENNLP_TIMEOUT") or str(_TIMEOUT)
    if not seconds.isdecimal() or not int(seconds):
        raise UsageError(f"CONTRACTDB_ALLENNLP_TIMEOUT is {seconds!r}; give a whole number of seconds")
    return int(seconds)


class AllenRoles(_Stage):
    """SRL-BERT. It reads a sentence once for each verb, or as much around the verb as BERT can take."""

    stage = "srl"

    def label(self, parses: Sequence[Parse]) -> list[list[Role]]:
        words = sorted({parse.word(token) for parse in parses for token in range(len(parse.starts))})
        sizes = self._ask("measure", words)
        clauses = list(verb_windows(parses, dict(zip(words, sizes["costs"], strict=True)), sizes["budget"]))
        found = self._ask_in_batches(
            "label", [(piece.words(parses), verb - piece.first) for piece, verb in clauses]
        )
        roles: list[list[Role]] = [[] for _ in parses]
        for (piece, verb), spans in zip(clauses, found, strict=True):
            roles[piece.sentence] += [
                Role(verb, piece.first + first, piece.first + last, role_name(label), prob)
                for first, last, label, prob in spans
                if label not in ("V", "C-V")
            ]
        return roles


def verb_windows(parses: Sequence[Parse], costs: dict[str, int], budget: int) -> Iterator[tuple[Piece, int]]:
    """Each verb, with the part of its sentence that fits in the model."""
    for index, parse in enumerate(parses):
        tree = Tree(parse)
        prices = [costs[parse.word(token)] for token in range(len(parse.starts))]
        for token, price in enumerate(prices):
            if (tree.is_verb(token) or parse.deps[token] == "cop") and price <= budget:
                yield Piece(index, *around(token, prices, budget)), token


def role_name(label: str) -> str:
    """PropBank's ARGM-TMP is argm_tmp. A role that goes on after a break, C-ARG1, is that role again."""
    return label.removeprefix("C-").lower().replace("-", "_")


class AllenResolver(_Stage):
    stage = "coref"

    def resolve(self, parses: Sequence[Parse]) -> list[Link]:
        return find_links(parses, lambda sentences: self._ask("link", sentences))


class AllenRecogniser(_Stage):
    stage = "ner"

    def recognise(self, parses: Sequence[Parse]) -> list[list[Entity]]:
        return find_entities(parses, lambda sentences: self._ask_in_batches("tag", sentences))
