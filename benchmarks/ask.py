"""`veridic ask` on HotpotQA: token F1 of the draft, of the final answer, and of a draft made without retrieval.

python benchmarks/ask.py DATA [--gguf FILE | --endpoint URL] [--limit 0] [--drafts FILE]
"""

import argparse
import json
import re
import string
from collections import Counter
from pathlib import Path
from statistics import mean

from retrieval import cases_in

from veridic import Checker
from veridic.documents.read import read_context
from veridic.drafting.draft import Drafter
from veridic.evidence.corpus import Corpus


def tokens(text: str) -> list[str]:
    """As HotpotQA scores: no case, punctuation or articles."""
    bare = text.lower().translate(str.maketrans("", "", string.punctuation))
    return re.sub(r"\b(?:a|an|the)\b", " ", bare).split()


def f1(answer: str, gold: str) -> float:
    given, wanted = tokens(answer.replace("[unverified]", "")), tokens(gold)
    shared = (Counter(given) & Counter(wanted)).total()
    return 2 * shared / (len(given) + len(wanted)) if shared else 0


def drafts_for(case: dict, drafter: Drafter, empty: Corpus) -> dict[str, str]:
    corpus = empty.with_documents([read_context(text, number) for number, text in enumerate(case["contexts"], 1)])
    question = case["question"]
    return {"draft": drafter.draft(question, corpus.search_linked(question)), "unaided": drafter.draft(question, [])}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--gguf")
    parser.add_argument("--endpoint")
    parser.add_argument("--endpoint-model")
    parser.add_argument("--verifier", default="nli", choices=["auto", "nli", "gguf"])
    parser.add_argument("--split", default="report", choices=["tune", "report"])
    parser.add_argument("--limit", type=int, default=20, help="how many questions; 0 for all")
    parser.add_argument("--drafts", type=Path, help="keeps the drafts, so that a later run only checks them again")
    arguments = parser.parse_args()

    checker = Checker(**{name: getattr(arguments, name) for name in ("gguf", "endpoint", "endpoint_model", "verifier")})
    drafter, empty = Drafter(checker.settings, checker.store), Corpus.open(embedder=checker.store.embedder())
    kept = json.loads(arguments.drafts.read_text()) if arguments.drafts and arguments.drafts.exists() else {}
    drafts = kept.setdefault(drafter.name, {})
    cases = cases_in(arguments.data / "hotpotqa" / f"{arguments.split}.jsonl")[: arguments.limit or None]

    rows = ("final answer", "draft", "SUPPORTED answers", "other answers, as drafted", "draft without retrieval")
    scores: dict[str, list[float]] = {row: [] for row in rows}
    for case in cases:
        if case["id"] not in drafts:
            drafts[case["id"]] = drafts_for(case, drafter, empty)
            if arguments.drafts:
                arguments.drafts.write_text(json.dumps(kept))
        draft, gold = drafts[case["id"]]["draft"], case["gold_answer"]
        report = checker.check(draft, question=case["question"], contexts=case["contexts"])
        scores["final answer"].append(f1(report.final_answer, gold))
        scores["draft"].append(f1(draft, gold))
        scores["SUPPORTED answers" if report.verdict == "SUPPORTED" else rows[3]].append(f1(draft, gold))
        scores["draft without retrieval"].append(f1(drafts[case["id"]]["unaided"], gold))

    print(f"HotpotQA `{arguments.split}`. Generator: {drafter.name}. Verifier: {arguments.verifier}.\n")
    print("| text | questions | token F1 |\n|---|---|---|")
    for row, values in scores.items():
        print(f"| {row} | {len(values)} | {f'{mean(values):.3f}' if values else 'none'} |")


if __name__ == "__main__":
    main()
