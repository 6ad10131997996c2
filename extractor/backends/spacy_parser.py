"""Parsing and entity recognition with spaCy, running only the components that are needed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy
from spacy.language import Language
from spacy.tokens import Doc, Token
from thinc.api import use_ops
from thinc.compat import has_cupy_gpu
from threadpoolctl import ThreadpoolController

from ...errors import ModelError
from ..grammar.value import lower, word_set
from ..tree import NOUNS
from .base import Entity, Parse
from .spacy_models import find_model
from .spacy_shortcuts import annotate, load_with_shortcuts

_TAGS_BY_POS = {
    "ADJ": "JJ JJR JJS AFX",
    "ADP": "IN RP",
    "ADV": "RB RBR RBS WRB",
    "AUX": "MD",
    "CCONJ": "CC",
    "DET": "DT PDT",
    "INTJ": "UH",
    "NOUN": "NN NNS",
    "NUM": "CD",
    "PART": "POS TO",
    "PRON": "PRP PRP$ WP WP$ WDT EX",
    "PROPN": "NNP NNPS",
    "PUNCT": ". , : `` '' -LRB- -RRB- HYPH NFP",
    "SYM": "$ SYM",
    "VERB": "VB VBD VBG VBN VBP VBZ",
}
_POS = {tag: pos for pos, tags in _TAGS_BY_POS.items() for tag in tags.split()}
"""This table stands in for spaCy's attribute ruler, which takes as long as the parser."""
_INFLECTED = {"NNS": "NOUN", "NNPS": "NOUN", "VBD": "VERB", "VBG": "VERB", "VBN": "VERB", "VBZ": "VERB"}
_ONLY_VERBS = word_set("commence begin expire terminate renew continue extend")
_ALSO_NOUNS = word_set("start end run lapse")
_BE = ("am", "is", "are", "was", "were", "be", "been", "being")
_BATCH_CHARACTERS = 10_000
"""Larger batches are no faster, and their memory grows with the number of tokens."""
_MOST_NEW_STRINGS = 165_000
_MOST_WORDS_A_VECTOR = 4
_ENTITY_PRIOR = 0.7


class _Model:
    """Some components of a spaCy model, in bounded memory and on one core."""

    def __init__(self, model: str, *, needs: Sequence[str], skips: Sequence[str], gpu: bool) -> None:
        if gpu and not has_cupy_gpu:
            raise ModelError("spaCy finds no GPU; install CuPy for your CUDA version, or leave out --gpu")
        self._folder, self._skips, self._gpu = find_model(model), skips, gpu
        self._threads = ThreadpoolController()
        self._load()
        if missing := [name for name in needs if name not in self._nlp.pipe_names]:
            raise ModelError(f"the spaCy model {model} has no {missing[0]}; use one like en_core_web_sm")
        self.name = "{lang}_{name} {version}".format_map(self._nlp.meta)

    def _load(self) -> None:
        try:
            with self._computing():
                self._nlp: Language = load_with_shortcuts(self._folder, self._skips)
        except (OSError, ValueError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise ModelError(
                f"cannot load the spaCy model in {self._folder} ({cause}); delete it or name another"
            ) from error
        self._own_strings = len(self._nlp.vocab.strings)
        self._forms: dict[tuple[int, int], tuple[str, str]] = {}

    @contextmanager
    def _computing(self) -> Iterator[None]:
        # NumPy's BLAS is several times faster than thinc's BLIS, which has no kernel for some processors.
        ops = use_ops("cupy") if self._gpu else use_ops("numpy", use_blis=False)
        with ops, self._threads.limit(limits=1):
            yield

    def _run(self, sentences: Sequence[str]) -> Iterator[tuple[int, Doc]]:
        """Each sentence's index and annotations, by length: a batch takes as many steps as its longest."""
        # spaCy keeps every word that it has seen. Loading afresh now and then costs less than a memory zone
        # for each contract, which would empty the tokenizer's cache every time.
        if len(self._nlp.vocab.strings) > self._own_strings + _MOST_NEW_STRINGS:
            self._load()
        components = [component for name, component in self._nlp.pipeline if name != "lemmatizer"]
        with self._computing():
            for batch in _batches(sentences):
                docs: Sequence[Doc] = [self._nlp.make_doc(_unshouted(sentences[index])) for index in batch]
                for component in components:
                    docs = annotate(component, docs)
                yield from zip(batch, docs, strict=True)


def _batches(sentences: Sequence[str]) -> Iterator[list[int]]:
    batch: list[int] = []
    size = 0
    for index in sorted(range(len(sentences)), key=lambda index: len(sentences[index])):
        batch.append(index)
        size += len(sentences[index])
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _unshouted(sentence: str) -> str:
    """The models take a sentence in capitals for a string of names."""
    return lower(sentence) if sentence.isupper() else sentence


def _restore_verbs(parse: Parse) -> None:
    """The small model reads "This Agreement commences on May 1" as one long noun."""
    verbs = _ONLY_VERBS if "VERB" in parse.pos or "AUX" in parse.pos else _ONLY_VERBS | _ALSO_NOUNS
    for token in [token for token, lemma in enumerate(parse.lemmas) if lemma in verbs]:
        lemma = parse.lemmas[token]
        if token and parse.pos[token] in NOUNS and parse.word(token).lower() == f"{lemma}s":
            parse.pos[token] = "VERB"
            if parse.deps[token - 1] == "compound" and parse.heads[token - 1] == token:
                parse.deps[token - 1] = "nsubj"


class SpacyParser(_Model):
    """Tags and dependencies from the model; lemmas from its tables, once for each distinct word."""

    def __init__(self, model: str, *, gpu: bool = False) -> None:
        super().__init__(
            model, needs=("tagger", "parser"), skips=("ner", "senter", "attribute_ruler"), gpu=gpu
        )
        # en_core_web_md gives 34 words one vector on average, so that "have" there equals "start".
        vectors = self._nlp.vocab.vectors
        self.has_vectors = 0 < vectors.n_keys <= _MOST_WORDS_A_VECTOR * vectors.shape[0]
        self._labels: dict[int, str] = {}

    def parse(self, sentences: Sequence[str]) -> list[Parse]:
        parses = {index: self._read(doc, sentences[index]) for index, doc in self._run(sentences)}
        for parse in parses.values():
            _restore_verbs(parse)
        return [parses[index] for index in range(len(sentences))]

    def similarity(self, word: str, other: str) -> float:
        vocab = self._nlp.vocab
        if not (vocab.has_vector(word) and vocab.has_vector(other)):
            return 0.0
        one, two = (numpy.array(vocab.get_vector(text).tolist()) for text in (word, other))
        return float(one @ two / (numpy.linalg.norm(one) * numpy.linalg.norm(two) or 1))

    def _read(self, doc: Doc, text: str) -> Parse:
        array = doc.to_array(["IDX", "LENGTH", "HEAD", "LOWER", "TAG", "DEP"]).reshape(-1, 6)
        starts, lengths, offsets = array[:, :3].astype(numpy.int64).T
        words, tags, labels = array[:, 3:].T.tolist()
        keys = enumerate(zip(words, tags, strict=True))
        forms = [self._forms.get(key) or self._learn(key, doc[index]) for index, key in keys]
        deps = [self._labels.get(label) or self._label(label) for label in labels]
        pos = [
            "AUX" if form[1] == "VERB" and (form[0] == "be" or dep in ("aux", "auxpass")) else form[1]
            for form, dep in zip(forms, deps, strict=True)
        ]
        heads = (offsets + numpy.arange(len(offsets))).tolist()
        return Parse(
            text, starts.tolist(), (starts + lengths).tolist(), [f[0] for f in forms], pos, deps, heads
        )

    def _label(self, label: int) -> str:
        return self._labels.setdefault(label, self._nlp.vocab.strings[label].lower())

    def _learn(self, key: tuple[int, int], token: Token) -> tuple[str, str]:
        lemma = "be" if token.lower_ in _BE else token.lower_
        if lemma != "be" and token.tag_ in _INFLECTED and self._nlp.has_pipe("lemmatizer"):
            alone = Doc(self._nlp.vocab, words=[lemma], pos=[_INFLECTED[token.tag_]])
            lemma = self._nlp.get_pipe("lemmatizer")(alone)[0].lemma_
        return self._forms.setdefault(key, (lemma, _POS.get(token.tag_, "X")))


class SpacyRecogniser(_Model):
    """The model's named entities."""

    def __init__(self, model: str, *, gpu: bool = False) -> None:
        skips = ("tagger", "parser", "senter", "attribute_ruler", "lemmatizer")
        super().__init__(model, needs=("ner",), skips=skips, gpu=gpu)

    def recognise(self, parses: Sequence[Parse]) -> list[list[Entity]]:
        found = {
            index: [Entity(ent.start_char, ent.end_char, ent.label_, _ENTITY_PRIOR) for ent in doc.ents]
            for index, doc in self._run([parse.text for parse in parses])
        }
        return [found[index] for index in range(len(parses))]
