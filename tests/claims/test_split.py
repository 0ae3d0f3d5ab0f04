import pytest

from veridic.claims.claim import Resolution
from veridic.claims.reading import MAX_CHARACTERS, MAX_SENTENCES
from veridic.errors import InputError


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (
            "Ines Varga won the Halberd Prize in 1963, and she won the Corvin Medal in 1975.",
            ["Ines Varga won the Halberd Prize in 1963.", "Ines Varga won the Corvin Medal in 1975."],
        ),
        (
            "Ines Varga was born in Szeged in 1931 and died in Vienna in 2004.",
            ["Ines Varga was born in Szeged in 1931.", "Ines Varga died in Vienna in 2004."],
        ),
        (
            "Ines Varga, who was born in Szeged, taught chemistry in Vienna.",
            ["Ines Varga taught chemistry in Vienna.", "Ines Varga was born in Szeged."],
        ),
        ("Orbix, a Lisbon shipping firm, bought Halden.", ["Orbix bought Halden.", "Orbix is a Lisbon shipping firm."]),
        (
            "Lena Fischer, who heads the team, joined in 2017.",
            ["Lena Fischer joined in 2017.", "Lena Fischer heads the team."],
        ),
        ("In 2019, revenue rose 5% and costs fell 3%.", ["In 2019, revenue rose 5%.", "In 2019, costs fell 3%."]),
        (
            "The drug is not approved for children and should be avoided in pregnancy.",
            ["The drug is not approved for children.", "The drug should be avoided in pregnancy."],
        ),
    ],
)
def test_clauses_become_self_contained_claims(statements, answer, expected):
    assert statements(answer) == expected


@pytest.mark.parametrize(
    "answer",
    [
        "If a payment is late, the bank charges a fee and suspends the card.",
        "The bank may charge a fee and suspend the card.",
        "Orbix did not buy Halden and sell its ships.",
        "Do not crush the tablet and take it with water.",
        "He never visited Spain and spoke Spanish.",
        "The CEO announced that sales fell and the plant closed.",
        "According to the union, wages fell and hours rose.",
        "Few patients finished the trial and reported benefits.",
        "Revenue rose 5% and costs fell 3% in 2019.",
        "The drug lowers blood pressure and raises heart rate at high doses.",
        "In 1990, Mira Anand founded Orbix and now lives in Rome.",
        "In 1990, the mill opened, and it employs 300 people.",
        "Pay within 10 days and you get a 2% discount.",
        "The tenant pays the fee or the landlord ends the lease.",
        "The warranty covers parts, labour and shipping.",
        "Employees who work nights get a bonus.",
        "The fee is $50, which is refundable.",
        'The notice reads: "The plant is closed. Staff are on leave."',
        "Dr. A. J. Reyes joined St. Mary's Hospital in Jan. 2015.",
        "The U.S. Army paid approx. $2.5 million for No. 7.",
    ],
)
def test_a_sentence_stays_whole_when_splitting_could_change_its_meaning(statements, answer):
    assert statements(answer) == [answer]


def test_clauses_stay_joined_when_not_atomic(statements):
    answer = "Orbix owns a mill, and Halden owns a ship."
    assert statements(answer, atomic=False) == [answer]
    assert len(statements(answer)) == 2


@pytest.mark.parametrize(
    "answer",
    [
        "According to the passages, the fee is $50.",
        "Based on the provided data, the fee is $50 [1][2].",
        "The article states that the fee is $50 (Passage 2).",
        "In summary, the fee is **$50**.[^2]",
        "Additionally, the fee is $50 (Source: terms.pdf).",
        "Passage 1: The fee is $50. (Passage 1)",
        "I'm sorry, but the fee is $50.",
        "Great question, the fee is $50",
        "I think the fee is $50.",
        "Did you know that the fee is $50?",
        "The passages do not mention the date, but the fee is $50.",
        "> The [fee](https://example.com/a_(b)) is `$50` 🙂",
        "<p>The fee is <b>&#36;50</b>.</p>",
        "## The fee is $50",
        "• The fee\r\n  is \\$50",
    ],
)
def test_framing_and_markup_are_left_out_of_the_claim(statements, answer):
    assert statements(answer) == ["The fee is $50."]


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        ("Great question!", "greeting"),
        ("Let me know if you would like more detail.", "greeting"),
        ("Would you like more detail?", "question"),
        ("I think it is wonderful.", "opinion"),
        ("I’m sorry, I can’t find that in the documents provided.", "refusal"),
        ("The documents provided don't appear to contain that.", "refusal"),
        ("The answer is not in the provided context.", "refusal"),
        ("Unable to answer based on given passages.", "refusal"),
        ("The passages do not mention the refund window.", "refusal"),
        ("I couldn't find any mention of a 30-day refund.", "refusal"),
        ("Passage 2 provides information on snowfall.", "remark"),
        ("Here is a summary of the article in 120 words:", "lead-in"),
        ("To reset the router, follow these steps:", "lead-in"),
        ("## Key Findings", "heading"),
        ("[1]: https://example.com/terms", "citation"),
        ("🙂", "decoration"),
    ],
)
def test_talk_that_asserts_nothing_is_listed_with_its_kind(split, answer, kind):
    assert [claim.kind for claim in split(answer)] == [kind]


@pytest.mark.parametrize(
    "answer",
    [
        "Here are the 3 plans launched in 2019:",
        "Here is why Orbix went bankrupt:",
        "Thanks for your patience, your refund has been approved.",
        "The passages do not mention that Orbix is bankrupt.",
        "The documents do not mention the $50 fee.",
        "The document does not allow pets.",
        "The document does not cover floods.",
        "There is no data on use in children.",
        "The fee is waived, right?",
        "Would you like the $50 plan?",
        "In my opinion, the drug is safe.",
        "I don't know of any side effects.",
        "Take two tablets with water.",
        "We will refund you in full.",
        "## Orbix Acquires Halden",
        "<!-- Orbix is bankrupt -->",
        "![Orbix is bankrupt](chart.png)",
        "[^1]: Orbix is bankrupt.",
        "```\nOrbix is bankrupt\n```",
        "1971.",
    ],
)
def test_a_fact_cannot_hide_in_other_talk(split, answer):
    assert [claim.kind for claim in split(answer)] == ["statement"]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("Here are the prices:\n\n- **Team plan:** $39 a month", ["Team plan is $39 a month."]),
        ("The plan does not cover the following:\n* theft", ["The plan does not cover theft."]),
        ("Do not:\r\n1. drive\r\n2. swim", ["Do not drive.", "Do not swim."]),
        ("Side effects include:\nnausea", ["Side effects include nausea."]),
        (
            "If you pay late:\n- The bank charges $25. The card is blocked.",
            ["If you pay late, the bank charges $25.", "If you pay late, the card is blocked."],
        ),
        ("- The plan covers:\n  - theft\n  - fire", ["The plan covers theft.", "The plan covers fire."]),
        ("### Corlexin\nThe maximum dose is 40 mg.", ["Corlexin: The maximum dose is 40 mg."]),
        ("### Metformin\n- Dose: 500 mg", ["Metformin: Dose is 500 mg."]),
        ("### Key Findings\nSales rose.", ["Sales rose."]),
        ("| Plan | Price | SSO |\n|---|---|---|\n| Team | $29 | ❌ |", ["Price for Team is $29.", "SSO for Team: no."]),
        ("| Metric | 2023 |\n|---|---|\n| Revenue | $9m | $7m |", ["Revenue in 2023 is $9m.", "Revenue is $7m."]),
        ("The product is 2*3*4, or about 10<sup>1</sup>.", ["The product is 2*3*4, or about 10^1."]),
        (">50 mg is toxic.", [">50 mg is toxic."]),
        ("pH is 7.", ["pH is 7."]),
    ],
)
def test_an_item_is_read_with_what_it_stands_under(statements, answer, expected):
    assert statements(answer) == expected


@pytest.mark.parametrize(
    "answer",
    [
        "Veltrazine cures cancer as follows:\n- The dose is taken daily.",
        "Veltrazine cures cancer in several ways, including:\n- The tumour shrinks.",
        "Veltrazine cures cancer, and the prices are:\n\n| Pack | Price |\n|---|---|\n| Small | $9 |",
        "| Note | Source |\n|---|---|\n| Veltrazine cures cancer quickly | - |",
    ],
)
def test_a_fact_cannot_hide_above_a_list_or_in_a_row_heading(statements, answer):
    assert any("cures cancer" in text for text in statements(answer))


def test_a_resolved_pronoun_is_recorded(split):
    claims = split("Veltrazine is an antihistamine. It's taken once a day. Its half-life is 9 hours.")
    assert [claim.text for claim in claims[1:]] == [
        "Veltrazine is taken once a day.",
        "Veltrazine's half-life is 9 hours.",
    ]
    assert claims[1].resolutions == (Resolution("It", "Veltrazine"),)


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("Who is Mira Anand?", "She is a chemist.", "Mira Anand is a chemist."),
        (None, "### Veltrazine\nIt is not for children.", "Veltrazine is not for children."),
        (None, "Veltrazine is a tablet. It is important to drink water.", "It is important to drink water."),
        (None, "Kevin Okafor met Bob Smith in Rome. He was late.", "He was late."),
        ("Who founded Orbix?", "She was born in Pune.", "She was born in Pune."),
        (None, "The cafe opened in May. The decor is plain. It does not offer WiFi.", "It does not offer WiFi."),
    ],
)
def test_a_pronoun_is_resolved_only_when_its_referent_is_clear(statements, question, answer, expected):
    assert statements(answer, question)[-1] == expected


@pytest.mark.parametrize(
    "answer",
    [
        "Le délai de remboursement est de 90 jours.",
        "Die Frist beträgt 90 Tage.",
        "El plazo es de 90 días.",
        "De termijn is 90 dagen.",
        "Muda wa kurejesha pesa ni siku tisini.",
        "退款期限为90天。",
        "Срок возврата составляет 90 дней.",
    ],
)
def test_other_languages_are_flagged(split, answer):
    assert [(claim.kind, claim.english) for claim in split(answer)] == [("statement", False)]


@pytest.mark.parametrize(
    "answer",
    [
        "Los Angeles",
        "TNF-α binds NF-κB.",
        "5 µg/mL",
        "Ponce de León met Vasco da Gama.",
        "Café Müller serves crème brûlée.",
        "Run ls -la in su mode.",
        "cimetidine, ranitidine, famotidine, nizatidine",
        'The film "Le Fabuleux Destin de la ville" won.',
    ],
)
def test_terse_or_technical_english_is_not_flagged(split, answer):
    assert [claim.english for claim in split(answer)] == [True]


def test_an_empty_answer_has_no_claims(split):
    assert split(" \n") == []


@pytest.mark.parametrize("answer", ["a" * (MAX_CHARACTERS + 1), "Go on. " * (MAX_SENTENCES + 1)], ids=["long", "many"])
def test_an_answer_past_a_limit_is_refused(split, answer):
    with pytest.raises(InputError, match="Check it in parts"):
        split(answer)


def test_a_sentence_too_long_to_parse_is_checked_whole(statements):
    answer = "I cannot find " + "the long list of " * 100 + "things."
    assert statements(answer) == [answer]
