"""Reads the rows of a table, from a CSV file or from the pack itself."""

import re

from msgspec import Struct

from veridic.documents.delimited import read_rows
from veridic.errors import InputError
from veridic.reasoning.language import keys
from veridic.reasoning.language.conditions import parse_sentence
from veridic.reasoning.language.files import PackFile
from veridic.reasoning.language.nodes import Node
from veridic.reasoning.language.syntax import Name, Pack, Sentence, variables
from veridic.reasoning.problems import Place, Problems, mistake, suggestion

_UNIT_IN_HEADING = re.compile(r"(.+?)\s*[(\[](?:in )?([^()\[\]]+)[)\]]")
# How far down a file the heading row is looked for, past titles and notes.
_TITLE_ROWS = 30


class RawTable(Struct, kw_only=True):
    """Cells as typed, in one column for each variable."""

    says: Sentence
    columns: dict[str, list[str]]
    lines: list[int]
    file: str  # as proofs name it
    shown: str  # as messages name it
    inline: bool
    positions: dict[str, int] = {}  # of the columns in the file
    units: dict[str, str] = {}  # from headings such as "limit (mg)"
    text: frozenset[str] = frozenset()


def read_table(node: Node, source: PackFile, pack: Pack, problems: Problems) -> list[RawTable]:
    fields = node.fields("a table", keys.TABLE, problems)
    blank = Node(node.place, "")
    if "terms" in fields:
        _read_names(fields, source, pack)
        return []
    if fields.get("says", blank).empty:
        raise mistake(node.place, "this table has no `says`", "Add its sentence, as in `says: $drug costs $price`.")
    says = parse_sentence(fields["says"].text("`says`"), fields["says"].place)
    pack.declared.append(says)
    names = list(dict.fromkeys(variables(says)))
    if not names:
        raise mistake(says.place, "this sentence has no variable for the cells", "Write one $variable for each column.")
    if ("file" in fields) == ("rows" in fields):
        raise mistake(node.place, "a table needs either `file` or `rows`", "Give exactly one of the two.")

    def variable(written: str, place: Place) -> str:
        if (name := written.lower().lstrip("$")) not in names:
            raise mistake(place, f"the table's sentence has no ${name}", suggestion(name, names, "variables"))
        return name

    headings = {name: name for name in names}
    for written, heading in fields.get("columns", blank).entries("`columns`").items():
        headings[variable(written, heading.key_place or heading.place)] = heading.text("a heading")
    text = frozenset(variable(item.text("a variable"), item.place) for item in fields.get("text", blank).items())
    if "rows" in fields:
        table = _inline(says, names, fields["rows"], source, problems)
    else:
        table = _from_file(says, headings, fields["file"], source, problems)
    table.text = text
    return [table]


def _inline(says: Sentence, names: list[str], node: Node, source: PackFile, problems: Problems) -> RawTable:
    columns: dict[str, list[str]] = {name: [] for name in names}
    table = RawTable(says=says, columns=columns, lines=[], file=source.file.name, shown=source.shown, inline=True)
    for row in node.items():
        cells = [cell.text("a cell") for cell in row.items()]
        if len(cells) != len(names):
            fix = f'Write each row as - [{", ".join(names)}]. A cell with a comma, such as "1,200 mg", goes in quotes.'
            problems.error(row.place, f"the sentence takes {len(names)} cells, and this row has {len(cells)}", fix)
            continue
        table.lines.append(row.place.line)
        for name, cell in zip(names, cells, strict=True):
            columns[name].append(cell)
    return table


def _from_file(says: Sentence, headings: dict[str, str], node: Node, source: PackFile, problems: Problems) -> RawTable:
    rows, name, shown = _file_rows(node, source, list(headings.values()))
    top = max(rows[:_TITLE_ROWS], key=lambda row: (len(_find_columns(headings, row[1])), sum(map(bool, row[1]))))
    positions = _find_columns(headings, top[1])
    for variable, heading in headings.items():
        if variable not in positions:
            known = suggestion(heading, filter(None, top[1]), "columns")
            fix = f"{known} Rename the variable or the heading, or add `columns: {{{variable}: HEADING}}`."
            raise mistake(node.place, f"{shown} has no column `{heading}`", fix)
        if [_simple(cell) for cell in top[1]].count(_simple(top[1][positions[variable]])) > 1:
            raise mistake(Place(shown, top[0]), f"two columns are headed `{heading}`", "Rename one of them.")
    width = len(top[1])
    body = [(line, cells) for line, cells in rows if line > top[0] and cells != top[1]]
    for line, cells in body:
        if len(cells) > width and any(cells[width:]):
            fix = 'Put a cell that holds the separator, such as "1,200 mg", in quotes.'
            problems.error(Place(shown, line, width + 1), "this row has more cells than the heading row", fix)
        cells += [""] * (width - len(cells))
    units = {
        variable: found[2]
        for variable, position in positions.items()
        if (found := _UNIT_IN_HEADING.fullmatch(top[1][position]))
    }
    return RawTable(
        says=says,
        columns={variable: [cells[position] for _, cells in body] for variable, position in positions.items()},
        lines=[line for line, _ in body],
        file=name,
        shown=shown,
        inline=False,
        positions=positions,
        units=units,
    )


def _file_rows(node: Node, source: PackFile, headings: list[str]) -> tuple[list[tuple[int, list[str]]], str, str]:
    """The rows that are not blank, with their numbers; and the file's names in proofs and in messages."""
    file, shown = source.table(node.text("`file`"), node.place)
    if file.omitted:
        return [(1, headings)], file.name, shown
    try:
        rows = [(number, cells) for number, cells in enumerate(read_rows(file.text), 1) if any(cells)]
    except InputError as error:
        raise mistake(node.place, f"in {shown}, {error}", "Save the table again as CSV.") from error
    if not rows:
        raise mistake(node.place, f"{shown} is empty", "Give it a row of headings, then the rows.")
    return rows, file.name, shown


def _find_columns(headings: dict[str, str], cells: list[str]) -> dict[str, int]:
    without_unit = {
        _simple(found[1]): at for at, cell in enumerate(cells) if (found := _UNIT_IN_HEADING.fullmatch(cell))
    }
    positions = without_unit | {_simple(cell): position for position, cell in enumerate(cells)}
    return {name: positions[_simple(heading)] for name, heading in headings.items() if _simple(heading) in positions}


def _simple(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading.casefold())


def _read_names(fields: dict[str, Node], source: PackFile, pack: Pack) -> None:
    """A file of terms: under the headings, each row is a name and then its synonyms."""
    node = fields["terms"]
    kind = add_kind(pack, node.text("`terms`"), node)
    if set(fields) != {"terms", "file"}:
        raise mistake(
            node.place, "a table of terms takes a `file` and nothing else", "List names under `terms:` instead."
        )
    rows, _, shown = _file_rows(fields["file"], source, [kind])
    top = next((line for line, cells in rows[:_TITLE_ROWS] if _simple(cells[0]) in (_simple(kind), "name")), None)
    if top is None:
        fix = f"Start with a row of headings, of which the first is `{kind}`."
        raise mistake(fields["file"].place, f"{shown} has no first column `{kind}`", fix)
    for line, cells in rows:
        if line > top:
            name, *synonyms = (" ".join(cell.split()) for cell in cells if cell)
            pack.names.append(Name(kind, name, tuple(synonyms), Place(shown, line)))


def add_kind(pack: Pack, written: str, node: Node) -> str:
    kind = " ".join(written.lower().split())
    place = node.key_place or node.place
    if not re.fullmatch(r"[^\W_][\w' -]*", kind) or "_" in kind.split():
        raise mistake(place, f"`{written}` cannot name a kind of thing", "Use plain words, such as `drug`.")
    pack.kinds.setdefault(kind, place)
    return kind
