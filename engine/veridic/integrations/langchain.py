"""Veridic as a step of a LangChain chain."""

from collections.abc import Mapping
from typing import Any

from veridic.cases import check_case, parse_case
from veridic.checker import Checker
from veridic.errors import InputError
from veridic.result.report import Report

try:
    from langchain_core.documents import Document
    from langchain_core.messages import BaseMessage
    from langchain_core.runnables import Runnable, RunnableConfig
except ImportError as error:
    raise ImportError("This needs langchain-core. Install Veridic with its `langchain` extra.") from error

Input = str | BaseMessage | Mapping[str, Any]

# A case's keys, and what LangChain's retrieval chains call them.
_CHAIN_KEYS = {"answer": ("result",), "question": ("input", "query"), "contexts": ("context", "source_documents")}


class VeridicRunnable(Runnable[Input, Report]):
    """Takes an answer, a model's message, a case or a retrieval chain's output, and gives the report."""

    name = "Veridic"

    def __init__(self, checker: Checker | None = None, **settings: Any) -> None:
        if checker and settings:
            raise InputError(f"Give a checker or settings ({', '.join(settings)}), not both.")
        self.checker = checker or Checker(**settings)

    def invoke(self, input: Input, config: RunnableConfig | None = None, **kwargs: Any) -> Report:
        return self._call_with_config(self._check, input, config)

    def _check(self, input: Input) -> Report:
        given = input if isinstance(input, Mapping) else {"answer": input}
        record = {key: _plain(value) for key, value in given.items()}
        for key, others in _CHAIN_KEYS.items():
            record[key] = next((record[name] for name in (key, *others) if record.get(name) is not None), None)
        case = parse_case(record)
        # Drafting one here would pass a chain whose own answer, under another key, was never checked.
        if case.answer is None:
            raise InputError(f'The input has no "answer" to check. Its keys are: {", ".join(map(str, given))}.')
        return check_case(self.checker, case)


def _plain(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Document):
        metadata = {key: item for key, item in value.metadata.items() if isinstance(item, str | int | float)}
        names = {key: metadata.pop(key) for key in ("source", "title") if key in metadata}
        return {"text": value.page_content, **names, "metadata": metadata}
    if isinstance(value, BaseMessage):
        value = value.text
    # LangChain has text types of its own, which JSON encoders refuse.
    return "".join(value) if isinstance(value, str) else value
