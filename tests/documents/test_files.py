import os
import random
import zipfile

import pytest

from support.documents import WRITERS, document_in, written
from veridic.documents import limits
from veridic.documents.read import read_sources
from veridic.errors import InputError


def names(paths, **options):
    return [document.source.name.rpartition("/")[2] for document in read_sources(paths, **options)[0]]


def why_unread(path):
    documents, (unread,) = read_sources([path])
    assert not documents
    assert unread.source == str(path)
    return unread.why


@pytest.mark.parametrize("path", ["no/such/file.md", ""])
def test_a_missing_path_is_an_error(path):
    with pytest.raises(InputError, match="does not exist"):
        read_sources([path])


def test_a_folder_gives_each_file_once_in_order_without_litter(tmp_path):
    for name in ["b.md", "sub/c.txt", "a.md", ".git/config", "~$a.docx", "Thumbs.db"]:
        written(tmp_path / name, "Some text.")
    (tmp_path / "sub" / "loop").symlink_to(tmp_path)
    assert names([tmp_path, tmp_path / "a.md"]) == ["a.md", "b.md", "c.txt"]


def test_an_excluded_file_is_left_out_of_its_folder_unless_it_is_named(tmp_path):
    answer, _ = written(tmp_path / "answer.md", "A claim."), written(tmp_path / "answer.md.txt", "A fact.")
    assert names([tmp_path], exclude=[answer, None]) == ["answer.md.txt"]
    assert names([answer], exclude=[answer]) == ["answer.md"]


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("a.doc", "text", ".doc files are not read"),
        ("a.txt", "", "no text"),
        ("a.txt", b"\x89PNG\0\0\0data", "not text"),
        ("a.pdf", "not one", "damaged"),
        ("a.docx", "not one", "damaged"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0 and more", "encrypted"),
        ("a.json", '{"a": 1,\n"b"}', "line 2"),
        ("a.json", "[" * 100_000, "nested"),
        ("a.json", "[" * 200 + "]" * 200, "nested"),
        ("a.html", "<div>" * 1000 + "deep", "nested"),
        ("a.json", '{"format": 1, "id": null, "question": null}', "Veridic report"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_file_that_cannot_be_used_is_named_with_the_cause(tmp_path, name, content, why):
    assert why in why_unread(written(tmp_path / name, content))


def test_a_pipe_is_not_waited_on(tmp_path):
    os.mkfifo(tmp_path / "pipe.txt")
    assert "not a regular file" in why_unread(tmp_path / "pipe.txt")


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    os.truncate(written(tmp_path / "a.txt", ""), limits.FILE_BYTES + 1)
    assert "larger than 500 MB" in why_unread(tmp_path / "a.txt")


def test_an_archive_that_expands_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "EXPANDED_BYTES", limits.MEGABYTE)
    with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 2 * limits.MEGABYTE)
    assert "expands to more than 1 MB" in why_unread(tmp_path / "a.docx")


@pytest.mark.parametrize("name", WRITERS)
def test_a_damaged_file_is_read_or_named_and_never_crashes(tmp_path, name):
    WRITERS[name](tmp_path / name)
    data, chance = (tmp_path / name).read_bytes(), random.Random(0)
    for _ in range(15):
        start = chance.randrange(len(data))
        damaged = data[:start] + chance.randbytes(4) + data[start + chance.choice([4, 50, len(data)]) :]
        assert any(read_sources([written(tmp_path / name, damaged)]))


def test_a_sidecar_outranks_front_matter_which_outranks_the_text(tmp_path):
    text = (
        "---\ntitle: Doses\nVersion: 1.10\nstatus: draft\n---\nEffective date: 1 March 2024\nStatus: old\n\nTake one."
    )
    path = written(tmp_path / "a.md", text)
    written(tmp_path / "folder.meta.yaml", "authority: Ministry\nstatus: current")
    written(tmp_path / "a.md.meta.yaml", "status: withdrawn")
    (document,), unread = read_sources([tmp_path])
    assert (document.source.name, document.source.title, unread) == (str(path), "Doses", [])
    metadata = document.source.metadata
    assert [metadata[key] for key in ("version", "date", "authority", "status")] == [
        "1.10",
        "1 March 2024",
        "Ministry",
        "withdrawn",
    ]


def test_a_file_has_no_date_unless_it_states_one(tmp_path):
    WRITERS["prices.docx"](tmp_path / "a.docx")
    assert "date" not in document_in(tmp_path / "a.docx").source.metadata


def test_a_file_is_not_used_without_its_broken_sidecar(tmp_path):
    written(tmp_path / "a.md.meta.yaml", "status: withdrawn: 2024")
    assert "a.md.meta.yaml" in why_unread(written(tmp_path / "a.md", "Take one."))


def test_a_misnamed_sidecar_is_pointed_out(tmp_path):
    written(tmp_path / "a.md", "Take one.")
    written(tmp_path / "a.meta.yaml", "status: withdrawn")
    assert "describes no file" in read_sources([tmp_path])[1][0].why
