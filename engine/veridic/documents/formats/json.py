"""JSON records, and corpora of one record for each line."""

import json
import re
from collections.abc import Iterator

from msgspec import Struct

from veridic.documents import limits
from veridic.documents.blocks import Block, Content, Field, Heading, Reading, Record
from veridic.documents.formats import markdown
from veridic.documents.metadata import KNOWN_KEYS, clean_metadata
from veridic.documents.tables.kinds import is_name_heading, key_columns, key_words
from veridic.documents.tables.units import Units, complete
from veridic.errors import InputError

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[\]{}]|[^\s\[\]{},:"]++')
_LITERALS = {"true": "yes", "false": "no", "null": "unknown"}
_WRAPPERS = {"attributes", "data", "properties", "fields", "items", "records", "results", "rows"}
_ID_KEYS, _TEXT_KEYS = ("id", "_id"), ("text", "contents", "page_content")
_NAME_CHARACTERS = 80
_SHORT_LIST_CHARACTERS = 300
_NAMED_BAD_LINES = 5


class Node(Struct, frozen=True):
    """A JSON value, with its place in the source so that it can be quoted exactly."""

    key: str
    source: str  # with its key; for a container, only when it is short
    value: str = ""
    children: "list[Node] | None" = None
    is_list: bool = False


def read(text: str) -> Reading:
    try:
        root = parse(text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            return read_lines(text)
        raise InputError(f"it is not valid JSON ({error.msg}, line {error.lineno}): repair it") from error
    members = (root.children or []) if root.is_list else [root]
    if members and all(map(_corpus_text, members)):
        return Reading([_corpus_record(member, number) for number, member in enumerate(members, 1)])
    return Reading([Content(list(_records(root, "", [])))])


def read_lines(text: str) -> Reading:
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
        named = zip(records, _names(records), numbers, strict=True)
        blocks = [Record(record.fields, row) for node, name, row in named for record in _records(node, name, [])]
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


def parse(text: str) -> Node:
    try:
        json.loads(text, parse_int=str, strict=False)
    except RecursionError:
        limits.check_nesting(limits.NESTING + 1)
    tokens = _TOKEN.finditer(text)
    first = next(tokens)
    return _node(first, tokens, "", first.start(), 0)


def _node(token: re.Match[str], tokens: Iterator[re.Match[str]], key: str, start: int, depth: int) -> Node:
    if token[0] not in ("{", "["):
        value = _string(token[0]) if token[0].startswith('"') else _LITERALS.get(token[0], token[0])
        return Node(key, token.string[start : token.end()], value)
    limits.check_nesting(depth + 1)
    is_list, children = token[0] == "[", []
    while (token := next(tokens))[0] not in ("}", "]"):
        child_key, opening = ("", token) if is_list else (_string(token[0]), next(tokens))
        children.append(_node(opening, tokens, child_key, token.start(), depth + 1))
    is_short = token.end() - start <= _SHORT_LIST_CHARACTERS
    return Node(key, token.string[start : token.end()] if is_short else "", "", children, is_list)


def _string(token: str) -> str:
    # A lone surrogate is legal in JSON, and cannot be stored or printed.
    return str(json.loads(token, strict=False)).encode(errors="replace").decode()


def _scalars(node: Node) -> dict[str, str]:
    children = [] if node.is_list else node.children or []
    return {child.key: child.value for child in children if child.children is None and not _is_null(child)}


def _is_null(node: Node) -> bool:
    return node.source.endswith("null")


def _corpus_text(node: Node) -> str | None:
    """The key under which a corpus record has its text."""
    return next((key for key in _scalars(node) if key.lower() in _TEXT_KEYS), None)


def _corpus_record(node: Node, number: int) -> Content:
    fields = {key.lower(): value for key, value in _scalars(node).items()}
    text = fields.pop((_corpus_text(node) or "").lower())
    name = next((fields.pop(key) for key in _ID_KEYS if fields.get(key)), f":{number}")
    nested = [_scalars(child) for child in node.children or () if child.key.lower() in ("metadata", "meta")]
    metadata = clean_metadata({**(nested[0] if nested else {}), **fields})

    title = metadata.get("title", "")
    blocks: list[Block] = [Heading(title, 0), *markdown.blocks_of(text)]
    described = {*KNOWN_KEYS, *_ID_KEYS, *_TEXT_KEYS, "metadata", "meta", "embedding", "vector"}
    others = [child for child in node.children or () if child.key.lower() not in described]
    blocks += _records(Node("", "", children=others), title, [])
    return Content(blocks, metadata, name)


def _names(nodes: list[Node]) -> list[str]:
    """What tells each object of a list from the others, found as a table's row labels are."""
    scalars = [_scalars(node) for node in nodes]
    keys = [key for key in scalars[0] if all(0 < len(fields.get(key, "")) <= _NAME_CHARACTERS for fields in scalars)]
    if not keys or len(scalars[0]) < 2:
        return [""] * len(nodes)
    headings, rows = [key_words(key) for key in keys], [[fields[key] for key in keys] for fields in scalars]
    columns = key_columns([*headings, "value"], [[*row, "0"] for row in rows])
    labels = [", ".join(_labelled(row[column], headings[column]) for column in columns) for row in rows]
    return (
        labels if any(character.isalpha() for column in columns for character in rows[0][column]) else [""] * len(rows)
    )


def _labelled(value: str, heading: str) -> str:
    return value if heading.lower() in ("name", "title") else f"{value} ({heading})"


def _own_name(node: Node) -> str:
    names = [value for key, value in _scalars(node).items() if is_name_heading(key_words(key))]
    return " ".join(name for name in names[:2] if len(name) <= _NAME_CHARACTERS)


def _records(node: Node, name: str, path: list[str]) -> Iterator[Record]:
    """One record for an object's own fields, then those of the objects that it holds."""
    if node.children is None:
        yield Record([_field(node, name, path)])
        return
    if node.is_list:
        names = _names(node.children) if node.children else []
        for number, (child, own) in enumerate(zip(node.children, names, strict=True), 1):
            numbered = [*path[:-1], f"{path[-1]} {number}"] if path and child.children and not own else path
            yield from _records(
                child, ": ".join(filter(None, [name, *path, own])) if own else name, [] if own else numbered
            )
        return
    if (own := _own_name(node)) and own not in name and not any(part in name for part in own.split(" ")[:1]):
        name, path = ": ".join(filter(None, [name, *path, own])), []
    fields, nested = [], []
    for child in node.children:
        inner = path if child.key.lower() in _WRAPPERS and child.children else [*path, key_words(child.key)]
        if child.children is None or _is_short_list(child):
            fields.append(_field(child, name, inner))
        else:
            nested.append(_records(child, name, inner))
    yield Record(fields)
    for records in nested:
        yield from records


def _is_short_list(node: Node) -> bool:
    return node.is_list and bool(node.source) and all(child.children is None for child in node.children or ())


def _field(node: Node, name: str, path: list[str]) -> Field:
    value = node.value if node.children is None else ", ".join(child.value for child in node.children) or "none listed"
    label = ": ".join(filter(None, [name if value not in (name, name.partition(" (")[0]) else "", *path]))
    return Field(label, complete(value, ["", path[-1] if path else "", ""], Units()), node.source)
