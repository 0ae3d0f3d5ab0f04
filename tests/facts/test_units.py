import runpy
from fractions import Fraction
from pathlib import Path

import pytest

from veridic.facts.units import find_unit


def test_the_unit_table_is_what_pint_gives():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts/build_units.py"))
    assert script["TABLE"].read_text(encoding="utf-8") == script["table"](), "Run: python scripts/build_units.py"


@pytest.mark.parametrize(
    ("spelling", "size"),
    [("lb", "0.45359237"), ("miles", "1609.344"), ("Litres", "0.001"), ("kWh", "3600000"), ("GB", "8000000000")],
)
def test_units_have_their_defined_sizes(spelling, size):
    assert find_unit(spelling).factor == Fraction(size)


def test_letter_case_counts_only_where_it_changes_the_unit():
    assert find_unit("MW").factor == 10**9 * find_unit("mW").factor
    assert find_unit("mM").kind != find_unit("mm").kind
    assert find_unit("ML").factor == find_unit("ml").factor


@pytest.mark.parametrize("noun", ["bars", "points", "hands", "drops", "links", "cases", "units", "a", "in", "as", "at"])
def test_a_plain_word_is_no_unit(noun):
    assert find_unit(noun) is None
