import os
import shutil
import signal

import pytest
from contractdb.errors import ModelError
from contractdb.extractor.backends.allennlp_stages import AllenRecogniser, AllenResolver, AllenRoles
from contractdb.extractor.backends.spacy_parser import SpacyParser
from contractdb.extractor.options import Options
from contractdb.extractor.pipeline import Extractor
from contractdb.extractor.source import Source

STAGES = ("srl", "coref", "ner")


@pytest.fixture(scope="module")
def parse():
    return SpacyParser("en_core_web_sm").parse


@pytest.mark.parametrize("rules", ["default", "paper"])
def test_from_a_file_to_an_answer(allennlp_models, run_lease, check_facts, rules):
    models = [f"--{stage}-model={allennlp_models / stage}.tar.gz" for stage in STAGES]
    answers, query = run_lease("--profile=paper", "--model=en_core_web_sm", f"--rules={rules}", *models)
    assert (answers["effective_date"], answers["expiration_date"]) == ("2020-05-01", "2023-06-30")
    for prob in check_facts(query):
        assert 0.5 < prob <= 1 and round(prob, 2) != round(prob, 6), "the model's own, not a prior"
    recorded = str(query("SELECT * FROM meta"))
    assert all(f"allennlp {allennlp_models / stage}.tar.gz" in recorded for stage in STAGES)


def test_a_sentence_longer_than_bert_takes(allennlp_models, parse):
    (long,) = parse(["It expires on June 30, 2023, and " * 30 + "it expires on June 30, 2023."])
    (roles,) = AllenRoles(str(allennlp_models / "srl.tar.gz")).label([long])
    assert len({role.verb for role in roles}) > 20
    assert all(abs(role.first - role.verb) <= 22 and role.last <= len(long.starts) for role in roles)


def test_entities_far_into_a_sentence_keep_their_offsets(allennlp_models, parse):
    (long,) = parse(["Rent falls due at harvest time . " * 70])
    (entities,) = AllenRecogniser(str(allennlp_models / "ner.tar.gz")).recognise([long])
    found = [entity.start for entity in entities if long.text[entity.start : entity.end] == "harvest time"]
    assert len(found) > 60 and found[-1] == long.text.rindex("harvest")


def test_links_reach_the_end_of_a_long_document(allennlp_models, parse):
    parses = parse(["The Agreement begins on May 1, 2020.", "It expires on June 30, 2023."] * 40)
    resolver = AllenResolver(str(allennlp_models / "coref.tar.gz"))
    assert max(link.mention.sentence for link in resolver.resolve(parses)) > 70
    assert resolver.resolve(parse(["Term"])) == resolver.resolve([]) == []


def test_a_result_does_not_depend_on_earlier_contracts(allennlp_models, parse):
    recogniser = AllenRecogniser(str(allennlp_models / "ner.tar.gz"))
    parses = parse(["Rent falls due at harvest time."])
    assert recogniser.recognise(parses) == recogniser.recognise(parses) != [[]]


@pytest.mark.parametrize(("mishap", "message"), [("SIGKILL", "died"), ("SIGSTOP", "no answer in 5 seconds")])
def test_a_worker_that_dies_or_hangs_fails_one_contract(allennlp_models, monkeypatch, mishap, message):
    monkeypatch.setenv("CONTRACTDB_ALLENNLP_TIMEOUT", "5")
    extractor = Extractor(Options(srl="allennlp", srl_model=str(allennlp_models / "srl.tar.gz")))
    source = Source("It expires on June 30, 2023.", "txt")
    before = extractor.extract(source)["arg"]
    os.kill(extractor._labeller._worker._process.pid, getattr(signal, mishap))
    with pytest.raises(ModelError, match=message):
        extractor.extract(source)
    assert extractor.extract(source)["arg"] == before != []


def test_an_unpacked_archive_is_a_model_too(allennlp_models, parse, tmp_path):
    shutil.unpack_archive(allennlp_models / "srl.tar.gz", tmp_path)
    assert AllenRoles(str(tmp_path)).label(parse(["It expires on June 30, 2023."])) != [[]]


def test_a_wrong_archive_says_what_to_fetch(allennlp_models, tmp_path):
    with pytest.raises(ModelError, match=r"holds a crf_tagger model.*srl-bert.*--srl-model"):
        AllenRoles(str(allennlp_models / "ner.tar.gz"))
    (tmp_path / "cut.tar.gz").write_bytes((allennlp_models / "ner.tar.gz").read_bytes()[:500])
    with pytest.raises(ModelError, match=r"cannot load.*fine-grained-ner.*--ner-model"):
        AllenRecogniser(str(tmp_path / "cut.tar.gz"))
