"""The service on the real models."""

import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from serving import serving
from veridic.audit import chain
from veridic.checker import Checker
from veridic.reasoning.rulebook import RuleBook
from veridic.service.app import create_app

CLAIM = "Ines Varga won the Corvin Medal in 1971."
FORBID = 'pack: {0}\nversion: 1\nrules:\n  - id: no-{0}\n    when:\n      - the claim says "{0}"\n    then: reject\n'


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("service")
    (folder / "served.md").write_text("The Orlo bridge opened in 1988.")
    (folder / "private.csv").write_text(f"note\n{CLAIM}\n")
    (folder / "bridges.yaml").write_text(FORBID.format("bridge"))
    return folder


@pytest.fixture(scope="module")
def client(checker, folder):
    book = RuleBook.load([folder / "bridges.yaml"])
    served = checker.with_rules(book, sources=[folder / "served.md"], log=folder / "audit.log")
    with serving(create_app(served)) as client:
        yield client


def verdicts(client, **trial):
    return re.findall(r'data-verdict="(\w+)"', client.post("/workbench/run", json=trial).json()["html"])


def test_concurrent_requests_never_see_each_others_contexts(client):
    def check(number):
        case = {"id": number, "answer": CLAIM, "contexts": [CLAIM] if number % 2 else []}
        return client.post("/v1/check", json=case).json()

    with ThreadPoolExecutor(8) as pool:
        reports = list(pool.map(check, range(8)))
    assert [(each["id"], each["verdict"]) for each in reports] == list(enumerate(["INSUFFICIENT", "SUPPORTED"] * 4))


def test_a_request_cannot_make_it_read_a_file(client, folder):
    path = str(folder / "private.csv")
    case = {"answer": CLAIM, "sources": [path], "contexts": [path, {"text": "Hello.", "source": path}]}
    assert client.post("/v1/check", json=case).json()["verdict"] == "INSUFFICIENT"

    rules = f"pack: trial\nversion: 1\ntables:\n  - says: the note is $note\n    file: {path}\n"
    (problem, *_) = client.post("/workbench/run", json={"rules": rules, "answer": CLAIM}).json()["problems"]
    assert (problem["line"], problem["message"]) == (5, "a pasted pack cannot read a file")


def test_checks_are_logged_and_trials_are_neither_logged_nor_kept(client, folder):
    case = {"answer": CLAIM, "contexts": [CLAIM]}
    client.post("/v1/check", json=case)
    entries = len(chain.sound(folder / "audit.log").links)
    assert verdicts(client, **case, rules=FORBID.format("medal")) == ["REJECTED"]
    assert client.post("/v1/check", json=case).json()["verdict"] == "SUPPORTED"
    assert len(chain.sound(folder / "audit.log").links) == entries + 1


def test_a_check_that_cannot_be_logged_returns_no_report(checker, folder):
    with serving(create_app(checker.with_rules(checker.rulebook, log=folder / "served.md"))) as client:
        response = client.post("/v1/check", json={"answer": CLAIM})
    assert (response.status_code, list(response.json())) == (500, ["error"])


def test_a_trial_picks_among_the_services_sources_and_packs(client, folder):
    assert client.get("/workbench/setup").json() == {"sources": [str(folder / "served.md")], "packs": ["bridges"]}
    answer = "The Orlo bridge opened in 1988."
    assert verdicts(client, answer=answer) == ["INSUFFICIENT"]
    assert verdicts(client, answer=answer, sources=[0]) == ["SUPPORTED"]
    assert verdicts(client, answer=answer, sources=[0], packs=[0]) == ["REJECTED"]


def test_a_rule_edit_runs_no_model_unless_it_needs_a_new_reading(client, monkeypatch):
    trial = {"answer": "Ines Varga won the Corvin Medal in 1975.", "contexts": [CLAIM]}
    assert verdicts(client, **trial, rules=FORBID.format("medal")) == ["REJECTED"]
    assert verdicts(client, **trial) == ["CORRECTED"]
    monkeypatch.delattr(Checker, "check")
    assert verdicts(client, **trial, rules=FORBID.format("win")) == ["REJECTED"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch.")
def test_the_command_answers_what_it_holds_and_then_stops_cleanly(tmp_path):
    command = [sys.executable, "-m", "veridic", "serve", "--port", "0", "--verifier", "nli"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, cwd=tmp_path) as process:
        try:
            address = next(found[1] for line in process.stderr if (found := re.match(r"Serving on (\S+)", line)))
            assert address.startswith("http://127.0.0.1:")
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as client, ThreadPoolExecutor() as pool:
                reply = pool.submit(client.post, "/v1/check", json={"answer": CLAIM, "contexts": [CLAIM]})
                while not (reply.done() or client.get("/health").json()["requests"]):
                    time.sleep(0.01)
                process.send_signal(signal.SIGTERM)
                assert reply.result().json()["verdict"] == "SUPPORTED"
            assert process.wait(60) == 0
            assert process.stderr.read() == "Stopped.\n"
        finally:
            process.kill()
