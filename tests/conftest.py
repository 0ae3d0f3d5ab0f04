"""The real models, loaded once for the whole run."""

import pytest


@pytest.fixture(scope="session")
def store():
    from veridic.models.store import ModelStore

    return ModelStore()


@pytest.fixture(scope="session")
def nlp(store):
    return store.language()


@pytest.fixture(scope="session")
def embedder(store):
    return store.embedder()


@pytest.fixture(scope="session")
def checker():
    from veridic import Checker

    return Checker(verifier="nli")
