"""What a report says about the run that made it."""

import getpass
from contextlib import suppress
from datetime import UTC, datetime

import msgspec

from veridic.evidence.corpus import Corpus
from veridic.reasoning.rulebook import RuleBook
from veridic.result.judge import Judgement
from veridic.result.report import Manifest
from veridic.settings import Settings
from veridic.version import __version__


def make_manifest(
    judgement: Judgement,
    settings: Settings,
    corpus: Corpus,
    rulebook: RuleBook,
    models: dict[str, str],
    absent: dict[str, str],
    generator: str | None,
) -> Manifest:
    """`absent` gives the reason for each verifier that could not run."""
    observations = judgement.observations.values()
    ran = {name for observation in observations for name in observation.verifiers}
    return Manifest(
        time=datetime.now(UTC).isoformat(timespec="seconds"),
        operator=settings.operator or _login(),
        version=__version__,
        settings=msgspec.to_builtins(settings) | {"endpoint": _without_password(settings.endpoint)},
        sources=corpus.hashes(excerpt.source.name for each in observations for excerpt in each.evidence),
        rules={file.name: file.sha256 for file in rulebook.snapshot.files},
        models=models,
        verifiers={
            name: "ran" if name in ran else f"did not run: {absent.get(name, 'no claim needed it')}"
            for name in ("symbolic", "nli", "gguf")
        },
        unread=corpus.unread,
        overrides=rulebook.snapshot.overrides,
        generator=generator,
    )


def _login() -> str:
    # A container's user may have no name.
    with suppress(KeyError, OSError):
        return getpass.getuser()
    return "unknown"


def _without_password(url: str | None) -> str | None:
    if url is None:
        return None
    scheme, separator, rest = url.partition("?")[0].rpartition("://")
    return scheme + separator + rest.rpartition("@")[2]
