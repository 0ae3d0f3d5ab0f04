"""Whether a report's record agrees with its answer and its manifest."""

import re
from collections.abc import Iterator
from hashlib import sha256
from itertools import zip_longest

from veridic.audit.differences import Difference, shown_apart
from veridic.claims.claim import Claim
from veridic.result.report import Report

# Markdown reads these as other characters.
_ESCAPE = re.compile(r"&#?\w+;|\\\W|\x00")
_LONGEST_ESCAPE = 40


def inconsistencies(report: Report) -> Iterator[Difference]:
    yield from _claims(report)
    yield from _rules(report)
    yield from _sources(report)


def _claims(report: Report) -> Iterator[Difference]:
    for index, claim in enumerate(report.record.claims):
        if not is_copied_from(claim, report.answer):
            now, then = shown_apart(report.answer[slice(*claim.span)], claim.text)
            yield Difference("answer", f"it reads {now} where record.claims[{index}] has {then}")
            return  # the claims after an insertion are all out of step


def is_copied_from(claim: Claim, answer: str) -> bool:
    """But for a capital, a space for a line break, and what an escape stands for."""
    for piece in claim.pieces:
        ours = claim.text[piece.start : piece.start + piece.length]
        theirs = answer[piece.origin : piece.origin + piece.length]
        for origin, (one, other) in enumerate(zip_longest(ours, theirs, fillvalue=""), piece.origin):
            if one.lower() != other.lower() and not one.isspace() and not _is_in_escape(answer, origin):
                return False
    return True


def _is_in_escape(answer: str, position: int) -> bool:
    nearby = _ESCAPE.finditer(answer, max(0, position - _LONGEST_ESCAPE), position + _LONGEST_ESCAPE)
    return any(escape.start() <= position < escape.end() for escape in nearby)


def _rules(report: Report) -> Iterator[Difference]:
    snapshot, manifest = report.record.rules, report.manifest
    for index, file in enumerate(snapshot.files):
        if not file.omitted and sha256(file.text.encode()).hexdigest() != (file.text_sha256 or file.sha256):
            yield Difference(f"record.rules.files[{index}]", f"the text of {file.name} does not match its SHA-256")
    recorded = {file.name: file.sha256 for file in snapshot.files}
    for name in recorded | manifest.rules:
        if recorded.get(name) != manifest.rules.get(name):
            yield Difference("manifest.rules", f"its entry for {name} is not that of the recorded rules")
    if manifest.overrides != snapshot.overrides:
        yield Difference("manifest.overrides", "they are not those of the recorded rules")


def _sources(report: Report) -> Iterator[Difference]:
    listed = set(report.manifest.sources.values())
    sources = (excerpt.source for each in report.record.observations.values() for excerpt in each.evidence)
    for name in dict.fromkeys(source.file or source.name for source in sources if source.sha256 not in listed):
        yield Difference("manifest.sources", f"it lacks the version of {name} that the record quotes")
