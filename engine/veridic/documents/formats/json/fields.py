"""Puts each value with its keys and the name of the thing that it describes."""

from collections.abc import Iterator

from veridic.documents.blocks import Field, Record
from veridic.documents.formats.json.tree import Node, scalars_of
from veridic.documents.sentences import ends_sentence, ends_with_abbreviation
from veridic.documents.tables.kinds import is_figure, is_name_heading, key_columns, key_words
from veridic.documents.tables.units import Units, complete

_WRAPPERS = {"attributes", "data", "properties", "fields", "items", "records", "results", "rows"}
_NAME_CHARACTERS = 60
_NO_NAMES = ("", "yes", "no")


def records_of(node: Node, name: str, path: tuple[str, ...] = ()) -> Iterator[Record]:
    """One record for an object's own fields, then those of the objects that it holds."""
    if node.children is None:
        yield Record([_field(node, name, path)])
    elif node.is_list:
        for number, (child, own) in enumerate(zip(node.children, names_of(node.children), strict=True), 1):
            if own:
                yield from records_of(child, _joined(name, *path, own))
            else:
                yield from records_of(child, name, _numbered(path, number) if child.children else path)
    else:
        fields, nested = [], []
        for child in node.children:
            inner = path if child.key.lower() in _WRAPPERS and child.children else (*path, key_words(child.key))
            if child.children is None or _is_short_list(child):
                fields.append(_field(child, name, inner))
            else:
                nested.append(records_of(child, name, (*inner, _stated_name(scalars_of(child)))))
        yield Record(fields)
        for records in nested:
            yield from records


def names_of(nodes: list[Node]) -> list[str]:
    """What tells each object from the others, found as a table's row labels are. Empty where nothing does."""
    objects = [scalars_of(node) for node in nodes]
    stated = [_stated_name(fields) for fields in objects]
    if all(stated) and len(set(stated)) == len(stated):
        return stated
    keys = [key for key in objects[0] if all(_could_name(fields.get(key, "")) for fields in objects)]
    rows = [[fields[key] for key in keys] for fields in objects]
    if not any(map(str.isalpha, "".join(rows[0]))) or len(nodes[0].children or ()) < 2:
        return stated
    headings = [key_words(key) for key in keys]
    # A table's last column is always a value, and these are all labels.
    columns = key_columns([*headings, "value"], [[*row, "0"] for row in rows])
    return [", ".join(_labelled(row[column], headings[column]) for column in columns) for row in rows]


def _could_name(value: str) -> bool:
    is_prose = ends_sentence(value) and not ends_with_abbreviation(value)
    return len(value) <= _NAME_CHARACTERS and value not in _NO_NAMES and not (is_prose or is_figure(value))


def _stated_name(fields: dict[str, str]) -> str:
    names = [value for key, value in fields.items() if is_name_heading(key_words(key))]
    return " ".join(name for name in names[:2] if len(name) <= _NAME_CHARACTERS)


def _labelled(value: str, heading: str) -> str:
    return value if heading.lower() in ("name", "title") else f"{value} ({heading})"


def _numbered(path: tuple[str, ...], number: int) -> tuple[str, ...]:
    named = [part for part in path if part]
    return (*named[:-1], f"{named[-1]} {number}") if named else ()


def _is_short_list(node: Node) -> bool:
    return node.is_list and bool(node.source) and all(child.children is None for child in node.children or ())


def _field(node: Node, name: str, path: tuple[str, ...]) -> Field:
    value = node.value if node.children is None else ", ".join(child.value for child in node.children) or "none listed"
    is_the_name = value in (name, name.partition(" (")[0])
    key = path[-1] if path else ""
    return Field(_joined("" if is_the_name else name, *path), complete(value, ["", key, ""], Units()), node.source)


def _joined(*parts: str) -> str:
    return ": ".join(filter(None, parts))
