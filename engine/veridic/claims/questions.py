"""Turns a question and its short answer into one declarative sentence."""

import re

from spacy.tokens import Doc, Token

from veridic.claims import grammar
from veridic.claims.grammar import children
from veridic.claims.traced import Traced

_BE = frozenset("is are was were am".split())
_DO = frozenset("do does did".split())
_HELPERS = _BE | _DO | frozenset("has have had can could will would shall should may might must".split())
_WH = frozenset("what which who whom whose when where why how".split())
_PREPOSITIONS = frozenset(
    "in on at by for from to with of as since until after before during between within under over near through "
    "about into because via upon against".split()
)
_UNIT_NOUNS = frozenset("year date day month decade century city country state county town region place".split())
_READER = {"I": "you", "i": "you", "my": "your", "me": "you", "am": "are"}
_REQUEST = re.compile(
    r"(?:can|could|would|will) you (?:please )?(?:tell|explain|say|give|help|list|summari|describe)|do you know", re.I
)
_CHOICE = re.compile(r"(?P<question>.+?)(?:[,:?]| [-–—]) (?P<first>[^,:]+?),? or (?P<second>[^,]+)")
_COMPARATIVE = re.compile(r"\b(?:more|less|fewer|further|farther|\w+(?<!numb)(?<!oth)er)\b")


def is_polar(question: Doc) -> bool:
    """Whether "yes" or "no" answers it."""
    text = question.text
    has_wh = question[0].lower_ in _WH or (
        question[0].lower_ not in _HELPERS and any(w.lower_ in _WH for w in question)
    )
    return not has_wh and not _REQUEST.match(text) and (text.endswith("?") or _inversion(question) is not None)


def with_yes_or_no(question: Doc, answer: Traced, affirms: bool) -> Traced:
    helper = _inversion(question)
    clause = _declarative(helper, negated=not affirms) if helper is not None else None
    if helper is None or clause is None:
        return quoted(question, answer)
    return Traced.join([_text(question, 0, helper.i), " " if helper.i else "", clause])


def with_phrase(question: Doc, answer: Traced) -> Traced:
    return _chosen(question, answer) or _filled(question, answer) or quoted(question, answer)


def quoted(question: Doc, answer: Traced) -> Traced:
    """The form that is never wrong, though verifiers read it less well."""
    return Traced.join([f'The answer to "{question.text}" is ', answer])


def _end(question: Doc) -> int:
    return max((word.i + 1 for word in question if word.text not in "?.! "), default=0)


def _text(question: Doc, start: int, end: int) -> str:
    """The asker's "I" is the answer's "you"."""
    words = question[start:end]
    spoken = [
        _READER.get(w.text, w.text) if w.pos_ in ("PRON", "AUX") and (w.i < 5 or w.text != "I") else w.text
        for w in words
    ]
    return "".join(text + word.whitespace_ for text, word in zip(spoken, words, strict=True)).strip()


def _inversion(question: Doc) -> Token | None:
    """The auxiliary that opens a yes-or-no question, after any "If ...," or "In 2020,"."""
    return next((w for w in question if w.lower_ in _HELPERS and (w.i == 0 or question[w.i - 1].text == ",")), None)


def _predicate_start(helper: Token) -> int | None:
    """Where the subject ends, in a clause that has its auxiliary first."""
    doc = helper.doc
    end = _end(doc)
    rest = doc[helper.i + 2 : end]
    verb = helper.head if helper.dep_ in grammar.AUXILIARIES and helper.head.i > helper.i + 1 else None
    if verb is None and helper.lower_ not in _BE:
        verb = next((word for word in rest if word.tag_ in ("VB", "VBP") and word.is_lower), None)
    if verb is not None:
        start = min([verb.i] + [w.i for w in children(verb, *grammar.AUXILIARIES) if w.i > helper.i + 1])
        while start > helper.i + 2 and (doc[start - 1].lower_ == "both" or doc[start - 1].pos_ == "ADV"):
            start -= 1
        return start
    if helper.lower_ not in _BE:
        return None
    if doc[helper.i + 1].pos_ == "PRON" and doc[helper.i + 1].tag_ != "PRP$":
        return helper.i + 2
    both = next((word.i for word in rest if word.lower_ == "both"), None)
    complement = next((w.left_edge.i for w in children(helper, "attr", "acomp") if w.left_edge.i > helper.i + 1), None)
    after_noun = (
        word.i
        for word in rest
        if word.is_lower
        and doc[word.i - 1].pos_ in ("NOUN", "PROPN")
        and (word.pos_ in ("DET", "ADJ") or word.tag_ == "VBN")
    )
    return both or complement or next(after_noun, None)


def _declarative(helper: Token, negated: bool = False, end: int | None = None) -> str | None:
    """ "does the plan cover theft" as "the plan covers theft"."""
    doc = helper.doc
    end = end or _end(doc)
    if helper.i + 2 >= end or doc[helper.i + 1].lower_ in ("n't", "not"):
        return None
    start = _predicate_start(helper)
    if start is None or start >= end:
        return None
    subject = _text(doc, helper.i + 1, start)
    verb = _READER.get(helper.lower_, helper.lower_)
    predicate = _text(doc, start, end)
    if negated:
        return f"{subject} {'cannot' if verb == 'can' else verb + ' not'} {predicate}"
    predicate = re.sub(r"\bany ", "", predicate, count=1)
    if verb == "do":
        return f"{subject} {predicate}"
    if verb == "does" and doc[start].pos_ != "ADV":
        return f"{subject} {_third_person(doc[start].text)}{predicate[len(doc[start]) :]}"
    return f"{subject} {verb} {predicate}"


def _third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "z", "o")) else "s")


def _chosen(question: Doc, answer: Traced) -> Traced | None:
    """ "Which is older, A or B?" and "Is A or B older?". The loser stays in, or nothing would be compared."""
    text = _text(question, 0, _end(question))
    if (choice := _CHOICE.fullmatch(text)) and question[0].lower_ in _WH:
        asked = question.char_span(0, len(choice["question"]), alignment_mode="contract")
        clause = _filled(question, answer, asked.end) if asked is not None else None
        options = [choice["first"], choice["second"]]
    elif question[0].lower_ in _HELPERS and (start := _predicate_start(question[0])):
        options = _text(question, 1, start).split(" or ")
        helper = " " if question[0].lower_ in _DO - {"did", "does"} else f" {question[0].lower_} "
        clause = answer + helper + _text(question, start, _end(question))
    else:
        return None
    others = [
        option
        for option in options
        if answer.text.lower() not in option.lower() and option.lower() not in answer.text.lower()
    ]
    if clause is None or len(options) != 2 or len(others) != 1:
        return None
    if any(word.tag_ in ("JJR", "RBR") and word.is_lower for word in question) and " than " not in clause.text:
        return clause + f" than {others[0]}"
    if re.search(r"\bfirst$", clause.text):
        return clause[: -len("first")] + f"before {others[0]}"
    if any(word.tag_ in ("JJS", "RBS") or word.lower_ in ("first", "second", "last") for word in question):
        return f"Of {options[0]} and {options[1]}, " + clause
    return clause


def _asking_word(question: Doc, end: int) -> Token | None:
    """The word that asks, as against the "who" of "the actor who"."""
    words = [word for word in question[:end] if word.lower_ in _WH and (word.i == 0 or word.is_lower)]
    for word in words:
        before = question[word.i - 1]
        if word.i == 0 or (word.i == 1 and before.pos_ == "ADP") or word.lower_ in ("what", "how"):
            return word
    for word in reversed(words):
        before, after = question[word.i - 1], question[min(word.i + 1, end - 1)]
        if (
            word.i == end - 1
            or after.text == ","
            or (word.lower_ == "which" and after.pos_ in ("NOUN", "ADJ", "PROPN") and before.pos_ != "ADP")
        ):
            return word
    for word in reversed(words):
        if question[word.i - 1].pos_ in ("ADP", "AUX", "VERB", "CCONJ"):
            return word
    return next((word for word in words if question[word.i - 1].text == ","), None) if len(words) == 1 else None


def _asking_phrase(asks: Token, end: int) -> tuple[int, str]:
    """Where "which city" or "how many ships" ends, and the noun that the answer counts."""
    doc = asks.doc
    position = asks.i + 1
    counts = asks.lower_ == "how" and position < end and doc[position].lower_ in ("many", "much")
    if asks.lower_ == "how" and position < end and doc[position].lower_ not in _HELPERS:
        position += 1
    if asks.lower_ not in ("what", "which", "whose") and not counts:
        return position + (position < end and doc[position].lower_ == "else"), ""
    first = position
    while position < end and _continues_phrase(doc[position], first):
        position += 1
    return position, doc[first:position].text if counts or asks.lower_ == "whose" else ""


def _continues_phrase(word: Token, first: int) -> bool:
    doc = word.doc
    before = doc[word.i - 1]
    if word.lower_ in _HELPERS:
        return False
    if word.lower_ == "of":
        return before.lower_ in ("type", "kind", "sort", "style", "genre", "form", "breed", "species")
    if word.pos_ in ("VERB", "ADV"):  # "which publishing company", "what Grammy-winning band"
        return word.dep_ in ("amod", "compound") or before.text == "-" or (word.i == first and word.tag_ == "VBG")
    if word.text == "-" or before.text == "-" or word.tag_ == "POS":
        return True
    return word.pos_ in ("NOUN", "PROPN", "ADJ", "NUM") and not (before.pos_ == "NOUN" and word.pos_ == "NUM")


def _filled(question: Doc, answer: Traced, end: int | None = None) -> Traced | None:
    """Put the answer where the question has its gap."""
    end = end or _end(question)
    asks = _asking_word(question, end)
    if asks is None:
        return None
    after, counted = _asking_phrase(asks, end)
    if asks.lower_ == "whose":
        answer = answer if answer.text.endswith("'s") else answer + "'s"
    if (
        counted
        and counted.split()[-1].lower().rstrip("s") not in answer.text.lower()
        and (asks.lower_ == "whose" or not re.search(r"\d\W* ?[a-z]+$", answer.text) or answer.text.endswith("illion"))
    ):
        answer = answer + f" {counted}"
    start = asks.i - (asks.i > 0 and question[asks.i - 1].lower_ in _PREPOSITIONS)
    preposition = question[start].lower_ if start < asks.i else ""
    has_preposition = answer.text.split()[0].lower() in _PREPOSITIONS - {"about", "over", "under", "between", "near"}
    fronted = start == 0 or question[start - 1].text == ","
    helper = question[after] if after < end and question[after].lower_ in _HELPERS else None
    if not fronted or helper is None or _is_subject(asks, helper, after, preposition):
        if asks.lower_ in ("why", "how") and fronted and not counted:
            return None
        preposition = _preposition(asks, after, answer) if asks.lower_ in ("when", "where") and not preposition else ""
        before = _text(question, 0, start if has_preposition else asks.i)
        if before.split()[-1:] and before.split()[-1] in _PREPOSITIONS:
            preposition = ""
        return _spaced(before, "" if has_preposition else preposition, answer, _text(question, after, end))
    if has_preposition:
        preposition = ""
    elif not preposition:
        preposition = _preposition(asks, after, answer)
    return _fronted(
        helper,
        end,
        _text(question, 0, start),
        preposition,
        answer,
        asks.lower_ in ("when", "where", "why", "how") or start < asks.i,
    )


def _is_subject(asks: Token, helper: Token, after: int, preposition: str) -> bool:
    """ "Who has won" asks for the subject; "what has she won" does not."""
    doc = helper.doc
    if preposition or asks.lower_ in ("when", "where", "why") or helper.i + 1 >= len(doc):
        return False
    following = doc[helper.i + 1]
    if following.is_lower and (following.pos_ in ("VERB", "ADV", "AUX", "PART", "ADP") or following.dep_ == "acomp"):
        return True
    if helper.lower_ in _BE:
        names_a_kind = asks.lower_ in ("which", "what") and after > asks.i + 1 and following.lower_ in ("a", "an")
        return (
            names_a_kind
            or following.tag_ in ("JJR", "RBR")
            or (asks.lower_ in ("who", "which") and helper.dep_ == "ROOT" and doc[_end(doc) - 1].pos_ != "ADP")
        )
    return helper.lower_ in ("has", "have", "had") and helper.dep_ not in grammar.AUXILIARIES


def _preposition(asks: Token, after: int, answer: Traced) -> str:
    noun = asks.doc[after - 1].lower_
    text = answer.text.lower()
    if asks.lower_ == "why":
        return "because of"
    if asks.lower_ == "when" or noun in ("year", "date", "day", "month", "decade", "century"):
        if re.search(r"\b\d{1,2}(?::\d\d| ?[ap]\.?m\b)|^noon|^midnight", text):
            return "at"
        if re.search(r"\b(?:ago|after|before|every|next|last|when|once|daily|today|tomorrow)\b", text):
            return ""
        return "on" if re.search(r"\b\d{1,2}(?:st|nd|rd|th)?\b(?! century)|day\b", text) else "in"
    return "in" if asks.lower_ == "where" else ""


def _fronted(helper: Token, end: int, before: str, preposition: str, answer: Traced, adjunct: bool) -> Traced | None:
    doc = helper.doc
    last = doc[end - 1]
    stranded = last.lower_ in _PREPOSITIONS or last.lower_ in ("called", "named")
    participle = next((w for w in doc[helper.i + 2 : end] if w.tag_ in ("VBN", "VBG") and w.i >= end - 2), None)
    if helper.lower_ in _BE and helper.dep_ not in grammar.AUXILIARIES and participle is None and not stranded:
        return _spaced(before, _text(doc, helper.i + 1, end), helper.lower_, preposition, answer)
    if helper.lower_ in _BE and participle is not None:
        start = participle.i - (doc[participle.i - 1].pos_ == "ADV" or doc[participle.i - 1].lower_ == "first")
        clause: str | None = f"{_text(doc, helper.i + 1, start)} {helper.lower_} {_text(doc, start, end)}"
    else:
        clause = _declarative(helper, end=end)
    if clause is None:
        return None
    if stranded:
        repeated = answer.text.lower().startswith(last.lower_ + " ")
        return _spaced(before, clause, answer[len(last) + 1 :] if repeated else answer)
    gap = next(
        (
            w.i + 1
            for w in doc[helper.i : end - 1]
            if w.pos_ == "ADP" and doc[w.i + 1].pos_ in ("ADP", "SCONJ") and not list(w.rights)
        ),
        None,
    )
    if gap is None and not preposition and helper.head.i > helper.i and (not adjunct or doc[0].lower_ == "how"):
        verb = next(iter(children(helper.head, "xcomp")), helper.head)
        has_object = any(word.i > verb.i for word in children(verb, "dobj", "dative"))
        gap = verb.i + 1 if verb.i < end and not has_object else None
    tail = _text(doc, gap, end) if gap else ""
    if not clause.endswith(tail):
        return None
    return _spaced(before, clause[: len(clause) - len(tail)].strip(), preposition, answer, tail)


def _spaced(*parts: Traced | str) -> Traced:
    joined = Traced()
    for part in parts:
        text = part if isinstance(part, str) else part.text
        if text:
            joined = joined + (" " if joined and not text.startswith((",", "'s", ")")) else "") + part
    return joined
