"""Tokens for a chat, laid out by the template in the model's own file."""

import ctypes
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import llama_cpp
from llama_cpp.llama_chat_format import Jinja2ChatFormatter

from veridic.errors import ModelError

# Stands for the user's text while the template runs, so that the template never sees that text.
_SLOT = "VERIDIC-TEXT-GOES-HERE"
_SPECIAL = llama_cpp.LLAMA_TOKEN_ATTR_CONTROL | llama_cpp.LLAMA_TOKEN_ATTR_USER_DEFINED

Frame = tuple[tuple[int, ...], tuple[int, ...]]


class _UndatedFormatter(Jinja2ChatFormatter):
    @staticmethod
    def strftime_now(f: str) -> str:
        """Some templates state today's date, which would make a result depend on the day."""
        return datetime(2025, 1, 1).strftime(f)


class ChatFormat:
    def __init__(self, llama: llama_cpp.Llama, path: Path) -> None:
        template = llama.metadata.get("tokenizer.chat_template")
        if not template:
            raise ModelError(f"{path} has no chat template. Give an instruct model as --gguf.")
        self._llama, self._path = llama, path
        self._vocabulary = llama_cpp.llama_model_get_vocab(llama.model)
        self._formatter = _UndatedFormatter(template, self._name(llama.token_eos()), self._name(llama.token_bos()))
        self._frames: dict[str, Frame] = {}

    def frame(self, instruction: str) -> Frame:
        """The tokens before a user's text, and those after it up to the start of the reply."""
        if instruction not in self._frames:
            head, tail = self._render(instruction).split(_SLOT)
            before, after = self._tokens(head, special=True), self._tokens(tail, special=True)
            start = self._llama.token_bos()
            if not before or (llama_cpp.llama_vocab_get_add_bos(self._vocabulary) and before[0] != start):
                before.insert(0, start)
            self._frames[instruction] = (tuple(before), tuple(after))
        return self._frames[instruction]

    def plain(self, text: str) -> list[int]:
        """Tokens for text that stays text, whatever markers it spells."""
        tokens = []
        for token in self._tokens(text):
            # llama.cpp matches a model's added tokens, such as <tool_call>, even when told to match no special one.
            if llama_cpp.llama_vocab_get_attr(self._vocabulary, token) & _SPECIAL and self._name(token).strip():
                tokens += [part for character in self._name(token) for part in self._tokens(character)]
            else:
                tokens.append(token)
        return tokens

    def text_of(self, tokens: Sequence[int]) -> str:
        # `Llama.detokenize` fails on a token of over 32 bytes.
        buffer, pieces = ctypes.create_string_buffer(1024), []
        for token in tokens:
            size = llama_cpp.llama_token_to_piece(self._vocabulary, token, buffer, len(buffer), 0, False)
            pieces.append(buffer.raw[: max(size, 0)])
        return b"".join(pieces).decode(errors="replace")

    def _render(self, instruction: str) -> str:
        with_system = [{"role": "system", "content": instruction}, {"role": "user", "content": _SLOT}]
        # Some templates refuse a system message, and some drop it.
        for messages in (with_system, [{"role": "user", "content": f"{instruction}\n\n{_SLOT}"}]):
            with suppress(Exception):
                prompt: str = self._formatter(messages=messages, enable_thinking=False).prompt  # type: ignore[arg-type]
                if instruction.strip() in prompt and prompt.count(_SLOT) == 1:
                    return prompt
        raise ModelError(f"The chat template of {self._path} cannot lay out a message. Give another model as --gguf.")

    def _tokens(self, text: str, special: bool = False) -> list[int]:
        return self._llama.tokenize(text.encode(errors="replace"), add_bos=False, special=special)

    def _name(self, token: int) -> str:
        return llama_cpp.llama_vocab_get_text(self._vocabulary, token).decode(errors="replace") if token >= 0 else ""
