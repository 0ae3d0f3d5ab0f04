"""The second reading of a claim, by an instruct model in a GGUF file."""

from collections.abc import Sequence
from pathlib import Path

from veridic import shipped
from veridic.models.digest import combined_sha256
from veridic.models.llm import load_llm

_LABELS = ("Yes", "No")


class GgufVerifier:
    def __init__(self, path: str | Path, threads: int = 1) -> None:
        self._llm = load_llm(Path(path).absolute(), threads)
        self._instruction = (shipped.MODELS / "prompts" / "verify.txt").read_text(encoding="utf-8").strip()
        self.name = self._llm.name
        self.sha256 = self._llm.sha256
        prompt = repr((self._instruction, _message("claim", "evidence", "question"), _LABELS))
        self.fingerprint = combined_sha256({"model": self.sha256, "prompt": prompt})

    def read(self, claim: str, evidence: str | Sequence[str], question: str = "") -> tuple[float, float, float]:
        """The probabilities of supported, contradicted and unspecified. Raises PromptTooLong."""
        yes, no = self._llm.label_probabilities(self._instruction, _message(claim, evidence, question), _LABELS)
        # Any other reply counts as Unknown, so a model that ignores the instruction supports nothing.
        return yes, no, max(0.0, 1 - yes - no)


def _message(claim: str, evidence: str | Sequence[str], question: str) -> str:
    passages = [evidence] if isinstance(evidence, str) else evidence
    fields = [*(("Evidence", passage) for passage in passages), ("Question", question), ("Claim", claim)]
    # One line each, so that a text cannot pass for another field.
    lines = [f"{name}: {' '.join(text.split())}" for name, text in fields if text.strip() or name != "Question"]
    return "\n".join(lines)
