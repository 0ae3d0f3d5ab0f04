"""Veridic's speed and memory, beside a plain pipeline and beside a model of Qwen's shape that reads every claim.

    python benchmarks/speed.py DATA [--answers 4] [--plain-answers 2] [--gguf-claims 3] [--sizes 1 50 500]

It runs on the first answers of RAGTruth's report split. Each contender has a process of its own, and they take turns.
The GGUF model has generated weights in the shape of Qwen2.5-1.5B Q4_K_M: the work is Qwen's, but the words are noise.
"""

import argparse
import json
import random
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any

import contenders
from qwen_shape import qwen_shaped_gguf

from veridic.models.store import default_threads

DEMO = Path(__file__).resolve().parents[1] / "examples" / "demo"


def apart(function: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def table(heading: str, *rows: tuple[object, ...]) -> None:
    lines = [heading, " | ".join(["---"] * len(heading.split("|"))), *(" | ".join(map(str, row)) for row in rows)]
    print("".join(f"| {line} |\n" for line in lines), flush=True)


def against_the_plain_pipeline(cases: list[dict[str, Any]], shared: int) -> None:
    ours = apart(contenders.veridic, cases)
    plain = apart(contenders.plain_pipeline, cases[:shared])
    same = sum(ours.seconds[:shared])
    table(
        f"the first {shared} answers, {plain.claims} sentences | seconds | a sentence | times Veridic's | peak MB",
        *(
            (name, f"{seconds:.1f}", f"{seconds / plain.claims:.2f}", f"{seconds / same:.1f}", run.megabytes)
            for name, seconds, run in [("Veridic, NLI only", same, ours), ("plain pipeline", sum(plain.seconds), plain)]
        ),
    )
    total = sum(ours.seconds)
    stages = Counter(ours.stages, other=total - sum(ours.stages.values())).most_common()
    table(
        f"stage, over {len(cases)} answers and {ours.claims} claims | ms a claim | share",
        *(
            (name, f"{1000 * each / ours.claims:.0f}", f"{each / total:.0%}")
            for name, each in [*stages, ("all", total)]
        ),
    )


def against_the_gguf_model(cases: list[dict[str, Any]], claims: int) -> None:
    model = apart(qwen_shaped_gguf)
    ours = apart(contenders.veridic, cases, model)
    theirs = apart(contenders.gguf_on_every_claim, ours.first_claims[:claims], model)
    each = sum(ours.seconds) / ours.claims
    table(
        "with generated weights of Qwen's shape | claims | GGUF calls | seconds a claim | times Veridic's | peak MB",
        *(
            (name, run.claims, run.gguf_calls, f"{seconds:.2f}", f"{seconds / each:.1f}", run.megabytes)
            for name, run in [("Veridic with --gguf", ours), ("every claim with five passages", theirs)]
            for seconds in [sum(run.seconds) / run.claims]
        ),
    )


def cold(repeats: int) -> None:
    def seconds(*arguments: object) -> float:
        started = time.perf_counter()
        subprocess.run([sys.executable, *map(str, arguments)], input=b"The kettle holds 1.7 litres.", **quietly)
        return time.perf_counter() - started

    quietly: dict[str, Any] = {"capture_output": True, "check": True}
    commands = {
        'python -c "import sentence_transformers"': ("-c", "import sentence_transformers"),
        "veridic check": ("-m", "veridic", "check", "-", "--context", "The kettle holds 1.7 litres of water."),
        "veridic rules check": ("-m", "veridic", "rules", "check", DEMO / "rules.yaml"),
        "veridic --help": ("-m", "veridic", "--help"),
    }
    times = {name: median(seconds(*command) for _ in range(repeats)) for name, command in commands.items()}
    base = next(iter(times.values()))
    table(
        f"a new process, median of {repeats} | seconds | share of the import",
        *((f"`{name}`", f"{each:.2f}", f"{each / base:.2f}") for name, each in times.items()),
    )


def made_up(claims: int) -> dict[str, Any]:
    """Short claims that all differ, and a source that states each."""
    chance = random.Random(claims)
    names = ("".join(chance.choice("bdklmnrstv") + chance.choice("aeiou") for _ in range(3)) for _ in range(claims))
    text = "\n\n".join(f"{name.title()} opened in {chance.randrange(1850, 2020)}." for name in names)
    return {"answer": text, "contexts": [text]}


def by_length(sizes: list[int]) -> None:
    seconds = apart(contenders.veridic, [made_up(size) for size in sizes]).seconds
    each = [total / size for total, size in zip(seconds, sizes, strict=True)]
    table(
        "claims in one answer | seconds | ms a claim | times the first",
        *(
            (n, f"{n * one:.2f}", f"{1000 * one:.0f}", f"{one / each[0]:.2f}")
            for n, one in zip(sizes, each, strict=True)
        ),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds ragtruth/report.jsonl")
    parser.add_argument("--answers", type=int, default=4)
    parser.add_argument("--plain-answers", type=int, default=2, help="0 leaves the comparison out")
    parser.add_argument("--gguf-claims", type=int, default=3, help="0 leaves the comparison out")
    parser.add_argument("--repeats", type=int, default=3, help="of each cold command; 0 leaves them out")
    parser.add_argument("--sizes", type=int, nargs="*", default=[1, 50, 500])
    arguments = parser.parse_args()
    with (arguments.data / "ragtruth" / "report.jsonl").open(encoding="utf-8") as file:
        cases = [json.loads(line) for line in islice(file, arguments.answers)]
    print(f"Threads: {default_threads()}. Models are loaded before the clock starts, except in new processes.\n")
    if arguments.plain_answers:
        against_the_plain_pipeline(cases, min(arguments.plain_answers, len(cases)))
    if arguments.gguf_claims:
        against_the_gguf_model(cases, arguments.gguf_claims)
    if arguments.repeats:
        cold(arguments.repeats)
    if arguments.sizes:
        by_length(arguments.sizes)


if __name__ == "__main__":
    main()
