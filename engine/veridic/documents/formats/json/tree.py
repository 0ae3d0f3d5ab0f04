"""JSON values that know their place in the source, so that they can be quoted exactly."""

import json
import re
from collections.abc import Iterator

from msgspec import Struct

from veridic.documents import limits

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[\]{}]|[^\s\[\]{},:"]++')
_LITERALS = {"true": "yes", "false": "no", "null": "unknown"}
_SHORT_LIST_CHARACTERS = 300


class Node(Struct, frozen=True):
    key: str
    source: str  # with its key; for a container, only when it is short
    value: str = ""
    children: "list[Node] | None" = None
    is_list: bool = False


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
    return str(json.loads(token, strict=False)).encode(errors="replace").decode().strip()


def scalars_of(node: Node) -> dict[str, str]:
    children = [] if node.is_list else node.children or []
    return {
        child.key: child.value for child in children if child.children is None and not child.source.endswith("null")
    }
