import json
import os
import random
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner
from filelock import FileLock

from support.documents import written
from veridic.cli import main
from veridic.documents.files import INDEX_FILE
from veridic.errors import InputError
from veridic.evidence.corpus import Corpus
from veridic.evidence.index import build
from veridic.evidence.index.build import build_index

INDEX = Path("ix", INDEX_FILE)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(written(tmp_path / "home" / "note", "").parent)
    written(Path("docs/bridge.md"), "# Bridge\nThe bridge opened in 1971.\n# Tolls\nA car pays $2.")
    written(Path("docs/tunnel.txt"), "The tunnel is 4 km long.")


@pytest.fixture
def built(embedder):
    return build_index(["docs"], "ix", embedder)


@pytest.fixture
def found(embedder):
    def search(query, index="ix", **options):
        return [hit.sentences[-1].text for hit in Corpus.open(index=index, embedder=embedder, **options).search(query)]

    return search


class Other:
    """The real embedder under another name."""

    def __init__(self, embedder):
        self.embed, self.dimensions, self.fingerprint = embedder.embed, embedder.dimensions, "other"


def test_an_index_gives_what_its_sources_give(built, embedder):
    stored, direct = Corpus.open(index="ix", embedder=embedder), Corpus.open(["docs"], embedder=embedder)
    assert stored.search("When did the bridge open?") == direct.search("When did the bridge open?")
    assert stored.search_linked("tunnel toll") == direct.search_linked("tunnel toll")
    assert stored.sentences("docs/bridge.md", 1, 3) == direct.sentences("docs/bridge.md", 1, 3) != ()
    assert list(stored.hashes(["docs/tunnel.txt"])) == ["index:ix", "docs/tunnel.txt"]


def test_an_update_handles_only_what_changed_and_ranks_as_a_new_index_does(built, embedder):
    written(Path("docs/bridge.md"), "# Bridge\nThe bridge opened in 1971.\n# Tolls\nA car pays $3.")
    Path("docs/tunnel.txt").rename("docs/adit.txt")
    outcome = build_index([], "ix", embedder)
    changes = outcome.changes
    assert (changes.added, changes.changed, changes.deleted) == (
        ["docs/adit.txt"],
        ["docs/bridge.md"],
        ["docs/tunnel.txt"],
    )
    assert outcome.embedded == 1
    assert b"pays $2" not in INDEX.read_bytes()
    build_index(["docs"], "new", embedder)
    assert Corpus.open(index="ix", embedder=embedder).search("toll") == Corpus.open(
        index="new", embedder=embedder
    ).search("toll")


def test_nothing_is_written_when_nothing_changed(built, embedder):
    before = INDEX.stat().st_ino, INDEX.stat().st_mtime_ns
    assert not build_index(["./docs/"], "ix", embedder).changes.stale
    assert (INDEX.stat().st_ino, INDEX.stat().st_mtime_ns) == before


def test_other_paths_are_added_unless_only_they_are_wanted(built, embedder):
    written(Path("more.md"), "The ferry is red.")
    assert build_index(["more.md"], "ix", embedder).documents == 3
    assert build_index(["more.md"], "ix", embedder, only=True).documents == 1


def edit_keeping_size_and_time():
    status = Path("docs/tunnel.txt").stat()
    written(Path("docs/tunnel.txt"), "The tunnel is 9 km long.")
    os.utime("docs/tunnel.txt", ns=(status.st_atime_ns, status.st_mtime_ns))


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (edit_keeping_size_and_time, "tunnel.txt was changed"),
        (lambda: written(Path("docs/tunnel.txt.meta.yaml"), "status: withdrawn"), "tunnel.txt was changed"),
        (lambda: Path("docs/tunnel.txt").unlink(), "tunnel.txt was deleted"),
        (lambda: written(Path("docs/new.md"), "New."), "new.md was added"),
    ],
)
def test_a_stale_index_says_so_and_gives_what_the_files_now_say(built, embedder, change, said):
    change()
    stale, direct = Corpus.open(index="ix", embedder=embedder), Corpus.open(["docs"], embedder=embedder)
    assert re.search(f"stale.*{said}.*veridic index --index ix", stale.unread[0].why)
    for search in (Corpus.search, Corpus.search_linked):
        assert evidence(search(stale, "tunnel")) == evidence(search(direct, "tunnel"))
    assert stale.sentences("docs/tunnel.txt", 0, 1) == direct.sentences("docs/tunnel.txt", 0, 1)
    assert stale.hashes(["docs/tunnel.txt"]).get("docs/tunnel.txt") == direct.hashes().get("docs/tunnel.txt")


def evidence(hits):
    return sorted(repr((hit.source, hit.sentences)) for hit in hits)


def test_an_index_whose_files_are_all_gone_is_refused(built, found):
    shutil.rmtree("docs")
    with pytest.raises(InputError, match="stale: all of its files are gone"):
        found("tunnel")


def test_an_index_works_from_any_folder_and_moves_with_its_documents(built, found, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert found("tunnel", "home/ix")[0] == "The tunnel is 4 km long."
    shutil.copytree("home", "copy")
    shutil.rmtree("home")
    assert found("tunnel", "copy/ix")[0] == "The tunnel is 4 km long."


def test_an_excluded_file_is_no_evidence_and_leaves_the_index_fresh(built, found):
    written(Path("docs/answer.md"), "The tunnel is 9 km long.")
    assert sorted(found("tunnel", exclude=["docs/answer.md", "docs/tunnel.txt"])) == [
        "A car pays $2.",
        "The bridge opened in 1971.",
    ]


def test_unread_files_are_remembered(embedder):
    written(Path("docs/broken.pdf"), "not one")
    build_index(["docs"], "docs/ix", embedder)
    written(Path("docs/later.png"), "a picture")
    assert [each.source for each in Corpus.open(index="docs/ix", embedder=embedder).unread] == [
        "docs/broken.pdf",
        "docs/later.png",
    ]


def test_another_embedder_is_detected_and_the_next_build_embeds_again(built, embedder):
    with pytest.raises(InputError, match="another embedder"):
        Corpus.open(index="ix", embedder=Other(embedder))
    assert build_index([], "ix", Other(embedder)).embedded == built.passages


def test_a_newer_format_is_refused_and_left_alone(built, embedder, found):
    sqlite3.connect(INDEX).executescript("PRAGMA user_version = 99").connection.close()
    before = INDEX.read_bytes()
    for action in (lambda: found("tunnel"), lambda: build_index(["docs"], "ix", embedder)):
        with pytest.raises(InputError, match="format 99"):
            action()
    assert INDEX.read_bytes() == before


@pytest.mark.parametrize("size", [0, 10, 9000])
def test_a_damaged_index_is_named_and_can_be_built_again(built, embedder, found, size):
    os.truncate(INDEX, size)
    with pytest.raises(InputError, match="damaged"):
        found("tunnel")
    build_index(["docs"], "ix", embedder)
    assert found("tunnel")[0] == "The tunnel is 4 km long."


def test_two_builds_do_not_run_at_once(built, embedder):
    with FileLock(f"{INDEX}.lock"), pytest.raises(InputError, match="Another process"):
        build_index(["docs"], "ix", embedder)


def test_an_open_corpus_outlives_an_update(built, embedder):
    corpus = Corpus.open(index="ix", embedder=embedder)
    Path("docs/tunnel.txt").unlink()
    build_index([], "ix", embedder)
    assert corpus.search("tunnel")[0].source.name == "docs/tunnel.txt"


def test_an_interrupted_build_goes_on_where_it_stopped(embedder, found, monkeypatch):
    def interrupt(items, step):
        yield from items[:2]
        if step == "Embedding":
            raise KeyboardInterrupt

    monkeypatch.setattr(build, "_SAVE_SECONDS", -1)
    with pytest.raises(KeyboardInterrupt):
        build_index(["docs"], "ix", embedder, progress=interrupt)
    with pytest.raises(InputError, match="no complete index"):
        found("tunnel")
    assert build_index(["docs"], "ix", embedder).embedded == 1


def test_a_kill_at_any_moment_leaves_the_last_index_usable(built, embedder, found):
    records = [{"id": number, "text": f"Crate {number} holds bolts."} for number in range(200)]
    written(Path("docs/more.jsonl"), "\n".join(map(json.dumps, records)))
    chance = random.Random(0)
    for _ in range(4):
        command = [sys.executable, "-m", "veridic", "index", "docs", "--index", "ix"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
            process.stderr.read(1)  # the progress bar has started
            time.sleep(chance.random() / 2)
            process.kill()
        assert found("How long is the tunnel?")[0] == "The tunnel is 4 km long."
    build_index(["docs"], "ix", embedder)
    assert found("Crate 150")[0] == "Crate 150 holds bolts."
    assert sorted(path.name for path in Path("ix").iterdir()) == [INDEX_FILE, f"{INDEX_FILE}.lock"]


def test_the_command_reports_its_work_and_names_what_it_could_not_read():
    written(Path("docs/broken.pdf"), "not one")
    result = CliRunner().invoke(main, ["index", "docs", "--index", "ix"])
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [
        "Files: 3 added, 0 changed, 0 deleted, 0 unchanged.",
        "ix: 2 documents, 3 passages, from docs",
    ]
    assert "Embedding" in result.stderr and "Not read: docs/broken.pdf" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["docs"], "--index DIR"),
        (["--index", "ix"], "Name the files"),
        (["nowhere", "--index", "ix"], "does not exist"),
        (["docs", "--index", "note"], "is a file"),
    ],
)
def test_a_mistaken_command_says_what_to_do(arguments, said):
    result = CliRunner().invoke(main, ["index", *arguments])
    assert (result.exit_code, said in result.stderr) == (2, True)
