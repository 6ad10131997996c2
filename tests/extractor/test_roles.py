"""Roles from parses built by hand, in both label schemes. No model is involved."""

import re

import pytest
from contractdb.extractor.backends.base import Parse
from contractdb.extractor.roles import DependencyRoles


def roles(tokens, times=()):
    """`tokens` is a string of `word/POS/label/head`; the result, a set of `verb role: phrase`."""
    words, pos, deps, heads = zip(*(token.split("/") for token in tokens.split()), strict=True)
    text = " ".join(words)
    starts, ends = zip(*(word.span() for word in re.finditer(r"\S+", text)), strict=True)
    lemmas = [{"is": "be", "expires": "expire"}.get(word, word.lower()) for word in words]
    parse = Parse(text, [*starts], [*ends], lemmas, [*pos], [*deps], [*map(int, heads)], times=[*times])
    (found,) = DependencyRoles().label([parse])
    return {f"{words[role.verb]} {role.role}: {' '.join(words[role.first : role.last])}" for role in found}


@pytest.mark.parametrize("dobj", ["dobj", "obj"])
def test_actor_and_receiver(dobj):
    assert roles(f"Tom/PROPN/nsubj/2 may/AUX/aux/2 kick/VERB/root/2 the/DET/det/4 ball/NOUN/{dobj}/2") == {
        "kick arg0: Tom",
        "kick argm_mod: may",
        "kick arg1: the ball",
    }


@pytest.mark.parametrize(
    "tokens",
    [
        "Rent/NOUN/nsubjpass/2 is/AUX/auxpass/2 paid/VERB/root/2 by/ADP/agent/2 Ann/PROPN/pobj/3"
        " on/ADP/prep/2 May/PROPN/pobj/5 1/NUM/nummod/6",
        "Rent/NOUN/nsubj:pass/2 is/AUX/aux:pass/2 paid/VERB/root/2 by/ADP/case/4 Ann/PROPN/obl:agent/2"
        " on/ADP/case/6 May/PROPN/obl/2 1/NUM/nummod/6",
    ],
)
def test_passive(tokens):
    assert roles(tokens, [(6, 8)]) == {"paid arg1: Rent", "paid arg0: by Ann", "paid argm_tmp: on May 1"}


def test_coordinated_verbs_share_subject_and_time():
    tokens = (
        "It/PRON/nsubjpass/2 is/AUX/auxpass/2 made/VERB/root/2 and/CCONJ/cc/2 signed/VERB/conj/2"
        " on/ADP/prep/4 May/PROPN/pobj/5 1/NUM/nummod/6"
    )
    assert roles(tokens, [(6, 8)]) == {
        f"{verb} {role}" for verb in ("made", "signed") for role in ("arg1: It", "argm_tmp: on May 1")
    }


@pytest.mark.parametrize(
    "tokens",
    [
        "Term/NOUN/nsubj/1 is/AUX/root/1 two/NUM/nummod/3 years/NOUN/attr/1",
        "Term/NOUN/nsubj/3 is/AUX/cop/3 two/NUM/nummod/3 years/NOUN/root/3",
    ],
)
def test_copula(tokens):
    assert roles(tokens, [(2, 4)]) == {"is arg1: Term", "is arg2: two years", "is argm_tmp: two years"}


def test_a_relative_clause_describes_its_noun_and_stays_out_of_the_phrase():
    tokens = "Ann/PROPN/nsubj/1 holds/VERB/root/1 a/DET/det/3 lease/NOUN/dobj/1"
    tokens += " that/PRON/nsubj/5 expires/VERB/relcl/3"
    assert roles(tokens) == {"holds arg0: Ann", "holds arg1: a lease", "expires arg1: a lease"}


def test_a_time_inside_the_object_is_the_verbs_time_too():
    tokens = "Give/VERB/root/0 30/NUM/nummod/2 days/NOUN/poss/4 '/PART/case/2 notice/NOUN/dobj/0"
    assert {"Give arg1: 30 days ' notice", "Give argm_tmp: 30 days"} <= roles(tokens, [(1, 3)])


def test_control_and_negation():
    tokens = "Ann/PROPN/nsubj/1 agrees/VERB/root/1 not/PART/neg/4 to/PART/aux/4 sell/VERB/xcomp/1"
    assert {"sell arg0: Ann", "sell argm_neg: not"} <= roles(tokens)
