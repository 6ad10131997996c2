import pytest
from contractdb.extractor.options import Options
from contractdb.extractor.pipeline import Extractor


@pytest.fixture(scope="session")
def extractor():
    return Extractor(Options())
