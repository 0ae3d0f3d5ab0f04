"""`veridic explain`: the proof of a verdict, or why a rule did not fire."""

from collections.abc import Iterator

import click

from veridic.cli.rules import echo
from veridic.errors import InputError
from veridic.reasoning.rulebook import RuleBook
from veridic.reasoning.tools.explaining import account_of, proof_lines
from veridic.render.text import counted
from veridic.render.view import place
from veridic.result.judge import rejudge
from veridic.result.load import load_reports
from veridic.result.report import Report


@click.command()
@click.argument("report_file", metavar="REPORT.json")
@click.option("--claim", type=click.IntRange(min=1), metavar="N", help="Only this claim, counted from 1.")
@click.option("--id", "case_id", help="Only this report, of a batch or a log.")
@click.option("--why-not", "rule_id", metavar="RULE", help="Name the condition of this rule that failed.")
@click.option("--rules", metavar="PATH", multiple=True, help="With --why-not: these rules, in place of those recorded.")
def explain(
    report_file: str, claim: int | None, case_id: str | None, rule_id: str | None, rules: tuple[str, ...]
) -> None:
    """Print each claim's smallest proof, down to quotes, table rows and model scores. No model is run."""
    if rules and not rule_id:
        raise click.UsageError("--rules goes with --why-not. To judge a report by other rules, use `veridic replay`.")
    reports = [report for report in load_reports(report_file) if case_id in (None, str(report.id))]
    if not reports:
        raise InputError(f"{report_file} has no report with the id {case_id!r}.")
    if claim and all(claim > len(report.claims) for report in reports):
        raise InputError(f"There is no claim {claim}: the report has {counted(len(reports[0].claims), 'claim')}.")
    for report in reports:
        if len(reports) > 1:
            echo([f"Report {report.id}: {report.verdict}"])
        echo(_why_not(report, rule_id, rules, claim) if rule_id else _proofs(report, claim))


def _proofs(report: Report, only: int | None) -> Iterator[str]:
    for number, claim in enumerate(report.claims, 1):
        if only in (None, number):
            yield from (f"Claim {number}: {claim.text}", f"{claim.verdict}: {claim.explanation}")
            yield from [f"Corrected to: {claim.corrected}"] if claim.corrected else []
            yield from ("", *proof_lines(claim.proof), "")
            yield from (f"Evidence: “{citation.quote}” ({place(citation)})" for citation in claim.evidence)
            yield from [""] if claim.evidence else []
    for finding in report.findings:
        if only is None or (only <= len(report.claims) and finding.span == report.claims[only - 1].span):
            yield f"Finding on the {finding.scope.replace('_', ' ')} ({finding.action}): {finding.explanation}"
            yield from ("", *proof_lines(finding.proof), "")
    if not report.claims and not report.findings:
        yield "The answer has no claim, so there is nothing to prove."


def _why_not(report: Report, rule_id: str, rules: tuple[str, ...], claim: int | None) -> Iterator[str]:
    recorded = report.record.rules
    book = (
        RuleBook.load(rules, thresholds=recorded.thresholds, as_of=recorded.as_of)
        if rules
        else RuleBook.from_snapshot(recorded)
    )
    return account_of(rule_id, rejudge(report, book), report.answer, book, claim)
