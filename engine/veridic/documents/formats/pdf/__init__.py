"""PDF, which keeps only where each glyph is drawn: lines, columns, tables and headings are worked out from that."""

from veridic.documents.formats.pdf.reader import read

__all__ = ["read"]
