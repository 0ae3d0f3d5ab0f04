"""Splits a sentence into clauses that mean, alone, what they meant together. In doubt it leaves them joined."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from spacy.tokens import Doc, Span, Token

from veridic.claims import grammar
from veridic.claims.asides import Aside, find_asides
from veridic.claims.grammar import AUXILIARIES, FINITE, children, heads_clause, subject_of
from veridic.claims.sentences import enclosed_spans
from veridic.claims.words import word_set

# Any of these may govern the whole sentence, wherever the parser hangs it.
_WIDE_SCOPE = re.compile(
    r"\b(?:if|unless|provided that|providing|as long as|when|whenever|until|except|assuming|suppos\w+|otherwise"
    r"|subject to|in case|in the event|either|neither|nor|not only|whether|according to|respectively|allegedly"
    r"|reportedly|supposedly|apparently|perhaps|maybe|possibly|probably|presumably|would|said|says?|told|claim(?:s|ed)"
    r"|alleg\w+|den(?:y|ies|ied)|believed?|rumou?red|the former (?:is|was|ha[sd])|latter"
    r"|as m(?:uch|any)|the (?:same|rest|remainder))\b",
    re.IGNORECASE,
)
_LATER = word_set("then later subsequently eventually now currently since soon afterwards")
_PLAIN_ADVERBS = _LATER | {"also"}
_INTRANSITIVE = word_set("die grow become live remain go come rise fall serve work retire graduate begin")
_SETTINGS = word_set("in at among during under after before within")


@dataclass
class Clause:
    words: Span
    inherits: list[Span] = field(default_factory=list)  # a shared date or subject
    asides: list[Aside] = field(default_factory=list)


def split_clauses(doc: Doc) -> list[Clause]:
    end = len(doc)
    while end > 1 and doc[end - 1].text in (".", "!"):
        end -= 1
    whole = Clause(doc[:end])
    if _WIDE_SCOPE.search(doc.text) or doc.text.endswith((":", "?")):
        return [whole]
    enclosed = enclosed_spans(doc.text)
    quoted = {word.i for word in doc for start, stop in enclosed if start < word.idx < stop - 1}
    asides = find_asides(doc, end, quoted)
    hidden = quoted | {word.i for aside in asides for word in aside.words}
    clauses = _coordinated(whole, hidden)
    for aside in asides:
        for clause in clauses:
            if clause.words.start < aside.words.start and aside.words.end <= clause.words.end:
                aside.cut = doc[aside.cut.start : min(aside.cut.end, clause.words.end)]
                clause.asides.append(aside)
    return clauses


def _coordinated(whole: Clause, hidden: set[int]) -> list[Clause]:
    doc, end = whole.words.doc, whole.words.end
    verbs = _main_verbs(grammar.root_of(doc))
    if not heads_clause(verbs[0]):
        return [whole]
    clauses = [whole]
    holder = verbs[0]  # the latest verb with a subject of its own
    front = _front(whole.words.start, holder)
    for previous, verb in pairwise(verbs):
        joint = _joint(verb, previous)
        if joint is None or joint.start in hidden or joint.start <= previous.i + 1:
            break
        left, right = doc[clauses[-1].words.start : joint.start], doc[joint.end : end]
        if not _can_part(previous, verb, left, right, hidden):
            break
        setting = _shared_front(front, previous, verb, right, is_last=verb.i == verbs[-1].i)
        subject = [] if subject_of(verb) is not None else _shared_subject(holder, previous, verb, left, hidden)
        if setting is None or subject is None:
            break
        clauses[-1].words = left
        clauses.append(Clause(right, [*setting, *subject]))
        holder = holder if subject else verb
        front = setting[0] if setting else _front(right.start, verb)
    return clauses


def _main_verbs(root: Token) -> list[Token]:
    verbs = [root]
    for verb in verbs:
        verbs += [child for child in verb.children if child.pos_ in ("VERB", "AUX") and _is_peer(child, verb)]
    return sorted(verbs, key=lambda verb: verb.i)


def _is_peer(child: Token, verb: Token) -> bool:
    """Whether a clause that the parser hangs under a verb is asserted just as that verb is."""
    if child.dep_ == "advcl":
        return child.i > verb.i and any(mark.lower_ in ("while", "whereas") for mark in children(child, "mark"))
    if child.dep_ == "ccomp" and child.i < verb.i:  # the A of "A; B" and of "A, B, and C"
        joint = child.doc[child.right_edge.i + 1 : verb.i][:1].text
        return joint == ";" or (joint == "," and bool(children(verb, "conj") and children(verb, "dobj", "attr")))
    return child.dep_ == "conj"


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


def _can_part(previous: Token, verb: Token, left: Span, right: Span, hidden: set[int]) -> bool:
    """Whether the two are whole clauses, and nothing in the second reaches back over the first."""
    tail = [word for word in verb.doc[previous.i + 1 : left.end] if word.i not in hidden]
    comma = verb.doc[left.end].is_punct
    if not grammar.is_finite(verb) or left[-1].pos_ in ("ADP", "PART") or verb.i + 1 >= right.end:
        return False
    if any(word.dep_ == "ccomp" for word in tail) or (not comma and any(word.tag_ in FINITE for word in tail)):
        return False  # the second may continue a clause inside the first
    if _is_open_list(tail) or any(mark.lower_ not in ("while", "whereas") for mark in children(verb, "mark")):
        return False
    if _is_dated(right) and not _is_dated(left) and (not comma or any(word.like_num for word in tail)):
        return False  # "rose in Spain and fell in Italy in 2019"
    # "shrinks tumours and extends survival in mice"
    return comma or any(word.pos_ == "ADP" for word in tail) or not _ends_in_a_setting(verb, right)


def _shared_front(front: Span, previous: Token, verb: Token, right: Span, is_last: bool) -> list[Span] | None:
    """The opening phrase, if it also governs the second clause. None when that cannot be told."""
    if not front:
        return []
    if own := _front(right.start, verb):  # "For adults, ...; for children, ..."
        return [] if front[0].lower_ == own[0].lower_ else None
    if _is_dated(front) and _is_dated(right):
        return [] if is_last and len(front) <= 5 else None
    moves_on = _is_past(previous) != _is_past(verb) or any(word.lower_ in _LATER for word in verb.children)
    return None if moves_on else [front]


def _shared_subject(holder: Token, previous: Token, verb: Token, left: Span, hidden: set[int]) -> list[Span] | None:
    """The subject that a bare verb phrase needs. None when repeating it would not be safe."""
    doc, subject = verb.doc, subject_of(holder)
    if subject is None or subject.dep_ not in ("nsubj", "nsubjpass") or subject.i > holder.i:
        return None
    has_inner_clause = any(word.tag_ in FINITE and word.i not in hidden for word in doc[previous.i + 1 : left.end])
    if has_inner_clause or not _stands_without_helpers(previous, verb):
        return None
    phrase = doc[subject.left_edge.i : subject.right_edge.i + 1]
    bare = grammar.noun_phrase(subject)
    if doc[bare.end : bare.end + 1].text == "," and bare.end + 1 in hidden:  # its aside is a claim already
        phrase = bare
    if any(word.lower_ in grammar.QUANTIFIERS or (word.like_num and word.i <= subject.i) for word in phrase):
        return None  # "Few came and stayed" does not say that few came
    return [phrase]


def _is_past(verb: Token) -> bool:
    return any(word.tag_ == "VBD" for word in (verb, *children(verb, *AUXILIARIES)))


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


def _is_open_list(words: list[Token]) -> bool:
    """Whether the next "and" may close a list of nouns instead of starting a clause."""
    deps = {word.dep_ for word in words}
    return any(word.text == "," for word in words[1:]) and bool(deps & {"conj", "appos"}) and "cc" not in deps


def _ends_in_a_setting(verb: Token, words: Span) -> bool:
    objects = children(verb, "dobj", "attr", "npadvmod")
    return bool(objects) and any(word.lower_ in _SETTINGS for word in verb.doc[objects[0].i : words.end])


def _is_dated(words: Span) -> bool:
    return any(word.ent_type_ == "DATE" or re.fullmatch(r"[12]\d{3}", word.text) for word in words)
