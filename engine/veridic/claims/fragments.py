"""Reads a fragment with the label, lead-in or table headings that make a sentence of it."""

import re

from spacy.tokens import Doc

from veridic.claims import grammar
from veridic.claims.kinds import carries_fact
from veridic.claims.traced import Traced

_VALUE = re.compile(
    r"(?:(?:about|around|approximately|roughly|up to|at least|at most|over|under|more than|less than|from|only) )?"
    r"(?:[~≈<>≤≥+−-] ?)?(?:[$€£¥]|USD |EUR |GBP )?\d",
    re.IGNORECASE,
)
_FOLLOWING = re.compile(r"\b(?:the following|as follows)$", re.IGNORECASE)
_LINKING_VERB = re.compile(
    r"\b(?:includes?|are|is)(?: the following| as follows)?$|\b(?:be|is|are) \w+ed as follows$", re.IGNORECASE
)
_POINTS_AHEAD = re.compile(r",? (?:including|such as|as follows)(?: the following)?:?$", re.IGNORECASE)
_STEPS = re.compile(r"\b(?:steps|instructions)\b", re.IGNORECASE)
_DENIAL = re.compile(r"\b(?:not|never|avoid)\b|n['’]t\b", re.IGNORECASE)
_HERE = re.compile(
    r"(?:here(?:['’]s| is| are)|below (?:is|are)|the following (?:is|are)) (?P<things>.+)", re.IGNORECASE
)
_SCOPE = re.compile(r"\b(?:if|unless|when|not|never|no|avoid|except|only|without|cannot)\b|n['’]t\b", re.IGNORECASE)
_OPEN_ENDED = re.compile(
    r"\b(?:includes?|included|including|are|is|were|was|be|as|to|by|of|for|with|from|in|on|if|when|that|because|either|not|never|must"
    r"|should|can|cannot|may|will|need|needs|has|have|avoid|requires?|contains?|covers?|offers?|excludes?)$|n['’]t$",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"(?:if|unless|when|for|in|during|before|after|under|as of)\b", re.IGNORECASE)
_YES_OR_NO = re.compile(r"(?P<yes>yes|true)|no|false", re.IGNORECASE)
_VAGUE_COLUMN = re.compile(r"value|details?|description|notes?|information|answer|figure|", re.IGNORECASE)
_GENERIC_COLUMN = re.compile(
    r"name|item|feature|metric|attribute|field|property|category|parameter|aspect|", re.IGNORECASE
)


def with_label(label: Traced, text: Traced, doc: Doc) -> Traced:
    if _VALUE.match(text.text) and not grammar.is_sentence(doc) and not _CONDITION.match(label.text):
        participle = re.search(r"(?:[a-z]{2}ed|[Bb]orn|[Bb]uilt)$", label.text)
        if not participle:
            return label + (" are " if re.search(r"[^siu]s$", label.text) else " is ") + text
    return label + ": " + text


def with_name(name: Traced, text: Traced, doc: Doc) -> Traced:
    """Put the name from a heading on a claim, unless its subject is a name already."""
    subject = grammar.subject_of(grammar.root_of(doc))
    if grammar.is_sentence(doc) and subject is not None and subject.pos_ == "PROPN":
        return text
    return name + ": " + text.capitalised()


def sets_scope(lead: Traced) -> bool:
    """Whether a lead-in limits or denies all that stands under it."""
    return bool(_SCOPE.search(lead.text))


def is_open_ended(lead: Traced) -> bool:
    """Whether a lead-in is only the first half of each item, as "The plan does not cover:" is."""
    bare = lead.text.rstrip(": ")
    if _HERE.match(bare):
        return False
    condition = _CONDITION.match(bare) and lead.text.endswith(":") and "," not in bare
    return bool(condition or _FOLLOWING.search(bare) or _OPEN_ENDED.search(bare))


def with_lead_in(lead: Traced, lead_doc: Doc, item: Traced, doc: Doc, labelled: bool) -> Traced | None:
    """The item as its lead-in means it, or None where it stands alone."""
    bare = lead.rstrip(": ")
    is_clause = labelled or grammar.is_sentence(doc)
    stands_alone = is_clause or (grammar.is_command(doc) and len(doc) > 2)
    continued = item.decapitalised() if not labelled and grammar.is_capital_by_position(doc[0]) else item
    if _STEPS.search(bare.text) and not (_CONDITION.match(bare.text) or _DENIAL.search(bare.text)):
        return None
    if here := _HERE.match(bare.text):
        things = bare[here.start("things") :]
        if stands_alone:
            return things + ": " + item if sets_scope(things) else None
        return things + (" include " if re.match(r"\w+ are", bare.text) else ": ") + continued
    if not is_open_ended(lead):
        stands_alone |= item.text.endswith(".") and any(word.pos_ in ("VERB", "AUX") for word in doc)
        return None if stands_alone and not sets_scope(bare) else bare + ": " + item
    complete = labelled or (stands_alone and item.text.endswith("."))
    if complete and _detaches(bare, lead_doc):
        return None
    stem = bare.without(_FOLLOWING).strip()
    if _CONDITION.match(bare.text) and not _OPEN_ENDED.search(stem.text):
        return bare + ", " + continued
    if is_clause or (doc[0].tag_ == "VBZ" and _LINKING_VERB.search(bare.text)):
        return bare + ": " + item
    return stem + " " + continued


def only_announces(lead: Traced, doc: Doc) -> bool:
    """Whether a lead-in says nothing of its own, as with "The benefits are:"."""
    bare = lead.text.rstrip(": ")
    return _LINKING_VERB.search(bare) is not None and not carries_fact(bare, doc)


def closed(text: Traced) -> Traced:
    """A lead-in as a sentence of its own, without its "including:"."""
    return text.without(_POINTS_AHEAD) if text.text.endswith(":") else text


def _detaches(lead: Traced, doc: Doc) -> bool:
    """Whether whole sentences under an open-ended lead-in mean the same without it."""
    if sets_scope(lead) or _CONDITION.match(lead.text):
        return False
    return only_announces(lead, doc) or _POINTS_AHEAD.search(lead.text) is not None


def with_headings(row: Traced, row_column: Traced, column: Traced, cell: Traced, doc: Doc) -> Traced:
    """A table cell: "The Price of Team plan is $29"."""
    if row and not _GENERIC_COLUMN.fullmatch(row_column.text) and re.fullmatch(r"[\d\W]+", row.text):
        row = row_column + " " + row  # "Tier 2", where "2" alone would read as a quantity
    if _VAGUE_COLUMN.fullmatch(column.text) or not row:
        label = row or column
    elif re.fullmatch(r"(?:Q\d |FY ?)?\d{4}", column.text):
        label = row + " in " + column
    elif _GENERIC_COLUMN.fullmatch(row_column.text) and row_column.text.lower() not in ("name", "item", ""):
        label = row + " for " + column
    else:
        label = column + " for " + row
    if not label:
        return cell
    if grammar.is_sentence(doc) or _YES_OR_NO.fullmatch(cell.text):
        return label + ": " + cell
    return label + " is " + cell
