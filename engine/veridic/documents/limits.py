"""The largest input that is read. Past these, a file is refused before the work starts."""

from veridic.errors import InputError

MEGABYTE = 1_000_000
FILE_BYTES = 500 * MEGABYTE
EXPANDED_BYTES = 500 * MEGABYTE  # DOCX and XLSX are ZIP archives
PDF_PAGES = 10_000
TABLE_CELLS = 2_000_000
NESTING = 100  # of JSON, of Markdown lists and quotations, and of folders
HTML_NESTING = 250  # pages made by tools nest deeply for no reason


def check_cells(count: int) -> None:
    if count > TABLE_CELLS:
        raise InputError(f"a table has more than {TABLE_CELLS:,} cells: split it into several files")


def check_nesting(depth: int, limit: int = NESTING) -> None:
    if depth > limit:
        raise InputError(f"it is nested more than {limit} levels deep: flatten it")
