"""Parses, entities and coreference from Stanza. It gives no probabilities, so its facts get priors."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from ...errors import ModelError
from ..grammar.value import lower
from .base import Entity, Link, Parse
from .windows import Span, WordLink, find_entities, find_links

_ENTITY_PRIOR, _LINK_PRIOR = 0.7, 0.7
_BATCH = 200
_INSTALL = "install contractdb's stanza extra (pip install 'contractdb[stanza]')"


class _Stage:
    stage: str
    processors: str

    def __init__(self, model: str | None, *, gpu: bool = False) -> None:
        try:
            import stanza
            import torch
        except ImportError as error:
            raise ModelError(f"Stanza is not installed; {_INSTALL}") from error
        if gpu and not torch.cuda.is_available():  # Stanza would only warn, and go on with the CPU.
            raise ModelError("PyTorch finds no GPU; install its CUDA build, or leave out --gpu")
        if model and not Path(model, "resources.json").is_file():
            raise ModelError(f"{model} has no resources.json; {self._remedy()}")
        source = {"dir": model, "download_method": None} if model else {"download_method": "reuse_resources"}
        try:
            self._pipeline = stanza.Pipeline(
                "en",
                processors=self.processors,
                tokenize_pretokenized=self.stage != "parser",
                tokenize_no_ssplit=True,
                coref_use_zeros=False,
                use_gpu=gpu,
                logging_level="ERROR",
                **source,
            )
        except Exception as error:  # Those of Stanza, requests, Hugging Face and PyTorch.
            raise ModelError(f"cannot load Stanza's models ({_brief(error)}); {self._remedy()}") from error
        packages = {
            name: "+".join(spec.package for spec in specs) for name, specs in self._pipeline.load_list
        }
        if missing := [name for name in self.processors.split(",") if name not in packages]:
            raise ModelError(f"Stanza has no English {missing[0]} model there; {self._remedy()}")
        listed = " ".join(f"{name}={package}" for name, package in packages.items())
        self.name = f"stanza {stanza.__version__} {listed}" + (
            f" from {Path(model).absolute()}" if model else ""
        )

    def _remedy(self) -> str:
        download = f"stanza.download('en', model_dir='DIR', processors='{self.processors}')"
        return f'run python -c "import stanza; {download}" online, then pass --{self.stage}-model DIR'

    def _run(self, text: Any) -> Any:
        try:
            return self._pipeline(text)
        except (RuntimeError, ValueError) as error:
            raise ModelError(f"Stanza failed ({_brief(error)}); choose another --{self.stage}") from error


def _brief(error: Exception) -> str:
    return f"{type(error).__name__}: {' '.join(str(error).split())[:200]}"


class StanzaParser(_Stage):
    stage, processors = "parser", "tokenize,pos,lemma,depparse"

    def parse(self, sentences: Sequence[str]) -> list[Parse]:
        from stanza import Document

        parses = []
        for at in range(0, len(sentences), _BATCH):
            batch = sentences[at : at + _BATCH]
            # Capitals would all be tagged as names. Neither change moves an offset.
            texts = [(lower(text) if text.isupper() else text).replace("\n", " ") for text in batch]
            documents = self._run([Document([], text=text) for text in texts])
            parses += [to_parse(text, doc.to_dict()) for text, doc in zip(batch, documents, strict=True)]
        return parses


def to_parse(text: str, sentences: list[list[dict[str, Any]]]) -> Parse:
    """A Parse from Stanza's `Document.to_dict()`, which lists a token such as "can't" before its words."""
    parse = Parse(text, [], [], [], [], [], [])
    for sentence in sentences:
        base = len(parse.heads)
        span = (0, 0)
        for entry in sentence:
            if entry.get("start_char") is not None:  # A word that is not spelled as its token has no offsets.
                span = entry["start_char"], entry["end_char"]
            if not isinstance(entry["id"], int):
                continue
            parse.starts.append(span[0])
            parse.ends.append(span[1])
            parse.lemmas.append((entry.get("lemma") or entry["text"]).lower())
            parse.pos.append(entry["upos"])
            parse.deps.append(entry["deprel"])
            parse.heads.append(base + (entry["head"] or entry["id"]) - 1)
    return parse


class StanzaRecogniser(_Stage):
    stage, processors = "ner", "tokenize,ner"

    def recognise(self, parses: Sequence[Parse]) -> list[list[Entity]]:
        return find_entities(parses, self._tag)

    def _tag(self, sentences: list[list[str]]) -> Iterator[list[Span]]:
        for at in range(0, len(sentences), _BATCH):
            for sentence in self._run(sentences[at : at + _BATCH]).sentences:
                yield [(e.words[0].id - 1, e.words[-1].id, e.type, _ENTITY_PRIOR) for e in sentence.ents]


class StanzaResolver(_Stage):
    stage, processors = "coref", "tokenize,coref"

    def resolve(self, parses: Sequence[Parse]) -> list[Link]:
        return find_links(parses, self._link)

    def _link(self, sentences: list[list[str]]) -> Iterator[WordLink]:
        """Each mention of a chain, linked to the one before it."""
        import torch

        bases = [0, *accumulate(map(len, sentences))]
        with torch.no_grad():
            chains = self._run(sentences).coref if bases[-1] > 1 else []
        for chain in chains:
            spans = [
                (bases[m.sentence] + m.start_word, bases[m.sentence] + m.end_word) for m in chain.mentions
            ]
            for antecedent, mention in pairwise(sorted(spans)):
                yield *mention, *antecedent, _LINK_PRIOR
