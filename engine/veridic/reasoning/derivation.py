"""All that follows from the rules for one claim, with its proofs."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from veridic.claims.claim import Edit
from veridic.facts.compare import thing_counted
from veridic.facts.statement import Mention
from veridic.facts.values import Quantity
from veridic.reasoning.datalog.matching import Matcher
from veridic.reasoning.datalog.proving import Prover, reason
from veridic.reasoning.datalog.store import Entry, Firing
from veridic.reasoning.datalog.values import identity_of, key_of
from veridic.reasoning.language import actions
from veridic.reasoning.language.conditions import predicate_of
from veridic.reasoning.language.syntax import ActionName, Datum, Row
from veridic.reasoning.proof import Proof
from veridic.reasoning.reading.reading import Reading
from veridic.reasoning.reading.tokens import inflected_like


class Action(Struct, frozen=True):
    action: ActionName
    rule: str
    because: str
    proof: Proof
    old: Datum | None = None  # of a replacement, as are `new` and `edits`
    new: Datum | None = None
    edits: tuple[Edit, ...] = ()  # of the claim's text
    scene: int | None = None  # the claim that a rule on the whole answer also read


class Derivation:
    def __init__(self, matcher: Matcher, ranks: Mapping[str, int], claim: Reading | None = None) -> None:
        """`ranks` gives each rule's place in the files. Without a claim, the actions are those on the answer."""
        self.matcher = matcher
        self.store = matcher.store
        self._ranks = ranks
        self._claim = claim
        self._prover = Prover()

    def rows(self, sentence: str) -> list[Row]:
        """The values in its slots: given rows first, then derived ones in the order of their rules."""
        rows: dict[object, Row] = {}
        for entry in self._entries(sentence):
            rows.setdefault(identity_of(entry.values, entry.keys), entry.values)
        return list(rows.values())

    def proof(self, sentence: str, row: Row = ()) -> Proof:
        wanted = identity_of(row, tuple(map(key_of, row)))
        entries = [e for e in self.matcher.entries(predicate_of(sentence)) if identity_of(e.values, e.keys) == wanted]
        if not entries:
            raise KeyError(f"`{sentence}` does not hold for {row!r}")
        return self._prover.smallest(entries)

    @cached_property
    def fired(self) -> frozenset[str]:
        """The ids of the rules that derived anything."""
        relations = self.store.derived.values()
        return frozenset(f.rule.id for relation in relations for entry in relation.entries for f in entry.firings)

    @cached_property
    def actions(self) -> list[Action]:
        """In the order of their rules."""
        sentences = actions.ON_CLAIM if self._claim else actions.ON_ANSWER
        found = [
            action
            for name, text in sentences.items()
            for entry in self._entries(text)
            for action in self._actions(name, entry)
        ]
        return sorted(found, key=lambda action: self._ranks[action.rule])

    def _entries(self, sentence: str) -> list[Entry]:
        entries = self.matcher.entries(predicate_of(sentence))
        return sorted(entries, key=lambda entry: min((self._ranks[f.rule.id] for f in entry.firings), default=-1))

    def _actions(self, name: ActionName, entry: Entry) -> Iterator[Action]:
        """One for each thing that the rule has to say, with the smallest proof of it."""
        by_reason: dict[str, list[Firing]] = {}
        for firing in entry.firings:
            by_reason.setdefault(reason(firing), []).append(firing)
        rule, *replacement = entry.values
        for because, firings in by_reason.items():
            proof = self._prover.smallest([replace(entry, firings=firings)])
            action = Action(name, str(rule), because or f"the rule {rule} applies", proof)
            if replacement:
                old, new = replacement
                yield replace(action, old=old, new=new, edits=self._edits(old, new))
                return
            yield action

    def _edits(self, old: Datum, new: Datum) -> tuple[Edit, ...]:
        assert self._claim is not None
        statement = self._claim.statement
        stated = [m for m in statement.mentions if key_of(m.value) == key_of(old) and not isinstance(old, str)]
        if stated:
            return tuple(Edit(*_part_to_replace(mention, new), str(new)) for mention in stated)
        places = self._claim.places_of(old)
        words = [inflected_like(statement.text[start:end], str(old), str(new)) for start, end in places]
        # Mending only some of them would leave the claim saying what the rule objects to.
        return tuple(Edit(*place, text) for place, text in zip(places, words, strict=True) if text and all(words))


def _part_to_replace(mention: Mention, new: Datum) -> tuple[int, int]:
    """An exact amount takes the place of the figure alone, so that "at least" and "or more" stay."""
    old = mention.value
    if not (isinstance(old, Quantity) and isinstance(new, Quantity) and new.low == new.high and mention.value_end):
        return mention.start, mention.end
    return mention.value_start, mention.end if thing_counted(new) or new.period or new.per else mention.value_end
