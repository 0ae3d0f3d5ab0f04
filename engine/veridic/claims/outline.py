"""What each sentence stands under: its label, its lead-in, its headings."""

import re
from functools import cached_property
from itertools import pairwise

from spacy.language import Language

from veridic.claims import fragments, grammar
from veridic.claims.framing import unframed
from veridic.claims.kinds import STATEMENT, is_reference_title, kind_of, title_asserts
from veridic.claims.lexicon import lexicon_of
from veridic.claims.reading import Sentence
from veridic.claims.traced import Traced

# A longer heading or lead-in is checked by itself instead of being repeated in every claim under it.
LONGEST_INHERITED = 300
_LONGEST_TITLE = 8  # words
_LONGEST_NAME = 4
_NAMED_KIND = re.compile(r"\w (?:plan|tier|edition|package|model|policy|account|card|contract)$", re.IGNORECASE)
_SECTION = re.compile(
    r"(?:s|ing|ion|ity|[ae]nce|ment|ure|[aeo]ry|age|view|ground|line|ology)$"
    r"|^(?:price|cost|dose|answer|note|method|result|service|food|menu|atmosphere|safety|support|scope|purpose|use"
    r"|example|verdict|outlook|impact|risk|setup|contact|general|other|important|recipe)$",
    re.IGNORECASE,
)
_HEADLINE_VERB = re.compile(r"(?<= )[A-Z][a-z]+(?:s|ed|ell|ose|on)\b(?= )")


class Outline:
    def __init__(self, sentences: list[Sentence], nlp: Language) -> None:
        self._nlp = nlp
        self._sentences = sentences
        self._next = dict(pairwise(sentences))
        self._last = {sentence.block: sentence for sentence in sentences}

    @cached_property
    def states_something(self) -> bool:
        return any(kind_of(sentence.text.text, sentence.doc) == STATEMENT for sentence in self._sentences)

    def ends_block(self, sentence: Sentence) -> bool:
        return self._last[sentence.block] is sentence

    def introduces(self, sentence: Sentence) -> bool:
        """Whether it is left open for a list, a table or a section to complete."""
        is_open = len(sentence.text) <= LONGEST_INHERITED and not sentence.text.text.endswith((".", "!", "?"))
        return is_open and self.ends_block(sentence) and sentence.block.governs is not None

    def above(self, sentence: Sentence) -> list[Sentence]:
        """The lead-ins, rows and headings above a sentence, nearest first."""
        return [self._last[block] for block in sentence.block.ancestors() if block.role != "header"]

    def subject(self, sentence: Sentence) -> str:
        names = [sentence.labelled_by.label.text] if sentence.labelled_by else []
        names += [unframed(above.framed[:LONGEST_INHERITED]).text.rstrip(": ") for above in self.above(sentence)]
        return " / ".join(name for name in names if name)

    def lead_in(self, sentence: Sentence) -> Sentence | None:
        """The lead-in that the sentence may have to be read with."""
        lead = next(iter(self.above(sentence)), None)
        if lead is None or not self.introduces(lead):
            return None
        if kind_of(lead.text.text, lead.doc) in ("greeting", "citation", "decoration"):
            return None
        if not sentence.starts_line and not fragments.sets_scope(lead.text):
            return None
        return lead if sentence.block.in_list or fragments.is_open_ended(lead.text) else None

    def is_checked_through_items(self, lead: Sentence) -> bool:
        """Whether an open-ended lead-in needs no claim of its own."""
        if not self.introduces(lead) or not fragments.is_open_ended(lead.text):
            return False
        item = self._next[lead]
        if fragments.only_announces(lead.text, lead.doc):
            return True
        if item.block.role != "paragraph" or kind_of(item.text.text, item.doc) != STATEMENT:
            return False
        return fragments.with_lead_in(lead.text, lead.doc, item.text, item.doc, bool(item.label)) is not None

    def is_reference(self, sentence: Sentence) -> bool:
        """Whether it is an entry under "Sources:"."""
        listed = any(is_reference_title(above.framed.text) for above in self.above(sentence)[:1])
        return listed and not title_asserts(re.sub(r"\bpp?\. ?[\d–-]+|page \d+", "", sentence.text.text), sentence.doc)

    def is_title(self, sentence: Sentence) -> bool:
        """Whether it only names what follows."""
        text = unframed(sentence.framed).text
        commands = grammar.is_command(sentence.doc)
        if sentence.block.role == "heading":
            if commands and sentence.block.governs is None:
                return False
        elif len(text.split()) > _LONGEST_TITLE or not (
            text.endswith(":") or (self.introduces(sentence) and not commands)
        ):
            return False
        # The parser reads "Orbix Buys Halden" as one name.
        readings = dict.fromkeys([text, _HEADLINE_VERB.sub(lambda verb: verb[0].lower(), text)])
        return not any(title_asserts(reading, grammar.parse_one(self._nlp, reading)) for reading in readings)

    def name_above(self, sentence: Sentence) -> Traced:
        """The nearest label or heading that names a thing, as "Veltrazine" does and "Side effects" does not."""
        titles = [above.label or above.text for above in self.above(sentence)]
        if sentence.labelled_by and not sentence.label:
            titles.insert(0, sentence.labelled_by.label)
        return next((name for title in titles if (name := self.as_name(title) or self.as_topic(title))), Traced())

    def as_topic(self, title: Traced) -> Traced:
        """A one-word title that may be a name although the lexicon has it, such as "Metformin" or "Portugal"."""
        title = title.rstrip(": ")
        return title if title.text.isalpha() and title.text.istitle() and not _SECTION.search(title.text) else Traced()

    def as_name(self, title: Traced) -> Traced:
        title = title.rstrip(": ")
        if len(title.text.split(maxsplit=_LONGEST_NAME)) > _LONGEST_NAME or not title.is_copied:
            return Traced()
        words = re.findall(r"\b[A-Z][a-z]{2,}\b", title.text)
        unknown = any(word not in lexicon_of(self._nlp) for word in words)
        return title if unknown or _NAMED_KIND.search(title.text) else Traced()
