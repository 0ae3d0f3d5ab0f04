"""Finds checks in a log, and adds a person's review of one."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import msgspec

from veridic.audit import chain, log
from veridic.audit.entry import Entry, Review
from veridic.errors import InputError
from veridic.result.load import parse_result
from veridic.result.report import AnswerVerdict, Report
from veridic.serial import to_json


class LoggedReports:
    """What a sound log says of each report, whatever file the report was read from."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._numbers: defaultdict[bytes, list[int]] = defaultdict(list)
        self._reviews: defaultdict[int, list[Review]] = defaultdict(list)
        for entry in chain.entries(path):
            if entry.review:
                self._reviews[entry.review.entry].append(entry.review)
            elif report := report_of(entry, path):
                self._numbers[_digest(report)].append(entry.number)

    def numbers(self, report: Report) -> list[int]:
        return self._numbers.get(_digest(report), [])

    def reviews(self, report: Report) -> list[Review]:
        numbers = self.numbers(report)
        if not numbers:
            # Showing it with no reviews would let an edit hide them.
            raise InputError(not_logged(report, self._path))
        return [review for number in numbers for review in self._reviews[number]]


def not_logged(report: Report, path: Path) -> str:
    named = "The report" if report.id is None else f"The report of the case {report.id!r}"
    return f"{named} is not in {path}. It was changed after it was logged, or it was never logged there."


def report_of(entry: Entry, path: Path) -> Report | None:
    result = parse_result(bytes(entry.report), f"{path}, entry {entry.number}") if len(entry.report) else None
    return result if isinstance(result, Report) else None


def find_check(path: Path, number: int | None = None, case: str | None = None) -> tuple[int, Report]:
    """The one check with that entry number or case id. With neither, the log must hold just one."""
    found = list(islice(_matches(path, number, case), 2))
    if len(found) != 1:
        fault = "holds no such check" if not found else "holds several such checks, so choose one with --entry"
        raise InputError(f"{path} {fault}. See them with: veridic audit list {path}")
    return found[0]


def add_review(
    path: Path, number: int, *, claim: int | None, verdict: AnswerVerdict | None, name: str, reason: str
) -> Review:
    """Confirms the verdict when `verdict` is None. A `claim` of None reviews the whole answer."""
    if not name.strip() or not reason.strip():
        raise InputError("A review needs the reviewer's name and a reason.")
    _, report = find_check(path, number)
    if claim is not None and not 1 <= claim <= len(report.claims):
        raise InputError(f"Entry {number} has no claim {claim}: it has {len(report.claims)}, counted from 1.")
    was = report.verdict if claim is None else report.claims[claim - 1].verdict
    review = Review(
        entry=number, claim=claim, was=was, verdict=verdict or was, name=name, time=log.now(), reason=reason
    )
    log.append_review(path, review)
    return review


def _matches(path: Path, number: int | None, case: str | None) -> Iterator[tuple[int, Report]]:
    for entry in chain.entries(path):
        report = report_of(entry, path) if number in (None, entry.number) else None
        if report and case in (None, str(report.id)):
            yield entry.number, report


def _digest(report: Report) -> bytes:
    return hashlib.sha256(msgspec.json.encode(msgspec.json.decode(to_json(report)), order="sorted")).digest()
