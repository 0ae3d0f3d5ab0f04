"""The command line: a thin shell over the Python API."""

import os
import traceback
from importlib import import_module
from typing import Any

import click

from veridic.errors import VeridicError, unexpected
from veridic.version import __version__

# Each is the function of that name in the module of that name, imported only when it is run.
COMMANDS = {
    "check": "Check an answer against sources and rules.",
    "batch": "Check every case of a JSONL file.",
    "ask": "Draft an answer from the sources, then check it.",
    "index": "Build or update a lasting index of documents.",
    "rules": "Start, check and test rule packs.",
    "facts": "Show what the rules can see in a text.",
    "explain": "Show the proof of a verdict, or why a rule did not fire.",
    "render": "Turn saved reports into HTML, PDF, Markdown or a summary.",
    "replay": "Derive a report's verdicts again, with no model.",
    "audit": "Verify, sign and review reports and logs.",
    "eval": "Score the verdicts on labelled cases.",
    "calibrate": "Fit the confidence to your own labelled cases.",
    "serve": "Run the HTTP service and the rule workbench.",
    "models": "Fetch, list, verify and export the models.",
}


class Failure(click.ClickException):
    """Every failure ends as this or as `Interrupted`, since Python's own status of 1 would read as a verdict."""

    exit_code = 2

    def format_message(self) -> str:
        from veridic.render.text import visible

        return visible(self.message)  # it may quote a file's name or its text


class Interrupted(click.ClickException):
    exit_code = 130


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"veridic.cli.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except VeridicError as error:
            raise Failure(str(error)) from error
        except (click.ClickException, click.exceptions.Exit):
            raise
        except (KeyboardInterrupt, click.Abort) as error:
            raise Interrupted("Interrupted.") from error
        except BrokenPipeError as error:
            # Or Python would complain again as it closes standard output.
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            raise click.exceptions.Exit(Failure.exit_code) from error
        except OSError as error:
            raise Failure(f"{error.filename}: {error.strerror}" if error.filename else str(error)) from error
        except Exception as error:
            if os.environ.get("VERIDIC_DEBUG"):
                traceback.print_exc()
            raise Failure(f"{unexpected(error)} Set VERIDIC_DEBUG=1 to see where.") from error


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="veridic")
def main() -> None:
    """Check a language model's answer against your documents and rules, offline."""
