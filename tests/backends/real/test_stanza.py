import json
import shutil

import pytest
from contractdb.errors import ModelError
from contractdb.extractor.backends.stanza_stages import StanzaParser, StanzaRecogniser, StanzaResolver


@pytest.fixture(scope="module")
def parse(stanza_models):
    return StanzaParser(str(stanza_models)).parse


@pytest.mark.parametrize("rules", ["default", "paper"])
def test_from_a_file_to_an_answer(stanza_models, run_lease, check_facts, rules):
    stages = ("parser", "coref", "ner")
    options = [word for stage in stages for word in (f"--{stage}=stanza", f"--{stage}-model={stanza_models}")]
    answers, query = run_lease(f"--rules={rules}", *options)
    assert (answers["effective_date"], answers["expiration_date"]) == ("2020-05-01", "2023-06-30")
    check_facts(query)
    assert query("SELECT count(*) FROM token WHERE dep = 'obl'") == [(3,)]
    assert str(query("SELECT * FROM meta")).count("stanza 1.") == len(stages)


def test_stanza_and_allennlp_mix(stanza_models, allennlp_models, run_lease, check_facts):
    models = [f"--{stage}-model={allennlp_models / stage}.tar.gz" for stage in ("srl", "coref", "ner")]
    _, query = run_lease("--profile=paper", "--parser=stanza", f"--parser-model={stanza_models}", *models)
    check_facts(query)


def test_every_character_is_in_one_token(parse):
    sentences = [
        "It ends: (a) now;\n(b) never. It can't.",
        "IT EXPIRES",
        "€5 für Straße İ 𝟙",
        "-",
        "word " * 399 + "end",
    ]
    for text, result in zip(sentences, parse(sentences), strict=True):
        words = [result.word(token) for token in range(len(result.starts))]
        assert "".join("".join(words).split()) == "".join(text.split())
        assert sum(head == token for token, head in enumerate(result.heads)) == 1
    assert parse([]) == []


def test_long_input_keeps_its_offsets(stanza_models, parse):
    parses = parse(["The Agreement begins on May 1, 2020.", "It expires on June 30, 2023."] * 110)
    entities = StanzaRecogniser(str(stanza_models)).recognise(parses)
    assert [parses[-1].text[e.start : e.end] for e in entities[-1]] == ["June 30, 2023"]
    resolver = StanzaResolver(str(stanza_models))
    assert max(link.mention.sentence for link in resolver.resolve(parses)) > 200
    assert resolver.resolve(parse(["It"])) == []


def test_missing_weights_say_what_to_run(stanza_models, tmp_path):
    with pytest.raises(ModelError, match=r"no resources.json.*stanza.download.*--ner-model"):
        StanzaRecogniser(str(tmp_path))
    shutil.copy(stanza_models / "resources.json", tmp_path)
    with pytest.raises(ModelError, match=r"cannot load.*stanza.download"):
        StanzaRecogniser(str(tmp_path))


def test_a_folder_without_the_stages_model_is_not_used_without_it(stanza_models, tmp_path):
    shutil.copytree(stanza_models / "en", tmp_path / "en")
    resources = json.loads((stanza_models / "resources.json").read_text())
    del resources["en"]["packages"]["default"]["ner"]
    (tmp_path / "resources.json").write_text(json.dumps(resources))
    with pytest.raises(ModelError, match="no English ner model"):
        StanzaRecogniser(str(tmp_path))


def test_a_gpu_that_is_absent_is_an_error(stanza_models, allennlp_models):
    import torch
    from contractdb.extractor.backends.allennlp_stages import AllenRoles

    for stage, model in [(StanzaParser, stanza_models), (AllenRoles, allennlp_models / "srl.tar.gz")]:
        if torch.cuda.is_available():
            assert stage(str(model), gpu=True).name
            continue
        with pytest.raises(ModelError, match="finds no GPU"):
            stage(str(model), gpu=True)
