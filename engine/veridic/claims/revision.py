"""An answer under revision. Changes are addressed by their place in the original, so none disturbs another."""

import re
from collections import defaultdict
from collections.abc import Iterable

from veridic.claims.claim import Markup, Span
from veridic.claims.traced import capitalised

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_ONLY_MARKERS = re.compile(r"(?:[\s|>#*+•◦▪‣●·=-]|\d+[.)])*")
_ITEM = re.compile(r"(?P<indent>[ \t]*)(?:[-*+•◦▪‣●·]|\d+[.)])[ \t]")
_UNDERLINE = re.compile(r"\s*(?:=+|-+)\s*")


class Revision:
    def __init__(self, answer: str) -> None:
        self.answer = answer
        self._characters = list(answer)  # each is now itself, its replacement, or "" when deleted
        self._before: dict[int, str] = defaultdict(str)
        self._after: dict[int, str] = defaultdict(str)

    def is_deleted(self, position: int) -> bool:
        return not self._characters[position]

    def starts_with_capital(self, position: int) -> bool:
        return self._characters[position][:1].isupper()

    def delete(self, span: Span) -> None:
        self._characters[span[0] : span[1]] = [""] * (span[1] - span[0])

    def insert(self, position: int, text: str) -> None:
        self._before[position] += text

    def append(self, end: int, text: str) -> None:
        """Add text after the character that ends at `end`."""
        self._after[end - 1] += text

    def replace(self, span: Span, text: str) -> None:
        start, end = span
        if start < end:
            self.delete(span)
            self._characters[start] = text
        elif text.endswith(" ") or start == 0:
            self.insert(start, text)
        else:
            self._after[start - 1] = text + self._after[start - 1]

    def capitalise(self, position: int) -> None:
        while position < len(self.answer) - 1 and self.answer[position] in "*_[":
            position += 1
        now = "".join(self._characters[position : position + 40])
        if self._characters[position] and capitalised(now) != now:
            self._characters[position] = now[0].upper() + self._characters[position][1:]

    def close_gap(self, span: Span) -> None:
        """Take the space that a deleted sentence leaves over: the one after it, or at a line's end the one before."""
        start, end = span
        while end < len(self.answer) and self.answer[end] in " \t":
            end += 1
        if self.answer[end : end + 1] == "|":
            return
        if self.answer[end : end + 1] in ("", "\r", "\n"):
            while start and self._characters[start - 1] in ("", " ") and self.answer[start - 1] not in "\r\n":
                start -= 1
        self.delete((start, end))

    def outdent(self, position: int, under: Span) -> None:
        """Move the lines in `under` out to the level of the list item at `position`, if that item is now empty."""
        line_start = self.answer.rfind("\n", 0, position) + 1
        item = _ITEM.match(self.answer, line_start)
        if not item or not _ONLY_MARKERS.fullmatch(self._current((line_start, under[0]))):
            return
        indents = [m.span(1) for m in re.compile(r"\n([ \t]*)(?=\S)").finditer(self.answer, *under)]
        excess = min((end - start for start, end in indents), default=0) - len(item["indent"])
        for start, end in indents:
            self.delete((max(start, end - max(excess, 0)), end))

    def balance(self, pairs: Iterable[Markup]) -> None:
        """Keep both halves of the markup around text that stays, and neither around none. Inner pairs come first."""
        for pair in pairs:
            inside = range(pair.opening[1], pair.closing[0])
            whole = (pair.opening[0], pair.closing[1])
            if all(self._characters[whole[0] : whole[1]]):
                continue
            stays = [position for position in inside if self._characters[position].strip()]
            for start, end in (pair.opening, pair.closing):
                self._characters[start:end] = self.answer[start:end] if stays else [""] * (end - start)
            if stays:  # Markdown allows no space just inside an emphasis
                if self._current((inside.start, stays[0])).isspace():
                    self.insert(whole[0], " ")
                if (
                    self._current((stays[-1] + 1, inside.stop)).isspace()
                    and self.answer[whole[1] : whole[1] + 1] == " "
                ):
                    self._characters[whole[1]] = " "
                self.delete((inside.start, stays[0]))
                self.delete((stays[-1] + 1, inside.stop))

    def _current(self, span: Span) -> str:
        return "".join(self._before.get(i, "") + self._characters[i] + self._after.get(i, "") for i in range(*span))

    def text(self) -> str:
        """The revised answer, without the lines that lost all their words."""
        lines: list[str] = []
        dropped = False  # whether a line has gone since the last one with text
        for line in _LINE.finditer(self.answer):
            now = self._current(line.span())
            blank = not line[0].strip(" \t\r\n>")
            emptied = now != line[0] and not blank and _ONLY_MARKERS.fullmatch(now)
            if emptied or (dropped and not blank and lines[-1:] != ["\n"] and _UNDERLINE.fullmatch(now)):
                dropped = True
            elif not (dropped and blank and (not lines or not lines[-1].strip(" \t\r\n>"))):
                lines.append(now)
                dropped = dropped and blank
        while dropped and lines and not lines[-1].strip(" \t\r\n>"):
            lines.pop()
        text = "".join(lines)
        if dropped:
            text = text.rstrip(" \t\r\n")
            text += self.answer[len(self.answer.rstrip("\r\n")) :] if text else ""
        return text
