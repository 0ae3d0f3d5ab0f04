"""What one text says, mentions and states."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from veridic.facts.compare import thing_counted
from veridic.facts.statement import Mention, Statement, Word
from veridic.facts.units import DAY
from veridic.facts.values import Period, Quantity
from veridic.reasoning.datalog.values import whole_number
from veridic.reasoning.language.syntax import Datum, Row
from veridic.reasoning.reading.attachment import Attachment, Thing
from veridic.reasoning.reading.builtins import Builtin
from veridic.reasoning.reading.lexicon import Found, Lexicon, longest
from veridic.reasoning.reading.tokens import Token, fold, tokenise
from veridic.reasoning.reading.vocabulary import OTHER_THINGS, Vocabulary, lexicon_of

_NEGATORS = frozenset(["not", "no", "never", "without", "nothing", "none", "neither", "nor", "non"])
_NAME_TYPES = {"PERSON": "person", "ORG": "organisation", "GPE": "place", "LOC": "place", "FAC": "place"}


def _is_single(quantity: Quantity) -> bool:
    """False of "3 g a day", which may be a total of several doses, and of a bare "twice a day"."""
    if not quantity.period:
        return True
    if not quantity.each or (quantity.kind == "number/time" and not thing_counted(quantity)):
        return False
    ends = [(quantity.low, quantity.each.low), (quantity.high, quantity.each.high)]
    repeated = any(rate and each and rate * quantity.period != each for rate, each in ends)
    return repeated or quantity.period < DAY or "once" in quantity.text.lower()


_QUANTITIES: dict[str, Callable[[Quantity], bool]] = {
    "quantity": lambda quantity: True,
    "single": _is_single,
    "percentage": lambda quantity: quantity.kind.startswith(("ratio", "points")),
    "duration": lambda quantity: quantity.kind in ("time", "business time") and not quantity.period,
    "money": lambda quantity: quantity.kind.startswith("money"),
    "rate": lambda quantity: quantity.kind.endswith("/time"),
}


class Reading:
    """`context` gives the texts whose things this one may inherit, nearest first."""

    def __init__(
        self, statement: Statement, vocabulary: Vocabulary, context: Callable[[], Iterable[str]] = tuple
    ) -> None:
        self.statement = statement
        self._vocabulary = vocabulary
        self._context = context
        self._inherited: dict[str, tuple[list[str], str]] = {}

    def rows(self, builtin: Builtin, lexicons: Iterable[Lexicon[Datum]]) -> Iterator[tuple[Row, str]]:
        """The values of a built-in sentence, each with a note on where it came from."""
        aspect = builtin.aspect
        if builtin.phrase is not None:
            for found in (found for lexicon in lexicons for found in self.find(lexicon)):
                if aspect == "says" or self._is_negated(found) == (aspect == "denies"):
                    yield (found.meaning,), ""
        elif builtin.kind:
            yield from (((thing.meaning,), "") for thing in self._things.get(builtin.kind, ()))
            names, source = self._inherit(builtin.kind) if aspect == "mentions" else ([], "")
            yield from (((name,), f'carried over from "{source}"') for name in names)
        elif aspect == "length":
            yield (whole_number(len(self._tokens)),), ""
        elif aspect == "name":
            yield from (((_NAME_TYPES.get(name.label, "other"), name.text), "") for name in self.statement.names)
        else:
            yield from ((row, "") for row in self._values(aspect.removesuffix(" for"), builtin.thing is not None))

    def find(self, lexicon: Lexicon[Datum]) -> list[Found[Datum]]:
        return lexicon.find(self._tokens, self._lemmas)

    def places_of(self, phrase: Datum) -> tuple[tuple[int, int], ...]:
        return tuple((f.start, f.end) for f in longest(self.find(lexicon_of([phrase], self._vocabulary.terms))))

    def _values(self, wanted: str, with_things: bool) -> Iterator[Row]:
        for mention in self.statement.mentions:
            value = mention.value
            if wanted == "date" if isinstance(value, Period) else wanted != "date" and _QUANTITIES[wanted](value):
                if wanted == "single" and isinstance(value, Quantity) and value.period:
                    value = value.each or value
                yield from ((value, owner) for owner in self._owners(mention)) if with_things else [(value,)]

    def _owners(self, mention: Mention) -> Iterator[str]:
        for kind, attachment in self._attachments.items():
            yield from attachment.owners(mention, self._inherit(kind)[0])

    @cached_property
    def _attachments(self) -> dict[str, Attachment]:
        kinds = (*self._vocabulary.terms.kinds, OTHER_THINGS)
        present = [kind for kind in kinds if kind in self._things or self._inherit(kind)[0]]
        return {kind: Attachment(self.statement, self._things.get(kind, ())) for kind in present}

    def _inherit(self, kind: str) -> tuple[list[str], str]:
        """What the nearest earlier text names of this kind, unless this text names one itself."""
        if kind not in self._inherited:
            self._inherited[kind] = ([], "")
            if kind not in self._things and not (kind == OTHER_THINGS and self._things):
                for text in self._context():
                    if names := self._vocabulary.names_in(text).get(kind):
                        self._inherited[kind] = (names, text)
                        break
        return self._inherited[kind]

    @cached_property
    def _things(self) -> dict[str, list[Thing]]:
        return self._vocabulary.things_in(self._tokens)

    @cached_property
    def _tokens(self) -> list[Token]:
        return tokenise(self.statement.text)

    @cached_property
    def _words(self) -> list[Word | None]:
        """The parser's word for each token."""
        at = {offset: w for w in self.statement.words for offset in range(w.start, w.start + len(w.text))}
        return [at.get(token.start) for token in self._tokens]

    @cached_property
    def _lemmas(self) -> list[str]:
        return [
            fold(word.lemma) if word and fold(word.text) == token.word else token.word
            for token, word in zip(self._tokens, self._words, strict=True)
        ]

    def _is_negated(self, found: Found[Datum]) -> bool:
        tokens = self._tokens
        inside = range(found.first, found.last + 1)
        # "No risk" is affirmed by being said: its own "no" does not deny it.
        if any(tokens[index].word in _NEGATORS for index in inside):
            return False
        # Later words may be negated from within the phrase, as in "fails to pay", and so is the "risk" of "risk-free".
        word = self._words[found.last if tokens[found.last].word == "free" else found.first]
        negated = word is not None and word.negated
        before = found.first and tokens[found.first].glued and tokens[found.first - 1].word in ("non", "un")
        after = any(token.glued and token.word == "free" for token in tokens[found.last + 1 : found.last + 2])
        return negated or bool(before) or after
