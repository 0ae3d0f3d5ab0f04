"""Small questions about a parsed sentence."""

from collections.abc import Iterable, Iterator

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from veridic.claims.words import word_set
from veridic.models.language import tokenise

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
AUXILIARIES = ("aux", "auxpass")
FINITE = ("VBZ", "VBP", "VBD", "MD")
QUANTIFIERS = word_set(
    "no none nobody nothing few some many most several only any a an one another other others certain half"
)
LONGEST_PARSED = 1_000  # characters


def parse(nlp: Language, texts: Iterable[str]) -> Iterator[Doc]:
    """Parse each text as one sentence. Of a text that is too long to be one, only the start is parsed."""
    docs = [tokenise(nlp, text[:LONGEST_PARSED] or ".") for text in texts]
    for doc in docs:
        for token in doc:
            token.is_sent_start = token.i == 0
    return iter(nlp.pipe(docs, batch_size=64))


def parse_one(nlp: Language, text: str) -> Doc:
    return next(parse(nlp, [text]))


def root_of(doc: Doc) -> Token:
    return next(token for token in doc if token.head.i == token.i)


def children(token: Token, *deps: str) -> list[Token]:
    return [child for child in token.children if child.dep_ in deps]


def subject_of(verb: Token) -> Token | None:
    return next(iter(children(verb, *SUBJECTS)), None)


def is_finite(verb: Token) -> bool:
    return any(token.tag_ in FINITE for token in (verb, *children(verb, *AUXILIARIES)))


def heads_clause(verb: Token) -> bool:
    return subject_of(verb) is not None and is_finite(verb)


def is_sentence(doc: Doc) -> bool:
    return len(doc) > 0 and heads_clause(root_of(doc))


def is_command(doc: Doc) -> bool:
    root = root_of(doc)
    return root.tag_ in ("VB", "VBP") and subject_of(root) is None and doc[0].lower_ != "to"


def is_plural(noun: Token) -> bool:
    return noun.tag_ in ("NNS", "NNPS") or any(word.lower_ == "and" for word in children(noun, "cc"))


def noun_phrase(noun: Token) -> Span:
    """The noun with its modifiers, up to the first comma or bracket after it, unless it heads a list."""
    doc = noun.doc
    end = noun.right_edge.i + 1
    if not children(noun, "conj"):
        end = next((word.i for word in doc[noun.i + 1 : end] if word.text in (",", "(", "—", "–", ":")), end)
    end += end == noun.i + 1 and end < len(doc) and doc[end].is_digit  # "Plan 2"
    while end - 1 > noun.i and doc[end - 1].text in (",", "."):
        end -= 1
    return doc[noun.left_edge.i : end]


def is_capital_by_position(first: Token) -> bool:
    """Whether a word would lose its capital in the middle of a sentence."""
    # The tagger guesses wildly at a lone word, and at the first word of a title.
    in_lower_case_company = len(first.doc) > 1 and not first.doc[1].is_title
    common = (
        first.is_stop or first.like_num or (first.pos_ != "PROPN" and not first.ent_type_ and in_lower_case_company)
    )
    return common and first.text != "I" and first.text[1:] == first.text[1:].lower()
