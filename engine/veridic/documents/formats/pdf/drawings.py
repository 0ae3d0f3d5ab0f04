"""The rules, filled areas and images of a page."""

import ctypes
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as pdfium
from msgspec import Struct
from pypdfium2 import PdfMatrix

from veridic.documents.formats.pdf.shapes import Box

_THIN = 2.5
_MOST_SEGMENTS = 2000  # a longer path is a chart or a map
_MOST_FORM_DEPTH = 15
_NEARLY_WHITE = 250


class Drawings(Struct):
    across: list[Box] = []
    down: list[Box] = []
    dots: list[Box] = []  # browsers draw bullets as shapes
    backgrounds: list[Box] = []  # where white text can be seen
    images: list[Box] = []


def drawings_of(page: Any, upright: PdfMatrix) -> Drawings:
    drawings = Drawings()
    members = (pdfium.FPDFPage_GetObject(page, index) for index in range(pdfium.FPDFPage_CountObjects(page)))
    for member, kind, matrix in _flattened(members, upright, 0):
        edges = [ctypes.c_float() for _ in range(4)]
        pdfium.FPDFPageObj_GetBounds(member, *edges)
        box = Box(*matrix.on_rect(*(edge.value for edge in edges)))
        if kind == pdfium.FPDF_PAGEOBJ_PATH:
            _add_path(drawings, member, box, matrix)
        else:
            drawings.backgrounds.append(box)
            drawings.images += [box] if kind == pdfium.FPDF_PAGEOBJ_IMAGE else []
    return Drawings(
        _joined(drawings.across),
        _flipped(_joined(_flipped(drawings.down))),
        drawings.dots,
        drawings.backgrounds,
        drawings.images,
    )


def is_white(get_colour: Any, *target: Any) -> bool:
    """Or wholly transparent."""
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    found = get_colour(*target, red, green, blue, alpha)
    return bool(found) and (min(red.value, green.value, blue.value) >= _NEARLY_WHITE or not alpha.value)


def _flattened(members: Iterator[Any], matrix: PdfMatrix, depth: int) -> Iterator[tuple[Any, int, PdfMatrix]]:
    for member in members:
        kind = pdfium.FPDFPageObj_GetType(member)
        if kind == pdfium.FPDF_PAGEOBJ_FORM and depth < _MOST_FORM_DEPTH:
            count = pdfium.FPDFFormObj_CountObjects(member)
            inner = (pdfium.FPDFFormObj_GetObject(member, index) for index in range(count))
            yield from _flattened(inner, _matrix_of(member).multiply(matrix), depth + 1)
        elif kind != pdfium.FPDF_PAGEOBJ_TEXT:
            yield member, kind, matrix


def _matrix_of(member: Any) -> PdfMatrix:
    raw = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(member, raw)
    return PdfMatrix.from_raw(raw)


def _add_path(drawings: Drawings, path: Any, box: Box, matrix: PdfMatrix) -> None:
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(path, filled, stroked)
    is_coloured = filled.value and not is_white(pdfium.FPDFPageObj_GetFillColor, path)
    width, height = box.right - box.left, box.bottom - box.top
    if 2 <= min(width, height) <= max(width, height) <= 7 and abs(width - height) < 0.5:
        drawings.dots.append(box)
    elif stroked.value:
        for side in _sides(path, _matrix_of(path).multiply(matrix)):
            _add_rule(drawings, side)
    elif is_coloured:
        _add_rule(drawings, box)
    if is_coloured:
        drawings.backgrounds.append(box)


def _add_rule(drawings: Drawings, box: Box) -> None:
    width, height = box.right - box.left, box.bottom - box.top
    if height <= _THIN and width > 1.5 * height:
        drawings.across.append(Box(box.left, box.middle, box.right, box.middle))
    elif width <= _THIN and height > 1.5 * width:
        drawings.down.append(Box(box.centre, box.top, box.centre, box.bottom))


def _sides(path: Any, matrix: PdfMatrix) -> Iterator[Box]:
    count = pdfium.FPDFPath_CountSegments(path)
    x, y = ctypes.c_float(), ctypes.c_float()
    last = (0.0, 0.0)
    for index in range(count if count <= _MOST_SEGMENTS else 0):
        segment = pdfium.FPDFPath_GetPathSegment(path, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        point = matrix.on_point(x.value, y.value)
        if pdfium.FPDFPathSegment_GetType(segment) == pdfium.FPDF_SEGMENT_LINETO:
            yield Box(min(last[0], point[0]), min(last[1], point[1]), max(last[0], point[0]), max(last[1], point[1]))
        last = point


def _joined(rules: list[Box]) -> list[Box]:
    """Horizontal rules made whole: each cell often draws its own piece."""
    levels: list[list[Box]] = []
    for rule in sorted(rules, key=lambda rule: rule.top):
        if levels and rule.top - levels[-1][0].top < 1.5:
            levels[-1].append(rule)
        else:
            levels.append([rule])
    joined: list[Box] = []
    for level in levels:
        y = level[0].top
        for rule in sorted(level, key=lambda rule: rule.left):
            if joined and joined[-1].top == y and rule.left - joined[-1].right < 2:
                joined[-1].right = max(joined[-1].right, rule.right)
            else:
                joined.append(Box(rule.left, y, rule.right, y))
    return joined


def _flipped(boxes: list[Box]) -> list[Box]:
    return [Box(box.top, box.left, box.bottom, box.right) for box in boxes]
