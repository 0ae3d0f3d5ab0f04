"""Any sentence-transformers model as the embedder, run by that library."""

import hashlib
import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from veridic.errors import ModelError
from veridic.models.digest import combined_sha256


class CustomEmbedder:
    def __init__(self, name: str, threads: int) -> None:
        self._model = _load(name, threads)
        self.fingerprint = _fingerprint(self._model)
        self.dimensions = len(self._encode(["size"])[0])

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Unit vectors, one row for each text."""
        return self._encode(texts) if texts else np.empty((0, self.dimensions), np.float32)

    def _encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        # One at a time: a batch's padding would make each vector depend a little on its neighbours.
        vectors = self._model.encode(list(texts), batch_size=1, normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(vectors, dtype=np.float32)


def _load(name: str, threads: int) -> Any:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    try:
        import torch
        from sentence_transformers import SentenceTransformer
    except ImportError as error:
        raise ModelError(
            f"The embedder {name} needs sentence-transformers. Install Veridic with its `embedders` extra."
        ) from error
    torch.set_num_threads(threads)
    # The library asks the hub for news even about a model that is on disk, unless it is told not to.
    for on_disk in (True, False):
        try:
            return SentenceTransformer(name, device="cpu", local_files_only=on_disk)
        except Exception as error:  # whatever the model's own files make the library raise
            failure = error
    cause = str(failure).strip().partition("\n")[0]
    raise ModelError(f"Cannot load the embedder {name}. Give a sentence-transformers name or folder. {cause}")


def _fingerprint(model: Any) -> str:
    """Of the weights and the pipeline, so that it is the same wherever the model lies."""
    parts = {
        name: hashlib.sha256(tensor.float().contiguous().numpy()).hexdigest()
        for name, tensor in model.state_dict().items()
    }
    return combined_sha256({**parts, "pipeline": repr(model)})
