import pytest
from playwright.sync_api import expect

from sample_reports import MARKUP, QUOTE, sample_report
from veridic.render import render
from veridic.render.files import write_batch
from veridic.result.load import FailedCase


@pytest.fixture
def visit(page, tmp_path):
    def open_report(report, fragment=""):
        path = tmp_path / "report.html"
        path.write_bytes(render(report, "html"))
        page.goto(path.as_uri() + fragment)
        return path.as_uri()

    return open_report


def test_clicking_a_claim_shows_its_evidence_and_a_proof_that_folds(page, visit):
    address = visit(sample_report(3))
    quote, leaf = page.locator("#claim-2 blockquote"), page.locator("#claim-2 .leaf")
    expect(quote).to_be_hidden()

    page.click(".mark.CORRECTED")
    expect(quote).to_have_text(QUOTE)
    expect(quote).to_be_visible()
    expect(page.locator("#claim-2 figcaption")).to_contain_text("varga.pdf, page 2")

    page.click("#claim-2 .proof ul summary")
    expect(leaf).to_be_visible()
    page.click("#claim-2 .proof summary")
    expect(leaf).to_be_hidden()
    assert page.requests == [address]


def test_the_keyboard_reaches_opens_and_moves_between_claims(page, visit):
    visit(sample_report(3))
    for _ in range(10):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.matches('.mark')"):
            break
    page.keyboard.press("Enter")
    expect(page.locator("#claim-1 blockquote")).to_be_visible()

    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#claim-2 blockquote")).to_be_visible()
    expect(page.locator(".mark.CORRECTED")).to_contain_class("chosen")


def test_among_200_claims_the_chosen_one_comes_into_view_even_past_a_filter(page, visit):
    visit(sample_report(200))
    page.click("[data-filter=REJECTED]")
    expect(page.locator(".claim:visible")).to_have_count(50)

    page.click('.mark[href="#claim-150"]')
    expect(page.locator("#claim-150 blockquote")).to_be_in_viewport()
    expect(page.locator('.mark[href="#claim-150"]')).to_be_in_viewport()


def test_a_link_to_a_claim_opens_it_and_printing_opens_all(page, visit):
    visit(sample_report(3), "#claim-3")
    expect(page.locator("blockquote:visible")).to_have_count(1)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("blockquote:visible")).to_have_count(3)


def test_markup_stays_text_and_a_narrow_screen_needs_no_sideways_scrolling(page, visit):
    report = sample_report(text=MARKUP + "x" * 300)
    page.set_viewport_size({"width": 380, "height": 700})
    address = visit(report)
    page.click("#unfold")

    assert page.locator(".final").text_content() == report.final_answer
    assert page.locator("#claim-1 blockquote").text_content() == report.claims[0].evidence[0].quote
    assert page.locator("img, font, body style").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    assert page.requests == [address]


def test_a_summary_filters_its_cases_and_links_to_each(page, tmp_path):
    results = [sample_report(id="../a b"), sample_report(0, id="empty"), FailedCase("The line is not JSON.")]
    write_batch([(result, ()) for result in results], "html", tmp_path / "my #1.html")
    page.goto((tmp_path / "my #1.html").as_uri())

    page.click("[data-filter=REJECTED]")
    expect(page.locator(".case:visible")).to_have_count(1)
    page.click(".case:visible a")
    expect(page.locator("h1")).to_have_text("Verification report: ../a b")
