"""The models of a check: fetched once, verified at each start, and shared within a process."""

import os
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from platformdirs import user_cache_path

from veridic.errors import InputError, ModelError, VeridicError
from veridic.models.catalogue import REQUIRED, Role, catalogue
from veridic.models.digest import combined_sha256
from veridic.models.folder import Condition, ModelFolder, say

if TYPE_CHECKING:
    from spacy.language import Language

    from veridic.models.embedder import Embedder
    from veridic.settings import Settings
    from veridic.verifiers.nli import NliModel

T = TypeVar("T")

NO_LLAMA = "llama-cpp-python is not installed; install Veridic with its `gguf` extra"
_OFFLINE_ADVICE = "With no network, run `veridic models export DIR` on a machine that has one, and use --models DIR."

_shared: dict[Hashable, Any] = {}
# A lock for each, so that several models can load at once.
_making: dict[Hashable, threading.Lock] = {}


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def default_threads() -> int:
    value = os.environ.get("VERIDIC_THREADS", "").strip()
    if value and not (value.isdecimal() and int(value) > 0):
        raise InputError(f"VERIDIC_THREADS is {value!r}. Set it to a whole number above 0, or unset it.")
    return int(value) if value else usable_cores()


class ModelStore:
    def __init__(
        self,
        folder: str | Path | None = None,
        threads: int | None = None,
        *,
        embedder: str | None = None,
        gguf: str | Path | None = None,
    ) -> None:
        """`embedder` and `gguf` take the place of the catalogue's models."""
        chosen = folder or os.environ.get("VERIDIC_MODELS") or user_cache_path("veridic") / "models"
        self.folder = Path(chosen).expanduser().absolute()
        self.threads = threads or default_threads()
        self.gguf_absence: str | None = None  # why `gguf_path` gave None
        self._models = ModelFolder(self.folder)
        self._embedder = None if embedder == catalogue()["embedder"].name else embedder
        self._gguf = Path(gguf) if gguf else None

    @classmethod
    def from_settings(cls, settings: "Settings") -> Self:
        return cls(settings.models, settings.threads, embedder=settings.embedder, gguf=settings.gguf)

    def language(self) -> "Language":
        from veridic.models.language import load_language

        return self._load("language", load_language)

    def embedder(self) -> "Embedder":
        if name := self._embedder:
            from veridic.models.custom_embedder import CustomEmbedder

            return cast("Embedder", _once((name, self.threads), lambda: CustomEmbedder(name, self.threads)))
        from veridic.models.embedder import Embedder

        return self._load("embedder", lambda folder: Embedder(folder, self.threads), self.threads)

    def nli(self) -> "NliModel":
        from veridic.verifiers.nli import NliModel

        return self._load("nli", lambda folder: NliModel(folder, self.threads), self.threads)

    def gguf_path(self, required: bool = False) -> Path | None:
        """The user's GGUF model, or the default one. With neither, `gguf_absence` says why."""
        if self._gguf and not self._gguf.is_file():
            raise ModelError(f"The GGUF model {self._gguf} is not a file. Check the path given as --gguf.")
        can_run = find_spec("llama_cpp") is not None
        if self._gguf and can_run:
            return self._gguf
        if self._gguf:
            raise ModelError(f"{self._gguf} cannot run: {NO_LLAMA}.")
        # There is no use in fetching a model that cannot run.
        self.gguf_absence = self._try_gguf() if can_run else self._models.given_up("gguf") or NO_LLAMA
        if self.gguf_absence is None:
            return self.path("gguf") / catalogue()["gguf"].weights
        if required:
            advice = "" if self.gguf_absence == NO_LLAMA else " Run `veridic models pull`, or give --gguf FILE."
            raise ModelError(f"A GGUF model is needed, and none can run. {self.gguf_absence.rstrip('.')}.{advice}")
        return None

    def hashes(self, roles: tuple[Role, ...] = REQUIRED) -> dict[str, str]:
        """For a manifest: the SHA-256 of each model as it was published, and as it was prepared."""
        hashes = {}
        for role in roles:
            entry = catalogue()[role]
            if role == "embedder" and self._embedder:
                hashes[self._embedder] = self.embedder().fingerprint
            else:
                hashes[entry.name] = entry.files[entry.weights]
                hashes[f"{entry.name} (prepared)"] = combined_sha256(self._ready(role).files)
        return hashes

    def path(self, role: Role) -> Path:
        """The folder of a model, verified, and fetched first if need be."""
        self._ready(role)
        return self.folder / role

    def pull(self, roles: tuple[Role, ...] = REQUIRED) -> None:
        """Fetches what is missing and mends what is damaged: these, and then the GGUF model, which alone may fail."""
        for role in roles:
            self._install(role)
        self._install_gguf()

    def export(self, target: Path) -> None:
        """Copies the models to a folder that works anywhere, with no network."""
        if target.resolve() == self.folder.resolve():
            raise ModelError(f"{target} is where the models already are. Name another folder.")
        copy = ModelFolder(target)
        absence = self._try_gguf()
        roles: tuple[Role, ...] = REQUIRED if absence else (*REQUIRED, "gguf")
        for role in roles:
            self._ready(role)
            copy.copy_from(self._models, role)
        if absence:
            copy.give_up("gguf", absence)

    def _load(self, role: Role, load: Callable[[Path], T], threads: int | None = None) -> T:
        folder = self.path(role)
        try:
            return _once((folder, threads), lambda: load(folder))
        except VeridicError:
            raise
        except Exception as error:  # the files are as they were made, so the runtime is what does not fit
            raise ModelError(f"Cannot load the model in {folder}: {error}") from error

    def _ready(self, role: Role) -> Condition:
        def verify() -> Condition:
            condition = self._models.inspect(role)
            if condition.state == "damaged":
                raise ModelError(
                    f"The model in {self.folder / role} is damaged: {condition.detail}. "
                    "Run `veridic models pull` to mend it, or copy an exported folder again."
                )
            return condition if condition.state == "ready" else self._install(role)

        return _once((self.folder, role), verify)

    def _install(self, role: Role) -> Condition:
        try:
            return self._models.install(role)
        except ModelError as error:
            condition = self._models.inspect(role)
            raise ModelError(f"{self.folder / role} is {condition.state}. {error} {_OFFLINE_ADVICE}") from error

    def _try_gguf(self) -> str | None:
        """Why the default GGUF model cannot be had. A download that failed is not tried again."""
        if self._models.inspect("gguf").state in ("ready", "damaged"):
            return None
        return self._models.given_up("gguf") or _once((self.folder, "gguf download"), self._install_gguf)

    def _install_gguf(self) -> str | None:
        try:
            self._models.install("gguf")
        except ModelError as error:
            say(f"{error} Checks run without it. `veridic models pull` tries again.")
            with suppress(OSError):
                self._models.give_up("gguf", str(error))
            return str(error)
        return None


def _once(key: Hashable, make: Callable[[], T]) -> T:
    with _making.setdefault(key, threading.Lock()):
        if key not in _shared:
            _shared[key] = make()
        return cast(T, _shared[key])
