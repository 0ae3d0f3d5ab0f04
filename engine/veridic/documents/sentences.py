"""Finds sentence boundaries by rule, fast enough for a corpus and with no text lost."""

import re
from collections.abc import Iterator
from itertools import pairwise

Span = tuple[int, int]

RUN_WORDS = 80  # where text with no punctuation is cut, so that a model can read each piece whole
SENTENCE_WORDS = 130  # a punctuated sentence may run longer: a cut would part a clause from its condition
_LONGEST_WORD = 200
_WIDEST_WRAP = 135  # no editor wraps wider than this

# Followed by a name or a number, so never the end of a sentence.
_LEADING = re.compile(
    r"(?:Mr|Mrs|Ms|Messrs|Dr|Drs|Prof|Rev|Fr|Hon|Gen|Col|Lt|Maj|Capt|Sgt|Cpl|Adm|Gov|Sen|Rep|Pres|Supt|Det|Mt|Ft|Pub"
    r"|[Vv]s|v|[Cc]f|viz|[Ee]\.g|[Ii]\.e|a\.k\.a|[Aa]pprox|[Ii]ncl|[Ee]xcl|feat|lit)"
)
# These may end a sentence, and do so when a usual opening word follows.
_AMBIGUOUS = re.compile(
    r"[A-Z]|(?:[A-Za-z]{1,2}\.)+[A-Za-z]|St|Jr|Sr|Inc|Corp|Co|Ltd|Bros|Dept|Univ|Assn|Ave|Blvd|Rd|Esq|etc|al|Fed|Reg"
    r"|Stat|Calif|Fla|Mass|Sept|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sep|Oct|Nov|Dec|Mon|Tue|Thu|Fri|sp|spp"
)
_BEFORE_NUMBER = re.compile(
    r"nos?|nr|figs?|eqs?|vols?|pp?|ch|sec|art|para|refs?|op|ca?|est|[bdr]|tel|ext|rs|max|min|avg", re.IGNORECASE
)
_OPENER = re.compile(
    r"(?:The|An?|It|Its|He|His|She|Her|They|Their|We|Our|I|You|Your|This|That|These|Those|There|In|On|At|As|By|For|If"
    r"|From|To|With|After|Before|During|Since|When|While|Although|However|But|And|Both|Each|All|Some|Most|Many|No|Do"
    r"|Here|Thus|Such|Please|What|Who|How|Why|Patients|According|Other|Use|See|Take|Today|Now|Then|Also)\b(?!\.)"
)
_STOP = re.compile(r"""(?<![.!?…])([.!?…]++)(["'”’)\]*_]*+(?:\[\d[\d, -]{0,12}\])*+)(\s*+)""")
_NEXT = re.compile(r"""["'“‘(\[*_]*+(\S{1,30})""")
_OPENING_MARKS = "\"'“‘([*_±"
_ENUMERATOR = re.compile(r"[\s>*_(]*(?:\d{1,3}(?:\.\d+)*|[A-Za-z]|[ivxIVX]{1,4})")
_DECIMAL_DATE = re.compile(r"[A-Z][a-z]{2,3}\. \d{1,2}$")  # "Dec. 29. 2022"

LABEL = re.compile(r"(?:\[?\d\d?:\d\d(?::\d\d)?\]? )?([A-Z#\[][\w.'’#\[\]-]{0,24}(?: [\w.'’#\[\]/-]{1,24}){0,3}) ?: ")
CAPTION = re.compile(r"(?:Table|TABLE|Exhibit|Schedule) [\dA-Z][\d.-]*(?:[:.—–]| [A-Z—–-])")
BULLET = re.compile(r"[•◦▪■●○‣·∙\uf0b7\uf0a7]\s*")
MARKER = re.compile(r"\(?(\d{1,2}|[a-zA-Z]|[ivx]{2,5})\)\s|(\d{1,2}|[a-z])\.\s")
_UNFINISHED = re.compile(
    r"(?:[,(/&–-]|\b(?:the|an?|of|in|on|at|to|by|for|from|with|and|or|is|are|was|were|not|than|that))$"
)
_FINISHED = re.compile(r"""[.!?]["'”’)\]*_]*$""")
_WORD = re.compile(rf"\S{{1,{_LONGEST_WORD}}}")


def sentence_spans(text: str) -> list[Span]:
    """The sentences of one paragraph. Only white space lies between them."""
    cuts = sorted({0, len(text), *_stops(text), *_line_breaks(text)})
    return [piece for start, stop in pairwise(cuts) for piece in _readable_pieces(text, start, stop)]


def ends_with_abbreviation(text: str) -> bool:
    return text.endswith(".") and bool(_AMBIGUOUS.fullmatch(text[:-1].rpartition(" ")[2]))


def ends_sentence(text: str) -> bool:
    return bool(_FINISHED.search(text[-8:]))


def _stops(text: str) -> Iterator[int]:
    start = 0
    for stop in _STOP.finditer(text):
        following = _NEXT.match(text, stop.end())
        if following and _is_boundary(text, start, stop, following[1]):
            start = stop.end()
            yield start


def _is_boundary(text: str, start: int, stop: re.Match[str], following: str) -> bool:
    marks, closers, space = stop.groups()
    before = text[max(start, stop.start() - 60) : stop.start()]
    word = before.split()[-1].lstrip(_OPENING_MARKS) if before[-1:].strip() else ""
    if not space:
        return not closers and _is_run_together(word, following)
    if following[0] in ",;:.)]" or _inside_brackets(text, start, stop.end(2)):
        return False
    if marks != ".":
        # "Yahoo! Japan" and "Wham! (band)" are names.
        return bool(_OPENER.match(following)) or not (following[0].islower() or (marks == "!" and word.istitle()))
    if _LEADING.fullmatch(word) or _ENUMERATOR.fullmatch(before.rpartition("\n")[2]):
        return False
    if len(word) == 1 and re.match(r"[a-z]\.", following):  # "e. g."
        return False
    if _AMBIGUOUS.fullmatch(word):
        return bool(_OPENER.match(following)) or ("\n" in space and bool(LABEL.match(text, stop.end())))
    if following[0].isdigit() or following[0] in "$£€":
        return not (_BEFORE_NUMBER.fullmatch(word) or _DECIMAL_DATE.search(before))
    # A short word before a lower-case one is an abbreviation that we do not know; "p53" and "mRNA" open sentences.
    return not (following.isalpha() and following.islower()) or not word or len(word) > 5


def _is_run_together(word: str, following: str) -> bool:
    """ "Uber.The next" lost a space, unlike "Node.js", "ASP.NET" or "System.Console"."""
    if not re.fullmatch(r"[\w'’$%,-]*[a-z\d%][)\"”]?", word) or _LEADING.fullmatch(word) or len(word) < 2:
        return False
    return bool(_OPENER.match(following) or (word.islower() and re.fullmatch(r"[A-Z][a-z]+,?", following)))


def _inside_brackets(text: str, start: int, position: int) -> bool:
    before, after = text[max(start, position - 100) : position], text[position : position + 100]
    return before.rfind("(") > before.rfind(")") and 0 <= after.find(")") < (after + "(").find("(")


def _line_breaks(text: str) -> Iterator[int]:
    """The line ends that the writer meant, as against those of hard wrapping."""
    lines = text.split("\n")
    width = max(map(len, lines))
    wrapped = width <= _WIDEST_WRAP and any(ends_sentence(line.rstrip()) or ". " in line for line in lines)
    position = 0
    for line, next_line in pairwise(lines):
        position += len(line) + 1
        line, following = line.rstrip(), next_line.lstrip(" \t>*_")
        if BULLET.match(following) or (line.endswith((":", ";", "; and", "; or")) and MARKER.match(following)):
            yield position
        elif following and not following[0].islower() and not _UNFINISHED.search(line[-8:]):
            was_full = len(line) + 1 + len(following.partition(" ")[0]) > 0.8 * width
            if LABEL.match(following) or not (wrapped and was_full):
                yield position


def _readable_pieces(text: str, start: int, stop: int) -> Iterator[Span]:
    words = [word.span() for word in _WORD.finditer(text, start, stop)]
    limit = SENTENCE_WORDS if ends_sentence(text[start:stop].rstrip()) else RUN_WORDS
    first = 0
    while first < len(words):
        last = len(words) - 1
        if last - first >= limit or words[last][1] - words[first][0] > 12 * limit:
            last = _best_cut(text, words, first)
        yield words[first][0], words[last][1]
        first = last + 1


def _best_cut(text: str, words: list[Span], first: int) -> int:
    """The last word of a piece: one that ends a clause, if one comes late enough."""
    reach = range(first, min(first + RUN_WORDS, len(words)))
    fitting = [index for index in reach if words[index][1] - words[first][0] <= 12 * RUN_WORDS]
    for marks in (".;", ",:"):
        for index in reversed(fitting[len(fitting) // 2 :]):
            if text[words[index][1] - 1] in marks:
                return index
    return fitting[-1]
