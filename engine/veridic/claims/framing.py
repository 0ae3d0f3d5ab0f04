"""Takes off the words that assert nothing: citation marks, courtesies, connectives and pointers to the sources."""

import re

from veridic.claims.traced import Traced

_GIVEN = (
    r"(?:provided|given|above|available|supplied|retrieved|attached|following|structured|news|original|three|two"
    r"|first|second|third)"
)
_SOURCE = r"(?:passage|document|documentation|context|text|source|article|excerpt|information|data|material|snippet)s?"
_NUMBERS = r"#?\d{1,2}(?:(?:, ?| ?[-–&] ?|,? and )(?:passage |source )?\d{1,2}){0,9}"
# "the provided passages", "passages 1 and 2", "the information in the text above"
_ONE_SOURCE = (
    rf"(?:(?:(?:the|these|this|those|your|all|both|any of the|all the) )?(?:{_GIVEN} ){{0,2}}(?:JSON )?{_SOURCE}"
    rf"(?: {_NUMBERS})?(?: (?:you |that you |I was )?(?:provided|given|above|available|supplied|shared))?)"
)
SOURCES = rf"{_ONE_SOURCE}(?: (?:in|from) {_ONE_SOURCE})?"
_AS_IN = (
    r"(?:according to|based (?:solely |only )?(?:up)?on|(?:as )?per"
    r"|as (?:stated|mentioned|noted|described|shown|indicated|explained|outlined|suggested) (?:in|by))"
)

CITATION = re.compile(
    r"(?i: ?\^?\[\^?\d{1,3}(?:(?:, ?|[-–])\d{1,3}){0,9}\]| ?\[\^\w{1,20}\]| ?【[^】\n]{1,40}】"
    rf"| ?[(\[](?:see |from |(?:mentioned|referenced|stated) in |{_AS_IN} )?"
    rf"(?:passage|source|document|doc|context|ref|reference|page|pp?)s?\.? ?{_NUMBERS}[)\]]"
    r"| ?[(\[](?:sources?|ref|citation): (?:(?! (?:is|are|was|were|has|have) )[^()\[\]\n$€£%]){1,120}[)\]])"
)
EMOJI = re.compile(r"[\U0001f300-\U0001faff\u2600-\u27bf\u2b50\ufe0f\u200d\u200b\ufeff]+ ?")
_CROSS = re.compile("[❌✗✘✖🚫⛔❎]\ufe0f?")
_SPACES = re.compile(r"\s+")

_CONNECTIVE = (
    r"in summary|in conclusion|in short|in brief|to summari[sz]e|to sum up|to conclude|overall|additionally"
    r"|in addition|furthermore|moreover|also|however|therefore|thus|hence|so|finally|lastly|first(?:ly)?"
    r"|second(?:ly)?|third(?:ly)?|next|for example|for instance|in fact|actually|indeed|specifically|notably"
    r"|importantly|interestingly|similarly|likewise|on the other hand|in contrast|that said|nevertheless"
    r"|nonetheless|unfortunately|fortunately|to answer (?:your|the) question|as you (?:may )?know|by the way"
    r"|alternatively|meanwhile|based on my (?:general )?knowledge"
)
COURTESY = (
    r"(?:(?:that(?:'s| is)|what) an? )?(?:great|good|excellent|interesting) question|sure(?: thing)?|certainly"
    r"|of course|absolutely|okay|ok|well|alright|hello(?: there)?|hi(?: there)?|hey|good (?:morning|afternoon|evening)"
    r"|(?:i(?:'m| am) )?(?:so |very |really )?sorry|i apologi[sz]e(?: for (?:the|any) \w+)?|(?:my )?apologies"
    r"|thanks?(?: you)?(?: for (?:asking|your question))?|as an ai(?: language model| assistant)?"
)
_OPENING = re.compile(
    rf"(?:{_CONNECTIVE}|{COURTESY})(?:, | ?[-–—] |—)(?:but )?"
    rf"|(?:{_AS_IN}|from|in) {SOURCES}[,:] "
    rf"|{SOURCES} (?:also |further |clearly |then )?"
    r"(?:(?:state|say|mention|note|explain|report|indicate|suggest|highlight|add)s?|emphasi[sz]es?)"
    rf"(?: that,?|:) |{SOURCES} provides that "
    r"|(?:please |also )?(?:note|keep in mind|remember|be aware) that "
    r"|it(?:'s| is| should be) (?:also )?(?:(?:important|worth|worthwhile) (?:to note|noting|mentioning)|noted) that "
    r"|it can be (?:concluded|said|seen) that |did you know(?: that)? |but (?!for )|and |\[[ x]\] "
    r"|(?:note|nb|answer|short answer|summary|important|tip|conclusion|tl;dr|(?:step|passage) \d{1,2}): "
    r"|(?-i:[a-h]\) |\d{1,2}[.)](?=[A-Z][a-z])) ",
    re.IGNORECASE,
)
OWN_VIEW = re.compile(
    r"(?:personally, )?(?:i (?:personally |really )?(?:think|believe|feel|guess|reckon|(?:would|'d) say)(?: that)? "
    r"|i(?:'m| am) (?:afraid|(?:pretty |fairly |quite )?(?:sure|certain|confident))(?: that)? "
    r"|in my (?:honest |personal )?(?:opinion|view),? )",
    re.IGNORECASE,
)
_POINTER = re.compile(rf",? {_AS_IN} {SOURCES}(?=[.:!]?$)|, {_AS_IN} {SOURCES},|, however,(?= )", re.IGNORECASE)
# The 2 of "Passage 2 recommends..." would be looked for in the evidence.
_NUMBERED_PASSAGE = re.compile(rf"\bpassage(?P<plural>s?) {_NUMBERS}\b", re.IGNORECASE)
_LABEL = re.compile(r"(?P<label>[^\W_](?:[^:;!?\"“]{0,60}[^\s:;!?\"“])?): +(?=\S)")
_LABEL_WORDS = 6


def straight(text: str) -> str:
    """The same characters with plain apostrophes, for patterns to match."""
    return text.replace("’", "'")


def tidy(sentence: Traced) -> Traced:
    """One line of text, without citation marks or emoji."""
    spaces = _SPACES.finditer(sentence.text)
    line = sentence.replaced((*gap.span(), Traced(" ", (sentence.origins[gap.start()],))) for gap in spaces)
    # A cross is the one emoji that reverses what follows it.
    line = line.replaced((*cross.span(), "Not") for cross in _CROSS.finditer(line.text))
    return line.without(CITATION).without(EMOJI).strip("; ")


def unframed(sentence: Traced) -> Traced:
    start = 0
    text = straight(sentence.text)
    while (frame := _OPENING.match(text, start) or OWN_VIEW.match(text, start)) and frame.end() < len(text):
        start = frame.end()
    bare = sentence[start:].without(_POINTER)
    if "did you know" in text[:start].lower():
        bare = bare.rstrip("?") + "."
    return bare if any(map(str.isalnum, bare.text)) else sentence


def unnumbered(claim: Traced) -> Traced:
    return claim.replaced((*m.span(), f"the text{m['plural']}") for m in _NUMBERED_PASSAGE.finditer(claim.text))


def split_label(sentence: Traced) -> tuple[Traced, Traced]:
    """Part "Team plan" from "$39 a month". The label is empty where there is none."""
    found = _LABEL.match(sentence.text)
    if not found or len(found["label"].split()) > _LABEL_WORDS:
        return Traced(), sentence
    return sentence[: found.end("label")], sentence[found.end() :]
