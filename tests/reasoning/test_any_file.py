"""Whatever is typed into a pack, the result is rules or a message."""

import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.rules import book_of
from veridic.errors import RuleError
from veridic.reasoning.tools import __file__ as tools

TEMPLATE = re.sub(r"(?m)^\s*#.*\n", "", (Path(tools).parent / "template.yaml").read_text())
PIECES = [
    *"$\"':-[]{},#*&!()<=/+%_.0²“~\t\n \u200b",
    *("$x", "$stated", '""', " all of ", " is within 5% of ", "1e999", "2026-13-45", "0 mg", "the answer"),
    *("$n is the number of $stated where ", "\n    unless_any:", "\n  - ", "{replace: $stated, with: $period}"),
]


@pytest.mark.parametrize("seed", range(4))
def test_a_mistyped_pack_never_gives_a_traceback(scene, seed):
    generator = random.Random(seed)
    claim = scene("The Birch has a warranty of 3 years, or 5 mg/kg from 2020.")
    loaded = 0
    for _ in range(200):
        text = TEMPLATE
        for _ in range(generator.randint(1, 2)):
            start = generator.choice([found.start() for found in re.finditer(r"\b|$", text, re.MULTILINE)])
            text = text[:start] + generator.choice(PIECES) + text[start + generator.choice((0, 0, 1, 6)) :]
        try:
            book = book_of(text)
        except RuleError as error:
            assert re.match(r"pack.yaml:\d+:\d+: error: .+\n  fix: .+", str(error), re.DOTALL)
        else:
            assert all(action.proof.premises for action in book.derive(claim).actions)
            loaded += 1
    assert loaded > 10


def test_proofs_do_not_depend_on_the_hash_seed():
    script = """
from veridic.facts.mentions import read_mentions
from veridic.facts.statement import Statement
from veridic.reasoning.observation import Observation, Scene
from veridic.reasoning.rulebook import RuleBook
from veridic.serial import to_json
text = "Children take 90 mg of Dorva or Velto with 2 g of Corlex every 4 hours to cure it."
print(to_json(RuleBook.load("medication").derive(Scene(Observation(Statement(text, (), read_mentions(text))))).actions))
"""
    outputs = {subprocess.check_output([sys.executable, "-c", script], env={"PYTHONHASHSEED": seed}) for seed in "123"}
    assert len(outputs) == 1
    assert b"forbidden-combination" in outputs.pop()
