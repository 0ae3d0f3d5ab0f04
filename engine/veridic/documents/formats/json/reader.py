"""Tells a corpus of texts from plain records, and reads each."""

import json
import re

from veridic.documents import limits
from veridic.documents.blocks import Block, Content, Heading, Reading, Record
from veridic.documents.formats import markdown
from veridic.documents.formats.json.fields import names_of, records_of
from veridic.documents.formats.json.tree import Node, parse, scalars_of
from veridic.documents.metadata import KNOWN_KEYS, clean_metadata
from veridic.errors import InputError

_ID_KEYS, _TEXT_KEYS = ("id", "_id"), ("text", "contents", "page_content")
_NAMED_BAD_LINES = 5


def read(text: str) -> Reading:
    try:
        root = parse(text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            return _read_lines(text)
        raise InputError(f"it is not valid JSON ({error.msg}, line {error.lineno}): repair it") from error
    members = (root.children or []) if root.is_list else [root]
    if members and all(map(_corpus_text, members)):
        return Reading([_corpus_record(member, number) for number, member in enumerate(members, 1)])
    return Reading([Content(list(records_of(root, names_of([root])[0])))])


def read_lines(text: str) -> Reading:
    is_one_value = text.lstrip().startswith(("[", "{\n"))
    return read(text) if is_one_value else _read_lines(text)


def _read_lines(text: str) -> Reading:
    contents, records, numbers, bad = [], [], [], []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            node = parse(line) if line.strip() else None
            if node and _corpus_text(node):
                contents.append(_corpus_record(node, number))
            elif node:
                records.append(node)
                numbers.append(number)
        except (json.JSONDecodeError, InputError) as error:
            bad.append(f"line {number} cannot be read ({getattr(error, 'msg', error)})")
    if records:
        named = zip(records, names_of(records), numbers, strict=True)
        blocks = [Record(record.fields, row) for node, name, row in named for record in records_of(node, name)]
        contents.append(Content(list(blocks)))
    if len(bad) > _NAMED_BAD_LINES:
        bad[_NAMED_BAD_LINES:] = [f"{len(bad) - _NAMED_BAD_LINES} more lines cannot be read"]
    return Reading(contents, bad)


def blocks_if_json(text: str) -> list[Block]:
    """The records of a text that is a JSON object or list, or one on each line; otherwise nothing."""
    if not re.match(r'\s*(?:\{|\[\s*[{"])', text):
        return []
    try:
        json.JSONDecoder(parse_int=str, strict=False).raw_decode(text.lstrip())
    except json.JSONDecodeError:
        return []
    except RecursionError:
        limits.check_nesting(limits.NESTING + 1)
    reading = read(text)
    return [] if reading.skipped else [block for content in reading.contents for block in content.blocks]


def _corpus_text(node: Node) -> str | None:
    """The key under which a corpus record has its text."""
    return next((key for key in scalars_of(node) if key.lower() in _TEXT_KEYS), None)


def _corpus_record(node: Node, number: int) -> Content:
    fields = {key.lower(): value for key, value in scalars_of(node).items()}
    text = fields.pop((_corpus_text(node) or "").lower())
    name = next((fields.pop(key) for key in _ID_KEYS if fields.get(key)), f":{number}")
    nested = [scalars_of(child) for child in node.children or () if child.key.lower() in ("metadata", "meta")]
    metadata = clean_metadata({**(nested[0] if nested else {}), **fields})

    title = metadata.get("title", "")
    blocks: list[Block] = [Heading(title, 0), *markdown.blocks_of(text)]
    described = {*KNOWN_KEYS, *_ID_KEYS, *_TEXT_KEYS, "metadata", "meta", "embedding", "vector"}
    others = [child for child in node.children or () if child.key.lower() not in described]
    blocks += records_of(Node("", "", children=others), title)
    return Content(blocks, metadata, name)
