"""Which values can be set side by side, and on what scale."""

from datetime import date
from fractions import Fraction

from msgspec.structs import replace

from veridic.facts.values import ONE, ZERO, Period, Quantity

_SAME_THINGS = (
    "tablet pill capsule caplet",
    "people person individual adult resident inhabitant",
    "employee worker staff",
    "time dose",
)
_THINGS = {noun: group.split()[0] for group in _SAME_THINGS for noun in group.split()} | {"children": "child"}
# Two ways to state one sort of amount, with no fixed rate between them.
_KIN = ({"mass", "activity"}, {"mass", "substance"}, {"mass", "equivalents"}, {"degrees", "temperature"})


def thing_counted(quantity: Quantity) -> str:
    """The noun of a count, in one form for its plural and its close synonyms. Empty for other quantities."""
    if quantity.kind.partition("/")[0] != "number":
        return ""
    noun = quantity.unit.lower()
    for plural, singular in (("ies", "y"), ("sses", "ss"), ("xes", "x"), ("ches", "ch"), ("ss", "ss"), ("s", "")):
        if noun.endswith(plural):
            noun = noun.removesuffix(plural) + singular
            break
    return _THINGS.get(noun, noun)


def is_bare(quantity: Quantity) -> bool:
    return quantity.kind == "number" and not quantity.unit


def is_money(quantity: Quantity) -> bool:
    return quantity.kind.startswith("money:")


def are_kin(a: Quantity, b: Quantity) -> bool:
    """True of kinds that measure one sort of thing: mg/kg and mg, or dollars and euros."""
    heads = {quantity.kind.partition("/")[0].partition(":")[0] for quantity in (a, b)}
    return len(heads) == 1 or heads in _KIN


def as_written(quantity: Quantity) -> Quantity:
    """The bare number, without its unit: 40 for "40 mg"."""
    number = with_ends(quantity, 1 / quantity.factor, -quantity.offset / quantity.factor)
    return replace(number, kind="number", unit="", factor=ONE, offset=ZERO, each=None, period=None)


def is_year(text: str) -> bool:
    return len(text) == 4 and text.isdecimal() and 1000 <= int(text) <= 2100


def year_period(text: str, year: int) -> Period:
    return Period(text, date(year, 1, 1), date(year, 12, 31), "year")


def day_of_year(day: date) -> int:
    """304 for 4 March, so that days order alike in every year."""
    return day.month * 100 + day.day


def as_year(value: Quantity | Period) -> Quantity | Period:
    """A bare 2015 as the year, for when it meets a date."""
    if isinstance(value, Quantity) and is_bare(value) and is_year(value.text):
        return year_period(value.text, int(value.text))
    return value


def as_score(number: float | int | Fraction) -> Quantity:
    """A plain number. A float is read as it prints, so that a score of 0.6 equals the literal 0.6."""
    exact = Fraction(str(number))
    return Quantity(str(number), "ratio", exact, exact)


def in_kind_of(quantity: Quantity, other: Quantity) -> Quantity:
    """Settles a unit that has two meanings, such as "pounds" or "degrees", by the value that it meets."""
    if quantity.kind == other.kind:
        return quantity
    pounds = quantity.unit.lower() in ("pound", "pounds") and other.kind == "money:GBP"
    degrees = quantity.kind == "degrees" and other.kind == "temperature"
    unstated = is_bare(quantity) and not other.unit and other.kind == "time"  # "aged 18" against 18
    if not (pounds or degrees or unstated):
        return quantity
    converted = with_ends(as_written(quantity), other.factor, other.offset)
    return replace(converted, kind=other.kind, unit=quantity.unit, factor=other.factor, offset=other.offset)


def on_one_scale(a: Quantity, b: Quantity) -> bool:
    """Whether the base units of two kinds are the same, as with 60% and 0.6."""
    if a.kind == b.kind or {a.kind, b.kind} == {"ratio", "points"}:
        return True
    share, number = (a, b) if b.kind == "number" else (b, a)
    if share.kind not in ("ratio", "points") or not is_bare(number):
        return False
    # A rule on percentages must not fire on every "3"; a quotient or a score has no unit and meets any number.
    return not share.unit or all(end is None or 0 <= abs(end) < 1 for end in (number.low, number.high))


def as_frequency(value: Quantity) -> Quantity | None:
    """How often "twice a day" or "every 6 hours" is, in times a second."""
    if value.kind == "number/time" and value.unit == "times":
        return value
    if value.kind != "time" or not value.period or not value.low or not value.high:
        return None
    return Quantity(value.text, "number/time", 1 / value.high, 1 / value.low, unit="times", period=value.period)


def kind_per(kind: str, divisor: str) -> str:
    """One spelling for each rate, with time last, so that mg/kg/day meets mg/day/kg."""
    head, *divisors = kind.split("/")
    return "/".join([head, *sorted([*divisors, divisor], key=lambda name: (name == "time", name))])


def with_ends(quantity: Quantity, times: Fraction, plus: Fraction = ZERO) -> Quantity:
    """The same range or bound, with its ends and its rounding rescaled."""
    low, high = (None if end is None else end * times + plus for end in (quantity.low, quantity.high))
    return replace(quantity, low=low, high=high, rounding=quantity.rounding * times)
