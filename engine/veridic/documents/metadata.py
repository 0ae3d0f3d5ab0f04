"""What is known about a source, for citations and rules: its title, date, authority, status and more."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import yaml

from veridic.documents.document import Sentence
from veridic.documents.text import tidy
from veridic.errors import InputError

KNOWN_KEYS = ("title", "date", "authority", "status", "author", "version", "url", "source", "created")
_SYNONYMS = {"effective date": "date", "effective": "date", "published": "date", "issued by": "authority"}
_PLACEHOLDERS = {"word document", "untitled", "anonymous", "(anonymous)", "python-docx", "openpyxl"}
_VALUE_CHARACTERS = 300
_OPENING_SENTENCES = 6
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_STATED = re.compile(
    r"(date|effective date|effective|published|status|authority|issued by|version): (.{1,60}?)\.?", re.I
)


def clean_metadata(fields: Mapping[Any, Any]) -> dict[str, str]:
    """Lower-case keys, and values as text."""
    cleaned = {}
    for key, value in fields.items():
        items = value if isinstance(value, list) else [value]
        text = tidy(", ".join(str(item) for item in items if not isinstance(item, list | dict | None)))
        if text and len(text) <= _VALUE_CHARACTERS:
            cleaned[tidy(str(key)).lower()] = text
    for key, value in list(cleaned.items()):
        cleaned.setdefault(_SYNONYMS.get(key.replace("_", " "), key), value)
    return cleaned


def file_properties(**fields: str | None) -> dict[str, str]:
    """Without the placeholders that programs leave there."""
    return {key: value for key, value in clean_metadata(fields).items() if value.lower() not in _PLACEHOLDERS}


def parse_metadata(text: str) -> dict[str, str]:
    try:
        # This loader leaves every value as it was typed: "version: 1.10" is not 1.1, nor "country: NO" false.
        fields = yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + 1}" if mark else ""
        raise InputError(f"it is not valid YAML{where}: put quotes around a value that holds a colon") from error
    if not isinstance(fields, dict | None):
        raise InputError("it must be lines of the form `date: 2024-03-01`")
    return clean_metadata(fields or {})


def split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """The metadata at the top of a text, and the rest. What only looks like front matter stays in the text."""
    found = _FRONT_MATTER.match(text)
    try:
        metadata = parse_metadata(found[1]) if found else {}
    except InputError:
        metadata = {}
    return (metadata, text[found.end() :]) if found and metadata else ({}, text)


def stated_metadata(sentences: Sequence[Sentence]) -> dict[str, str]:
    """From opening lines such as "Effective date: 1 March 2024"."""
    opening = [
        _STATED.fullmatch(sentence.text) for sentence in sentences[:_OPENING_SENTENCES] if sentence.kind == "prose"
    ]
    return clean_metadata({found[1]: found[2] for found in opening if found})
