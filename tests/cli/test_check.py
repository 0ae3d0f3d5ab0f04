import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from support.gguf_files import smollm
from veridic import Checker
from veridic.cli import COMMANDS, main
from veridic.outputs import is_report

RIGHT, WRONG = "The Corvin bridge opened in 1971.", "The Corvin bridge opened in 1975."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("docs").mkdir()
    Path("docs/bridge.md").write_text(f"{RIGHT} It is 420 metres long.")
    Path("answer.md").write_text(WRONG)


def check(*arguments, input=None):
    return CliRunner().invoke(main, ["check", "--verifier", "nli", *arguments], input=input)


def test_the_exit_status_tells_right_from_wrong():
    assert check("-", "--context", RIGHT, input=RIGHT).exit_code == 0
    wrong = check("answer.md", "--sources", "docs")
    assert wrong.exit_code == 1
    assert "CORRECTED" in wrong.stdout


def test_standard_output_holds_the_report_alone_and_unread_sources_are_named():
    Path("docs/scan.xyz").write_bytes(b"?")
    result = check("answer.md", "--sources", "docs", "--format", "json", "--id", "a1")
    report = json.loads(result.stdout)
    assert (report["id"], report["final_answer"]) == ("a1", RIGHT)
    assert "Not read: docs/scan.xyz" in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_answer_is_read_as_it_was_saved(encoding):
    answer = "The café opened in 1971.\r\n\r\nIt has 40 seats.\r\n"
    Path("answer.md").write_bytes(answer.encode(encoding))
    report = json.loads(check("answer.md", "--context", answer, "--format", "json").stdout)
    assert report["answer"] == report["final_answer"] == answer


@pytest.mark.parametrize(
    ("name", "start"), [("r.json", b"{"), ("r.HTML", b"<!doctype"), ("r.md", b"# "), ("r.pdf", b"%PDF")]
)
def test_the_outputs_suffix_chooses_the_format_and_a_report_may_be_replaced(name, start):
    for _ in range(2):
        result = check("answer.md", "--sources", "docs", "--output", f"docs/{name}")
        assert (result.exit_code, result.stdout) == (1, "")
    assert Path("docs", name).read_bytes().startswith(start)
    assert is_report(Path("docs", name))
    assert sorted(path.name for path in Path("docs").iterdir()) == ["bridge.md", name]


@pytest.mark.parametrize("output", ["answer.md", "link.md", "docs/bridge.md", "veridic.yaml", "old-log.jsonl"])
def test_an_output_never_replaces_an_input_or_a_log(output):
    Path("link.md").symlink_to("answer.md")
    Path("veridic.yaml").write_text("sources: docs")
    check("answer.md", "--log", "old-log.jsonl")
    before = Path(output).read_bytes()
    result = check("answer.md", "--output", output)
    assert (result.exit_code, Path(output).read_bytes()) == (2, before)


def test_the_answer_and_its_earlier_reports_are_not_evidence():
    Path("answer.md").write_text("Ines Varga kept bees.")
    check("answer.md", "--output", "earlier.md")
    report = json.loads(check("answer.md", "--sources", ".", "--format", "json").stdout)
    assert report["verdict"] == "INSUFFICIENT"


def test_a_gguf_model_can_judge_alone():
    result = check("answer.md", "--sources", "docs", "--verifier", "gguf", "--gguf", str(smollm()), "--format", "json")
    assert json.loads(result.stdout)["manifest"]["verifiers"]["gguf"] == "ran"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone.md"], "Cannot read the answer gone.md"),
        (["docs"], "Cannot read the answer docs"),
        (["answer.md", "--sources", "gone"], "gone does not exist"),
        (["answer.md", "--threshold", "support"], "not NAME=VALUE"),
        (["answer.md", "--verifier", "gguf", "--gguf", "answer.md", "--context", RIGHT], "not a GGUF model"),
        (["answer.md", "--output", "answer.md/report.json"], "Cannot write"),
    ],
)
def test_a_mistake_exits_2_with_its_cause(arguments, message):
    result = check(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_an_unexpected_failure_never_exits_as_a_verdict_does(monkeypatch):
    monkeypatch.setattr(Checker, "check", lambda *args, **kwargs: 1 / 0)
    result = check("answer.md")
    assert result.exit_code == 2
    assert "ZeroDivisionError" in result.stderr
    assert "Traceback" not in result.stderr


def test_help_loads_no_heavy_library():
    code = f"""
import sys
from veridic.cli import main
for command in {list(COMMANDS)}:
    main([command, "--help"], standalone_mode=False)
sys.exit(", ".join({{"spacy", "onnxruntime", "torch", "faiss", "llama_cpp"}} & set(sys.modules)) or 0)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
