"""Currencies by sign, code and word. Each is a kind of its own, since no exchange rate is exact."""

import re
from fractions import Fraction

from veridic.facts.units import Unit
from veridic.facts.vocabulary import word_set

SIGNS = {
    "$": "USD", "US$": "USD", "U.S.$": "USD", "C$": "CAD", "CA$": "CAD", "A$": "AUD", "AU$": "AUD", "NZ$": "NZD",
    "HK$": "HKD", "S$": "SGD", "R$": "BRL", "MX$": "MXN", "NT$": "TWD", "€": "EUR", "£": "GBP", "¥": "JPY",
    "CN¥": "CNY", "RMB": "CNY", "₹": "INR", "Rs": "INR", "Rs.": "INR", "₩": "KRW", "₽": "RUB", "₺": "TRY",
    "₪": "ILS", "₦": "NGN", "₱": "PHP", "฿": "THB", "₫": "VND", "₴": "UAH", "₿": "BTC",
}  # fmt: skip
CODES = word_set(
    "USD EUR GBP JPY CNY INR CAD AUD NZD CHF HKD SGD SEK NOK DKK PLN CZK HUF RUB BRL MXN ZAR KRW AED SAR ILS NGN "
    "KES EGP THB IDR MYR VND TWD ARS CLP PKR BDT UAH QAR BTC"
)
_WORDS = {
    "dollar": "USD", "us dollar": "USD", "u.s. dollar": "USD", "american dollar": "USD", "buck": "USD",
    "canadian dollar": "CAD", "australian dollar": "AUD", "new zealand dollar": "NZD", "hong kong dollar": "HKD",
    "singapore dollar": "SGD", "euro": "EUR", "pounds sterling": "GBP", "pound sterling": "GBP", "sterling": "GBP",
    "british pound": "GBP", "quid": "GBP", "yen": "JPY", "japanese yen": "JPY", "yuan": "CNY", "chinese yuan": "CNY",
    "renminbi": "CNY", "rupee": "INR", "indian rupee": "INR", "swiss franc": "CHF", "franc": "CHF", "rouble": "RUB",
    "ruble": "RUB", "peso": "MXN", "mexican peso": "MXN", "rand": "ZAR", "reais": "BRL", "korean won": "KRW",
    "baht": "THB", "naira": "NGN", "shekel": "ILS", "zloty": "PLN", "kronor": "SEK", "dirham": "AED", "bitcoin": "BTC",
}  # fmt: skip
_HUNDREDTHS = {"cent": "USD", "¢": "USD", "euro cent": "EUR", "pence": "GBP"}

BEFORE = "|".join(re.escape(sign) for sign in sorted([*SIGNS, *CODES], key=lambda sign: (-len(sign), sign)))
_WORD = re.compile(r"[A-Za-z]+(?:\.[A-Za-z]\.)?|[^\w\s]")


def currency_of(sign: str) -> Unit:
    return Unit(sign, f"money:{SIGNS.get(sign, sign)}")


def read_currency(text: str, start: int) -> Unit | None:
    """The longest currency that is written at `start`, after its number."""
    found, position = None, start
    for _ in range(3):
        word = _WORD.match(text, position)
        if not word:
            break
        written = text[start : word.end()]
        name = written.lower().removesuffix("s")
        if written in SIGNS or written.upper() in CODES:
            # In "5 $20 notes" the sign belongs to the next number.
            if not text[word.end() : word.end() + 2].strip()[:1].isdigit():
                found = Unit(written, f"money:{SIGNS.get(written, written.upper())}")
        elif name in _WORDS or written.lower() in _WORDS:
            found = Unit(written, f"money:{_WORDS.get(name) or _WORDS[written.lower()]}")
        elif name in _HUNDREDTHS:
            found = Unit(written, f"money:{_HUNDREDTHS[name]}", Fraction(1, 100))
        position = word.end() + 1
    return found
