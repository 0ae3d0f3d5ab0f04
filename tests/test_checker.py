"""The whole check, on the real models. Verdicts are pinned, and probabilities never."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from support.gguf_files import smollm
from veridic import Checker
from veridic.audit.replay import replay
from veridic.errors import InputError
from veridic.evaluation.labels import read_labelled
from veridic.evaluation.run import check_cases
from veridic.models.session import Encoder
from veridic.reasoning.rulebook import RuleBook
from veridic.serial import to_json
from veridic.verifiers.memory import Memory
from veridic.verifiers.readers import Reader

DATA = Path(__file__).parent / "data"
EVIDENCE = ["Ines Varga won the Corvin Medal in 1971. The museum is free.", "The bridge is closed for repairs."]
TRUE = "The bridge is closed for repairs."
UNFOUNDED = "The bridge is popular with painters."
MIXED = f"{TRUE} Ines Varga won the Corvin Medal in 1975. The museum charges for entry. Otters eat crabs."
# No reading reaches this threshold of support, and every one is in doubt.
ALWAYS_ASK = {"support": 1.1, "uncertainty": 0, "relevance": 0}


def verdicts(report):
    return [claim.verdict for claim in report.claims]


def findings(report):
    """All of a report but its manifest, which holds the time and the settings."""
    return {key: value for key, value in json.loads(to_json(report)).items() if key != "manifest"}


def with_pack(checker, text):
    return checker.with_rules(RuleBook.from_texts({"mine.yaml": f"pack: mine\nversion: 1\n{text}"}))


@pytest.mark.parametrize(
    ("name", "bar"), [("traps.jsonl", 0.95), ("more_traps.jsonl", 0.9), ("near_misses.jsonl", 0.95)]
)
def test_the_traps_come_out_right_with_no_false_support(checker, name, bar):
    outcomes = list(check_cases(checker, read_labelled(DATA / name)))
    assert [each.id for each in outcomes if each.verdict == "SUPPORTED" and not each.right] == []
    wrong = {each.id: (each.verdict, *each.faults) for each in outcomes if not each.fully_right}
    assert 1 - len(wrong) / len(outcomes) >= bar, wrong


def test_a_case_gives_the_same_report_alone_and_after_others(checker):
    alone = Checker(verifier="nli").check(MIXED, contexts=EVIDENCE)
    checker.check("Otters eat crabs. The museum is free.", contexts=["Otters eat crabs. The museum charges for entry."])
    assert findings(checker.check(MIXED, contexts=EVIDENCE)) == findings(alone)
    assert verdicts(alone) == ["SUPPORTED", "CORRECTED", "REJECTED", "INSUFFICIENT"]


@pytest.mark.parametrize("seed", ["1", "2"])
def test_another_process_with_another_hash_seed_gives_the_same_report(checker, seed):
    code = f"import veridic; print(veridic.check({MIXED!r}, contexts={EVIDENCE!r}, verifier='nli').to_json())"
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True, check=True
    )
    assert findings(json.loads(done.stdout)) == findings(checker.check(MIXED, contexts=EVIDENCE))


@pytest.mark.parametrize(
    ("pack", "verdict"),
    [
        ("", "SUPPORTED"),
        ("thresholds: {support: 1.1}", "INSUFFICIENT"),
        ("switch_off: [model-supports]", "INSUFFICIENT"),
        ("rules:\n- {id: r, when: ['the claim says \"repairs\"'], then: reject, because: it is secret}", "REJECTED"),
    ],
)
def test_a_threshold_or_a_rule_in_yaml_changes_the_verdict(checker, pack, verdict):
    assert with_pack(checker, pack).check(TRUE, contexts=EVIDENCE).verdict == verdict


@pytest.mark.parametrize("contexts", [[], ["Otters eat crabs."]])
def test_a_true_claim_with_no_evidence_is_insufficient(checker, contexts):
    [claim] = checker.check("Paris is the capital of France.", contexts=contexts).claims
    assert (claim.verdict, claim.reason, claim.evidence) == ("INSUFFICIENT", "no_evidence", ())


def test_the_cache_gives_the_same_report_with_no_model_call(tmp_path, monkeypatch):
    first = Checker(verifier="nli", cache=tmp_path).check(MIXED, contexts=EVIDENCE)
    monkeypatch.setattr(Encoder, "run", lambda *_: pytest.fail("A model ran."))
    assert findings(Checker(verifier="nli", cache=tmp_path).check(MIXED, contexts=EVIDENCE)) == findings(first)


def test_a_damaged_cache_is_an_error_that_says_what_to_do(tmp_path):
    (tmp_path / "outputs-v1.sqlite").write_text("This is no database. " * 100)
    with pytest.raises(InputError, match="Delete it"):
        Checker(verifier="nli", cache=tmp_path).check(TRUE, contexts=EVIDENCE)


def test_the_manifest_names_the_verifiers_that_did_not_run(checker):
    verifiers = checker.check(TRUE, contexts=EVIDENCE).manifest.verifiers
    assert verifiers == {"symbolic": "ran", "nli": "ran", "gguf": "did not run: left out by --verifier nli"}
    assert checker.check("Hello!").manifest.verifiers["nli"] == "did not run: no claim needed it"


def test_the_gguf_model_can_be_the_only_verifier_and_its_report_replays():
    report = Checker(verifier="gguf", gguf=smollm()).check(TRUE, contexts=EVIDENCE[1:])
    assert report.claims[0].verifiers == ("symbolic", "gguf")
    assert report.manifest.verifiers["nli"].startswith("did not run")
    assert smollm().name in report.manifest.models
    assert replay(report).differences == []


def test_a_reading_in_doubt_gets_a_second_opinion_and_its_report_replays():
    report = Checker(gguf=smollm(), thresholds=ALWAYS_ASK).check(TRUE, contexts=EVIDENCE[1:])
    assert report.claims[0].verifiers == ("symbolic", "nli", "gguf")
    assert replay(report).differences == []


def test_a_clear_claim_gets_no_second_opinion():
    report = Checker(gguf=smollm()).check(TRUE, contexts=EVIDENCE[1:])
    assert (report.verdict, report.manifest.verifiers["gguf"]) == ("SUPPORTED", "did not run: no claim needed it")


@pytest.mark.parametrize(
    ("claim", "opinion", "verdict"),
    [
        (TRUE, (1, 0, 0), "SUPPORTED"),
        (TRUE, (0, 0, 1), "INSUFFICIENT"),
        (TRUE, (0, 1, 0), "INSUFFICIENT"),
        (UNFOUNDED, (1, 0, 0), "INSUFFICIENT"),
    ],
)
def test_a_second_opinion_settles_a_claim_only_where_the_nli_model_leans_that_way(claim, opinion, verdict):
    checker = Checker(verifier="nli", thresholds=ALWAYS_ASK | {"contradiction": 1.1, "entailment": 0})
    scripted = Reader("gguf", lambda: "scripted", lambda pairs, _: [opinion] * len(pairs), Memory())
    checker.equipment.instruments = replace(checker.equipment.instruments, second_reader=scripted)
    [checked] = checker.check(claim, contexts=EVIDENCE[1:]).claims
    assert (checked.verdict, checked.verifiers[-1]) == (verdict, "gguf")
