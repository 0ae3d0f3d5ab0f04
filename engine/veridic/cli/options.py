"""The flags that stand for settings, shared by the commands."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from veridic.settings import Settings

Command = Callable[..., Any]


def _thresholds(context: click.Context, parameter: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    thresholds = {}
    for pair in pairs:
        name, _, value = (part.strip() for part in pair.partition("="))
        if not name or not value:
            raise click.BadParameter(f"{pair!r} is not NAME=VALUE.")
        thresholds[name] = value
    return thresholds


def _choice(*choices: str) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)


_FLAGS: dict[str, dict[str, Any]] = {
    "sources": {"metavar": "PATH", "multiple": True, "help": "A document, or a folder of them. Repeatable."},
    "exclude": {"metavar": "PATH", "multiple": True, "help": "Leave this out of a folder of sources. Repeatable."},
    "index": {"metavar": "DIR", "help": "An index made by `veridic index`."},
    "rules": {"metavar": "PATH", "multiple": True, "help": "Rules to add to the core pack. Repeatable."},
    "thresholds": {
        "metavar": "NAME=VALUE",
        "multiple": True,
        "callback": _thresholds,
        "help": "Change a threshold of the rules. Repeatable.",
    },
    "as_of": {"metavar": "YYYY-MM-DD", "help": "The day that the rules take as today."},
    "verifier": {
        "type": _choice("auto", "nli", "gguf"),
        "help": "auto (default): the NLI model, then the GGUF model on uncertain claims. Or either alone.",
    },
    "gguf": {"metavar": "FILE", "help": "An instruct model to use in place of Qwen2.5-1.5B."},
    "embedder": {"metavar": "NAME|DIR", "help": "Another sentence-transformers model for retrieval."},
    "models": {"metavar": "DIR", "help": "The folder of models. Default: $VERIDIC_MODELS, or the user's cache."},
    "calibration": {"metavar": "FILE", "help": "A calibration made by `veridic calibrate`."},
    "cache": {"metavar": "DIR", "help": "Keep the models' outputs here, to reuse them in later runs."},
    "unverified": {"type": _choice("mark", "drop"), "help": "Mark (default) or drop INSUFFICIENT claims."},
    "endpoint": {"metavar": "URL", "help": "An OpenAI-compatible server that drafts answers."},
    "endpoint_model": {"metavar": "NAME", "help": "The model to ask for at the endpoint."},
    "log": {"metavar": "FILE", "help": "Append each report to this audit log."},
    "operator": {"metavar": "NAME", "help": "Who runs the check, for the report's manifest."},
    "threads": {"metavar": "N", "help": "Threads for the models. Default: $VERIDIC_THREADS, or every core."},
}


def settings_options(*names: str) -> Callable[[Command], Command]:
    """Gives a command flags for these settings, and one `settings` argument: the file's, with the flags on top."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_settings(*args: Any, config: str | None, **kwargs: Any) -> Any:
            flags = {name: kwargs.pop(name) for name in names}
            given = {name: value for name, value in flags.items() if value not in (None, ())}
            return command(*args, settings=Settings.build(Settings.load(config), **given), **kwargs)

        click.option("--config", metavar="FILE", help="The settings file. Default: ./veridic.yaml")(with_settings)
        for name in reversed(names):
            flag = "--threshold" if name == "thresholds" else f"--{name.replace('_', '-')}"
            click.option(flag, name, **_FLAGS[name])(with_settings)
        return with_settings

    return decorate


checking_options = settings_options(*_FLAGS)
model_options = settings_options("models")
