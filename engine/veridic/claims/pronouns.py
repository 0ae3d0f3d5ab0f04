"""Finds what he, she, it and they stand for, where the text leaves one clear candidate."""

import re
from dataclasses import dataclass

from spacy.tokens import Doc, Token

from veridic.claims import grammar
from veridic.claims.claim import Pronoun, Resolution, Span
from veridic.claims.grammar import children
from veridic.claims.traced import ADDED, Traced
from veridic.claims.words import word_set

_FAMILIES = {
    **dict.fromkeys(("he", "him", "his"), "he"),
    **dict.fromkeys(("she", "her"), "she"),
    **dict.fromkeys(("it", "its"), "it"),
    **dict.fromkeys(("they", "them", "their"), "they"),
}
_EXCLUDES = {"he": {"she", "it", "they"}, "she": {"he", "it", "they"}, "it": {"he", "she"}, "they": {"he", "she"}}
_EMPTY_IT = word_set("seem appear rain snow depend turn happen matter follow")
_PEOPLE = word_set(
    "man woman boy girl mother father patient doctor author president minister manager director officer actor actress "
    "singer player king queen employee tenant customer founder judge driver suspect victim teacher student"
)
_HUMAN_ACTS = word_set("expect say plan believe hope want think announce report discuss anticipate intend agree decide")
_ACTOR = re.compile(r"[A-Z]|(?:[eo]r|ist|[ae]nt|ian|ee|al|group|companie|partie|team)s\b|people|men\b")
_LONGEST_REFERENT = 10  # words


@dataclass
class Referent:
    words: Traced
    families: set[str]  # the pronouns that can stand for it
    rivals: set[str]  # those that could as well stand for something named beside it


@dataclass(frozen=True)
class Link:
    span: Span
    pronoun: str
    referent: Traced
    suffix: str

    @property
    def record(self) -> Pronoun:
        mention = self.referent.origins[-1]
        return Pronoun(self.span, self.referent.text + self.suffix, mention)


class Discourse:
    """Follows what the text is about, from one sentence to the next."""

    def __init__(self, question: Doc | None) -> None:
        self.topic = None if question is None else _topic_of(question)
        self.asked = "" if question is None else question.text.lower()

    def turn_to(self, name: Traced) -> None:
        """Take the topic from a heading or a label, if it has a name."""
        if name:
            self.topic = Referent(name, {"he", "she", "it"}, set())

    def answered(self, question: Doc, answer: Traced, doc: Doc) -> None:
        """After a short answer, "it" may be the thing asked about or the thing named."""
        asked_who = question[0].lower_ == "who"
        if asked_who or any(word.pos_ == "PROPN" for word in doc):
            self.topic = _referent(grammar.root_of(doc), answer) if asked_who else None

    def read(self, text: Traced, doc: Doc) -> list[Link]:
        """Link the sentence's pronouns, and move the topic on."""
        subject = _main_subject(doc)
        named = _referent(subject, text) if subject is not None else None
        links = []
        continued = False  # whether the subject is, or belongs to, the old topic
        for word in doc:
            family = _FAMILIES.get(word.lower_)
            if not family or word.pos_ != "PRON" or not _refers(word):
                continue
            referent = self._candidate(word, family, subject, named)
            if referent and family not in _families_among(doc, word.i, referent) and _agrees(word, referent):
                referent.families -= _EXCLUDES[family]
                links.append(_link(word, text, referent.words))
                continued |= subject is not None and subject.left_edge.i <= word.i <= subject.i
        if continued and self.topic:
            self.topic.rivals = set()
        elif subject is not None and subject.lower_ not in ("i", "you", "we"):
            if named and self.topic and "it" in self.topic.families and _describes_a_part(subject):
                named.rivals.add("it")
            if named and subject.lower_ in self.asked:  # what the question names stays the likeliest "they"
                named.rivals.discard("they")
                if subject.pos_ == "PROPN" and subject.ent_type_ != "PERSON":  # a band, a team, a firm
                    named.families.add("they")
            self.topic = named
        return links

    def _candidate(self, word: Token, family: str, subject: Token | None, named: Referent | None) -> Referent | None:
        about_another = subject is not None and (
            subject.pos_ != "PRON" or _FAMILIES.get(subject.lower_, family) != family
        )
        if subject is not None and about_another and not subject.left_edge.i <= word.i <= subject.i:
            if word.i > subject.i and named and _continues(word, subject, named):
                return named
            if word.i < subject.i or family in ("it", "they"):
                return None  # "Known for its beer, the pub..."
        topic = self.topic
        if not topic or family not in topic.families:
            return None
        parallel = word.doc[word.i + 1 : word.i + 3].text.startswith("also") and family in ("it", "they")
        return topic if parallel or family not in topic.rivals else None


def _topic_of(question: Doc) -> Referent | None:
    root = grammar.root_of(question)
    noun = grammar.subject_of(root) if root.pos_ in ("VERB", "AUX") else root
    asks_for_subject = noun is None or any(word.tag_.startswith("W") for word in (noun, *noun.lefts))
    if asks_for_subject:
        names = [word for word in question if word.pos_ == "PROPN" and word.dep_ != "compound"]
        noun = names[0] if len(names) == 1 else None
    topic = None if noun is None else _referent(noun, Traced.join([question.text]))
    if topic and asks_for_subject:  # after "Who founded Orbix?", "she" is not Orbix
        topic.families -= {"he", "she"} if question[0].lower_ == "who" else {"it", "they"}
    return topic


def _continues(word: Token, subject: Token, named: Referent) -> bool:
    """Whether a pronoun can stand for the subject of its own sentence."""
    family = _FAMILIES[word.lower_]
    if word.dep_ not in grammar.SUBJECTS:
        return family in named.families
    if _describes_a_part(subject) and children(subject, "poss"):
        return False  # "The cafe's decor is plain, and it has no WiFi"
    return family in named.families or (family in ("he", "she") and subject.pos_ == "PROPN" and not subject.n_lefts)


def _agrees(word: Token, referent: Referent) -> bool:
    """False where the referent would clash with its verb, as in "Orbix offer" or "the earnings expect"."""
    verbs = (word.head, *children(word.head, *grammar.AUXILIARIES)) if word.lower_ == "they" else ()
    if verbs and word.head.lemma_ in _HUMAN_ACTS and not _ACTOR.search(referent.words.text):
        return False
    plural_verb = any(verb.tag_ == "VBP" or verb.lower_ == "were" for verb in verbs)
    return not (plural_verb and "it" in referent.families and not referent.words.text.endswith("s"))


def _describes_a_part(subject: Token) -> bool:
    """After "The decor is plain", "it" may still be the restaurant."""
    described = subject.head.lemma_ == "be" or subject.dep_ == "nsubjpass"
    return described and subject.pos_ == "NOUN" and subject.left_edge.lower_ == "the"


def _main_subject(doc: Doc) -> Token | None:
    root = grammar.root_of(doc)
    before_semicolon = [verb for verb in children(root, "ccomp") if verb.i < root.i and ";" in doc.text]
    return grammar.subject_of(before_semicolon[0] if before_semicolon else root)


def _referent(noun: Token, text: Traced) -> Referent | None:
    phrase = grammar.noun_phrase(noun)
    if noun.pos_ not in ("NOUN", "PROPN") or len(phrase) > _LONGEST_REFERENT:
        return None
    if any(word.tag_.startswith("W") or word.lower_ in ("no", "neither", "few", "any") for word in phrase):
        return None
    words = text[phrase.start_char : phrase.end_char]
    if phrase.start == 0 and grammar.is_capital_by_position(phrase[0]):
        words = words.decapitalised()
    if phrase[0].lower_ in ("a", "an"):
        words = "the" + words[len(phrase[0]) :]
    others = [
        word for word in noun.doc if not phrase.start <= word.i < phrase.end and word.dep_ not in ("attr", "appos")
    ]
    rivals = {
        family for word in others if word.ent_type_ == "PERSON" and word.dep_ != "compound" for family in ("he", "she")
    }
    if any(word.tag_ == "NNS" or word.ent_type_ == "ORG" for word in others if word.ent_type_ != "DATE"):
        rivals.add("they")
    return Referent(words, _families(noun), rivals)


def _families(noun: Token) -> set[str]:
    if grammar.is_plural(noun):
        return {"they", "it"} if noun.tag_ == "NNPS" and not children(noun, "conj") else {"they"}
    if noun.lemma_.lower() in _PEOPLE:
        return {"he", "she"}
    # The tagger often takes an unfamiliar name for the wrong kind of thing, so the pronoun decides.
    if (
        noun.pos_ == "PROPN"
        and not children(noun, "det")
        and not (noun.ent_type_ in ("GPE", "ORG") and not children(noun, "compound"))
    ):
        return {"he", "she", "it"}
    return {"it"}


def _families_among(doc: Doc, end: int, referent: Referent) -> set[str]:
    """The pronouns that a noun earlier in the same sentence could explain."""
    families: set[str] = set()
    for word in doc[:end]:
        if word.pos_ in ("NOUN", "PROPN") and word.dep_ not in ("compound", "attr", "appos", "npadvmod"):
            if word.text in referent.words.text or word.ent_type_ in ("DATE", "TIME"):
                continue
            if (
                doc[end].dep_ in ("nsubj", "nsubjpass")
                and doc[end].head.dep_ in ("ROOT", "conj")
                and word.dep_ in ("pobj", "dobj")
                and word.ent_type_ != "PERSON"
            ):
                continue  # a subject continues a subject
            person = word.ent_type_ == "PERSON" or word.lemma_ in _PEOPLE
            families |= {"he", "she"} if person else {"they"} if grammar.is_plural(word) else {"it"}
    return families


def _refers(word: Token) -> bool:
    """False for the "it" of "it is unclear whether", and for a pronoun in someone's quoted words or a title."""
    before = word.doc.text[: word.idx]
    if (
        before.count('"') % 2
        or before.count("“") > before.count("”")
        or (word.i and not word.is_lower and word.doc[word.i - 1].text != ":")
    ):
        return False
    if word.lower_ != "it":
        return True
    verb = word.head
    if word.dep_ not in ("nsubj", "nsubjpass"):
        return verb.lemma_ not in ("make", "find")
    if verb.lemma_ in _EMPTY_IT or (verb.dep_ == "ccomp" and verb.head.lemma_ in ("make", "find")):
        return False
    if verb.lemma_ in ("be", "take", "become", "help", "remain") or word.dep_ == "nsubjpass":
        rest = word.doc[verb.i + 1 : verb.i + 9].text
        if verb.lemma_ in ("use", "design", "intend") or re.match(r"(?:also )?(?:an?|the|one) (?!good|bad)", rest):
            return True
        return not re.search(r"\b(?:that|whether|if|how|why|when|what|to [a-z]+|worth)\b", rest) and not children(
            verb, "ccomp"
        )
    return True


def _link(word: Token, text: Traced, referent: Traced) -> Link:
    end = word.idx + len(word)
    suffix = ""
    following = word.doc[word.i + 1] if word.i + 1 < len(word.doc) else None
    if word.tag_ == "PRP$":
        suffix = "'" if referent.text.endswith("s") and word.lower_ == "their" else "'s"
        suffix = "" if referent.text.endswith(("'s", "’s")) else suffix
    elif following is not None and not word.whitespace_ and following.text[0] in "'’":
        perfect = following.dep_ == "aux" and following.head.tag_ == "VBN"
        spelt = {
            "s": "has" if perfect else "is",
            "re": "are",
            "ve": "have",
            "ll": "will",
            "d": "had" if perfect else "would",
        }
        suffix = " " + spelt.get(following.lower_[1:], following.text)
        end += len(following)
    return Link(text[word.idx : end].span, word.text, referent, suffix)


def resolve(text: Traced, links: list[Link]) -> tuple[Traced, tuple[Resolution, ...]]:
    """Name each referent at its first pronoun, unless the text names it already."""
    changes: list[tuple[int, int, Traced]] = []
    resolutions: list[Resolution] = []
    for link in links:
        last = link.referent.origins[-1]
        named = (last != ADDED and last in text.origins) or link.referent.text.lower() in text.text.lower()
        if named or link.span[0] not in text.origins or any(link.referent.text == r.referent for r in resolutions):
            continue
        changes.append(
            (text.origins.index(link.span[0]), text.origins.index(link.span[1] - 1) + 1, link.referent + link.suffix)
        )
        resolutions.append(Resolution(link.pronoun, link.referent.text))
    return text.replaced(sorted(changes, key=lambda change: change[0])), tuple(resolutions)
