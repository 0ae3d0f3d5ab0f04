from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from num2words import num2words

from veridic.facts.compare import OPERATORS, calculate, compare, relate
from veridic.facts.kinds import as_written
from veridic.facts.mentions import read_mentions
from veridic.facts.values import Period


def brief(value):
    """Such as "mass 20..60", in the unit as written."""
    if isinstance(value, Period):
        first, last = value.first or "", value.last or ""
        whole_year = value.precision == "year" and f"{first}{last}" == f"{str(first)[:4]}-01-01{str(first)[:4]}-12-31"
        return f"year {first.year}" if whole_year else str(first) if first == last else f"{first}..{last}"
    if value.kind == "unreadable" or value.code:
        return value.kind if value.kind == "unreadable" else f"{value.kind} {value.code}"
    written = as_written(value)
    low, high = ("" if end is None else f"{float(end):.12g}" for end in (written.low, written.high))
    return f"{value.kind} {low if low == high else f'{low}..{high}'}"


SENTENCES = {
    "Orbix paid $1.2bn, or £5m.": "money:USD 1200000000; money:GBP 5000000",
    "It lost -$4.5 million of USD 300 million.": "money:USD -4500000; money:USD 300000000",
    "The loss was $(4.5) million, or (3.2)%.": "money:USD -4500000; ratio -3.2",
    "The fee ($40) was waived.": "money:USD 40",
    "It cost $ 24 million, or 5 Canadian dollars each.": "money:USD 24000000; money:CAD 5",
    "They pay $40k to $1.5M.": "money:USD 40000..1500000",
    "Glucose was 5.5 mmol/L.": "substance/volume 5.5",
    "Pressure was 120/80 mmHg.": "identifier 120/80",
    "It has 5 to 10 million users.": "number 5000000..10000000",
    "The margin rose 2 percentage points.": "points 2",
    "The margin rose from 10% to 12%.": "ratio 10; ratio 12",
    "Sales fell from 12 to 10 million.": "number 12000000; number 10000000",
    "Fees range from $5 to $9.": "money:USD 5..9",
    "In 2020 a law was passed.": "year 2020",
    "See Section 4.2 and Table 3.": "identifier 4.2; identifier 3",
    "Sales fell in the 1990s.": "1990-01-01..1999-12-31",
    "They won the 2019-20 season.": "2019-01-01..2020-12-31",
    "It may march on, and 3 may be enough.": "number 3",
    "It weighs 3,4 kg.": "unreadable",
    "Take 100 mgg, or several grams.": "unreadable; unreadable",
    "It is due on 31 February 2021.": "unreadable",
    "Take at least 20 mg and up to 60 mg.": "mass 20..; mass ..60",
    "It is for children 10 years and older.": "time 10..",
    "It is for those aged 18 to 65.": "time 18..65",
    "Notify them no later than 60 calendar days after.": "time ..60",
    "Do not take more than 40 mg.": "mass ..40",
    "Do not be afraid to take more than 40 mg.": "mass 40..",
    "The dose must not exceed 40 mg.": "mass ..40",
    "It is infused over 2 hours.": "time 2",
    "Take 10, 20 or 40 mg.": "mass 10; mass 20; mass 40",
    "Take 500 mg to 1 g.": "mass 0.5..1",
    "Take 1000-2000 mg.": "mass 1000..2000",
    "Take 1\u200b00 mg, or １００ mg, or 1\u2009000\u00a0mg.": "mass 100; mass 100; mass 1000",
    "Take half a tablet, or 1 1/2 tablets, or ¼ g.": "number 0.5; number 1.5; mass 0.25",
    "Take 500 mg of metformin, by mouth, twice a day.": "mass/time 500; number/time 2",
    "Children may take up to 2 g of metformin per day.": "mass/time ..2",
    "The maximum daily dose of Veltrazine is 40 mg.": "mass/time 40",
    "Take 40 mg, and walk twice a day.": "mass 40; number/time 2",
    "Give 250 mg/5 mL.": "mass/volume 250",
    "Sales were $5 million a year earlier.": "money:USD 5000000",
    "Two thirds of one hundred and twenty-five people agreed.": "ratio 0.666666666667; number 125",
    "It took a year and a half.": "time 1.5",
    "He is 5 feet 10 inches tall and finished third.": "length 70; ordinal 3",
    "One of them was first sold on a day in the second half.": "",
    "It affects 3 per 100,000 people.": "ratio 3e-05",
    "It held 1.5 × 10^6 cells at −5 °C (p < 0.05).": "number 1500000; temperature -5; number ..0.05",
    "The plant employs 2000 people.": "number 2000",
    "In 2020 people stayed home, and 2021 revenues fell.": "year 2020; year 2021",
    "It rose in 2019 to 50%.": "year 2019; ratio 50",
    "Ines Varga (1931–2004) taught from 1960 to 1990.": "year 1931; year 2004; year 1960; year 1990",
    "It opened between March 4 and June 6, 2021.": "2021-03-04..2021-06-06",
    "It ran on March 4-6, 2021.": "2021-03-04..2021-03-06",
    "He was born on June 28 , 1991 or the fourth of July, 1776.": "1991-06-28; 1776-07-04",
    "It closed after Jan. 2015 and by FY24.": "2015-02-01..; ..2024-12-31",
    "It dates from the late 19th century.": "1850-01-01..1900-12-31",
    "In May 20 mg was given.": "day of year 501..531; mass 20",
    "COVID-19 raises IL-6 and 5-HT on a Boeing 747 with 5G.": "",
    "She gave Maria 3 apples.": "number 3",
    "Velto 100 mg is sold.": "mass 100",
    "It is open 7:00 AM to 4 PM.": "clock 420; clock 960",
    'The hours are "7:0-16:0".': "clock 420; clock 960",
    "Install v3.10.2 and call (805) 555-1234.": "version 3.10.2; identifier 8055551234",
    "Give thirty (30) days' notice and pay 100 (one hundred) dollars.": "time 30; money:USD 100",
    "Give thirty (60) days' notice.": "unreadable",
    "Take 1O0 mg of Velto100mg, or 100 more mg.": "unreadable; unreadable; unreadable",
    "Table 2 gives doses in mg, and week 3 (mg) too.": "identifier 2; number 3",
    "Take 100 mg two or three times a day.": "mass/time 66.6666666667..100; number/time 2..3",
    "Take 100 mg once or twice daily.": "mass/time 50..100; number/time 1..2",
    "Store at 20° to 25°C.": "temperature 20..25",
    "It falls under 45 CFR 164.404(b).": "identifier 164.404(b)",
    "It ends before 9999 AD.": "year 9999",
    "It is at 730 N Milpas St.": "number 730",
    "At six feet he was 405 pounds, and was paid 900 pounds.": "length 6; mass 405; money:GBP 900",
    "U87MG cells and many Gram-negative rods grew.": "",
    "It scored 4.5/5.": "ratio 0.9",
    "The population was 1985, and the hall seats 1200.": "number 1985; number 1200",
    "It must open no later than 2030.": "..2030-12-31",
    "It fell in 476 and was dug up in the 90s.": "year 476; 1990-01-01..1999-12-31",
    "It is at https://example.org/2021/40mg [12].": "",
}


@pytest.mark.parametrize(("text", "expected"), SENTENCES.items())
def test_a_sentence_gives_its_values_and_no_others(analyser, text, expected):
    [statement] = analyser.analyse([text])
    assert "; ".join(brief(mention.value) for mention in statement.mentions) == expected


@pytest.mark.parametrize(
    ("text", "whole", "core"),
    [
        ("It holds more than 45,000 loyal spectators.", "more than 45,000 loyal spectators", "45,000"),
        ("It costs about $39 a month.", "about $39 a month", "$39"),
        ("Reply no later than 90 calendar days after.", "no later than 90 calendar days", "90 calendar days"),
        ("It is for children 6 years and older.", "6 years and older", "6 years"),
        ("It opened before March 1990.", "before March 1990", "March 1990"),
        ("See Section 4.2 now.", "Section 4.2", "4.2"),
    ],
)
def test_a_mention_marks_what_a_correction_replaces(analyser, text, whole, core):
    [mention] = analyser.analyse([text])[0].mentions
    assert text[mention.start : mention.end] == mention.value.text == whole
    assert text[mention.value_start : mention.value_end] == core


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.integers(2, 10**4) | st.integers(2, 10**10))
def test_a_number_in_words_equals_its_digits(number):
    [mention] = read_mentions(f"{num2words(number).replace(',', '')} dollars")
    assert mention.value.low == number


_PIECES = st.sampled_from(
    [
        *("0", "1", "2", "12", "31", "2021", "9999", "0.5", "1,200", "3,4", "1/0", "1e99", "9" * 50, "²", "½", "٣"),
        *("one", "a", "half", "first", "twenty", "hundred", "million", "point", "and", "to", "in", "of", "between"),
        *("$", "€", "USD", "%", "mg", "kg", "°F", "days", "per", "every", "twice", "daily", "times", "q0h", "bid"),
        *("-", "(", ")", "/", ".", ":", ",", "+", "±", "<", "up to", "before", "or more", "May", "Q1", "v", "century"),
        *("BC", "AD", "pm", "th", "s", "İ", "ſ", "\0", "\n"),
    ]
)
_TEXTS = st.lists(st.tuples(_PIECES, st.sampled_from([" ", " ", ""])).map("".join), max_size=8).map("".join)


@settings(derandomize=True, database=None, deadline=None, max_examples=1000)
@given(_TEXTS)
def test_any_text_gives_ordered_mentions_that_can_be_compared(text):
    mentions = read_mentions(text)
    assert all(0 <= m.start <= m.value_start < m.value_end <= m.end <= len(text) for m in mentions)
    assert all(first.end <= second.start for first, second in pairwise(mentions))
    for a, b in pairwise(mention.value for mention in (*mentions, *mentions[:1])):
        assert relate(a, a) == "agrees"
        assert relate(a, b) in ("agrees", "conflicts", "unsettled", "unrelated")
        assert {compare(a, op, b) for op in OPERATORS} <= {True, False, None}
        assert all(result is None or result.text for result in (calculate(a, op, b) for op in "+-*/"))
