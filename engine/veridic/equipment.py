"""The models and corpora behind a checker. Each is loaded when first needed, and shared between its variants."""

import threading
from collections import OrderedDict
from functools import cached_property
from pathlib import Path

from veridic.evidence.corpus import Corpus
from veridic.facts.analyse import Analyser
from veridic.models.digest import file_sha256, remembered_sha256
from veridic.models.store import ModelStore
from veridic.observe.observer import Instruments
from veridic.settings import Settings
from veridic.verifiers import confidence
from veridic.verifiers.calibration import Calibration
from veridic.verifiers.memory import Memory, RememberingEmbedder
from veridic.verifiers.readers import gguf_reader, nli_reader

_CORPORA_KEPT = 4


class Equipment:
    def __init__(self, settings: Settings, calibration: Calibration | None) -> None:
        self._settings, self._calibration = settings, calibration
        self._memory = Memory(settings.cache)
        self._corpora: OrderedDict[object, Corpus] = OrderedDict()
        self.store = ModelStore.from_settings(settings)
        self.lock = threading.RLock()

    @cached_property
    def analyser(self) -> Analyser:
        return Analyser(self.store.language())

    @cached_property
    def embedder(self) -> RememberingEmbedder:
        return RememberingEmbedder(self.store.embedder(), self._memory)

    @cached_property
    def gguf(self) -> Path | None:
        verifier = self._settings.verifier
        return None if verifier == "nli" else self.store.gguf_path(required=verifier == "gguf")

    @cached_property
    def gguf_sha256(self) -> str | None:
        if self.gguf is None:
            return None
        return (
            remembered_sha256(self.gguf) if self._settings.gguf else next(iter(self.store.hashes(("gguf",)).values()))
        )

    @cached_property
    def instruments(self) -> Instruments:
        gguf = self.gguf and gguf_reader(self.gguf, self.store.threads, self._memory)
        if gguf and self._settings.gguf:
            gguf.fingerprint()  # A model that the user named must prove usable, even if no claim needs it.
        alone = gguf if self._settings.verifier == "gguf" else None
        reader = alone or nli_reader(self.store.nli(), self._memory)
        if self._calibration:
            self._calibration.check_fits(reader.name, self.gguf_sha256, str(self._settings.calibration))
        return Instruments(self.analyser, self.embedder, reader, None if alone else gguf or None, self._calibration)

    @cached_property
    def absent(self) -> dict[str, str]:
        """Why a verifier cannot run."""
        verifier = self._settings.verifier
        if verifier != "auto":
            return {"gguf" if verifier == "nli" else "nli": f"left out by --verifier {verifier}"}
        return {} if self.gguf else {"gguf": str(self.store.gguf_absence)}

    @cached_property
    def hashes(self) -> dict[str, str]:
        if self._settings.verifier == "gguf":
            hashes = self.store.hashes(("language", "embedder"))
        else:
            hashes = self.store.hashes() | {confidence.PATH.name: file_sha256(confidence.PATH)}
        if self.gguf and self.gguf_sha256:
            hashes[self.gguf.name] = self.gguf_sha256
        if self._settings.calibration:
            hashes[self._settings.calibration] = file_sha256(Path(self._settings.calibration))
        return hashes

    def corpus(self, settings: Settings) -> Corpus:
        key = settings.sources, settings.index
        if key not in self._corpora:
            exclude = [*settings.exclude, self._settings.log, self._settings.cache, self._settings.calibration]
            self._corpora[key] = Corpus.open(settings.sources, settings.index, embedder=self.embedder, exclude=exclude)
        self._corpora.move_to_end(key)
        if len(self._corpora) > _CORPORA_KEPT:
            self._corpora.popitem(last=False)
        return self._corpora[key]
