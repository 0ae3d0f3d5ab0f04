"""Sentence embeddings."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from veridic.models.session import Encoder, Vector

# The length that the model was published for. BM25 still reads all of a longer passage.
MAX_TOKENS = 256


class Embedder:
    def __init__(self, folder: Path, threads: int = 1) -> None:
        self._encoder = Encoder(folder, threads)
        self._encoder.tokenizer.enable_truncation(MAX_TOKENS)
        self.fingerprint = self._encoder.fingerprint
        self.dimensions = len(self._encoder.run([[0]])[0][0])

    def embed(self, texts: Sequence[str]) -> Vector:
        """One unit vector for each text."""
        outputs = self._encoder.run([self._encoder.tokenizer.encode(text).ids for text in texts])
        return np.array([vector for (vector,) in outputs], dtype=np.float32).reshape(len(texts), self.dimensions)
