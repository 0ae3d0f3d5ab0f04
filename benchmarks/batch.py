"""Whether a batch's memory stays flat: its size after each fifth of the cases.

    python benchmarks/batch.py [--cases 10000] [--workers 2]

The cases are made here, and all differ, so that every cache fills as it would in use.
"""

import argparse
import json
import random
import tempfile
import time
from pathlib import Path

import psutil

from veridic import Settings
from veridic.batch.run import run_batch


def make_case(number: int) -> dict[str, object]:
    chance = random.Random(number)
    name = "".join(chance.choice("bdklmnrstv") + chance.choice("aeiou") for _ in range(4)).title()
    year, length = chance.randrange(1850, 2020), chance.randrange(40, 900)
    return {
        "id": number,
        "answer": f"The {name} bridge opened in {year + chance.choice([0, 0, 3])}.",
        "contexts": [f"The {name} bridge opened in {year}. It is {length} metres long."],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=200)
    parser.add_argument("--workers", type=int, default=1)
    arguments = parser.parse_args()
    process, started, done = psutil.Process(), time.perf_counter(), 0

    def advance() -> None:
        nonlocal done
        done += 1
        if done % max(1, arguments.cases // 5) == 0:
            size = sum(each.memory_info().rss for each in (process, *process.children()))
            print(f"| {done:,} | {time.perf_counter() - started:.0f} | {size / 1e6:,.0f} |", flush=True)

    print("| cases | seconds | resident MB, all processes |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        cases = Path(folder) / "cases.jsonl"
        with cases.open("w") as file:
            file.writelines(json.dumps(make_case(number)) + "\n" for number in range(arguments.cases))
        output, settings = cases.with_name("reports.jsonl"), Settings(verifier="nli")
        tally = run_batch(cases, output, settings, workers=arguments.workers, advance=advance)
    if tally.errors:
        raise SystemExit(f"{tally.errors} cases got no report.")


if __name__ == "__main__":
    main()
