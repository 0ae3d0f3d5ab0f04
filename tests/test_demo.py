"""The case that `make demo` shows."""

from pathlib import Path

from veridic.reasoning.rulebook import RuleBook

DEMO = Path(__file__).parents[1] / "examples" / "demo"


def test_the_demo_shows_all_four_verdicts(checker):
    demo = checker.with_rules(RuleBook.load(DEMO / "rules.yaml"), sources=[DEMO / "sources"])
    report = demo.check((DEMO / "answer.md").read_text())
    assert [claim.verdict for claim in report.claims] == ["SUPPORTED", "CORRECTED", "REJECTED", "INSUFFICIENT"]
    assert "It holds 1.7 litres of water." in report.final_answer
    assert "children" not in report.final_answer
