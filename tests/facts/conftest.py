import pytest

from veridic.facts.analyse import Analyser


@pytest.fixture(scope="package")
def analyser(nlp):
    return Analyser(nlp)
