"""Matches a claim's names with the evidence's, and notices evidence that is about something else."""

from collections.abc import Sequence

from veridic.claims.claim import Edit
from veridic.facts.statement import Name, Statement
from veridic.facts.values import Quantity
from veridic.observe.alignment import Alignment, Difference, Parse
from veridic.observe.grammar import children, head_of, role_of, root_of, stems_at, subject_of, subject_words, word_set
from veridic.observe.lines import Line, stem_set
from veridic.observe.names import ADJECTIVES, Names
from veridic.observe.windows import Window, stems_in

_PLACES = frozenset({"GPE", "LOC", "FAC"})
_SYMMETRIC = word_set("be marry meet join merge partner border face play resemble equal match date divorce")
# Done by one party only, so another name there contradicts the claim.
_EXCLUSIVE = word_set(
    "acquire buy chair compose create design develop direct discover establish found head invent lead make manage "
    "manufacture own paint win write build publish"
)
# True of many things at once, so another name there does not.
_INCLUSIVE = word_set("have include operate open sell visit offer support serve work use star appear meet")


def align_names(
    claim: Statement, topic: Sequence[str], window: Window, names: Names, parse: Parse, alignment: Alignment
) -> None:
    """`topic` holds the names that the claim inherits, when it has none of its own."""
    evidence = parse(window.lead.sentence.text)
    own = [name.text for name in claim.names]
    foreign = names.foreign(window.lead, [*own, *topic])
    for name in claim.names:
        present = names.among(name.text, window.wide)
        if not present and (names.in_source(name.text) or name.label in ADJECTIVES):
            alignment.named_elsewhere += 1
        elif not present:
            alignment.unnamed.append(name.text)
        alias = next((found for found in evidence.names if names.same(name.text, found.text)), None)
        if alias and names.stems(alias.text).isdisjoint(names.stems(name.text)):
            alignment.restatements.append(Edit(name.start, name.end, alias.text))
        rival = _rival(claim, name, evidence, foreign, alias, present)
        if rival and _is_asserted(claim, name):
            edit = Edit(name.start, name.end, rival.text)
            alignment.differences.append(Difference("name", name.text, rival.text, edit, window.lead, present))
        elif name.label not in ADJECTIVES and not names.among(name.text, window.narrow):
            is_subject = head_of(claim, name.start, name.end) in subject_words(claim)
            if (rival or (is_subject and _subject_is(foreign, evidence))) and not _linked(
                name.text, foreign, window, names
            ):
                alignment.other_subjects.append(name.text)
    if topic and not any(names.among(name, window.narrow) for name in topic):
        heading = window.lead.sentence.heading.rpartition(" > ")[2]
        unknown = not any(names.in_source(name) for name in topic) and bool(parse(heading).names)
        if unknown or (
            _subject_is(foreign, evidence) and not any(_linked(name, foreign, window, names) for name in topic)
        ):
            alignment.other_subjects.append(topic[0])
    subject = _borrowed_from_another(claim, window, names, parse)
    if subject and all(difference.stated != subject for difference in alignment.differences):
        alignment.other_subjects.append(subject)
    if subject := _other_kind(claim, evidence, window):
        alignment.other_subjects.append(subject)
    alignment.reversed_roles = _reversed_roles(claim, evidence, names)


def _borrowed_from_another(claim: Statement, window: Window, names: Names, parse: Parse) -> str | None:
    """The claim's subject, where all that has one of its other names or values is said of someone unconnected."""
    subject = subject_words(claim)
    own = [name.text for name in claim.names]
    subjects = [name.text for name in claim.names if head_of(claim, name.start, name.end) in subject]
    values = [claim.text[each.value_start : each.value_end] for each in claim.mentions]

    def of_another(line: Line) -> bool:
        evidence = parse(line.sentence.text)
        speakers = [found for found in names.foreign(line, own) if _subject_is([found], evidence)]
        tied = any(names.among(name, [line]) or _linked(name, speakers, window, names) for name in subjects)
        return bool(speakers) and not tied

    for detail in [*own, *values] if subjects else []:
        lines = [line for line in window.wide if detail not in subjects and names.among(detail, [line])]
        if lines and all(map(of_another, lines)):
            return subjects[0]
    return None


def _subject_is(foreign: Sequence[Name], evidence: Statement) -> bool:
    subject = subject_words(evidence)
    return any(head_of(evidence, name.start, name.end) in subject for name in foreign)


def _linked(name: str, foreign: Sequence[Name], window: Window, names: Names) -> bool:
    """Another sentence ties the name to one in the nearest sentence, as the first step of two."""
    return any(
        names.among(name, [line]) and any(names.among(other.text, [line]) for other in foreign) for line in window.wide
    )


def _role(statement: Statement, name: Name) -> tuple[str, str]:
    return role_of(statement, head_of(statement, name.start, name.end))


def _rival(
    claim: Statement, name: Name, evidence: Statement, foreign: Sequence[Name], twin: Name | None, present: bool
) -> Name | None:
    """The one other name that the evidence has in this name's role."""
    role = _role(claim, name)
    if twin and _role(evidence, twin) == role:
        return None
    alike = [
        other
        for other in foreign
        if other.label == name.label or "NAME" in (other.label, name.label) or {other.label, name.label} <= _PLACES
    ]
    rivals = [other for other in foreign if _role(evidence, other) == role]
    rivals = rivals or ([] if present or not _is_asserted(claim, name) else alike)
    return rivals[0] if len(rivals) == 1 else None


def _is_asserted(claim: Statement, name: Name) -> bool:
    """False for a name that says what the claim is about, which no correction may change."""
    head = head_of(claim, name.start, name.end)
    root = root_of(claim)
    verb = claim.words[root].lemma
    if claim.words[head].dep in ("compound", "poss", "amod", "nmod"):
        return False
    if any(isinstance(each.value, Quantity) for each in claim.mentions):
        return False
    if head not in subject_words(claim):
        return verb not in _INCLUSIVE and _role(claim, name)[1] != "for"
    if head != subject_of(claim) or claim.words[head].dep != "nsubj":
        return False
    objects = children(claim, root, ("attr", "dobj"))
    definite = any(
        claim.words[i].pos == "PROPN"
        or any(claim.words[j].lemma in ("the", "'s") or claim.words[j].dep == "poss" for j in children(claim, i))
        for i in objects
    )
    return definite and (verb == "be" or verb in _EXCLUSIVE)


def _other_kind(claim: Statement, evidence: Statement, window: Window) -> str | None:
    """The claim's subject, where the evidence says the like of another: "the adult dose" and "the child dose"."""
    ours, theirs = subject_of(claim), subject_of(evidence)
    if ours is None or theirs is None or claim.words[ours].pos != "NOUN":
        return None
    same_verb = claim.words[root_of(claim)].lemma == evidence.words[root_of(evidence)].lemma
    if claim.words[ours].lemma != evidence.words[theirs].lemma and not same_verb:
        return None

    def describing(statement: Statement) -> list[int]:
        in_values = [(each.start, each.end) for each in statement.mentions]
        return [
            i
            for i in subject_words(statement)
            if statement.words[i].pos in ("NOUN", "PROPN", "ADJ")
            and not any(start <= statement.words[i].start < end for start, end in in_values)
        ]

    same_noun = claim.words[ours].lemma == evidence.words[theirs].lemma
    seen = stems_in(window.narrow if same_noun else window.wide, headings=True)
    only_ours = stems_at(claim, describing(claim)) & window.weights.of.keys() - seen
    if not same_noun and (evidence.words[theirs].pos != "NOUN" or stem_set(claim.words[ours].text) <= seen):
        return None
    only_theirs = stems_at(evidence, describing(evidence)) - stem_set(claim.text)
    if not (only_ours and only_theirs):
        return None
    words = [claim.words[i] for i in subject_words(claim)]
    return claim.text[words[0].start : words[-1].start + len(words[-1].text)]


def _reversed_roles(claim: Statement, evidence: Statement, names: Names) -> tuple[str, str] | None:
    def roles(name: Name) -> set[tuple[str, str]]:
        return {_role(evidence, found) for found in evidence.names if names.same(name.text, found.text)}

    for agent in claim.names:
        verb, part = _role(claim, agent)
        if part == "agent" and verb not in _SYMMETRIC and roles(agent) == {(verb, "patient")}:
            for patient in claim.names:
                if _role(claim, patient) == (verb, "patient") and roles(patient) == {(verb, "agent")}:
                    return agent.text, patient.text
    return None
