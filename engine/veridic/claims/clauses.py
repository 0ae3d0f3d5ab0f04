"""Splits a sentence into clauses that mean, alone, what they meant together. In doubt it leaves them joined."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from spacy.tokens import Doc, Span, Token

from veridic.claims import grammar
from veridic.claims.grammar import AUXILIARIES, FINITE, children, heads_clause, subject_of
from veridic.claims.sentences import enclosed_spans
from veridic.claims.words import word_set

# Any of these may govern the whole sentence, wherever the parser hangs it.
_WIDE_SCOPE = re.compile(
    r"\b(?:if|unless|provided that|providing|as long as|only when|when|whenever|until|except|assuming|suppos\w+|otherwise"
    r"|subject to|in case|in the event|either|neither|nor|not only|whether|according to|respectively|allegedly"
    r"|reportedly|supposedly|apparently|perhaps|maybe|possibly|probably|presumably|would|said|says?|told|claim(?:s|ed)"
    r"|alleg\w+|den(?:y|ies|ied)|believed?|rumou?red|former|latter)\b",
    re.IGNORECASE,
)
_QUANTIFIERS = word_set(
    "no none nobody nothing few some many most several only any a an one another other others certain half"
)
_PLAIN_ADVERBS = word_set("also then later subsequently eventually now currently")
_INTRANSITIVE = word_set("die grow become live remain go come rise fall serve work retire graduate begin")
_SETTINGS = word_set("in at among during under after before within")
_LONGEST = 150  # words; the parse of a longer sentence is not worth trusting


@dataclass
class Aside:
    """A relative clause or an apposition. It reads as `about` + `link` + `words`."""

    cut: Span
    words: Span
    about: Span
    link: str


@dataclass
class Clause:
    joint: int  # the first token of the comma or conjunction before it
    words: Span
    inherits: list[Span] = field(default_factory=list)  # a shared date or subject
    asides: list[Aside] = field(default_factory=list)


def split_clauses(doc: Doc) -> list[Clause]:
    end = len(doc)
    while end > 1 and doc[end - 1].text in (".", "!"):
        end -= 1
    whole = Clause(0, doc[:end])
    if len(doc) > _LONGEST or _WIDE_SCOPE.search(doc.text) or doc.text.endswith((":", "?")):
        return [whole]
    enclosed = enclosed_spans(doc.text)
    quoted = {word.i for word in doc for start, stop in enclosed if start < word.idx < stop - 1}
    asides = [aside for word in doc if (aside := _aside(word, end)) and aside.cut.start not in quoted]
    asides = [aside for aside in asides if not any(_overlaps(aside, other) for other in asides)]
    hidden = quoted | {word.i for aside in asides for word in aside.words}
    clauses = _coordinated(whole, hidden)
    for aside in asides:
        for clause in clauses:
            if clause.words.start < aside.words.start and aside.words.end <= clause.words.end:
                aside.cut = doc[aside.cut.start : min(aside.cut.end, clause.words.end)]
                clause.asides.append(aside)
    return clauses


def _overlaps(aside: Aside, other: Aside) -> bool:
    return aside is not other and aside.about.start < other.cut.end and other.about.start < aside.cut.end


def _coordinated(whole: Clause, hidden: set[int]) -> list[Clause]:
    doc = whole.words.doc
    verbs = _main_verbs(grammar.root_of(doc))
    if not heads_clause(verbs[0]):
        return [whole]
    clauses = [whole]
    holder = verbs[0]  # the latest verb with a subject of its own
    front = _front(whole.words.start, holder)
    for previous, verb in pairwise(verbs):
        first = clauses[-1]
        joint = _joint(verb, previous)
        if joint is None or joint.start in hidden or joint.start <= previous.i + 1:
            break
        left, right = doc[first.words.start : joint.start], doc[joint.end : whole.words.end]
        inherits = _inheritance(holder, previous, verb, front, left, right, hidden)
        if inherits is None:
            # "A, B and C" cannot be cut after A alone: the comma may not be a joint at all.
            break
        first.words = left
        clauses.append(Clause(joint.start, right, inherits))
        if subject_of(verb) is not None:
            holder = verb
            front = inherits[0] if inherits else _front(right.start, verb)
    return clauses


def _main_verbs(root: Token) -> list[Token]:
    verbs = [root]
    for verb in verbs:
        for child in verb.children:
            contrast = child.i > verb.i and any(mark.lower_ in ("while", "whereas") for mark in children(child, "mark"))
            before_semicolon = child.i < verb.i and child.doc[child.right_edge.i + 1].text == ";"
            if child.pos_ in ("VERB", "AUX") and (
                child.dep_ == "conj"
                or (child.dep_ == "advcl" and contrast)
                or (child.dep_ == "ccomp" and before_semicolon)
            ):
                verbs.append(child)
    return sorted(verbs, key=lambda verb: verb.i)


def _joint(verb: Token, previous: Token) -> Span | None:
    """The comma, semicolon or conjunction just before the verb's own words."""
    doc = verb.doc
    own = [
        child.left_edge.i for child in verb.lefts if child.i > previous.i and child.dep_ not in ("punct", "mark", "cc")
    ]
    end = min(own, default=verb.i)
    start = end
    if doc[start - 1].lower_ in ("and", "but", "whereas") or doc[start - 2 : start].text == ", while":
        start -= 1
    if doc[start - 1].text in (",", ";"):
        start -= 1
    alternatives = any(word.lower_ == "or" for other in (verb, *verb.conjuncts) for word in children(other, "cc"))
    return doc[start:end] if start < end and not alternatives else None


def _front(start: int, verb: Token) -> Span:
    """What stands before the subject, such as "In 2019,"."""
    subject = subject_of(verb)
    return verb.doc[start : max(subject.left_edge.i, start) if subject is not None else start]


def _inheritance(
    holder: Token, previous: Token, verb: Token, front: Span, left: Span, right: Span, hidden: set[int]
) -> list[Span] | None:
    """What the second clause needs from the first, or None when the two cannot be parted safely."""
    doc = verb.doc
    tail = [word for word in doc[previous.i + 1 : left.end] if word.i not in hidden]
    comma = doc[left.end].is_punct
    if not grammar.is_finite(verb) or left[-1].pos_ in ("ADP", "PART") or verb.i + 1 >= right.end:
        return None
    if any(word.dep_ == "ccomp" for word in tail) or (not comma and any(word.tag_ in FINITE for word in tail)):
        return None  # the second may continue a clause inside the first
    if _is_dated(right) and not _is_dated(left) and (not comma or any(word.like_num for word in tail)):
        return None  # "rose in Spain and fell in Italy in 2019"
    if not comma and not any(word.pos_ == "ADP" for word in tail) and _ends_in_a_setting(verb, right):
        return None  # "shrinks tumours and extends survival in mice"
    if front and (_is_dated(front) and _is_dated(right)):
        if len(front) > 5:
            return None
        front = doc[0:0]
    shared = [front] if front else []
    if subject_of(verb) is not None:
        own_front = _front(right.start, verb)
        if front and own_front:  # "For adults, ...; for children, ..."
            return [] if front[0].lower_ == own_front[0].lower_ else None
        return shared
    subject = subject_of(holder)
    if subject is None or subject.dep_ not in ("nsubj", "nsubjpass") or subject.i > holder.i:
        return None
    if any(word.tag_ in FINITE for word in tail) or not _stands_without_helpers(previous, verb):
        return None
    if (
        any(word.text == "," for word in tail[1:])
        and any(word.dep_ in ("conj", "appos") for word in tail)
        and not any(word.dep_ == "cc" for word in tail)
    ):
        return None  # the "and" also closes a list of nouns
    phrase = doc[subject.left_edge.i : subject.right_edge.i + 1]
    if any(word.i in hidden for word in phrase):
        phrase = grammar.noun_phrase(subject)
    if any(word.lower_ in _QUANTIFIERS or (word.like_num and word.i <= subject.i) for word in phrase):
        return None  # "Few came and stayed" does not say that few came
    return [*shared, phrase]


def _stands_without_helpers(previous: Token, verb: Token) -> bool:
    """Whether the second verb owes nothing to the first one's auxiliaries, negation or adverbs."""
    adverbs = [word for word in previous.lefts if word.dep_ == "advmod" and word.lower_ not in _PLAIN_ADVERBS]
    if adverbs or any(word.lower_ == "never" for word in previous.children):
        return False
    if any(word.tag_ in FINITE for word in children(verb, *AUXILIARIES)) or verb.tag_ == "VBZ":
        return True
    if children(previous, "neg"):
        return False
    if not children(previous, *AUXILIARIES):
        return verb.tag_ == previous.tag_ or verb.lemma_ == "be"
    active = verb.lemma_ in _INTRANSITIVE or verb.lemma_ == "be" or bool(children(verb, "dobj"))
    return verb.tag_ == "VBD" and active and bool(children(previous, "auxpass"))


def _ends_in_a_setting(verb: Token, words: Span) -> bool:
    objects = children(verb, "dobj", "attr", "npadvmod")
    return bool(objects) and any(word.lower_ in _SETTINGS for word in verb.doc[objects[0].i : words.end])


def _is_dated(words: Span) -> bool:
    return any(word.ent_type_ == "DATE" or re.fullmatch(r"[12]\d{3}", word.text) for word in words)


def _aside(word: Token, end: int) -> Aside | None:
    doc, noun = word.doc, word.head
    if word.dep_ not in ("relcl", "appos") or noun.pos_ not in ("PROPN", "NOUN") or noun.i > word.i:
        return None
    start, stop = word.left_edge.i, min(word.right_edge.i + 1, end)
    stop -= doc[stop - 1].text == ","
    about = grammar.noun_phrase(noun)
    if doc[start - 1].text != "," or about.end != start - 1 or (stop < end and doc[stop].text != ","):
        return None
    root = grammar.root_of(doc)
    is_subject = noun.dep_ in ("nsubj", "nsubjpass") and noun.head.i == root.i
    if not _is_asserted(noun, about) or not (is_subject or noun.pos_ == "PROPN") or not grammar.is_sentence(doc):
        return None
    # The closing comma also serves an opening phrase: "In Szeged, a city in Hungary, she..."
    keeps_comma = stop == end or (not is_subject and (noun.i < root.i or doc[stop + 1].pos_ != "ADP"))
    cut = doc[start - 1 : stop if keeps_comma else stop + 1]
    if word.dep_ == "relcl":
        subject = subject_of(word)
        relative = doc[start].lower_
        if subject is None or subject.i != start or relative not in ("who", "which"):
            return None
        if relative == "which" and not is_subject and word.lemma_ != "be" and not children(word, "auxpass"):
            return None  # "..., which angered them" is about the event
        return Aside(cut, doc[start + 1 : stop], about, " ")
    listed = children(noun, "conj", "cc") or noun.dep_ in ("conj", "appos") or len(children(noun, "appos")) > 1
    if listed or noun.pos_ != "PROPN" or doc[start].lower_ not in ("a", "an", "the") or stop - start < 3:
        return None
    if any(other.text == "," for other in doc[start:stop]) or (not is_subject and children(word, "conj")):
        return None
    past = any(verb.tag_ == "VBD" for verb in (root, *children(root, *AUXILIARIES))) and noun.ent_type_ == "PERSON"
    return Aside(cut, doc[start:stop], about, " are " if word.tag_ == "NNS" else " was " if past else " is ")


def _is_asserted(noun: Token, about: Span) -> bool:
    """Whether what is said of the noun is the writer's own word about one definite thing."""
    reported = any(above.dep_ in ("ccomp", "relcl") for above in noun.ancestors)
    return not reported and not any(word.lower_ in _QUANTIFIERS or word.like_num for word in about[:1])
