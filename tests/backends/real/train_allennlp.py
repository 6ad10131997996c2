"""Train tiny AllenNLP models on lease.conllu. Run in AllenNLP's environment: python train_allennlp.py FOLDER.

Each has the model and reader classes of its published counterpart, but a BERT that takes only 24 word pieces.
"""

import copy
import json
import sys
from importlib import import_module
from pathlib import Path

import conllu
import torch
from allennlp.common import Params
from allennlp.data import Batch, DatasetReader, Token, Vocabulary
from allennlp.models import Model
from allennlp.models.archival import archive_model
from transformers import BertConfig, BertModel, BertTokenizer

OUT = Path(sys.argv[1])
BERT = str(OUT / "bert-uncased")
SENTENCES = conllu.parse(Path(__file__).with_name("lease.conllu").read_text())
WORDS = [[token["form"] for token in sentence] for sentence in SENTENCES]
ROLES = [
    "B-ARG1 I-ARG1 B-V B-ARGM-TMP I-ARGM-TMP I-ARGM-TMP I-ARGM-TMP I-ARGM-TMP O",
    "B-ARG1 B-V B-ARGM-TMP I-ARGM-TMP I-ARGM-TMP I-ARGM-TMP I-ARGM-TMP O",
    "B-ARG1 B-V B-ARG2 B-ARGM-TMP I-ARGM-TMP I-ARGM-TMP O",
]


def make_bert():
    # "Agreement" has two pieces, so that pieces and words count differently.
    pieces = {word.lower() for words in WORDS for word in words} - {"agreement"} | {
        "agree",
        "##ment",
        "a",
        "b",
    }
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(pieces)]
    Path(BERT).mkdir()
    Path(BERT, "vocab.txt").write_text("\n".join(pieces))
    BertTokenizer(f"{BERT}/vocab.txt").save_pretrained(BERT)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(pieces), max_position_embeddings=24, **sizes)).save_pretrained(BERT)


def train(name, reader_config, model_config, make_instances):
    reader = DatasetReader.from_params(Params(copy.deepcopy(reader_config)))
    instances = make_instances(reader)
    for instance in instances:
        reader.apply_token_indexers(instance)
    vocab = Vocabulary.from_instances(instances)
    model = Model.from_params(vocab=vocab, params=Params(copy.deepcopy(model_config)))
    batch = Batch(instances)
    batch.index_instances(vocab)
    optimizer = torch.optim.Adam(model.parameters(), 0.01)
    for _ in range(150):
        optimizer.zero_grad()
        model(**batch.as_tensor_dict())["loss"].backward()
        optimizer.step()
    folder = OUT / name
    vocab.save_to_files(folder / "vocabulary")
    torch.save(model.state_dict(), folder / "best.th")
    (folder / "config.json").write_text(json.dumps({"dataset_reader": reader_config, "model": model_config}))
    archive_model(folder, archive_path=OUT / f"{name}.tar.gz")


def role_instances(reader):
    tagged = zip(WORDS, map(str.split, ROLES), strict=True)
    return [
        reader.text_to_instance([*map(Token, w)], [int(t == "B-V") for t in tags], tags) for w, tags in tagged
    ]


def entity_instances(reader):
    tags = [[token["misc"]["NER"] for token in sentence] for sentence in SENTENCES]
    return [reader.text_to_instance([*map(Token, w)], t) for w, t in zip(WORDS, tags, strict=True)]


def layer(inputs):
    return {"input_dim": inputs, "num_layers": 1, "hidden_dims": 16, "activations": "tanh"}


for package in ("structured_prediction", "coref", "tagging"):
    import_module(f"allennlp_models.{package}")
torch.set_num_threads(1)
torch.manual_seed(0)
make_bert()
train(
    "srl",
    {"type": "srl", "bert_model_name": BERT},
    {"type": "srl_bert", "bert_model": BERT, "ignore_span_metric": True},
    role_instances,
)
MISMATCHED = {"type": "pretrained_transformer_mismatched", "model_name": BERT, "max_length": 24}
train(
    "coref",
    {"type": "coref", "max_span_width": 2, "max_sentences": 3, "token_indexers": {"tokens": MISMATCHED}},
    {
        "type": "coref",
        "text_field_embedder": {"token_embedders": {"tokens": MISMATCHED}},
        "context_layer": {"type": "pass_through", "input_dim": 16},
        "mention_feedforward": layer(52),
        "antecedent_feedforward": layer(160),
        "feature_size": 4,
        "max_span_width": 2,
        "spans_per_word": 2.0,
        "max_antecedents": 50,
        "coarse_to_fine": True,
        "inference_order": 2,
        "lexical_dropout": 0,
    },
    lambda reader: [reader.text_to_instance(WORDS, [[(0, 1), (9, 9)]])],
)
train(
    "ner",
    {"type": "ontonotes_ner", "coding_scheme": "BIOUL"},
    {
        "type": "crf_tagger",
        "label_encoding": "BIOUL",
        "text_field_embedder": {"token_embedders": {"tokens": {"type": "embedding", "embedding_dim": 8}}},
        "encoder": {"type": "lstm", "input_size": 8, "hidden_size": 8, "stateful": True},
    },
    entity_instances,
)
