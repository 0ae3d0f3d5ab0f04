from functools import partial

import pytest

from support.rules import scene_of
from veridic.facts.analyse import Analyser


@pytest.fixture(scope="session")
def scene(nlp):
    return partial(scene_of, Analyser(nlp))
