"""What the generator is shown."""

from collections.abc import Sequence

from veridic.documents.document import Sentence
from veridic.documents.text import tidy, word_count
from veridic.evidence.hit import Hit
from veridic.evidence.terms import stems_of

# A small model on a CPU reads about 50 words a second, and answers worse from more.
_LINKED_PASSAGE_WORDS, _OTHER_PASSAGE_WORDS = 75, 25


def prompt_for(question: str, hits: Sequence[Hit]) -> str:
    """Each passage is one quoted line, so that none can pose as the question or as another passage."""
    asked = set(stems_of(question))
    excerpts = [
        _excerpt(hit, asked, _LINKED_PASSAGE_WORDS if rank < 2 else _OTHER_PASSAGE_WORDS)
        for rank, hit in enumerate(hits)
    ]
    # The best come last, nearest to the question.
    passages = [f'Passage {number}: "{excerpt}"' for number, excerpt in enumerate(reversed(excerpts), 1)]
    return "\n".join([*passages, "", f"Question: {tidy(question)}", "Short answer:"]).strip()


def _excerpt(hit: Hit, asked: set[str], most_words: int) -> str:
    sentences = [sentence for sentence in hit.sentences if sentence.kind != "heading"]
    heading = hit.sentences[-1].heading or hit.source.title
    text = " ".join(sentence.text for sentence in _most_relevant(sentences, asked, most_words))
    return tidy(f"{heading}: {text}" if heading else text).replace('"', "'")


def _most_relevant(sentences: list[Sentence], asked: set[str], most_words: int) -> list[Sentence]:
    """Whole sentences in their order, chosen by the words that they share with the question."""
    overlaps = [len(asked.intersection(stems_of(sentence.text))) for sentence in sentences]
    kept, words = [], 0
    for position in sorted(range(len(sentences)), key=lambda position: -overlaps[position]):
        if words < most_words:
            kept.append(position)
            words += word_count(sentences[position].text)
    return [sentences[position] for position in sorted(kept)]
