"""How fast values are read: start-up, table cells and sentences, in CPU time.

python benchmarks/facts.py [--cells N]
"""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable
from datetime import date, timedelta

from veridic.facts.analyse import Analyser
from veridic.facts.literals import parse_value
from veridic.facts.mentions import read_mentions
from veridic.models.store import ModelStore

IMPORT = "from veridic.facts.literals import parse_value; import veridic.facts.compare; "
STARTS = {
    "import, and read `40 mg`": IMPORT + "parse_value('40 mg')",
    "import, and read `5 mg/kg`": IMPORT + "parse_value('5 mg/kg')",
    "import, and read `4 March 2021`": IMPORT + "parse_value('4 March 2021')",
    "import, and read `Thursday, 4 March 2021` (dateparser)": IMPORT + "parse_value('Thursday, 4 March 2021')",
    "for comparison: Pint's first quantity": "import pint; pint.UnitRegistry()('40 mg')",
    "for comparison: quantulum3's first quantity": "from quantulum3 import parser; parser.parse('40 mg')",
}
CELLS: dict[str, Callable[[int], str]] = {
    "1,200 mg": lambda n: f"{n:,} mg",
    "$12.50": lambda n: f"${n / 100:.2f}",
    "5 mg/kg": lambda n: f"{n} mg/kg",
    "4 g per day": lambda n: f"{n} g per day",
    "2015-01-01": lambda n: (date(1800, 1, 1) + timedelta(n)).isoformat(),
    "drug-17": lambda n: f"drug-{n}",
    "4 March 2021, over 30 years": lambda n: f"{date(1995, 1, 1) + timedelta(n % 10_957):%d %B %Y}",
    "20-60 mg, of 10,000 ranges": lambda n: f"{n % 100 + 1}-{n % 10_000 // 100 + 101} mg",
}
SENTENCE = "On 4 March 2021, {} adults took up to 500 mg of Velto twice a day, at a cost of $1.2bn, and 12% did not."


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def start_up(code: str) -> float:
    timed = f"import time; start = time.process_time(); {code}; print(time.process_time() - start)"
    return float(subprocess.check_output([sys.executable, "-W", "ignore", "-c", timed]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cells", type=int, default=100_000)
    count = parser.parse_args().cells
    print("| work | CPU seconds |\n|---|---|")
    for name, code in STARTS.items():
        print(f"| {name} | {start_up(code):.3f} |")
    for name, cell in CELLS.items():
        cells = [cell(n) for n in range(1, count + 1)]
        print(f"| {count:,} cells like {name} | {seconds(lambda cells=cells: list(map(parse_value, cells))):.2f} |")
    sentences = [SENTENCE.format(n) for n in range(2, 502)]
    for size in (50, 500):
        text = " ".join(sentences[:size])
        print(
            f"| the values of one text of {len(text):,} characters | {seconds(lambda t=text: read_mentions(t)):.2f} |"
        )
    analyser = Analyser(ModelStore().language())
    print(f"| {len(sentences)} such sentences, parsed in full | {seconds(lambda: analyser.analyse(sentences)):.2f} |")


if __name__ == "__main__":
    main()
