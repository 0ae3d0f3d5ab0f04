"""Digits that name something: versions, clock times, section numbers, phone numbers, scores."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import cache

from msgspec.structs import replace

from veridic.facts.context import Context
from veridic.facts.numbers import is_common_fraction
from veridic.facts.statement import Mention
from veridic.facts.terms import read_term
from veridic.facts.values import UNREADABLE, Quantity

_LABELS = (
    "section|sec\\.|§§?|article|clause|paragraph|chapter|part|table|figure|fig\\.|appendix|exhibit|schedule|item|rule"
    "|page|step|phase|stage|type|grade|level|tier|class|room|suite|gate|flight|route|form|note|no\\.|#"
    "|iso|rfc|zip code|postal[ _]code|extension|ext\\.|passage|question|episode|season|volume|vol\\.|title"
)
_MERIDIEM = r" ?(?P<half>[ap])(?:\.m\b\.?|m\b)"
_SECTION = r"(?P<code>\d{1,9}(?:\.\d+)*[a-z]?(?:\(\w{1,4}\))*)(?![\w%]|[.,:/]\d)"
_PRERELEASE = r"-?(?:rc|alpha|beta|[ab])\.?\d*"
_ENDS = r"(?![\w%]|[.,:/]\d)"


def _has_unit(context: Context, start: int) -> bool:
    term = read_term(context, start)
    return term is not None and not term.bare


def _clock(_: Context, match: re.Match[str]) -> Quantity | None:
    parts = match.groupdict()
    if parts.get("word"):
        hour, minute, half = 12, 0, "a" if parts["word"].lower() == "midnight" else "p"
    else:
        hour, minute, half = int(parts["hour"]), int(parts.get("minute") or 0), (parts.get("half") or "").lower()
    if hour > 24 or minute > 59:
        return None
    if half and hour <= 12:
        hour = hour % 12 + (12 if half == "p" else 0)
    minutes = hour % 24 * 60 + minute + Fraction(int(parts.get("second") or 0), 60)
    # "7:00" does not say which half of the day it is in; "07:00" and "7:0", as programs write, do.
    unsure = not half and 1 <= hour <= 12 and match[0][0] != "0" and len(parts.get("minute") or "00") == 2
    return Quantity("", "clock", minutes, minutes, approximate=unsure)


def _version(context: Context, match: re.Match[str]) -> Quantity | None:
    code = match["code"].lower()
    if re.fullmatch(r"\d{1,3}(?:\.\d{3})+", code) or (code.count(".") < 2 and _has_unit(context, match.start("code"))):
        return None
    return version(code)


def version(code: str) -> Quantity:
    return Quantity(code, "version", None, None, code=code)


def _labelled(context: Context, match: re.Match[str]) -> Quantity | None:
    label = match["label"].lower()
    word = context.word_at(match.start("label"))
    noun = context.noun_after(match.end())
    counts = noun and noun[0].endswith("s") and word and word.pos == "VERB"  # "they form 3 groups"
    if counts or (match["code"][-1].isdigit() and _has_unit(context, match.start("code"))):
        return None
    label = {"§": "section", "§§": "section", "sec.": "section", "fig.": "figure", "#": "no."}.get(label, label)
    return Quantity("", "identifier", None, None, unit=label, code=match["code"].lower())


def _phone(context: Context, match: re.Match[str]) -> Quantity | None:
    digits = re.sub(r"\D", "", match[0])
    if len(digits) < 9:
        return None
    return Quantity("", "identifier", None, None, unit="phone", code=digits)


def _slashed(context: Context, match: re.Match[str]) -> Quantity | None:
    parts = match["code"].split("/")
    if len(parts) == 2 and parts[1] in ("5", "10") and ("." in parts[0] or parts[0] == parts[1]):  # a rating
        score = Fraction(parts[0])
        each = Quantity(parts[0], "number", score, score, rounding=Fraction(1, 20))
        return Quantity("", "ratio", score / int(parts[1]), score / int(parts[1]), unit="out of", each=each)
    if len(parts) == 2 and all(part.isdecimal() for part in parts) and is_common_fraction(*map(int, parts)):
        return None
    last = read_term(context, match.end() - len(parts[-1]))
    if last and last.unit and last.unit.kind == "mass":  # "50/500 mg" is two doses, or a slip
        return Quantity("", UNREADABLE, None, None, unit=last.unit.text, code=match["code"])
    return _identifier(context, match)


def _identifier(_: Context, match: re.Match[str]) -> Quantity | None:
    return Quantity("", "identifier", None, None, code=match["code"])


Reader = Callable[[Context, re.Match[str]], Quantity | None]
_SPELLINGS: tuple[tuple[str, Reader], ...] = (
    (r"(?P<hour>\d\d?)(?=(?: ?- ?| to )\d\d?(?::\d\d)? ?[ap]\.?m\b)", _clock),
    (rf"(?P<hour>\d\d?)(?:[:.](?P<minute>\d\d)(?::(?P<second>\d\d))?)?{_MERIDIEM}", _clock),
    (rf"(?P<hour>\d\d?):(?P<minute>\d\d|0)(?::(?P<second>\d\d))?{_ENDS}", _clock),
    (r"(?P<hour>\d\d?) o'clock|(?:12 )?(?P<word>(?-i:noon|midday|midnight))\b", _clock),
    (rf"\d{{1,3}} (?:CFR|C\.F\.R\.|FR|USC|U\.S\.C\.) (?:§ ?|part )?{_SECTION}", _identifier),
    (rf"(?P<label>{_LABELS}) ?{_SECTION}", _labelled),
    (r"(?:\+\d{1,3}[ .-]?|1[ .-])?(?:\(\d{2,4}\) ?|\d{3}[.-])\d{3,4}[ .-]\d{4}\b", _phone),
    (r"\+\d{1,3}(?:[ -]\d{1,5}){2,5}\b", _phone),
    (rf"(?:v|version |ver\. )(?P<code>\d{{1,9}}(?:\.\d{{1,9}})*(?:\.x|{_PRERELEASE})?){_ENDS}", _version),
    (rf"(?P<code>\d{{1,9}}(?:\.\d{{1,9}}){{2,}}(?:{_PRERELEASE})?){_ENDS}", _version),
    (r"(?P<code>\d{1,9}(?:\.\d{1,9})?(?:/\d{1,9}(?:\.\d{1,9})?)+)(?!\d|,\d)", _slashed),
    (rf"(?P<code>\d+(?:-\d+){{2,}}|\d{{1,9}}(?::\d{{1,9}})+|0\d{{3,}}|\d{{16,}}){_ENDS}", _identifier),
)  # fmt: skip


@cache
def _patterns() -> list[tuple[re.Pattern[str], Reader]]:
    return [(re.compile(rf"(?<![\w$€£¥])(?<!\d[.,:/])(?:{pattern})", re.I), read) for pattern, read in _SPELLINGS]


def read_codes(context: Context) -> list[Mention]:
    mentions: list[Mention] = []
    for pattern, read in _patterns():
        found = []
        for match in pattern.finditer(context.text):
            if value := read(context, match):
                start, end = match.span()
                core = match.start("code") if "code" in pattern.groupindex else start
                found.append(Mention(replace(value, text=context.original[start:end]), start, end, core, end))
        if found:
            context.mask([(mention.start, mention.end) for mention in found])
            mentions += found
    return mentions
