"""Ed25519 keys, and signatures in DSSE envelopes."""

import base64
import binascii
import hashlib
import os
from pathlib import Path

import msgspec
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Struct

from veridic.errors import InputError

REPORT_TYPE = "application/vnd.veridic.report+json"
HEAD_TYPE = "application/vnd.veridic.head+json"
PASSPHRASE_VARIABLE = "VERIDIC_KEY_PASSPHRASE"


class Signature(Struct, frozen=True, kw_only=True):
    keyid: str = ""
    sig: str


class Envelope(Struct, frozen=True, rename="camel"):
    payload: str
    payload_type: str
    signatures: tuple[Signature, ...]


def generate_keys(private_path: Path) -> Path:
    """Writes a key pair as PEM, and returns the public key's path. It never replaces a file."""
    public_path = private_path.with_suffix(".pub")
    if private_path == public_path:
        raise InputError(f"{private_path} is the name for the public key. Name the private key, such as audit.key.")
    for path in (private_path, public_path):
        if path.exists():
            raise InputError(f"{path} exists, and a key is never replaced. Choose another name.")
    key = Ed25519PrivateKey.generate()
    passphrase = _passphrase()
    encryption = serialization.BestAvailableEncryption(passphrase) if passphrase else serialization.NoEncryption()
    with os.fdopen(os.open(private_path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
        file.write(key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, encryption))
    public = key.public_key().public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo)
    public_path.write_bytes(public)
    return public_path


def load_private_key(path: Path) -> Ed25519PrivateKey:
    data = path.read_bytes()
    encrypted = b"ENCRYPTED" in data
    problem = InputError(
        f"{path} is encrypted. Put its passphrase in {PASSPHRASE_VARIABLE}."
        if encrypted
        else f"{path} is not an Ed25519 private key in PEM. Make one with: veridic audit keygen audit.key"
    )
    try:
        key = serialization.load_pem_private_key(data, _passphrase() if encrypted else None)
    except (ValueError, TypeError, UnsupportedAlgorithm) as error:
        raise problem from error
    if not isinstance(key, Ed25519PrivateKey):
        raise problem
    return key


def load_public_key(path: Path) -> Ed25519PublicKey:
    problem = InputError(f"{path} is not an Ed25519 public key in PEM. Name the .pub file that keygen wrote.")
    try:
        key = serialization.load_pem_public_key(path.read_bytes())
    except (ValueError, UnsupportedAlgorithm) as error:
        raise problem from error
    if not isinstance(key, Ed25519PublicKey):
        raise problem
    return key


def key_id(key: Ed25519PublicKey) -> str:
    return hashlib.sha256(key.public_bytes_raw()).hexdigest()


def sign(payload: bytes, payload_type: str, key: Ed25519PrivateKey) -> bytes:
    signature = base64.b64encode(key.sign(signed_bytes(payload_type, payload))).decode()
    signatures = (Signature(keyid=key_id(key.public_key()), sig=signature),)
    return msgspec.json.encode(Envelope(base64.b64encode(payload).decode(), payload_type, signatures)) + b"\n"


def parse_envelope(data: bytes) -> Envelope | None:
    try:
        return msgspec.json.decode(data, type=Envelope)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None


def open_envelope(envelope: Envelope, key: Ed25519PublicKey) -> bytes | None:
    """The payload, or None unless the key signed it."""
    for signature in envelope.signatures:
        try:
            payload = _from_base64(envelope.payload)
            key.verify(_from_base64(signature.sig), signed_bytes(envelope.payload_type, payload))
        except (InvalidSignature, binascii.Error):
            continue
        return payload
    return None


def signed_bytes(payload_type: str, payload: bytes) -> bytes:
    """DSSE's pre-authentication encoding. It binds the type, so a report cannot pass for a head."""
    kind = payload_type.encode()
    return b"DSSEv1 %d %s %d %s" % (len(kind), kind, len(payload), payload)


def _from_base64(text: str) -> bytes:
    # DSSE allows both alphabets.
    return base64.b64decode(text.encode(), altchars=b"-_", validate=True)


def _passphrase() -> bytes | None:
    return os.environ.get(PASSPHRASE_VARIABLE, "").encode() or None
