"""Retrieval: nDCG@10 on SciFact, and how often HotpotQA's two gold paragraphs are found.

python benchmarks/retrieval.py DATA [--index DIR] [--split tune]

SciFact's 5,183 abstracts take minutes to embed, so it runs only with --index, which is built if it is missing.
"""

import argparse
import json
from math import log2
from pathlib import Path
from statistics import mean

from veridic.documents.read import read_context
from veridic.evidence.corpus import Corpus
from veridic.evidence.index.build import build_index
from veridic.models.store import ModelStore

DEPTH = 10


def cases_in(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def ndcg(found: list[str], relevant: set[str]) -> float:
    gain = sum(1 / log2(rank + 2) for rank, name in enumerate(found[:DEPTH]) if name in relevant)
    return gain / sum(1 / log2(rank + 2) for rank in range(min(len(relevant), DEPTH)))


def scifact(corpus: Corpus, cases: list[dict]) -> dict[str, float]:
    gains, firsts = [], []
    for case in cases:
        # A long abstract is several passages, and counts once.
        found = list(dict.fromkeys(hit.source.name for hit in corpus.search(case["answer"], 3 * DEPTH)))
        gains.append(ndcg(found, set(case["cited"])))
        firsts.append(found[0] in case["cited"])
    return {"nDCG@10": mean(gains), "a cited abstract comes first": mean(firsts)}


def hotpotqa(empty: Corpus, cases: list[dict]) -> dict[str, float]:
    results = {"both gold in the first 4": [], "both gold in the first 2": [], "both in 4, following no links": []}
    for case in cases:
        contexts = dict(enumerate(case["contexts"], 1))
        gold = {f"context:{n}" for n, text in contexts.items() if text.partition("\n")[0] in case["gold_titles"]}
        corpus = empty.with_documents([read_context(text, number) for number, text in contexts.items()])
        linked, plain = corpus.search_linked(case["question"], 4), corpus.search(case["question"], 4)
        for found, hits in zip(results.values(), (linked, linked[:2], plain), strict=True):
            found.append(gold <= {hit.source.name for hit in hits})
    return {measure: mean(found) for measure, found in results.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--index", type=Path, help="where the index of SciFact's abstracts is kept")
    parser.add_argument("--split", default="report", choices=["tune", "report"])
    arguments = parser.parse_args()
    embedder = ModelStore().embedder()

    runs = [("HotpotQA", hotpotqa, Corpus.open(embedder=embedder))]
    if arguments.index:
        build_index([arguments.data / "scifact" / "corpus.jsonl"], arguments.index, embedder)
        runs.insert(0, ("SciFact", scifact, Corpus.open(index=arguments.index, embedder=embedder)))
    print("| set | cases | measure | value |\n|---|---|---|---|")
    for name, measure, corpus in runs:
        cases = cases_in(arguments.data / name.lower() / f"{arguments.split}.jsonl")
        for label, value in measure(corpus, cases).items():
            print(f"| {name} `{arguments.split}` | {len(cases)} | {label} | {value:.3f} |", flush=True)


if __name__ == "__main__":
    main()
