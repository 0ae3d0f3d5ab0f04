"""Notices a negation, a hedge, a condition or a denial that only one of claim and evidence has."""

import re

from veridic.claims.claim import Edit
from veridic.evidence.terms import stems_of
from veridic.facts.statement import Statement
from veridic.observe.alignment import Alignment, Difference, Parse
from veridic.observe.flags import flag_of
from veridic.observe.grammar import ancestors, children, lemmas_of, root_of, word_set
from veridic.observe.lines import stem_set
from veridic.observe.windows import Window, stems_in

_HEDGES = word_set("may might could possibly perhaps probably allegedly reportedly supposedly potentially")
# What follows these verbs is not asserted.
_UNASSERTED = word_set(
    "pledge promise vow seek offer recommend urge request wish pretend "
    "deny claim accuse speculate allege rumor rumour suspect doubt dispute hope plan propose intend aim expect "
    "consider predict forecast want try attempt threaten refuse fail decline"
)
_CONDITIONS = word_set("if unless provided whether")
# Any of these in the claim may stand for the evidence's own qualifier.
_QUALIFIERS = (
    _HEDGES
    | _UNASSERTED
    | _CONDITIONS
    | word_set(
        "can would should likely possible potential suggest appear seem when whenever where once upon case who allow "
        "permit option optional entitle right able sometimes some say claim accuse believe not no"
    )
)
_ONLY = re.compile(r"\b(only (?:if|when|with|after|where|once)) ([^,.;]+)")
_PARTICLES = frozenset({"out", "up", "off", "down"})
_OBLIGATIONS = word_set("must shall require oblige mandatory always guarantee")
_PERMISSIONS = word_set("may might can could optional")
# Of the claim's words. Below it the two sentences differ too much for their trees to be compared.
_NEARLY_VERBATIM = 0.7


def align_wording(claim: Statement, window: Window, parse: Parse, alignment: Alignment) -> None:
    evidence = parse(window.lead.sentence.text)
    if not claim.words:
        return
    _align_flags(claim, window, alignment)
    predicate = _predicate(claim)
    twins = [i for i, word in enumerate(evidence.words) if word.lemma == claim.words[predicate].lemma]
    stems = stem_set(claim.text) - stem_set(" ".join(_OBLIGATIONS))
    if not twins or len(stems & stems_in(window.narrow, headings=True)) < _NEARLY_VERBATIM * len(stems):
        return
    negated = _is_negated(claim, predicate)
    alignment.negation_differs = all(_is_negated(evidence, twin) != negated for twin in twins)
    if alignment.negation_differs and (edit := _flip(claim)):
        stated = claim.text[edit.start : edit.end]
        alignment.differences.append(
            Difference("polarity", stated, edit.replacement, edit, window.lead, contested=True)
        )
    if negated or alignment.negation_differs:
        return
    dropped = [_qualifier(claim, evidence, twin) for twin in twins]
    if all(dropped):
        alignment.qualifiers.append(dropped[0])


def _align_flags(claim: Statement, window: Window, alignment: Alignment) -> None:
    """Compares the claim with each yes, no or unknown field that it speaks of."""
    for line in window.wide:
        flag = flag_of(line.sentence)
        # "Take out" is known by its verb, since its last word is in many other phrases.
        label = [stem for stem in stems_of(flag.label) if stem not in _PARTICLES] if flag else []
        words = [word for word in claim.words if label and word.pos != "PROPN" and label[-1] in stem_set(word.text)]
        if flag and words and flag.value == "unknown":
            alignment.qualifiers.append(f"{flag.label}: unknown")
        elif flag and words and all(word.negated == (flag.value == "yes") for word in words):
            alignment.flags_differ += 1


def _predicate(claim: Statement) -> int:
    """The main verb, or what follows "is"."""
    root = root_of(claim)
    if claim.words[root].lemma != "be":
        return root
    return next(iter(children(claim, root, ("acomp", "attr"))), root)


def _clause_head(statement: Statement, index: int) -> int:
    word = statement.words[index]
    return word.head if word.dep in ("acomp", "attr") else index


def _is_negated(statement: Statement, index: int) -> bool:
    """Counts "found no fault" as negated, like "did not find a fault"."""
    verb = _clause_head(statement, index)
    arguments = children(statement, verb, ("dobj", "nsubj", "nsubjpass", "attr", "acomp"))
    return any(statement.words[i].negated for i in (index, verb, *arguments))


def _flip(claim: Statement) -> Edit | None:
    """Adds or removes the main verb's "not", where that needs no other word changed."""
    root = root_of(claim)
    helpers = children(claim, root, ("aux", "auxpass"))
    verb = claim.words[helpers[0] if helpers else root]
    negations = [claim.words[i] for i in children(claim, root, ("neg",))]
    if not (helpers or verb.lemma == "be") or verb.start == 0 or not verb.text.isalpha():
        return None
    end = verb.start + len(verb.text)
    if not negations:
        return Edit(verb.start, end, "cannot" if verb.text == "can" else f"{verb.text} not")
    negation = negations[0]
    if negation.lemma != "not" or negation.start > end + 1 or negation.start < end or verb.lemma == "do":
        return None
    return Edit(verb.start, negation.start + len(negation.text), {"ca": "can", "wo": "will"}.get(verb.text, verb.text))


def _qualifier(claim: Statement, evidence: Statement, twin: int) -> str:
    """The word that keeps the evidence from asserting this verb outright, if the claim has nothing like it."""
    words = evidence.words
    verb = _clause_head(evidence, twin)
    # A later conjunct shares the auxiliaries and conditions of the first.
    own_subject = children(evidence, verb, ("nsubj", "nsubjpass"))
    verbs = [verb, words[verb].head] if words[verb].dep == "conj" and not own_subject else [verb]
    attached = [words[i] for each in verbs for i in children(evidence, each, ("aux", "advmod", "mark"))]
    claimed = lemmas_of(claim)
    permissions = [word for word in attached if word.lemma in _PERMISSIONS]
    if permissions and claimed & _OBLIGATIONS and not lemmas_of(evidence) & _OBLIGATIONS:
        return permissions[0].text
    restriction = _ONLY.search(evidence.text, words[verb].start)
    if restriction and "only" not in claimed and stem_set(restriction[2]).isdisjoint(stem_set(claim.text)):
        return restriction[1]
    if claimed & _QUALIFIERS:
        return ""
    clauses = [i for each in verbs for i in children(evidence, each, ("advcl",))]
    marks = [words[i] for clause in clauses for i in children(evidence, clause, ("mark",))]
    governors = [words[words[i].head] for i in ancestors(evidence, verb) if words[i].dep in ("ccomp", "xcomp")]
    found = (
        [word for word in attached if word.lemma in _HEDGES | _CONDITIONS]
        + [word for word in marks if word.lemma in _CONDITIONS]
        + [word for word in governors if word.lemma in _UNASSERTED]
    )
    return found[0].text if found else ""
