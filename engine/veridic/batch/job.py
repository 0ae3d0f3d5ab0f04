"""What a batch asks of a worker, and how the worker does it."""

import hashlib
import threading
from contextlib import chdir, nullcontext
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from veridic import shipped
from veridic.cases import Case, check_case
from veridic.documents.files import INDEX_FILE, find_files, sidecars, source_name
from veridic.errors import InputError, VeridicError, unexpected
from veridic.models.digest import files_of, remembered_sha256
from veridic.outputs import is_report
from veridic.serial import from_json, to_json
from veridic.settings import Settings

if TYPE_CHECKING:
    from veridic.checker import Checker

# A Dask worker runs tasks on several threads, which share one checker and one working folder.
_working = threading.Lock()


class Job(Struct, frozen=True):
    settings: bytes  # as JSON, so that a job can be a key
    folder: str  # that the paths in the settings are relative to
    fingerprint: str
    run: str  # tells one run's checker from the next, in a worker that outlives both


class Outcome(Struct, frozen=True):
    report: bytes = b""
    error: str | None = None


def work(job: Job, case: Case) -> Outcome:
    """Raises only when no case can be checked. A failure of this case alone is its outcome."""
    elsewhere = Path(job.folder).is_dir() and Path(job.folder) != Path.cwd()
    with _working, chdir(job.folder) if elsewhere else nullcontext():
        checker = _checker(job)
        try:
            return Outcome(to_json(check_case(checker, case)))
        except VeridicError as error:
            return Outcome(error=str(error))
        except Exception as error:
            return Outcome(error=unexpected(error))


@lru_cache(maxsize=1)
def _checker(job: Job) -> "Checker":
    from veridic.checker import Checker

    checker = Checker(from_json(job.settings, Settings))
    if fingerprint(checker) != job.fingerprint:
        raise InputError(
            "A worker sees other sources, rules, models or code than this batch started with. "
            "Give every worker the same Veridic, and the same files at the same paths, then run the batch again."
        )
    checker.warm_up()
    return checker


def fingerprint(checker: "Checker") -> str:
    """Of everything, besides the case, that a report depends on. It loads no model."""
    settings = checker.settings
    parts = [
        # These say where and how fast the work is done. What `exclude` does is in the sources.
        msgspec.structs.replace(settings, threads=None, cache=None, models=None, log=None, exclude=()),
        checker.rulebook.snapshot,
        _sources(settings),
        settings.index and _sha256(Path(settings.index) / INDEX_FILE),
        checker.equipment.hashes,
        _own_files(),
    ]
    return hashlib.sha256(to_json(parts)).hexdigest()


@cache
def _own_files() -> list[str]:
    """The version does not change with each commit of a checkout."""
    code = sorted(Path(shipped.__file__).parent.rglob("*.py"))
    return [_sha256(file) for file in (*code, *files_of(shipped.MODELS).values())]


def _sources(settings: Settings) -> dict[str, str]:
    sources, _ = find_files(settings.sources, settings.exclude)
    return {
        source_name(file): _sha256(file)
        for source in sources
        for file in (source, *sidecars(source))
        if file.is_file() and not is_report(file)
    }


def _sha256(path: Path) -> str:
    try:
        return remembered_sha256(path)
    except OSError:  # the check says what is wrong with the file
        return "unreadable"
