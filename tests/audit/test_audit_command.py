import base64
import json
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from sample_reports import sample_report, with_claim
from veridic.audit import log, signing
from veridic.cli import main
from veridic.render import render

LOG = Path("audit.log")


def run(command, status=0):
    result = CliRunner().invoke(main, shlex.split(command))
    assert result.exit_code == status, result.output
    return result.output


@pytest.fixture(autouse=True)
def signed_log(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "abc":
        log.append(LOG, sample_report(id=name))
    Path("b.json").write_bytes(render(sample_report(id="b"), "json"))
    run("audit keygen audit.key")
    run("audit head audit.log --key audit.key -o head.json")


VERIFY = "audit verify audit.log --head head.json --key audit.pub"


def test_only_a_head_shows_a_cut_tail():
    assert "covers it up to entry 3." in run(VERIFY)
    LOG.write_bytes(b"".join(LOG.read_bytes().splitlines(keepends=True)[:2]))
    assert "a cut tail or a log rewritten whole would not show" in run("audit verify audit.log")
    assert "The tail was cut: the log ends at entry 2" in run(VERIFY, 1)


def test_a_head_shows_a_log_that_was_rewritten_whole():
    LOG.unlink()
    for name in "axcd":
        log.append(LOG, sample_report(id=name))
    assert "Line 3: entry 3 is not the one in the head" in run(VERIFY, 1)


def test_a_head_says_which_entries_it_does_not_cover():
    run("audit add audit.log b.json")
    assert "up to entry 3, and not the 1 after it" in run(VERIFY)


def test_a_head_needs_the_signature_of_the_key_that_is_named():
    run("audit keygen other.key")
    assert "no valid signature" in run(VERIFY.replace("audit.pub", "other.pub"), 1)
    assert "--key" in run("audit verify audit.log --head head.json", 2)
    run("audit head audit.log -o head.json")
    assert "no valid signature" in run(VERIFY, 1)
    assert "The unsigned head" in run("audit verify audit.log --head head.json")


def test_a_broken_log_gets_no_head_and_no_review():
    LOG.write_bytes(LOG.read_bytes().replace(b"REJECTED", b"SUPPORTED", 1))
    assert "Line 1: entry 1 was edited" in run("audit verify audit.log", 1)
    for command in ("audit head audit.log", "audit review audit.log --entry 2 --confirm --name A --reason B"):
        assert "does not verify" in run(command, 2)
    run("render audit.log", 2)


def test_a_signed_report_opens_to_the_same_bytes_and_shows_any_change():
    run("audit sign b.json --key audit.key -o b.dsse")
    run("audit verify b.dsse --key audit.pub --report b.json -o opened.json")
    assert Path("opened.json").read_bytes() == Path("b.json").read_bytes()

    changed = Path("b.json").read_bytes().replace(b"REJECTED", b"SUPPORTED")
    Path("b.json").write_bytes(changed)
    assert "not the file that b.dsse signs" in run("audit verify b.dsse --key audit.pub --report b.json", 1)
    envelope = json.loads(Path("b.dsse").read_bytes())
    for edit in (
        {"payload": base64.b64encode(changed).decode()},
        {"payload": "é!"},
        {"payloadType": signing.HEAD_TYPE},
        {"signatures": []},
    ):
        Path("b.dsse").write_text(json.dumps(envelope | edit))
        assert "no valid signature" in run("audit verify b.dsse --key audit.pub -o no.json", 1)
    assert not Path("no.json").exists()


def test_the_signed_bytes_are_those_of_the_dsse_specification():
    signed = signing.signed_bytes("http://example.com/HelloWorld", b"hello world")
    assert signed == b"DSSEv1 29 http://example.com/HelloWorld 11 hello world"


def test_a_private_key_is_private_and_never_replaced():
    before = Path("audit.key").read_bytes()
    assert Path("audit.key").stat().st_mode & 0o077 == 0
    assert "never replaced" in run("audit keygen audit.key", 2)
    run("audit head audit.log --key audit.key -o audit.key", 2)
    assert Path("audit.key").read_bytes() == before
    assert "not an Ed25519 private key" in run("audit head audit.log --key audit.pub", 2)


def test_a_passphrase_protects_a_key(monkeypatch):
    monkeypatch.setenv(signing.PASSPHRASE_VARIABLE, "four quiet herons")
    run("audit keygen locked.key")
    run("audit head audit.log --key locked.key")
    monkeypatch.delenv(signing.PASSPHRASE_VARIABLE)
    assert "is encrypted" in run("audit head audit.log --key locked.key", 2)


def test_reviews_are_new_entries_and_the_report_shows_them_all():
    before = LOG.read_bytes()
    run("audit review audit.log --case b --claim 3 --override supported --name Ada --reason 'See the memo.'")
    run("audit review audit.log --entry 2 --claim 3 --confirm --name Ben --reason 'The memo is old.'")
    run("audit review audit.log --entry 2 --confirm --name Cy --reason Agreed")
    assert LOG.read_bytes().startswith(before)
    run(VERIFY)

    for command in ("render b.json --log audit.log", "render audit.log --entry 2", "render audit.log --format csv"):
        shown = run(command)
        assert "Ada overrode REJECTED with SUPPORTED for claim 3" in shown
        assert "Ben confirmed REJECTED" in shown
        assert "Cy confirmed REJECTED for the whole answer" in shown
    assert "3. ✗ REJECTED" in run("render audit.log --case b")
    assert "Ada" not in run("render audit.log --case a")
    assert "review of entry 2: Ada overrode" in run("audit list audit.log")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--confirm --name A --reason B", "choose one with --entry"),
        ("--entry 9 --confirm --name A --reason B", "no such check"),
        ("--entry 1 --claim 0 --confirm --name A --reason B", "has no claim 0"),
        ("--entry 1 --name A --reason B", "either --confirm or --override"),
        ("--entry 1 --confirm --name A --reason ' '", "name and a reason"),
    ],
)
def test_an_unclear_review_is_refused(options, message):
    assert message in run(f"audit review audit.log {options}", 2)


def test_a_report_changed_after_it_was_logged_is_caught():
    assert "in the log, unchanged" in run("audit verify audit.log --report b.json")
    Path("b.json").write_bytes(render(with_claim(sample_report(id="b"), 2, verdict="SUPPORTED"), "json"))
    assert "case 'b' is not in audit.log" in run("audit verify audit.log --report b.json", 1)
    run("render b.json --log audit.log", 2)
