"""What a labelled case expects of its report."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct

from veridic.cases import CaseLine, read_cases
from veridic.errors import InputError

# The verdicts that are right for each label.
LABELS = {
    "supported": ("SUPPORTED",),
    "contradicted": ("CORRECTED", "REJECTED"),
    "unverifiable": ("INSUFFICIENT",),
    "unsupported": ("CORRECTED", "REJECTED", "INSUFFICIENT"),
    "no_claims": ("NO_CLAIMS",),
}
_FAULTS_SHOWN = 5


class Expectation(Struct, frozen=True):
    label: str
    group: str = ""
    final_has: tuple[str, ...] = ()
    final_lacks: tuple[str, ...] = ()
    page: int | None = None


class LabelledCase(Struct, frozen=True):
    line: CaseLine
    expects: Expectation

    @property
    def name(self) -> str:
        return f"line {self.line.number}" if self.line.id is None else str(self.line.id)


def read_labelled(path: str | Path) -> list[LabelledCase]:
    """Reads the whole file first, so that a wrong label is found before any case has been checked."""
    cases, faults = [], []
    for line in read_cases(path):
        try:
            if line.error and not line.record:
                raise InputError(line.error)
            cases.append(LabelledCase(line, parse_expectation(line.record)))
        except InputError as error:
            faults.append(f"Line {line.number}: {error}")
    if faults:
        more = [f"And {len(faults) - _FAULTS_SHOWN:,} more lines."] if len(faults) > _FAULTS_SHOWN else []
        raise InputError("\n".join([f"{path} cannot be scored.", *faults[:_FAULTS_SHOWN], *more]))
    if not cases:
        raise InputError(f'{path} holds no case. Write one a line, such as {{"answer": "...", "label": "supported"}}.')
    return cases


def parse_expectation(record: Mapping[str, Any]) -> Expectation:
    # pandas writes an empty cell as NaN, the one value that differs from itself.
    fields = {key.lower(): value for key, value in record.items() if value not in (None, "") and value == value}
    if "label" not in fields:
        raise InputError(f'The case has no "label". Give it one of {", ".join(LABELS)}.')
    label = str(fields["label"]).strip().lower().replace(" ", "_").replace("-", "_")
    if label not in LABELS:
        raise InputError(f"The label {_shown(fields['label'])} is unknown. Use one of {', '.join(LABELS)}.")
    has, lacks = _texts(fields, "final_has"), _texts(fields, "final_lacks")
    return Expectation(label, str(fields.get("group", "")), has, lacks, _page(fields.get("page")))


def _texts(fields: Mapping[str, Any], key: str) -> tuple[str, ...]:
    value = fields.get(key, [])
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in items):
        raise InputError(f'"{key}" must be a list of texts in quotes, such as ["1971"], not {_shown(value)}.')
    return tuple(items)


def _page(value: object) -> int | None:
    if value is None:
        return None
    digits = str(value).strip().removesuffix(".0")
    if not digits.isdecimal() or len(digits) > 9 or not int(digits):
        raise InputError(f'"page" must be one page number, counted from 1, not {_shown(value)}.')
    return int(digits)


def _shown(value: object) -> str:
    return json.dumps(value)[:60]
