"""`veridic check`: one answer, one report."""

from pathlib import Path

import click

from veridic.cases import MAX_TEXT_CHARACTERS, check_case, parse_case
from veridic.cli.options import checking_options
from veridic.cli.output import Destination, report_options
from veridic.documents.text import decode
from veridic.errors import InputError
from veridic.settings import Settings


@click.command()
@click.argument("answer_file", metavar="ANSWER_FILE|-")
@click.option("--question", help="What was asked. A short answer is read together with it.")
@click.option("--context", "contexts", multiple=True, help="A passage of evidence, given in place. Repeatable.")
@click.option("--id", "case_id", help="The report's id.")
@report_options
@checking_options
def check(
    answer_file: str,
    question: str | None,
    contexts: tuple[str, ...],
    case_id: str | None,
    format: str | None,
    output: Path | None,
    settings: Settings,
) -> None:
    """Check an answer against sources and rules.

    Exits 0 when nothing is wrong, 1 when a claim is not SUPPORTED, and 2 on an error.
    """
    case = parse_case({"id": case_id, "answer": _read(answer_file), "question": question, "contexts": contexts})
    destination = Destination(format, output, settings, answer_file)
    # In a folder of sources, the answer and its earlier report would each support every claim.
    settings = settings.excluding(answer_file, destination.path)

    from veridic.checker import Checker

    destination.deliver(check_case(Checker(settings), case))


def _read(name: str) -> str:
    most = 4 * (MAX_TEXT_CHARACTERS + 1)
    try:
        with click.open_file(name, "rb") as file:
            if file.isatty():
                click.echo("Type or paste the answer, then press Ctrl-D.", err=True)
            data = file.read(most + 1)
    except OSError as error:
        raise InputError(f"Cannot read the answer {name}: {error.strerror}. Give a file, or - to pipe it.") from error
    if len(data) > most:
        raise InputError(f"The answer {name} is over {MAX_TEXT_CHARACTERS:,} characters long. Check it in parts.")
    text = decode(data, keep_line_ends=True)
    if "\0" in text or data.startswith(b"%PDF-"):
        raise InputError(f"The answer {name} is not text. Save it as plain text or Markdown, in UTF-8.")
    return text
