import subprocess
import sys
from datetime import date
from fractions import Fraction

import pytest

from veridic.facts.literals import AmbiguousValue, misspelt_unit, parse_value
from veridic.facts.mentions import read_mentions
from veridic.facts.values import Quantity
from veridic.serial import from_json, json_schema, to_json

MG = Fraction(1, 10**6)


@pytest.mark.parametrize(
    ("text", "kind", "low", "high"),
    [
        ("40 mg", "mass", 40 * MG, 40 * MG),
        (" 40MG ", "mass", 40 * MG, 40 * MG),
        ("1,200 mg", "mass", 1200 * MG, 1200 * MG),
        ("1\u202f200\u00a0mg", "mass", 1200 * MG, 1200 * MG),
        ("1.234,5 mg", "mass", Fraction("1234.5") * MG, Fraction("1234.5") * MG),
        ("500 µg", "mass", MG / 2, MG / 2),
        ("12%", "ratio", Fraction(12, 100), Fraction(12, 100)),
        ("$500", "money:USD", 500, 500),
        ("(1,234)", "number", -1234, -1234),
        ("500 EUR", "money:EUR", 500, 500),
        ("CHF 1'000", "money:CHF", 1000, 1000),
        ("₹1,00,000", "money:INR", 100_000, 100_000),
        ("2 million", "number", 2_000_000, 2_000_000),
        ("5 mg/kg", "mass/mass", 5 * MG, 5 * MG),
        ("4 g per day", "mass/time", 4000 * MG / 86_400, 4000 * MG / 86_400),
        ("20-60 mg", "mass", 20 * MG, 60 * MG),
        ("up to 40 mg", "mass", None, 40 * MG),
        ("≥ 40 mg", "mass", 40 * MG, None),
        ("0.6", "number", Fraction(3, 5), Fraction(3, 5)),
        ("2015", "number", 2015, 2015),
        ("-40 °F", "temperature", Fraction("233.15"), Fraction("233.15")),
        ("two weeks", "time", 14 * 86_400, 14 * 86_400),
        ("2 nautical miles", "length", 3704, 3704),
        ("3 kilopascals", "pressure", 3000, 3000),
    ],
)
def test_a_quantity_is_exact_in_its_base_unit(text, kind, low, high):
    value = parse_value(text)
    assert (value.text, value.kind, value.low, value.high) == (text.strip(), kind, low, high)


@pytest.mark.parametrize(
    "text",
    [
        "2021-03-04",
        "2021/3/4",
        "4 March 2021",
        "March 4th, 2021",
        "4 MAR 2021",
        "04-Mar-21",
        "4Mar2021",
        "Thursday, 4 March 2021",
        "2021-03-04T10:00:00Z",
        "2021-03-04 00:00:00",
        "2021 March 4",
    ],
)
def test_every_spelling_of_a_day_is_that_day(text):
    value = parse_value(text)
    assert (value.first, value.last, value.precision) == (date(2021, 3, 4), date(2021, 3, 4), "day")


@pytest.mark.parametrize(
    "text", ["", "veltrazine", "beta blockers", "COVID-19", "drug 12", "type 2", "7 Eleven", "May", "5-FU", "a", "n/a"]
)
def test_anything_else_stays_text(text):
    assert parse_value(text) == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("01/02/2024", "could be 2024-01-02 or 2024-02-01"),
        ("3,4 kg", "decimals or thousands"),
        ("3,4", "decimals or thousands"),
        ("2021-02-31", "not a day of the calendar"),
        ("31 February 2021", "not a day of the calendar"),
    ],
)
def test_an_ambiguous_literal_is_an_error_that_names_the_cause(text, message):
    with pytest.raises(AmbiguousValue, match=message):
        parse_value(text)


def test_the_caller_can_settle_an_ambiguity():
    assert parse_value("3,4 kg", decimal_comma=True).low == Fraction("3.4")
    assert parse_value("1.200 kg", decimal_comma=True).low == 1200
    assert parse_value("01/02/2024", day_first=True).first == date(2024, 2, 1)
    assert parse_value("01/02/2024", day_first=False).first == date(2024, 1, 2)
    assert parse_value("13/02/2024").first == parse_value("02/13/2024").first == date(2024, 2, 13)


@pytest.mark.parametrize(
    ("text", "meant"),
    [("40 mgg", "mg"), ("40mgg", "mg"), ("40 miligrams", "milligrams"), ("3 tablets", None), ("3 letters", None)],
)
def test_a_misspelt_unit_is_told_from_a_count(text, meant):
    value = parse_value(text)
    assert misspelt_unit(value) == meant
    assert value.kind == ("unreadable" if meant else "number")


@pytest.mark.parametrize("number", ["7", "1,250", "0.125"])
@pytest.mark.parametrize(
    "shape",
    ["{} mg", "${}", "{}%", "{} mg/kg", "{} g per day", "{} mg twice a day", "${} million", "{} tablets", "{} °C"],
)
def test_the_fast_path_for_cells_reads_as_the_full_reader_does(shape, number):
    text = shape.format(number)
    assert parse_value(text) == read_mentions(text)[0].value


def test_a_rate_survives_json():
    value = parse_value("500 mg twice a day")
    assert from_json(to_json(value), Quantity) == value
    assert "Quantity" in json_schema(Quantity)["$defs"]


def test_common_literals_load_no_heavy_library():
    code = (
        "import sys, veridic.facts.compare, veridic.facts.names; from veridic.facts.literals import parse_value;"
        "[parse_value(text) for text in ('40 mg', '5 mg/kg', '4 March 2021', '3 tablets', '40 mgg')];"
        "print(sorted({'pint', 'quantulum3', 'dateparser', 'spacy', 'numpy'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
