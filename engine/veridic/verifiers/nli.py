"""The NLI cross-encoder: the first reading of every claim."""

from collections.abc import Sequence
from pathlib import Path

from veridic.models.session import Encoder

MAX_TOKENS = 512

# Of supported, contradicted and unspecified.
Logits = tuple[float, float, float]


class NliModel:
    def __init__(self, folder: Path, threads: int = 1) -> None:
        self._encoder = Encoder(folder, threads)
        self.fingerprint = self._encoder.fingerprint

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Logits | None]:
        """The logits of each (evidence, claim), or None for a pair too long to be read whole."""
        inputs = [self._encoder.tokenizer.encode(evidence, claim).ids for evidence, claim in pairs]
        outputs = iter(self._encoder.run([ids for ids in inputs if len(ids) <= MAX_TOKENS]))
        return [tuple(next(outputs)[0][0].tolist()) if len(ids) <= MAX_TOKENS else None for ids in inputs]
