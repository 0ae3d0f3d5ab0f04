"""`veridic replay`: a report's verdicts derived again, with no model."""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from veridic.audit.differences import shown_apart
from veridic.audit.policy import FINAL_ANSWER, Policy
from veridic.audit.replay import Replay
from veridic.audit.replay import replay as replay_report
from veridic.errors import InputError
from veridic.render.text import counted, one_line
from veridic.result.load import FailedCase, read_results
from veridic.serial import to_json

# One edit, such as a claim's removal, can show in many places.
_MOST_SHOWN = 30


@click.command()
@click.argument("reports", metavar="REPORT.json", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--sources", metavar="PATH", multiple=True, help="Check hashes and quotes against these. Repeatable.")
@click.option("--cases", type=click.Path(path_type=Path), help="The same, for the contexts of these cases.")
@click.option("--rules", metavar="PATH", multiple=True, help="Show what these rules would change. Repeatable.")
@click.option("--threshold", "thresholds", metavar="NAME=VALUE", multiple=True, help="The same, for a threshold.")
@click.option("--as-of", metavar="YYYY-MM-DD", help="The same, for the day that the rules take as today.")
@click.option("--format", type=click.Choice(["text", "json"], case_sensitive=False), default="text")
def replay(
    reports: Path,
    sources: tuple[str, ...],
    cases: Path | None,
    rules: tuple[str, ...],
    thresholds: tuple[str, ...],
    as_of: str | None,
    format: str,
) -> None:
    """Derive the verdicts of a report, a batch or a log again, with no model.

    Exits 0 when all holds, 1 on any difference or change, and 2 on unreadable input.
    """
    policy = Policy(rules, dict(pair.partition("=")[::2] for pair in thresholds), as_of)
    originals = None
    if sources or cases:
        from veridic.audit.originals import Originals

        originals = Originals(sources, cases)
    totals: Counter[str] = Counter()
    for position, report in enumerate(read_results(reports), 1):
        if isinstance(report, FailedCase):
            totals["failed"] += 1
            continue
        result = replay_report(report, policy, originals)
        totals.update(
            reports=1,
            claims=result.claims,
            differing=bool(result.differences),
            changed=bool(result.changes),
            undecided=bool(result.needs_new_check),
            unconfirmed=len(result.unconfirmed_sources),
            underived=not (result.rederived or result.differences),
            faults=not result.holds,
        )
        if format == "json":
            click.echo(to_json(result))
        elif not result.holds:
            click.secho(one_line(f"Report {position}" if report.id is None else f"Case {report.id}"), bold=True)
            click.echo("".join(f"  {one_line(line)}\n" for line in _details(result)))
    if not totals["reports"]:
        raise InputError(f"{reports} holds only errors: none of its cases got a report.")
    for line in _conclusions(totals, policy.is_other, originals is not None):
        click.echo(line, err=format == "json")
    sys.exit(1 if totals["faults"] else 0)


def _details(result: Replay) -> Iterator[str]:
    for difference in result.differences[:_MOST_SHOWN]:
        yield f"{difference.place}: {difference.message}"
    if len(result.differences) > _MOST_SHOWN:
        yield f"… and {len(result.differences) - _MOST_SHOWN:,} more. --format json lists them all."
    for change in result.changes:
        long = change.subject == FINAL_ANSWER
        before, after = shown_apart(change.before, change.after) if long else (change.before, change.after)
        text = f" “{change.text}”" if change.text else ""
        yield f"{change.subject}{text}: {before} → {after}. {change.why}"
    if result.needs_new_check:
        yield f"needs a new check: {result.needs_new_check}"


def _conclusions(totals: Counter[str], other_policy: bool, with_sources: bool) -> Iterator[str]:
    replayed = f"Replayed {counted(totals['reports'], 'report')} with {counted(totals['claims'], 'claim')}"
    if totals["differing"]:
        yield f"{replayed}: differences in {counted(totals['differing'], 'report')}."
    elif totals["underived"]:
        yield f"{replayed}; {totals['underived']:,} not by the recorded rules, for want of a large table of theirs."
    elif other_policy:
        yield f"{replayed}: no difference under the recorded rules."
    else:
        yield f"{replayed}: every verdict, proof and final answer follows from the record."
    if with_sources and not totals["differing"]:
        yield "The sources given have their recorded hashes, and hold every quote."
    if totals["unconfirmed"]:
        yield f"Not confirmed: {counted(totals['unconfirmed'], 'source')}. Give both --sources and --cases."
    if other_policy:
        same = totals["reports"] - totals["faults"]
        counts = f"would change: {totals['changed']:,}; unchanged: {same:,}"
        undecided = f"; needs a new check: {totals['undecided']:,}" if totals["undecided"] else ""
        yield f"Reports under the other policy · {counts}{undecided}."
    if totals["failed"]:
        yield f"Skipped {counted(totals['failed'], 'case')} that had got no report."
