"""Decides whether a log or a signed file is what it was."""

from pathlib import Path

import msgspec
from msgspec import Struct

from veridic.audit import chain, entry, log, signing
from veridic.audit.chain import Head
from veridic.audit.review import LoggedReports, not_logged
from veridic.audit.signing import Envelope
from veridic.errors import InputError
from veridic.render.text import counted
from veridic.result.load import read_results
from veridic.result.report import Report


class Outcome(Struct, frozen=True):
    problems: list[str]
    assurances: list[str] = []  # what holds, and how far, when there is no problem
    payload: bytes = b""


def head_of(path: Path) -> Head:
    sound = chain.sound(path)
    return Head(entries=len(sound.links), sha256=sound.last_hash, time=log.now())


def verify_log(path: Path, head_path: Path | None, key_path: Path | None, report_path: Path | None) -> Outcome:
    if key_path and not head_path:
        raise InputError("A log is signed through its head. Name the signed head with --head.")
    found = chain.verify(path)
    problems = list(found.problems)
    count = len(found.links)
    assurances = [f"{path}: the chain of {count:,} {'entry' if count == 1 else 'entries'} is intact."]
    if found.torn_bytes:
        assurances.append(
            f"After entry {count} come {counted(found.torn_bytes, 'byte')} of an unfinished entry, as a write leaves "
            "when it is interrupted. The next write discards them and records that."
        )
    if head_path is None:
        assurances.append("With no head, a cut tail or a log rewritten whole would not show. See: veridic audit head")
    elif (head := _read_head(head_path, key_path)) is None:
        problems.append(_bad_signature(head_path, key_path))
    else:
        problems += found.against(head)
        kind = "signed" if key_path else "unsigned"
        later = f", and not the {count - head.entries:,} after it" if count > head.entries else ""
        assurances.append(f"The {kind} head of {head.time} covers it up to entry {head.entries:,}{later}.")
    if report_path and not problems:
        logged = LoggedReports(path)
        reports = (result for result in read_results(report_path) if isinstance(result, Report))
        problems += [not_logged(report, path) for report in reports if not logged.numbers(report)]
        assurances.append(f"Every report of {report_path} is in the log, unchanged.")
    return Outcome(problems, assurances)


def verify_envelope(path: Path, envelope: Envelope, key_path: Path | None, report_path: Path | None) -> Outcome:
    payload = _open(path, envelope, key_path)
    if payload is None:
        return Outcome([_bad_signature(path, key_path)])
    held = {signing.REPORT_TYPE: "report", signing.HEAD_TYPE: "log's head"}.get(envelope.payload_type)
    if held is None:
        raise InputError(f"{path} holds neither a report nor a log's head, but {envelope.payload_type!r}.")
    assurances = [f"{path}: this {held} was signed by {key_path}, and is unchanged since."]
    if report_path:
        if report_path.read_bytes() != payload:
            return Outcome([f"{report_path} is not the file that {path} signs. Get that one with --output."])
        assurances.append(f"{report_path} is the file that was signed, byte for byte.")
    return Outcome([], assurances, payload)


def _open(path: Path, envelope: Envelope, key_path: Path | None) -> bytes | None:
    if key_path is None:
        raise InputError(f"{path} is signed. Name the signer's public key with --key.")
    return signing.open_envelope(envelope, signing.load_public_key(key_path))


def _read_head(path: Path, key_path: Path | None) -> Head | None:
    """None when a key is named and did not sign it as a head."""
    stored = path.read_bytes()
    envelope = signing.parse_envelope(stored)
    data = _open(path, envelope, key_path) if envelope else stored
    if data is None or (key_path and not envelope):
        return None
    if envelope and envelope.payload_type != signing.HEAD_TYPE:
        raise InputError(f"{path} is signed, but is not a log's head. Make one with: veridic audit head LOG")
    try:
        head = msgspec.json.decode(data, type=Head)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise InputError(f"{path} is not a log's head. Make one with: veridic audit head LOG") from error
    if head.format > entry.FORMAT:
        raise InputError(f"{path} has format {head.format}, and this Veridic reads {entry.FORMAT}. Upgrade Veridic.")
    return head


def _bad_signature(path: Path, key_path: Path | None) -> str:
    return f"{path} has no valid signature by {key_path}. It was changed after signing, or that key did not sign it."
