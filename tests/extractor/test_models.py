"""Finding and fetching spaCy models. The download is replaced; everything around it is real."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from contractdb.errors import ModelError
from contractdb.extractor.backends import spacy_models
from contractdb.extractor.backends.spacy_parser import SpacyParser

NAME = "en_core_web_invented"


@pytest.fixture
def downloads(tmp_path, monkeypatch):
    """A list of functions, each of which ends one download by returning its digest."""
    endings = []

    async def download(name, folder):
        model = folder / "site-packages" / name / f"{name}-3.8.0"
        model.mkdir(parents=True)
        (model / "config.cfg").write_text("whole")
        return endings.pop()()

    monkeypatch.setattr(spacy_models, "_download", download)
    monkeypatch.setattr(spacy_models, "user_cache_path", lambda _: tmp_path)
    monkeypatch.setitem(spacy_models._DIGESTS, NAME, "right")
    return endings


def test_a_model_is_fetched_once_even_inside_an_event_loop(downloads):
    async def in_a_notebook():
        return spacy_models.find_model(NAME)

    downloads.append(lambda: "right")
    assert asyncio.run(in_a_notebook()) == spacy_models.find_model(NAME)


def test_two_fetches_at_once_leave_one_whole_model(downloads, tmp_path):
    both = threading.Barrier(2, timeout=20)
    downloads += [lambda: (both.wait(), "right")[1]] * 2
    with ThreadPoolExecutor(2) as threads:
        (folder,) = set(threads.map(spacy_models.find_model, [NAME, NAME]))
    assert list((tmp_path / "models").iterdir()) == [folder]
    assert (folder / "config.cfg").read_text() == "whole"


def offline():
    raise OSError("no route")


@pytest.mark.parametrize(("ending", "cause"), [(lambda: "wrong", "SHA-256"), (offline, "no route")])
def test_a_failed_fetch_leaves_nothing_and_names_the_remedy(downloads, tmp_path, ending, cause):
    downloads.append(ending)
    with pytest.raises(ModelError, match=f"{cause}.*--model DIR"):
        spacy_models.find_model(NAME)
    assert list((tmp_path / "models").iterdir()) == []


def test_unusable_models_are_named(tmp_path):
    with pytest.raises(ModelError, match="no spaCy model or folder named 'nonesuch'"):
        SpacyParser("nonesuch")
    with pytest.raises(ModelError, match="holds no spaCy model"):
        SpacyParser(str(tmp_path))
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(ModelError, match="has no tagger"):
        SpacyParser(str(tmp_path))
    (tmp_path / "config.cfg").write_text("broken")
    with pytest.raises(ModelError, match="cannot load"):
        SpacyParser(str(tmp_path))
