import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner
from filelock import FileLock

from veridic import Checker
from veridic.audit import log
from veridic.cli import main
from veridic.result.load import load_reports

SOURCE = "The Corvin bridge opened in 1971. It is 420 metres long."
FLAGS = ["--output", "reports.jsonl", "--sources", "bridge.md", "--verifier", "nli"]


def case(year, **more):
    return json.dumps({"answer": f"The Corvin bridge opened in {year}.", **more})


# Ids repeat or are missing, and two cases are the same.
CASES = [case(1971, id="a"), case(1980, id="a"), case(1971), case(1971)]
MANY = [case(1960 + number, id=number) for number in range(14)]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("VERIDIC_THREADS", "1")
    Path("bridge.md").write_text(SOURCE)


@pytest.fixture
def checked(monkeypatch):
    """The answers that this process really checks."""
    answers, check = [], Checker.check

    def noting(self, answer, **arguments):
        answers.append(answer)
        return check(self, answer, **arguments)

    monkeypatch.setattr(Checker, "check", noting)
    return answers


def batch(lines, *flags):
    Path("cases.jsonl").write_text("\n".join(lines))
    return CliRunner().invoke(main, ["batch", "cases.jsonl", *FLAGS, *flags])


def start(lines, *flags):
    Path("cases.jsonl").write_text("\n".join(lines))
    command = [sys.executable, "-m", "veridic", "batch", "cases.jsonl", *FLAGS, *flags]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True)


def wait_for_reports(process, count):
    while not Path("reports.jsonl").exists() or Path("reports.jsonl").read_bytes().count(b"\n") < count:
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.005)


def written(name="reports.jsonl"):
    return [json.loads(line) for line in Path(name).read_bytes().splitlines()]


def timeless():
    return [{**line, "manifest": {**line["manifest"], "time": None}} for line in written()]


def assert_each_report_is_logged_once():
    assert load_reports("log.jsonl") == load_reports("reports.jsonl")
    assert CliRunner().invoke(main, ["audit", "verify", "log.jsonl"]).exit_code == 0


@pytest.fixture
def in_one_process():
    assert batch(MANY).exit_code == 0
    reports = timeless()
    Path("reports.jsonl").unlink()
    return reports


def test_each_case_gets_the_report_that_it_gets_alone(checker):
    result = batch(CASES)
    assert (result.exit_code, result.stdout) == (0, "")
    assert "Done: 4/4" in result.stderr
    assert [(line["id"], line["verdict"]) for line in written()] == [
        ("a", "SUPPORTED"),
        ("a", "CORRECTED"),
        (None, "SUPPORTED"),
        (None, "SUPPORTED"),
    ]
    alone = Checker(sources="bridge.md", verifier="nli").check("The Corvin bridge opened in 1980.")
    assert load_reports("reports.jsonl")[1].claims == alone.claims


def test_a_bad_line_gets_an_error_in_its_place_and_loses_no_other():
    result = batch([CASES[0], "{oops", "", '{"id": 7, "answer": 1}', CASES[1]])
    assert result.exit_code == 2
    assert [(line["batch"]["line"], line["id"], "error" in line) for line in written()] == [
        (1, "a", False),
        (2, None, True),
        (4, 7, True),
        (5, "a", False),
    ]
    assert "Line 2: The line is not valid JSON" in result.stderr


@pytest.mark.parametrize(("whole", "torn"), [(0, 3), (1, 0), (2, 500), (3, -1), (4, 0)])
def test_a_cut_output_is_completed_with_no_case_lost_or_done_twice(checked, whole, torn):
    batch(CASES)
    expected, lines = timeless(), [*Path("reports.jsonl").read_bytes().splitlines(keepends=True), b""]
    Path("reports.jsonl").write_bytes(b"".join(lines[:whole]) + lines[whole][:torn])
    checked.clear()
    assert batch(CASES).exit_code == 0
    assert (timeless(), len(checked)) == (expected, len(CASES) - whole)
    assert not list(Path().glob("*.old-*"))


def test_only_a_mended_or_added_line_is_checked_again(checked):
    batch([CASES[0], "{oops", *CASES[2:]], "--log", "log.jsonl")
    checked.clear()
    assert batch([case(1999), *CASES], "--log", "log.jsonl").exit_code == 0
    assert checked == ["The Corvin bridge opened in 1999.", "The Corvin bridge opened in 1980."]
    assert [line["batch"]["line"] for line in written()] == [1, 2, 3, 4, 5]
    assert len(load_reports("log.jsonl")) == 5
    assert not list(Path().glob("*.old-*"))


def test_a_check_that_failed_is_tried_again(monkeypatch, checked):
    check = Checker.check
    with monkeypatch.context() as patch:
        patch.setattr(Checker, "check", lambda *args, **kwargs: 1 / 0 if "1980" in args[1] else check(*args, **kwargs))
        assert batch(CASES).exit_code == 2
    assert "ZeroDivisionError" in written()[1]["error"]
    checked.clear()
    assert batch(CASES).exit_code == 0
    assert checked == ["The Corvin bridge opened in 1980."]


@pytest.mark.parametrize("change", ["source", "rule", "setting"])
def test_old_reports_are_set_aside_when_what_they_rest_on_changes(checked, change):
    rule = "pack: own\nversion: 1\nrules:\n- id: r\n  when: ['the claim says \"%s\"']\n  then: reject\n  because: No.\n"
    Path("own.yaml").write_text(rule % "tunnel")
    batch(CASES[:1], "--rules", "own.yaml")
    before = Path("reports.jsonl").read_bytes()
    if change == "source":
        Path("bridge.md").write_text(SOURCE.replace("1971", "1972"))
    elif change == "rule":
        Path("own.yaml").write_text(rule % "bridge")
    result = batch(CASES[:1], "--rules", "own.yaml", *(["--unverified", "drop"] if change == "setting" else []))
    assert (result.exit_code, len(checked)) == (0, 2)
    assert written()[0]["verdict"] == {"source": "CORRECTED", "rule": "REJECTED", "setting": "SUPPORTED"}[change]
    assert Path("reports.jsonl.old-1").read_bytes() == before
    assert "reports.jsonl.old-1" in result.stderr


def test_reports_of_cases_that_were_removed_are_set_aside():
    batch(CASES)
    batch(CASES[:1])
    assert (len(written()), len(written("reports.jsonl.old-1"))) == (1, 4)


def test_an_unrelated_file_is_replaced_only_on_request():
    Path("reports.jsonl").write_text('{"mine": 1}')
    result = batch(CASES[:1])
    assert (result.exit_code, written()) == (2, [{"mine": 1}])
    assert "--overwrite" in result.stderr
    assert batch(CASES[:1], "--overwrite").exit_code == 0
    assert [line["verdict"] for line in written()] == ["SUPPORTED"]


@pytest.mark.parametrize(
    "flags", [["--output", "cases.jsonl", "--overwrite"], ["--sources", "gone"], ["--log", "reports.jsonl"]]
)
def test_a_mistake_that_stops_the_batch_touches_nothing(flags):
    assert batch(CASES, *flags).exit_code == 2
    assert not Path("reports.jsonl").exists()
    assert len(written("cases.jsonl")) == len(CASES)


def test_a_second_batch_cannot_write_the_same_output():
    with FileLock(".reports.jsonl.lock"):
        result = batch(CASES)
    assert result.exit_code == 2
    assert "Another batch is writing" in result.stderr


def test_the_cases_are_not_their_own_evidence():
    for _ in range(2):
        result = batch([json.dumps({"answer": "Ines Varga kept bees."})], "--sources", ".", "--log", "log.jsonl")
    assert "1 from an earlier run" in result.stderr
    assert written()[0]["verdict"] == "INSUFFICIENT"


def test_cases_can_be_piped_in_and_reports_out():
    result = CliRunner().invoke(main, ["batch", "-", *FLAGS[2:]], input="\n".join(CASES[:2]))
    assert [json.loads(line)["verdict"] for line in result.stdout.splitlines()] == ["SUPPORTED", "CORRECTED"]


def test_a_report_that_was_written_and_not_yet_logged_is_logged_on_resuming(monkeypatch):
    append = log.append

    def stopping(path, report):
        if len(written()) == len(CASES):
            raise KeyboardInterrupt
        append(path, report)

    with monkeypatch.context() as patch:
        patch.setattr(log, "append", stopping)
        assert batch(CASES, "--log", "log.jsonl").exit_code == 130
    for _ in range(2):
        assert batch(CASES, "--log", "log.jsonl").exit_code == 0
        assert_each_report_is_logged_once()


def test_a_killed_batch_leaves_no_worker_behind_and_resumes(in_one_process):
    with start(MANY, "--workers", "2", "--log", "log.jsonl") as process:
        wait_for_reports(process, 1)
        workers = psutil.Process(process.pid).children()
        process.kill()
    _, alive = psutil.wait_procs(workers, timeout=3)
    assert [worker for worker in alive if worker.status() != psutil.STATUS_ZOMBIE] == []
    assert Path("reports.jsonl").read_bytes().count(b"\n") < len(MANY)
    assert batch(MANY, "--log", "log.jsonl").exit_code == 0
    assert timeless() == in_one_process
    assert_each_report_is_logged_once()


def test_local_workers_give_the_same_reports_although_one_is_killed(in_one_process):
    with start(MANY, "--workers", "2") as process:
        wait_for_reports(process, 1)
        children = psutil.Process(process.pid).children()
        next(child for child in children if "spawn_main" in " ".join(child.cmdline())).kill()
        assert process.wait() == 0, process.stderr.read()
    assert timeless() == in_one_process


def test_two_dask_workers_give_the_same_reports_although_one_is_killed(in_one_process, tmp_path, monkeypatch):
    from distributed import LocalCluster

    # The workers start elsewhere, as they would on another machine.
    monkeypatch.chdir(tmp_path.parent)
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        address = cluster.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--no-nanny", "--no-dashboard"]
        workers = [subprocess.Popen([*command, "--nthreads", "1", "--host", "127.0.0.1"]) for _ in range(2)]
        os.chdir(tmp_path)
        try:
            cluster.wait_for_workers(2, timeout=120)
            with start(MANY, "--scheduler", address, "--log", "log.jsonl") as process:
                wait_for_reports(process, 1)
                assert any(worker.processing for worker in cluster.scheduler.workers.values())
                workers[0].send_signal(signal.SIGKILL)
                assert process.wait() == 0, process.stderr.read()
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert timeless() == in_one_process
    assert_each_report_is_logged_once()
