"""Our ONNX graphs against sentence-transformers, on the same published weights."""

import numpy as np
import pytest

from veridic.models.catalogue import catalogue
from veridic.models.embedder import Embedder
from veridic.verifiers.nli import NliModel

FILLER = " ".join(f"In {1900 + number} the town built {number + 3} houses by the river." for number in range(36))
LONG = f"Ines Varga won the Corvin Medal. {FILLER} The bridge is closed for repairs."
TEXTS = ["Hi", "The bridge opened in 1971.", "Zoë paid €4.50 for a café crème.", LONG]
PAIRS = [
    ("The bridge opened in 1971.", "The bridge was opened in the 1970s."),
    ("The museum is free.", "The museum charges for entry."),
    ("The museum is free.", "The museum has a café."),
    (LONG, "Ines Varga won a medal."),
    (LONG, "The bridge is open as usual."),
]


def softmax(logits):
    return np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)


def test_the_embedder_matches_sentence_transformers(embedder):
    from sentence_transformers import SentenceTransformer

    entry = catalogue()["embedder"]
    theirs = SentenceTransformer(entry.name, revision=entry.revision, device="cpu").encode(TEXTS)
    assert (embedder.embed(TEXTS) * theirs).sum(axis=1) == pytest.approx(1, abs=0.01)


def test_the_nli_model_matches_sentence_transformers(store):
    from sentence_transformers import CrossEncoder

    entry = catalogue()["nli"]
    model = CrossEncoder(entry.name, revision=entry.revision, device="cpu").float()
    assert 400 <= len(model.tokenizer(*PAIRS[-1])["input_ids"]) <= 512
    order = [model.config.label2id[label] for label in ("entailment", "contradiction", "neutral")]
    theirs, ours = model.predict(PAIRS, batch_size=1)[:, order], np.array(store.nli().read(PAIRS))
    assert list(ours.argmax(axis=1)) == list(theirs.argmax(axis=1))
    assert softmax(ours) == pytest.approx(softmax(theirs), abs=0.05)


def test_an_embedding_is_the_same_whatever_the_batch_and_the_threads(store):
    one, three = (Embedder(store.path("embedder"), threads) for threads in (1, 3))
    assert np.array_equal(three.embed(TEXTS), [one.embed([text])[0] for text in TEXTS])


def test_a_reading_is_the_same_whatever_the_batch_and_the_threads(store):
    together = NliModel(store.path("nli"), store.threads + 1).read(PAIRS[:4])
    assert together == [store.nli().read([pair])[0] for pair in PAIRS[:4]]


def test_a_pair_that_is_too_long_is_not_read_in_part(store):
    too_long, short = store.nli().read([(LONG * 2, "The bridge is closed."), PAIRS[0]])
    assert too_long is None
    assert short is not None
