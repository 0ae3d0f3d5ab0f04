"""Reads one rule file."""

from pathlib import PurePosixPath

from veridic.reasoning.language import keys
from veridic.reasoning.language.conditions import parse_sentence
from veridic.reasoning.language.counted import check_counted_things
from veridic.reasoning.language.examples import read_examples
from veridic.reasoning.language.files import PackFile
from veridic.reasoning.language.nodes import Node, read_yaml
from veridic.reasoning.language.rules import read_rule
from veridic.reasoning.language.syntax import Name, Pack, Setting
from veridic.reasoning.language.tables import RawTable, add_kind, read_table
from veridic.reasoning.problems import Problems, mistake
from veridic.reasoning.reading.tokens import tokenise


def read_pack(source: PackFile, problems: Problems) -> tuple[Pack, list[RawTable]]:
    """The pack, and its tables, whose cells can be read only once every pack's terms are known."""
    root = read_yaml(source.file.text, source.shown, problems)
    if not isinstance(root.value, dict):
        fix = "A pack starts with `pack: NAME`, and lists its rules under `rules:`. See `veridic rules new`."
        raise mistake(root.place, "this file is empty" if root.empty else "this is not a rule pack", fix)
    _check_format(root.value.get("format"))
    fields = root.fields("the pack", keys.PACK, problems)
    blank = Node(root.place, "")
    name = fields.get("pack", blank).text("`pack`") or PurePosixPath(source.file.name).stem
    pack = Pack(name=name, place=fields.get("pack", blank).place, core=source.file.role == "core")
    pack.description = " ".join(fields.get("description", blank).text("`description`").split())
    tables: list[RawTable] = []

    with problems.gathered():
        for kind, names in fields.get("terms", blank).entries("`terms`").items():
            with problems.gathered():
                _read_kind(pack, kind, names)
    for node in fields.get("tables", blank).items():
        with problems.gathered():
            tables += read_table(node, source, pack, problems)
    for node in fields.get("rules", blank).items():
        with problems.gathered():
            read_rule(node, pack, problems)
    with problems.gathered():
        for threshold, node in fields.get("thresholds", blank).entries("`thresholds`").items():
            pack.thresholds[threshold.lower()] = Setting(node.text("a threshold"), node.key_place or node.place)
    with problems.gathered():
        pack.switch_off += [Setting(node.text("an id"), node.place) for node in fields.get("switch_off", blank).items()]
    with problems.gathered():
        for item in fields.get("open", blank).items():
            for text, note in _described(item, "a sentence").items():
                pack.open.append((parse_sentence(text, note.key_place or note.place), note.text("a description")))
    with problems.gathered():
        if as_of := fields.get("as_of", blank).text("`as_of`"):
            pack.as_of = Setting(as_of, fields["as_of"].place)
    check_counted_things(pack, source.file.text, problems)
    pack.examples += read_examples(fields.get("examples", blank), problems)
    return pack, tables


def _check_format(node: Node | None) -> None:
    if node is not None and node.text("`format`") not in (str(keys.FORMAT), f"{keys.FORMAT}.0"):
        message = f"this file has format {node.value}, and this Veridic reads format {keys.FORMAT}"
        raise mistake(node.place, message, "Upgrade Veridic. If you meant the pack's own version, write `version`.")


def _read_kind(pack: Pack, kind: str, node: Node) -> None:
    """Takes `name: [synonyms]` lines, or a list of names, any of which may have synonyms."""
    kind = add_kind(pack, kind, node)
    for item in node.items():
        for name, others in _described(item, "a name").items():
            place = others.key_place or item.place
            if isinstance(others.value, str):
                written = [] if others.value in ("~", "null") else others.value.split(", ")
            else:
                written = [synonym.text("a synonym") for synonym in others.items()]
            synonyms = tuple(" ".join(synonym.split()) for synonym in written if synonym.strip())
            if not all(tokenise(text) for text in (name, *synonyms)):
                raise mistake(place, f"`{name}` has a name with no letter or digit", "Remove it, or spell it out.")
            pack.names.append(Name(kind, " ".join(name.split()), synonyms, place))


def _described(item: Node, what: str) -> dict[str, Node]:
    """`name: value` lines, or a name alone."""
    return item.value if isinstance(item.value, dict) else {item.text(what): Node(item.place, "")}
