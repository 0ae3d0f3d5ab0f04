import pytest
from playwright.sync_api import expect

from sample_reports import MARKUP
from serving import serving
from veridic.service.access import Access
from veridic.service.app import create_app

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def address(checker):
    checker.warm_up()
    with serving(create_app(checker)) as client:
        yield str(client.base_url)


@pytest.fixture
def bench(page, address):
    page.goto(address)
    expect(page.locator("#claim-2")).to_have_attribute("data-verdict", "REJECTED")
    yield page
    assert [url for url in page.requests if not url.startswith(address)] == []


def edit(page, old, new):
    page.fill("#rules", page.input_value("#rules").replace(old, new))


def test_editing_a_rule_changes_the_verdict_and_says_why_it_no_longer_fires(bench):
    expect(bench.locator("#claim-2 .proof")).to_contain_text("60 days > 30 days")
    edit(bench, "30 days", "90 days")
    expect(bench.locator("#claim-2")).to_have_attribute("data-verdict", "SUPPORTED")
    expect(bench.locator("#claim-2 .was")).to_have_text("was REJECTED")
    expect(bench.locator("#claim-2 blockquote").first).to_be_visible()

    bench.click(".trial-rule summary")
    expect(bench.locator(".trial-rule pre")).to_contain_text("60 days > 90 days")


def test_a_mistake_is_shown_at_its_line_and_choosing_it_moves_the_cursor(bench):
    edit(bench, "the claim says", "the claim sais")
    expect(bench.locator("#problems")).to_contain_text("Error, line 8")
    expect(bench.locator("#gutter .REJECTED")).to_have_text("8")
    expect(bench.locator("#result")).to_contain_class("stale")
    bench.click("#problems button")
    assert bench.evaluate("rules.value.slice(rules.selectionStart)").startswith("the claim sais")

    edit(bench, "sais", "says")
    expect(bench.locator("#result")).not_to_contain_class("stale")


def test_choosing_a_fact_adds_it_as_a_condition_and_a_reload_keeps_the_work(bench):
    bench.click("#claim-1 > summary")
    bench.evaluate("goTo(8, 1)")
    bench.locator("#claim-1 .facts").get_by_text('the claim says "standard"').click()
    expect(bench.locator(".trial-rule")).to_contain_text("does not fire")

    bench.reload()
    assert '"refund"\n      - the claim says "standard"\n' in bench.input_value("#rules")


def test_a_pack_is_opened_with_its_table_and_saved_again(bench, tmp_path):
    rules = "pack: words\nversion: 1\ntables:\n  - {says: $word is banned, file: words.csv}\nrules:\n"
    rules += "  - {id: banned, when: [$word is banned, the claim says $word], then: reject}\n"
    (tmp_path / "words.yaml").write_text(rules)
    (tmp_path / "words.csv").write_text("Word;Note\nstandard;café\n", encoding="cp1252")
    bench.set_input_files("#file", [tmp_path / "words.yaml", tmp_path / "words.csv"])
    expect(bench.locator(".trial-rule")).to_contain_text("banned fires on claim 1.")
    with bench.expect_download() as download:
        bench.click("#save")
    assert download.value.path().read_text() == rules


def test_pasted_markup_stays_text(bench):
    bench.fill("#answer", f"You get a refund within 60 days {MARKUP}")
    edit(bench, "no refund may", "<img src=x> no refund may")
    expect(bench.locator(".answer")).to_contain_text("<script>alert(1)</script>")
    expect(bench.locator("#result")).to_contain_text("<img src=x> no refund may")
    assert bench.locator("img, #result script").count() == 0


def test_the_page_asks_for_the_token_that_the_service_needs(page, checker):
    with serving(create_app(checker, Access(token="open-sesame"))) as client:
        page.goto(str(client.base_url))
        page.fill("#token", "open-sesame")
        page.keyboard.press("Enter")
        expect(page.locator(".claim")).to_have_count(2)
        expect(page.locator("#login")).to_be_hidden()
    assert "401" in page.complaints.pop()


def test_the_api_docs_need_nothing_from_outside(page, address):
    page.goto(f"{address}/docs")
    page.get_by_text("/v1/check").click()
    expect(page.get_by_text("Checks one case against its own contexts")).to_be_visible()
    assert [url for url in page.requests if not url.startswith((address, "data:"))] == []
