"""Reads files, folders and inline contexts into documents."""

import hashlib
import re
from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from veridic.documents import limits
from veridic.documents.assemble import assemble
from veridic.documents.blocks import Content, Reading
from veridic.documents.document import Document, Source, Unread
from veridic.documents.files import Paths, find_files, sidecars, source_name
from veridic.documents.formats import json, markdown
from veridic.documents.metadata import clean_metadata, parse_metadata, stated_metadata
from veridic.documents.text import decode, unix_lines
from veridic.errors import InputError
from veridic.outputs import is_report

# The module in `formats` and its function, by suffix.
_TEXT_READERS = {
    **dict.fromkeys([".md", ".markdown", ".mdx", ".txt", ".text", ".rst", ".log", ""], "markdown.read"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html.read"),
    **dict.fromkeys([".csv", ".tsv", ".tab"], "csv.read"),
    **dict.fromkeys([".jsonl", ".ndjson"], "json.read_lines"),
    ".json": "json.read",
}
_BINARY_READERS = {".pdf": "pdf.read", ".docx": "docx.read", ".xlsx": "xlsx.read", ".xlsm": "xlsx.read"}
_KINDS = "PDF, DOCX, XLSX, HTML, Markdown, text, CSV, TSV, JSON or JSONL"
_CONTEXT_KEYS = {"text", "source", "title", "metadata"}
_HTML_PAGE = re.compile(r"\s*<(?:!doctype html|html)\b", re.IGNORECASE)


def read_sources(paths: Iterable[str | Path], exclude: Paths = ()) -> tuple[list[Document], list[Unread]]:
    """The documents in these files and folders, and whatever could not be read."""
    files, unread = find_files(paths, exclude)
    documents = []
    for file in files:
        found, skipped = read_file(file)
        documents += found
        unread += skipped
    return documents, unread


def read_file(path: Path, name: str = "") -> tuple[list[Document], list[Unread]]:
    name = name or source_name(path)
    try:
        _check_file(path)
        data = path.read_bytes()
        reading = _parse(data, path.suffix.lower())
        described = _sidecar_metadata(path)
        sha256 = hashlib.sha256(data).hexdigest()
        documents = [
            _document(content, record or name, sha256, described, file=name if record else "")
            for content, record in zip(reading.contents, _record_names(reading, name), strict=True)
        ]
    except InputError as error:
        return [], [Unread(name, str(error))]
    except OSError as error:
        return [], [Unread(name, error.strerror or str(error))]
    documents = [document for document in documents if document.sentences]
    skipped = reading.skipped or ([] if documents else ["it holds no text"])
    return documents, [Unread(name, why) for why in skipped]


def read_context(context: str | Mapping[str, Any], number: int) -> Document:
    """Prose, Markdown or JSON; or a mapping with `text` and, if known, `source`, `title` and `metadata`."""
    fields: Mapping[str, Any] = {"text": context} if isinstance(context, str) else context
    if not isinstance(fields, Mapping) or not isinstance(fields.get("text"), str):
        raise InputError(f'Context {number} must be text, or an object with its text under "text".')
    if not isinstance(fields.get("metadata") or {}, Mapping):
        raise InputError(f'The "metadata" of context {number} must be an object, such as {{"date": "2024-03-01"}}.')
    data = fields["text"].encode(errors="replace")
    others = {key: value for key, value in fields.items() if key not in _CONTEXT_KEYS}
    described = clean_metadata({**others, **(fields.get("metadata") or {})}) | clean_metadata(
        {"title": fields.get("title")}
    )
    name = str(fields.get("source") or f"context:{number}")
    try:
        _check_size(len(data))
        return _document(_inline_content(unix_lines(data.decode())), name, hashlib.sha256(data).hexdigest(), described)
    except InputError as error:
        raise InputError(f"Context {number} cannot be used: {error}.") from error


def _inline_content(text: str) -> Content:
    if blocks := json.blocks_if_json(text):
        return Content(blocks)
    return (_reader("html.read") if _HTML_PAGE.match(text) else markdown.read)(text).contents[0]


def is_readable(path: Path) -> bool:
    """Whether the file is of a kind and a size that is read at all."""
    try:
        _check_file(path)
    except (InputError, OSError):
        return False
    return True


def _check_file(path: Path) -> None:
    if path.suffix.lower() not in _TEXT_READERS | _BINARY_READERS:
        raise InputError(f"{path.suffix} files are not read: save it as {_KINDS}")
    if not path.is_file():
        raise InputError("it is not a regular file, or is a link to nothing")
    _check_size(path.stat().st_size)
    if is_report(path):
        raise InputError("it is a Veridic report, which would support the very claims that it lists")


def _check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise InputError(f"it is larger than {limits.FILE_BYTES // limits.MEGABYTE} MB: split it")


def _parse(data: bytes, suffix: str) -> Reading:
    if data.startswith(b"%PDF-"):
        suffix = ".pdf"  # downloads often lose their suffix
    if suffix in _BINARY_READERS:
        return _reader(_BINARY_READERS[suffix])(data)
    text = decode(data)
    if "\0" in text.rstrip("\0"):
        raise InputError(f"it is not text: save it as UTF-8, or give it the suffix of its kind ({_KINDS})")
    return _reader(_TEXT_READERS[suffix])(text)


def _reader(name: str) -> Callable[[Any], Reading]:
    module, function = name.split(".")
    reader: Callable[[Any], Reading] = getattr(import_module(f"veridic.documents.formats.{module}"), function)
    return reader


def _sidecar_metadata(path: Path) -> dict[str, str]:
    metadata: dict[str, str] = {}
    for sidecar in sidecars(path):
        try:
            metadata |= parse_metadata(decode(sidecar.read_bytes()))
        except InputError as error:
            # Read without it, a withdrawn document would pass for a current one.
            raise InputError(f"its metadata in {sidecar.name} cannot be read, as {error}") from error
    return metadata


def _record_names(reading: Reading, file: str) -> list[str | None]:
    """A record goes by its id. One with no id, or with a repeated one, goes by its file and place."""
    names: list[str | None] = []
    taken = set()
    for position, content in enumerate(reading.contents, 1):
        name = content.name
        if name and name.startswith(":"):
            name = file + name
        elif name and name in taken:
            name = f"{file}:{position} ({name})"
        taken.add(name)
        names.append(name)
    return names


def _document(content: Content, name: str, sha256: str, described: dict[str, str], file: str = "") -> Document:
    sentences = assemble(content.blocks)
    metadata = stated_metadata(sentences) | content.metadata | described
    opening = sentences[0].text if sentences and sentences[0].kind == "heading" else ""
    title = metadata.pop("title", opening)
    return Document(Source(name, sha256, title, metadata, file), sentences)
