"""Chooses a generator, and has it answer a question from the passages."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from veridic import shipped
from veridic.documents.sentences import ends_sentence, sentence_spans
from veridic.drafting.prompt import prompt_for
from veridic.errors import InputError, ModelError
from veridic.evidence.hit import Hit
from veridic.settings import Settings

if TYPE_CHECKING:
    from veridic.models.store import ModelStore

_REPLY_TOKENS = 96
_PREAMBLE = re.compile(r"\A\s*(?:(?:Short |Final )?Answer|A):\s*", re.IGNORECASE)


class Generator(Protocol):
    name: str

    def reply(self, instruction: str, text: str) -> tuple[str, bool]:
        """The reply, and whether it came to its end."""


class Drafter:
    def __init__(self, settings: Settings, store: "ModelStore") -> None:
        self._generator = _generator(settings, store)
        self._instruction = (shipped.MODELS / "prompts" / "draft.txt").read_text(encoding="utf-8").strip()
        self.name = self._generator.name

    def draft(self, question: str, hits: Sequence[Hit]) -> str:
        reply, finished = self._generator.reply(self._instruction, prompt_for(question, hits))
        # A server may send a lone surrogate, which no report could hold.
        answer = _PREAMBLE.sub("", reply.encode(errors="replace").decode()).strip()
        if not answer:
            raise ModelError(f"{self.name} gave an empty answer. Ask in other words, or use another model.")
        return answer if finished else _whole_sentences(answer)


class _Local:
    def __init__(self, store: "ModelStore") -> None:
        path = store.gguf_path()
        if path is None:
            raise ModelError(
                f"There is no model to draft an answer with ({store.gguf_absence}). Run `veridic models pull`, give an "
                "instruct model as --gguf FILE, or name a server as --endpoint URL (Ollama's is http://localhost:11434/v1)."
            )
        from veridic.models.llm import load_llm

        self._llm = load_llm(path, store.threads)
        self.name = self._llm.name

    def reply(self, instruction: str, text: str) -> tuple[str, bool]:
        generation = self._llm.generate(instruction, text, _REPLY_TOKENS)
        return generation.text, generation.finished


def _generator(settings: Settings, store: "ModelStore") -> Generator:
    if settings.endpoint:
        from veridic.drafting.endpoint import Endpoint

        return Endpoint(settings.endpoint, settings.endpoint_model)
    if settings.endpoint_model:
        raise InputError("--endpoint-model names a model on a server. Name the server too: --endpoint URL.")
    return _Local(store)


def _whole_sentences(answer: str) -> str:
    """Of a reply that ran out of room. Half a sentence may lack its "unless", so it is dropped, or marked if alone."""
    ends = [stop for start, stop in sentence_spans(answer) if ends_sentence(answer[start:stop])]
    return answer[: ends[-1]] if ends else f"{answer}…"
