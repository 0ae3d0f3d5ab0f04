import datetime

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from support.documents import document_in, texts_in
from veridic.documents.read import read_sources


def saved(document, path):
    document.save(path)
    return path


def test_word_is_read_with_tracked_changes_accepted_and_hidden_text_left_out(tmp_path):
    document = docx.Document()
    runs = """<w:r><w:t xml:space="preserve">The limit is </w:t></w:r>
        <w:del><w:r><w:delText>90</w:delText></w:r></w:del><w:moveFrom><w:r><w:t>80</w:t></w:r></w:moveFrom>
        <w:r><w:rPr><w:vanish/></w:rPr><w:t>70</w:t></w:r><w:r><w:rPr><w:strike/></w:rPr><w:t>60</w:t></w:r>
        <w:ins><w:r><w:t xml:space="preserve">40 </w:t></w:r></w:ins>
        <w:hyperlink><w:r><w:sym w:font="Symbol" w:char="F06D"/><w:t>g.</w:t></w:r></w:hyperlink>"""
    document.element.body.insert(0, parse_xml(f"<w:p {nsdecls('w')}>{runs}</w:p>"))
    assert texts_in(saved(document, tmp_path / "a.docx")) == ["The limit is 40 µg."]


def test_word_headings_lists_footers_and_properties(tmp_path):
    document = docx.Document()
    document.core_properties.content_status = "Approved"
    document.add_heading("Zorvex", 0)
    document.add_heading("Storage", 1)
    document.add_paragraph("Keep away from:")
    document.add_paragraph("heat", style="List Bullet")
    document.sections[0].footer.paragraphs[0].text = "Valid until 2030."
    read = document_in(saved(document, tmp_path / "a.docx"))
    assert (read.source.title, read.source.metadata) == ("Zorvex", {"status": "Approved"})
    assert (read.sentences[3].heading, read.sentences[3].text) == ("Zorvex > Storage", "Keep away from: heat")
    assert read.sentences[4].text == "Valid until 2030."


def test_merged_cells_in_word_belong_to_each_of_their_rows(tmp_path):
    document = docx.Document()
    table = document.add_table(3, 3)
    for number, text in enumerate(["Drug", "Group", "Limit", "A", "adults", "40 mg", "", "children", "10 mg"]):
        table.cell(*divmod(number, 3)).text = text
    table.cell(1, 0).merge(table.cell(2, 0))
    assert texts_in(saved(document, tmp_path / "a.docx"))[-1] == "Limit of A (Drug), children (Group): 10 mg."


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.125, "0.0%", "12.5%"),
        (0.07, "0%", "7%"),
        (12.5, '0.0"%"', "12.5%"),
        (1234.5, '_("$"* #,##0.00_);_("$"* (#,##0.00)', "$1,234.50"),
        (-5, "[$€-407]#,##0", "-€5"),
        (40, '0" mg"', "40 mg"),
        (2_500_000, '0.0,," million"', "2.5 million"),
        (0.1 + 0.2, "General", "0.3"),
        (2 / 3, "0.00", "0.67"),
        (0.00000025, "0.00", "0.00000025"),
        (2.25, "0", "2.25"),
        (501, "00000", "00501"),
        (True, "General", "yes"),
        (datetime.datetime(2024, 3, 1), "dd/mm/yyyy", "2024-03-01"),
        (datetime.datetime(2024, 3, 1), "mmm-yy", "2024-03"),
    ],
)
def test_an_excel_value_has_what_its_format_shows(tmp_path, value, number_format, shown):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Name", "Amount"])
    workbook.active.append(["A", value])
    workbook.active["B2"].number_format = number_format
    assert texts_in(saved(workbook, tmp_path / "a.xlsx")) == [f"Amount of A: {shown}."]


def test_an_excel_cell_is_cited_by_sheet_and_row_under_its_merged_heading(tmp_path):
    workbook = openpyxl.Workbook()
    sheet = workbook.create_sheet("Europe")
    for row in [[], [None, "Revenue ($m)"], [None, 2022, 2023], ["Acme", 5, 7]]:
        sheet.append(row)
    sheet.merge_cells("B2:C2")
    cell = document_in(saved(workbook, tmp_path / "a.xlsx")).sentences[-1]
    assert (cell.sheet, cell.row, cell.heading) == ("Europe", 4, "Europe")
    assert cell.text == "Acme, Revenue ($m) 2023: $7 million."


def test_hidden_sheets_and_formulas_without_values_are_named(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [["Plan", "Price", "Yearly"], ["Team", 29, "=B2*12"]]:
        workbook.active.append(row)
    old = workbook.create_sheet("Old")
    old.append(["Team", 19])
    old.sheet_state = "hidden"
    (document,), unread = read_sources([saved(workbook, tmp_path / "a.xlsx")])
    assert [sentence.text for sentence in document.sentences] == ["Price of Team (Plan): 29."]
    assert "no saved values" in unread[0].why
    assert "'Old' is hidden" in unread[1].why
