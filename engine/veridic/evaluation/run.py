"""Gets an outcome for each labelled case, by checking it or from a saved report."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from veridic.cases import check_case
from veridic.errors import InputError, ModelError, VeridicError
from veridic.evaluation.labels import LabelledCase
from veridic.evaluation.outcomes import Outcome, failure_of, outcome_of
from veridic.result.load import FailedCase, read_results

if TYPE_CHECKING:
    from veridic.checker import Checker

_NO_REPORT = "No saved report has this case's id, question and answer."


def check_cases(checker: "Checker", cases: Iterable[LabelledCase]) -> Iterator[Outcome]:
    """A case that fails is a wrong outcome. A model that fails would fail them all, so it stops the run."""
    for case in cases:
        try:
            if case.line.case is None:
                raise InputError(case.line.error)
            yield outcome_of(case.name, case.expects, check_case(checker, case.line.case))
        except ModelError:
            raise
        except VeridicError as error:
            yield failure_of(case.name, case.expects, str(error))
        except Exception as error:  # a fault of ours on one case should not cost a run of hours
            yield failure_of(case.name, case.expects, f"{type(error).__name__}: {error}")


def score_reports(path: str | Path, cases: Sequence[LabelledCase]) -> list[Outcome]:
    """Matches on the text as well as the id, so that a report of an older wording is never scored."""
    waiting: dict[tuple[str, str, str | None], deque[LabelledCase]] = {}
    for case in cases:
        if content := case.line.case:
            waiting.setdefault((str(content.id), content.question or "", content.answer), deque()).append(case)
    outcomes: dict[int, Outcome] = {}
    errors: dict[tuple[int | None, str], str] = {}
    for result in read_results(path):
        if isinstance(result, FailedCase):
            errors[result.line, str(result.id)] = result.error
            continue
        identity = (str(result.id), result.question or "")
        alike = waiting.get((*identity, result.answer)) or waiting.get((*identity, None))
        while alike and (alike[0].line.number, str(alike[0].line.id)) in errors:
            alike.popleft()
        if alike:
            case = alike.popleft()
            outcomes[case.line.number] = outcome_of(case.name, case.expects, result)
    if not outcomes:
        raise InputError(f"No report in {path} is of these cases. Make them with: veridic batch CASES --output FILE")

    def failure(case: LabelledCase) -> Outcome:
        error = case.line.error or errors.get((case.line.number, str(case.line.id)), _NO_REPORT)
        return failure_of(case.name, case.expects, error)

    return [outcomes.get(case.line.number) or failure(case) for case in cases]
