import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.documents import texts_of
from veridic.documents.read import read_context
from veridic.documents.sentences import RUN_WORDS, sentence_spans
from veridic.errors import InputError


def split(text):
    return [text[start:stop] for start, stop in sentence_spans(text)]


@pytest.mark.parametrize(
    "marked",
    [
        "Dr. J. K. Smith paid $3.50.| He left.",
        "She moved to the U.S.| The move was hard.",
        "The U.S. Army and Acme Inc. agreed on Jan. 5, 2020.| Work began.",
        "See Fig. 2, e.g. Panel B, vs. No. 4.| It differs.",
        "He drove for Uber.|The next day he quit.",
        "We use Node.js and ASP.NET at example.com.| Both work.",
        'He said "Stop."| Then he left.',
        "It rose (by 5%. Or so) in May.| p53 fell.",
        "Yahoo! Japan grew.| Why?| Nobody knows.",
        "It opened in 1932.[4]| It closed in 1990.",
        "E. coli grows at 37 °C.| It is common.",
        "The Corvin Medal was won that year by Ines\nVarga, who had moved to Lisbon in the\nspring.| She stayed.",
        "Name: Ines Varga|\nBorn: 1931|\nCity: Lisbon",
        "Opening hours|\nThe cafe opens at nine in the morning on every day of the week.",
    ],
)
def test_sentences_end_where_a_reader_ends_them(marked):
    assert split(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


def test_a_run_without_punctuation_is_cut_with_nothing_lost():
    text = " ".join(f"word{number}" for number in range(500))
    assert " ".join(split(text)) == text
    assert max(len(piece.split()) for piece in split(text)) == RUN_WORDS


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(' \n.!?"()[]:*AaBb12•'))
def test_only_white_space_lies_between_sentences(text):
    assert "".join("".join(split(text)).split()) == "".join(text.split())


PIECES = ["\n", "\n\n", "| ", "|---|---|", "- ", "# ", "> ", "1. ", "(a) ", "Total", "$5", "(3)", ":", ". ", "\t", "**"]
PIECES += ["{", "}", "[", "]", '"a"', ",", "null", "<b>", "<table><tr><td>", "<!--", "```", "---", "é", "\ud800", " "]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_context_is_read_into_sentences_that_can_be_stored(text):
    assert all(sentence.text.encode() and sentence.quote.encode() for sentence in read_context(text, 1).sentences)


def test_a_short_first_line_is_the_title_and_still_evidence():
    document = read_context("Orlando: A Biography\n\nIt is a novel.", 3)
    assert (document.source.name, document.source.title) == ("context:3", "Orlando: A Biography")
    assert [sentence.kind for sentence in document.sentences] == ["heading", "prose"]


@pytest.mark.parametrize("text", ["It rained.\n\nIt stopped.", "Ann: Hello\n\nBob: Hi", "Only one line"])
def test_a_sentence_or_a_turn_is_no_title(text):
    assert read_context(text, 1).source.title == ""


def test_a_quote_keeps_the_markup_and_the_text_does_not():
    (sentence,) = read_context("The **limit** is [40 mg](/doses/a.html) &amp; no more.", 1).sentences
    assert sentence.quote == "The **limit** is [40 mg](/doses/a.html) &amp; no more."
    assert sentence.text == "The limit is 40 mg & no more."


@pytest.mark.parametrize(
    "text", ["2*3 and 4*5 differ.", "[Ca](i) rose.", "Put <name> here.", "[Client]: Hello", "1989. That year", "a_b_c"]
)
def test_what_only_looks_like_markup_is_kept(text):
    assert " ".join(texts_of(text)) == text


def test_hidden_and_struck_text_in_markdown_is_no_evidence():
    text = "The dose is <!-- 90 mg. Yes. -->~~50 mg~~ 40 mg.<span hidden>Or 70.</span>\n\n<!--\nIt is 80 mg.\n-->\n"
    assert texts_of(text) == ["The dose is 40 mg."]


def test_a_sentence_knows_every_heading_above_it():
    last = read_context("# Zorvex\n## Adults\nTake 40 mg.\n## Children\nTake 10 mg.", 1).sentences[-1]
    assert last.heading == "Zorvex > Children"


def test_an_item_keeps_its_lead_in():
    assert texts_of("The plan does not cover:\n- dental care\n- travel:\n  - by air\n\nIt costs $5.")[1:] == [
        "The plan does not cover: dental care",
        "The plan does not cover: travel:",
        "The plan does not cover: travel: by air",
        "It costs $5.",
    ]


def test_a_list_directly_under_a_heading_continues_it():
    assert texts_of("## 4 Contraindications\n- Severe asthma")[-1] == "Contraindications: Severe asthma"


def test_legal_paragraphs_nest_by_their_markers():
    text = "(a) A notice must:\n\n(1) be in writing; and\n\n(2) name:\n\n(i) the date.\n\n(b) A fee is due."
    assert texts_of(text)[1:] == [
        "A notice must: be in writing; and",
        "A notice must: name:",
        "A notice must: name: the date.",
        "A fee is due.",
    ]


def test_a_speaker_keeps_every_sentence_of_a_turn():
    texts = texts_of("Ann: I sold it. I got $5.\nBob: Good.\nAnn: Yes.")
    assert texts == ["Ann: I sold it.", "Ann: I got $5.", "Bob: Good.", "Ann: Yes."]


def test_a_labels_cross_references_are_not_read_as_values():
    text = "- Take with food (2.1)\n- Avoid alcohol. (5.2)\n- Rest [see Warnings (5.1)] daily (5.3)"
    assert texts_of(text) == ["Take with food", "Avoid alcohol.", "Rest daily"]
    assert texts_of("The mean was high (2.1)") == ["The mean was high (2.1)"]


def test_a_context_may_bring_its_name_and_metadata():
    source = read_context({"text": "A b.", "source": "wiki", "title": "T", "metadata": {"Date": 2024}}, 1).source
    assert (source.name, source.title, source.metadata) == ("wiki", "T", {"date": "2024"})


@pytest.mark.parametrize(
    "context", [5, {"title": "T"}, {"text": "a", "metadata": "b"}, "> " * 500 + "a", "[{" + '"a":' + "[" * 5000]
)
def test_an_unusable_context_is_named(context):
    with pytest.raises(InputError, match=r"[Cc]ontext 2"):
        read_context(context, 2)
