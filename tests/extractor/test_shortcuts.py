import subprocess
import sys
from pathlib import Path

import numpy
import spacy
from contractdb.extractor.backends.spacy_models import find_model
from contractdb.extractor.backends.spacy_shortcuts import annotate, load_with_shortcuts

CONTRACT = Path(__file__).parents[2] / "examples/contracts/hosting-agreement.txt"
ODD = "Acme, Inc. (see https://acme.example/a-b) can't pay US$5/km by Jan. 3, e.g. at 9a.m."


def test_the_shortcuts_give_the_stock_pipelines_annotations():
    nlp = spacy.load(find_model("en_core_web_sm"))
    texts = [*filter(None, CONTRACT.read_text(encoding="utf-8").splitlines()), ".", ODD]
    stock = list(nlp.pipe(texts))

    nlp = load_with_shortcuts(find_model("en_core_web_sm"), skips=())
    docs = [nlp.make_doc(text) for text in texts]
    for _, component in nlp.pipeline:
        docs = annotate(component, docs)

    fields = ["ORTH", "NORM", "TAG", "HEAD", "DEP", "LEMMA", "ENT_TYPE"]
    for doc, expected in zip(docs, stock, strict=True):
        assert doc.to_array(fields).tolist() == expected.to_array(fields).tolist()
        assert numpy.allclose(doc.tensor, expected.tensor, atol=1e-4)


def test_spacys_command_line_is_imported_only_on_demand():
    program = """
import sys
from contractdb.extractor.options import Options
from contractdb.extractor.pipeline import Extractor
Extractor(Options())
assert not any(name.startswith("spacy.cli") for name in sys.modules)
import spacy
from spacy import info
assert info()["spacy_version"] == spacy.__version__
assert callable(spacy.cli.download) and not hasattr(spacy, "no_such_name")
"""
    subprocess.run([sys.executable, "-c", program], check=True)
