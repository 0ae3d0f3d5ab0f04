"""Every setting, with its default. `veridic.yaml` and the flags use these names."""

from typing import Literal

from msgspec import Struct


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    sources: tuple[str, ...] = ()
    index: str | None = None
    rules: tuple[str, ...] = ()
    thresholds: dict[str, str] = {}
    as_of: str | None = None
    verifier: Literal["auto", "nli", "gguf"] = "auto"
    gguf: str | None = None
    embedder: str | None = None
    models: str | None = None
    calibration: str | None = None
    cache: str | None = None
    unverified: Literal["mark", "drop"] = "mark"
    endpoint: str | None = None
    endpoint_model: str | None = None
    log: str | None = None
    operator: str | None = None
    threads: int | None = None
