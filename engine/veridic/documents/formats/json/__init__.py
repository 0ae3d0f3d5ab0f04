"""JSON records, and corpora of one record for each line."""

from veridic.documents.formats.json.reader import blocks_if_json, read, read_lines

__all__ = ["blocks_if_json", "read", "read_lines"]
