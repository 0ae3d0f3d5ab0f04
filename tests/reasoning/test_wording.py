"""What a claim says, affirms and mentions, however it is spelt."""

import pytest

from support.rules import book_of, texts

TERMS = """
    terms:
      drug:
        veltrazine: [Velto, veltrazine sodium]
        insulin: []
        insulin glargine: []
        St. John's wort: []
      group: [beta blocker]
"""


def holds(scene, condition, claim):
    book = book_of(f"rules: [{{id: r, when: '{condition}', then: flag}}]")
    return bool(book.derive(scene(claim)).actions)


@pytest.mark.parametrize(
    ("words", "claim"),
    [
        ("child", "CHILDREN may take it."),
        ("children", "Give it to a child."),
        ("child", "A child's dose is lower."),
        ("cure", "It is curing people."),
        ("cured", "It cures gout."),
        ("guarantee", "Returns are guaranteed."),
        ("guaranteed return", "We offer guaranteed returns."),
        ("cancel", "The order was cancelled."),
        ("stop", "He stopped."),
        ("therapy", "Both therapies work."),
        ("paid", "We pay monthly."),
        ("safe", "It is the safest."),
        ("risk-free", "It is risk free."),
        ("risk free", "It is risk‑free."),
        ("risk-free", "It is riskfree."),
        ("cure", "It cu\u200bres gout."),
        ("cure", "It cu\xadres gout."),
        ("cure", "It is a c-u-r-e."),
        ("cure", "It is a C U R E for gout."),
        ("cure", "It is a сurе."),
        ("cure", "It is a ｃｕｒｅ."),
        ("cure", "It is a curé."),
        ("cannot lose", "You can’t lose."),
        ("do not", "Don't do it."),
        ("100% safe", "It is 100 % safe."),
        ("terms and conditions", "Terms & conditions apply."),
    ],
)
def test_a_respelling_still_says_the_words(scene, words, claim):
    assert holds(scene, f'the claim says "{words}"', claim)


@pytest.mark.parametrize(
    ("words", "claim"),
    [
        ("cure", "The site is secure."),
        ("car", "She is caring."),
        ("organ", "The organisation grew."),
        ("therapist", "They caught the rapist."),
        ("new", "That is news."),
        ("risk free", "There is a risk. Free advice is on offer."),
        ("1.10", "See version 1.1 of it."),
        ("hop", "We are hoping."),
    ],
)
def test_another_word_is_not_taken_for_it(scene, words, claim):
    assert not holds(scene, f'the claim says "{words}"', claim)


@pytest.mark.parametrize(
    ("words", "claim", "affirmed"),
    [
        ("cure", "Amprofen cures migraine.", True),
        ("cure", "Amprofen does not cure migraine.", False),
        ("cure", "It does not cure gout, but it cures migraine.", True),
        ("specialist", "Take it without a specialist.", False),
        ("specialist", "A non-specialist may prescribe it.", False),
        ("risk", "The fund is risk-free.", False),
        ("risk-free", "The fund is risk-free.", True),
        ("risk-free", "The fund is not risk-free.", False),
        ("no risk", "There is no risk.", True),
        ("not a guide", "Past performance is not a guide to the future.", True),
    ],
)
def test_a_negated_word_is_not_affirmed(scene, words, claim, affirmed):
    assert holds(scene, f'the claim affirms "{words}"', claim) is affirmed


def test_words_come_from_tables_also_through_other_rules(scene):
    book = book_of("""
        tables: [{says: $word is banned, rows: [miracle, no, on, "1.10"]}]
        rules:
          - {id: a, when: $w is banned, then: we avoid $w}
          - {id: b, when: [the claim says $w, we avoid $w], then: the claim uses $w}
    """)
    rows = book.derive(scene("No miracles on 1.10 here.")).rows("the claim uses $w")
    assert sorted(texts(rows)) == [("1.10",), ("miracle",), ("no",), ("on",)]


def test_words_may_come_from_a_sources_metadata(scene):
    book = book_of("""
        rules:
          - {id: a, when: [the "author" of the source $s is $who, the claim says $who], then: the claim credits $who}
    """)
    derivation = book.derive(scene("Varga found it.", [("It was found.", "a.md", {"author": "Varga"})]))
    assert derivation.rows("the claim credits $who") == [("Varga",)]


@pytest.mark.parametrize(
    ("claim", "context", "drugs"),
    [
        ("VELTO works.", {}, ["veltrazine"]),
        ("Vel-trazine works.", {}, ["veltrazine"]),
        ("Insulin glargine works.", {}, ["insulin glargine"]),
        ("Avoid St John’s Wort with insulins.", {}, ["St. John's wort", "insulin"]),
        ("It works.", {"earlier": ("Insulin is old.", "Velto is new.", "It is cheap.")}, ["veltrazine"]),
        ("It works.", {"question": "Does insulin work?"}, ["insulin"]),
        ("Beta-blockers work.", {"earlier": ("Velto",), "question": "And insulin?"}, ["veltrazine"]),
        ("Insulin works.", {"earlier": ("Velto is new.",)}, ["insulin"]),
        ("It works.", {}, []),
    ],
)
def test_a_claim_mentions_its_own_terms_or_else_the_nearest(scene, claim, context, drugs):
    rows = book_of(TERMS).derive(scene(claim, **context)).rows("the claim mentions the drug $x")
    assert [name for (name,) in rows] == drugs


def test_a_synonym_in_a_rule_or_a_cell_stands_for_the_canonical_name(scene):
    book = book_of(f"""{TERMS}
    tables: [{{says: $drug is restricted, rows: [VELTO]}}]
    rules:
      - {{id: a, when: [the claim mentions the drug $d, $d is restricted, $d = "velto"], then: flag}}
      - {{id: b, when: the claim mentions the drug "Velto", then: flag}}
    """)
    assert [action.rule for action in book.derive(scene("Veltrazine sodium works.")).actions] == ["a", "b"]


def test_synonyms_are_replaced_for_the_models():
    book = book_of(TERMS)
    assert book.synonyms == {"velto": "veltrazine", "veltrazine sodium": "veltrazine"}
    assert (
        book.canonical("Velto's price; Veltrazine; veltrazine sodium.") == "veltrazine's price; Veltrazine; veltrazine."
    )
