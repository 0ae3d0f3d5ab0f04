"""Which models Veridic uses, and where each comes from."""

from functools import cache
from typing import Literal, get_args

import msgspec
from msgspec import Struct

from veridic import shipped

Role = Literal["language", "embedder", "nli", "gguf"]
ROLES: tuple[Role, ...] = get_args(Role)
REQUIRED: tuple[Role, ...] = ("language", "embedder", "nli")


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    source: Literal["huggingface", "conda-forge"]
    revision: str
    licence: str
    megabytes: int
    files: dict[str, str]  # SHA-256 by name

    @property
    def weights(self) -> str:
        return next(iter(self.files))


class _Catalogue(Struct, forbid_unknown_fields=True):
    format: Literal[1]
    models: dict[Role, Entry]


@cache
def catalogue() -> dict[Role, Entry]:
    return msgspec.yaml.decode((shipped.MODELS / "catalogue.yaml").read_bytes(), type=_Catalogue).models
