import pytest

from support.documents import document_in, texts_in, texts_of, written
from veridic.documents.delimited import read_rows
from veridic.errors import InputError


@pytest.fixture
def cells(tmp_path):
    return lambda text: texts_in(written(tmp_path / "table.csv", text), "cell")


def test_a_statement_gives_each_figure_its_period_currency_and_scale(cells):
    table = """(In millions, except shares in thousands and per share amounts)
;Three Months Ended;;Nine Months Ended;
;2023;2022;2023;2022
Net sales:
Products;$ 60,584;$ 63,355;$ 230,901;$ 245,241
Services;21,213;19,604;62,886;58,941
Total net sales;81,797;82,959;293,787;304,182
Other income/(expense);(265);—;(594);(97)
Payments for dividends;(3,811);(3,760);(11,207);(11,058)
Tax rate;12.5 %;15.7 %;14.6 %;16.3 %
Diluted earnings per share;1.26;1.20;4.67;4.82
Shares used;15,775;16,262;15,859;16,394"""
    assert [cell for cell in cells(table) if "Nine Months Ended 2022" in cell] == [
        "Net sales, Products, Nine Months Ended 2022: $245,241 million.",
        "Net sales, Services, Nine Months Ended 2022: $58,941 million.",
        "Total net sales, Nine Months Ended 2022: $304,182 million.",
        "Other income/(expense), Nine Months Ended 2022: -$97 million.",
        "Payments for dividends, Nine Months Ended 2022: $11,058 million.",
        "Tax rate, Nine Months Ended 2022: 16.3%.",
        "Diluted earnings per share, Nine Months Ended 2022: $4.82.",
        "Shares used, Nine Months Ended 2022: 16,394 thousand.",
    ]


@pytest.mark.parametrize(
    ("heading", "value"),
    [
        ("Dose (mg)", "40 mg"),
        ("DOSE (MG)", "40 mg"),
        ("dose_mg", "40 mg"),
        ("Share (%)", "40%"),
        ("Price (EUR)", "€40"),
        ("price_usd", "$40"),
        ("Revenue (USD millions)", "$40 million"),
        ("Revenue in $000", "$40 thousand"),
        ("Revenue (£bn)", "£40 billion"),
        ("Length (m)", "40 m"),
        ("Cases per million", "40"),
        ("Age (adults)", "40"),
    ],
)
def test_a_bare_number_takes_the_unit_of_its_heading(cells, heading, value):
    assert cells(f"Name,{heading}\nA,40")[0].endswith(f" of A: {value}.")


def test_a_tables_scale_leaves_counts_alone(cells):
    assert cells("Figures in millions of dollars\nFirm,Revenue,Employees\nAcme,40,120") == [
        "Revenue of Acme (Firm): $40 million.",
        "Employees of Acme (Firm): 120.",
    ]


def test_a_scale_stated_above_a_table_does_not_reach_the_next_section():
    table = "\n\n| | 2023 |\n|-|-|\n| Sales | 5 |\n\n"
    texts = texts_of(f"# A\nResults (in millions):{table}# B\nWe have 3 million users.{table}")
    assert [text for text in texts if text.startswith("Sales")] == ["Sales, 2023: 5 million.", "Sales, 2023: 5."]


def test_a_caption_heads_its_table_only(tmp_path):
    text = "# Trial\nTable 1. Side effects\n\n| Effect | Rate |\n|-|-|\n| Rash | 5% |\n\nIt ended."
    headings = [sentence.heading for sentence in document_in(written(tmp_path / "a.md", text)).sentences[-2:]]
    assert headings == ["Trial > Table 1. Side effects", "Trial"]


@pytest.mark.parametrize(
    ("table", "first"),
    [
        ("Drug,Group,Limit\nA,adults,40 mg\nA,children,10 mg", "Limit of A (Drug), adults (Group): 40 mg."),
        ("Firm,Year,Sales\nAcme,2022,$5\nBolt,2023,$7", "Sales of Acme (Firm), 2022: $5."),
        ("id,name,age\n7,Ann,31\n8,Bob,40", "age of Ann, 7 (id): 31."),
        ("Year,Sales\n2022,$5\n2023,$7", "Sales in 2022: $5."),
        ("Employees,45\nOffices,3", "Employees: 45."),
        ("Field,Value\nCity,Porto", "City: Porto."),
        ("Plan,Support\nTeam,FALSE", "Support of Team (Plan): no."),
        ("Drug,Dose\n,mg\nA,40", "Dose (mg) of A (Drug): 40 mg."),
        ("Details,,Values,\nDrug,Form,Dose,Price\nA,pill,40,5", "Form of A (Details Drug): pill."),
        ("Approved,Price,Drug\n2015-03-01,$5,A", "Price of A (Drug), 2015-03-01: $5."),
        ("Name,Ines Varga\nBorn,1931\nCity,Lisbon", "Name: Ines Varga."),
        ("Make:,Piper,Seats:,4\nModel:,PA-22,Engines:,1", "Make: Piper."),
    ],
)
def test_a_row_is_named_by_all_that_tells_it_apart(cells, table, first):
    assert cells(table)[0] == first


def test_a_row_with_no_values_does_not_head_the_rows_below(cells):
    assert cells("Drug,Limit\nA,\nB,10 mg") == ["Limit of B (Drug): 10 mg."]


def test_a_second_table_on_a_sheet_has_its_own_headings(cells):
    assert cells("Plan,Price\nTeam,$29\n\nCity,Staff\nPorto,45")[-1] == "Staff of Porto (City): 45."


def test_a_cell_is_cited_by_its_row_as_written(tmp_path):
    cell = document_in(written(tmp_path / "a.csv", 'Prices\n\nPlan;Price\n"Team";29')).sentences[-1]
    assert (cell.row, cell.quote) == (4, '"Team";29')


@pytest.mark.parametrize(
    ("written_as", "values"),
    [
        (["12,5", "1,250", "1.234,5 €", "2 000"], ["12.5", "1.250", "1234.5 €", "2000"]),
        (["12.5", "1,250", "2 000", "01.02.2024"], ["12.5", "1,250", "2,000", "01.02.2024"]),
        (["1,250", "3"], ["1,250", "3"]),
    ],
)
def test_a_tables_other_numbers_settle_what_a_comma_means(cells, written_as, values):
    table = "Name;Amount\n" + "\n".join(f"N{row};{value}" for row, value in enumerate(written_as))
    assert [cell.partition(": ")[2][:-1] for cell in cells(table)] == values


def test_a_spreadsheet_error_is_no_value(cells):
    assert cells("Name,Rate,Price\nA,#DIV/0!,5") == ["Price of A: 5."]


def test_decimal_commas_do_not_pass_for_separators():
    assert read_rows("a;1,5\nb;2,5") == [["a", "1,5"], ["b", "2,5"]]


def test_an_open_quotation_is_an_error_and_swallows_no_rows():
    with pytest.raises(InputError, match="line 2"):
        read_rows('a,b\nc,"d\ne,f')
