"""Writes the same small content in each format, as the programs that people use would."""

import csv
import json

import docx
import openpyxl
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from veridic.documents.read import read_context, read_sources

TITLE = "Lumen price list"
PROSE = "Lumen was founded in Porto in 2011. It has 45 employees."
ROWS = [["Plan", "Monthly price", "Seats"], ["Basic", "$9", "1"], ["Team", "$29", "10"]]
STYLES = getSampleStyleSheet()


def document_in(path):
    (document,), unread = read_sources([path])
    assert not unread
    return document


def texts_in(path, kind=None):
    return [sentence.text for sentence in document_in(path).sentences if kind in (None, sentence.kind)]


def texts_of(context):
    return [sentence.text for sentence in read_context(context, 1).sentences]


def written(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def write_markdown(path):
    rows = [ROWS[0], ["---"] * 3, *ROWS[1:]]
    path.write_text(f"# {TITLE}\n\n{PROSE}\n\n" + "\n".join(f"| {' | '.join(row)} |" for row in rows))


def write_text(path):
    path.write_text(f"{TITLE}\n\n{PROSE}\n\n" + "\n".join("\t".join(row) for row in ROWS))


def write_html(path):
    rows = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in ROWS)
    path.write_text(f"<h1>{TITLE}</h1><p>{PROSE}</p><table>{rows}</table>")


def write_docx(path):
    document = docx.Document()
    document.add_heading(TITLE)
    document.add_paragraph(PROSE)
    for row, values in zip(document.add_table(len(ROWS), 3).rows, ROWS, strict=True):
        for cell, value in zip(row.cells, values, strict=True):
            cell.text = value
    document.save(path)


def write_pdf(path, style=()):
    story = [Paragraph(TITLE, STYLES["Title"]), Paragraph(PROSE, STYLES["Normal"]), Table(ROWS, style=style)]
    SimpleDocTemplate(str(path)).build(story)


def write_ruled_pdf(path):
    write_pdf(path, [("GRID", (0, 0), (-1, -1), 0.5, "black")])


def write_csv(path):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([[TITLE], [PROSE], [], *ROWS])


def write_xlsx(path):
    workbook = openpyxl.Workbook()
    for row in [[TITLE], [PROSE], [], ROWS[0], ["Basic", 9, 1], ["Team", 29, 10]]:
        workbook.active.append(row)
    for cell in ("B5", "B6"):
        workbook.active[cell].number_format = '"$"#,##0'
    workbook.save(path)


def write_jsonl(path):
    table = "\n".join(" | ".join(row) for row in ROWS)
    path.write_text(json.dumps({"_id": "lumen", "title": TITLE, "text": f"{PROSE}\n\n{table}"}))


WRITERS = {
    "prices.md": write_markdown,
    "prices.txt": write_text,
    "prices.html": write_html,
    "prices.docx": write_docx,
    "prices.pdf": write_pdf,
    "ruled.PDF": write_ruled_pdf,
    "prices.csv": write_csv,
    "prices.xlsx": write_xlsx,
    "prices.jsonl": write_jsonl,
}
