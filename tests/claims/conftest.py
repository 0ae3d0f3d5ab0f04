import pytest

from veridic.claims.split import split_answer


@pytest.fixture(scope="session")
def split(nlp):
    return lambda answer, question=None, **options: split_answer(answer, question, nlp, **options)


@pytest.fixture(scope="session")
def statements(split):
    return lambda *given, **options: [claim.text for claim in split(*given, **options) if claim.kind == "statement"]
