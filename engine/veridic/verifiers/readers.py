"""The NLI model and the GGUF model behind one interface."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from veridic.verifiers.memory import Memory
from veridic.verifiers.nli import NliModel
from veridic.verifiers.probabilities import Triple

Pair = tuple[str, str]  # evidence and claim


@dataclass(frozen=True)
class Reader:
    name: str  # "nli" or "gguf"
    fingerprint: Callable[[], str]
    compute: Callable[[list[Pair], str], Sequence[Sequence[float]]]
    memory: Memory

    def read(self, pairs: Sequence[Pair], question: str = "") -> list[Triple | None]:
        """The three probabilities of each pair, or None for one too long to be read whole."""
        if not pairs:
            return []
        asked = question if self.name == "gguf" else ""
        outputs = self.memory.recall(self.fingerprint() + asked, pairs, lambda new: self.compute(new, asked))
        return [tuple(output.tolist()) if len(output) else None for output in outputs]


def nli_reader(model: NliModel, memory: Memory) -> Reader:
    def compute(pairs: list[Pair], _question: str) -> list[Sequence[float]]:
        return [list(np.exp(logits) / np.exp(logits).sum()) if logits else () for logits in model.read(pairs)]

    return Reader("nli", lambda: model.fingerprint, compute, memory)


def gguf_reader(path: Path, threads: int, memory: Memory) -> Reader:
    """The model is loaded when it is first needed, which for many answers is never."""
    from veridic.models.llm import PromptTooLong
    from veridic.verifiers.gguf import GgufVerifier

    verifier = cache(lambda: GgufVerifier(path, threads))

    def read_one(pair: Pair, question: str) -> Sequence[float]:
        try:
            return verifier().read(pair[1], pair[0], question)
        except PromptTooLong:
            return ()

    return Reader(
        "gguf", lambda: verifier().fingerprint, lambda pairs, question: [read_one(p, question) for p in pairs], memory
    )
