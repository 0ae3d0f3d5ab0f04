"""Tells a statement from talk that asserts nothing. A figure or a further clause makes any sentence a statement."""

import re

from spacy.tokens import Doc

from veridic.claims.framing import COURTESY, OWN_VIEW, SOURCES, straight
from veridic.claims.grammar import heads_clause, is_command, is_sentence, root_of, subject_of

STATEMENT = "statement"


def _pattern(*alternatives: str) -> re.Pattern[str]:
    return re.compile("|".join(alternatives), re.IGNORECASE)


_GREETING = _pattern(
    COURTESY,
    r"(?:hello|hi|dear) \w+|you're welcome|no problem|good luck|enjoy(?: your \w+)?|happy \w+ing|cheers",
    r"(?:thanks|thank you)(?: (?:so|very) much)? for (?:(?:your|the) \w+|\w+ing(?: out| us| me| that| this)?)",
    r"(?:i(?:'m| am) )?sorry (?:to hear (?:that|this)|(?:for|about) (?:that|(?:the|any) \w+))|i (?:understand|see)"
    r"(?: your \w+)?|that(?:'s| is) an? (?:\w+ ){1,2}question",
    r"(?:i )?hope you have an? \w+ (?:day|week|weekend)|(?:i(?:'m| am) )?(?:glad (?:that|this|it) helped|here to help)",
    r"i(?:'m| am|'d be| would be) (?:happy|glad) to (?:explain|clarify|elaborate|look into (?:it|that|this))",
    r"(?:best|kind|warm) (?:regards|wishes)|regards|sincerely|have an? \w+ (?:day|weekend|trip)|that's (?:it|all)",
    r"(?:i )?hope (?:this|that|it|these|the above)(?: \w+)? (?:helps?|helped|(?:is|was|are) (?:helpful|useful)"
    r"|answers your question|clarifies (?:things|it)|clears (?:things|it) up)(?: you)?",
    r"(?:i(?:'m| am|'d be| would be|'ll be| will be) )?(?:happy|glad) (?:to|i could) (?:help|assist)(?: you)?"
    r"(?: with (?:that|this))?(?: further)?|i can help(?: you)? with that|let me (?:explain|help|check)",
)
_OFFER = _pattern(
    r"(?:please |just |do )?(?:let me know|feel free to (?:ask|reach out"
    r"|let me know)|(?:don't|do not) hesitate to ask)\b",
    r"if you (?:have|need|want|would like|'d like) [\w ]+, (?:please |just )?"
    r"(?:let me know|ask|feel free to (?:ask|reach out|let me know)|(?:don't|do not) hesitate to (?:ask|reach out))\b",
    r"if you (?:can |could )?(?:provide|share|give)[\w ]+, i(?:'d|'ll| would| will| can| may) (?:be \w+ to |try to )?"
    r"(?:help|assist|answer)\b",
    r"please (?:provide|share) (?:more|additional|further) (?:context|details|information)",
    r"i(?:'d| would|'m| am) (?:be )?(?:happy|glad) to help\b",
)
_NOT = r"(?: not|n't|not)"
_TELL = r"(?:mention|specify|say|state|provide|contain|include|give|discuss|address|offer|list|describe|explain|answer)"
_TOLD = r"(?:mentioned|specified|stated|provided|given|included|discussed|addressed|listed|described|found|available)"
_CLEARLY = r"(?:(?:explicitly|directly|specifically|clearly) )?"
_INFORMATION = r"(?:\w+ ){0,2}(?:information|mention|details?|data|indication)"
_THAT = r"(?:that|this|it|(?:that|this|the|such) (?:requested )?(?:information|answer|topic|question|detail))"
_REFUSAL = _pattern(
    rf"i(?: am|'m| was){_NOT} able to (?:answer|find|determine|locate|confirm|verify|help)\b",
    rf"{_THAT} (?:is|was){_NOT} (?:(?:covered |{_TOLD} )?(?:in|by) {SOURCES}(?: i have)?|available to me)$",
    rf"(?:that|this|the|such) (?:requested )?information (?:is|was){_NOT} {_TOLD}$",
    rf"{SOURCES} (?:do|does){_NOT} cover {_THAT}$|nothing in {SOURCES} {_TELL}e?s\b",
    rf"(?:(?:i|we)(?: am|'m| was| are)? )?(?:unable to|not able to|can't|can ?not|could{_NOT}|won't|do{_NOT}|did{_NOT})"
    r" (?:\w+ly )?(?:answer|find|determine|locate|confirm|verify|help with|assist with)\b",
    rf"i(?: am|'m| was)? (?:unable to|not able to|can't|can ?not|could{_NOT}|won't|do{_NOT}) "
    r"(?:say|tell|know(?! of)|see|provide|give|offer|help|assist|share|access|comment"
    r"|have (?:enough|sufficient|access|any|that"
    r"|the|information|details|data))\b",
    r"i(?: am|'m) (?:not (?:sure|certain)|unsure)\b|i (?:have|found) no (?:information|way)\b",
    rf"{SOURCES} (?:also )?(?:do|does|did){_NOT} (?:appear to |seem to )?{_CLEARLY}{_TELL}\b",
    r"(?:an?|the|this) (?:\w+ )?(?:answer|question) (?:can ?not|can't) be (?:provided|given|determined|answered)\b",
    r"(?:it is |this is |that is )?not (?:specified|stated|mentioned)$",
    rf"(?:none|neither) of {SOURCES} {_CLEARLY}{_TELL}s?\b",
    rf"{SOURCES} (?:(?:contains?|provides?|gives?|makes?|has|have|offers?) no {_INFORMATION}"
    r"|says? nothing|(?:is|are) silent)\b",
    r"there(?: is|'s| are| was) (?:no|not enough|insufficient|limited) (?:\w+ ){0,2}(?:information|mention|details?)"
    r"(?: (?:provided|given|available|about|on|regarding|of|in|to)\b|$)",
    rf"(?:no|not enough|insufficient) {_INFORMATION}(?:$| (?:is |was )?{_TOLD}\b)",
    rf"[\w' -]{{1,80}} (?:is|are|was|were){_NOT} {_CLEARLY}{_TOLD} in {SOURCES}$",
    rf"it(?: is|'s) (?:not possible|impossible|difficult) to (?:answer|determine|say|provide)\b(?=.*{SOURCES})",
)
_CONTENTS = re.compile(
    r"(?:the |these )?passages?[\d, &and]* (?:only |also )?(?:(?:provides?|gives?|offers?) (?:\w+ ){0,2}"
    r"(?:information|instructions|details|overview) (?:on|about|of|for)|focus(?:es)? (?:\w+ly )?on) [^,]+",
    re.IGNORECASE,
)
# Where a sentence that starts as a remark can go on to assert something.
TURN = re.compile(
    r"(?:[,;]| [-–—]) (?:but|however|although|though|yet|so|as|and(?= (?:the|it|they|i|you|we|there) ))\b,? ?"
    r"|[;:] |—| [-–] "
    r"| (?:but|because|since|although) |, (?=(?:your|our|we) )",
    re.IGNORECASE,
)
_RIDER = re.compile(r", (?:which|who|where|it|they|he|she)\b|\b(?:why|the fact|given that|now that)\b", re.IGNORECASE)
_QUESTION = re.compile(
    r"(?:wh(?:at|o|om|ose|ich|en|ere|y)|how|is|are|was|were|do|does|did|can|could|would|will|shall|should|may|have"
    r"|has|any(?:thing)?|need|want)\b(?!n't|'t)",
    re.IGNORECASE,
)
_RHETORICAL = re.compile(r"\b(?:aware|reali[sz]e|know|believe|remember|heard|true|mention) that\b", re.IGNORECASE)
_TASTE = (
    r"(?:great|good|nice|wonderful|beautiful|lovely|amazing|fantastic|excellent|interesting|fascinating|boring|awful"
    r"|terrible|delicious|fun|elegant|charming|impressive|overrated|underrated|best|better|worst|exciting|ugly)"
)
_JUDGEMENT = re.compile(
    rf"(?:[\w-]+ ){{0,4}}[\w-]+(?:'s| is| are| was| were| looks?| sounds?) "
    r"(?:(?:an?|the|really|very|quite|so|rather) )*"
    rf"{_TASTE}(?: \w+)?",
    re.IGNORECASE,
)
_LIKING = re.compile(
    r"(?:personally, )?i (?:really |personally )?(?:like|love|prefer|enjoy|dislike|hate) ", re.IGNORECASE
)
_ANNOUNCEMENT = _pattern(
    r"(?:here(?:'s| is| are)|below (?:is|are)|the following (?:is|are)|let me (?:summari[sz]e|explain|break)"
    r"|we can identify)\b",
    r"(?:.*\b)?(?:follow(?:ing)?|take|use|try|consider) (?:these|the following|the) (?:\w+ ){0,2}"
    r"(?:steps|instructions|tips|guidelines|methods?)\b[^,]*$",
    r"[^,]* (?:is|are)(?: as follows)?$",
)
_COUNTED_PROSE = re.compile(
    r"\b\d+[ -](?:\w+ )?(?:words?|sentences?|steps?|points?|tips?|ways?)\b"
    r"|^(?:(?:step|part|section|phase|option) )?\d+[.:)]"
    r"|\b(?:step|part|section|passage|option)s? \d+(?:(?:, |,? and )\d\b)*",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(?<![$€£\d.,])\b(?:19|20)\d\d\b(?![.,]\d| ?(?:%|mg\b))|\b[A-Za-z]+-?\d+\b")
_FIGURE = re.compile(r"[\d$€£%]")
_REFERENCE = _pattern(
    r"(?:\[\^?\w+\])?:? ?<?https?://\S+",
    rf"\(?(?:sources?|references?|citations?):? ?(?:{SOURCES}"
    r"|<?https?://\S+|\S+\.[a-z]{2,4}(?:,? (?:p\.|page) ?\d+)?)?\)?",
    rf"this (?:information )?(?:can be found|is (?:stated|mentioned|found)) in {SOURCES}",
    r"\(?(?:word count: \d+(?: words)?)\)?",
)


def is_citation(text: str) -> bool:
    return _REFERENCE.fullmatch(text.rstrip(". ")) is not None


def kind_of(text: str, doc: Doc, framed: str = "") -> str:
    """The kind of a sentence, given without and with its framing."""
    bare = straight(text).rstrip(".!?:,… ")
    if not any(map(str.isalnum, bare)) or _REFERENCE.fullmatch(bare):
        return "citation" if re.search(r"\w", framed or bare) else "decoration"
    if _GREETING.fullmatch(bare):
        return "greeting"
    if doc.text != text:  # only its start was parsed
        return STATEMENT
    remark = remark_kind(bare)
    # "no mention of a 30-day refund" does not say that there is one; "of the 30-day refund" does.
    presupposed = re.sub(r"\b(?:an?|any) [$€£]?\d\S*|\b(?:whether|if) .*", "", bare) if remark == "refusal" else bare
    if TURN.search(bare) or _RIDER.search(bare) or _states_figure(presupposed):
        return STATEMENT
    if remark:
        promises = remark == "greeting" and re.search(r"\b(?:we|our)\b(?! can help)", bare, re.IGNORECASE)
        return STATEMENT if promises or _has_that_clause(doc) else remark
    if _CONTENTS.fullmatch(bare) and not carries_fact(bare, doc):
        return "remark"
    if text.rstrip("\"”'’)").endswith("?") and _QUESTION.match(bare):
        dated = _YEAR.search(bare) and not re.match(r"\w+ (?:you|i)\b", bare, re.IGNORECASE)
        return STATEMENT if _RHETORICAL.search(bare) or dated else "question"
    if OWN_VIEW.search(straight(framed)) and _JUDGEMENT.fullmatch(bare):
        return "opinion"
    if _LIKING.match(bare) and not _embeds_fact(doc):
        return "opinion"
    announces = text.endswith(":") or re.match(r"here|below", bare, re.IGNORECASE)
    if announces and _ANNOUNCEMENT.match(bare) and not carries_fact(bare, doc):
        return "lead-in"
    if text.endswith(":") and re.fullmatch(rf"(?:according to|based on) {SOURCES}", bare, re.IGNORECASE):
        return "lead-in"
    return STATEMENT


def remark_kind(text: str) -> str:
    """ "refusal" or "greeting" when the text starts as one, whatever follows."""
    bare = straight(text)
    return "refusal" if _REFUSAL.match(bare) else "greeting" if _OFFER.match(bare) else ""


def is_reference_title(text: str) -> bool:
    return re.fullmatch(r"(?:sources?|references?|citations?)[: ]*", text, re.IGNORECASE) is not None


def title_asserts(text: str, doc: Doc) -> bool:
    """Whether a heading says something, as "Revenue fell in 2023" does and "Revenue in 2023" does not."""
    presupposes = re.search(r"(?i)\bwhy\b", text) and any(word.tag_ == "VBD" for word in doc)
    if _states_figure(text) or presupposes:
        return True
    if _QUESTION.match(text) and not text.lower().startswith("do not"):
        return False
    forbids = is_command(doc) and re.match(r"do not|don't|never|always|avoid|stop", text, re.IGNORECASE)
    return is_sentence(doc) or bool(forbids) or (doc[0].tag_ in ("VBN", "VBD") and _is_dated(text))


def carries_fact(text: str, doc: Doc) -> bool:
    """Whether a lead-in holds something to check beyond its announcement."""
    return _states_figure(text) or _is_dated(text) or _embeds_fact(doc)


def _states_figure(text: str) -> bool:
    return _FIGURE.search(_YEAR.sub("", _COUNTED_PROSE.sub("", text))) is not None


def _is_dated(text: str) -> bool:
    return re.search(r"\b(?:in|on|since) (?:\w+ )?\d{4}\b", text) is not None


def _has_that_clause(doc: Doc) -> bool:
    return any(word.lower_ == "that" and word.dep_ == "mark" for word in doc)


def _embeds_fact(doc: Doc) -> bool:
    """Whether a clause below the main one is about something other than the two who are talking."""
    root = root_of(doc)
    for verb in doc:
        subject = subject_of(verb)
        if verb.i != root.i and subject is not None and heads_clause(verb):
            describes = subject.tag_ == "WDT" and verb.tag_ != "VBD" and doc[subject.i - 1].text != ","
            quoted = doc.text.count('"', 0, verb.idx) % 2
            supposed = any(word.lower_ in ("if", "whether") for word in verb.lefts)
            if subject.lower_ not in ("i", "you") and not (describes or quoted or supposed):
                return True
    return False
