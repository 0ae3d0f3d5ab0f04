"""Which words a sentence negates, by its dependency tree."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from veridic.facts.vocabulary import word_set

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token


_NOT = word_set("not n't n’t never")
_NOBODY = word_set("nothing nobody none")
# "Not only cures" says that it cures, and "no more than 5" is a bound.
_AFTER_IDLE_NOT = word_set("only just merely simply least")
_AFTER_IDLE_NO = word_set("more less fewer later earlier matter other better greater wonder")
# Each denies what follows it, and affirms it when it is denied itself: "never fails to cure".
_DENYING = word_set("without fail failure unable incapable unlikely impossible refuse lack absence cease deny")
_DENIED_PARTS = word_set("pobj pcomp xcomp ccomp dobj acl")
# Denying one of these does not deny what it governs: "no doubt that it cures", "do not miss the cure".
_KEEP_THEIR_OBJECT = word_set(
    "doubt dispute question forget realize realise surprise surprising secret hesitate miss ignore stop wait help "
    "worry mention overstate believe beat resist regret afraid"
)
_PASS_DENIAL_ON = word_set(
    "think say show prove suggest claim mean find indicate true evidence proof promise guarantee"
)
# Denying one of these denies its subject: "a specialist is not needed".
_DENY_THEIR_SUBJECT = word_set("need require necessary guarantee promise exist possible available involve find consult")
_SUBJECTS = word_set("nsubj nsubjpass csubj expl")
_OTHER_CLAUSES = word_set("advcl relcl parataxis appos ccomp cc punct acl dep intj")
_FRAMING = word_set("because despite unlike except besides than until unless due like without but")
_TAKEN_AS_GIVEN = word_set("this these our")
_LONGEST_SUBJECT = 8  # words


def negated_tokens(doc: "Doc") -> set[int]:
    """A word in the scope of two negations is affirmed."""
    negated: set[int] = set()
    for token in doc:
        negated ^= {word.i for word in _negated_by(token) if word.i != token.i}
    return negated


def _negated_by(token: "Token") -> Iterator["Token"]:
    doc, word = token.doc, token.lower_
    previous = doc[token.i - 1] if token.i else token
    following = doc[token.i + 1] if token.i + 1 < len(doc) else token
    if word in _NOT:
        if following.lower_ not in _AFTER_IDLE_NOT and not _is_rhetorical(token):
            yield from _negated_by_not(token, following)
    elif word in ("no", "neither"):
        if following is not token and not following.is_punct and following.lower_ not in _AFTER_IDLE_NO:
            yield from _negated_by_no(token, following)
    elif word == "nor" and following.pos_ == "AUX":
        yield from _scope_after(following.head if following.dep_ == "aux" else following, token)
    elif word in _NOBODY and token.dep_ in _SUBJECTS:
        if not any(_compares(child) for child in token.head.rights):  # "nothing cures faster" is praise
            yield from _scope_after(token.head, token)
    elif token.lemma_.lower() in _DENYING or (word == "of" and previous.lower_ in ("instead", "free")):
        for child in token.rights:
            if child.dep_ in _DENIED_PARTS or child.lower_ == "of":
                yield from _scope(child)
    elif word == "free" and previous.text == "-" and token.i > 1:
        yield doc[token.i - 2]
    elif word == "non" and following.text == "-" and token.i + 2 < len(doc):
        yield doc[token.i + 2]


def _negated_by_not(token: "Token", following: "Token") -> Iterator["Token"]:
    head = token.head
    if head.i <= token.i and head.lemma_ not in ("be", "have") and head.pos_ != "AUX":
        # "Cures, not treats": what stands before "not" is affirmed, wherever the parser hung it.
        yield from _scope_after(following.head if following.head.i > token.i else following, token)
        return
    yield head
    yield from _scope_after(head, token)
    predicates = [head, *(child for child in head.rights if child.dep_ == "acomp")]
    if head.tag_ == "VBN" or head.lemma_ in ("be", "exist"):
        denies_subject = any(word.lemma_ in _DENY_THEIR_SUBJECT for word in predicates)
        yield from (
            word for child in head.lefts if denies_subject and child.dep_ in _SUBJECTS for word in _scope(child)
        )


def _negated_by_no(token: "Token", following: "Token") -> Iterator["Token"]:
    """The phrase and, when it is the subject, its clause: "no drug cures it"."""
    head = token.head if token.head.i > token.i else following
    while head.dep_ in ("compound", "amod", "advmod", "nmod") and 0 < head.head.i - token.i <= _LONGEST_SUBJECT:
        if head.head.i < head.i:
            break
        head = head.head
    yield from _scope_after(head, token)
    if head.dep_ in _SUBJECTS and head.head.i > head.i and not any(_compares(child) for child in head.head.rights):
        yield from _scope_after(head.head, token)


def _is_rhetorical(token: "Token") -> bool:
    """A question such as "Why not take it?" or "Doesn't it cure?" suggests what it asks."""
    sentence = token.sent
    before = [word.lower_ for word in token.doc[max(sentence.start, token.i - 2) : token.i]]
    opens_question = token.i - sentence.start == 1 and sentence[-1].text == "?"
    return "why" in before or opens_question or before == ["whether", "or"]


def _compares(token: "Token") -> bool:
    return token.tag_ in ("RBR", "JJR") or token.lower_ == "like"


def _scope_after(root: "Token", negator: "Token") -> Iterator["Token"]:
    return (word for word in _scope(root) if word.i > negator.i)


def _scope(root: "Token") -> Iterator["Token"]:
    pending = [root]
    while pending:
        token = pending.pop()
        yield token
        pending += [child for child in token.children if _inherits(child, token)]


def _inherits(child: "Token", head: "Token") -> bool:
    if child.dep_ == "conj":
        return _shares_negation(child, head)
    if child.i < head.i:
        return child.dep_ not in _OTHER_CLAUSES
    governors = {
        word.lemma_.lower() for word in (head, *head.rights) if word.i == head.i or word.dep_ in ("attr", "acomp")
    }
    if governors & _KEEP_THEIR_OBJECT and child.dep_ not in ("attr", "acomp"):
        return False
    if child.dep_ in ("ccomp", "acl"):
        return bool(governors & _PASS_DENIAL_ON) or not any(word.dep_ in _SUBJECTS for word in child.children)
    # "You will not find a better cure" and "do not take this cure with food" both speak of a cure.
    if child.dep_ in ("dobj", "pobj", "attr") and any(
        word.lower_ in _TAKEN_AS_GIVEN or word.lower_ in ("better", "faster", "only") for word in child.lefts
    ):
        return False
    return child.dep_ not in _OTHER_CLAUSES and child.lower_ not in _FRAMING


def _shares_negation(conjunct: "Token", head: "Token") -> bool:
    """Both verbs of "does not cure or prevent" are denied, and one of "is not cheap but cures"."""
    if any(child.dep_ in (*_SUBJECTS, "aux", "neg") or child.lower_ == "no" for child in conjunct.children):
        return False
    return _joint(head) in ("or", "nor")


def _joint(first: "Token") -> str:
    """The "or" of "treat, cure or prevent"."""
    item: Token | None = first
    while item is not None:
        if joint := next((child for child in item.rights if child.dep_ == "cc"), None):
            return joint.lower_
        item = next((child for child in item.rights if child.dep_ == "conj"), None)
    return ""
