"""Gives a bare number the currency, scale and unit that its table states elsewhere."""

import re
from functools import lru_cache

from msgspec import Struct

from veridic.documents.tables.kinds import CURRENCY, NUMBER

_CODES = "USD|EUR|GBP|JPY|CHF|CAD|AUD|CNY|INR|SEK|NOK|DKK"
_MONEY_WORDS = {"dollars": "$", "euros": "€", "usd": "$", "eur": "€", "gbp": "£"}
_MONEY = re.compile(rf"{CURRENCY}|\b(?:{_CODES}|[Dd]ollars|[Ee]uros)\b|(?<= )(?:usd|eur|gbp)$")
_SCALE_WORDS = "thousand|million|billion|trillion"
_SCALE = re.compile(
    rf"(?:\bin |\(|, |(?:{CURRENCY}|\b(?:{_CODES})) ?)({_SCALE_WORDS})s?\b(?! of (?!\w* ?(?:dollars|euros|pounds|shares"
    rf"|units|U\.S|{_CODES})))|(?:{CURRENCY}|\b(?:{_CODES})) ?(k|m|mm|mn|bn|b|['’]?000s?)\b|\((['’]?000s?)\)",
    re.IGNORECASE,
)
_SHORT_SCALES = {"k": "thousand", "m": "million", "mm": "million", "mn": "million", "b": "billion", "bn": "billion"}
_SHARE_SCALE = re.compile(rf"\bshares\b[^.;()]{{0,40}}?\bin ({_SCALE_WORDS})s", re.IGNORECASE)
_UNIT_NAMES = (
    r"%|percent|°[CF]|(?:[mkµμn]|mc)?g|[mdµμ]?[lL]|[mµμ]?mol|mEq|IU|units|[kcm]?m[²2³3]?|ft|mi|miles|lbs?|oz|tonnes|tons"
    r"|m?s|sec|seconds|min|minutes|h|hrs?|hours?|days?|weeks?|months?|years?|[kMG]?Wh?|[kMGT]B|[kMG]?Hz|mph|mmHg|kcal|V"
)
_UNIT = rf"(?:{_UNIT_NAMES})(?:(?:/| per )(?:{_UNIT_NAMES}|dose))*"
_HEADING_UNIT = re.compile(rf"(?:[(\[](?:in )?|, | in )({_UNIT})[)\]]?$| (%|mg|mcg|kg|km|cm|mm|ml|percent|pct)$|^(%) ")
_UNIT_ALONE = re.compile(rf"{_UNIT}|(?:{CURRENCY}|{_CODES})(?: ?(?:k|m|bn|'?000|(?:{_SCALE_WORDS})s?))?")
_SHOUTED_UNIT = re.compile(r"\b(?:MG|MCG|KG|ML|KM|CM|DAYS?|HOURS?|YEARS?)\b")
_BARE = re.compile(rf"([-−–]?)({CURRENCY})? ?(\()? ?({CURRENCY})? ?([-−–]?)({NUMBER}) ?(%?) ?(?(3)\)) ?(%?)")
_SHARES = re.compile(
    r"\b(?:number of shares|shares (?:used|outstanding|issued)|average .{0,20}shares|RSUs$|denominator|dilutive)"
    r"|^shares",
    re.I,
)
_PER_UNIT = re.compile(r"\bper (?:\w+ ){0,2}(?:share|unit|RSU|ADS)\b|\bper-share|\bEPS\b|\bprice\b", re.IGNORECASE)
_UNSCALED = re.compile(
    r"\b(?:percent(?:age)?|rate|ratio|employees|headcount|staff|number of|count|stores|(?<!\d )(?:days|years?))\b|%",
    re.IGNORECASE,
)
_STATISTIC = re.compile(r"\bp[- ]?values?\b|\b(?:odds|hazard) ratio\b|^[pnN]$", re.IGNORECASE)
_BOUNDS = ("<", ">", "≤", "≥", "~")
_YEAR = re.compile(r"(?:19|20)\d\d")
# Accountants bracket an outflow. Where the label already says that it is one, a minus would say so twice.
_OUTFLOW = re.compile(
    r"\b(?:(?:re)?payments?|(?:re)?purchase[sd]?|paid|used in|less|loss(?:es)?|expenses?|dividends"
    r"|vested|cancell?ed|forfeited|costs?)\b",
    re.I,
)
_INFLOW = re.compile(r"\b(?:income|gains?|generated|provided|proceeds|profit|earnings|change)\b", re.IGNORECASE)


class Units(Struct, frozen=True):
    currency: str = ""
    scale: str = ""
    share_scale: str = ""
    unit: str = ""


@lru_cache(1024)  # every cell asks about its column's heading
def stated_units(text: str) -> Units:
    """What a heading or a note says, such as "Dose (mg)" or "(In millions, except per share amounts)"."""
    scale = _SCALE.search(text)
    word = scale[scale.lastindex or 0].lower() if scale else ""
    money, shares = _MONEY.search(text), _SHARE_SCALE.search(text)
    unit = _HEADING_UNIT.search(_SHOUTED_UNIT.sub(lambda shouted: shouted[0].lower(), text[-60:]))
    name = unit[unit.lastindex or 0] if unit else ""
    return Units(
        currency=_MONEY_WORDS.get(money[0].lower(), money[0]) if money else "",
        scale="thousand" if "000" in word else _SHORT_SCALES.get(word, word),
        share_scale=shares[1].lower() if shares else "",
        unit="%" if name in ("percent", "pct") else name,
    )


def names_unit(text: str) -> bool:
    return bool(_UNIT_ALONE.fullmatch(text))


def table_units(notes: list[str]) -> Units:
    """The units in the nearest note that states a scale or is only about money."""
    for note in reversed(notes):
        units = stated_units(note)
        if units.scale or (units.currency and re.search(r"\bin (?:U\.?S\.? )?\S+[.):]*$", note) and len(note) < 40):
            # "$5" in a sentence above a table is an amount, and no statement of the table's currency.
            amount = re.search(rf"{CURRENCY} ?[1-9]", note)
            return Units("" if amount else units.currency, units.scale, units.share_scale)
    return Units()


def currency_of(cell: str) -> str:
    sign = re.match(rf"[-−–( ]*({CURRENCY})", cell)
    return sign[1] if sign else ""


def complete(cell: str, labels: list[str], table: Units) -> str:
    """The cell's value in full. `labels` are its row's label, its column's heading, then its section."""
    if cell.startswith(_BOUNDS) and not cell[1:].lstrip().startswith(_BOUNDS):
        return cell[0] + complete(cell[1:].lstrip(), labels, table)
    bare = _BARE.fullmatch(cell)
    if not bare or _STATISTIC.search(labels[1]):
        return cell
    own = [stated_units(label) for label in labels]
    negative = bare[1] or bare[5] or (bare[3] and not (_OUTFLOW.search(labels[0]) and not _INFLOW.search(labels[0])))
    sign, number = "-" if negative else "", bare[6]
    currency = currency_of(cell)
    scale = next((units.scale for units in own if units.scale), "")
    unit = bare[7] or bare[8] or next((units.unit for units in own if units.unit), "")
    if unit == "%" or (unit and not currency and not scale):
        return f"{sign}{number}{'' if unit == '%' else ' '}{unit}"

    currency = currency or next((units.currency for units in own if units.currency), "")
    if any(_SHARES.search(label) for label in labels) and not currency:
        scale = scale or table.share_scale or table.scale
    elif any(_PER_UNIT.search(label) for label in labels):
        currency = currency or table.currency
    elif currency or not (_UNSCALED.search(labels[0]) or _counts(labels[1], number)):
        currency, scale = currency or table.currency, scale or table.scale
    if not currency and not scale:
        return cell
    return f"{sign}{currency}{' ' * currency.isalpha()}{number} {scale}".rstrip()


def _counts(heading: str, number: str) -> bool:
    """Whether a column holds counts or years, which a table's scale does not touch."""
    if re.search(r"\b(?:ended|ending|fiscal|20\d\d)\b", heading, re.IGNORECASE):
        return False
    return bool(_UNSCALED.search(heading) or (_YEAR.fullmatch(number) and re.search(r"ed\b|date", heading, re.I)))
