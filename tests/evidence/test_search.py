import pytest

from support.documents import written
from veridic.documents.read import read_context
from veridic.evidence.corpus import Corpus
from veridic.evidence.passages import passages_of
from veridic.evidence.shelf import EMBEDDED_WHOLE

FILLER = [f"Crate {number} holds spare bolts." for number in range(EMBEDDED_WHOLE + 20)]


@pytest.fixture(scope="module")
def empty(embedder):
    return Corpus.open(embedder=embedder)


def holding(corpus, *contexts):
    return corpus.with_documents([read_context(text, number) for number, text in enumerate(contexts, 1)])


def first_text(hits):
    return hits[0].sentences[-1].text


def test_no_evidence_gives_no_hits(empty):
    assert empty.search("anything") == empty.search_linked("anything") == holding(empty, "").search("anything") == []


@pytest.mark.parametrize("query", ["", "the of", "?!", "word " * 5000])
def test_any_query_can_be_asked(empty, query):
    corpus = holding(empty, "It is so.", "Bolts are steel.")
    assert len(corpus.search(query)) == len(corpus.search_linked(query)) == 2


def test_a_passage_is_found_by_its_meaning_alone(empty):
    corpus = holding(empty, "The invoice is due in May.", "The physician prescribed medication.", "It rains a lot.")
    assert first_text(corpus.search("A doctor gave out drugs")) == "The physician prescribed medication."


@pytest.mark.parametrize(
    ("query", "wanted", "other"),
    [
        ("It came to $81.8 billion.", "It came to $81,797 million.", "It came to $293,787 million."),
        ("The limit is 2 g.", "The limit is 2,000 mg.", "The limit is 500 mg."),
        ("IL6 rose.", "IL-6 rose.", "TNF rose."),
        ("Zoe Muller won.", "Zoë Müller won.", "Ann Weber won."),
    ],
)
def test_another_spelling_of_a_value_or_name_matches(empty, query, wanted, other):
    best, worse = holding(empty, other, wanted).search(query)
    assert first_text([best]) == wanted
    assert best.lexical > worse.lexical


def test_an_abbreviation_finds_the_words_that_the_document_defines_it_by(empty):
    text = '# Terms\nWe fund research and development ("R&D").\n'
    text += "# Costs\nResearch and development cost $7.\n# Staff\nPay is $9."
    matches = {first_text([hit]): hit.lexical > 0 for hit in holding(empty, text).search("R&D")}
    assert matches["Research and development cost $7."] and not matches["Pay is $9."]


def test_the_end_of_a_long_paragraph_is_found_by_meaning(empty):
    text = " ".join([*FILLER[:56], "The physician prescribed medication to the patient at the clinic."])
    with_end, without = holding(empty, text, " ".join(FILLER[:57])).search("A doctor gave out drugs")
    assert with_end.source.name == "context:1"
    assert with_end.similarity > without.similarity + 0.05


def test_passages_hold_every_sentence_once():
    rows = "\n".join(f"| P{number} | {number} |" for number in range(40))
    document = read_context(f"# A\n## B\n{' '.join(FILLER * 2)}\n\n| Part | Mass |\n|-|-|\n{rows}\n# C\n# D\nEnd.", 1)
    passages = passages_of(document)
    assert [sentence for passage in passages for sentence in passage.sentences] == list(document.sentences)
    assert max(len(passage.body.split()) for passage in passages) <= 130


def test_one_cases_contexts_do_not_reach_another(empty, embedder, tmp_path):
    shared = Corpus.open([written(tmp_path / "a.md", "Bolts are steel.")], embedder=embedder)
    before = shared.search("Nuts are brass.")
    assert first_text(holding(shared, "Nuts are brass.").search("Nuts are brass.")) == "Nuts are brass."
    assert shared.search("Nuts are brass.") == before
    assert list(shared.hashes()) == [str(tmp_path / "a.md")]


def test_scores_do_not_depend_on_where_a_passage_came_from(empty, embedder, tmp_path):
    corpus = Corpus.open([written(tmp_path / "a.jsonl", '{"id": "a", "text": "Bolts are steel."}')], embedder=embedder)
    one, other, _ = holding(corpus, "Bolts are steel.", "Nuts are brass.").search("steel bolts")
    assert (one.source.name, other.source.name, one.score) == ("context:1", "a", other.score)


def test_a_large_corpus_embeds_only_what_a_query_needs_and_forgets_no_result(embedder):
    class Counting:
        calls = 0

        def embed(self, texts):
            self.calls += 1
            return embedder.embed(texts)

    counting = Counting()
    corpus = holding(Corpus.open(embedder=counting), *FILLER, "The gasket is rubber.")
    alone = corpus.search("Is the gasket in crate 7?")
    assert counting.calls < len(FILLER) / 2
    corpus.search("Crate 70 and crate 71")
    assert corpus.search("Is the gasket in crate 7?") == alone
    assert {first_text([hit]) for hit in alone[:2]} == {"The gasket is rubber.", "Crate 7 holds spare bolts."}


def test_a_hits_neighbours_are_found_even_where_two_sources_share_a_name(empty):
    corpus = holding(empty, {"text": "One. Two.", "source": "wiki"}, {"text": "Red. Green. Blue.", "source": "wiki"})
    source = corpus.search("Green")[0].source
    assert [sentence.text for sentence in corpus.sentences(source, -5, 2)] == ["Red.", "Green."]
    assert corpus.sentences("nowhere", 0, 2) == ()
    assert len(corpus.hashes()) == 2


@pytest.mark.parametrize("titled", [True, False])
def test_a_name_in_the_best_passage_leads_to_a_second_that_the_query_does_not_match(empty, titled):
    about = ["Tern Bridge\n\nThe Tern Bridge was designed by Ada Moll.", "Ada Moll\n\nAda Moll grew up in Bergen."]
    decoys = [f"Bridge {number}\n\nThis bridge has a designer from some home town." for number in range(6)]
    corpus = holding(empty, *(text if titled else text.partition("\n\n")[2] for text in about), *decoys, *FILLER)
    question = "What is the home town of the designer of the Tern Bridge?"
    assert "context:2" not in [hit.source.name for hit in corpus.search(question, 4)]
    assert {"context:1", "context:2"} <= {hit.source.name for hit in corpus.search_linked(question)}
