"""A line of a batch's output: a report or an error, led by a mark that says what it was made from."""

import hashlib
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from veridic.batch.job import Outcome
from veridic.cases import CaseLine
from veridic.errors import InputError
from veridic.result.report import FORMAT
from veridic.serial import to_json

OPENING = b'{"batch":{"line":'


class Mark(Struct, frozen=True):
    line: int
    key: Annotated[str, Meta(pattern="^[0-9a-f]+$")]


class Written(Struct, frozen=True):
    """Just enough of a line to resume after it."""

    batch: Mark
    format: int
    error: str | None = None
    verdict: str | None = None


def mark_of(line: CaseLine, fingerprint: str) -> Mark:
    """Ids may repeat or be missing, so a case is known by all that it holds and all that it is checked with."""
    made_from = ascii((fingerprint, line.case, line.error, line.id))
    return Mark(line.number, hashlib.sha256(made_from.encode()).hexdigest()[:32])


def compose(mark: Mark, line: CaseLine, outcome: Outcome) -> bytes:
    body = outcome.report or to_json({"format": FORMAT, "id": line.id, "line": line.number, "error": outcome.error})
    return b'{"batch":%s,%s\n' % (to_json(mark), body[1:])


def report_in(text: bytes) -> bytes:
    """The line without its mark, which holds no brace of its own."""
    return b"{" + text.partition(b"},")[2].rstrip()


def parse(text: bytes) -> Written | None:
    """None for a line that is torn, or is not one of ours."""
    if not (text.startswith(OPENING) and text.endswith(b"\n")):
        return None
    try:
        written = msgspec.json.decode(text, type=Written)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
    if written.format > FORMAT:
        raise InputError("The output was written by a newer Veridic. Upgrade, or name another file.")
    return written
