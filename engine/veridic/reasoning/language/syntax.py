"""Rules as parsed: plain data, which other tools may read."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from veridic.facts.values import Value
from veridic.reasoning.problems import Place

Datum = Value | float  # a float is a model's score
Row = tuple[Datum, ...]
SLOT = "_"


class Variable(Struct, frozen=True):
    name: str  # lower case, without "$"


class Constant(Struct, frozen=True):
    value: Value


Term = Variable | Constant


class Sentence(Struct, frozen=True):
    predicate: str  # the words in lower case, with "_" for each slot: "the dose limit of _ is _"
    terms: tuple[Term, ...]
    text: str
    place: Place


class Calculation(Struct, frozen=True):
    left: "Expression"
    operator: str  # + - * /
    right: "Expression"


Expression = Variable | Constant | Calculation


class Comparison(Struct, frozen=True):
    """With "=" and a lone variable that nothing else binds, it gives that variable its value."""

    left: Expression
    operator: str  # < <= = != >= >, or "within"
    right: Expression
    text: str
    place: Place
    every: bool = False  # all the values of a range must satisfy it, not just some
    tolerance: Expression | None = None  # of "within"


class Count(Struct, frozen=True):
    """`$result is the number of $item where SENTENCE`, or the sum."""

    result: Variable
    function: Literal["number", "sum"]
    item: Variable
    sentence: Sentence
    text: str
    place: Place


Condition = Sentence | Comparison | Count
ActionName = Literal["reject", "withhold", "support", "flag", "replace"]


class ExampleSource(Struct, frozen=True):
    text: str
    metadata: dict[str, str] = {}


class Example(Struct, frozen=True, kw_only=True):
    claim: str
    place: Place
    expect: str | None = None
    question: str | None = None
    evidence: tuple[ExampleSource, ...] = ()
    corrected: str | None = None
    fires: tuple[str, ...] = ()
    silent: tuple[str, ...] = ()
    as_of: str | None = None


class Rule(Struct, frozen=True, kw_only=True):
    id: str
    pack: str
    core: bool = False  # of the core pack, or standing in for a rule of it
    place: Place
    when: tuple[Condition, ...]
    then: Sentence  # an action is the sentence that it derives, such as `the rule "id" rejects the claim`
    unless: tuple[Condition, ...] = ()
    unless_any: tuple[Condition, ...] = ()
    action: ActionName | None = None
    because: str = ""
    because_place: Place | None = None
    cites: str = ""
    replaces: str | None = None
    examples: tuple[Example, ...] = ()

    @property
    def exceptions(self) -> tuple[tuple[Condition, ...], ...]:
        """Each group of conditions that blocks the rule when all of it holds."""
        singles = tuple((condition,) for condition in self.unless_any)
        return (self.unless, *singles) if self.unless else singles

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return self.when + self.unless + self.unless_any


class Table(Struct, frozen=True):
    says: Sentence
    rows: list[Row]
    file: str
    lines: list[int]  # of each row in `file`
    inline: bool


class Name(Struct, frozen=True):
    """One thing under `terms`."""

    kind: str
    name: str
    synonyms: tuple[str, ...]
    place: Place


class Setting(Struct, frozen=True):
    text: str
    place: Place


class Pack(Struct, kw_only=True):
    """One rule file."""

    name: str
    place: Place
    description: str = ""
    core: bool = False
    kinds: dict[str, Place] = {}
    names: list[Name] = []
    rules: list[Rule] = []
    thresholds: dict[str, Setting] = {}
    switch_off: list[Setting] = []
    as_of: Setting | None = None
    open: list[tuple[Sentence, str]] = []  # sentences that other packs may derive, each with its description
    examples: list[Example] = []
    # What its tables and rules give, broken ones too, so that their readers are not blamed as well.
    declared: list[Sentence] = []
    ids: list[Setting] = []  # of broken rules too
    loose: list[Condition] = []  # of broken rules, to be checked all the same


def variables(part: Condition | Expression | None) -> Iterator[str]:
    match part:
        case Variable():
            yield part.name
        case Sentence():
            yield from (term.name for term in part.terms if isinstance(term, Variable))
        case Calculation():
            yield from (*variables(part.left), *variables(part.right))
        case Comparison():
            yield from (*variables(part.left), *variables(part.tolerance), *variables(part.right))
        case Count():
            yield from (part.result.name, *variables(part.sentence))


def constants(part: Expression | None) -> Iterator[Value]:
    if isinstance(part, Calculation):
        yield from (*constants(part.left), *constants(part.right))
    elif isinstance(part, Constant):
        yield part.value


def sentences(conditions: Iterable[Condition]) -> Iterator[Sentence]:
    """Every sentence that the conditions read, counted ones too."""
    for condition in conditions:
        if not isinstance(condition, Comparison):
            yield condition if isinstance(condition, Sentence) else condition.sentence
