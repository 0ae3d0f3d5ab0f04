"""What holds for any answer, on answers assembled at random from awkward pieces."""

import re

from hypothesis import given, seed, settings
from hypothesis import strategies as st

from veridic.claims.claim import Action, Edit
from veridic.claims.rebuild import MARK, locate, rebuild

# Each "#" becomes a number that occurs nowhere else in the answer.
SENTENCES = [
    "Orbix employs # people.",
    "It does not own # ships.",
    "Ines Varga, who was born in Szeged, wrote # papers.",
    "She won # prizes, and she never sold # books.",
    "The plant makes # turbines and ships **#** pumps.",
    "If you pay late, the bank may charge $# and not renew the card.",
    "According to the passages, the limit is # mg [1].",
    "I'm sorry, but there is no fee above $#.",
    "The passages do not mention the price, but the plan has # seats.",
    "Halden, a firm with # trucks, moved to Porto; its rival kept # vans.",
    "**Price:** $# a month",
    "See [the # rules](https://example.com/a_(b)) &amp; <b>more</b> 🙂.",
    "*Sales fell by # units. Costs did not.*",
    "Le délai est de # jours.",
    "Yes, it covers # items.",
    "The plan does not cover:",
    "I hope this helps!",
    "# km",
]
PREFIXES = ["", "", "- ", "  - ", "1. ", "2) ", "> ", "### ", "• "]
NOISE = [
    *"*_`[]()<>|#\\-:;,.!?\"'&\n\r\t \u00a0\u2029\x00é💊❌1",
    "**",
    "```",
    "](",
    "<br>",
    "</b>",
    "[1]",
    "\n\n",
    "|---|",
]
WORDS = ["Yes", "No, ", "it", "The fee ", "is", " and ", ", who ", "Note: ", "I cannot say", "&amp;", "1. ", "Orbix"]
QUESTIONS = st.sampled_from([None, "Does the plan cover theft?", "Who won?", "How many?", "Is it?", "?", "which or"])
QUICK = settings(max_examples=120, deadline=None, database=None)


@st.composite
def answers(draw):
    lines = []
    for prefix in draw(st.lists(st.sampled_from([*PREFIXES, "table"]), min_size=1, max_size=5)):
        sentences = draw(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=1 if prefix == "table" else 3))
        text = " ".join(sentences).replace("#", "\0")
        lines.append(
            f"\n| Plan | Seats | Notes |\n|---|---|---|\n| Team | \0 | {text} |\n"
            if prefix == "table"
            else prefix + text
        )
    numbers = iter(range(701, 999))
    text = re.sub("\0", lambda _: str(next(numbers)), draw(st.sampled_from(["\n", "\n\n"])).join(lines))
    return text.replace("\n", draw(st.sampled_from(["\n", "\r\n"])))


noise = st.lists(st.sampled_from(NOISE + WORDS), max_size=25).map("".join)


def numbers_in(text):
    return set(re.findall(r"\b[789]\d\d\b", text))


@seed(1)
@QUICK
@given(answers() | noise, QUESTIONS)
def test_keeping_every_claim_gives_the_answer_back(split, answer, question):
    claims = split(answer, question)
    assert rebuild(answer, claims, [Action("keep")] * len(claims)) == answer


@seed(2)
@QUICK
@given(answers(), QUESTIONS)
def test_everything_but_list_and_table_markers_is_in_a_claim(split, answer, question):
    claims = split(answer, question)
    in_sentences = {position for claim in claims for position in range(*claim.sentence)}
    in_spans = {position for claim in claims for position in range(*claim.span)}
    rest = "".join(" " if position in in_sentences else character for position, character in enumerate(answer))
    assert re.fullmatch(r"(?:[\s|>#•-]|\d[.)])*", rest)
    assert all(position in in_spans for position in in_sentences if answer[position].isalpha())
    assert [claim.sentence for claim in claims] == sorted(claim.sentence for claim in claims)


@seed(3)
@QUICK
@given(answers())
def test_no_number_or_negation_is_lost(split, answer):
    claims = split(answer)
    assert numbers_in(" ".join(claim.text for claim in claims if claim.kind == "statement")) == numbers_in(answer)
    copied = {p.origin + offset for claim in claims for p in claim.pieces for offset in range(p.length)}
    assert all(negation.start() in copied for negation in re.finditer(r"\b(?:not|no|never)\b", answer))


@seed(4)
@QUICK
@given(answers(), QUESTIONS)
def test_pieces_are_the_answers_own_characters(split, answer, question):
    for claim in split(answer, question):
        for piece in claim.pieces:
            copied = claim.text[piece.start : piece.start + piece.length]
            source = answer[piece.origin : piece.origin + piece.length]
            assert all(a.lower() == b.lower() for a, b in zip(copied, source, strict=True) if a.isalnum())


@seed(5)
@QUICK
@given(answers(), QUESTIONS, st.randoms(use_true_random=False))
def test_each_claim_meets_its_own_fate_and_no_other(split, answer, question, random):
    claims = split(answer, question)
    actions, stay, go = [], set(), set()
    for claim in claims:
        do = random.choice(["keep", "mark", "remove", "edit"]) if claim.kind == "statement" else "keep"
        edits = {n: Edit(claim.text.index(n), claim.text.index(n) + 3, f"{n}0") for n in numbers_in(claim.text)}
        edits = {number: edit for number, edit in edits.items() if locate(claim, claims, edit)}
        actions.append(Action(do, tuple(edits.values()) if do == "edit" else ()))
        go |= set(edits) if do in ("remove", "edit") else set()
        stay |= {f"{number}0" if do == "edit" else number for number in edits if do != "remove"}
    final = rebuild(answer, claims, actions)
    present = set(re.findall(r"\d+", final))
    assert stay <= present
    assert not go & present
    assert final.count(MARK) == sum(action.do == "mark" for action in actions)
    assert final.count("**") % 2 == 0


@seed(6)
@settings(QUICK, max_examples=300)
@given(noise, QUESTIONS, st.sampled_from(["mark", "remove"]))
def test_any_text_can_be_split_and_rebuilt(split, answer, question, do):
    claims = split(answer, question)
    assert all(claim.text and 0 <= claim.span[0] < claim.span[1] <= len(answer) for claim in claims)
    final = rebuild(answer, claims, [Action(do)] * len(claims))
    assert final.count(MARK) == len(claims) if do == "mark" else not re.search("fee|Orbix", final)
