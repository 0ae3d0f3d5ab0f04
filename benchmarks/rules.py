"""How long a large rule book takes to load, and what it adds to each claim.

python benchmarks/rules.py [--rules 500] [--rows 100000]
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from veridic.facts.analyse import Analyser
from veridic.models.store import ModelStore
from veridic.reasoning.observation import Observation, Scene
from veridic.reasoning.rulebook import RuleBook

CLAIMS = 100
TERMS = 500
DOSE = ["the claim mentions the drug $drug", "the claim states the quantity $dose for $drug"]


def name(prefix: str, number: int) -> str:
    return prefix + "".join("bcdfghjklm"[int(digit)] + "o" for digit in str(number))


def limit_rule(number: int) -> list[str]:
    """Every one of these gets as far as its comparison on every claim."""
    return [*DOSE, "the limit of $drug is $limit", f"$dose > $limit + {number} mg"]


def mixed_rule(number: int) -> list[str]:
    return [
        limit_rule(number),
        [*DOSE, f'the claim says "{name("word", number)}"', "the limit of $drug is $limit", "$dose > $limit"],
        [f'the claim affirms "{name("word", number)}"'],
        [f'the claim mentions the drug "{name("drug", number % TERMS)}"', 'the claim says "child"'],
    ][number % 4]


def group_rule(number: int) -> list[str]:
    return ["the claim mentions the drug $drug", f'$drug falls under "{name("group", number)}"']


def word_rule(number: int) -> list[str]:
    return [f'$word is banned in "{name("region", number)}"', "the claim says $word"]


# For each shape: the table's sentence, its heading, its rows, and the conditions of each rule.
SHAPES: dict[str, tuple[str, str, Callable[[int], str], Callable[[int], list[str]]]] = {
    "mixed rules": (
        "the limit of $drug is $limit",
        "drug,limit",
        lambda n: f"{name('drug', n)},{n + 40} mg",
        mixed_rule,
    ),
    "every rule calculates": (
        "the limit of $drug is $limit",
        "drug,limit",
        lambda n: f"{name('drug', n)},{n + 40} mg",
        limit_rule,
    ),
    "recursive groups": (
        "$member belongs to $group",
        "member,group",
        lambda n: (
            f"{name('group', n + 1)},{name('group', n // 10)}"
            if n < 999
            else f"{name('drug', n - 999)},{name('group', n % 999)}"
        ),
        group_rule,
    ),
    "banned words": (
        "$word is banned in $region",
        "word,region",
        lambda n: f"{name('word', n)},{name('region', n % 500)}",
        word_rule,
    ),
}
RECURSION = """
  - {id: in-group, when: $member belongs to $group, then: $member falls under $group}
  - {id: in-wider-group, when: [$member belongs to $group, $group falls under $wider], then: $member falls under $wider}
"""


def write_pack(folder: Path, shape: str, rules: int, rows: int) -> Path:
    says, heading, row, conditions = SHAPES[shape]
    (folder / "table.csv").write_text("\n".join([heading, *map(row, range(rows))]))
    lines = ["terms:", "  drug:", *(f"    {name('drug', n)}: [{name('brand', n)}]" for n in range(TERMS))]
    lines += ["tables:", f"  - says: {says}", "    file: table.csv", "rules:"]
    for number in range(rules):
        lines += [f"  - id: rule-{number}", "    then: reject", "    when:"]
        lines += [f"      - {condition}" for condition in conditions(number)]
    path = folder / "pack.yaml"
    path.write_text("\n".join(lines) + (RECURSION if conditions is group_rule else ""))
    return path


def claim(number: int) -> str:
    if number % 10 == 0:
        return f"Children take {number + 45} mg of {name('brand', number)} with {name('word', number + 2)}."
    return f"Adults take 20 mg of {name('brand', number)} for {number + 2} days."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", type=int, default=500)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--shape", choices=SHAPES, action="append")
    arguments = parser.parse_args()
    statements = Analyser(ModelStore().language()).analyse([claim(number) for number in range(CLAIMS)])
    print(
        f"{arguments.rules} rules and the core pack, a table of {arguments.rows:,} rows, {CLAIMS} claims. CPU time.\n"
    )
    print("| shape | load, s | mean ms a claim | slowest claim, ms | claims caught |\n|---|---|---|---|---|")
    for shape in arguments.shape or SHAPES:
        with tempfile.TemporaryDirectory() as folder:
            path = write_pack(Path(folder), shape, arguments.rules, arguments.rows)
            start = time.process_time()
            book = RuleBook.load([path])
            load = time.process_time() - start
        times, caught = [], 0
        for statement in statements:
            start = time.process_time()
            caught += bool(book.derive(Scene(Observation(statement))).actions)
            times.append(1000 * (time.process_time() - start))
        print(f"| {shape} | {load:.2f} | {statistics.mean(times):.1f} | {max(times):.1f} | {caught} |", flush=True)
        del book


if __name__ == "__main__":
    main()
