import io
import json
import re
from html.parser import HTMLParser

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from msgspec.structs import replace
from rich.console import Console

from sample_reports import CONTROLS, MARKUP, QUOTE, sample_report, with_claim
from veridic.audit.entry import Review
from veridic.errors import InputError
from veridic.reasoning.proof import Proof
from veridic.render import render
from veridic.render.terminal import show
from veridic.render.text import difference, without
from veridic.render.view import view_of
from veridic.result.report import Citation

DOCUMENTS = ("html", "markdown", "pdf")
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def parsed(report, format):
    source = render(report, format).decode()
    return Page(MARKDOWN.render(source) if format == "markdown" else source)


def seen(report, format, reviews=()):
    """What a reader sees, without its white space."""
    content = render(report, format, reviews)
    if format == "pdf":
        pages = [page.get_textpage().get_text_bounded(bottom=50) for page in pypdfium2.PdfDocument(content)]
        return squeezed("".join(pages))
    source = content.decode()
    return squeezed({"text": source, "html": Page(source).text, "markdown": Page(MARKDOWN.render(source)).text}[format])


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize("format", DOCUMENTS)
def test_every_document_has_the_same_content(format):
    text = seen(sample_report(), format)
    for wanted in (
        *("Who was Ines Varga?", "SUPPORTED", "CORRECTED", "REJECTED", "INSUFFICIENT", "0.48", "0.94"),
        *("in 1975. 1971.", QUOTE, "varga.pdf, page 2", "the evidence gives 1971", "dates-differ", "Handbook, part 2"),
        *("normalised entropy", "a greeting", "it has no text layer", "The source is old.", "is set to 0.7"),
        *("dana", "ab" * 32, "cd" * 32, "ef" * 32, "not installed", "supports record-keeping"),
    ):
        assert squeezed(wanted) in text


@pytest.mark.parametrize("format", [*DOCUMENTS, "text"])
def test_a_review_stands_beside_the_verdict_that_it_overrides(format):
    review = Review(entry=1, claim=3, was="REJECTED", verdict="SUPPORTED", name="Ada", time="noon", reason="See memo.")
    text = seen(sample_report(), format, [review])
    assert squeezed("Ada overrode REJECTED with SUPPORTED") in text
    assert squeezed("See memo.") in text


@pytest.mark.parametrize("format", [*DOCUMENTS, "text"])
def test_markup_and_control_characters_are_shown_and_not_obeyed(format):
    text = seen(sample_report(text=MARKUP + CONTROLS), format)
    assert text.count(squeezed(MARKUP)) > 20
    assert "[U+001B][2J" in text
    assert "[U+202E]" in text
    assert not set(text) & set(CONTROLS) - set(" [2J]0;title")


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_markup_adds_no_element(format):
    assert parsed(sample_report(text=MARKUP), format).tags == parsed(sample_report(), format).tags


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from([*"#>-+=*_`~|[]()!<&\\:.1a \t\n", "    ", "1. ", "---", "```"]), max_size=12))
def test_no_text_can_change_the_structure_of_the_markdown(pieces):
    def structure(text):
        proof = Proof(text, None, ())
        report = with_claim(sample_report(1), 0, text=text, explanation=text, proof=proof)
        report = with_claim(report, 0, evidence=(Citation(text, text),))
        page = parsed(replace(report, question=text, id=text), "markdown")
        assert squeezed(page.text).count(squeezed(text)) >= 7
        return [tag for tag in page.tags if tag not in ("br", "p")]

    assert structure("".join(pieces) + "z") == structure("z")


def test_a_terminal_gets_colour_and_no_code_of_the_users():
    out = io.StringIO()
    show(sample_report(text=MARKUP + CONTROLS), console=Console(file=out, force_terminal=True, color_system="standard"))
    assert "\x1b[1;32m✓ SUPPORTED" in out.getvalue()
    uncoloured = re.sub(r"\x1b\[[\d;]*m", "", out.getvalue())
    assert "\x1b" not in uncoloured
    assert "[red]rich[/red]" in uncoloured


def test_a_line_break_in_a_name_cannot_forge_a_line_of_the_terminal():
    lines = render(sample_report(0, text="\n✓ SUPPORTED"), "text").decode().splitlines()
    assert not [line for line in lines if line.startswith("✓")]


def test_the_pdf_sets_other_alphabets_and_spells_out_what_it_cannot_set():
    report = replace(sample_report(), final_answer="Łódź Ελλάδα Москва ≤ 5 µg 東 א")
    text = seen(report, "pdf")
    assert squeezed("Łódź Ελλάδα Москва ≤ 5") in text
    assert "[U+6771][U+05D0]" in text
    assert "Unicodenumbers" in text
    assert "Unicodenumbers" not in seen(sample_report(), "pdf")


def test_a_long_pdf_opens_with_the_exceptions_and_counts_its_pages():
    document = pypdfium2.PdfDocument(render(sample_report(12), "pdf"))
    first = document[0].get_textpage().get_text_bounded()
    assert "Claims that are not supported" in first
    assert f"Page 1 of {len(document)}" in first


def test_the_same_report_gives_the_same_pdf():
    assert render(sample_report(), "pdf") == render(sample_report(), "pdf")


@pytest.mark.parametrize("format", DOCUMENTS)
def test_the_deepest_proof_and_texts_longer_than_a_page_are_not_cut(format):
    proof = Proof("the bottom", None, ())
    for _ in range(200):
        proof = Proof("a step", "again", (proof,))
    long = "word " * 2500 + "w" * 500 + " finis"
    report = with_claim(sample_report(1), 0, proof=proof, evidence=(Citation("a", long),))
    report = replace(report, manifest=replace(report.manifest, operator=long))
    text = squeezed(render(report, format).decode()) if format == "markdown" else seen(report, format)
    assert "thebottom" in text
    assert text.count("finis") == 3


@pytest.mark.parametrize("format", [*DOCUMENTS, "text"])
def test_an_empty_answer_renders(format):
    report = replace(sample_report(0), id=None, question=None, answer="", final_answer="", unchecked=(), findings=())
    assert "NO_CLAIMS" in seen(report, format)


def test_json_is_the_report_and_an_unknown_format_is_refused():
    assert json.loads(render(sample_report(), "json")) == json.loads(sample_report().to_json())
    with pytest.raises(InputError, match="html, pdf"):
        render(sample_report(), "docx")


def test_nested_and_shared_spans_keep_the_whole_answer_and_every_claim_in_sight():
    report = replace(sample_report(3), answer="Ann, who won, left.")
    for index, span in enumerate([(0, 19), (5, 12), (0, 19)]):
        report = with_claim(report, index, span=span)
    segments = view_of(report).segments
    assert [(each.text, each.owner.number) for each in segments] == [("Ann, ", 3), ("who won", 2), (", left.", 3)]
    assert [claim.number for each in segments for claim in each.ending] == [2, 1, 3]


@pytest.mark.parametrize(("old", "new"), [("a b c", "a x y c"), ("a not b", "a b"), ("b", "a b"), ("a", "b")])
def test_a_difference_holds_both_texts(old, new):
    runs = difference(old, new)
    assert "".join(run.text for run in without(runs, "added")) == old
    assert "".join(run.text for run in without(runs, "removed")) == new
