"""Replay, on a report that the real models made."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from click.testing import CliRunner

from veridic.audit.consistency import is_copied_from
from veridic.audit.policy import Policy
from veridic.audit.replay import replay
from veridic.claims.split import split_answer
from veridic.cli import main
from veridic.reasoning import limits
from veridic.reasoning.rulebook import RuleBook
from veridic.render.schema import published_schema
from veridic.result.load import parse_result

SOURCE = "Ines Varga was born in Porto in 1931.\n\nInes Varga won the Corvin Medal in 1971.\n"
CONTEXT = "Adults take 20 mg of veltrazine."
ANSWER = (
    "Hello! Ines Varga was born in Porto. She won the Corvin Medal in 1975. "
    "Adults take 20 mg of veltrazine. Children take 90 mg of veltrazine. The moon is hollow."
)
RULES = """\
pack: dosing
version: 1
terms:
  drug:
    veltrazine: []
tables:
  - says: the dose limit of $drug is $limit
    file: limits.csv
rules:
  - id: above-limit
    cites: Formulary, table 2
    when:
      - the claim states the quantity $dose for $drug
      - the claim mentions the drug $drug
      - the dose limit of $drug is $limit
      - $dose > $limit
    then: reject
    because: $dose is above $limit
  - id: note-adults
    when:
      - the claim says "adult"
    then: flag
  - id: note-no-leaflet
    when:
      - the answer mentions the drug $drug
    unless:
      - the answer says "leaflet"
    then: flag
"""


@pytest.fixture(scope="module")
def original(checker, tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    (folder / "docs").mkdir()
    (folder / "docs/varga.md").write_text(SOURCE)
    (folder / "dosing.yaml").write_text(RULES, encoding="utf-8-sig", newline="\r\n")
    (folder / "limits.csv").write_text("drug,limit\nveltrazine,40 mg\n")
    (folder / "cases.jsonl").write_text(json.dumps({"id": "a1", "answer": ANSWER, "contexts": [CONTEXT]}))
    for name, size in (("report.json", limits.RECORDED_TABLE_BYTES), ("large-table.json", 0)):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(limits, "RECORDED_TABLE_BYTES", size)
            book = RuleBook.load([folder / "dosing.yaml"])
        report = checker.with_rules(book, sources=[folder / "docs"]).check(ANSWER, contexts=[CONTEXT], id="a1")
        (folder / name).write_text(report.to_json(), encoding="utf-8")
    verdicts = [claim.verdict for claim in report.claims]
    assert verdicts == ["SUPPORTED", "CORRECTED", "SUPPORTED", "REJECTED", "INSUFFICIENT"]
    assert {finding.scope for finding in report.findings} == {"claim", "answer", "final_answer"}
    return folder


@pytest.fixture(autouse=True)
def moved_copy(original, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(original, tmp_path / "copy"))


def run(command, status):
    result = CliRunner().invoke(main, ["replay", *shlex.split(command)])
    assert result.exit_code == status, result.output
    return result.output


def edit(name, old, new, count=-1):
    content = Path(name).read_bytes()
    assert old.encode() in content
    Path(name).write_bytes(content.replace(old.encode(), new.encode(), count))


def leaves(value, path):
    """Each container and key that holds a plain value, with its path."""
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        here = f"{path}.{key}".lstrip(".") if isinstance(value, dict) else f"{path}[{key}]"
        if isinstance(item, dict | list):
            yield from leaves(item, here)
        elif item is not None or key in ("page", "corrected"):
            yield value, key, here


def test_an_untouched_report_replays_and_loads_no_model():
    script = (
        "import sys; from veridic.cli import main\n"
        "try: main(['replay', 'report.json'])\n"
        "finally: print(sorted({'onnxruntime', 'spacy', 'numpy', 'faiss', 'torch', 'llama_cpp'} & set(sys.modules)))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.endswith("every verdict, proof and final answer follows from the record.\n[]\n")


def test_the_report_fits_the_published_schema():
    jsonschema.validate(json.loads(Path("report.json").read_bytes()), json.loads(published_schema()))


def test_the_published_schema_is_current():
    published = Path(__file__).parents[2] / "docs/report.schema.json"
    assert published.read_text() == published_schema(), "Run: veridic render --schema > docs/report.schema.json"


def test_an_edit_of_any_kind_of_derived_value_is_caught_at_its_place():
    stored, policy = json.loads(Path("report.json").read_bytes()), Policy()
    derived = {name: stored[name] for name in ("claims", "findings", "unchecked", "trust")}
    places = [*leaves(derived, ""), (stored, "verdict", "verdict"), (stored, "final_answer", "final_answer")]
    by_kind = {path.split("[")[0] + path.rpartition(".")[2]: (holder, key, path) for holder, key, path in places}
    others = {"verdict": "CORRECTED", "action": "reject", "scope": "claim", "withheld": True, "page": 7}
    assert len(by_kind) > 30
    for holder, key, path in by_kind.values():
        value = holder[key]
        holder[key] = others.get(key, value + 1 if isinstance(value, int | float) else f"{value}!")
        found = replay(parse_result(json.dumps(stored), "the report"), policy).differences
        holder[key] = value
        assert path in [difference.path for difference in found]


def test_a_changed_verdict_is_named_with_both_values():
    edit("report.json", '"verdict":"INSUFFICIENT"', '"verdict":"SUPPORTED"')
    expected = 'claim 5, at claims[4].verdict: the report has "SUPPORTED", and the replay gives "INSUFFICIENT"'
    assert expected in run("report.json", 1)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("90 mg > 40 mg", "90 mg > 80 mg", "does not follow from its premises by the rule above-limit"),
        ("Children take 90", "Children take 10", "answer: it reads"),
        ("veltrazine,40 mg", "veltrazine,50 mg", "limits.csv does not match its SHA-256"),
        ('"dosing/limits.csv":"', '"dosing/limits.csv":"0', "manifest.rules"),
        ('"context:1":"', '"context:1":"0', "it lacks the version of context:1"),
        ('"observations":{"0:', '"observations":{"1:', "record: it cannot be replayed"),
    ],
)
def test_an_edit_of_the_answer_a_proof_the_rules_or_the_manifest_is_caught(old, new, message):
    edit("report.json", old, new, 1)
    assert message in run("report.json", 1)


def test_a_removed_claim_is_caught():
    stored = json.loads(Path("report.json").read_bytes())
    del stored["claims"][3]
    Path("report.json").write_text(json.dumps(stored))
    assert "claims[3]: the report lists 4, and the replay 5" in run("report.json", 1)


def test_sources_are_found_by_their_hash_wherever_they_now_lie():
    Path("docs/varga.md").rename("docs/renamed.md")
    assert "Not confirmed: 1 source" in run("report.json --sources docs", 0)
    assert "Not confirmed" not in run("report.json --sources docs --cases cases.jsonl", 0)


def test_a_changed_or_missing_source_is_named():
    edit("docs/varga.md", "1931", "1932")
    edit("cases.jsonl", f'["{CONTEXT}', '["No.')
    output = run("report.json --sources docs --cases cases.jsonl", 1)
    assert "varga.md has changed" in output
    assert "context:1 has changed" in output
    assert "varga.md is not among the sources given" in run("report.json --sources limits.csv", 1)


def test_a_quote_forged_throughout_the_report_is_caught_by_the_source():
    edit("report.json", "born in Porto in 1931", "born in Porto in 1932")
    run("report.json", 0)
    assert "does not say “Ines Varga was born in Porto in 1932.”" in run("report.json --sources docs", 1)


def test_other_rules_show_what_they_would_change_over_a_batch():
    Path("batch.jsonl").write_bytes(b'{"error": "x"}\n' + (Path("report.json").read_bytes() + b"\n") * 2)
    assert "would change: 0; unchanged: 2" in run("batch.jsonl --rules dosing.yaml", 0)
    edit("limits.csv", "40 mg", "10 mg")
    output = run("batch.jsonl --rules dosing.yaml", 1)
    assert output.count(f"claim 3 “{CONTEXT}”: SUPPORTED → REJECTED. 20 mg is above 10 mg.") == 2
    assert "would change: 2; unchanged: 0" in output
    assert "Skipped 1 case" in output


def test_another_threshold_keeps_the_recorded_rules():
    line = json.loads(run("report.json --threshold support=1.5 --format json", 1).splitlines()[0])
    changed = {change["subject"]: change["after"] for change in line["changes"]}
    assert changed["claim 1"] == "INSUFFICIENT"
    assert "claim 4" not in changed


def test_a_correction_that_no_model_has_read_needs_a_new_check():
    edit("dosing.yaml", "then: reject", "then: {replace: $dose, with: $limit}")
    assert "needs a new check: No model has read 'Children take 40 mg" in run("report.json --rules dosing.yaml", 1)


def test_a_table_too_large_to_record_is_taken_from_the_rules_given():
    assert "too large to keep" in run("large-table.json", 2)
    assert "no difference under the recorded rules" in run("large-table.json --rules dosing.yaml", 0)
    edit("limits.csv", "40 mg", "10 mg")
    output = run("large-table.json --rules dosing.yaml", 1)
    assert "SUPPORTED → REJECTED" in output
    assert "not by the recorded rules" in output


@pytest.mark.parametrize(
    "answer",
    [
        "| Plan | Price |\n|--|--|\n| Team | $29 &amp; more\\* |",
        "The caf&eacute; opened in **1990**<br>and it\r\nclosed in 1995 [1].",
        "- the bridge, which opened in 1988, is 5&nbsp;km long\n- `x_1` is [small](a.html) 😀",
    ],
)
def test_markup_in_an_answer_is_not_taken_for_an_edit(nlp, answer):
    claims = split_answer(answer, None, nlp)
    assert all(is_copied_from(claim, answer) for claim in claims)
    assert not all(is_copied_from(claim, answer.replace("9", "7")) for claim in claims)
