"""Recognises an answer that says nothing without its question: "Lisbon", "Yes.", "No, it does not"."""

import re

from spacy.language import Language
from spacy.tokens import Doc

from veridic.claims import grammar, questions
from veridic.claims.framing import straight, unframed
from veridic.claims.parts import Part, following_parts, sharing
from veridic.claims.pronouns import Discourse
from veridic.claims.reading import Sentence
from veridic.claims.sentences import split_sentences
from veridic.claims.traced import Traced

_EMPHATIC = "absolutely|certainly|definitely|of course|sure"
_YES_OR_NO = re.compile(
    rf"(?P<word>(?:{_EMPHATIC}) not|not at all|never|nope|no|false|(?P<yes>yes|yeah|yep|correct|true|{_EMPHATIC}))"
    r"(?:[.!]*$|(?:[,;:!.]| ?[-–—]) |—| (?=(?:if|unless|it|they|you) ))",
    re.IGNORECASE,
)
_ECHO = re.compile(
    r"(?:it|he|she|they|you|we|there|that|both)(?: both)?"
    r"(?: (?:is|are|was|were|do|does|did|has|have|had|can|could|will|wo|may|must|should)|'s|'re)"
    r"(?P<negated> ?not|n't|'t)?(?: correct| right)?[.!]*",
    re.IGNORECASE,
)
_PROVISO = re.compile(r"(?:but )?(?:only )?(?:if|unless|provided|as long as|except|when|once|until)\b", re.IGNORECASE)
_THE_ANSWER = re.compile(
    r"(?i:the (?:correct |short |final )?answer is:?) |It(?: is|['’]s| was) (?=[A-Z\d$€£]\S*(?: \S+){0,3}$)"
)
_REWORDINGS = (
    (re.compile(r"\b(what|who|where|when|how)['’]s\b", re.IGNORECASE), r"\1 is"),
    (re.compile(r"\? (?=[^,:?]{1,80} or [^,:?]{1,80}\?$)"), ", "),  # "Which is older? A or B?"
    (
        re.compile(r"(?i)^(?:(?:(?:can|could) you )?(?:please )?(?:tell|give) me|name|do you know) (the .*?)[.?]?$"),
        r"What is \1?",
    ),
)
_QUESTION_TAIL = 2_000  # characters; a long prompt ends with what it asks


def read_question(question: str | None, nlp: Language) -> Doc | None:
    """The sentence of the question that a short answer would answer."""
    text = " ".join((question or "").split())[-_QUESTION_TAIL:]
    for pattern, replacement in _REWORDINGS:
        text = pattern.sub(replacement, text)
    asked = [sentence.text for sentence in split_sentences(Traced.join([text])) if re.search(r"\w", sentence.text)]
    if not asked:
        return None
    chosen = next((sentence for sentence in reversed(asked) if sentence.endswith("?")), asked[-1])
    return grammar.parse_one(nlp, chosen if chosen.endswith(("?", ".")) else chosen + ".")


def opens_with_filler(sentence: Sentence) -> bool:
    """A "Sure!" means yes when it is all that the answer says. Before a statement it only agrees to answer."""
    filler = re.match(r"(?i)(?:sure|certainly|of course)[,!.]", sentence.framed.text)
    return bool(filler) and not (
        re.match(r"(?i)(?:yes|no)\b", sentence.text.text) or _ECHO.fullmatch(sentence.text.text)
    )


def polar_parts(sentence: Sentence, question: Doc, nlp: Language, discourse: Discourse, atomic: bool) -> list[Part]:
    """The parts of a sentence that starts with a yes or a no, or nothing."""
    if sentence.label or not questions.is_polar(question):
        return []
    text = _after_preamble(sentence.text)
    if not _YES_OR_NO.match(text.text) and _YES_OR_NO.match(sentence.framed.text):
        text = sentence.framed  # "Absolutely, ..." was taken for a courtesy
    if echo := _ECHO.fullmatch(straight(text.text)):
        return [
            Part(questions.with_yes_or_no(question, text.rstrip(".!"), not echo["negated"]), short_answer=text.text)
        ]
    polar = _YES_OR_NO.match(text.text)
    if not polar:
        return []
    word, rest, affirms = text[: polar.end("word")], text[polar.end() :], bool(polar["yes"])
    reply = questions.with_yes_or_no(question, word, affirms)
    echo = _ECHO.fullmatch(straight(rest.text))
    if not re.search(r"\w", rest.text) or not rest.is_copied or (echo and bool(echo["negated"]) != affirms):
        return [Part(reply, short_answer=text.text)]
    bare = unframed(rest)
    doc = grammar.parse_one(nlp, bare.text)
    sentence.links = discourse.read(bare, doc)
    if _PROVISO.match(rest.text) or _is_phrase(doc):
        continues = doc[0].pos_ in ("ADP", "SCONJ") or rest.text.startswith("only ")
        joint = " " if affirms and continues and len(bare) == len(rest) else ", "
        return [Part(reply + joint + rest, short_answer=text.text)]
    return [sharing(reply, word, short_answer=word.text), *following_parts(bare, doc, atomic)]


def phrase_parts(sentence: Sentence, question: Doc, nlp: Language) -> list[Part]:
    """The one part of a sentence that is a bare name, value or phrase, or nothing."""
    text = _after_preamble(sentence.text)
    doc = sentence.doc if text is sentence.text else grammar.parse_one(nlp, text.text)
    if sentence.label or not text or text.text.endswith(":") or doc.text != text.text or not _is_phrase(doc):
        return []
    ends_in_abbreviation = re.search(r"\b(?:[A-Z]|Inc|Jr|Co|Corp|Ltd)\.$", text.text)
    phrase = text if ends_in_abbreviation else text.rstrip(".! ")
    is_title = len(doc) > 1 and doc[1].text[0].isupper() and doc[0].lower_ not in ("in", "on", "at", "by", "from")
    if grammar.is_capital_by_position(doc[0]) and not is_title:
        phrase = phrase.decapitalised()
    return [Part(questions.with_phrase(question, phrase), short_answer=text.text)]


def _after_preamble(text: Traced) -> Traced:
    preamble = _THE_ANSWER.match(text.text)
    return text[preamble.end() :] if preamble and re.search(r"\w", text.text[preamble.end() :]) else text


def _is_phrase(doc: Doc) -> bool:
    """Whether it lacks a main verb. A title such as "Love Is Blind" counts as lacking one."""
    commands = grammar.is_command(doc) and len(doc) > 2
    if all(not word.is_lower or (word.is_stop and word.pos_ not in ("AUX", "VERB")) for word in doc):
        return not (commands and doc[0].is_stop)
    verbs = (word for word in doc[1:] if word.tag_ in grammar.FINITE and word.is_lower and word.text != "am")
    has_verb = doc.text.startswith("I am") or any(verb.dep_ not in ("relcl", "amod", "acl", "advcl") for verb in verbs)
    # The tagger misses a main verb now and then, so a long text with a full stop is taken for a sentence.
    is_list = doc.text.count(",") > 1 and not any(word.pos_ == "VERB" for word in doc)
    longest = 8 if doc.text.endswith(".") and not is_list else 25
    return not has_verb and not commands and len(doc.text.split()) <= longest
