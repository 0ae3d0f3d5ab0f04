"""Every claim of a batch as a row of CSV."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence

from veridic.audit.entry import Review
from veridic.render.summary import case_name
from veridic.render.text import visible
from veridic.render.view import ClaimView, ReviewView, deciding_rules, view_of
from veridic.result.load import FailedCase
from veridic.result.report import Report

COLUMNS = (
    *("case", "case_verdict", "trust_answer", "trust_final", "time"),
    *("claim", "text", "verdict", "reason", "corrected", "explanation", "rules", "cites"),
    *("supported", "contradicted", "unspecified", "uncertainty", "sources", "quotes"),
    *("reviews", "findings", "error"),
)

Row = dict[str, object]


def header() -> bytes:
    # Excel reads UTF-8 only after a byte order mark.
    return "\N{BYTE ORDER MARK}".encode() + _encode([dict(zip(COLUMNS, COLUMNS, strict=True))])


def rows(result: Report | FailedCase, position: int, reviews: Sequence[Review] = ()) -> bytes:
    """One row a claim, and one for a case that has none."""
    case: Row = {"case": case_name(result, position)}
    if isinstance(result, FailedCase):
        return _encode([case | {"error": result.error}])
    view = view_of(result, reviews)
    overall = [each for each in view.reviews if each.review.claim is None]
    case |= {
        "case_verdict": result.verdict,
        "trust_answer": result.trust.answer,
        "trust_final": result.trust.final,
        "time": result.manifest.time,
        "findings": "\n".join(f"{each.title}: {each.finding.explanation}" for each in view.findings),
        "reviews": _reviews(overall),
    }
    return _encode([case | _claim(claim, overall) for claim in view.claims] or [case])


def _claim(view: ClaimView, overall: Sequence[ReviewView]) -> Row:
    claim = view.claim
    return {
        "claim": view.number,
        "text": claim.text,
        "verdict": claim.verdict,
        "reason": claim.reason,
        "corrected": claim.corrected,
        "explanation": claim.explanation,
        "rules": " ".join(deciding_rules(claim.proof)),
        "cites": "\n".join(cites for _, cites in view.citations),
        "supported": claim.probabilities.supported,
        "contradicted": claim.probabilities.contradicted,
        "unspecified": claim.probabilities.unspecified,
        "uncertainty": claim.uncertainty,
        "sources": "\n".join(place for _, place in view.quotes),
        "quotes": "\n".join(quote for quote, _ in view.quotes),
        "reviews": _reviews([*view.reviews, *overall]),
    }


def _reviews(reviews: Iterable[ReviewView]) -> str:
    return "\n".join(each.statement for each in reviews)


def _encode(table: Iterable[Row]) -> bytes:
    out = io.StringIO()
    writer = csv.DictWriter(out, COLUMNS, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows({column: _inert(value) for column, value in row.items()} for row in table)
    return out.getvalue().encode()


def _inert(value: object) -> object:
    """A spreadsheet takes text that starts with one of = + - @ for a formula, unless an apostrophe comes first."""
    if not isinstance(value, str):
        return value
    text = visible(value)
    return f"'{text}" if unicodedata.normalize("NFKC", text.lstrip()[:1]).startswith(tuple("=+-@")) else text
