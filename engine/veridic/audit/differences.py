"""Where two JSON values differ."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

_LONGEST_SHOWN = 160


class Difference(Struct, frozen=True):
    path: str  # a place in the report's JSON, such as claims[1].verdict
    message: str

    @property
    def place(self) -> str:
        """JSON counts from 0, and a rendered report from 1."""
        claim = re.match(r"claims\[(\d+)\]", self.path)
        return f"claim {int(claim[1]) + 1}, at {self.path}" if claim else self.path


def differences(stored: Any, replayed: Any, path: str) -> Iterator[Difference]:
    if isinstance(stored, dict) and isinstance(replayed, dict):
        for key in stored | replayed:
            yield from differences(stored.get(key), replayed.get(key), f"{path}.{key}")
    elif isinstance(stored, list) and isinstance(replayed, list):
        if len(stored) == len(replayed):
            for index, (old, new) in enumerate(zip(stored, replayed, strict=True)):
                yield from differences(old, new, f"{path}[{index}]")
        else:
            index = _common_length(stored, replayed)
            yield Difference(f"{path}[{index}]", f"the report lists {len(stored)}, and the replay {len(replayed)}")
    elif not _same(stored, replayed):
        old, new = shown_apart(stored, replayed)
        yield Difference(path, f"the report has {old}, and the replay gives {new}")


def shown_apart(one: Any, other: Any) -> tuple[str, str]:
    """Long texts are shown from just before the point where they part."""
    texts = [json.dumps(value, ensure_ascii=False) for value in (one, other)]
    start = max(0, _common_length(*texts) - 40) if max(map(len, texts)) > _LONGEST_SHOWN else 0
    end = start + _LONGEST_SHOWN
    first, second = (("…" if start else "") + text[start:end] + ("…" if text[end:] else "") for text in texts)
    return first, second


def _same(one: Any, other: Any) -> bool:
    # A logarithm's last digit may differ between machines.
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, abs_tol=1e-12)
    return bool(one == other)


def _common_length(one: Any, other: Any) -> int:
    parted = (index for index, (left, right) in enumerate(zip(one, other, strict=False)) if left != right)
    return next(parted, min(len(one), len(other)))
