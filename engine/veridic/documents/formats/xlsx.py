"""Excel workbooks, with each value as its cell shows it."""

import datetime
import re
import warnings
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import Any

import openpyxl

from veridic.documents import limits
from veridic.documents.blocks import Block, Content, Heading, Reading, Table, TableRow
from veridic.documents.formats.office import opened
from veridic.documents.metadata import file_properties

_DEFAULT_SHEET = re.compile(r"(?:Sheet|Tabelle|Feuil|Hoja|Table) ?\d*", re.IGNORECASE)
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_UNCALCULATED = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_TYPED_DIGITS = 12
_FORMAT_NOISE = re.compile(r"[_*].|\[(?!\$)[^\]]*\]")
_FORMAT_TEXT = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|([$€£¥₹% ])')
_FORMAT_DIGITS = re.compile(r'(?:"[^"]*"|\\.|\[[^\]]*\]|[^#0?])*+([#0?][#0?,]*?)(?:\.([#0?]+))?(,*)(?![#0?,])')


def read(data: bytes) -> Reading:
    blocks: list[Block] = []
    skipped = []
    with opened(data, "XLSX") as archive, warnings.catch_warnings(action="ignore"):
        workbook = openpyxl.load_workbook(archive, read_only=True, data_only=True)
        for sheet in workbook.worksheets:
            if sheet.sheet_state != "visible":
                skipped.append(f"its sheet {sheet.title!r} is hidden, so it is no evidence: unhide it to use it")
                continue
            # The streaming reader, which alone copes with large sheets, reports neither merged cells nor formulas.
            with sheet._get_source() as source:
                xml = source.read()
            if _UNCALCULATED.search(xml):
                skipped.append(f"formulas on its sheet {sheet.title!r} have no saved values: open it and save it again")
            blocks.append(Heading("" if _DEFAULT_SHEET.fullmatch(sheet.title) else sheet.title, 1))
            blocks.append(Table(_rows(sheet, _MERGED.findall(xml)), sheet=sheet.title))
        core = workbook.properties
        metadata = file_properties(
            title=core.title, author=core.creator, status=core.contentStatus, version=core.version
        )
    return Reading([Content(blocks, metadata)], skipped)


def _rows(sheet: Any, merged: list[bytes]) -> list[TableRow]:
    sheet.reset_dimensions()  # many programs write them wrong
    rows: dict[int, list[str]] = {}
    indents: dict[int, int] = {}
    count = 0
    for number, cells in enumerate(sheet.iter_rows(), 1):
        texts = [_shown(cell) for cell in cells]
        while texts and not texts[-1]:
            texts.pop()
        limits.check_cells(count := count + len(texts))
        if texts or rows.get(number - 1):
            rows[number] = texts
            indents[number] = int(cells[0].alignment.indent) if texts and texts[0] else 0
    width = max(map(len, rows.values()), default=0)
    for area in merged:
        left, top, right, bottom = openpyxl.utils.range_boundaries(area.decode())
        right = min(right, width)
        if len(rows.get(top, ())) >= left:
            limits.check_cells(count := count + (right - left + 1) * min(bottom - top + 1, len(rows)))
            for row in filter(None, map(rows.get, range(top, bottom + 1))):
                row += [""] * (right - len(row))
                row[left - 1 : right] = [rows[top][left - 1]] * (right - left + 1)
    return [TableRow(cells, indent=indents[number], number=number) for number, cells in rows.items()]


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None or cell.data_type == "e" or cell.font.strike:
        return ""
    if isinstance(value, datetime.datetime):
        code = _FORMAT_NOISE.sub("", cell.number_format).lower()
        if "d" not in code and "y" in code:
            return f"{value:%Y-%m}" if "m" in code else str(value.year)
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _number(Decimal(f"{value:.15g}"), cell.number_format)
    return str(value)


def _number(value: Decimal, code: str) -> str:
    """With its format's currency, unit and percent sign. Digits that the format hides are kept: they are the value."""
    code = _FORMAT_NOISE.sub("", code.split(";")[0])
    digits = _FORMAT_DIGITS.match(code)
    if not digits or not value.is_finite():
        return f"{value:f}"
    before, after = _literal(code[: digits.start(1)]), _literal(code[digits.end() :])
    if "%" in re.sub(r'"[^"]*"|\\.', "", code):
        value *= 100
    if after.strip():  # trailing commas divide by a thousand each, which only a suffix such as "M" accounts for
        value /= 1000 ** len(digits[3])
    places = len(digits[2] or "")
    _, significant, exponent = value.normalize().as_tuple()
    # A quotient's endless digits are noise, and are rounded as the sheet rounds them, but never to nothing.
    is_quotient = len(significant) > _TYPED_DIGITS
    places = max(places, 1 - value.adjusted() if is_quotient else -int(exponent))
    with localcontext(rounding=ROUND_HALF_UP):
        text = format(abs(value), f"{',' if ',' in digits[1] else ''}.{places}f")
    if digits[1].startswith("00"):
        text = text.zfill(len(digits[1]))
    return f"{'-' if value < 0 else ''}{before.lstrip()}{text}{after.rstrip()}"


def _literal(code: str) -> str:
    return "".join("".join(groups) for groups in _FORMAT_TEXT.findall(code))
