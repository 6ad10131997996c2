"""The whole extractor, with the real spaCy model."""

import numpy
import pytest
import spacy
from contractdb.errors import UsageError
from contractdb.extractor.backends import spacy_parser
from contractdb.extractor.backends.spacy_models import find_model
from contractdb.extractor.options import Options
from contractdb.extractor.pipeline import Extractor
from contractdb.extractor.source import Source
from contractdb.extractor.surface import surface_facts
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.vectors import Vectors

TEXT = (
    'This Agreement is made as of May 22, 2000 (the "Effective Date"). It continues for two (2) years from'
    " the Effective Date. Orwick Mills delivers flour to the bakery in Leeds. The written notices were sent"
    " on the date hereof. Nothing in this Agreement limits the fee of $400."
)


def extract(extractor, text=TEXT):
    return extractor.extract(Source(text, "txt"))


def quoted(facts, table, text=TEXT):
    """A table's rows without `prob`, with each id replaced by its words."""
    words = {row[0]: row[1] for row in facts["verb"] + facts["noun"]}
    words |= {thing: text[start:end] for thing, start, end in facts["span"]}
    return {
        tuple(words[cell] if isinstance(cell, int) else cell for cell in row[:-1]) for row in facts[table]
    }


def test_the_papers_stages(extractor):
    facts = extract(extractor)
    assert {("made", "make"), ("continues", "continue"), ("sent", "send")} <= quoted(facts, "verb")
    assert {
        ("Effective Date", "effective date"),
        ("notices", "notice"),
        ("written notices", "written notice"),
    } <= quoted(facts, "noun")
    assert {
        ("made", "as of May 22, 2000", "argm_tmp"),
        ("continues", "two (2) years", "argm_tmp"),
        ("delivers", "Orwick Mills", "arg0"),
        ("delivers", "flour", "arg1"),
    } <= {(verb, phrase.partition(" (the")[0], role) for verb, phrase, role in quoted(facts, "arg")}
    assert {("remain", "continues"), ("start", "made"), ("notice", "notices")} <= quoted(facts, "synonym")
    assert {
        ("Effective Date", "May 22, 2000"),
        ("Effective Date", "Effective Date"),
        ("the date hereof", "May 22, 2000"),
        ("this Agreement", "This Agreement"),
        ("It", "Agreement"),
    } <= {row[:2] for row in quoted(facts, "coref")}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('"Start Date" means May 1, 2020.', "May 1, 2020"),
        ("Start Date: May 1, 2020", "May 1, 2020"),
        ('The "Start Date" is the Signing Date.', "Signing Date"),
        ('"Start Date" means 30 days after May 1, 2020.', None),
        ('It runs for two years from May 1, 2020 (the "Start Period").', "two years"),
    ],
)
def test_a_definition_refers_to_its_value(extractor, text, value):
    rows = quoted(extract(extractor, text), "coref", text)
    assert [b for a, b, _ in rows if a.startswith("Start")] == ([value] if value else [])


def test_the_sense_of_a_verb_follows_its_time(extractor):
    text = "The lease expires on May 1, 2020. The licence expired two years after delivery."
    synonyms = quoted(extract(extractor, text), "synonym", text)
    assert {("terminate", "expires"), ("remain", "expired")} <= synonyms


@pytest.mark.parametrize("verb", ["commences", "starts", "ends", "lapses", "renews"])
def test_a_verb_after_a_capitalised_noun_is_found(extractor, verb):
    text = f"This Agreement {verb} on May 1, 2020."
    assert (verb, "May 1, 2020", "argm_tmp") in quoted(extract(extractor, text), "arg", text)


def test_capitals_do_not_hide_verbs(extractor):
    text = "THIS AGREEMENT SHALL CONTINUE FOR TWO YEARS."
    assert ("CONTINUE", "TWO YEARS", "argm_tmp") in quoted(extract(extractor, text), "arg", text)


def test_scope_dates_parses_less_and_parses_it_the_same(extractor):
    full, dates = extract(extractor), extract(Extractor(Options(scope="dates")))
    assert len({row[1] for row in dates["token"]}) == 2
    assert set() < quoted(dates, "arg") < quoted(full, "arg")
    for table, rows in surface_facts(Source(TEXT, "txt")).items():
        assert full[table][: len(rows)] == dates[table][: len(rows)] == rows


def test_facts_depend_neither_on_earlier_contracts_nor_on_a_reload(extractor, monkeypatch):
    first = extract(extractor)
    extract(extractor, "Quite other words end in 2031.")
    monkeypatch.setattr(spacy_parser, "_MOST_NEW_STRINGS", -1)
    assert extract(extractor) == first


WORDS = [*TEXT.split(), "\n", "\n\n", "|", ":", "(", '"', "'", "[***]", "__", "until", "İ", "\0", "😀", "-"]


@settings(max_examples=60)
@given(words=st.lists(st.sampled_from(WORDS), max_size=60), joint=st.sampled_from([" ", " ", ""]))
def test_every_fact_has_its_span_and_a_probability(extractor, words, joint):
    text = joint.join(words)
    facts = extract(extractor, text)
    spans = {thing: (start, end) for thing, start, end in facts["span"]}
    keywords = {row[0] for row in facts["verb"] + facts["noun"] if row[2] == 1.0}
    assert len(spans) == len(facts["span"])
    assert all(0 <= start < end <= len(text) for start, end in spans.values())
    for table in facts.keys() - {"warning", "page", "span", "context", "num_note"}:
        assert all(row[0] in spans or row[0] in keywords for row in facts[table])
        assert all(0 < row[-1] <= 1 for row in facts[table])
        assert len({row[:-1] for row in facts[table]}) == len(facts[table])
    assert {row[0] for row in facts["arg"]} <= {row[0] for row in facts["verb"]}
    assert {(b, a) for a, b, _ in facts["overlap"]} == {(a, b) for a, b, _ in facts["overlap"]}
    assert all(spans[a][0] < spans[b][1] for a, b, _ in facts["overlap"])


def test_spacys_recogniser_adds_names_but_no_values(extractor):
    text = "The goods left Germany last summer."
    facts = extract(Extractor(Options(ner="spacy")), text)
    assert "Germany" in [row[1] for row in facts["name"]]
    assert [row[1:3] for row in facts["num"]] == [("last summer", "DATE")]
    assert facts["date"] == extract(extractor, text)["num"] == []


def test_vectors_add_synonyms_only_above_the_threshold(tmp_path):
    nlp = spacy.load(find_model("en_core_web_sm"))
    for word, vector in {"pay": [1, 0], "disburse": [0.9, 0.1], "owe": [0.6, 0.6]}.items():
        nlp.vocab.set_vector(word, numpy.array(vector, dtype="f"))
    nlp.to_disk(tmp_path)
    text = "We shall disburse what we owe."
    assert quoted(extract(Extractor(Options(model=str(tmp_path))), text), "synonym", text) == {
        ("pay", "disburse")
    }


def test_vectors_that_many_words_share_are_not_used(tmp_path):
    nlp = spacy.load(find_model("en_core_web_sm"))
    nlp.vocab.vectors = Vectors(data=numpy.ones((1, 2), dtype="f"))
    for word in ("pay", "owe", "have", "look", "fail"):
        nlp.vocab.vectors.add(nlp.vocab.strings.add(word), row=0)
    nlp.to_disk(tmp_path)
    assert extract(Extractor(Options(model=str(tmp_path))), "We shall owe.")["synonym"] == []


def test_options():
    assert Options().fingerprint() == Options().fingerprint() != Options(date_order="dmy").fingerprint()
    with pytest.raises(UsageError, match="unknown scope 'all'; use full or dates"):
        Options(scope="all")
