import pytest

COVER = "Does the warranty cover water damage?"


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("In which city is Tessaly Labs headquartered?", "Lisbon", "Tessaly Labs is headquartered in Lisbon."),
        ("Where was Ines Varga born?", "**Szeged**", "Ines Varga was born in Szeged."),
        ("When did Ines Varga win the Corvin Medal?", "1971.", "Ines Varga won the Corvin Medal in 1971."),
        ("When does the store open?", "9 am", "The store opens at 9 am."),
        ("What is the maximum dose?", "About 40 mg", "The maximum dose is about 40 mg."),
        ("What's the notice period?", "It is 30 days.", "The notice period is 30 days."),
        ("What dose of Veltrazine should I take?", "80 mg", "You should take 80 mg of Veltrazine."),
        ("How many ships does Halden Freight operate?", "Eleven", "Halden Freight operates eleven ships."),
        ("Who signed the contract?", "The answer is Jane Okafor.", "Jane Okafor signed the contract."),
        ("Who did Orbix acquire in 2019?", "Halden Freight", "Orbix acquired Halden Freight in 2019."),
        (
            "The race was won by a driver who retired in what year?",
            "1979",
            "The race was won by a driver who retired in 1979.",
        ),
        (
            "Which is taller, the Marlin Tower or the Kestrel Tower?",
            "Marlin Tower",
            "Marlin Tower is taller than the Kestrel Tower.",
        ),
        ("Who is older Ines Varga or Mira Anand?", "Mira Anand", "Mira Anand is older than Ines Varga."),
        ("Can you tell me the refund window?", "Sure! 30 days.", "The refund window is 30 days."),
        (COVER, "Yes.", "The warranty covers water damage."),
        (COVER, "Of course!", "The warranty covers water damage."),
        (COVER, "No, it does not", "The warranty does not cover water damage."),
        (COVER, "Yes, for 2 years.", "The warranty covers water damage for 2 years."),
        (
            "Can tenants sublet?",
            "No, unless the landlord agrees.",
            "Tenants cannot sublet, unless the landlord agrees.",
        ),
        ("Did revenue increase in 2023?", "Yes", "Revenue increased in 2023."),
        ("Are Ines Varga and Mira Anand both chemists?", "no", "Ines Varga and Mira Anand are not both chemists."),
        ("Isn't the fee waived?", "No.", 'The answer to "Isn\'t the fee waived?" is No.'),
    ],
)
def test_a_short_answer_is_read_with_its_question(split, question, answer, expected):
    [claim] = [claim for claim in split(answer, question) if claim.kind == "statement"]
    assert claim.text == expected
    assert claim.short_answer


def test_a_yes_and_its_reason_are_checked_apart(statements):
    assert statements("Yes, it excludes floods.", COVER) == [
        "The warranty covers water damage.",
        "The warranty excludes floods.",
    ]


def test_an_opening_sure_is_no_yes(statements):
    assert statements("Sure! The warranty excludes floods.", COVER) == ["The warranty excludes floods."]


def test_a_full_sentence_is_not_a_short_answer(split):
    [claim] = split("Orbix is based in Lisbon.", "Where is Orbix based?")
    assert (claim.text, claim.short_answer) == ("Orbix is based in Lisbon.", "")


def test_each_item_of_a_list_answers_the_question(statements):
    assert statements("- Jane\n- Mira", "Who signed the lease?") == ["Jane signed the lease.", "Mira signed the lease."]
