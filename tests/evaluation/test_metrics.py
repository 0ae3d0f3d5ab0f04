import random

import pytest
from sklearn import metrics as oracle
from sklearn.calibration import calibration_curve

from veridic.evaluation.curves import reliability_curve, threshold_curve
from veridic.evaluation.metrics import estimate, measure
from veridic.evaluation.outcomes import Outcome
from veridic.evaluation.summary import evaluate

CLASS_OF = {
    "SUPPORTED": "supported",
    "CORRECTED": "contradicted",
    "REJECTED": "contradicted",
    "INSUFFICIENT": "unverifiable",
    "NO_CLAIMS": "no_claims",
}
THREE = ["supported", "contradicted", "unverifiable"]


def outcomes(*rows):
    return [Outcome(str(number), *row) for number, row in enumerate(rows)]


def random_outcomes(seed, count=200):
    chance = random.Random(seed)
    # Few distinct confidences, so that there are ties, and none on the edge of a bin.
    rows = [
        (chance.choice(THREE), chance.choice(list(CLASS_OF)), chance.randrange(1, 40, 2) / 40) for _ in range(count)
    ]
    return outcomes(*rows)


@pytest.mark.parametrize("seed", range(3))
def test_the_measures_agree_with_scikit_learn(seed):
    cases = random_outcomes(seed)
    labels, given = [case.label for case in cases], [CLASS_OF[case.verdict] for case in cases]
    supported, passed = ([name == "supported" for name in names] for names in (labels, given))
    confidences = [case.confidence for case in cases]
    expected = {
        "accuracy": oracle.accuracy_score(labels, given),
        "macro_f1": oracle.f1_score(labels, given, labels=THREE, average="macro"),
        "balanced_accuracy": oracle.balanced_accuracy_score(supported, passed),
        "precision": oracle.precision_score(supported, passed),
        "recall": oracle.recall_score(supported, passed),
        "auc": oracle.roc_auc_score(supported, confidences),
    }
    assert {name: measure(cases)[name] for name in expected} == pytest.approx(expected)
    shares, means = calibration_curve(supported, confidences, n_bins=10)
    assert [part.supported for part in reliability_curve(cases)] == pytest.approx(shares)
    assert [part.confidence for part in reliability_curve(cases)] == pytest.approx(means)


def test_calibration_error_weighs_each_bin_by_its_cases():
    cases = outcomes(
        *[("supported", "SUPPORTED", 1.0), ("unsupported", "SUPPORTED", 0.9)] * 2, ("supported", "REJECTED", 0.2)
    )
    assert measure(cases)["calibration_error"] == pytest.approx(0.8 * 0.45 + 0.2 * 0.8)
    assert measure(cases)["false_alarms"] == pytest.approx(1 / 3)


def test_unsupported_joins_its_two_kinds_for_macro_f1_but_not_for_accuracy():
    cases = outcomes(
        ("supported", "SUPPORTED", 0.9), ("unsupported", "REJECTED", 0.1), ("contradicted", "INSUFFICIENT", 0.1)
    )
    assert measure(cases)["macro_f1"] == 1
    assert measure(cases)["accuracy"] == pytest.approx(2 / 3)


def test_an_error_is_wrong_whatever_its_label():
    cases = outcomes(
        ("supported", "SUPPORTED", 0.9),
        ("supported", "ERROR", None),
        ("unsupported", "REJECTED", 0.1),
        ("unsupported", "ERROR", None),
    )
    scores = measure(cases)
    assert (scores["accuracy"], scores["balanced_accuracy"], scores["recall"], scores["auc"]) == (0.5, 0.5, 0.5, 1)


def test_a_measure_that_the_cases_cannot_give_is_none():
    scores = estimate(outcomes(("unverifiable", "INSUFFICIENT", 0.1)), resamples=20)
    missing = [name for name, score in scores.items() if score.value is None]
    assert missing == ["balanced_accuracy", "precision", "recall", "false_alarms", "auc"]
    assert set(measure([]).values()) == {None}


def test_an_interval_is_seeded_and_as_wide_as_theory_says():
    cases = outcomes(*[("supported", "SUPPORTED", 0.9)] * 320, *[("supported", "INSUFFICIENT", 0.4)] * 80)
    accuracy = estimate(cases)["accuracy"]
    assert (accuracy.low, accuracy.value, accuracy.high) == pytest.approx((0.761, 0.8, 0.839), abs=0.005)
    mixed = random_outcomes(0)
    assert estimate(mixed, 50, seed=1) == estimate(mixed, 50, seed=1) != estimate(mixed, 50, seed=2)


def test_a_perfect_score_on_few_cases_is_not_called_certain():
    scores = estimate(outcomes(*[("supported", "SUPPORTED", 0.9)] * 10), resamples=50)
    assert (scores["precision"].low, scores["precision"].high) == pytest.approx((0.6915, 1), abs=0.001)
    assert (scores["false_alarms"].low, scores["false_alarms"].high) == pytest.approx((0, 0.3085), abs=0.001)


def test_a_threshold_passes_the_cases_at_or_above_it():
    cases = outcomes(
        ("supported", "SUPPORTED", 0.9), ("unsupported", "SUPPORTED", 0.6), ("supported", "INSUFFICIENT", 0.3)
    )
    points = [(point.passed, point.precision, point.recall) for point in threshold_curve(cases, [0.6, 0.7, 0.95])]
    assert points == [(2, 0.5, 0.5), (1, 1, 0.5), (0, None, 0)]


def test_the_worst_errors_are_confident_false_supports_and_then_false_corrections():
    cases = outcomes(
        ("supported", "INSUFFICIENT", 0.0),
        ("supported", "CORRECTED", 0.4),
        ("contradicted", "SUPPORTED", 0.7),
        ("unverifiable", "SUPPORTED", 0.9),
        ("supported", "SUPPORTED", 0.9),
        ("supported", "SUPPORTED", 0.9, "", ("The evidence does not cite page 2.",)),
    )
    assert [case.id for case in evaluate(cases).worst] == ["3", "2", "1", "0", "5"]
