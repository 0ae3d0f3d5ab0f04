"""Bytes into text, and text into the form that models read."""

import logging
import re
import unicodedata

# Ligatures, full-width letters, ℃ and ℉. Normalising everything would turn m² into m2.
_ODD_FORMS = (*range(0xFB00, 0xFB07), *range(0xFF01, 0xFF5F), 0x2103, 0x2109)
_PLAIN_FORMS = {code: unicodedata.normalize("NFKC", chr(code)) for code in _ODD_FORMS}
_SUPERSCRIPTS = str.maketrans("0123456789-−()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁽⁾")
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[®™\x00-\x08\x0e-\x1b\x7f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)

# It warns of undecodable characters in an empty file.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decode(data: bytes, keep_line_ends: bool = False) -> str:
    """UTF-8, UTF-16 with its mark, or Windows-1252. Every line ends in a line feed, unless the ends are kept."""
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return text if keep_line_ends else unix_lines(text)


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def tidy(text: str) -> str:
    """One line of plain letters and single spaces, with no trade marks, colour codes or invisible marks."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text).translate(_PLAIN_FORMS))
    return " ".join(text.split())


def word_count(text: str) -> int:
    return len(text.split())


def raised(text: str) -> str:
    """Superscript that stays apart from what it follows: a footnote's 2 must not turn 10 into 102."""
    return text.translate(_SUPERSCRIPTS) if text.strip("-−,() ").isdecimal() else text
