"""Which words a sentence negates, by its dependency tree."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_NOT = frozenset({"not", "n't", "n’t", "never", "neither", "nor"})
_NOBODY = frozenset({"nothing", "nobody", "none", "noone"})
# "Not only cures" and "cannot help but cure" say that it cures.
_NOT_DENIALS = frozenset({"only", "just", "merely", "simply", "least"})
# Each denies what follows it, and affirms it when it is denied itself: "never fails to cure".
_DENYING = frozenset({"fail", "unable", "refuse", "lack", "absence", "impossible", "cease", "incapable", "failure"})
# Denying one of these does not deny its clause: "no doubt that it cures", "do not forget that it cures".
_KEEP_THEIR_CLAUSE = frozenset(
    "doubt deny dispute question forget realize realise know surprise surprising secret wonder hesitate miss ignore "
    "stop wait help worry mention overstate believe beat".split()
)
_PASS_DENIAL_ON = frozenset(
    "think say show prove suggest claim mean find indicate true evidence proof appear seem".split()
)
_OTHER_CLAUSES = frozenset(
    {"advcl", "relcl", "parataxis", "appos", "ccomp", "conj", "cc", "punct", "acl", "dep", "intj"}
)
_SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj", "expl"})
_FRAMING = frozenset(
    {"because", "despite", "unlike", "except", "besides", "than", "until", "unless", "due", "like", "without"}
)


def negated_tokens(doc: "Doc") -> set[int]:
    """A word in the scope of two negations is affirmed."""
    negated: set[int] = set()
    seen: set[tuple[int, bool]] = set()
    for token in doc:
        for root, with_subject in _negated_roots(token):
            # "Neither cures nor prevents" negates its verbs once.
            if (root.i, with_subject) not in seen:
                seen.add((root.i, with_subject))
                negated ^= {
                    word.i
                    for word in _scope(root)
                    if word.i != token.i and (word.i > token.i or word is root or word.i == root.i)
                }
    return negated


def _negated_roots(token: "Token") -> Iterator[tuple["Token", bool]]:
    doc, word, head = token.doc, token.lower_, token.head
    following = doc[token.i + 1] if token.i + 1 < len(doc) else None
    previous = doc[token.i - 1] if token.i else None
    if word in _NOT:
        if (following and following.lower_ in _NOT_DENIALS) or _is_rhetorical(token):
            return
        if word == "nor":
            if following and not any(other.lower_ in _NOT for other in doc[max(0, token.i - 30) : token.i]):
                yield head, False
            elif following and following.pos_ == "AUX":
                yield following.head if following.dep_ == "aux" else following, False
            return
        yield head if head.i != token.i or not following else following, False
        if word == "neither" and head.dep_ in _SUBJECTS:
            yield head.head, False
        elif word == "neither" and token.dep_ in _SUBJECTS:
            return
    elif word == "no" and following and not following.is_punct:
        if following.lower_ == "longer":
            yield head.head if head.i == following.i else head, False
        elif following.lower_ not in ("more", "less", "fewer", "later", "earlier", "matter", "other", "better"):
            yield head, False
            if head.dep_ in ("nsubj", "nsubjpass") and head.head.i > head.i:
                yield head.head, False
    elif word in _NOBODY and token.dep_ in _SUBJECTS and not _has_comparison(head):
        yield head, False
    elif word == "without" or token.lemma_.lower() in _DENYING:
        yield from (
            (child, False)
            for child in token.rights
            if child.dep_ in ("pobj", "pcomp", "xcomp", "dobj", "acl") or child.lower_ == "of"
        )
    elif word == "of" and previous and previous.lower_ in ("instead", "free"):
        yield from ((child, False) for child in token.rights)
    elif word == "free" and previous and previous.text == "-" and token.i > 1:
        yield doc[token.i - 2], True
    elif word == "non" and following and following.text == "-" and token.i + 2 < len(doc):
        yield doc[token.i + 2], True


def _is_rhetorical(token: "Token") -> bool:
    """ "Why not take it?" and "Doesn't it cure?" suggest what they ask."""
    before = [word.lower_ for word in token.doc[max(token.sent.start, token.i - 2) : token.i]]
    opens_question = token.i - token.sent.start == 1 and token.sent[-1].text == "?"
    return "why" in before or opens_question or before == ["whether", "or"]


def _has_comparison(verb: "Token") -> bool:
    """ "Nothing cures it faster" is praise."""
    return any(child.tag_ in ("RBR", "JJR") or child.lower_ == "like" for child in verb.rights)


def _scope(root: "Token") -> Iterator["Token"]:
    pending = [root]
    while pending:
        token = pending.pop()
        yield token
        pending += [child for child in token.children if _inherits(child, token)]


def _inherits(child: "Token", head: "Token") -> bool:
    lemma = head.lemma_.lower()
    if child.dep_ in ("ccomp", "acl", "xcomp") and child.i > head.i:
        if lemma in _KEEP_THEIR_CLAUSE or any(other.lemma_.lower() in _KEEP_THEIR_CLAUSE for other in head.rights):
            return False
        passes = lemma in _PASS_DENIAL_ON or any(other.lower_ in _PASS_DENIAL_ON for other in head.rights)
        return passes or child.dep_ == "xcomp" or not any(word.dep_ in _SUBJECTS for word in child.children)
    if child.dep_ == "conj":
        return _shares_negation(child, head)
    if child.lower_ in _FRAMING:
        return False
    return child.dep_ not in _OTHER_CLAUSES


def _shares_negation(conjunct: "Token", head: "Token") -> bool:
    """ "Does not cure or prevent" denies both; "is not cheap but cures" and "has no risk and cures" deny one."""
    if any(
        child.dep_ in _SUBJECTS or child.dep_ in ("aux", "neg") or child.lower_ == "no" for child in conjunct.children
    ):
        return False
    last = conjunct
    joints = [child.lower_ for child in head.rights if child.dep_ == "cc"]
    while not joints:
        joints = [child.lower_ for child in last.rights if child.dep_ == "cc"]
        later = next((child for child in last.rights if child.dep_ == "conj"), None)
        if later is None:
            break
        last = later
    if not joints or joints[0] not in ("or", "nor", "and"):
        return False
    return joints[0] != "and" or (conjunct.pos_ in ("NOUN", "PROPN") and head.pos_ in ("NOUN", "PROPN"))
