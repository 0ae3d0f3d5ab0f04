"""From the file to its blocks."""

import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby
from statistics import mode

import pypdfium2

from veridic.documents import limits
from veridic.documents.blocks import Block, Content, Heading, Paragraph, Reading
from veridic.documents.formats.markdown import with_title
from veridic.documents.formats.pdf.aligned import with_aligned_tables
from veridic.documents.formats.pdf.columns import Region, regions_of
from veridic.documents.formats.pdf.flow import Flow
from veridic.documents.formats.pdf.glyphs import read_page
from veridic.documents.formats.pdf.hyphens import Join, LineJoiner
from veridic.documents.formats.pdf.lines import lines_of
from veridic.documents.formats.pdf.margins import remove_repeats_overleaf, remove_running_lines
from veridic.documents.formats.pdf.prose import Text, texts_of
from veridic.documents.formats.pdf.ruled import ruled_tables
from veridic.documents.formats.pdf.shapes import Box, Cells, Line, Page, around
from veridic.documents.metadata import file_properties
from veridic.documents.text import word_count
from veridic.errors import InputError

_PDFIUM = threading.Lock()  # it is not safe in two threads at once, even on different files
_STAMP_WORDS = 15  # a scan often bears a few words of real text, such as a page number
_UNMAPPED = re.compile("[\x00-\x1f\ufffd\ue000-\uf8ff]")
_MACHINE_TITLE = re.compile(r"Microsoft \w+ - |.*\.\w{2,4}$")
_CLOSES_EVERY_HEADING = Heading("", -1_000_000)
_PROBLEMS = {
    "scanned": "scanned, with no text: run OCR on the file, as with ocrmypdf",
    "garbled": "set in a font that does not say which letters it draws: run OCR on the file, as with ocrmypdf",
    "damaged": "damaged: get another copy",
}


def read(data: bytes) -> Reading:
    with _PDFIUM, closing(_open(data)) as document:
        if len(document) > limits.PDF_PAGES:
            raise InputError(f"it has more than {limits.PDF_PAGES:,} pages: split it")
        results = [_read_page(document, index) for index in range(len(document))]
        properties = document.get_metadata_dict()
    blocks = _blocks([page for page, _ in results])
    metadata = file_properties(title=_title(properties["Title"], blocks), author=properties["Author"])
    return Reading([Content(with_title(blocks), metadata)], list(_skipped([problem for _, problem in results])))


def _open(data: bytes) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise InputError("it is encrypted: save a copy with no password") from error
        raise InputError("it is damaged, or is not a PDF: get another copy") from error


def _read_page(document: pypdfium2.PdfDocument, index: int) -> tuple[Page, str]:
    """The page, and what is wrong with it."""
    try:
        with closing(document[index]) as source:
            page = read_page(source)
    except pypdfium2.PdfiumError:
        return Page([], [], []), "damaged"
    text = "".join(word.text for word in page.words)
    if 3 * len(_UNMAPPED.findall(text)) > len(text):
        return Page([], [], []), "garbled"
    return page, "scanned" if page.is_picture and len(page.words) < _STAMP_WORDS else ""


def _skipped(problems: list[str]) -> Iterator[str]:
    for problem, why in _PROBLEMS.items():
        numbers = [number for number, found in enumerate(problems, 1) if found == problem]
        stretches = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
        named = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in stretches)
        if len(numbers) == len(problems) > 0:
            yield f"it is {why}"
        elif numbers:
            yield f"pages {named} are {why}" if numbers[1:] else f"page {named} is {why}"


def _blocks(pages: list[Page]) -> list[Block]:
    join = LineJoiner(word for page in pages for word in page.words)
    tables, lines = [], []
    for page in pages:
        found, outside = ruled_tables(page, join)
        tables.append(found)
        lines.append(lines_of(outside))
    asides = remove_running_lines(lines)
    remove_repeats_overleaf(lines)

    flow = Flow(join, _usual_size(pages), len(pages))
    for number, page in enumerate(pages, 1):
        asides += [(number, page.sideways)] if page.sideways else []
        size = _usual_size([page])
        for region in regions_of([*lines[number - 1], *tables[number - 1]]):
            for position, item in enumerate(_items(region, page.across, join)):
                flow.add(item, number, size, opens_region=position == 0)
    notes = [Paragraph(text, page=number) for number, text in asides]
    return [*flow.blocks, _CLOSES_EVERY_HEADING, *notes] if notes else flow.blocks


def _usual_size(pages: list[Page]) -> float:
    return mode([round(word.size * 2) / 2 for page in pages for word in page.words] or [0])


def _items(region: Region, rules: list[Box], join: Join) -> Iterator[Text | Cells]:
    frame = Box(*around(region))
    for stretch in _stretches(region):
        for part in _stretches(with_aligned_tables(stretch, rules, join)) if isinstance(stretch, list) else [stretch]:
            yield from texts_of(part, frame, rules) if isinstance(part, list) else [part]


def _stretches(things: Iterable[Line | Cells]) -> Iterator[list[Line] | Cells]:
    """The tables, and the lines between them."""
    lines: list[Line] = []
    for thing in things:
        if isinstance(thing, Line):
            lines.append(thing)
        else:
            if lines:
                yield lines
            yield thing
            lines = []
    if lines:
        yield lines


def _title(stated: str, blocks: list[Block]) -> str:
    """The file's own title if a person wrote it, or else the largest heading of the first page."""
    if 2 <= word_count(stated) <= 20 and not _MACHINE_TITLE.match(stated):
        return stated
    headings = [block for block in blocks if isinstance(block, Heading) and block.page == 1]
    largest = min(headings, key=lambda heading: heading.level // 100, default=None)
    opens = largest and (largest is blocks[0] or sum(h.level // 100 == largest.level // 100 for h in headings) == 1)
    return largest.text if largest and opens else ""
