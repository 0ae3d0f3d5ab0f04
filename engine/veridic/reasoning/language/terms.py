"""The named things of all packs, and their synonyms."""

from collections.abc import Iterable
from functools import cached_property

from veridic.reasoning.language.syntax import Name
from veridic.reasoning.problems import Problems
from veridic.reasoning.reading.lexicon import Lexicon, longest
from veridic.reasoning.reading.tokens import text_key, tokenise


class Terms:
    def __init__(self, kinds: Iterable[str], names: Iterable[Name], problems: Problems) -> None:
        self.kinds: dict[str, dict[str, None]] = {kind: {} for kind in kinds}  # the names of each, in order
        self.spellings: dict[str, list[str]] = {}  # by canonical name, which comes first
        self._canonical: dict[str, str] = {}
        for entry in names:
            name = self._canonical.setdefault(text_key(entry.name), entry.name)
            if text_key(name) != text_key(entry.name):
                message = f"`{entry.name}` is already a synonym of `{name}`"
                problems.error(entry.place, message, f"Use `{name}` here, or take it out of that list.")
            self.kinds[entry.kind][name] = None
            spellings = self.spellings.setdefault(name, [name])
            for synonym in entry.synonyms:
                if (other := self._canonical.setdefault(text_key(synonym), name)) != name:
                    fix = "A word can name only one thing. To group things, use a table."
                    problems.error(entry.place, f"`{synonym}` already names `{other}`", fix)
                elif synonym not in spellings:
                    spellings.append(synonym)

    def name_of(self, text: str) -> str | None:
        """The canonical name of a name or synonym."""
        return self._canonical.get(text_key(text)) if self._canonical else None

    @cached_property
    def synonyms(self) -> dict[str, str]:
        return {synonym.lower(): name for name, spellings in self.spellings.items() for synonym in spellings[1:]}

    @cached_property
    def lexicon(self) -> Lexicon[str]:
        lexicon = Lexicon[str]()
        for name, spellings in self.spellings.items():
            for spelling in spellings:
                lexicon.add(spelling, name)
        return lexicon

    def canonical(self, text: str) -> str:
        """Replaces only a synonym that is written as listed: another inflection may mean something else."""
        if not self.synonyms:
            return text
        pieces, position = [], 0
        for found in longest(self.lexicon.find(tokenise(text))):
            written = text[found.start : found.end]
            if found.start >= position and self.name_of(written) and text_key(written) != text_key(found.meaning):
                pieces += [text[position : found.start], self.name_of(written) or written]
                position = found.end
        return "".join([*pieces, text[position:]])
