"""Train tiny Stanza models on lease.conllu, in a download's layout: python train_stanza.py FOLDER."""

import dataclasses
import json
import re
import sys
from pathlib import Path

import torch
from stanza.models import lemmatizer, ner_tagger, parser, tagger, tokenizer
from stanza.models.coref.config import Config
from stanza.models.coref.model import CorefModel
from stanza.utils.conll import CoNLL
from transformers import BertConfig, BertModel, BertTokenizer

OUT = Path(sys.argv[1])
LEASE = Path(__file__).with_name("lease.conllu")
SENTENCES = CoNLL.conll2doc(LEASE).sentences
WORDS = [word.text for sentence in SENTENCES for word in sentence.words]


def write(name, text):
    (OUT / name).write_text(text)
    return str(OUT / name)


def train(module, processor, options, *files):
    folder = OUT / "en" / processor
    folder.mkdir(parents=True)
    common = ["--shorthand", "en_tiny", "--cpu", "--save_dir", str(folder), "--save_name", "tiny.pt"]
    module.main([*common, *options.split(), *files])


def token_ends(sentence):
    """A digit for each character: 1 where a token ends, 2 where the sentence does."""
    tokens = sentence.tokens
    marks = "".join("0" * (len(t.text) - 1) + "1" + "0" * len(t.spaces_after) for t in tokens)
    return marks.rstrip("0")[:-1] + "2"


def train_parser():
    treebank = write("train.conllu", LEASE.read_text() * 10)
    text = write("train.txt", "\n\n".join(sentence.text for sentence in SENTENCES * 10))
    ends = write("train.ends", "\n\n".join(map(token_ends, SENTENCES * 10)))
    files = ["--txt_file", text, "--label_file", ends, "--dev_txt_file", text, "--dev_label_file", ends]
    files += ["--mwt_json_file", write("mwt.json", "[]"), "--dev_conll_gold", treebank]
    options = (
        "--lang en --steps 200 --eval_steps 200 --hidden_dim 16 --batch_size 8 --max_seqlen 100 --lr0 0.01"
    )
    train(tokenizer, "tokenize", options, *files, "--conll_file", str(OUT / "out.conllu"))
    files = ["--train_file", treebank, "--eval_file", treebank]
    options = (
        "--lang en --no_pretrain --no_char --hidden_dim 32 --num_layers 1 --max_steps 150 "
        "--eval_interval 150 --dropout 0 --word_dropout 0 --deep_biaff_hidden_dim 16"
    )
    train(tagger, "pos", options, *files)
    train(parser, "depparse", options, *files)
    train(lemmatizer, "lemma", "--dict_only", *files)


def train_recogniser():
    tagged = [
        [{"text": w.text, "ner": re.search(r"NER=([\w-]+)", w.misc)[1]} for w in s.words]
        for s in SENTENCES * 10
    ]
    data = write("ner.json", json.dumps(tagged))
    options = "--no_pretrain --no_char --hidden_dim 16 --word_emb_dim 16 --max_steps 150 --eval_interval 150"
    options += " --dropout 0 --word_dropout 0 --optim adam --lr 0.02"
    train(ner_tagger, "ner", options, "--train_file", data, "--eval_file", data)


def make_bert():
    folder = str(OUT / "bert")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted({word.lower() for word in WORDS})]
    BertTokenizer({piece: i for i, piece in enumerate(pieces)}, model_max_length=64).save_pretrained(folder)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(pieces), max_position_embeddings=64, **sizes)).save_pretrained(folder)
    return folder


def train_resolver():
    settings = {field.name: False for field in dataclasses.fields(Config)}
    settings |= {"device": "cpu", "bert_model": make_bert(), "bert_window_size": 64, "tokenizer_kwargs": {}}
    settings |= {"embedding_size": 4, "sp_embedding_size": 64, "hidden_size": 16, "n_hidden_layers": 1}
    settings |= {"a_scoring_batch_size": 64, "rough_k": 20, "dropout_rate": 0.0, "bce_loss_weight": 0.5}
    model = CorefModel(config=Config(**settings), build_optimizers=False)
    sentence_ids = [i for i, sentence in enumerate(SENTENCES) for _ in sentence.words]
    document = model.build_doc({"document_id": "wb_lease", "cased_words": WORDS, "sent_id": sentence_ids})
    document |= {"word_clusters": [[1, 9]], "head2span": [(1, 0, 2), (9, 9, 10)]}  # "The Agreement" and "It"
    learners = [part for name, part in model.trainable.items() if name != "bert"]
    optimizer = torch.optim.Adam([weight for part in learners for weight in part.parameters()], 0.01)
    model.training = True
    model.bert.eval()
    for _ in range(150):
        optimizer.zero_grad()
        result = model.run(document)
        loss = model._coref_criterion(result.coref_scores, result.coref_y)
        loss += sum(
            model._span_criterion(result.span_scores[:, :, end], result.span_y[end]) for end in (0, 1)
        )
        loss.backward()
        optimizer.step()
    model.save_weights(str(OUT / "en" / "coref" / "tiny.pt"), save_optimizers=False)


torch.set_num_threads(1)
torch.manual_seed(0)
train_parser()
train_recogniser()
train_resolver()
default = dict.fromkeys(["tokenize", "pos", "lemma", "depparse", "ner"], "tiny")
resources = {name: {"tiny": {}} for name in [*default, "coref"]}
resources["packages"] = {"default": {**default, "optional": {"coref": "tiny"}}}
write("resources.json", json.dumps({"en": resources}))
