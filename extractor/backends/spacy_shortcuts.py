"""Quicker ways through a spaCy pipeline on the CPU. Each gives the stock pipeline's results."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy
import spacy
from spacy.language import Language
from spacy.pipeline import DependencyParser, Lemmatizer, Tok2Vec
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from thinc.api import Model, chain, with_array

_WORD_BY_WORD = ["extract_features", "list2ragged", "with_array", "with_array", "ragged2list"]
"""The layers of spaCy's MultiHashEmbed without static vectors. None of them looks at a word's neighbours."""
_EMPTY_TOKENIZER = "contractdb.EmptyTokenizer.v1"


def load_with_shortcuts(folder: Path, skips: Sequence[str]) -> Language:
    """A pipeline that is fit only for predicting."""
    config = spacy.util.load_config(folder / "config.cfg")
    # spaCy builds its tokenizer from the language's rules, only to replace them all with the model's.
    stock = config["nlp"].get("tokenizer") == {"@tokenizers": "spacy.Tokenizer.v1"}
    changes = {"nlp": {"tokenizer": {"@tokenizers": _EMPTY_TOKENIZER}}} if stock else {}
    nlp = spacy.load(folder, exclude=skips, config=changes)
    _take_shortcuts(nlp)
    return nlp


def _empty_tokenizer() -> Callable[[Language], Tokenizer]:
    return lambda nlp: Tokenizer(nlp.vocab)


spacy.util.registry.tokenizers.register(_EMPTY_TOKENIZER, func=_empty_tokenizer)


def _take_shortcuts(nlp: Language) -> None:
    for _, component in nlp.pipeline:
        if isinstance(component, Lemmatizer):
            _index_as_sets(component)
        elif isinstance(component, Tok2Vec) and component.model.ops.device_type == "cpu":
            _embed_each_word_once(component.model)
            for node in [node for node in component.model.walk() if node.name == "maxout"]:
                component.model.replace_node(node, _plain_maxout(node))


def annotate(component: Any, docs: Sequence[Doc]) -> Sequence[Doc]:
    """Run one component of a pipeline on one batch."""
    if _takes_steps(component) and all(docs):
        _parse_in_steps(component, docs)
        return docs
    if hasattr(component, "pipe"):
        return list(component.pipe(docs, batch_size=len(docs)))
    return list(map(component, docs))


def _takes_steps(component: Any) -> bool:
    """Whether it is a greedy parser on the CPU, whose every move gets a score from one last linear layer."""
    if not isinstance(component, DependencyParser):
        return False
    model = component.model
    greedy = component.cfg["beam_width"] == 1 and model.ops.device_type == "cpu"
    return bool(greedy and model.attrs.get("has_upper") and not model.attrs.get("unseen_classes"))


def _parse_in_steps(parser: Any, docs: Sequence[Doc]) -> None:
    """spaCy's own loop gives up Python's lock, and then spends a third of its time taking it back."""
    states = unfinished = parser.moves.init_batch(docs)
    scorer = parser.model.predict(docs)
    weights, bias = scorer.vec2scores.get_param("W").T.copy(), scorer.vec2scores.get_param("b")
    while unfinished:
        hidden = scorer.state2vec.predict(scorer.get_token_ids(unfinished))
        unfinished = parser.transition_states(unfinished, hidden @ weights + bias)
    scorer.clear_memory()
    parser.set_annotations(docs, states)


def _index_as_sets(lemmatizer: Lemmatizer) -> None:
    """spaCy looks each form up in a list of tens of thousands of lemmas."""
    index = lemmatizer.lookups.get_table("lemma_index", {})
    for part_of_speech, lemmas in list(index.items()):
        index[part_of_speech] = frozenset(lemmas)


def _embed_each_word_once(tok2vec: Model[Any, Any]) -> None:
    """Most words of a batch are repeats."""
    embed = tok2vec.maybe_get_ref("embed") if tok2vec.has_ref("embed") else None
    if embed and [layer.name.partition("(")[0] for layer in embed.layers] == _WORD_BY_WORD:
        hashing, mixing = (layer.layers[0] for layer in embed.layers[2:4])
        distinct: Model[Any, Any] = Model("distinct", _on_distinct_rows, layers=[chain(hashing, mixing)])
        embed.layers[2:4] = [with_array(distinct)]


def _plain_maxout(maxout: Model[Any, Any]) -> Model[Any, Any]:
    """thinc's layer also finds out which piece is the largest, which only training needs."""
    weights = numpy.asarray(maxout.get_param("W")).transpose(1, 2, 0).copy()
    biases = numpy.asarray(maxout.get_param("b")).T.copy()

    def forward(model: Model[Any, Any], rows: Any, is_train: bool) -> tuple[Any, Callable[[Any], Any]]:
        pieces = rows @ weights
        pieces += biases[:, None]
        return pieces.max(axis=0), _no_gradient

    return Model("plain_maxout", forward)


def _no_gradient(gradient: Any) -> Any:
    raise NotImplementedError("this pipeline only predicts")


def _on_distinct_rows(model: Model[Any, Any], rows: Any, is_train: bool) -> tuple[Any, Callable[[Any], Any]]:
    whole_rows = numpy.ascontiguousarray(rows).view(f"V{rows.shape[1] * rows.itemsize}").ravel()
    _, firsts, places = numpy.unique(whole_rows, return_index=True, return_inverse=True)
    return model.layers[0].predict(rows[firsts])[places], _no_gradient
