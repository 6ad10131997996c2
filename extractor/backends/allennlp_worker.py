"""Runs AllenNLP's models in their own Python 3.10 environment, where contractdb is not installed.

Each line of input is a JSON request, {"action": ..., "archive": ..., "data": ...}. Each gets one line back,
{"result": ...} or {"error": ...}. The worker ends when its input does.
"""

import json
import os
import sys
from importlib import import_module
from typing import Any

import torch
from allennlp.data import Token
from allennlp.data.dataset_readers.dataset_utils.span_utils import bio_tags_to_spans
from allennlp.models.archival import load_archive

_MODEL_TYPES = {"srl": "srl_bert", "coref": "coref", "ner": "crf_tagger"}
_FEWEST_WORDS = 5
"""In a shorter text the coreference model keeps no mention, and fails."""


class Model:
    """An archive's model and reader. A Predictor would tag the words again, with a spaCy model of its own."""

    def __init__(self, archive: str, stage: str, gpu: bool) -> None:
        if gpu and not torch.cuda.is_available():
            raise RuntimeError("PyTorch finds no GPU, so leave out --gpu")
        loaded = load_archive(archive, cuda_device=0 if gpu else -1)
        if (kind := loaded.config["model"]["type"]) != _MODEL_TYPES[stage]:
            raise ValueError(f"it holds a {kind} model, and --{stage} needs a {_MODEL_TYPES[stage]} model")
        self.model, self.reader = loaded.model.eval(), loaded.validation_dataset_reader
        if stage == "coref":
            self._prepare_coref()

    def _prepare_coref(self) -> None:
        if self.reader._wordpiece_modeling_tokenizer is not None:
            raise ValueError("its spans count word pieces, and only models that count words are supported")
        self.reader._max_sentences = None  # The reader would drop the rest without a word.
        compute = self.model._compute_coreference_scores

        def keep_scores(*arguments: Any) -> Any:
            self.scores = compute(*arguments)  # The model returns its choices, but not these.
            return self.scores

        self.model._compute_coreference_scores = keep_scores

    def _predict(self, instances: list[Any]) -> Any:
        for instance in instances:
            self.reader.apply_token_indexers(instance)
        for module in self.model.modules():
            if getattr(module, "stateful", False):  # ELMo would carry one contract over into the next.
                module.reset_states()
        return self.model.forward_on_instances(instances)

    def measure(self, words: list[str]) -> dict[str, Any]:
        """How many word pieces BERT takes at once, and how many each word has."""
        costs = [len(self.reader._wordpiece_tokenize_input([word])[0]) - 2 for word in words]
        return {"budget": self.model.bert_model.config.max_position_embeddings - 2, "costs": costs}

    def label(self, clauses: list[tuple[list[str], int]]) -> list[Any]:
        """The roles of one verb in each list of words, each with the mean probability of its words' tags."""
        instances = [
            self.reader.text_to_instance(
                [Token(w) for w in words], [int(i == verb) for i in range(len(words))]
            )
            for words, verb in clauses
        ]
        results = []
        for output in self._predict(instances):
            chances = [
                float(output["class_probabilities"][piece][self.model.vocab.get_token_index(tag, "labels")])
                for piece, tag in zip(output["wordpiece_offsets"], output["tags"], strict=True)
            ]
            spans = _spans(output["tags"])
            results.append([(a, b, role, sum(chances[a:b]) / (b - a)) for a, b, role in spans])
        return results

    def tag(self, sentences: list[list[str]]) -> list[Any]:
        """The entities in each list of words."""
        outputs = self._predict(
            [self.reader.text_to_instance([Token(w) for w in words]) for words in sentences]
        )
        return [
            [(a, b, kind, self._marginal(out, a, b)) for a, b, kind in _spans(out["tags"])] for out in outputs
        ]

    def _marginal(self, output: Any, first: int, last: int) -> float:
        """The CRF's probability of these words' tags, over all taggings of the other words."""
        crf = self.model.crf
        free = torch.tensor(output["logits"][: len(output["tags"])], device=crf.transitions.device)
        fixed = free.clone()
        for token in range(first, last):
            tag = self.model.vocab.get_token_index(output["tags"][token], self.model.label_namespace)
            fixed[token] = -1e4
            fixed[token, tag] = free[token, tag]
        both = torch.stack([fixed, free])
        with torch.no_grad():
            part, whole = crf._input_likelihood(both, crf.transitions, torch.ones_like(both[:, :, 0]).bool())
        return min(float((part - whole).exp()), 1.0)

    def link(self, sentences: list[list[str]]) -> list[Any]:
        """Each mention with the antecedent that the model chose, and the probability of that choice."""
        if sum(map(len, sentences)) < _FEWEST_WORDS:
            return []
        (output,) = self._predict([self.reader.text_to_instance(sentences)])
        chances = self.scores[0].softmax(-1).tolist()
        spans = [(first, last + 1) for first, last in output["top_spans"].tolist()]
        return [
            (*spans[i], *spans[output["antecedent_indices"][i][choice]], chances[i][choice + 1])
            for i, choice in enumerate(output["predicted_antecedents"].tolist())
            if choice >= 0
        ]


def _spans(tags: list[str]) -> list[tuple[int, int, str]]:
    """The first word, the last (exclusive) and the label of each span in BIO or BIOUL tags."""
    bio = [{"U": "B", "L": "I"}.get(tag[0], tag[0]) + tag[1:] for tag in tags]
    return sorted((first, last + 1, label) for label, (first, last) in bio_tags_to_spans(bio))


def main() -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # Whatever the libraries print must not reach the replies.
    for package in ("structured_prediction", "coref", "tagging"):  # The others download data on import.
        import_module(f"allennlp_models.{package}")
    models: dict[str, Model] = {}
    for line in sys.stdin:
        request = json.loads(line)
        action, archive, data = request["action"], request["archive"], request["data"]
        reply: dict[str, Any] = {"result": None}
        try:
            if action == "load":
                models[archive] = Model(archive, **data)
            else:
                reply["result"] = getattr(models[archive], action)(data)
        except Exception as error:
            reply = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main()
