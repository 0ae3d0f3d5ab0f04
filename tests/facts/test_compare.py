import operator

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veridic.facts.compare import calculate, compare
from veridic.facts.literals import parse_value
from veridic.facts.mentions import read_mentions


def evaluate(function, expression, **options):
    """Operands and operator are set apart by two spaces."""
    a, op, b = expression.split("  ")
    return function(parse_value(a), op, parse_value(b), **options)


@pytest.mark.parametrize(
    ("expression", "some", "every"),
    [
        ("0.1 g  >  40 mg", True, True),
        ("0.04 g  >  40 mg", False, False),
        ("0.04 g  =  40 mg", True, True),
        ("40.000001 mg  >  40 mg", True, True),
        ("98.6 °F  =  37 °C", True, True),
        ("12 months  =  1 year", True, True),
        ("150 basis points  >  1%", True, True),
        ("20-60 mg  >  40 mg", True, False),
        ("20-60 mg  <=  60 mg", True, True),
        ("up to 40 mg  >  40 mg", False, False),
        ("under 40 mg  >=  40 mg", False, False),
        ("more than 40 mg  >  40 mg", True, True),
        ("at least 10 mg  >  40 mg", True, False),
        ("March 2015  <  2015-03-10", True, False),
        ("1990s  <  2015-01-01", True, True),
        ("2016-05-01  >  2015", True, True),
        ("before 1990  >=  1990-01-01", False, False),
        ("44 BC  <  1990-01-01", True, True),
        ("v3.10  >  v3.9", True, True),
        ("v2.0  =  v2", True, True),
        ("1.2.0rc1  <  1.2.0", True, True),
        ("4 PM  >  7:00 AM", True, True),
        ("5 pills  >  4 tablets", True, True),
        ("5 tablets  >  4", True, True),
        ("Velto  =  velto", True, True),
        ("Velto  !=  amprofen", True, True),
        ("Velto  <  amprofen", False, False),
        ("85%  >  0.6", True, True),
        ("10 business days  >  30 days", False, False),
        ("40 business days  >  30 days", True, True),
    ],
)
def test_a_comparison_holds_for_some_value_or_for_every_value(expression, some, every):
    assert evaluate(compare, expression) is some
    assert evaluate(compare, expression, every=True) is every


@pytest.mark.parametrize("op", ["<", "<=", "=", "!=", ">=", ">"])
@pytest.mark.parametrize(
    ("a", "b", "verdict"),
    [
        ("40 mg", "3 days", False),
        ("5 mg/kg", "12%", False),
        ("3", "12%", False),
        ("40 mg", "2015-01-01", False),
        ("300 people", "4 tablets", False),
        ("60 km/h", "40 km", False),
        ("120/80", "100", False),
        ("5 mg/kg", "40 mg", None),
        ("5 mg/kg/day", "40 mg", None),
        ("5 mg/kg", "4 g per day", None),
        ("400 IU", "40 mg", None),
        ("$5", "€5", None),
        ("$5 per user", "$5 per seat", None),
        ("40 mgg", "40 mg", None),
        ("March 4", "2015-01-01", None),
    ],
)
def test_unrelated_kinds_are_false_and_related_ones_cannot_be_compared(a, op, b, verdict):
    assert evaluate(compare, f"{a}  {op}  {b}") is verdict
    assert evaluate(compare, f"{b}  {op}  {a}") is verdict


@pytest.mark.parametrize(
    ("expression", "verdict"),
    [
        ("500 mg twice a day  >  4 g per day", False),
        ("1.5 g every 6 hours  >  4 g per day", True),
        ("1 g every 4 to 6 hours  >  4 g per day", True),
        ("5 g  >  4 g per day", True),
        ("500 mg  >  4 g per day", False),
        ("20 mg a day  >  40 mg", False),
        ("100 mg a day  >  40 mg", True),
        ("20 mg twice a day  >  40 mg", False),
        ("50 mg twice a day  >  40 mg", True),
        ("30 mg twice a day  >  40 mg", None),
        ("100 mg once a week  >  40 mg per day", None),
        ("7 g per week  =  1 g per day", True),
        ("every 2 hours  >  4 times a day", True),
        ("every 2 hours  <  4 hours", True),
        ("$30 an hour  >  $100", False),
        ("$50 a month  >  $500 a year", True),
    ],
)
def test_doses_and_rates_fail_closed(expression, verdict):
    assert evaluate(compare, expression) is verdict


@pytest.mark.parametrize(
    ("text", "limit", "verdict"),
    [
        ("two 20 mg tablets", "40 mg", False),
        ("two 50 mg tablets", "40 mg", True),
        ("two 30 mg tablets", "40 mg", None),
        ("2 x 30 mg", "40 mg", None),
        ("3 tablets of 20 mg", "40 mg", None),
        ("two 500 mg tablets every 4 hours", "4 g per day", None),
        ("two 500 mg tablets every 6 hours", "4 g per day", False),
    ],
)
def test_a_dose_split_over_tablets_does_not_slip_under_a_limit(text, limit, verdict):
    assert compare(read_mentions(text)[1].value, ">", parse_value(limit)) is verdict


def test_one_small_dose_does_not_prove_that_a_daily_limit_is_kept():
    assert evaluate(compare, "500 mg  <=  4 g per day", every=True) is None
    assert evaluate(compare, "20 mg a day  <=  40 mg", every=True) is True


def test_a_score_meets_bare_numbers_and_percentages_exactly():
    assert compare(0.6, ">=", parse_value("0.6")) is True
    assert compare(0.6, "=", parse_value("60%")) is True
    assert compare(2, "<", parse_value("3")) is True
    assert compare(0.59, ">=", 0.6) is False
    assert compare(0.9, ">", parse_value("0.5 mg")) is False
    assert compare(float("nan"), ">", 0.5) is None


_OPERATORS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, "!=": operator.ne, ">=": operator.ge}
_ranges = st.lists(st.integers(1, 6), min_size=2, max_size=2).map(sorted)


def grams(low, high):
    return parse_value(f"{low} g" if low == high else f"{low * 1000}-{high * 1000} mg")


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(_ranges, st.sampled_from(sorted(_OPERATORS)), _ranges)
def test_ranges_compare_as_their_values_do(a, op, b):
    if a == b and op in ("=", "!="):
        assert compare(grams(*a), op, grams(*b)) is (op == "=")
        return
    pairs = [_OPERATORS[op](x, y) for x in range(a[0], a[1] + 1) for y in range(b[0], b[1] + 1)]
    assert compare(grams(*a), op, grams(*b)) is any(pairs)
    assert compare(grams(*a), op, grams(*b), every=True) is all(pairs)


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("500 mg  +  1 g", "1,500 mg"),
        ("1 g  -  250 mg", "0.75 g"),
        ("20-60 mg  *  3", "60 mg to 180 mg"),
        ("3  *  up to 40 mg", "0 mg to 120 mg"),
        ("more than 40 mg  +  10 mg", "more than 50 mg"),
        ("5 mg/kg  *  70 kg", "350 mg"),
        ("5 mg/kg/day  *  70 kg", "350 mg per day"),
        ("500 mg  *  twice a day", "1,000 mg per day"),
        ("$29 a month  *  1 year", "$348"),
        ("$500  *  12%", "$60"),
        ("12%  *  $500", "$60"),
        ("12%  *  2", "24%"),
        ("$5  -  $7.50", "-$2.5"),
        ("12%  -  10%", "2 percentage points"),
        ("350 mg  /  70 kg", "5 mg per kg"),
        ("8 g  /  2 days", "4 g per day"),
        ("$1  /  3", "$0.3333333333"),
        ("37 °C  +  2 °C", "39 °C"),
        ("2021-01-31  +  1 month", "2021-02-28"),
        ("2020-02-29  +  1 year", "2021-02-28"),
        ("2021-03-04  -  2 weeks", "2021-02-18"),
        ("2021-03-04  -  2021-01-01", "62 days"),
        ("March 2021  -  2021-01-01", "59 days to 89 days"),
    ],
)
def test_a_result_reads_in_the_unit_of_its_operands(expression, text):
    assert evaluate(calculate, expression).text == text


@pytest.mark.parametrize(
    "expression",
    [
        "40 mg  +  3 days",
        "$5  +  €5",
        "1  /  0",
        "Velto  +  1",
        "2021-01-01  *  2",
        "v2.1  +  1",
        "2021-01-01  +  9,000 years",
    ],
)
def test_arithmetic_without_a_meaning_has_no_result(expression):
    assert evaluate(calculate, expression) is None


def test_a_result_is_exact_and_compares_like_a_literal():
    assert compare(evaluate(calculate, "0.1  +  0.2"), "=", parse_value("0.3")) is True
    assert compare(evaluate(calculate, "$30  /  $40"), "=", parse_value("75%")) is True
    assert compare(evaluate(calculate, "350 mg  /  70 kg"), "=", parse_value("5 mg/kg")) is True
    assert compare(evaluate(calculate, "10 g  /  2 days"), ">", parse_value("4 g")) is True


def test_repeated_squaring_ends():
    value = parse_value("99")
    for _ in range(20):
        value = value and calculate(value, "*", value)
    assert value is None
