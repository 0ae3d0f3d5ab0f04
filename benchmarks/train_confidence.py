"""Fits models/confidence.json on the `tune` splits and on our own model-labelled traps and document claims.

python benchmarks/train_confidence.py DATA --index SCIFACT_INDEX --cache DIR
"""

import argparse
import re
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

import msgspec
import numpy as np
from labelled import add_arguments, read_cases, reports_of
from sklearn.ensemble import HistGradientBoostingClassifier

from veridic import Report
from veridic.reasoning.observation import Observation, Reading
from veridic.verifiers.confidence import PATH, Branch, Confidence, Forest

CASES = {"fever_symmetric": 352, "equate": 800, "halueval": 400, "summedits": 400, "ragtruth": 220, "scifact": 420}
TRAPS = Path(__file__).parents[1] / "tests" / "data"
# The weight of a set, and the share of it that its unsupported claims get. Most claims of a real answer are true.
WEIGHTS = {
    "fever_symmetric": (1.5, 0.3),
    "equate": (1.0, 0.45),
    "halueval": (1.0, 0.42),
    "summedits": (1.5, 0.33),
    "ragtruth": (1.6, 0.06),
    "scifact": (1.5, 0.68),
    "traps": (0.8, 0.75),
    "documents": (0.5, 0.75),
}
# Support may only rise with the first signals and fall with the second, which keeps the trees sane on new domains.
FOR = re.compile(r"entailment|coverage|similarity|retrieval|values_confirmed")
AGAINST = re.compile(r"contradiction|behind|novel|missing|loose|elsewhere|other_subject|differ|dropped|large_corpus")


@dataclass
class Example:
    set: str
    case: dict
    signals: dict[str, float]
    supported: bool
    contradicted: bool | None  # None where the labels do not tell


def wrong_spans(case: dict) -> list[tuple[int, int]] | None:
    """Where an unsupported answer is wrong, if its labels say."""
    if case.get("spans"):
        return case["spans"]
    if "corrected" not in case:
        return None
    words = list(re.finditer(r"\w+", case["answer"]))
    matcher = SequenceMatcher(None, [word[0] for word in words], re.findall(r"\w+", case["corrected"]), autojunk=False)
    changed = [(min(a, len(words) - 1), b) for tag, a, b, _, _ in matcher.get_opcodes() if tag != "equal"]
    return [(words[a].start(), words[max(a, b - 1)].end()) for a, b in changed]


def promise(reading: Reading) -> float:
    return reading.signals["entailment"] + 8 * reading.signals["wide_coverage"]


def gold_readings(case: dict, observation: Observation) -> list[Reading]:
    gold = {rationale["source"] for rationale in case.get("rationales", ())}
    return [r for r in observation.readings if not gold or observation.evidence[r.evidence[0] - 1].source.name in gold]


def examples_of(name: str, case: dict, report: Report) -> list[Example]:
    seen = [(claim, report.record.observations[f"{claim.span[0]}:{claim.text}"]) for claim in report.claims]
    seen = [(claim, observation) for claim, observation in seen if observation.readings]
    spans = wrong_spans(case)
    if case["label"] == "supported" or not seen:
        wrong = []
    elif spans is None:
        wrong = [min(seen, key=lambda each: max(map(promise, each[1].readings)))[0]]
    else:
        wrong = [claim for claim, _ in seen if any(a < claim.span[1] and claim.span[0] < b for a, b in spans)]
    examples = []
    for claim, observation in seen:
        gold = gold_readings(case, observation)
        if claim in wrong:
            for reading in observation.readings:
                known = {"contradicted": reading in gold, "unverifiable": False}.get(case["label"])
                examples.append(Example(name, case, reading.signals, False, known))
        elif gold and (case["label"] == "supported" or spans is not None):
            # A true claim that the model fails to support must not then be called contradicted.
            examples.append(Example(name, case, max(gold, key=promise).signals, True, False))
    return examples


def weights_of(examples: list[Example]) -> np.ndarray:
    counts = Counter((each.set, each.supported) for each in examples)
    shares = [WEIGHTS[each.set][0] * abs(each.supported - WEIGHTS[each.set][1]) for each in examples]
    weights = np.array([share / counts[each.set, each.supported] for share, each in zip(shares, examples, strict=True)])
    return weights / weights.mean()


def fit_forest(examples: list[Example], targets: list[bool], weights: np.ndarray, signs: dict[str, int]) -> Forest:
    names = list(signs)
    model = HistGradientBoostingClassifier(
        max_iter=220,
        learning_rate=0.04,
        max_depth=4,
        min_samples_leaf=25,
        l2_regularization=8,
        max_features=0.4,
        monotonic_cst=list(signs.values()),
        early_stopping=False,
        random_state=0,
    )
    model.fit([[each.signals[name] for name in names] for each in examples], targets, sample_weight=weights)

    def branch(nodes: np.ndarray, index: int) -> Branch | float:
        node = nodes[index]
        if node["is_leaf"]:
            return round(float(node["value"]), 4)
        sides = branch(nodes, node["left"]), branch(nodes, node["right"])
        return Branch(names[node["feature_idx"]], round(float(node["num_threshold"]), 4), *sides)

    trees = tuple(branch(tree.nodes, 0) for (tree,) in model._predictors)
    return Forest(round(float(model._baseline_prediction[0, 0]), 4), trees)


def fit(examples: list[Example]) -> Confidence:
    names = [name for name in examples[0].signals if name != "uncalibrated"]
    signs = {name: 1 if FOR.search(name) else -1 if AGAINST.search(name) else 0 for name in names}
    weights = weights_of(examples)
    supported = fit_forest(examples, [each.supported for each in examples], weights, signs)

    # The second forest learns from the claims that the first does not pass.
    doubted = [
        each
        for each in examples
        if each.contradicted is not None and (not each.supported or each.signals["entailment"] < 0)
    ]
    rising = re.compile(r"contradiction|coverage|similarity|retrieval|differ")
    signs = {name: 1 if rising.search(name) else -1 if name in ("behind", "other_subject") else 0 for name in names}
    counts = Counter(each.set for each in doubted)
    # Only some sets tell a contradiction from a gap, so contradictions are fewer here than in use.
    weights = np.array([counts[each.set] ** -0.5 * (2 if each.contradicted else 1) for each in doubted])
    targets = [bool(each.contradicted) for each in doubted]
    return Confidence(1, supported, fit_forest(doubted, targets, weights / weights.mean(), signs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    arguments = parser.parse_args()
    sets = {"traps": [case for path in sorted(TRAPS.glob("*.jsonl")) for case in read_cases(path)]}
    sets |= {name: read_cases(arguments.data / name / "tune.jsonl", limit) for name, limit in CASES.items()}
    sets["documents"] = [
        case | {"sources": [str(arguments.data / "documents" / case["group"])]}
        for case in read_cases(Path(__file__).with_name("document_claims.jsonl"))
    ]
    examples = []
    with ProcessPoolExecutor(arguments.workers) as pool:
        for name, cases in sets.items():
            for case, report in zip(cases, reports_of(cases, arguments, pool), strict=True):
                examples += examples_of(name, case, report)
    PATH.write_bytes(msgspec.json.encode(fit(examples)) + b"\n")
    print(f"Fitted {PATH} to {len(examples)} readings.")


if __name__ == "__main__":
    main()
