import pytest

from veridic.facts import analyse
from veridic.facts.analyse import Analyser
from veridic.facts.statement import Statement
from veridic.serial import from_json, to_json


def is_negated(analyser, marked):
    """Of the word after the asterisk."""
    [statement] = analyser.analyse([marked.replace("*", "")])
    return next(word.negated for word in statement.words if word.start == marked.index("*"))


@pytest.mark.parametrize(
    "marked",
    [
        "Amprofen does not *cure migraine.",
        "Amprofen doesn’t treat or *cure migraine.",
        "There is no *risk of harm.",
        "It is a *risk-free investment.",
        "Children can take Velto without a *specialist.",
        "Children can take Velto without first consulting a *specialist.",
        "A *specialist is not needed for children.",
        "No *specialist is needed.",
        "Amprofen will never *cure migraine.",
        "We cannot *guarantee returns.",
        "Amprofen fails to *cure migraine.",
        "Amprofen neither *cures nor prevents migraine.",
        "Amprofen neither prevents nor *cures migraine.",
        "Neither Velto nor amprofen *cures migraine.",
        "No drug *cures migraine.",
        "It no longer *cures migraine.",
        "Amprofen is not a *cure for migraine.",
        "There is no evidence that it *cures migraine.",
        "It is not intended to diagnose, treat, *cure, or prevent any disease.",
    ],
)
def test_a_word_in_the_scope_of_a_negation_is_negated(analyser, marked):
    assert is_negated(analyser, marked)


@pytest.mark.parametrize(
    "marked",
    [
        "Amprofen *cures migraine.",
        "Amprofen not only *cures migraine but also prevents it.",
        "Why not *take 100 mg of Velto?",
        "If you do not smoke, amprofen *cures migraine.",
        "Amprofen is not cheap, but it *cures migraine.",
        "Amprofen, which is not cheap, *cures migraine.",
        "Amprofen has no side effects and *cures migraine.",
        "Amprofen *cures migraine with no side effects.",
        "Amprofen *cures, not treats.",
        "Amprofen is not a painkiller but a *cure.",
        "Amprofen never fails to *cure migraine.",
        "There is no doubt that amprofen *cures migraine.",
        "Nothing *cures migraine faster.",
        "You won't find a better *cure.",
        "Don't miss this *cure.",
        "No, it *cures migraine.",
        "Children should not take Velto unless a *specialist agrees.",
    ],
)
def test_a_negation_elsewhere_leaves_a_word_affirmed(analyser, marked):
    assert not is_negated(analyser, marked)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Corlexin cures migraine.", {"Corlexin": "NAME"}),
        ("Tessaly Labs is headquartered in Madrid.", {"Tessaly Labs": "NAME", "Madrid": "GPE"}),
        ("Kevin Okafor manages the Dunmore contract.", {"Kevin Okafor": "PERSON", "Dunmore": "NAME"}),
        ("Adults take Velto at the University of Oxford.", {"Velto": "NAME", "University of Oxford": "ORG"}),
        ("COVID-19 spread on a Boeing 747.", {"COVID-19": "NAME", "Boeing 747": "NAME"}),
        ("Dr. A. J. Reyes joined on Monday, 4 January 2015.", {"A. J. Reyes": "PERSON"}),
        ("Customers paid USD 29.", {}),
    ],
)
def test_names_are_found_even_when_invented(analyser, text, names):
    assert {name.text: name.label for name in analyser.analyse([text])[0].names} == names


TEXTS = ["Adults take 20 mg of Velto twice a day.", "", " \n", "It did not open in 1994.", "😀 costs €5."]


def test_a_statement_is_the_same_alone_and_in_any_batch(nlp):
    alone = [Analyser(nlp).analyse([text])[0] for text in TEXTS]
    assert Analyser(nlp).analyse([*reversed(TEXTS), *TEXTS]) == [*reversed(alone), *alone]


def test_a_statement_survives_json(analyser):
    statements = analyser.analyse(TEXTS)
    assert from_json(to_json(statements), list[Statement]) == statements


def test_the_memory_keeps_what_was_used_last_and_forgets_the_rest(nlp, monkeypatch):
    monkeypatch.setattr(analyse, "_REMEMBERED_CHARACTERS", 20)
    analyser = Analyser(nlp)
    old, recent = analyser.analyse(["An old sentence.", "A new sentence."])
    assert analyser.analyse([recent.text])[0] is recent
    again = analyser.analyse([old.text])[0]
    assert again == old
    assert again is not old


@pytest.mark.parametrize("mark", ["[", "_", "*", "(!"])
def test_a_long_run_of_punctuation_is_skipped_and_what_follows_is_read(nlp, mark):
    text = f"The dose {mark * 5000} is 40 mg."
    [statement] = Analyser(nlp).analyse([text])
    assert len(statement.words) < 30
    assert [text[mention.start : mention.end] for mention in statement.mentions] == ["40 mg"]
