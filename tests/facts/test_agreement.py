import pytest

from veridic.facts.compare import differ_as_limits, entails, relate, thing_counted
from veridic.facts.mentions import read_mentions


def values(pair):
    return [read_mentions(text)[0].value for text in pair.split(" | ")]


@pytest.mark.parametrize(
    "pair",
    [
        "$81.8 billion | $81,797 million",
        "$81.8 billion | 81,797 million",
        "1,200 million dollars | $1.2bn",
        "about 42,000 | 41,837",
        "nearly 42,000 | 41,837",
        "0.5 g | 500 mg",
        "98.6 °F | 37 °C",
        "99 degrees | 99 °F",
        "two weeks | 14 days",
        "one year | 365 days",
        "0.5 percentage points | 50 basis points",
        "10% | 10 in 100",
        "two thirds | 67%",
        "5 km | 3.1 miles",
        "3.1 miles | 5 km",
        "£5 million | 5 million pounds",
        "4 out of 5 | 4.0",
        "more than 40,000 | 41,837",
        "at most 45,000 | 41,837",
        "between 40,000 and 45,000 | 41,837",
        "20 to 60 mg | 20-60 mg",
        "within 60 days | no later than 60 calendar days",
        "30 days | within 30 days",
        "up to 2 g per day | the maximum is 2,000 mg daily",
        "do not take more than 4 g | the limit is 4 g",
        "$29 a month | $29",
        "$348 a year | $29 per month",
        "1 g a day | 500 mg twice a day",
        "500 mg every 12 hours | 500 mg twice daily",
        "4 times a day | every 6 hours",
        "$4.67 | $4.67 per share",
        "aged 18 | 18 years",
        "March 2021 | 2021-03-04",
        "March 4, 2021 | 4 March 2021",
        "Q3 2023 | 9 August 2023",
        "the 1990s | 1994",
        "the 19th century | 1844",
        "before 1990 | 1985",
        "between 1990 and 1995 | 1992",
        "2024 | 01/02/2024",
        "March 4 | 2021-03-04",
        "Q2 | the second quarter of 2023",
        "7:00 AM | 7:0",
        "4 PM | 16:0",
        "midnight | 0:0",
        "version 2.1 | 2.1",
        "§ 4.2 | Section 4.2",
        "(805) 555-1234 | +1 805-555-1234",
        "120/80 | 120/80 mmHg",
        "the third | 3rd",
    ],
)
def test_the_evidence_establishes_the_claim(pair):
    assert relate(*values(pair)) == "agrees"


@pytest.mark.parametrize(
    "pair",
    [
        "85% | 87%",
        "12.5% | 1.25%",
        "40 mg | 44 mg",
        "500 mg | 500 mcg",
        "300 people | 340 people",
        "$2 million | $2.4 million",
        "$81.8 million | $81,797 million",
        "$19,442 million | $19,881 million",
        "$4.5 million | -$4.5 million",
        "$2 million | €2 million",
        "one third | two thirds",
        "38 °C | 37 °C",
        "about 50,000 | 41,837",
        "more than 45,000 | 41,837",
        "more than 500 | 500",
        "less than 30 | more than 30",
        "6 years | 10 years and older",
        "20-60 mg | 20-40 mg",
        "$29 a year | $29 a month",
        "500 mg twice a day | 500 mg once a day",
        "1065 | 1066",
        "before 1990 | 1994",
        "before 1990 | 1990",
        "Q2 2023 | 9 August 2023",
        "between 1990 and 1998 | between 1990 and 1995",
        "March 5 | 2021-03-04",
        "15 January 2024 | 01/02/2024",
        "7:00 AM | 7:00 PM",
        "7:30 AM | 7:0",
        "the release is 2.1 | the release is 2.14",
        "Python 3.1 | Python 3.10",
        "Section 4.2 | Section 4.20",
        "120/80 | 120/90",
        "805-555-1234 | 805-555-1235",
        "44 BC | 45 BC",
    ],
)
def test_the_evidence_gives_another_value(pair):
    assert relate(*values(pair)) == "conflicts"


@pytest.mark.parametrize(
    "pair",
    [
        "$81,797 million | $81.8 billion",
        "41,837 | about 42,000",
        "42,000 | 41,837",
        "nearly 40,000 | 41,837",
        "at most 30 days | at least 30 days",
        "at least 12 hours | up to 12 hours",
        "exactly 350 | more than 200",
        "exactly 30 days | within 30 days",
        "more than 5,000 | more than 500",
        "more than 500 | more than 5,000",
        "more than 500 | 500 or more",
        "more than 5 million | more than 4.8 million",
        "no later than 90 days | no later than 60 days",
        "up to 3 g | 2 g",
        "at least 18 years | the minimum is 21 years",
        "40 mg | 20-60 mg",
        "20-60 mg | 40 mg",
        "500 mg twice a day | 1 g a day",
        "280 mg a week | 40 mg a day",
        "5 mg | 5 mg/kg",
        "2% | 2 percentage points",
        "$2.2 million | €2 million",
        "10 days | 10 business days",
        "40 mgg | 40 mg",
        "17 March 2021 | March 2021",
        "1994 | the 1990s",
        "around 1990 | 1992",
        "before 1995 | before 1990",
        "by 31 March 2021 | 15 March 2021",
        "2 January 2024 | 01/02/2024",
        "4 March 2021 | March 4",
        "7 PM | 7:00",
        "v3.10 | v3.10.2",
    ],
)
def test_the_evidence_leaves_the_claim_open(pair):
    assert relate(*values(pair)) == "unsettled"


@pytest.mark.parametrize(
    "pair", ["40 mg | 40 days", "$12 | 12%", "2021 | 40 mg", "Section 4 | Table 4", "7:00 AM | 7 hours", "120/80 | 120"]
)
def test_values_of_different_kinds_say_nothing_of_each_other(pair):
    assert relate(*values(pair)) == "unrelated"


def test_two_bounds_can_be_read_as_thresholds_or_as_counts():
    weaker = values("more than 500 | more than 5,000")
    assert differ_as_limits(*weaker)
    assert entails(*weaker)
    assert not entails(*reversed(weaker))
    assert differ_as_limits(*values("the maximum is 3 g | up to 2 g per day"))
    assert not differ_as_limits(*values("at most 30 | at least 30"))
    assert not differ_as_limits(*values("within 30 days | no more than 30 days"))


def test_a_count_knows_what_it_counts():
    assert [thing_counted(value) for value in values("1 pill | 3 tablets | 2 boxes | 40 mg")] == [
        "tablet",
        "tablet",
        "box",
        "",
    ]
