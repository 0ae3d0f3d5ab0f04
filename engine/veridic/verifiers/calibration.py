"""The file that `veridic calibrate` writes: the confidence, refitted to the user's own cases."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from veridic.errors import InputError
from veridic.verifiers.probabilities import Triple, contradicted_if_not, logit, sigmoid, split

FORMAT = 1
_HEADER = """\
# Made by `veridic calibrate`. Use it with --calibration, or as `calibration:` in veridic.yaml.
# A curve gives the log-odds of support: `offset`, plus `first` and `second` times each verifier's own log-odds.
# `measured` is a record of the cross-validation, and changes nothing.
"""

Weight = Annotated[float, Meta(ge=-1000, le=1000)]


class Curve(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The log-odds of support: `offset`, plus each weight times that verifier's own log-odds."""

    offset: Weight
    first: Weight
    second: Weight = 0.0

    def apply(self, first: Triple, second: Triple | None = None) -> Triple:
        odds = self.offset + self.first * logit(first[0]) + (self.second * logit(second[0]) if second else 0)
        return split(sigmoid(odds), contradicted_if_not(second or first))


class Calibration(Struct, frozen=True, forbid_unknown_fields=True):
    format: int
    verifier: Literal["nli", "gguf"]  # which read each claim first
    support_threshold: Annotated[float, Meta(gt=0, le=1)]
    curve: Curve
    with_second_opinion: Curve | None = None
    gguf_sha256: str | None = None
    measured: dict[str, float] = {}

    def check_fits(self, verifier: str, gguf_sha256: str | None, path: str) -> None:
        if verifier != self.verifier or (self.gguf_sha256 and gguf_sha256 not in (None, self.gguf_sha256)):
            raise InputError(
                f"{path} was fitted to other verifiers than these. "
                "Use the --verifier and --gguf that it was made with, or run `veridic calibrate` again."
            )


def load_calibration(path: str) -> Calibration:
    try:
        fields = msgspec.yaml.decode(Path(path).read_bytes(), type=dict)
        if fields.get("format", FORMAT) != FORMAT:
            raise InputError(
                f"{path} has format {fields.get('format')!r}, and this Veridic reads {FORMAT}. Upgrade Veridic."
            )
        return msgspec.convert(fields, Calibration)
    except OSError as error:
        raise InputError(f"Cannot read the calibration {path}: {error.strerror}.") from error
    except msgspec.DecodeError as error:
        raise InputError(f"{path} is not a calibration file ({error}). Make one with `veridic calibrate`.") from error


def write_calibration(calibration: Calibration) -> bytes:
    return _HEADER.encode() + msgspec.yaml.encode(calibration)
