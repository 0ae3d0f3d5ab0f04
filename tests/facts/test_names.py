import pytest

from veridic.facts.names import find_aliases, same_name


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("RWA", "the Regional Water Authority"),
        ("FDA", "Food and Drug Administration"),
        ("Okafor", "Jane Okafor"),
        ("Dr. J. Okafor", "Jane Okafor"),
        ("Jane Okafor", "Jane A. Okafor"),
        ("Halden Freight Ltd.", "HALDEN FREIGHT"),
        ("Halden", "Halden Freight"),
        ("Apple's", "Apple Inc."),
        ("U.S.", "the United States of America"),
        ("UK", "Britain"),
        ("St. Mary's Hospital", "Saint Mary’s Hospital"),
        ("Jose Nunez", "José Núñez"),
        ("COVID-19", "Covid 19"),
    ],
)
def test_two_spellings_can_be_one_name(a, b):
    assert same_name(a, b)
    assert same_name(b, a)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Kevin Okafor", "Jane Okafor"),
        ("K. Okafor", "Jane Okafor"),
        ("Mr. Okafor", "Mrs. Okafor"),
        ("George H. Bush", "George W. Bush"),
        ("Marlin Tower", "Kestrel Tower"),
        ("Tower", "Kestrel Tower"),
        ("Oxford", "University of Oxford"),
        ("York", "New York"),
        ("Virginia", "West Virginia"),
        ("Boeing 737", "Boeing 747"),
        ("Version 1.12", "Version 11.2"),
        ("Henry V", "Henry VI"),
        ("US", "UK"),
        ("", ""),
    ],
)
def test_different_names_stay_apart(a, b):
    assert not same_name(a, b)
    assert not same_name(b, a)


@pytest.mark.parametrize(
    ("text", "aliases"),
    [
        ("The Regional Water Authority (RWA) sets it.", [("Regional Water Authority", "RWA")]),
        ("The RWA (Regional Water Authority) sets it.", [("Regional Water Authority", "RWA")]),
        ("It treats tuberculosis (TB).", [("tuberculosis", "TB")]),
        ("Veltrazine, also known as Velto, is new.", [("Veltrazine", "Velto")]),
        ("Orbix (formerly Halden Mills) grew.", [("Orbix", "Halden Mills")]),
        ('Halden Freight (the "Carrier") agrees.', [("Halden Freight", "Carrier")]),
        ("Ines Varga (Hungary) won in Lisbon (1971) with Orbix (USA).", []),
    ],
)
def test_a_text_declares_its_own_aliases(text, aliases):
    assert find_aliases(text) == aliases


def test_a_declared_alias_joins_two_names():
    aliases = find_aliases("Veltrazine, sold as Velto, is new.")
    assert same_name("Velto", "veltrazine", aliases)
    assert not same_name("Velto", "veltrazine")
