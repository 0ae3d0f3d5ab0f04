import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from sample_reports import sample_report
from veridic.cli import main


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(tmp_path):
    def run(cases, *flags, reports=None):
        (tmp_path / "cases.jsonl").write_text("".join(f"{c if isinstance(c, str) else json.dumps(c)}\n" for c in cases))
        if reports:
            (tmp_path / "reports.jsonl").write_text("".join(f"{report.to_json()}\n" for report in reports))
            flags = (*flags, "--reports", "reports.jsonl")
        return CliRunner().invoke(main, ["eval", "cases.jsonl", *flags])

    return run


def case(report, label, **more):
    return {"id": report.id, "question": report.question, "answer": report.answer, "label": label, **more}


PASSED = replace(sample_report(1, id="passed"), verdict="SUPPORTED")
MENDED = replace(sample_report(2, id="mended"), verdict="CORRECTED")


def test_saved_reports_are_scored_in_any_order(run):
    cases = [case(PASSED, "Unsupported", group="names"), case(MENDED, "contradicted", group="dates")]
    result = json.loads(run(cases, "--format", "json", reports=[MENDED, PASSED]).stdout)
    assert result["measures"]["accuracy"]["value"] == 0.5
    assert result["confusion"]["unsupported"]["SUPPORTED"] == result["false_supported"] == 1
    assert {name: group["measures"]["accuracy"] for name, group in result["groups"].items()} == {"names": 0, "dates": 1}
    assert [outcome["id"] for outcome in result["worst"]] == ["passed"]
    assert result["outcomes"][1]["confidence"] == min(claim.probabilities.supported for claim in MENDED.claims)


def test_the_final_text_and_the_page_are_checked(run):
    page = MENDED.claims[1].evidence[0].page
    good = case(MENDED, "contradicted", final_has=["1971"], final_lacks="1975", page=page)
    bad = case(MENDED, "contradicted", final_has=["1975"], final_lacks=["1971"], page=99)
    result = json.loads(run([good, bad], "--format", "json", reports=[MENDED, MENDED]).stdout)
    assert [len(outcome["faults"]) for outcome in result["outcomes"]] == [0, 3]
    assert (result["measures"]["accuracy"]["value"], result["measures"]["fully_right"]["value"]) == (1, 0.5)


def test_a_case_with_no_report_of_its_own_text_is_wrong_and_named(run):
    reworded = case(MENDED, "contradicted") | {"answer": "She won in 1980."}
    result = run([case(PASSED, "supported"), reworded, {"answer": 5, "label": "supported"}], reports=[PASSED, MENDED])
    assert result.exit_code == 0
    assert "3 cases: 1 right, 0 false SUPPORTED, 2 with no report" in result.stdout
    assert "mended: No saved report" in result.stdout
    assert 'line 3: "answer" must be text' in result.stdout


def test_the_text_has_every_part_and_the_plot_has_both_curves(run, tmp_path):
    cases = [case(PASSED, "supported"), case(MENDED, "supported")]
    result = run(cases, "--plot", "curves.svg", reports=[PASSED, MENDED])
    for part in (
        "macro-F1",
        "95% interval",
        "Confusion matrix",
        "Reliability curve",
        "Threshold curve",
        "Worst errors",
    ):
        assert part in result.stdout
    lines = ElementTree.parse(tmp_path / "curves.svg").findall(".//{*}polyline")
    assert [bool(line.get("points").strip()) for line in lines] == [True] * 3


def test_text_from_a_case_stays_text(run, tmp_path):
    hostile = "<script>alert(1)</script>\x1b[2J"
    report = sample_report(1, id=hostile, text=hostile)
    result = run([case(report, "no_claims", group=hostile)], "--plot", "page.html", reports=[report])
    page = (tmp_path / "page.html").read_text()
    assert "&lt;script&gt;alert(1)" in page
    assert "<script>alert" not in page
    assert "\x1b" not in page + result.stdout


@pytest.mark.parametrize(
    ("cases", "flags", "message"),
    [
        ([{"answer": "A.", "label": "refuted"}], [], 'Line 1: The label "refuted" is unknown. Use one of supported,'),
        ([{"answer": "A."}], [], 'Line 1: The case has no "label"'),
        (["{not json"], [], "Line 1: The line is not valid JSON"),
        ([{"answer": "A.", "label": "supported", "page": "ii"}], [], '"page" must be one page number'),
        ([{"answer": "A.", "label": "supported", "final_has": [1]}], [], '"final_has" must be a list of texts'),
        ([], [], "holds no case"),
        ([{"answer": "A.", "label": "supported"}], [], "No report in reports.jsonl is of these cases"),
        ([case(PASSED, "supported")], ["--output", "cases.jsonl"], "is also an input"),
        ([case(PASSED, "supported")], ["--output", "reports.jsonl"], "is also an input"),
        ([case(PASSED, "supported")], ["--plot", "curves.png"], "End the name in .svg or .html"),
        ([case(PASSED, "supported")], ["--verifier", "nli"], "--verifier cannot change saved reports"),
    ],
)
def test_bad_input_is_a_clear_error(run, cases, flags, message):
    result = run(cases, *flags, reports=[PASSED])
    assert result.exit_code == 2
    assert message in result.stderr


def test_checking_the_cases_scores_as_their_batch_does(run):
    contexts = ["The refund window is 30 days."]
    cases = [
        {"answer": "The refund window is 30 days.", "contexts": contexts, "label": "supported"},
        {"answer": ["not text"], "label": "supported"},
        {"answer": "The refund window is 90 days.", "contexts": contexts, "label": "contradicted", "final_has": ["30"]},
        {"answer": "The refund window is 30 days.", "label": "unverifiable"},
    ]
    checked = run(cases, "--verifier", "nli", "--format", "json")
    assert json.loads(checked.stdout)["measures"]["fully_right"]["value"] == 0.75
    CliRunner().invoke(main, ["batch", "cases.jsonl", "--verifier", "nli", "--output", "saved.jsonl"])
    assert run(cases, "--reports", "saved.jsonl", "--format", "json").stdout == checked.stdout
