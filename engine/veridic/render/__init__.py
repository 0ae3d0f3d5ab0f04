"""Turns a report into something to read."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from veridic.errors import InputError

if TYPE_CHECKING:
    from veridic.audit.entry import Review
    from veridic.render.summary import Summary
    from veridic.result.report import Report

SUFFIXES = {"text": ".txt", "json": ".json", "markdown": ".md", "html": ".html", "pdf": ".pdf"}
FORMATS = tuple(SUFFIXES)

# Imported when used, since each brings a library of its own.
_WRITERS = {"text": "terminal", "markdown": "markdown", "html": "html", "pdf": "pdf"}


def render(report: Report, format: str = "text", reviews: Sequence[Review] = ()) -> bytes:
    """The report as a file's bytes. Text formats are UTF-8."""
    if format not in FORMATS:
        raise InputError(f"There is no format {format!r}. Choose one of: {', '.join(FORMATS)}.")
    if format == "json":
        import msgspec

        return msgspec.json.format(report.to_json().encode(), indent=2) + b"\n"

    from veridic.render.view import view_of

    content: bytes = import_module(f"veridic.render.{_WRITERS[format]}").write_report(view_of(report, reviews))
    return content


def render_summary(summary: Summary, format: str) -> bytes:
    content: bytes = import_module(f"veridic.render.{_WRITERS[format]}").write_summary(summary)
    return content


def format_of(path: str | Path | None, default: str = "text") -> str:
    """The format that a file's name asks for."""
    suffix = Path(path or "").suffix.lower()
    aliases = {".htm": "html", ".markdown": "markdown"}
    return ({known: format for format, known in SUFFIXES.items()} | aliases).get(suffix, default)
