"""Remembers model outputs, so that nothing is read twice: in the process, and on disk when the user asks."""

import hashlib
import sqlite3
from collections import OrderedDict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np

from veridic.errors import InputError
from veridic.evidence.vectors import Embeds, Vectors

T = TypeVar("T")

_FILE = "outputs-v1.sqlite"
_KEPT = 20_000  # at most 35 MB


class Memory:
    """Holds hashes of the inputs, never their text."""

    def __init__(self, folder: str | None = None) -> None:
        self._recent: OrderedDict[bytes, bytes] = OrderedDict()
        self._path = Path(folder) / _FILE if folder else None
        self._disk: sqlite3.Connection | None = None

    def recall(self, model: str, inputs: Sequence[T], compute: Callable[[list[T]], Sequence[object]]) -> list[Vectors]:
        """The output for each input. `compute` gets those that are new, and gives numbers for each."""
        keys = [hashlib.sha256(ascii((model, each)).encode()).digest() for each in inputs]
        try:
            new = {key: each for key, each in zip(keys, inputs, strict=True) if not self._load(key)}
            if new:
                outputs = (np.asarray(output, dtype=np.float32).tobytes() for output in compute(list(new.values())))
                self._store(dict(zip(new, outputs, strict=True)))
        except sqlite3.Error as error:
            raise InputError(
                f"The cache {self._path} cannot be used ({error}). Delete it, or leave out --cache."
            ) from error
        found = [np.frombuffer(self._recent[key], dtype=np.float32) for key in keys]
        while len(self._recent) > _KEPT:
            self._recent.popitem(last=False)
        return found

    def _load(self, key: bytes) -> bool:
        if key in self._recent:
            self._recent.move_to_end(key)
        elif self._path and (
            row := self._open().execute("SELECT output FROM outputs WHERE key = ?", (key,)).fetchone()
        ):
            self._recent[key] = row[0]
        return key in self._recent

    def _store(self, outputs: dict[bytes, bytes]) -> None:
        self._recent.update(outputs)
        if self._path:
            with self._open() as disk:
                disk.executemany("INSERT OR REPLACE INTO outputs VALUES (?, ?)", outputs.items())

    def _open(self) -> sqlite3.Connection:
        assert self._path
        if self._disk is None:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._disk = sqlite3.connect(self._path, timeout=60, check_same_thread=False)
            self._disk.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                "CREATE TABLE IF NOT EXISTS outputs (key BLOB PRIMARY KEY, output BLOB NOT NULL)"
            )
        return self._disk


class RememberingEmbedder:
    def __init__(self, embedder: Embeds, memory: Memory) -> None:
        self._embedder, self._memory = embedder, memory
        self.fingerprint, self.dimensions = embedder.fingerprint, embedder.dimensions

    def embed(self, texts: Sequence[str]) -> Vectors:
        vectors = self._memory.recall(self.fingerprint, texts, lambda new: list(self._embedder.embed(new)))
        return np.array(vectors, dtype=np.float32).reshape(len(texts), self.dimensions)
