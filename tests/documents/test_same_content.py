import pytest

from support.documents import TITLE, WRITERS, texts_in, written

CELLS = [
    "Monthly price of Basic (Plan): $9.",
    "Seats of Basic (Plan): 1.",
    "Monthly price of Team (Plan): $29.",
    "Seats of Team (Plan): 10.",
]
CSV = "Drug,Dose,Price\nZorvex,40 µg,£5\nCafénol,10 mg,£7\n"


@pytest.fixture(params=WRITERS)
def file(request, tmp_path):
    WRITERS[request.param](tmp_path / request.param)
    return tmp_path / request.param


def test_every_format_gives_the_same_sentences(file):
    assert texts_in(file) == [TITLE, "Lumen was founded in Porto in 2011.", "It has 45 employees.", *CELLS]


def test_every_format_gives_the_same_verdicts(file, checker):
    with_file = checker.with_rules(checker.rulebook, sources=[file])
    report = with_file.check("The Team plan has a monthly price of $29. Lumen was founded in Porto in 2015.")
    assert [claim.verdict for claim in report.claims] == ["SUPPORTED", "CORRECTED"]


@pytest.mark.parametrize(
    "variant",
    [
        CSV.encode("utf-8-sig"),
        CSV.encode("utf-16"),
        CSV.encode("cp1252"),
        CSV.replace("\n", "\r\n"),
        CSV.replace("\n", "\r"),
        CSV.replace(",", ";"),
        CSV.replace(",", "\t"),
        CSV.replace(",", " | "),
        CSV.replace(",", ", "),
        "sep=;\n" + CSV.replace(",", ";"),
        CSV.replace("\n", "\n\n"),
        CSV.replace("\n", ",,\n,,,,\n"),
        "," + CSV.replace("\n", "\n,"),
        "Formulary\n" + CSV,
        "Formulary,,\nExported:,2024-05-01,\n,,\n" + CSV,
        '"Formulary, spring issue"\n\n' + CSV.replace(",", ";"),
    ],
)
def test_ordinary_variations_of_a_table_change_nothing(variant, tmp_path):
    clean = texts_in(written(tmp_path / "clean.csv", CSV))
    assert clean[:2] == ["Dose of Zorvex (Drug): 40 µg.", "Price of Zorvex (Drug): £5."]
    assert texts_in(written(tmp_path / "variant.csv", variant), "cell") == clean
