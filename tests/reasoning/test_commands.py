"""The commands, the shipped packs and the docs, on the real models."""

import json
import re
import shlex
from pathlib import Path

import jsonschema
import pytest
import yaml
from click.testing import CliRunner

from veridic.cli import main
from veridic.reasoning.rulebook import RuleBook

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
REFERENCE = Path(__file__).parent / "reference" / "dosing.yaml"
PACKS = ["medication", "financial-promotions", "deadlines"]
BLOCK = re.compile(r'^```(\w+)(?: title="(.+)")?( add)?\n((?s:.*?))^```$|Change `(.+?)` to `(.+?)`', re.MULTILINE)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch, checker):
    """Each command shares the loaded models."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("veridic.checker.Equipment", lambda *_: checker.equipment)


def veridic(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert status is None or result.exit_code == status, result.output
    return result.output


@pytest.mark.parametrize("pack", [*PACKS, REFERENCE], ids=[*PACKS, "dosing"])
def test_a_pack_is_clean_and_its_examples_fire_every_rule(pack):
    assert veridic("rules", "check", pack).startswith("OK")
    output = veridic("rules", "test", pack)
    assert "No example fires" not in output
    assert "note:" not in output


@pytest.mark.parametrize(
    ("pack", "verdicts"),
    [
        ("medication", "SUPPORTED CORRECTED REJECTED INSUFFICIENT SUPPORTED"),
        ("financial-promotions", "SUPPORTED SUPPORTED CORRECTED REJECTED SUPPORTED"),
        ("deadlines", "SUPPORTED CORRECTED REJECTED SUPPORTED"),
    ],
)
def test_each_pack_has_a_runnable_case(pack, verdicts, monkeypatch, tmp_path):
    [command] = re.findall("^veridic (.+)", (ROOT / "examples" / pack / "README.md").read_text(), re.MULTILINE)
    monkeypatch.chdir(ROOT)
    veridic(*command.split(), "--output", tmp_path / "report.json", status=1)
    report = json.loads((tmp_path / "report.json").read_text())
    assert [claim["verdict"] for claim in report["claims"]] == verdicts.split()


def test_the_tutorial_runs_as_written():
    commands = 0
    for language, name, add, body, old, new in BLOCK.findall((DOCS / "rules-tutorial.md").read_text()):
        if old:
            Path("bags.yaml").write_text(Path("bags.yaml").read_text().replace(old, new))
        elif name:
            Path(name).write_text((Path(name).read_text() if add else "") + body)
        for command, *shown in (step.splitlines() for step in body.split("$ veridic ")[1:] if language == "console"):
            output = veridic(*shlex.split(command), status=None)
            assert "Error" not in output
            assert set(shown) <= set(output.splitlines()), output
            commands += 1
    assert commands == 10


@pytest.mark.parametrize("page", ["rules.md", "rule-tools.md"])
def test_the_packs_in_the_docs_load(page):
    Path("limits.csv").write_text("drug,Maximum dose\nvelto,40 mg\n")
    Path("drugs.csv").write_text("drug\nvelto\n")
    for text in re.findall(r"```yaml\n(.*?)```", (DOCS / page).read_text(), re.DOTALL):
        Path("pack.yaml").write_text(text)
        assert "OK" in veridic("rules", "check", "pack.yaml")


@pytest.mark.parametrize(("command", "page"), [("sentences", "rule-sentences.md"), ("schema", "rules.schema.json")])
def test_generated_docs_are_current(command, page):
    assert veridic("rules", command) == (DOCS / page).read_text(), f"Run: veridic rules {command} > docs/{page}"


def test_the_schema_takes_the_shipped_packs_and_refuses_an_unknown_key():
    schema = json.loads(veridic("rules", "schema"))
    for path in [REFERENCE, *(ROOT / "rules").rglob("*.yaml")]:
        jsonschema.validate(json.loads(json.dumps(yaml.safe_load(path.read_text()), default=str)), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"rules": [{"id": "a", "when": "x y", "then": "flag", "becuase": "z"}]}, schema)


def test_exit_codes_tell_a_broken_pack_from_a_missing_one():
    Path("broken.yaml").write_text("rule: []")
    Path("untested.yaml").write_text('rules: [{id: a, when: the claim says "x", then: flag}]')
    assert "broken.yaml:1:1" in veridic("rules", "check", "broken.yaml", status=1)
    assert json.loads(veridic("rules", "check", "broken.yaml", "--format", "json", status=1))[0]["line"] == 1
    assert "no such rule file" in veridic("rules", "check", "missing.yaml", status=2)
    assert "no example" in veridic("rules", "test", "untested.yaml", status=1)


def test_a_failed_example_shows_the_values_and_idle_rules_are_listed():
    Path("pack.yaml").write_text("""
rules:
  - id: heavy
    when: [the claim states the quantity $q, $q > 20 kg * 2]
    then: reject
    examples: [{claim: It weighs 30 kg., expect: REJECTED}]
  - id: rude
    when: the claim says "idoit"
    then: withhold
    examples: [{claim: The caller is an idiot., expect: INSUFFICIENT}]
""")
    output = veridic("rules", "test", "pack.yaml", status=1)
    assert "pack.yaml:6:16: expected REJECTED, got INSUFFICIENT" in output
    assert "that is: 30 kg > 20 kg * 2, or 30 kg > 40 kg" in output
    assert "passes without this rule firing" in output
    assert "No example fires: heavy, rude" in output


def test_an_example_can_bring_its_own_as_of_date():
    Path("pack.yaml").write_text("""
rules:
  - id: past
    when: [the claim states the date $d, the as-of date is $today, all of $d < $today]
    then: reject
    examples:
      - {claim: The offer ends in March 2026., as_of: 2026-04-01, expect: REJECTED}
      - {claim: The offer ends in March 2026., as_of: 2026-03-31, silent: past}
""")
    assert "2 passed" in veridic("rules", "test", "pack.yaml")


def test_what_facts_prints_can_be_pasted_into_a_rule_that_fires(checker):
    claim, evidence = "Children take 0.1 g of Velto twice a day from May 2024.", "Note: Velto costs $4."
    lines = veridic("facts", claim, "--rules", REFERENCE, "--evidence", evidence).splitlines()
    conditions = [line for line in lines if line.startswith("-") and "the rule" not in line]
    rules = "".join(f"- id: r{n}\n  then: flag\n  when:\n  {line}\n" for n, line in enumerate(conditions))
    Path("pasted.yaml").write_text(f"rules:\n{rules}")
    report = checker.with_rules(RuleBook.load([REFERENCE, "pasted.yaml"])).check(claim, contexts=evidence)
    assert len(report.findings) == len(conditions) > 15


def test_explain_reaches_table_rows_and_names_what_blocked_a_rule(checker):
    answer = "Adults take 0.1 g of Velto. Children can take Velto with a specialist."
    Path("report.json").write_text(checker.with_rules(RuleBook.load([REFERENCE])).check(answer).to_json())
    assert "is 40 mg  [dosing/limits.csv, row 2]" in veridic("explain", "report.json", "--claim", 1)
    output = veridic("explain", "report.json", "--why-not", "heart-drug-for-children")
    assert 'fails:     the claim says "child"' in output
    assert '`unless` holds: the claim affirms "specialist"' in output
    assert "Did you mean `dose-above-limit`" in veridic("explain", "report.json", "--why-not", "dose-limit", status=2)


def test_a_new_pack_never_overwrites_a_file():
    veridic("rules", "new", "ours", "--from", "medication")
    assert veridic("rules", "check", "ours").startswith("OK")
    assert "already exists" in veridic("rules", "new", "ours/medication.yaml", status=2)


def test_the_examples_of_the_core_pack_pass():
    assert " 0 failed." in veridic("rules", "test", "core")
