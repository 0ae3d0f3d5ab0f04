"""Which thing a quantity is stated for."""

import pytest

from support.rules import book_of, texts

BOOK = book_of("terms: {drug: {veltrazine: [Velto], amprofen: [], corlexin: []}}")
INITIALS = {"veltrazine": "V", "amprofen": "A", "corlexin": "C"}


@pytest.mark.parametrize(
    ("claim", "pairs"),
    [
        ("Take 20 mg of Velto with 1 g of amprofen.", "20 mg V; 1 g A"),
        ("Take Velto 20 mg and amprofen 1 g.", "20 mg V; 1 g A"),
        ("Take Velto 20 mg amprofen 1 g.", "20 mg V; 1 g A"),
        ("Take 20 mg Velto, 1 g amprofen.", "20 mg V; 1 g A"),
        ("Take Velto (20 mg) with amprofen (1 g).", "20 mg V; 1 g A"),
        ("Take Velto at 20 mg and 1 g of amprofen.", "20 mg V; 1 g A"),
        ("Take 20 mg of Velto and amprofen 1 g.", "20 mg V; 1 g A"),
        ("The dose is 20 mg for Velto and 1 g for amprofen.", "20 mg V; 1 g A"),
        ("Velto is started at 20 mg, while amprofen is started at 1 g.", "20 mg V; 1 g A"),
        ("The doses of Velto and amprofen are 20 mg and 1 g, respectively.", "20 mg V; 1 g A"),
        ("Take 100 mg of amprofen or Velto.", "100 mg A; 100 mg V"),
        ("Take 100 mg of amprofen, corlexin or Velto.", "100 mg A; 100 mg C; 100 mg V"),
        ("Velto and amprofen are given at 100 mg.", "100 mg V; 100 mg A"),
        ("The dose of Velto with amprofen is 100 mg.", "100 mg V; 100 mg A"),
        ("Velto, unlike amprofen, 100 mg.", "100 mg V; 100 mg A"),
        ("Give Velto in place of amprofen at 100 mg.", "100 mg V; 100 mg A"),
        ("Take 20 mg of Velto with amprofen, or 100 mg in a crisis.", "20 mg V; 100 mg V; 100 mg A"),
        ("The Velto dose is 100 mg for amprofen users.", "100 mg V; 100 mg A"),
        ("After amprofen 100 mg Velto is given.", "100 mg V; 100 mg A"),
        ("Velto is mild, and adults who use amprofen take 100 mg.", "100 mg V; 100 mg A"),
        ("Take 100 mg of granules.", "100 mg C"),
        ("With Velto you may take 20 mg, and with amprofen 1 g.", "20 mg V; 1 g A"),
        ("Take 100 mg of amprofen or Velto 3 days later.", "100 mg A; 100 mg V; 3 days V; 3 days A"),
        ("The price is £5 for Velto and $7 for amprofen.", "£5 V; $7 A"),
        ("Take 20 mg of Velto with 500 mg of paracetamol.", "20 mg V"),
        ("Take 20 mg of Velto, then 100 mg of the drug.", "20 mg V; 100 mg V"),
        ("Velto is taken as 100 mg of granules.", "100 mg V"),
        ("Adults weighing 70 kg take 20 mg of Velto.", "20 mg V"),
        ("A 70 kg adult takes 20 mg of Velto.", "20 mg V"),
        ("Adults take 1 kg of Velto.", "1 kg V"),
        ("Adults take 20 to 60 mg.", "20 to 60 mg C"),
        ("Take 500 mg of paracetamol.", ""),
    ],
)
def test_each_amount_goes_to_its_own_drug_and_in_doubt_to_all(scene, claim, pairs):
    derivation = BOOK.derive(scene(claim, earlier=("Corlexin is well tolerated.",)))
    rows = texts(derivation.rows("the claim states the quantity $q for $thing"))
    assert {f"{amount} {INITIALS[drug]}" for amount, drug in rows} == set(filter(None, pairs.split("; ")))


def test_a_thing_from_a_table_needs_no_terms(scene):
    book = book_of("""
        tables: [{says: $item may weigh $limit, rows: [[cabin bag, 8 kg], [suitcase, 23 kg]]}]
        rules:
          - id: heavy
            when: [the claim states the quantity $q for $item, $item may weigh $limit, $q > $limit]
            then: reject
            because: $item
    """)
    claim = scene("Cabin bags may weigh 10 kg, and suitcases may weigh 20 kg.")
    assert [action.because for action in book.derive(claim).actions] == ["cabin bag"]


def test_a_rate_and_its_single_amount_are_both_offered(scene):
    derivation = BOOK.derive(scene("Take 500 mg of amprofen twice a day."))
    assert ("500 mg", "amprofen") in texts(derivation.rows("the claim states the single amount $q for $thing"))
    assert ("500 mg twice a day", "amprofen") in texts(derivation.rows("the claim states the rate $q for $thing"))
