"""`veridic facts`: what the rules can see in a text."""

import sys

import click

from veridic.cli.options import checking_options
from veridic.cli.rules import echo
from veridic.documents.text import decode
from veridic.settings import Settings


@click.command()
@click.argument("text", metavar="TEXT|-")
@click.option("--question", help="What was asked.")
@click.option("--context", "--evidence", "contexts", multiple=True, help="A passage of evidence. Repeatable.")
@click.option("--all", "everything", is_flag=True, help="Also show the models' scores and the core pack's steps.")
@checking_options
def facts(text: str, question: str | None, contexts: tuple[str, ...], everything: bool, settings: Settings) -> None:
    """Print the sentences that hold of a text, ready to paste under `when`.

    Put a $variable in place of a quoted value to match any value. Pass --rules to see your own terms and tables.
    """
    from veridic.checker import Checker
    from veridic.reasoning.tools.seeing import sentences_seen

    checker = Checker(settings)
    if text == "-":
        text = decode(sys.stdin.buffer.read())
    scenes = checker.scenes(text, question, contexts)
    if not scenes:
        echo(["# This text has no sentence."])
    for number, (claim, scene) in enumerate(scenes):
        kind = "" if claim.kind == "statement" else f"  ({claim.kind})"
        echo([*([""] if number else []), f"# {claim.text}{kind}"])
        for heading, lines in sentences_seen(scene, checker.rulebook, everything).items():
            echo([f"#   {heading}", *(f"- {line}" for line in lines)])
