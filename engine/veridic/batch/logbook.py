"""Gives each report of a batch exactly one entry in the audit log, however often the batch is killed."""

import hashlib
from collections import Counter
from functools import cached_property
from pathlib import Path

from veridic.audit import entry, log
from veridic.result.report import Report
from veridic.serial import from_json, to_json


class Logbook:
    """A report is logged after it is written out, so a kill can only leave one that is not yet logged."""

    def __init__(self, path: str | None) -> None:
        self._path = Path(path) if path else None

    def add(self, report: bytes) -> None:
        if self._path:
            log.append(self._path, from_json(report, Report))

    def add_if_missing(self, report: bytes) -> None:
        """For a report of an earlier run."""
        if self._path:
            digest = hashlib.sha256(to_json(from_json(report, Report))).digest()
            self._logged[digest] -= 1
            if self._logged[digest] < 0:
                self.add(report)

    @cached_property
    def _logged(self) -> Counter[bytes]:
        if not (self._path and self._path.exists()):
            return Counter()
        with self._path.open("rb") as file:
            entries = (entry.parse(line, self._path) for line in file)
            return Counter(hashlib.sha256(logged.report).digest() for logged in entries if logged)
