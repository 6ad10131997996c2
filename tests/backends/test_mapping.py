"""What lies between the extractor and the neural libraries, tested without them."""

import re
import sys

import pytest
from contractdb.errors import ModelError, UsageError
from contractdb.extractor.backends.allennlp_process import Refused, Worker
from contractdb.extractor.backends.allennlp_setup import set_up
from contractdb.extractor.backends.allennlp_stages import AllenRoles, role_name, verb_windows
from contractdb.extractor.backends.base import Link, Mention, Parse
from contractdb.extractor.backends.stanza_stages import StanzaParser, to_parse
from contractdb.extractor.backends.windows import (
    DOCUMENT_WORDS,
    SENTENCE_WORDS,
    around,
    find_entities,
    find_links,
)
from contractdb.extractor.options import Options
from hypothesis import given
from hypothesis import strategies as st


def flat_parse(words, position=0):
    text = " ".join(words)
    starts, ends = zip(*(match.span() for match in re.finditer(r"\S+", text)), strict=True)
    pos = ["VERB" if word == "ends" else "X" for word in words]
    return Parse(
        text, [*starts], [*ends], words, pos, ["dep"] * len(words), [0] * len(words), position=position
    )


@given(st.lists(st.integers(1, 5), min_size=1, max_size=60), st.integers(5, 40), st.data())
def test_a_window_holds_its_token_fits_and_cannot_grow(costs, budget, data):
    token = data.draw(st.integers(0, len(costs) - 1))
    first, last = around(token, costs, budget)
    assert first <= token < last and sum(costs[first:last]) <= budget
    assert first == 0 or sum(costs[first - 1 : last]) > budget
    assert last == len(costs) or sum(costs[first : last + 1]) > budget


def test_each_verb_gets_the_words_around_it():
    parses = [flat_parse(["x"]), flat_parse(["ends", *"xxxxxxx", "ends", *"xxxx"])]
    assert list(verb_windows(parses, {"x": 1, "ends": 2}, 6)) == [((1, 0, 5), 0), ((1, 6, 11), 8)]


def test_role_names():
    assert [*map(role_name, ["ARG0", "ARGM-TMP", "C-ARG1", "R-ARG0"])] == [
        "arg0",
        "argm_tmp",
        "arg1",
        "r_arg0",
    ]


LENGTHS = st.lists(st.integers(1, 30) | st.integers(190, 650), min_size=1, max_size=8)


def numbered(lengths):
    return [
        flat_parse([f"{s}:{t}" if t % 37 else ";" for t in range(1, n + 1)], s) for s, n in enumerate(lengths)
    ]


@given(LENGTHS)
def test_entities_map_back_to_their_characters(lengths):
    def label_each_word_with_itself(sentences):
        assert max(map(len, sentences)) <= SENTENCE_WORDS
        return [[(i, i + 1, word, 1.0) for i, word in enumerate(words)] for words in sentences]

    parses = numbered(lengths)
    for parse, entities in zip(parses, find_entities(parses, label_each_word_with_itself), strict=True):
        assert [parse.text[e.start : e.end] for e in entities] == [e.label for e in entities] == parse.lemmas


@given(LENGTHS)
def test_no_link_between_neighbours_is_lost_or_doubled_at_a_windows_edge(lengths):
    def link_each_word_to_the_last(sentences):
        count = sum(map(len, sentences))
        assert count <= DOCUMENT_WORDS
        return [(i, i + 1, i - 1, i, 0.5) for i in range(1, count)]

    words = [Mention(s, t, t + 1) for s, length in enumerate(lengths) for t in range(length)]
    expected = [Link(words[i], words[i - 1], 0.5) for i in range(1, len(words))]
    assert find_links(numbered(lengths), link_each_word_to_the_last) == expected


def test_sentences_far_apart_are_not_read_as_neighbours():
    seen = []
    find_links(
        [flat_parse(["a"], 1), flat_parse(["b"], 2), flat_parse(["c"], 9)], lambda run: seen.append(run) or []
    )
    assert seen == [[["a"], ["b"]], [["c"]]]


def test_stanzas_words_become_tokens():
    def word(id, text, head, **more):
        return {"id": id, "text": text, "upos": "X", "deprel": "dep", "head": head, **more}

    first = [
        {"id": (1, 2), "text": "Won't", "start_char": 0, "end_char": 5},
        word(1, "Will", 3),
        word(2, "not", 3),
        word(3, "Ended", 0, lemma="End", start_char=6, end_char=11),
    ]
    parse = to_parse("Won't Ended So", [first, [word(1, "So", 0, start_char=12, end_char=14)]])
    assert [parse.word(token) for token in range(4)] == ["Won't", "Won't", "Ended", "So"]
    assert (parse.lemmas, parse.heads) == (["will", "not", "end", "so"], [2, 2, 2, 3])


ECHO = """
import json, os, sys, time
for line in sys.stdin:
    request = json.loads(line)
    if request == "die":
        sys.exit("out of luck")
    if request == "hang":
        time.sleep(60)
    print(json.dumps({"error": "no"} if request == "refuse" else {"result": os.getpid()}), flush=True)
"""


@pytest.mark.parametrize(
    ("request_", "timeout", "message"), [("die", 30, r"died \(out of luck\)"), ("hang", 0.2, "no answer")]
)
def test_a_worker_lives_on_after_a_refusal_and_is_restarted_after_a_mishap(request_, timeout, message):
    worker = Worker([sys.executable, "-c", ECHO])
    first = worker.ask("pid", 30)
    worker.loaded.add("model")
    with pytest.raises(Refused):
        worker.ask("refuse", 30)
    assert worker.ask("pid", 30) == first
    with pytest.raises(ModelError, match=message):
        worker.ask(request_, timeout)
    assert worker.ask("pid", 30) != first and not worker.loaded


def test_a_back_end_that_is_not_installed_says_what_to_run(monkeypatch, tmp_path):
    monkeypatch.setenv("CONTRACTDB_ALLENNLP_DIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "stanza", None)
    with pytest.raises(ModelError, match="contractdb setup-allennlp"):
        AllenRoles(None)
    with pytest.raises(ModelError, match=r"contractdb\[stanza\]"):
        StanzaParser(None)
    with pytest.raises(UsageError, match=r"not Python 3\.10"):
        set_up(sys.executable)


def test_a_model_without_its_back_end_is_not_ignored():
    with pytest.raises(UsageError, match="add --srl allennlp"):
        Options(srl_model="srl.tar.gz")
