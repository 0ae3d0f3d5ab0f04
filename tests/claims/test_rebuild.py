import subprocess
import sys

import msgspec
import pytest

from veridic.claims.claim import Action, Claim, Edit
from veridic.claims.rebuild import locate, rebuild

TWO_PRIZES = "Ines Varga won the Halberd Prize in 1963, and she won the Corvin Medal in 1975."
LIFE = "Ines Varga was born in Szeged in 1931 and died in Vienna in 2004."
ASIDE = "Ines Varga, who was born in Szeged, taught chemistry in Vienna."
THREE = "Orbix owns a mill, Halden owns a ship, and Mira owns a lab."
TABLE = "Prices:\n\n| Plan | Price | Seats |\n|---|---|---|\n| Basic | $9 | 1 |\n| Team | $29 | 10 |\n"


def edit_of(claim, old, new):
    start = claim.text.index(old)
    return Edit(start, start + len(old), new)


def acting_on(claims, do, *words):
    chosen = [claim.kind == "statement" and any(word in claim.text for word in words) for claim in claims]
    assert any(chosen)
    return [Action(do if hit else "keep") for hit in chosen]


@pytest.mark.parametrize(
    ("answer", "words", "expected"),
    [
        ("Sales rose. Costs fell. Profit grew.", ["Costs"], "Sales rose. Profit grew."),
        ("Sales rose. Costs fell [1].\n", ["Costs"], "Sales rose.\n"),
        ("Sales rose.\n\nCosts fell.\n\nProfit grew.", ["Costs"], "Sales rose.\n\nProfit grew."),
        ("Sales rose.", ["Sales"], ""),
        ("> Sales rose.\n>\n> Costs fell.", ["Costs"], "> Sales rose."),
        (TWO_PRIZES, ["1975"], "Ines Varga won the Halberd Prize in 1963."),
        (TWO_PRIZES, ["1963"], "Ines Varga won the Corvin Medal in 1975."),
        (LIFE, ["1931"], "Ines Varga died in Vienna in 2004."),
        ("In 2019, revenue rose 5% and costs fell 3%.", ["revenue"], "In 2019, costs fell 3%."),
        ("The cafe sells tea and is known for its cakes.", ["tea"], "The cafe is known for its cakes."),
        (ASIDE, ["Szeged"], "Ines Varga taught chemistry in Vienna."),
        (ASIDE, ["Vienna"], "Ines Varga was born in Szeged."),
        (THREE, ["Mira"], "Orbix owns a mill and Halden owns a ship."),
        (THREE, ["Halden"], "Orbix owns a mill. Mira owns a lab."),
        ("I can't find the date, but the fee is $50.", ["$50"], "I can't find the date."),
        ("**Sales rose. Costs fell.** Profit grew.", ["Sales"], "**Costs fell.** Profit grew."),
        ("**Sales rose. Costs fell.** Profit grew.", ["Costs"], "**Sales rose.** Profit grew."),
        ("- **Results:** Sales rose. Costs fell.", ["Sales"], "- **Results:** Costs fell."),
        ("1. Sales rose.\r\n2. Costs fell.\r\n3. Profit grew.", ["Sales"], "1. Costs fell.\r\n2. Profit grew."),
        ("- Sales rose.\n- Costs fell.\n  - Rent is lower.", ["Costs"], "- Sales rose.\n- Rent is lower."),
        ("Hello!\n\n## Cover\n\nThe plan covers:\n- theft\n- fire", ["theft", "fire"], "Hello!"),
        ("Results\n=======\nSales rose.\n\n# Outlook\nCosts will fall.", ["Sales"], "# Outlook\nCosts will fall."),
        ("<ul><li>Sales rose.</li><li>Costs fell.</li></ul>", ["Sales"], "<ul><li>Costs fell.</li></ul>"),
        (TABLE, ["$29"], TABLE.replace("$29", "")),
        (TABLE, ["Team"], TABLE.replace("| Team | $29 | 10 |\n", "")),
        (TABLE, ["Team", "Basic"], ""),
        (
            "Mira Anand leads Orbix. Ines Varga is a pilot. She lives in Vienna. She paints.",
            ["pilot"],
            "Mira Anand leads Orbix. Ines Varga lives in Vienna. She paints.",
        ),
    ],
)
def test_removal_leaves_well_formed_text(split, answer, words, expected):
    claims = split(answer)
    assert rebuild(answer, claims, acting_on(claims, "remove", *words)) == expected


@pytest.mark.parametrize(
    ("answer", "word", "expected"),
    [
        ("Sales rose. Costs fell.", "Sales", "Sales rose. [unverified] Costs fell."),
        ("- **Sales rose**", "Sales", "- **Sales rose** [unverified]"),
        (TWO_PRIZES, "1963", TWO_PRIZES.replace("1963", "1963 [unverified]")),
        (ASIDE, "Szeged", ASIDE.replace("Szeged", "Szeged [unverified]")),
        (TABLE, "$29", TABLE.replace("$29", "$29 [unverified]")),
        ("```\nx = 1\n```", "x", "```\nx = 1\n```\n [unverified]"),
    ],
)
def test_a_mark_follows_its_claim(split, answer, word, expected):
    claims = split(answer)
    assert rebuild(answer, claims, acting_on(claims, "mark", word)) == expected


@pytest.mark.parametrize(
    ("answer", "question", "old", "new", "expected"),
    [
        ("Norvale has **999** million people [1].", None, "999", "67", "Norvale has **67** million people [1]."),
        ("It costs **5** billion.", None, "5 billion", "5 million", "It costs **5 million**."),
        ("- **Team plan:** $39 a month", None, "$39", "$29", "- **Team plan:** $29 a month"),
        (TWO_PRIZES, None, "1975", "1971", TWO_PRIZES.replace("1975", "1971")),
        ("**Madrid**", "Where is Orbix based?", "Madrid", "Lisbon", "**Lisbon**"),
        (TABLE, None, "10", "12", TABLE.replace("10", "12")),
    ],
)
def test_an_edit_lands_in_place(split, answer, question, old, new, expected):
    claims = split(answer, question)
    edit = edit_of(claims[-1], old, new)
    assert locate(claims[-1], claims, edit)
    assert rebuild(answer, claims, [*[Action("keep")] * (len(claims) - 1), Action("edit", (edit,))]) == expected


def test_an_edit_may_be_an_insertion(split):
    answer = "The drug is **safe**."
    [claim] = split(answer)
    after_is = len("The drug is")
    assert (
        rebuild(answer, [claim], [Action("edit", (Edit(after_is, after_is, " not"),))]) == "The drug is not **safe**."
    )


@pytest.mark.parametrize(
    ("answer", "question", "index", "word"),
    [
        ("In 2019, revenue rose 5% and costs fell 3%.", None, 0, "2019"),
        ("In 2019, revenue rose 5% and costs fell 3%.", None, 1, "2019"),
        (TWO_PRIZES, None, 1, "Ines"),
        (TABLE, None, -1, "Team"),
        ("Lisbon", "Where is Orbix based?", 0, "Orbix"),
    ],
)
def test_shared_and_inherited_words_cannot_be_edited(split, answer, question, index, word):
    claims = split(answer, question)
    assert locate(claims[index], claims, edit_of(claims[index], word, "x")) is None


def test_claims_read_back_from_json_rebuild_the_same(split):
    claims = split(TABLE + "\n" + TWO_PRIZES)
    stored = msgspec.json.decode(msgspec.json.encode(claims), type=list[Claim])
    assert stored == claims


def test_rebuilding_imports_no_parser():
    check = "import sys, veridic.claims.rebuild; sys.exit('spacy' in sys.modules or 'markdown_it' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
