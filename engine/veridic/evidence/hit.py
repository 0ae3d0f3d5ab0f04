"""What a search returns."""

from msgspec import Struct

from veridic.documents.document import Sentence, Source


class Hit(Struct, frozen=True):
    """Consecutive sentences of one source."""

    source: Source
    position: int  # of the first sentence, within its document
    sentences: tuple[Sentence, ...]
    score: float  # the hybrid score that ranked it
    similarity: float  # the cosine of the embeddings
    lexical: float  # BM25
