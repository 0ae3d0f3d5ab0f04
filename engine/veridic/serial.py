"""JSON for our structs. Exact numbers travel as text, such as "1/3"."""

from fractions import Fraction
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")


def _encode_extra(value: Any) -> Any:
    if isinstance(value, Fraction):
        return str(value)
    raise NotImplementedError(type(value))


def _decode_extra(kind: type, value: Any) -> Any:
    if kind is not Fraction:
        raise NotImplementedError(kind)
    # Fraction would also take "1e999999999", and never finish.
    numerator, _, denominator = str(value).partition("/")
    if int(denominator or 1) == 0:
        raise ValueError(f"{value!r} is not a number")
    return Fraction(int(numerator), int(denominator or 1))


def to_json(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=_encode_extra)


def from_json(data: bytes | str, kind: type[T]) -> T:
    """Raises msgspec.DecodeError, which the caller turns into a message about its own input."""
    return msgspec.json.decode(data, type=kind, dec_hook=_decode_extra)


def json_schema(kind: type) -> dict[str, Any]:
    return msgspec.json.schema(kind, schema_hook=lambda _: {"type": "string", "pattern": r"^-?\d+(/\d+)?$"})
