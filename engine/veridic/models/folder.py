"""A folder of prepared models: one sub-folder for each role, which appears whole or not at all."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from veridic.errors import ModelError
from veridic.models.catalogue import Role, catalogue
from veridic.models.digest import file_sha256, files_of, remembered_sha256
from veridic.models.prepare import prepare, recipe

FORMAT = 1
_STAMP = "veridic-model.json"

State = Literal["ready", "missing", "outdated", "damaged"]


class Stamp(Struct, frozen=True):
    """What a prepared model was made from, and the SHA-256 of each of its files."""

    format: int
    name: str = ""
    revision: str = ""
    licence: str = ""
    recipe: str = ""
    files: dict[str, str] = {}


class Condition(Struct, frozen=True):
    state: State
    detail: str = ""
    files: dict[str, str] = {}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


class ModelFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def inspect(self, role: Role, sha256: Callable[[Path], str] = remembered_sha256) -> Condition:
        home, entry = self.path / role, catalogue()[role]
        if not home.exists():
            return Condition("missing")
        try:
            stamp = msgspec.json.decode((home / _STAMP).read_bytes(), type=Stamp)
            if stamp.format > FORMAT:
                raise ModelError(f"{home} was made by a newer Veridic. Upgrade, or name another folder with --models.")
            if (stamp.name, stamp.revision, stamp.recipe) != (entry.name, entry.revision, recipe(role)):
                return Condition("outdated", "it was prepared for another version of Veridic")
            for name, digest in stamp.files.items():
                if sha256(home / name) != digest:
                    return Condition("damaged", f"{name} does not match its SHA-256")
        except OSError as error:
            return Condition("damaged", f"cannot read {error.filename}: {error.strerror}")
        except (msgspec.DecodeError, UnicodeError):
            return Condition("damaged", f"{_STAMP} is not readable")
        return Condition("ready", files=stamp.files)

    def install(self, role: Role) -> Condition:
        """Fetches and prepares a model, unless another process does so first."""
        from veridic.models.fetch import fetch

        entry = catalogue()[role]
        # Asked before the lock too, which a read-only folder cannot give.
        if (condition := self.inspect(role, file_sha256)).state == "ready":
            return condition
        with self._locked(role) as work:
            if (condition := self.inspect(role, file_sha256)).state == "ready":
                return condition
            say(f"Fetching {entry.name} ({entry.megabytes} MB, {entry.licence}) into {self.path}")
            # Outlives a failure, so that the next try can go on with a long download.
            downloads = self.path / f".{role}.downloads"
            downloads.mkdir(exist_ok=True)
            prepared = work / role
            prepare(role, entry, fetch(entry, downloads), prepared)
            files = {name: file_sha256(path) for name, path in files_of(prepared).items()}
            stamp = Stamp(FORMAT, entry.name, entry.revision, entry.licence, recipe(role), files)
            (prepared / _STAMP).write_bytes(msgspec.json.format(msgspec.json.encode(stamp)))
            self._swap_in(role, prepared)
            shutil.rmtree(downloads)
        return Condition("ready", files=files)

    def copy_from(self, other: "ModelFolder", role: Role) -> None:
        with self._locked(role) as work:
            # Without the permissions, since the original may be read-only.
            for name, path in files_of(other.path / role).items():
                (work / role / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, work / role / name)
            if (copy := ModelFolder(work).inspect(role, file_sha256)).state != "ready":
                raise ModelError(
                    f"The copy in {self.path} is {copy.state}: {copy.detail}. Run `veridic models verify`."
                )
            self._swap_in(role, work / role)

    def given_up(self, role: Role) -> str | None:
        """Why a model could not be had, if it has been tried."""
        note = self.path / f"{role}.unavailable"
        return note.read_text(encoding="utf-8", errors="replace").strip() if note.exists() else None

    def give_up(self, role: Role, why: str) -> None:
        (self.path / f"{role}.unavailable").write_text(f"{why}\n", encoding="utf-8")

    def _swap_in(self, role: Role, prepared: Path) -> None:
        if (self.path / role).exists():
            (self.path / role).rename(prepared.with_name("replaced"))
        prepared.rename(self.path / role)
        (self.path / f"{role}.unavailable").unlink(missing_ok=True)

    @contextmanager
    def _locked(self, role: Role) -> Iterator[Path]:
        """Yields an empty working folder, on the same disk so that a rename is atomic."""
        from filelock import FileLock, Timeout

        home, work = self.path / role, self.path / f".{role}.work"
        lock = FileLock(self.path / f".{role}.lock")
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire(timeout=1)
            except Timeout:
                say(f"Waiting for another process, which is preparing {home}")
                lock.acquire()
            try:
                if home.exists() and not (home / _STAMP).exists():
                    raise ModelError(
                        f"{home} has no {_STAMP}, so it may be your own. Move or delete it, and try again."
                    )
                shutil.rmtree(work, ignore_errors=True)
                work.mkdir()
                yield work
            finally:
                shutil.rmtree(work, ignore_errors=True)
                lock.release()
        except OSError as error:
            raise ModelError(f"Cannot write {catalogue()[role].name} to {self.path}: {error.strerror}.") from error
