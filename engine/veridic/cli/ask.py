"""`veridic ask`: draft an answer from the sources, then check it."""

from pathlib import Path

import click

from veridic.cases import check_case, parse_case
from veridic.cli.options import checking_options
from veridic.cli.output import Destination, report_options
from veridic.errors import InputError
from veridic.settings import Settings


@click.command()
@click.argument("question")
@click.option("--context", "contexts", multiple=True, help="A passage of evidence, given in place. Repeatable.")
@click.option("--id", "case_id", help="The report's id.")
@report_options
@checking_options
def ask(
    question: str,
    contexts: tuple[str, ...],
    case_id: str | None,
    format: str | None,
    output: Path | None,
    settings: Settings,
) -> None:
    """Draft a short answer with the GGUF model or an endpoint, check it, and show what stands.

    Exits 0 when nothing is wrong, 1 when a claim is not SUPPORTED, and 2 on an error.
    """
    if not question.strip():
        raise InputError("The question is empty.")
    case = parse_case({"id": case_id, "question": question, "contexts": contexts})
    destination = Destination(format, output, settings)

    from veridic.checker import Checker

    destination.deliver(check_case(Checker(settings.excluding(destination.path)), case))
