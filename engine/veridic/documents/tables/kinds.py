"""What a cell looks like."""

import re

CURRENCY = r"(?:US|[ACS]|HK|NZ)?[$€£¥₹]"
NUMBER = r"\d[\d,.]*|\.\d+"
_FIGURE = re.compile(
    rf"[-+−–(<>≤≥~±\s]*(?:(?:{CURRENCY}|[A-Z]{{3}} )[-−(\s]*)?(?:{NUMBER})(?![A-Za-z]*-[A-Za-z]).{{0,30}}"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_PERIOD = re.compile(
    rf"(?<![\d$€£.,])(?:19|20)\d\d(?![\d%]|[.,]\d| ?(?:[mk]?g|ml)\b)|\b(?:q[1-4]|h[12]|fy ?\d\d)\b"
    rf"|\b{_MONTH} \d|\d {_MONTH}\b|\b\d\d?[/.]\d\d?[/.]\d{{2,4}}\b|\b(?:months|year|quarter|weeks) ended\b",
    re.IGNORECASE,
)
_PERIOD_HEADING = re.compile(r"(?:fiscal |financial |calendar )?(?:year|quarter|month|period|fy)|date|as of", re.I)
_NAME_HEADING = re.compile(r"(?:.* )?name|title|label", re.IGNORECASE)
_ID_HEADING = re.compile(r"(?:.* )?(?:id|uuid|sku|code|no\.?|index|rank)|#", re.IGNORECASE)
_KEY_COLUMNS = 4
_KEY_CHARACTERS = 120
_WORD_JOINT = re.compile(r"_+|(?<=[a-z]{2})(?=[A-Z][a-z]{2})|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")


def is_period(text: str) -> bool:
    return len(text) <= 80 and bool(_PERIOD.search(text))


def is_figure(text: str) -> bool:
    """A measured value, which would be out of place in a row of headings."""
    return bool(_FIGURE.fullmatch(text)) and not is_period(text)


def is_name_heading(heading: str) -> bool:
    return bool(_NAME_HEADING.fullmatch(heading))


def key_words(key: str) -> str:
    """ "OutdoorSeating" and "outdoor_seating" as words. "WiFi", "iPhone" and "eGFR" stay whole."""
    if " " in key:
        return key
    words = _WORD_JOINT.sub(" ", key).split()
    return " ".join(word.lower() if word.istitle() and len(words) > 1 else word for word in words) or key


def key_columns(headings: list[str], rows: list[list[str]]) -> list[int]:
    """The columns that say which thing, and which period, a row is about."""
    columns = range(len(headings))
    short = [column for column in columns if all(len(row[column]) <= _KEY_CHARACTERS for row in rows)]
    periods = [column for column in short if _PERIOD_HEADING.fullmatch(headings[column])]
    words = [column for column in short if _holds_words(column, rows) and column not in periods]
    names = [column for column in words if not _ID_HEADING.fullmatch(headings[column])]

    keys = [0]
    if 0 not in names and len(headings) > 2:
        keys += ([column for column in names if is_name_heading(headings[column])] or names)[:1]
    if len(headings) > len(keys) + 1:
        keys += [column for column in periods if column not in keys][:1]
    # The last column is always a value, or there would be nothing left to say.
    for column in [column for column in words if column not in keys and column < len(headings) - 1]:
        if len(keys) < _KEY_COLUMNS and _distinct([*keys, column], rows) > _distinct(keys, rows):
            keys.append(column)
    if len(keys) == len(headings):
        return [0]
    return sorted(keys, key=lambda column: (column not in names, column))


def is_value_column(heading: str, cells: list[str]) -> bool:
    """Whether a first column holds facts of its own, as a price or a date of approval does and an id does not."""
    is_label = _ID_HEADING.fullmatch(heading) or _PERIOD_HEADING.fullmatch(heading)
    return not is_label and all(is_figure(cell) or is_period(cell) for cell in cells if cell)


def _holds_words(column: int, rows: list[list[str]]) -> bool:
    cells = [row[column] for row in rows if row[column]]
    return 2 * sum(not is_figure(cell) and any(map(str.isalpha, cell)) for cell in cells) > len(cells)


def _distinct(columns: list[int], rows: list[list[str]]) -> int:
    return len({tuple(row[column].casefold().strip(" .") for column in columns) for row in rows})
