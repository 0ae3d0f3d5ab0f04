"""CSV and TSV."""

from veridic.documents.blocks import Content, Reading, Table, TableRow
from veridic.documents.delimited import read_sourced_rows


def read(text: str) -> Reading:
    rows = [TableRow(row.cells, row.source, number=number) for number, row in enumerate(read_sourced_rows(text), 1)]
    return Reading([Content([Table(rows)])])
