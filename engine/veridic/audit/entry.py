"""One line of an audit log. `docs/audit.md` describes the format."""

import hashlib
import re

import msgspec
from msgspec import Raw, Struct

from veridic.errors import InputError
from veridic.result.report import AnswerVerdict

FORMAT = 1
NO_PREVIOUS = "0" * 64

# The hash covers the line's own bytes, so there is no canonical form of JSON to agree on or to get round.
_SEAL = re.compile(rb',"sha256":"([0-9a-f]{64})"\}')
_SEAL_LENGTH = len(',"sha256":""}') + 64


class Review(Struct, frozen=True, kw_only=True):
    """A person's word on a verdict. It confirms the verdict when `verdict` equals `was`."""

    entry: int  # the number of the check's entry
    claim: int | None  # counted from 1; None is the whole answer
    was: AnswerVerdict
    verdict: AnswerVerdict
    name: str
    time: str
    reason: str


class Entry(Struct, frozen=True, kw_only=True):
    format: int
    number: int
    previous: str
    time: str
    discarded_bytes: int = 0  # of an interrupted write that lay where this entry now is
    report: Raw = Raw()
    review: Review | None = None
    sha256: str


class _Versioned(Struct):
    format: int


def opening(number: int) -> bytes:
    """How the line of that entry starts."""
    return b'{"format":%d,"number":%d,' % (FORMAT, number)


def seal(number: int, fields: dict[str, object]) -> bytes:
    body = opening(number) + msgspec.json.encode(fields)[1:-1]
    return b'%s,"sha256":"%s"}' % (body, hashlib.sha256(body).hexdigest().encode())


def is_intact(line: bytes) -> bool:
    sealed = _SEAL.fullmatch(line[-_SEAL_LENGTH:])
    return sealed is not None and hashlib.sha256(line[:-_SEAL_LENGTH]).hexdigest().encode() == sealed[1]


def is_torn(tail: bytes, number: int) -> bool:
    """Whether a last line with no line end is what a writer of that entry leaves when it is killed."""
    start = opening(number)
    written = tail.rstrip(b"\0")  # after a power cut, the blocks that never reached the disk read as zeros
    return start.startswith(written[: len(start)]) and not _SEAL.fullmatch(written[-_SEAL_LENGTH:])


def parse(line: bytes, path: object) -> Entry | None:
    """None when the line is no entry at all."""
    try:
        version = msgspec.json.decode(line, type=_Versioned).format
        if version > FORMAT and is_intact(line):
            raise InputError(f"{path} has format {version}, and this Veridic reads format {FORMAT}. Upgrade Veridic.")
        return msgspec.json.decode(line, type=Entry)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
