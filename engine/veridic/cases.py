"""A case to check, and the JSONL files that hold them."""

import io
import json
import math
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from msgspec import Struct

from veridic.errors import InputError

if TYPE_CHECKING:
    from veridic.checker import Checker
    from veridic.result.report import Report

MAX_LINE_CHARACTERS = 32_000_000
MAX_TEXT_CHARACTERS = 1_000_000  # of an answer or a question
MAX_CONTEXTS = 10_000

# The second of each is RAGAS's name.
_ANSWER = ("answer", "response")
_QUESTION = ("question", "user_input")
_CONTEXTS = ("contexts", "retrieved_contexts")

# A passage given with a case: its text, or {"text", "source"?, "title"?, "metadata"?}.
Context = str | dict[str, Any]


class Case(Struct, frozen=True, kw_only=True):
    id: str | int | None = None
    answer: str | None = None  # drafted from the question when there is none
    question: str | None = None
    contexts: tuple[Context, ...] = ()


class CaseLine(Struct, frozen=True):
    """One line of a file: its case, or else its error."""

    number: int
    case: Case | None = None
    error: str | None = None
    id: str | int | None = None
    record: dict[str, Any] = {}  # as it was written, with its labels


def check_case(checker: "Checker", case: Case) -> "Report":
    if case.answer is None:
        return checker.ask(case.question or "", contexts=case.contexts, id=case.id)
    return checker.check(case.answer, question=case.question, contexts=case.contexts, id=case.id)


def parse_case(record: object) -> Case:
    """A case from decoded JSON. Keys that a case does not have are ignored."""
    if not isinstance(record, Mapping):
        raise InputError(f'A case is an object such as {{"id": "a1", "answer": "..."}}, not {_kind(record)}.')
    case = Case(
        id=_id(record),
        answer=_text(record, _ANSWER),
        question=_text(record, _QUESTION),
        contexts=parse_contexts(_field(record, _CONTEXTS)),
    )
    if case.answer is None and not (case.question or "").strip():
        raise InputError('The case needs an "answer" to check, or a "question" to draft one from.')
    if not _is_unicode([case.id, case.answer, case.question, case.contexts]):
        raise InputError("The case holds bytes or escapes that are not text. Save it as UTF-8.")
    return case


def parse_contexts(contexts: object) -> tuple[Context, ...]:
    """From a text, an object, or a list of either."""
    if contexts is None:
        return ()
    single = isinstance(contexts, str | bytes | Mapping)
    items = list(contexts) if isinstance(contexts, Iterable) and not single else [contexts]
    if len(items) > MAX_CONTEXTS:
        raise InputError(f"There are {len(items):,} contexts, and the limit is {MAX_CONTEXTS:,}. Use an index.")
    return tuple(_context(number, item) for number, item in enumerate(items, 1))


def read_cases(path: str | Path) -> Iterator[CaseLine]:
    """Streams a JSONL file, or standard input for "-". A bad line gives its error, and the reading goes on."""
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else Path(path).open("rb") as binary:
            buffered = io.BufferedReader(binary)  # type: ignore[type-var]
            encoding = json.detect_encoding(buffered.peek(4)[:4])
            # Bad bytes pass through, to fail only the line that holds them.
            text = io.TextIOWrapper(buffered, encoding, errors="surrogateescape")
            yield from _whole_file(text) or _lines(text)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeError as error:
        raise InputError(f"{path} is not text, or was cut short. Save it as UTF-8, one case a line.") from error


def _whole_file(text: TextIO) -> list[CaseLine]:
    """The cases of a file that is one JSON list or one indented object, numbered in order."""
    if not text.seekable():
        return []
    start = text.tell()
    opening = text.read(200).lstrip().partition("\n")[0].strip()
    text.seek(start)
    if opening != "{" and not opening.startswith("["):
        return []
    try:
        value = json.loads(text.read(MAX_LINE_CHARACTERS))
    except (ValueError, RecursionError):
        value = []
    text.seek(start)
    return [_case_line(number, item) for number, item in enumerate(value if isinstance(value, list) else [value], 1)]


def _lines(text: TextIO) -> Iterator[CaseLine]:
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARACTERS + 1), ""), 1):
        if len(line.rstrip("\n")) > MAX_LINE_CHARACTERS:
            while line and not line.endswith("\n"):
                line = text.readline(MAX_LINE_CHARACTERS)
            yield CaseLine(number, error=f"The line is over {MAX_LINE_CHARACTERS:,} characters long. Use an index.")
        # Files that were joined keep their byte-order marks.
        elif line := line.lstrip("\ufeff").strip():
            try:
                yield _case_line(number, json.loads(line, strict=False))
            except (ValueError, RecursionError) as error:
                cause = f"{error.msg}: column {error.colno}" if isinstance(error, json.JSONDecodeError) else "too large"
                yield CaseLine(number, error=f"The line is not valid JSON ({cause}). Write one whole case a line.")


def _case_line(number: int, record: object) -> CaseLine:
    fields = record if isinstance(record, dict) else {}
    try:
        case = parse_case(record)
    except InputError as error:
        known = _field(fields, ("id",))
        named = isinstance(known, str | int) and not isinstance(known, bool) and _is_unicode(known)
        return CaseLine(number, error=str(error), id=known if named else None, record=fields)
    return CaseLine(number, case, id=case.id, record=fields)


def _field(record: Mapping[Any, Any], names: tuple[str, ...]) -> Any:
    lowered = {str(key).lower(): value for key, value in record.items()}
    values = (fields.get(name) for fields in (record, lowered) for name in names)
    # pandas writes an empty cell as NaN.
    return next((v for v in values if v is not None and not (isinstance(v, float) and math.isnan(v))), None)


def _id(record: Mapping[Any, Any]) -> str | int | None:
    value = _field(record, ("id",))
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) < 2**53 else str(value)
    if isinstance(value, bool) or not isinstance(value, str | int | None):
        raise InputError(f'"id" must be text or a number, not {_kind(value)}.')
    return value


def _text(record: Mapping[Any, Any], names: tuple[str, ...]) -> str | None:
    value = _field(record, names)
    if not isinstance(value, str | None):
        raise InputError(f'"{names[0]}" must be text in quotes, not {_kind(value)}.')
    if value and len(value) > MAX_TEXT_CHARACTERS:
        raise InputError(f'"{names[0]}" is over {MAX_TEXT_CHARACTERS:,} characters long. Split it into several cases.')
    return value


def _context(number: int, item: object) -> Context:
    if isinstance(item, str):
        return item
    if not isinstance(item, Mapping) or not isinstance(item.get("text"), str):
        raise InputError(
            f'Context {number} must be text, or an object with its text under "text". It is {_kind(item)}.'
        )
    return dict(item)


def _is_unicode(value: object) -> bool:
    try:
        json.dumps(value, ensure_ascii=False, default=str).encode()
    except UnicodeError:
        return False
    return True


def _kind(value: object) -> str:
    kinds = {type(None): "null", bool: "true or false", int: "a number", float: "a number", str: "text"}
    return {**kinds, list: "a list", dict: "an object"}.get(type(value), f"a {type(value).__name__}")
