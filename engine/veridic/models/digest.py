"""The SHA-256 of a model's file, without reading a gigabyte at every start."""

import hashlib
import time
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

# Reading a smaller file costs less than looking it up.
_WORTH_REMEMBERING = 1 << 20
# Some file systems keep time in steps this long, so a second write within one would go unseen.
_CLOCK_STEP_SECONDS = 2


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def remembered_sha256(path: Path) -> str:
    """Reads the file only if it has been written, moved or replaced since its hash was last taken."""
    status = path.stat()
    if status.st_size < _WORTH_REMEMBERING:
        return file_sha256(path)
    # Every write moves the change time, which no program can set back.
    state = f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    # Kept apart from the file, whose folder may be read-only.
    note = user_cache_path("veridic") / "hashes" / hashlib.sha256(bytes(path.resolve())).hexdigest()[:32]
    with suppress(OSError, ValueError):
        digest, noted_state = note.read_text(encoding="ascii").split(" ", 1)
        if noted_state == state:
            return digest
    settled = time.time() - status.st_ctime > _CLOCK_STEP_SECONDS
    digest = file_sha256(path)
    if settled:
        with suppress(OSError):
            note.parent.mkdir(parents=True, exist_ok=True)
            note.write_text(f"{digest} {state}", encoding="ascii")
    return digest


def combined_sha256(digests: dict[str, str]) -> str:
    """One hash for several files: that of their `sha256sum` listing, sorted by name."""
    listing = "".join(f"{digest}  {name}\n" for name, digest in sorted(digests.items()))
    return hashlib.sha256(listing.encode()).hexdigest()


def files_of(folder: Path) -> dict[str, Path]:
    return {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}
