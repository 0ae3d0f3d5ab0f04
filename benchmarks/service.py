"""How long the service takes over HTTP, and how long a rule edit and a replay take.

    python benchmarks/service.py [--repeats 5] [--claims 1 5 20]

The cases are made here. Each check is of new text, so that no model's memory helps it.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path

import httpx

VERIDIC = [sys.executable, "-m", "veridic"]
RULES = """\
pack: trial
version: 1
rules:
  - id: long-bridge
    when:
      - the claim says "bridge"
      - the claim states the quantity $length
      - $length > {metres} m
    then: reject
"""
_serial = count()


def new_case(claims: int) -> dict[str, object]:
    chance = random.Random(next(_serial))
    answer, context = [], []
    for _ in range(claims):
        name = "".join(chance.choice("bdklmnrstv") + chance.choice("aeiou") for _ in range(4)).title()
        length = chance.randrange(40, 900)
        answer.append(f"The {name} bridge is {length + chance.choice([0, 0, 30])} metres long.")
        context.append(f"The {name} bridge opened in {chance.randrange(1850, 2020)}. It is {length} metres long.")
    return {"answer": " ".join(answer), "contexts": ["\n\n".join(context)]}


def timed(name: str, size: object, action: Callable[[], object], repeats: int) -> None:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        action()
        times.append((time.perf_counter() - started) * 1000)
    print(f"| {name} | {size} | {statistics.median(times):,.0f} | {max(times):,.0f} |", flush=True)


def measure(client: httpx.Client, claims: int, repeats: int, folder: Path) -> None:
    def post(path: str, body: object) -> httpx.Response:
        return client.post(path, json=body).raise_for_status()

    def edit_rule() -> None:
        reply = post("/workbench/run", case | {"rules": RULES.format(metres=300 + next(_serial)), "facts": [1]})
        if not reply.json()["html"]:
            raise SystemExit(json.dumps(reply.json()["problems"]))

    case, saved = new_case(claims), folder / "report.json"
    timed("POST /v1/check, new text", claims, lambda: post("/v1/check", new_case(claims)), repeats)
    saved.write_bytes(post("/v1/check", case).content)
    timed("POST /v1/check, the same text again", claims, lambda: post("/v1/check", case), repeats)
    post("/workbench/run", case)
    timed("workbench, after a rule edit", claims, edit_rule, repeats)
    replay = [*VERIDIC, "replay", str(saved)]
    timed("veridic replay, cold", claims, lambda: subprocess.run(replay, check=True, capture_output=True), repeats)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--claims", type=int, nargs="+", default=[1, 5])
    arguments = parser.parse_args()
    command = [*VERIDIC, "serve", "--port", "0", "--verifier", "nli"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, stderr=subprocess.PIPE, text=True, cwd=folder) as service,
    ):
        try:
            address = next((found[1] for line in service.stderr if (found := re.match(r"Serving on (\S+)", line))), "")
            if not address:
                raise SystemExit("The service did not start. Run `veridic serve` to see why.")
            with httpx.Client(base_url=address, timeout=600, trust_env=False) as client:
                print("| what | claims | median ms | slowest ms |\n|---|---|---|---|")
                timed("GET /health", "", lambda: client.get("/health").raise_for_status(), arguments.repeats)
                for claims in arguments.claims:
                    measure(client, claims, arguments.repeats, Path(folder))
        finally:
            service.terminate()


if __name__ == "__main__":
    main()
