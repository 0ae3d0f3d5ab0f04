"""The prose above a table that says what it shows, and in what units."""

import re

from veridic.documents.sentences import CAPTION

_NEAR_SENTENCES = 2
_CAPTION_CHARACTERS = 250
_FOR_THE_DOCUMENT = re.compile(r"\(?(?:all|tabular) (?:dollar )?(?:amounts|figures|dollars)\b.{0,40} in ", re.I)
_FOR_THE_SECTION = re.compile(r"(?:the )?(?:following tables|tables below)\b", re.IGNORECASE)


class Notes:
    def __init__(self) -> None:
        self._near: list[str] = []
        self._caption = ""
        self._standing: dict[str, str] = {}  # by the headings under which each holds

    def start_section(self) -> None:
        self._near, self._caption = [], ""

    def add(self, sentence: str, headings: str, opens_paragraph: bool) -> None:
        self._near = [*self._near, sentence][-_NEAR_SENTENCES:]
        if CAPTION.match(self._caption) and not opens_paragraph:
            self._caption += f" {sentence}"[: _CAPTION_CHARACTERS + 1 - len(self._caption)]
        else:
            self._caption = sentence if CAPTION.match(sentence) or sentence.endswith(":") else ""
        if _FOR_THE_DOCUMENT.match(sentence):
            self._standing[""] = sentence
        elif _FOR_THE_SECTION.match(sentence):
            self._standing[headings] = sentence

    def for_table(self, headings: str) -> list[str]:
        """Nearest last. A table that directly follows another, as overleaf, is under the same notes."""
        standing = [note for scope, note in sorted(self._standing.items()) if headings.startswith(scope)]
        return [*standing, headings, *self._near]

    def take_caption(self) -> str:
        caption, self._caption = self._caption, ""
        return caption.rstrip(":") if len(caption) <= _CAPTION_CHARACTERS else ""
