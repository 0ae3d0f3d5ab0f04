"""The index at two sizes: build time, peak memory, an update, opening, and a warm query.

python benchmarks/index.py [--sizes 5000 50000]

The documents are generated, one short sentence each, because embedding takes time in proportion to the words.
"""

import argparse
import json
import random
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles

from veridic.evidence.corpus import Corpus
from veridic.evidence.index.build import build_index
from veridic.models.store import ModelStore

PER_FILE = 100
QUERIES = 200
THINGS = ("pump", "valve", "sensor", "motor", "filter", "boiler", "turbine", "cable", "switch", "drill", "crane")
EVENTS = ("failed", "leaked", "arrived", "stopped", "passed", "burned", "froze", "moved", "cracked")
PLACES = ("Lisbon", "Oslo", "Lima", "Cairo", "Delhi", "Perth", "Quebec", "Seoul", "Dakar", "Vienna", "Boston")


def sentence(number: int) -> str:
    chance = random.Random(number)
    return f"{chance.choice(THINGS)} {number} {chance.choice(EVENTS)} in {chance.choice(PLACES)}"


def write_file(folder: Path, start: int, stop: int) -> None:
    records = (json.dumps({"id": f"d{number}", "text": sentence(number)}) for number in range(start, stop))
    (folder / f"{start}.jsonl").write_text("\n".join(records))


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def build(folder: Path) -> tuple[float, float]:
    embedder = ModelStore().embedder()
    start = time.perf_counter()
    build_index([folder / "documents"], folder / "index", embedder)
    return time.perf_counter() - start, peak_megabytes()


def search(folder: Path, size: int) -> tuple[float, list[float], float, float]:
    embedder = ModelStore().embedder()
    start = time.perf_counter()
    corpus = Corpus.open(index=folder / "index", embedder=embedder)
    opening = time.perf_counter() - start
    times, found = [], []
    for number in random.Random(0).sample(range(size), min(QUERIES, size)):
        start = time.perf_counter()
        hits = corpus.search(f"Is it true that the {sentence(number)}?")
        times.append(1000 * (time.perf_counter() - start))
        found.append(hits[0].source.name == f"d{number}")
    return opening, times, sum(found) / len(found), peak_megabytes()


def measure(size: int, folder: Path) -> str:
    documents = folder / "documents"
    documents.mkdir()
    for start in range(0, size, PER_FILE):
        write_file(documents, start, min(start + PER_FILE, size))
    # Each step has a process of its own, so that its peak memory is its own.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        seconds, building_peak = pool.submit(build, folder).result()
        write_file(documents, size, size + 1)
        update, _ = pool.submit(build, folder).result()
        opening, times, found, searching_peak = pool.submit(search, folder, size).result()
    disk = sum(file.stat().st_size for file in (folder / "index").iterdir()) / 1e6
    return (
        f"| {size:,} | {seconds:.1f} s | {building_peak:.0f} MB | {disk:.0f} MB | {update:.1f} s | {opening:.2f} s "
        f"| {median(times):.1f} / {quantiles(times, n=20)[-1]:.1f} ms | {searching_peak:.0f} MB | {found:.0%} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sizes", type=int, nargs="+", default=[5000, 50_000])
    sizes = parser.parse_args().sizes
    print(
        "| documents | build | its peak | on disk | add a file | open | query, median / 95% | its peak | found first |"
    )
    print("|---" * 9 + "|")
    for size in sizes:
        with tempfile.TemporaryDirectory() as folder:
            print(measure(size, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
