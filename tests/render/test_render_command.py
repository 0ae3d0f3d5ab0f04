import csv
import json
import re

import pytest
from click.testing import CliRunner

from sample_reports import sample_report, with_claim
from veridic.cli import main
from veridic.render import render
from veridic.result.load import load_reports


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "one.json").write_bytes(render(sample_report(), "json"))
    lines = [sample_report(id="a").to_json(), '{"id": "b", "error": "No answer."}', sample_report(2, "c").to_json()]
    (tmp_path / "batch.jsonl").write_text("\n".join(lines) + "\n", encoding="utf-8")


def run(*arguments):
    return CliRunner().invoke(main, ["render", *arguments])


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(("name", "start"), [("r.html", b"<!doctype"), ("r.PDF", b"%PDF"), ("r.md", b"# Verif")])
def test_the_outputs_suffix_chooses_the_format(tmp_path, name, start):
    assert run("one.json", "-o", name).exit_code == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_batch_is_counted_by_verdict_rule_and_source():
    output = run("batch.jsonl").output
    assert "3 cases, 6 claims" in output
    assert re.search(r"CORRECTED +2 +33%", output)
    assert "corrected-rule · 2 corrected" in output
    assert "varga.pdf · 2 supported, 2 corrected, 1 rejected, 1 insufficient" in output
    assert "b: No answer." in output


def test_a_summary_links_to_files_that_exist(tmp_path):
    assert run("batch.jsonl", "one.json", "-o", "out", "--format", "markdown").exit_code == 0
    links = re.findall(r"\]\((.+?)\)", (tmp_path / "out/summary.md").read_text(encoding="utf-8"))
    assert len(links) == 4
    assert all((tmp_path / "out" / link).is_file() for link in links)
    rows = table(tmp_path / "out/summary-cases/claims.csv")
    assert [row["case"] for row in rows] == [*"aaaabcc", *["varga"] * 4]
    assert rows[4]["error"] == "No answer."


def test_a_summary_in_pdf_links_to_its_cases_too(tmp_path):
    assert run("batch.jsonl", "-o", "all.pdf").exit_code == 0
    assert b"/URI (all-cases/0003-c.pdf)" in (tmp_path / "all.pdf").read_bytes()
    assert (tmp_path / "all-cases/0003-c.pdf").read_bytes().startswith(b"%PDF")


def test_one_case_can_be_taken_from_a_batch():
    assert json.loads(run("batch.jsonl", "--case", "c", "--format", "json").output)["id"] == "c"
    assert "no case with the id 'z'" in run("batch.jsonl", "--case", "z").output


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-1+1", "@SUM(A1)", " =1+1", "\t=1+1", "\n=1+1", "＝1+1"])
def test_a_formula_stays_text_in_the_csv(tmp_path, formula):
    report = with_claim(sample_report(1, id=formula), 0, text=formula)
    (tmp_path / "one.json").write_bytes(render(report, "json"))
    run("one.json", "-o", "claims.csv")
    (row,) = table(tmp_path / "claims.csv")
    assert row["text"] == row["case"] == f"'{formula}"
    assert row["contradicted"] == "0.97"


@pytest.mark.parametrize("name", ["one.json", "batch.jsonl"])
def test_an_input_is_never_overwritten(tmp_path, name):
    before = (tmp_path / name).read_bytes()
    assert run(name, "-o", name, "--format", "html").exit_code == 2
    assert (tmp_path / name).read_bytes() == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["one.json", "batch.jsonl"])
def test_a_report_saved_by_windows_reads_the_same(tmp_path, name, encoding):
    path = tmp_path / name
    before = load_reports(path)
    path.write_text("\n" + path.read_text(encoding="utf-8") + "\n", encoding=encoding, newline="\r\n")
    assert load_reports(path) == before


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "holds no report"),
        (b"%PDF-1.4 \xff\xfe", "not a JSON report"),
        (b'{"id": "a1", "answer": "A case."}', "not a Veridic report"),
        (b'{"format": 2}', "Upgrade Veridic"),
        (b'{"format": 1, "id": 1}', "missing required field `question`"),
        (b'{"error": "x"}\n{"format": 1, "id', "line 2 is not a JSON report"),
        (b'{"x":' + b"[" * 100_000, "not a JSON report"),
    ],
    ids=range(7),
)
def test_a_file_that_is_no_report_is_refused_with_the_cause(tmp_path, content, message):
    (tmp_path / "bad.json").write_bytes(content)
    result = run("bad.json")
    assert result.exit_code == 2
    assert message in result.output
