"""An instruct model in a GGUF file, run by llama.cpp."""

import atexit
import ctypes
import threading
import weakref
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from veridic.errors import InputError, ModelError
from veridic.models.digest import remembered_sha256
from veridic.models.store import NO_LLAMA

try:
    import llama_cpp

    from veridic.models.chat import ChatFormat
except (ImportError, OSError, RuntimeError) as error:
    raise ModelError(f"A GGUF model cannot run: {NO_LLAMA}. ({error})") from error

# Room for a question, a dozen passages and a draft. Qwen2.5-1.5B takes 28 kB for each token of it.
CONTEXT_TOKENS = 4096


class PromptTooLong(InputError):
    """The text does not fit in the model's context. Nothing is ever cut to make it fit."""


class Generation(Struct, frozen=True):
    text: str
    finished: bool  # False when `max_tokens` stopped it in mid-sentence


@lru_cache(maxsize=2)
def load_llm(path: Path, threads: int) -> "Llm":
    """One copy of a model serves both the verifier and the drafter."""
    return Llm(path, threads)


class Llm:
    """Each call takes our `instruction`, which is read once and kept, and a `text`, which may be anyone's.

    The two are always evaluated apart, so a result does not depend on the calls before it.
    """

    def __init__(self, path: Path, threads: int) -> None:
        self._llama = _open(path, threads)
        self._vocabulary = llama_cpp.llama_model_get_vocab(self._llama.model)
        self._chat = ChatFormat(self._llama, path)
        self._kept: tuple[int, ...] = ()
        self._lock = threading.Lock()
        self.name = path.name
        self.sha256 = remembered_sha256(path)
        self.context_tokens = min(CONTEXT_TOKENS, llama_cpp.llama_model_n_ctx_train(self._llama.model))

    def spare_tokens(self, instruction: str, text: str) -> int:
        """How long a reply has room. It is negative when the prompt itself does not fit."""
        before, after = self._chat.frame(instruction)
        return self.context_tokens - len(before) - len(self._chat.plain(text)) - len(after)

    def label_probabilities(self, instruction: str, text: str, labels: Sequence[str]) -> tuple[float, ...]:
        """The probability that the reply starts with each label. The rest of 1 goes to other replies."""
        with self._lock:
            logits = self._read(instruction, text, reply_tokens=0).astype(np.float64)
        weights = np.exp(logits - logits.max())
        return tuple(float(weights[tokens].sum() / weights.sum()) for tokens in self._first_tokens(labels))

    def generate(self, instruction: str, text: str, max_tokens: int = 256) -> Generation:
        """The reply, taking the likeliest token at each step."""
        reply: list[int] = []
        with self._lock:
            token = int(self._read(instruction, text, max_tokens).argmax())
            while not self._ends(token) and len(reply) < max_tokens:
                reply.append(token)
                token = int(self._evaluate([token]).argmax())
        return Generation(self._chat.text_of(reply).strip(), finished=self._ends(token))

    def _ends(self, token: int) -> bool:
        return bool(llama_cpp.llama_vocab_is_eog(self._vocabulary, token))

    def _first_tokens(self, labels: Sequence[str]) -> list[list[int]]:
        starts = [
            {self._chat.plain(form)[0] for word in (label, label.lower(), label.upper()) for form in (word, f" {word}")}
            for label in labels
        ]
        # A token that starts two labels, or is only the space before one, tells nothing.
        telling = [
            sorted(t for t in own if sum(t in other for other in starts) == 1 and self._chat.text_of([t]).strip())
            for own in starts
        ]
        if not all(telling):
            raise ModelError(f"The vocabulary of {self.name} cannot tell apart: {', '.join(labels)}.")
        return telling

    def _read(self, instruction: str, text: str, reply_tokens: int) -> NDArray[np.float32]:
        before, after = self._chat.frame(instruction)
        rest = [*self._chat.plain(text), *after]
        if (needed := len(before) + len(rest) + reply_tokens) > self.context_tokens:
            raise PromptTooLong(
                f"{self.name} reads {self.context_tokens:,} tokens at once, and this takes {needed:,}. Shorten it."
            )
        memory = llama_cpp.llama_get_memory(self._llama.ctx)
        # A recurrent model cannot forget its last tokens, and says so here.
        if before != self._kept or not llama_cpp.llama_memory_seq_rm(memory, -1, len(before), -1):
            self._kept = ()
            llama_cpp.llama_memory_clear(memory, False)
            self._llama.reset()
            self._evaluate(before)
            self._kept = before
        self._llama.n_tokens = len(before)
        return self._evaluate(rest)

    def _evaluate(self, tokens: Sequence[int]) -> NDArray[np.float32]:
        try:
            self._llama.eval(tokens)
        except RuntimeError as error:
            raise ModelError(f"llama.cpp could not run {self.name}: {error}.") from error
        # `Llama.scores` stays empty unless it is told to keep the logits of every position.
        last = ctypes.cast(llama_cpp.llama_get_logits_ith(self._llama.ctx, -1), ctypes.POINTER(ctypes.c_float))
        logits: NDArray[np.float32] = np.ctypeslib.as_array(last, (self._llama.n_vocab(),)).copy()
        if not np.isfinite(logits.max()):
            raise ModelError(f"{self.name} gave scores that are not numbers, so it is damaged. Fetch it again.")
        return logits


def _open(path: Path, threads: int) -> llama_cpp.Llama:
    try:
        # llama.cpp copies most weights into its own layout, so a mapped file would be in memory twice.
        model = llama_cpp.Llama(
            str(path), n_ctx=CONTEXT_TOKENS, n_threads=threads, n_threads_batch=threads, use_mmap=False, verbose=False
        )
    except Exception as error:  # of llama.cpp, or of Jinja on the file's template
        raise ModelError(
            f"Cannot load {path}: it is damaged, is not a GGUF model, or is too large for the memory. "
            "Fetch it again, or give another file as --gguf."
        ) from error
    # Left to the interpreter's shutdown, freeing it prints a traceback.
    atexit.register(_close, weakref.ref(model))
    return model


def _close(reference: "weakref.ref[llama_cpp.Llama]") -> None:
    if model := reference():
        model.close()
