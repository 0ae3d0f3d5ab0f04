"""What Word and Excel files have in common: both are ZIP archives of XML."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from veridic.documents import limits
from veridic.errors import InputError

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # the container of encrypted files, and of the formats before 2007


@contextmanager
def opened(data: bytes, kind: str) -> Iterator[BytesIO]:
    """The archive, once it is known to be of a size that can be read."""
    if data.startswith(_COMPOUND_FILE):
        raise InputError(f"it is encrypted or in an old format: save it as {kind} with no password")
    try:
        # Python stops reading a member at its declared size, so the declaration cannot understate the work.
        if sum(member.file_size for member in zipfile.ZipFile(BytesIO(data)).infolist()) > limits.EXPANDED_BYTES:
            raise InputError(f"it expands to more than {limits.EXPANDED_BYTES // limits.MEGABYTE} MB: split it")
        yield BytesIO(data)
    except InputError:
        raise
    except Exception as error:  # a damaged archive makes the libraries raise nearly anything
        raise InputError(f"it is damaged, or is not a {kind} file ({error}): open it and save it again") from error
