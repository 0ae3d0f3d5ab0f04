"""Writing results without losing anything that is already on disk."""

import os
import re
import shutil
import uuid
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from veridic.errors import InputError
from veridic.settings import Settings, find_file

_PDF_TAIL = 1 << 20
_LOG_START = rb'\{"format":\d+,"number":'
_REPORT_STARTS = (
    _LOG_START,
    rb'\{\s*"format":\s*\d+,\s*"id":[^\n]{0,999}?,\s*"question":',
    rb'\{"batch":\{"line":',
    rb'\{"payload":"',  # a signed envelope
    rb"# Verification report[^\n]*\n\n\*\*(?:SUPPORTED|CORRECTED|REJECTED|INSUFFICIENT|NO.{1,2}CLAIMS)",
    rb"# Batch summary\n",
    rb'\xef\xbb\xbf"case","case_verdict"',
    rb"(?s:<!doctype html>.{0,2000}? \xc2\xb7 Veridic</title>)",
)


def write_atomically(path: Path, data: bytes) -> None:
    """The file holds either all of `data` or what it held before."""
    if path.exists() and not path.is_file():  # a pipe or a device, which cannot be replaced
        path.write_bytes(data)
        return
    target = path.resolve()
    draft = target.with_name(f".veridic-{uuid.uuid4().hex}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        if draft.exists():
            draft.unlink()


def same_file(one: str | Path, other: str | Path) -> bool:
    first, second = Path(one), Path(other)
    return first.samefile(second) if first.exists() and second.exists() else first.resolve() == second.resolve()


def refuse_to_overwrite(output: Path, inputs: Iterable[str | Path | None]) -> None:
    """Raises if `output` is an audit log, one of the inputs, or a file that is already in one of the input folders."""
    if re.match(_LOG_START, _start(output)):
        raise InputError(f"The output {output} is an audit log, and would be lost. To add to it, give it as --log.")
    for path in filter(None, inputs):
        if same_file(output, path):
            raise InputError(f"The output {output} is also an input, and would be lost. Name another file.")
        inside = output.is_file() and Path(path).resolve() in output.resolve().parents
        if inside and output.stat().st_size and not is_report(output):
            raise InputError(f"The output {output} would replace a file in the input {path}. Name another file.")


def inputs_of(settings: Settings) -> list[str | Path | None]:
    single = (settings.index, settings.gguf, settings.models, settings.calibration, settings.log, find_file())
    return [*settings.sources, *settings.rules, *single]


def is_report(path: Path) -> bool:
    """Whether Veridic wrote the file as a report, a summary or a log, in any format but plain text."""
    start = _start(path)
    if start.startswith(b"%PDF"):
        with path.open("rb") as file:
            file.seek(max(0, path.stat().st_size - _PDF_TAIL))
            return b"/Creator (Veridic)" in file.read()
    return any(re.match(pattern, start) for pattern in _REPORT_STARTS)


def _start(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():  # opening a pipe would wait for its writer
            with path.open("rb") as file:
                return file.read(4096)
    return b""
