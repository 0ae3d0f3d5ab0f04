import json
import random
from pathlib import Path

import pytest
from click.testing import CliRunner

from support.gguf_files import smollm
from veridic import Checker
from veridic.cli import main
from veridic.errors import InputError
from veridic.evaluation.calibrating import as_checked, cross_validate, fit
from veridic.evaluation.levers import Lever, Sample, sample_of
from veridic.evaluation.metrics import measure
from veridic.reasoning.rulebook import RuleBook
from veridic.verifiers.calibration import load_calibration
from veridic.verifiers.probabilities import sigmoid

THINGS = ["bridge", "museum", "library", "school", "harbour", "theatre", "station", "hospital", "market", "stadium"]


def sample(supported, first, opinion=None, blocked=False):
    verdict = "SUPPORTED" if first >= 0.6 and not blocked else "INSUFFICIENT"
    return Sample("", "supported" if supported else "unsupported", verdict, (Lever(first, opinion),), blocked)


def overconfident(count=2000):
    """The true log-odds are half of the verifier's, less one."""
    chance = random.Random(0)
    odds = [chance.uniform(-8, 8) for _ in range(count)]
    return [sample(chance.random() < sigmoid(each / 2 - 1), sigmoid(each)) for each in odds]


def test_the_fit_finds_the_true_curve_and_the_precision_holds_on_held_out_cases():
    samples = overconfident()
    curve = fit(samples, 0.85).curves.first
    assert (curve.offset, curve.first) == pytest.approx((-1, 0.5), abs=0.15)
    before, after = measure(as_checked(samples)), measure(cross_validate(samples, 0.85))
    assert before["precision"] < 0.8
    assert after["precision"] == pytest.approx(0.85, abs=0.02)
    assert after["calibration_error"] < before["calibration_error"] / 2


def test_the_seed_alone_sets_the_folds():
    samples = overconfident(100)
    assert cross_validate(samples, 0.8, seed=1) == cross_validate(samples, 0.8, seed=1) != cross_validate(samples, 0.8)


def test_a_blocked_case_neither_passes_nor_costs_precision():
    blocked = sample(False, 0.99, blocked=True)
    fitted = fit([sample(True, 0.9)] * 15 + [sample(False, 0.1)] * 15 + [blocked] * 3, 1)
    assert fitted.outcome(blocked).verdict != "SUPPORTED"
    assert fitted.outcome(sample(True, 0.9)).verdict == "SUPPORTED"


@pytest.mark.parametrize(("right", "wrong", "counts"), [(0.9, 0.1, True), (0.1, 0.9, False)])
def test_a_second_opinion_gets_weight_only_if_it_helps(right, wrong, counts):
    doubted = [sample(True, 0.4, (0.4, right)), sample(False, 0.4, (0.4, wrong))]
    fitted = fit([*doubted, sample(True, 0.95), sample(False, 0.05)] * 15, 0.95)
    assert [fitted.outcome(each).verdict == "SUPPORTED" for each in doubted] == [counts, False]


@pytest.mark.parametrize(
    ("samples", "message"),
    [
        ([sample(True, 0.9)] * 15 + [sample(False, 0.9)] * 5 + [sample(False, 0.1)] * 9, "The best is 75.0%"),
        ([sample(True, 0.1), sample(False, 0.9)] * 15, "no surer"),
        ([sample(True, 0.9, blocked=True), sample(False, 0.1, blocked=True)] * 15, "Hardly any"),
    ],
)
def test_a_precision_out_of_reach_is_an_error_with_its_cause(samples, message):
    with pytest.raises(InputError, match=message):
        fit(samples, 0.9)


def test_the_rules_say_which_cases_a_threshold_can_pass(checker):
    pack = "pack: p\nversion: 1\nrules:\n- {id: r, when: ['the claim says \"toll\"'], then: withhold, because: secret}"
    ruled = checker.with_rules(RuleBook.from_texts({"p.yaml": pack}))
    evidence = "The bridge opened in 1971. The bridge has a toll."
    expected = {
        "The bridge opened in 1971.": False,
        "The bridge is popular.": True,
        "The bridge opened in 1975.": True,
        "The bridge is 410 metres long.": True,
        "The bridge has a toll.": True,
        "Hello!": True,
    }
    reports = {answer: ruled.check(answer, contexts=[evidence]) for answer in expected}
    assert {answer: sample_of("", "", each, ruled.rulebook).blocked for answer, each in reports.items()} == expected


def cases():
    true = [(f"The {thing} is closed for repairs.", thing, "supported") for thing in THINGS]
    false = [(f"The {thing} is popular with painters.", thing, "unverifiable") for thing in THINGS]
    return [
        {"answer": answer, "contexts": [f"The {thing} is closed for repairs."], "label": label}
        for answer, thing, label in true + false
    ]


@pytest.fixture
def calibrate(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(cases, *flags):
        Path("cases.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))
        return CliRunner().invoke(main, ["calibrate", "cases.jsonl", "--verifier", "nli", *flags])

    return run


def test_the_file_changes_verdicts_as_the_cases_ask(calibrate):
    """This user takes only the source's own words as support, though the verifier accepts a paraphrase."""
    evidence = "The {} is closed for repairs."
    loose = [
        {"answer": f"Nobody can use the {thing} now.", "contexts": [evidence.format(thing)], "label": "unsupported"}
        for thing in THINGS
    ]
    result = calibrate(cases()[:10] + loose, "--precision", "95%")
    assert result.exit_code == 0, result.output
    assert "precision of SUPPORTED" in result.stdout
    assert load_calibration("calibration.yaml").measured["cases"] == 20

    def passed(*flags):
        result = CliRunner().invoke(main, ["eval", "cases.jsonl", "--verifier", "nli", "--format", "json", *flags])
        return [each["label"] for each in json.loads(result.stdout)["outcomes"] if each["verdict"] == "SUPPORTED"]

    assert "unsupported" in passed()
    assert passed("--calibration", "calibration.yaml") == ["supported"] * 10


def test_a_calibration_is_refused_with_another_verifier(calibrate):
    assert calibrate(cases()).exit_code == 0
    with pytest.raises(InputError, match="fitted to other verifiers"):
        Checker(calibration="calibration.yaml", verifier="gguf", gguf=smollm()).check("It rains.")


def test_an_opinion_that_was_not_fitted_gets_no_weight(calibrate):
    result = calibrate(cases(), "--verifier", "auto", "--gguf", str(smollm()))
    assert "will not count toward support" in result.output
    assert load_calibration("calibration.yaml").with_second_opinion.second == 0


def test_the_gguf_model_alone_can_be_calibrated(calibrate, monkeypatch):
    """Scripted, since a model small enough for a test cannot tell true from false."""
    monkeypatch.setattr(
        "veridic.verifiers.gguf.GgufVerifier.read",
        lambda _, claim, evidence, question: (0.4, 0, 0.6) if claim in evidence else (0.1, 0, 0.9),
    )
    assert calibrate(cases(), "--verifier", "gguf", "--gguf", str(smollm())).exit_code == 0
    case = cases()[0]
    verdicts = [
        Checker(verifier="gguf", gguf=smollm(), calibration=file)
        .check(case["answer"], contexts=case["contexts"])
        .verdict
        for file in (None, "calibration.yaml")
    ]
    assert verdicts == ["INSUFFICIENT", "SUPPORTED"]


@pytest.mark.parametrize(
    ("text", "message"), [("format: 2", "Upgrade"), ("sources: docs", "not a calibration"), ("[", "not a calibration")]
)
def test_a_newer_or_foreign_file_is_refused(tmp_path, text, message):
    (tmp_path / "file.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        Checker(calibration=tmp_path / "file.yaml")


@pytest.mark.parametrize(
    ("given", "flags", "message"),
    [
        (cases()[5:15], [], "There are 10 cases"),
        (cases()[:10] * 3, [], "0 labelled otherwise"),
        (cases(), ["--precision", "95"], "0.95 or 95%"),
        (cases(), ["--output", "cases.jsonl"], "also an input"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(calibrate, given, flags, message):
    result = calibrate(given, *flags)
    assert result.exit_code == 2
    assert message in result.output
    assert not Path("calibration.yaml").exists()
