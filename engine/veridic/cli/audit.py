"""`veridic audit`: the log, its heads, signatures and reviews."""

import sys
from pathlib import Path

import click
import msgspec

from veridic.audit import attest, chain, log, signing
from veridic.audit.review import add_review, find_check, report_of
from veridic.errors import InputError
from veridic.render.files import EXISTING_FILE, NEW_FILE, emit
from veridic.render.text import counted, one_line
from veridic.render.view import review_view
from veridic.render.wording import VERDICTS
from veridic.result.load import load_reports, read_results
from veridic.result.report import Verdict


@click.group()
def audit() -> None:
    """Verify, sign and review reports and logs."""


@audit.command()
@click.argument("file", type=EXISTING_FILE)
@click.option("--head", type=EXISTING_FILE, help="A head taken earlier, to find a cut or rewritten log.")
@click.option("--key", type=EXISTING_FILE, help="The signer's public key.")
@click.option("--report", type=EXISTING_FILE, help="Also confirm that this file is what was logged or signed.")
@click.option("--output", "-o", type=NEW_FILE, help="Write a signed report out of its envelope.")
def verify(file: Path, head: Path | None, key: Path | None, report: Path | None, output: Path | None) -> None:
    """Find any change to a log or a signed report.

    Exits 0 when all holds, 1 when it does not, and 2 on unreadable input.
    """
    envelope = None if chain.is_log(file) else signing.parse_envelope(file.read_bytes())
    if (envelope and head) or (not envelope and output):
        raise click.UsageError("--head goes with a log, and --output with a signed report.")
    outcome = (
        attest.verify_envelope(file, envelope, key, report) if envelope else attest.verify_log(file, head, key, report)
    )
    if outcome.problems:
        click.secho(one_line(f"{file} does not verify."), fg="red", bold=True)
    for line in outcome.problems or outcome.assurances:
        click.echo(one_line(line))
    if outcome.problems:
        sys.exit(1)
    if output:
        emit(outcome.payload, output, keep=(file, key, report))


@audit.command(name="list")
@click.argument("log_file", metavar="LOG", type=EXISTING_FILE)
def list_entries(log_file: Path) -> None:
    """List a log's checks and reviews."""
    for entry in chain.entries(log_file):
        what = ""
        if entry.review:
            view = review_view(entry.review)
            what = f"review of entry {entry.review.entry}: {view.statement}"
        elif report := report_of(entry, log_file):
            case = "" if report.id is None else f" of {report.id}"
            claims = counted(len(report.claims), "claim")
            what = f"check{case} by {report.manifest.operator}: {report.verdict}, {claims}"
        click.echo(f"{entry.number:>5}  {one_line(entry.time)}  {one_line(what)}")


@audit.command()
@click.argument("log_file", metavar="LOG", type=NEW_FILE)
@click.argument("reports", type=EXISTING_FILE)
def add(log_file: Path, reports: Path) -> None:
    """Add saved reports to a log."""
    for report in load_reports(reports):
        click.echo(f"Added as entry {log.append(log_file, report)}.")


@audit.command()
@click.argument("key", type=NEW_FILE)
def keygen(key: Path) -> None:
    """Make an Ed25519 key pair: KEY, and its .pub file.

    The private key is encrypted when VERIDIC_KEY_PASSPHRASE is set.
    """
    public = signing.generate_keys(key)
    click.echo(one_line(f"Keep {key} secret. Give {public} to those who verify."))
    click.echo(f"Key id: {signing.key_id(signing.load_public_key(public))}")


@audit.command()
@click.argument("log_file", metavar="LOG", type=EXISTING_FILE)
@click.option("--key", type=EXISTING_FILE, help="The private key to sign it with.")
@click.option("--output", "-o", type=NEW_FILE, help="Write to this file, not to standard output.")
def head(log_file: Path, key: Path | None, output: Path | None) -> None:
    """Record where a log stands, to keep apart from it."""
    content = msgspec.json.encode(attest.head_of(log_file)) + b"\n"
    if key:
        content = signing.sign(content, signing.HEAD_TYPE, signing.load_private_key(key))
    emit(content, output, keep=(log_file, key))


@audit.command()
@click.argument("report", type=EXISTING_FILE)
@click.option("--key", type=EXISTING_FILE, required=True, help="The private key.")
@click.option("--output", "-o", type=NEW_FILE, help="Write to this file, not to standard output.")
def sign(report: Path, key: Path, output: Path | None) -> None:
    """Put a JSON report, or a batch, in a signed DSSE envelope."""
    if chain.is_log(report):
        raise InputError(f"{report} is a log. Sign its head with: veridic audit head {report} --key {key}")
    for _ in read_results(report):  # a key should vouch for nothing but reports
        pass
    emit(signing.sign(report.read_bytes(), signing.REPORT_TYPE, signing.load_private_key(key)), output, (report, key))


@audit.command()
@click.argument("log_file", metavar="LOG", type=EXISTING_FILE)
@click.option("--entry", type=int, help="The check's number in `veridic audit list`.")
@click.option("--case", help="The check's case id, instead of --entry.")
@click.option("--claim", type=int, help="The claim's number. Without it, the review is of the whole answer.")
@click.option("--confirm", is_flag=True, help="Agree with the verdict.")
@click.option("--override", type=click.Choice(VERDICTS, case_sensitive=False), help="Give another verdict.")
@click.option("--name", required=True, help="Who reviewed it.")
@click.option("--reason", required=True, help="Why.")
def review(
    log_file: Path,
    entry: int | None,
    case: str | None,
    claim: int | None,
    confirm: bool,
    override: Verdict | None,
    name: str,
    reason: str,
) -> None:
    """Confirm or override a verdict, as a new entry of the log."""
    if confirm == bool(override):
        raise click.UsageError("Give either --confirm or --override VERDICT.")
    number, _ = find_check(log_file, entry, case)
    added = add_review(log_file, number, claim=claim, verdict=override, name=name, reason=reason)
    click.echo(one_line(review_view(added).statement))
    click.echo(one_line(f"See both with: veridic render {log_file} --entry {number}"))
