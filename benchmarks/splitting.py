"""How many of Factcheck-Bench's gold atomic claims the splitter recovers.

    python benchmarks/splitting.py DATA [--split tune|report]

Claims are compared by their content words: lemmas, without stop words and punctuation, but with negations.
A gold claim is *recovered* when one claim holds at least 80% of its content words, all its numbers and its negation,
if it has one. That rewards long claims, so the table also gives the share *isolated*: recovered by a claim of which
the gold claim makes up at least 60%. The first row, the parser's sentences as written, is the baseline for both.
The last row shows how much of the gold wording is in the answer at all.
"""

import argparse
import json
from collections.abc import Callable
from pathlib import Path

from spacy.language import Language

from veridic.claims.split import split_answer
from veridic.models.store import ModelStore

RECOVERED = 0.8
ISOLATED = 0.6
NEGATIONS = {"not", "no", "never", "n't", "neither", "nor"}

Splitter = Callable[[str, str], list[str]]


def content_words(nlp: Language, text: str) -> set[str]:
    words = (word for word in nlp(text) if not (word.is_punct or word.is_space))
    return {
        "not" if word.lower_ in NEGATIONS else word.lemma_.lower()
        for word in words
        if word.lower_ in NEGATIONS or word.like_num or not word.is_stop
    }


def recovers(claim: set[str], gold: set[str]) -> bool:
    essential = {word for word in gold if word == "not" or any(map(str.isdigit, word))}
    return essential <= claim and len(gold & claim) >= RECOVERED * len(gold)


def measure(nlp: Language, cases: list[dict], splitter: Splitter) -> tuple[int, int, int]:
    """The numbers of claims made, of gold claims recovered, and of those isolated."""
    made = recovered = isolated = 0
    for case in cases:
        claims = [content_words(nlp, text) for text in splitter(case["answer"], case["question"])]
        made += len(claims)
        for text in gold_claims(case):
            gold = content_words(nlp, text)
            matches = [claim for claim in claims if recovers(claim, gold)]
            recovered += bool(matches)
            isolated += any(len(gold & claim) >= ISOLATED * len(claim) for claim in matches)
    return made, recovered, isolated


def gold_claims(case: dict) -> list[str]:
    return [claim for sentence in case["sentences"] for claim in sentence["claims"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds factcheck_bench/")
    parser.add_argument("--split", choices=["tune", "report"], default="tune")
    options = parser.parse_args()
    lines = (options.data / "factcheck_bench" / f"{options.split}.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [json.loads(line) for line in lines]
    nlp = ModelStore().language()

    def as_written(answer: str, question: str) -> list[str]:
        return [sentence.text for sentence in nlp(answer).sents]

    def veridic(atomic: bool) -> Splitter:
        return lambda answer, question: [
            claim.text for claim in split_answer(answer, question, nlp, atomic) if claim.kind == "statement"
        ]

    gold = sum(len(gold_claims(case)) for case in cases)
    sentences = sum(len(as_written(case["answer"], "")) for case in cases)
    print(f"{len(cases)} answers, {sentences} sentences, {gold} gold claims ({gold / sentences:.2f} a sentence)\n")
    print("| claims | recovered | isolated | claims a sentence |\n|---|---|---|---|")
    for name, splitter in [
        ("sentences as written", as_written),
        ("Veridic, sentences unsplit", veridic(atomic=False)),
        ("Veridic", veridic(atomic=True)),
        ("the whole answer as one claim", lambda answer, question: [answer]),
    ]:
        made, recovered, isolated = measure(nlp, cases, splitter)
        print(f"| {name} | {recovered / gold:.1%} | {isolated / gold:.1%} | {made / sentences:.2f} |")


if __name__ == "__main__":
    main()
