"""Stanza's labels and spaCy's give the same roles. The Universal Dependencies trees are model-labelled."""

import pytest
from contractdb.extractor.backends.base import Parse
from contractdb.extractor.backends.spacy_parser import SpacyParser
from contractdb.extractor.roles import DependencyRoles

# A sentence, its date or period, and each token as POS/label/head, with heads from 1 and 0 for the root.
CASES = [
    (
        "The lease expires on June 30.",
        "June 30",
        "DET/det/2 NOUN/nsubj/3 VERB/root/0 ADP/case/5 PROPN/obl/3 NUM/nummod/5 PUNCT/punct/3",
    ),
    (
        "The lease shall continue for two years.",
        "two years",
        "DET/det/2 NOUN/nsubj/4 AUX/aux/4 VERB/root/0 ADP/case/7 NUM/nummod/7 NOUN/obl/4 PUNCT/punct/4",
    ),
    (
        "The lease was signed by the tenant on May 1.",
        "May 1",
        "DET/det/2 NOUN/nsubj:pass/4 AUX/aux:pass/4 VERB/root/0 ADP/case/7 DET/det/7 NOUN/obl:agent/4 "
        "ADP/case/9 PROPN/obl/4 NUM/nummod/9 PUNCT/punct/4",
    ),
    (
        "The tenant may renew the lease for one year.",
        "one year",
        "DET/det/2 NOUN/nsubj/4 AUX/aux/4 VERB/root/0 DET/det/6 NOUN/obj/4 ADP/case/9 NUM/nummod/9 "
        "NOUN/obl/4 PUNCT/punct/4",
    ),
    (
        "The lease starts on May 1 and lasts for two years.",
        "two years",
        "DET/det/2 NOUN/nsubj/3 VERB/root/0 ADP/case/5 PROPN/obl/3 NUM/nummod/5 CCONJ/cc/8 VERB/conj/3 "
        "ADP/case/11 NUM/nummod/11 NOUN/obl/8 PUNCT/punct/3",
    ),
    (
        "The term is two years.",
        "two years",
        "DET/det/2 NOUN/nsubj/5 AUX/cop/5 NUM/nummod/5 NOUN/root/0 PUNCT/punct/5",
    ),
    (
        "The term shall be for two years.",
        "two years",
        "DET/det/2 NOUN/nsubj/7 AUX/aux/7 AUX/cop/7 ADP/case/7 NUM/nummod/7 NOUN/root/0 PUNCT/punct/7",
    ),
    (
        "The lease is effective on May 1.",
        "May 1",
        "DET/det/2 NOUN/nsubj/4 AUX/cop/4 ADJ/root/0 ADP/case/6 PROPN/obl/4 NUM/nummod/6 PUNCT/punct/4",
    ),
    (
        "The lease shall not renew after May 1.",
        "May 1",
        "DET/det/2 NOUN/nsubj/5 AUX/aux/5 PART/advmod/5 VERB/root/0 ADP/case/7 PROPN/obl/5 NUM/nummod/7 "
        "PUNCT/punct/5",
    ),
    (
        "The tenant agrees to pay the rent within ten days.",
        "ten days",
        "DET/det/2 NOUN/nsubj/3 VERB/root/0 PART/mark/5 VERB/xcomp/3 DET/det/7 NOUN/obj/5 ADP/case/10 "
        "NUM/nummod/10 NOUN/obl/5 PUNCT/punct/3",
    ),
]


@pytest.fixture(scope="module")
def spacy():
    return SpacyParser("en_core_web_sm")


def roles(parse):
    (found,) = DependencyRoles().label([parse])
    return {
        (parse.lemmas[r.verb], r.role, parse.text[parse.starts[r.first] : parse.ends[r.last - 1]])
        for r in found
    }


@pytest.mark.parametrize(("text", "time", "tree"), CASES, ids=[case[0] for case in CASES])
def test_the_same_roles(spacy, text, time, tree):
    (english,) = spacy.parse([text])
    first = english.starts.index(text.index(time))
    english.times = [(first, first + len(time.split()))]
    pos, deps, heads = zip(*(token.split("/") for token in tree.split()), strict=True)
    heads = [int(head) - 1 if head != "0" else token for token, head in enumerate(heads)]
    universal = Parse(
        text, english.starts, english.ends, english.lemmas, [*pos], [*deps], heads, times=english.times
    )
    assert roles(universal) == roles(english)
    assert any(role == "argm_tmp" and time in words for _, role, words in roles(universal))
