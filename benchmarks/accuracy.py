"""The accuracy table: Veridic, the stock baseline and the ablations, on the `report` splits.

python benchmarks/accuracy.py DATA --index SCIFACT_INDEX --cache DIR [--gguf FILE]
"""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from unittest.mock import patch

from labelled import SETS, add_arguments, check, read_cases, shared_checker
from stock import prepare, stock_verdict

from veridic import Checker, Report
from veridic.claims.split import split_answer
from veridic.evaluation.metrics import estimate, measure
from veridic.evaluation.outcomes import Outcome, confidence_of
from veridic.evidence.corpus import Corpus
from veridic.evidence.terms import words_of
from veridic.reasoning.rulebook import RuleBook
from veridic.result.judge import rejudge
from veridic.serial import from_json

POLICIES = {
    "no symbolic rules": """
pack: ablation
switch_off: [other-subject, value-needs-evidence, name-needs-evidence, qualifier-must-stay, conflicting-value,
  reversed-roles, correct-conflicting-value, refuted-by-comparison, established-by-comparison]
""",
    "no verifier": """
pack: ablation
switch_off: [shared-words-are-not-enough, other-subject, name-needs-evidence, disputes-by-model,
  relevant-contradiction, conflicting-value, correct-conflicting-value]
rules:
  - id: nearness-supports
    replaces: model-supports
    when: [the reading $r is relevant at $score, $score >= 0.7]
    then: the reading $r reads as support
""",
}
# The GGUF model is slow, so it reads only the sets of short cases.
GGUF_SETS = ("fever_symmetric", "equate")


@cache
def policy(name: str) -> RuleBook:
    return RuleBook.from_texts({"ablation.yaml": POLICIES[name]})


@cache
def gguf_checker(path: str, cache_folder: str | None) -> Checker:
    return Checker(gguf=path, cache=cache_folder, threads=1)


def without_gold(case: dict, arguments: argparse.Namespace) -> str:
    def hiding(search):
        def hidden(corpus, query, limit=4):
            hits = search(corpus, query, limit + len(case["cited"]))
            return [hit for hit in hits if hit.source.name not in case["cited"]][:limit]

        return hidden

    with patch.multiple(Corpus, search=hiding(Corpus.search), search_linked=hiding(Corpus.search_linked)):
        return from_json(check(case, arguments.cache, arguments.index), Report).verdict


def restorations(case: dict, report: Report) -> list[bool]:
    """For each corrected claim: the words put in are the unedited summary's, and those taken out are not."""
    original = set(words_of(case.get("corrected", case["answer"])))
    edits = [(set(words_of(claim.text)), set(words_of(claim.corrected))) for claim in report.claims if claim.corrected]
    return [new - old <= original and (old - new).isdisjoint(original) and new != old for old, new in edits]


def run(case: dict, name: str, arguments: argparse.Namespace) -> tuple[dict[str, tuple[str, float]], list[bool]]:
    """The verdict and confidence of each variant, and whether each correction restores the original."""
    report = from_json(check(case, arguments.cache, arguments.index), Report)
    results = {"Veridic": (report.verdict, confidence_of(report))}
    if not arguments.quick:
        results["stock"] = stock_verdict(case, arguments.cache, arguments.index)
        results |= {variant: (rejudge(report, policy(variant)).verdict, 0.0) for variant in POLICIES}
        asked = {"answer": case["answer"], "question": case.get("question")}
        results["no retrieval"] = shared_checker(arguments.cache).check(**asked).verdict, 0.0
        results["no splitting"] = results["Veridic"]
        if len({claim.sentence for claim in report.record.claims}) < len(report.record.claims):
            with patch("veridic.checker.split_answer", partial(split_answer, atomic=False)):
                results["no splitting"] = from_json(check(case, arguments.cache, arguments.index), Report).verdict, 0.0
        if arguments.gguf and name in GGUF_SETS:
            checker = gguf_checker(arguments.gguf, arguments.cache)
            results["with GGUF"] = checker.check(**asked, contexts=case["contexts"]).verdict, 0.0
    return results, restorations(case, report)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    parser.add_argument("--split", default="report", choices=["tune", "report"])
    parser.add_argument("--limit", type=int, help="cases of each set")
    parser.add_argument("--gguf", help="adds a column with this model as the second verifier")
    parser.add_argument("--quick", action="store_true", help="Veridic alone: no baseline and no ablations")
    arguments = parser.parse_args()
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    prepare()
    variants = ["stock", "Veridic", "no retrieval", "no verifier", "no symbolic rules", "no splitting", "with GGUF"]
    print(f"| set | measure | {' | '.join(variants)} |\n|{'---|' * (len(variants) + 2)}", flush=True)
    supported, notes = [], []
    with ProcessPoolExecutor(arguments.workers) as pool:
        for name in SETS:
            cases = read_cases(arguments.data / name / f"{arguments.split}.jsonl", arguments.limit)
            results = list(pool.map(partial(run, name=name, arguments=arguments), cases, chunksize=4))
            outcomes = {
                variant: [Outcome(c["id"], c["label"], *r[variant]) for c, (r, _) in zip(cases, results, strict=True)]
                for variant in results[0][0]
            }
            supported += [each for each in outcomes["Veridic"] if each.label == "supported"]
            print_rows(name, outcomes, variants)
            if name == "summedits":
                restored = [each for _, found in results for each in found]
                notes.append(f"SummEdits corrections that restore the original: {sum(restored)} of {len(restored)}")
            if name == "scifact" and not arguments.quick:
                gold = [case for case in cases if case["label"] != "unverifiable"]
                verdicts = list(pool.map(partial(without_gold, arguments=arguments), gold, chunksize=4))
                count = verdicts.count("INSUFFICIENT")
                notes.append(f"SciFact with the gold abstracts removed, INSUFFICIENT: {count} of {len(gold)}")
    wronged = sum(each.verdict in ("CORRECTED", "REJECTED") for each in supported)
    notes.append(f"Supported cases wrongly CORRECTED or REJECTED: {wronged} of {len(supported)}")
    print("", *(f"- {note}" for note in notes), sep="\n")


def print_rows(name: str, outcomes: dict[str, list[Outcome]], variants: list[str]) -> None:
    scifact = ["accuracy", "macro_f1", "precision", "auc", "calibration_error"]
    measured = {variant: measure(each) for variant, each in outcomes.items()}
    intervals = estimate(outcomes["Veridic"])
    for key in scifact if name == "scifact" else ["balanced_accuracy"]:
        cells = []
        for variant in variants:
            has_confidence = variant in ("stock", "Veridic") or key not in ("auc", "calibration_error")
            value = measured.get(variant, {}).get(key) if has_confidence else None
            cells.append("" if value is None else f"{value:.3f}")
            if variant == "Veridic" and intervals[key].low is not None:
                cells[-1] += f" ({intervals[key].low:.2f}-{intervals[key].high:.2f})"
        print(f"| {name} ({len(outcomes['Veridic'])}) | {key} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
