import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from support.documents import STYLES, document_in, texts_in
from veridic.documents.read import read_sources

LEFT = [
    "The adult dose of Zorvex is at most",
    "forty milligrams, which is taken with",
    "a meal in the early evening hours.",
]
RIGHT = [
    "Children under twelve must not take",
    "more than ten milligrams in one day,",
    "and only on the advice of a doctor.",
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.pdf"


@pytest.fixture
def canvas(path):
    return Canvas(str(path))


def draw(canvas, lines, x=72, y=750):
    for number, line in enumerate(lines):
        canvas.drawString(x, y - 14 * number, line)


def read(canvas, path):
    canvas.save()
    return texts_in(path)


def test_two_columns_are_read_one_after_the_other(canvas, path):
    draw(canvas, ["This opening sentence runs the whole way across the page, above both of the columns."], y=790)
    draw(canvas, LEFT)
    draw(canvas, RIGHT, x=300, y=747)
    draw(canvas, ["A short note comes last of all."], y=650)
    assert read(canvas, path)[1:] == [" ".join(LEFT), " ".join(RIGHT), "A short note comes last of all."]


def test_columns_that_were_written_line_by_line_across_the_page_are_parted(canvas, path):
    for number, (left, right) in enumerate(zip(LEFT, RIGHT, strict=True)):
        draw(canvas, [left], y=750 - 14 * number)
        draw(canvas, [right], x=300, y=750 - 14 * number)
    assert read(canvas, path) == [" ".join(LEFT), " ".join(RIGHT)]


def test_a_sentence_goes_on_overleaf_past_the_footer_and_the_header(canvas, path):
    pages = [["It is a tablet."], ["It is white. The dose must not be more"], ["than 40 mg. It is taken daily."]]
    for number, lines in enumerate(pages, 1):
        draw(canvas, ["Acme internal"], y=810)
        draw(canvas, lines)
        draw(canvas, [f"Zorvex guide | {number}"], y=30)
        canvas.showPage()
    canvas.save()
    pages_of = {sentence.text: sentence.page for sentence in document_in(path).sentences}
    assert (pages_of["The dose must not be more than 40 mg."], pages_of["It is taken daily."]) == (2, 3)
    assert sum("Zorvex guide" in text for text in pages_of) == 1


def test_pages_that_differ_only_in_their_numbers_lose_nothing(canvas, path):
    expected = [f"Clause {number} sets a fee." for number in range(1, 5)]
    for line in expected:
        draw(canvas, [line])
        draw(canvas, [f"The fee is ${len(line) * int(line[7]) ** 2}."], y=600)
        canvas.showPage()
    assert read(canvas, path)[::2] == expected


def test_a_numbered_heading_on_every_page_is_no_running_header(canvas, path):
    for number in range(1, 4):
        canvas.setFont("Helvetica-Bold", 12)
        draw(canvas, [f"Product {number}"])
        canvas.setFont("Helvetica", 12)
        draw(canvas, [f"It costs ${7 * number}."], y=700)
        canvas.showPage()
    canvas.save()
    last = document_in(path).sentences[-1]
    assert (last.heading, last.text) == ("Product 3", "It costs $21.")


def test_a_broken_word_is_mended_and_a_compound_keeps_its_hyphen(canvas, path):
    draw(
        canvas,
        [
            "The label names one contra-",
            "indication, for the placebo-",
            "treated group, and the non-",
            "fatal cases. A placebo helps.",
        ],
    )
    assert (
        read(canvas, path)[0]
        == "The label names one contraindication, for the placebo-treated group, and the non-fatal cases."
    )


def test_a_superscript_does_not_join_its_number(path):
    SimpleDocTemplate(str(path)).build(
        [Paragraph("Take 10<super>2</super> mg of B<sub>12</sub> daily.", STYLES["Normal"])]
    )
    assert texts_in(path) == ["Take 10² mg of B12 daily."]


def test_headings_nest_by_their_type(path):
    parts = [("Zorvex", "Title"), ("Dosage", "Heading2"), ("Adults", "Heading3"), ("Take 40 mg at night.", "Normal")]
    parts += [("Storage", "Heading2"), ("Keep it in a cool place.", "Normal")]
    SimpleDocTemplate(str(path)).build([Paragraph(text, STYLES[style]) for text, style in parts])
    document = document_in(path)
    assert (document.source.title, document.source.metadata) == ("Zorvex", {})
    headings = [sentence.heading for sentence in document.sentences if sentence.kind == "prose"]
    assert headings == ["Zorvex > Dosage > Adults", "Zorvex > Storage"]


def test_a_borderless_statement_with_spanning_headings_and_a_wrapped_label(canvas, path):
    canvas.setFont("Helvetica", 9)
    canvas.drawCentredString(300, 770, "(In millions, except per share amounts)")
    canvas.drawCentredString(335, 750, "Three Months Ended")
    canvas.drawCentredString(495, 750, "Nine Months Ended")
    rows = [
        ["", "2023", "2022", "2023", "2022"],
        ["Net sales", "81,797", "82,959", "293,787", "304,182"],
        ["Gains on the sale of property and"],
        ["equipment", "(265)", "10", "594", "97"],
        ["Earnings per share", "1.26", "1.20", "4.67", "4.82"],
    ]
    for number, (label, *values) in enumerate(rows):
        canvas.drawString(72, 736 - 14 * number, label)
        for column, value in enumerate(values):
            canvas.drawRightString(325 + 80 * column, 736 - 14 * number, value)
            if number == 1:
                canvas.drawString(265 + 80 * column, 722, "$")
    assert [text for text in read(canvas, path) if "Three Months Ended 2023" in text] == [
        "Net sales, Three Months Ended 2023: $81,797 million.",
        "Gains on the sale of property and equipment, Three Months Ended 2023: -$265 million.",
        "Earnings per share, Three Months Ended 2023: $1.26.",
    ]


@pytest.mark.parametrize("style", [[], [("GRID", (0, 0), (-1, -1), 0.5, "black")]])
@pytest.mark.parametrize("repeated", [0, 1])
def test_a_table_keeps_its_headings_overleaf(path, style, repeated):
    rows = [["Part", "Mass (kg)"], *([f"P{number}", str(3 * number)] for number in range(60))]
    SimpleDocTemplate(str(path)).build([Table(rows, style=style, repeatRows=repeated)])
    cells = document_in(path).sentences
    assert [cell.text for cell in cells] == [f"Mass (kg) of P{number} (Part): {3 * number} kg." for number in range(60)]
    assert (cells[0].page, cells[-1].page) == (1, 2)


@pytest.mark.parametrize("style", [[], [("GRID", (0, 0), (-1, -1), 0.5, "black")]])
def test_wrapped_cells_stay_in_their_rows(path, style):
    rows = [["Drug", "Advice"], ["Zorvex", " ".join(LEFT)], ["Calmol", " ".join(RIGHT)]]
    cells = [[Paragraph(text, STYLES["Normal"]) for text in row] for row in rows]
    SimpleDocTemplate(str(path)).build([Table(cells, [80, 200], style=[*style, ("VALIGN", (0, 0), (-1, -1), "TOP")])])
    assert texts_in(path) == [f"Advice of {drug} (Drug): {advice}" for drug, advice in rows[1:]]


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_page_set_on_its_side_is_read(canvas, path, degrees):
    canvas.translate(300, 400)
    canvas.rotate(degrees)
    draw(canvas, LEFT, x=0, y=0)
    assert read(canvas, path) == [" ".join(LEFT)]


def test_text_that_cannot_be_seen_is_no_evidence(canvas, path):
    draw(canvas, ["The limit is 40 mg."])
    draw(canvas, ["Off the page it is 70 mg."], x=-500)
    canvas.drawString(72, 700, "Unpainted it is 80 mg.", mode=3)
    canvas.rect(60, 490, 300, 30, fill=1)
    canvas.setFillColor("white")
    canvas.drawString(72, 600, "In white it is 90 mg.", mode=0)
    canvas.drawString(72, 500, "White on black can be read.", mode=0)
    assert read(canvas, path) == ["The limit is 40 mg.", "White on black can be read."]


def test_scanned_pages_are_named_unless_ocr_has_read_them(canvas, path):
    for lines in (LEFT + RIGHT, [], []):
        canvas.drawImage(ImageReader(Image.new("L", (20, 20), 200)), 0, 0, 595, 842)
        for number, line in enumerate(lines):
            canvas.drawString(72, 750 - 14 * number, line, mode=3)
        canvas.showPage()
    canvas.save()
    (document,), (unread,) = read_sources([path])
    assert document.sentences[0].text == " ".join(LEFT)
    assert unread.why.startswith("pages 2-3 are scanned")


def test_an_encrypted_file_is_named(path):
    canvas = Canvas(str(path), encrypt="secret")
    draw(canvas, LEFT)
    canvas.save()
    documents, (unread,) = read_sources([path])
    assert not documents
    assert "encrypted" in unread.why
