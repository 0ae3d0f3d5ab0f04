"""Comparisons, doubts, counts, proofs and the whole answer."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.rules import NOTHING, book_of, texts
from veridic.claims.claim import Edit
from veridic.errors import RuleError
from veridic.serial import to_json

QUANTITY = "the claim states the quantity $q"


def rules(*written):
    return book_of(json.dumps({"rules": [{"id": f"r{number}", **rule} for number, rule in enumerate(written)]}))


def done(book, scene):
    return [action.action for action in book.derive(scene).actions]


@pytest.mark.parametrize(
    ("comparison", "amount", "holds"),
    [
        ("$q > 40 mg", "0.1 g", True),
        ("$q>40mg", "40 mg", False),
        ("$q ≥ 0.04 g", "40 mg", True),
        ("$q > 40 mg", "20-60 mg", True),
        ("all of $q > 40 mg", "20-60 mg", False),
        ("all of $q <= 60 mg", "20-60 mg", True),
        ("$q > 40 mg", "3 days", False),
        ("$q != 40 mg", "3 days", False),
        ("$q > $500", "$1.2bn", True),
        ("$q * 3 > 1 g", "400 mg", True),
        ("$q*2+100 mg = 900 mg", "400 mg", True),
        ("($q - 100 mg) / 2 = 150 mg", "400 mg", True),
        ("$q + 1 g > 1 g", "3 days", False),
        ("$q > 4 g/day", "1,500 mg three times a day", True),
        ("$q > 4 g per day", "500 mg every 6 hours", False),
        ("$q is within 5% of 100 mg", "105 mg", True),
        ("$q is within 5% of 100 mg", "106 mg", False),
        ("$q is within 2 mg of 0.1 g", "98 mg", True),
        ("2026-01-01 + $q > 2026-03-01", "90 days", True),
        ('$q > "40 mg"', "50 mg", True),
    ],
)
def test_comparisons_convert_units(scene, comparison, amount, holds):
    book = rules({"when": [comparison, QUANTITY], "then": "reject"})
    assert done(book, scene(f"It takes {amount}.")) == (["reject"] if holds else [])


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ([{"when": [QUANTITY, "$q > 40 mg"], "then": "reject"}], ["withhold"]),
        ([{"when": [QUANTITY, "$q > 40 mg", 'the claim says "child"'], "then": "reject"}], []),
        ([{"when": [QUANTITY, "$q > 40 mg"], "unless": 'the claim says "take"', "then": "reject"}], []),
        ([{"when": [QUANTITY, "$q > 40 mg"], "then": "flag"}], []),
        ([{"when": [QUANTITY, "$q < 40 mg"], "then": "support"}], []),
        ([{"when": QUANTITY, "unless": "$q < 40 mg", "then": "reject"}], ["reject"]),
        ([{"when": QUANTITY, "unless": "$q > 40 mg", "then": "support"}], []),
        ([{"when": [QUANTITY, "$x = $q + 1 mg", "$x > 40 mg"], "then": "reject"}], ["withhold"]),
        ([{"when": [QUANTITY, "$q / 0 > 1"], "then": "reject"}], ["withhold"]),
        (
            [{"when": [QUANTITY, "$q > 40 mg"], "then": "it is high"}, {"when": "it is high", "then": "reject"}],
            ["withhold"],
        ),
        (
            [
                {"when": [QUANTITY, "$q < 40 mg"], "then": "it is low"},
                {"when": QUANTITY, "unless": "it is low", "then": "reject"},
            ],
            ["reject"],
        ),
        (
            [
                {"when": [QUANTITY, "$q > 40 mg"], "then": "it is high"},
                {"when": QUANTITY, "unless": "it is high", "then": "support"},
            ],
            ["withhold", "support"],
        ),
    ],
)
def test_a_comparison_that_cannot_be_made_goes_against_the_claim(scene, written, expected):
    assert done(rules(*written), scene("Take 5 mg/kg.")) == expected


def test_a_doubt_says_why(scene):
    [action] = rules({"when": [QUANTITY, "$q > 40 mg"], "then": "reject"}).derive(scene("Take 5 mg/kg.")).actions
    assert action.because == "5 mg/kg cannot be compared with 40 mg"
    assert [step.origin for step in (action.proof, *action.proof.premises)] == ["doubt", "observed", "doubt"]


def test_counts_are_of_distinct_values_and_may_be_zero(scene):
    book = rules(
        {
            "when": "$n is the number of $s where the evidence $e comes from the source $s",
            "then": "there are $n sources",
        }
    )
    evidence = [("One.", "a.md", {}), ("Two.", "a.md", {}), ("Three.", "b.md", {})]
    assert texts(book.derive(scene("It is.", evidence)).rows("there are $n sources")) == [("2",)]
    assert texts(book.derive(scene("It is.")).rows("there are $n sources")) == [("0",)]


def test_a_sum_converts_units(scene):
    book = rules({"when": [f"$t is the sum of $q where {QUANTITY}", "$t = 1.5 g"], "then": "flag"})
    assert done(book, scene("Take 1 g now and 500 mg later.")) == ["flag"]


def test_sources_are_compared_by_date_and_the_as_of_date_is_explicit(scene):
    text = """
        as_of: 2026-06-01
        rules:
          - id: stale
            when: [the source $s is dated $d, the as-of date is $today, $today - $d > 2 years]
            then: flag
            because: $s
    """
    claim = scene("It is.", [("A.", "old.md", {"date": "March 2021"}), ("B.", "new.md", {"date": "2025-01-31"})])
    assert [action.because for action in book_of(text).derive(claim).actions] == ["old.md"]
    assert len(book_of(text, as_of="2030-01-01").derive(claim).actions) == 2


def test_a_replacement_knows_where_its_words_are(scene):
    book = rules(
        {"when": 'the claim says "addict"', "then": {"replace": "addict", "with": "patient"}},
        {"when": [QUANTITY, "$q > 40 mg", "$most = 40 mg"], "then": {"replace": "$q", "with": "$most"}},
    )
    words, amount = book.derive(scene("Addicts take 0.1 g.")).actions
    assert (words.old, words.new, words.edits) == ("addict", "patient", (Edit(0, 7, "Patients"),))
    assert amount.edits == (Edit(13, 18, "40 mg"),)
    assert book.derive(scene("Take up to 90 mg.")).actions[0].edits == (Edit(11, 16, "40 mg"),)
    assert book.derive(scene("An addict is addicted.")).actions[0].edits == ()


def test_the_proof_is_the_smallest_and_reaches_the_rows():
    book = book_of("""
        tables: [{says: $a leads to $b, rows: [[a, b], [b, c], [c, d], [d, a],
                                               [a, d]]}]
        rules:
          - {id: far, when: [$a leads to $b, $b reaches $c], then: $a reaches $c}
          - {id: near, when: $a leads to $b, then: $a reaches $b, because: $b is next to $a, cites: The map}
    """)
    proof = book.derive(NOTHING).proof("$a reaches $b", ("a", "d"))
    assert (proof.rule, proof.because, proof.cites) == ("near", "d is next to a", "The map")
    assert [(step.statement, step.origin) for step in proof.premises] == [('"a" leads to "d"', "pack.yaml, line 3")]


def test_a_rule_on_the_whole_answer_runs_only_there(scene):
    book = rules(
        {"when": "the answer states the percentage $p", "unless": 'the answer says "may fall"', "then": "withhold"},
        {"when": 'the claim says "fund"', "unless": 'the answer says "fee"', "then": "flag"},
    )
    claims = ["It returned 8%.", "The fund is new.", "Its value may fall."]
    scenes = [scene(claim) for claim in claims]
    assert [done(book, each) for each in scenes] == [[], [], []]
    assert [(a.action, a.scene) for a in book.derive_answer(" ".join(claims), scenes)] == [("flag", 1)]
    assert [a.action for a in book.derive_answer(claims[0], scenes[:1])] == ["withhold"]


def test_nothing_leaks_between_claims_or_threads(scene):
    book = book_of("""
        terms: {drug: [velto, amprofen]}
        tables: [{says: $drug is watched, rows: [amprofen]}]
        rules:
          - {id: a, when: [the claim mentions the drug $d, the claim says "new"], then: $d is watched}
          - {id: b, when: [the claim states the quantity $q for $d, $d is watched], then: flag, because: $q}
    """)
    scenes = [scene("Take 1 g of the new Velto."), scene("Take 2 g of Velto."), scene("Take 3 g of amprofen.")] * 40
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda each: book.derive(each).actions, scenes))
    assert [[action.because for action in actions] for actions in results] == [["1 g"], [], ["3 g"]] * 40
    assert len({to_json(actions) for actions in results}) == 3


@pytest.mark.parametrize(("step", "limit"), [("$n + 1", "1,000 rounds"), ("$n * $n", "100 digits")])
def test_runaway_arithmetic_hits_a_stated_limit(step, limit):
    with pytest.raises(RuleError, match=f"pack.yaml:4:.*`grow`.*{limit}"):
        book_of(f"""
            tables: [{{says: we have $n, rows: [2]}}]
            rules:
              - {{id: grow, when: [we have $n, $m = {step}], then: we have $m}}
        """)


def test_a_rule_that_multiplies_rows_hits_a_stated_limit(scene):
    book = book_of(f"""
        tables: [{{says: we have $n, rows: {list(range(100))}}}]
        rules:
          - {{id: wide, when: [we have $a, we have $b, we have $c, we have $d, the claim says "it"], then: flag}}
    """)
    with pytest.raises(RuleError, match=r"`wide`.*250,000 combinations"):
        book.derive(scene("It is."))
