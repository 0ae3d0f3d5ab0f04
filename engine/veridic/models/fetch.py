"""Downloads. This is the only module of the model store that uses the network."""

import asyncio
import os
from collections.abc import Callable
from pathlib import Path

from veridic.errors import ModelError
from veridic.models.catalogue import Entry
from veridic.models.digest import file_sha256


def fetch(entry: Entry, downloads: Path) -> Path:
    """Returns the folder that holds the entry's files, each checked against its hash."""
    download = _from_hub if entry.source == "huggingface" else _from_conda
    paths = [_checked(entry, name, downloads, download) for name in entry.files]
    return paths[0].parent


def _checked(entry: Entry, name: str, downloads: Path, download: Callable[[Entry, str, Path, bool], Path]) -> Path:
    # The first try may be served by a damaged cache.
    for afresh in (False, True):
        try:
            path = download(entry, name, downloads, afresh)
        except Exception as error:  # each client has errors of its own, and of the libraries below it
            raise ModelError(f"Cannot download {entry.name} from {entry.source}: {_cause(error)}.") from error
        if file_sha256(path) == entry.files[name]:
            return path
    raise ModelError(f"The download of {name} for {entry.name} does not match its SHA-256, so it was not used.")


def _cause(error: BaseException) -> str:
    """The innermost error says what happened. The outer ones give advice about their own library."""
    while error.__cause__:
        error = error.__cause__
    if (response := getattr(error, "response", None)) is not None:
        return f"the server answered {response.status_code} {response.reason_phrase}"
    return (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")


def _from_hub(entry: Entry, name: str, downloads: Path, afresh: bool) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download

    # A GGUF file is used as it comes, so a second copy in the hub's cache would only take space.
    local_dir = downloads if name.endswith(".gguf") else None
    return Path(hf_hub_download(entry.name, name, revision=entry.revision, local_dir=local_dir, force_download=afresh))


def _from_conda(entry: Entry, name: str, downloads: Path, afresh: bool) -> Path:
    from concurrent.futures import ThreadPoolExecutor

    from rattler import Channel, Client
    from rattler.package_streaming import download_to_writer
    from tqdm import tqdm

    path = downloads / Path(name).name
    url = f"{Channel(entry.source).base_url}{name}"
    with (
        path.open("wb") as file,
        tqdm.wrapattr(file, "write", total=entry.megabytes * 10**6, desc=entry.name, leave=False) as counted,
        # A notebook or a server already runs an event loop on the calling thread.
        ThreadPoolExecutor(1) as thread,
    ):
        thread.submit(asyncio.run, download_to_writer(Client.default_client(), url, counted)).result()
    return path
