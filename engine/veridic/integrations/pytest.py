"""An assertion for tests of a language model's answers. It works in unittest too."""

from collections.abc import Collection
from typing import Any

from veridic.cases import check_case, parse_case
from veridic.checker import Checker
from veridic.errors import InputError
from veridic.render import render
from veridic.result.report import Report

_VERDICTS = ("SUPPORTED", "CORRECTED", "REJECTED", "INSUFFICIENT", "NO_CLAIMS")


def assert_supported(
    answer: str,
    *,
    question: str | None = None,
    contexts: Any = (),
    allow: Collection[str] = (),
    checker: Checker | None = None,
    **settings: Any,
) -> Report:
    """Fails, showing the report, unless the answer has claims and all are SUPPORTED or have a verdict in `allow`."""
    __tracebackhide__ = True
    allowed = {"SUPPORTED", *(verdict.upper() for verdict in ([allow] if isinstance(allow, str) else allow))}
    if unknown := sorted(allowed.difference(_VERDICTS)):
        raise InputError(f"allow holds {unknown[0]!r}, which is no verdict. Choose from: {', '.join(_VERDICTS)}.")
    if checker and settings:
        raise InputError(f"Give a checker or settings ({', '.join(settings)}), not both.")
    if not isinstance(answer, str):
        raise AssertionError(f"The answer is {answer!r}, which is not text.")
    case = parse_case({"answer": answer, "question": question, "contexts": contexts})
    report = check_case(checker or Checker(**settings), case)
    # The top verdict is only the worst one, and allowing it does not allow those below it.
    found = {report.verdict, *(claim.verdict for claim in report.claims)}
    if wrong := [verdict for verdict in _VERDICTS if verdict in found - allowed]:
        raise AssertionError(f"The answer is not supported: {', '.join(wrong)}\n\n{render(report, 'text').decode()}")
    return report
