"""YAML as text with positions. Nothing is constructed from a file, and `no`, `on` and `1.10` stay as typed."""

import re
from collections.abc import Collection

import yaml
from msgspec import Struct

from veridic.reasoning import limits
from veridic.reasoning.problems import Place, Problems, closest, mistake, suggestion

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Node(Struct):
    place: Place
    value: "str | list[Node] | dict[str, Node]"
    key_place: Place | None = None
    size: int = 1  # with aliases written out

    @property
    def empty(self) -> bool:
        return not self.value

    def text(self, what: str) -> str:
        if isinstance(self.value, str):
            return self.value.strip()
        if isinstance(self.value, dict):
            fix = "YAML reads `: ` as the start of a new key. Put the whole text in single quotes, or remove the colon."
        else:
            fix = "Write one piece of text, with no `-` before it and no square brackets."
        raise mistake(self.place, f"{what} must be text", fix)

    def items(self) -> "list[Node]":
        """A list; one value alone is a list of one."""
        if isinstance(self.value, list):
            return self.value
        return [] if self.empty else [self]

    def entries(self, what: str) -> "dict[str, Node]":
        if isinstance(self.value, dict):
            return self.value
        if self.empty:
            return {}
        fix = "Write `name: value`, with a space after the colon and no `-` before it."
        raise mistake(self.place, f"{what} must be made of `name: value` lines", fix)

    def fields(self, what: str, known: Collection[str], problems: Problems) -> "dict[str, Node]":
        """The entries under known keys, which may be typed in any case."""
        found: dict[str, Node] = {}
        for written, node in self.entries(what).items():
            key = re.sub(r"[\s-]+", "_", written.lower())
            place = node.key_place or node.place
            if key in found:
                problems.error(place, f"the key `{key}` is repeated", "Merge the two, or remove one.")
            elif key in known:
                found[key] = node
            else:
                problems.error(place, f"unknown key `{written}` in {what}", _key_fix(key, known))
        return found


_OTHER_WORDS = {
    **dict.fromkeys(("if", "conditions", "condition", "and"), "when"),
    **dict.fromkeys(("except", "not", "exceptions", "exception"), "unless"),
    **dict.fromkeys(("reason", "message", "why", "explanation"), "because"),
    **dict.fromkeys(("action", "do"), "then"),
    **dict.fromkeys(("tests", "test"), "examples"),
    **dict.fromkeys(("source", "sources"), "evidence"),
    **dict.fromkeys(("disable", "off"), "switch_off"),
    **dict.fromkeys(("verdict", "result"), "expect"),
    **dict.fromkeys(("name",), "id"),
}


def _key_fix(key: str, known: Collection[str]) -> str:
    if guess := _OTHER_WORDS[key] if _OTHER_WORDS.get(key) in known else closest(key, known):
        return f"Did you mean `{guess}`?"
    return suggestion(key, known, "keys here") + " If it belongs elsewhere, mend its indentation."


def read_yaml(text: str, file: str, problems: Problems) -> Node:
    # Text pasted from a web page or a word processor is often indented with these.
    text = text.replace("\xa0", " ")
    for number, line in enumerate(text.split("\n"), 1):
        if " #" in line and (cut := re.match(r"""[^#'"]*\w #\d""", line)):
            fix = "If it is part of the text, put the whole text in single quotes."
            problems.warn(Place(file, number, cut.end() - 1), "YAML takes this `#` for the start of a note", fix)
    builder = _Builder(file, problems)
    try:
        for event in yaml.parse(text, Loader=_Loader):
            builder.take(event)
    except yaml.MarkedYAMLError as error:
        raise _syntax_mistake(error, text, file) from error
    except (yaml.YAMLError, UnicodeError) as error:
        raise mistake(Place(file), "this is not a text file", "Save it as plain text, in UTF-8.") from error
    return builder.root or Node(Place(file), "")


class _Builder:
    """Builds from events, since the library's own composer recurses without limit."""

    def __init__(self, file: str, problems: Problems) -> None:
        self.root: Node | None = None
        self._file = file
        self._problems = problems
        self._open: list[tuple[Node, list[Node], str | None]] = []
        self._anchors: dict[str, Node] = {}
        self._repeated = 0

    def take(self, event: yaml.Event) -> None:
        if isinstance(event, yaml.CollectionEndEvent):
            node, children, anchor = self._open.pop()
            node.size += sum(child.size for child in children)
            node.value = children if isinstance(node.value, list) else self._pair(children)
            self._add(node, anchor)
        elif isinstance(event, yaml.NodeEvent):
            self._start(event)

    def _start(self, event: yaml.NodeEvent) -> None:
        assert event.start_mark is not None
        place = Place(self._file, event.start_mark.line + 1, event.start_mark.column + 1)
        if tag := getattr(event, "tag", None):
            raise mistake(place, f"the YAML tag `{tag}` is not allowed", "Remove it, or put the text in quotes.")
        if isinstance(event, yaml.ScalarEvent):
            self._add(Node(place.shifted(1) if event.style in ("'", '"') else place, event.value), event.anchor)
        elif isinstance(event, yaml.AliasEvent):
            self._add(self._alias(event.anchor or "", place), None)
        elif len(self._open) == limits.YAML_DEPTH:
            raise mistake(place, f"values are nested past the limit of {limits.YAML_DEPTH} levels", "Flatten them.")
        else:
            self._open.append((Node(place, [] if isinstance(event, yaml.SequenceStartEvent) else {}), [], event.anchor))

    def _alias(self, anchor: str, place: Place) -> Node:
        if anchor not in self._anchors:
            fix = f"Define `&{anchor}` above, outside this value. If the star is part of a text, put it in quotes."
            raise mistake(place, f"the alias `*{anchor}` is not defined", fix)
        node = self._anchors[anchor]
        self._repeated += node.size
        if self._repeated > limits.YAML_ALIAS_VALUES:
            message = f"YAML aliases expand past the limit of {limits.YAML_ALIAS_VALUES:,} values"
            raise mistake(place, message, "Repeat less, or move long lists into a table.")
        return Node(node.place, node.value, size=node.size)

    def _add(self, node: Node, anchor: str | None) -> None:
        if anchor:
            self._anchors[anchor] = node
        if self._open:
            self._open[-1][1].append(node)
        elif self.root is None:
            self.root = node
        elif not node.empty:
            raise mistake(node.place, "a second document starts here", "Keep one pack in each file: remove the `---`.")

    def _pair(self, children: list[Node]) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        for key, value in zip(children[::2], children[1::2], strict=True):
            name = key.text("a key")
            if name in entries:
                first = (entries[name].key_place or key.place).line
                fix = f"Merge it with the one on line {first}. If it starts a new item, put `- ` before it."
                self._problems.error(key.place, f"the key `{name}` is repeated", fix)
            value.key_place = key.place
            entries.setdefault(name, value)
        return entries


def _syntax_mistake(error: yaml.MarkedYAMLError, text: str, file: str) -> Exception:
    problem = error.problem or ""
    # For these, the parser notices only further down the file.
    late = "expected ':'" in problem or "flow" in (error.context or "") or "quoted" in (error.context or "")
    mark = (error.context_mark if late else error.problem_mark) or error.problem_mark
    place = Place(file, mark.line + 1, mark.column + 1) if mark else Place(file)
    line = [*text.split("\n"), ""][min(place.line - 1, text.count("\n") + 1)]
    if "\t" in line:
        fix = "Indent with spaces, not tabs."
    elif "quoted" in (error.context or ""):
        fix = "Close the quote that opens here. A text that holds double quotes or `\\` goes in single quotes."
    elif "flow" in (error.context or ""):
        fix = "Close the bracket that opens here, and put any item that holds `: , [ ] { }` in quotes."
    elif re.match(r"""\s*(-|\w+:)\s+["'].*["']\s*[^\s:]""", line):
        fix = "A line that starts with a quote must be wrapped whole in single quotes: - '\"like\" this'."
    elif "expected ':'" in problem:
        fix = "Put `- ` before an item of a list, or `: ` (with the space) after a key."
    elif "mapping values" in problem and line.count(": ") > 1:
        fix = "Put a text that holds `: ` in single quotes."
    else:
        fix = "Line this up with the items or keys beside it, and check that the line above has its `: ` or `- `."
    return mistake(place, f"this is not valid YAML ({problem})", fix)
