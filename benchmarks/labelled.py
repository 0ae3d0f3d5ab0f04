"""Checks the labelled sets of a data folder, on all cores, for the accuracy benchmark and for training."""

import argparse
import json
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

from veridic import Checker, Report
from veridic.serial import from_json

SETS = ("scifact", "fever_symmetric", "equate", "summedits", "ragtruth", "halueval")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="the folder of labelled sets")
    parser.add_argument("--index", required=True, help="an index of scifact/corpus.jsonl, made by `veridic index`")
    parser.add_argument("--cache", help="a folder for model outputs, which makes a rerun quick")
    parser.add_argument("--workers", type=int, default=2)


def read_cases(path: Path, limit: int | None = None) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()][:limit]


@cache
def shared_checker(cache_folder: str | None) -> Checker:
    return Checker(verifier="nli", cache=cache_folder, threads=1)


def check(case: dict, cache_folder: str | None, index: str) -> str:
    """A case with no contexts or sources of its own is checked against the index."""
    checker = shared_checker(cache_folder)
    if "sources" in case:
        checker = checker.with_rules(checker.rulebook, sources=case["sources"])
    elif "contexts" not in case:
        checker = checker.with_rules(checker.rulebook, index=index)
    contexts = case.get("contexts", ())
    return checker.check(case["answer"], question=case.get("question"), contexts=contexts, id=case["id"]).to_json()


def reports_of(cases: list[dict], arguments: argparse.Namespace, pool: ProcessPoolExecutor) -> Iterator[Report]:
    work = partial(check, cache_folder=arguments.cache, index=arguments.index)
    return (from_json(text, Report) for text in pool.map(work, cases, chunksize=4))
