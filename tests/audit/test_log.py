import io
import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from sample_reports import sample_report
from veridic.audit import chain, entry, log
from veridic.errors import InputError
from veridic.result.load import load_reports


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "audit.log"
    for number in range(1, 5):
        assert log.append(path, sample_report(1, id=f"case-{number}")) == number
    return path


def problems_after(path, change):
    path.write_bytes(b"".join(change(path.read_bytes().splitlines(keepends=True))))
    return chain.verify(path).problems


def resealed(line):
    fields = json.loads(line.replace(b"SUPPORTED", b"REJECTED"))
    kept = {name: value for name, value in fields.items() if name not in ("format", "number", "sha256")}
    return entry.seal(fields["number"], kept) + b"\n"


def test_a_log_is_json_lines_that_hold_the_reports(path):
    assert chain.verify(path).problems == ()
    assert [json.loads(line)["number"] for line in path.read_bytes().splitlines()] == [1, 2, 3, 4]
    assert load_reports(path)[2] == sample_report(1, id="case-3")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda a: [a[0], a[1].replace(b"SUPPORTED", b"REJECTED"), *a[2:]], "Line 2: entry 2 was edited"),
        (lambda a: [*a[:3], a[3].replace(b"dana", b"dan").strip()], "Line 4: entry 4 was edited"),
        (lambda a: [a[0], a[1][:200] + b"\n", *a[2:]], "Line 2: entry 2 was edited"),
        (lambda a: [a[0], resealed(a[1]), *a[2:]], "Line 2: entry 2 is not the one that entry 3 followed"),
        (lambda a: [a[0], *a[2:]], "Line 2: entry 2 was removed"),
        (lambda a: a[2:], "Line 1: entries 1 to 2 were removed"),
        (lambda a: [a[0], a[2], a[1], a[3]], "Line 3: entry 2 is out of order"),
        (lambda a: [*a, a[1]], "Line 5: entry 2 appears a second time"),
        (lambda a: [*a[:2], b"hello\n", *a[2:]], "Line 3 is not a log entry"),
    ],
)
def test_each_kind_of_change_is_named_once_with_its_line(path, change, message):
    (problem,) = problems_after(path, change)
    assert problem.startswith(message)


def test_a_change_to_any_byte_is_found(tmp_path):
    path = tmp_path / "audit.log"
    log.append(path, sample_report(0))
    first = path.read_bytes()
    log.append(path, sample_report(0))
    second = path.read_bytes()[len(first) :]
    for position in [*range(160), *range(160, len(second), 37), *range(len(second) - 80, len(second) - 1)]:
        changed = bytearray(second)
        changed[position] ^= 1
        path.write_bytes(first + changed)
        assert chain.verify(path).problems, position


def test_windows_line_ends_change_nothing(path):
    assert problems_after(path, lambda lines: [line.replace(b"\n", b"\r\n") for line in lines]) == ()
    assert log.append(path, sample_report()) == 5
    assert chain.verify(path).problems == ()


@pytest.mark.parametrize("entries", [0, 3])
@pytest.mark.parametrize("written", [1, 15, 500, -2])
def test_a_write_killed_at_any_point_loses_no_finished_entry(path, entries, written):
    lines = path.read_bytes().splitlines(keepends=True)
    whole, torn = b"".join(lines[:entries]), lines[entries][:written]
    path.write_bytes(whole + torn)
    found = chain.verify(path)
    assert (found.problems, found.torn_bytes, len(found.links)) == ((), len(torn), entries)

    if entries:
        assert len(load_reports(path)) == entries
    assert log.append(path, sample_report()) == entries + 1
    assert path.read_bytes().startswith(whole)
    assert list(chain.entries(path))[-1].discarded_bytes == len(torn)


def test_an_entry_that_lacks_only_its_line_end_is_kept(path):
    path.write_bytes(path.read_bytes().rstrip())
    assert log.append(path, sample_report()) == 5
    assert len(chain.sound(path).links) == 5


@pytest.mark.parametrize("content", [b"My notes", b"My notes\n", b'{"format": 1, "id": "a"}\n', b"{\n}"])
def test_a_file_that_is_no_log_is_left_alone(tmp_path, content):
    path = tmp_path / "notes.txt"
    path.write_bytes(content)
    with pytest.raises(InputError, match="nothing was added"):
        log.append(path, sample_report())
    with pytest.raises(InputError, match="not an audit log"):
        chain.verify(path)
    assert path.read_bytes() == content


def test_a_newer_format_is_refused(tmp_path, monkeypatch):
    path = tmp_path / "audit.log"
    with monkeypatch.context() as newer:
        newer.setattr(entry, "FORMAT", 2)
        log.append(path, sample_report())
    for attempt in (lambda: chain.verify(path), lambda: log.append(path, sample_report())):
        with pytest.raises(InputError, match="Upgrade Veridic"):
            attempt()


def test_concurrent_processes_and_threads_make_one_chain(tmp_path):
    path, link = tmp_path / "audit.log", tmp_path / "link.log"
    link.symlink_to(path)
    reports = [sample_report(40, id=str(number)) for number in range(40)]
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(2, spawn) as processes, ThreadPoolExecutor(4) as threads:
        first = processes.submit(log.append, path, reports[0]).result()
        rest = [
            processes.submit(log.append, path, report) if index % 2 else threads.submit(log.append, link, report)
            for index, report in enumerate(reports[1:])
        ]
        assert sorted([first, *(each.result() for each in rest)]) == list(range(1, 41))
    assert chain.verify(path).problems == ()
    assert {report.id for report in load_reports(path)} == {report.id for report in reports}


def test_finding_the_last_entry_reads_only_the_end_of_the_log(path):
    class Counting(io.BytesIO):
        total = 0

        def read(self, size):
            self.total += size
            return super().read(size)

    file = Counting(path.read_bytes() * 1000)
    assert log._last_entry(file, len(file.getvalue()), path)[0] == 4
    assert file.total < len(file.getvalue()) / 50
