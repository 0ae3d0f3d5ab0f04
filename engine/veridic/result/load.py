"""Reads saved reports: one JSON report, a JSONL batch, or the checks of an audit log."""

import json
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from veridic.audit.entry import is_torn
from veridic.errors import InputError
from veridic.result.report import FORMAT, Report
from veridic.serial import from_json


class FailedCase(Struct, frozen=True):
    """The line that a batch holds for a case that got no report."""

    error: str
    id: str | int | None = None
    line: int | None = None


class _Outline(Struct):
    """Just enough of a JSON object to tell what it is."""

    format: int | None = None
    error: str | None = None
    previous: str | None = None  # of a log entry, as is `report`
    report: Raw = Raw()
    payload: Raw = Raw()


def load_reports(path: str | Path) -> list[Report]:
    """Every report of the file, and at least one. A batch's error lines are left out."""
    reports = [item for item in read_results(path) if isinstance(item, Report)]
    if not reports:
        raise InputError(f"{path} holds only errors: none of its cases got a report.")
    return reports


def read_results(path: str | Path) -> Iterator[Report | FailedCase]:
    """The file's reports and error lines in order, with only one in memory at a time."""
    empty = True
    for where, text in _json_texts(Path(path)):
        result = parse_result(text, where)
        if result is not None:
            empty = False
            yield result
    if empty:
        raise InputError(f"{path} holds no report. Save one with: veridic check ANSWER --format json --output FILE")


def parse_result(text: str | bytes, where: str) -> Report | FailedCase | None:
    """None for a log entry that holds no report."""
    try:
        outline = msgspec.json.decode(text, type=_Outline)
        if outline.format is not None and outline.format > FORMAT:
            raise InputError(
                f"{where} has format {outline.format}, and this Veridic reads format {FORMAT}. Upgrade Veridic."
            )
        if outline.error is not None:
            return from_json(text, FailedCase)
        if outline.previous is not None:
            return parse_result(bytes(outline.report), where) if len(outline.report) else None
        if len(outline.payload):
            raise InputError(
                f"{where} is a signed envelope. Open it with: veridic audit verify FILE --key KEY --output REPORT.json"
            )
        if outline.format != FORMAT:
            raise InputError(f"{where} is not a Veridic report. Save one with: veridic check ANSWER --format json")
        return from_json(text, Report)
    except msgspec.ValidationError as error:
        raise InputError(f"{where} is not a valid report: {error}.") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"{where} is not a JSON report, or was cut short: {error}.") from error


def _json_texts(path: Path) -> Iterator[tuple[str, str]]:
    try:
        with path.open("rb") as file:
            encoding = json.detect_encoding(file.read(4))
        # A log may end in the middle of a character, and bad bytes elsewhere fail as the JSON is decoded.
        with path.open(encoding=encoding, errors="surrogateescape") as file:
            lines = ((number, line) for number, line in enumerate(file, 1) if line.strip())
            for position, (number, line) in enumerate(lines):
                if position == 0 and line.strip() == "{":  # indented JSON, so the file is one value
                    yield str(path), line + file.read()
                # What a killed writer leaves at the end of a log is no entry.
                elif line.endswith("\n") or not is_torn(line.encode(errors="replace"), number):
                    yield (f"{path}, line {number}" if number > 1 else str(path)), line
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeError as error:
        raise InputError(f"{path} is not a JSON report. Save one with: veridic check ANSWER --format json") from error
