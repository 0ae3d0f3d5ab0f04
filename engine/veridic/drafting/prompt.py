"""What the generator is shown."""

from collections.abc import Sequence

from veridic.documents.document import Sentence
from veridic.documents.text import tidy, word_count
from veridic.evidence.hit import Hit
from veridic.evidence.terms import stems_of

# A small model on a CPU reads about 50 words a second, and answers worse from more.
PASSAGE_WORDS = 110


def prompt_for(question: str, hits: Sequence[Hit]) -> str:
    """Each passage is one quoted line, so that none can pose as the question or as another passage."""
    asked = set(stems_of(question))
    passages = [f'Passage {number}: "{_excerpt(hit, asked)}"' for number, hit in enumerate(hits, 1)]
    return "\n".join([*passages, "", f"Question: {tidy(question)}"]).strip()


def _excerpt(hit: Hit, asked: set[str]) -> str:
    sentences = [sentence for sentence in hit.sentences if sentence.kind != "heading"]
    heading = hit.sentences[-1].heading or hit.source.title
    text = " ".join(sentence.text for sentence in _most_relevant(sentences, asked))
    return tidy(f"{heading}: {text}" if heading else text).replace('"', "'")


def _most_relevant(sentences: list[Sentence], asked: set[str]) -> list[Sentence]:
    """Whole sentences in their order: the first, which names the subject, and those nearest to the question."""
    overlaps = [len(asked.intersection(stems_of(sentence.text))) for sentence in sentences]
    kept, words = [], 0
    for position in sorted(range(len(sentences)), key=lambda position: (position > 0, -overlaps[position])):
        if words < PASSAGE_WORDS:
            kept.append(position)
            words += word_count(sentences[position].text)
    return [sentences[position] for position in sorted(kept)]
