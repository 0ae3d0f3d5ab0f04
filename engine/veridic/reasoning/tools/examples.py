"""Runs the examples of rule packs through the whole check."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from veridic.reasoning.language.syntax import Example, Pack, Rule
from veridic.reasoning.rulebook import RuleBook
from veridic.reasoning.tools.explaining import account_of, derivations_of, proof_lines

if TYPE_CHECKING:
    from veridic.checker import Checker
    from veridic.result.judge import Judgement

_VERDICT_OF_ACTION = {"reject": "REJECTED", "withhold": "INSUFFICIENT", "support": "SUPPORTED", "replace": "CORRECTED"}


class Outcome(Struct, frozen=True):
    faults: list[str]  # none when the example passes
    details: list[str]  # of a failure
    fired: frozenset[str]
    note: str = ""


def examples_of(packs: list[Pack]) -> Iterator[tuple[Rule | None, Example]]:
    for pack in packs:
        yield from ((rule, example) for rule in pack.rules for example in rule.examples)
        yield from ((None, example) for example in pack.examples)


def run_example(example: Example, rule: Rule | None, checker: "Checker") -> Outcome:
    from veridic.result.judge import rejudge

    book = checker.rulebook
    contexts = [_context(source.text, source.metadata) for source in example.evidence]
    judgement = rejudge(checker.check(example.claim, question=example.question, contexts=contexts), book)
    fired = book.fired_at_load.union(*(each.fired for each in derivations_of(judgement, example.claim, book)))
    fired |= {finding.rule for finding in judgement.findings}
    faults = [f"{rule_id} did not fire" for rule_id in example.fires if rule_id not in fired]
    faults += [f"{rule_id} fired" for rule_id in example.silent if rule_id in fired]
    if example.expect and judgement.verdict != example.expect:
        faults.insert(0, f"expected {example.expect}, got {judgement.verdict}")
    if example.corrected is not None and judgement.final_answer.strip() != example.corrected:
        faults.append(f"expected the final answer {example.corrected!r}, got {judgement.final_answer!r}")
    if faults:
        return Outcome(faults, list(_details(example, rule, judgement, book)), fired)
    # With no evidence a claim is INSUFFICIENT anyway, so such an example would pass with the rule broken.
    hollow = rule and rule.id not in fired and not rule.core and not example.fires and not example.silent
    aimed = rule and example.expect == _VERDICT_OF_ACTION.get(rule.action or "")
    return Outcome([], [], fired, "it passes without this rule firing" if hollow and aimed else "")


def _context(text: str, metadata: dict[str, str]) -> dict[str, object]:
    names = {key: value for key, value in metadata.items() if key in ("source", "title")}
    return {"text": text, **names, "metadata": {key: metadata[key] for key in metadata if key not in names}}


def _details(example: Example, rule: Rule | None, judgement: "Judgement", book: RuleBook) -> Iterator[str]:
    for claim in judgement.claims:
        yield f"{claim.verdict} ({claim.reason}): {claim.text}"
        yield f"  {claim.explanation}"
    for part in judgement.unchecked:
        yield f"unchecked ({part.why}): {example.claim[slice(*part.span)]}"
    for finding in judgement.findings:
        yield from proof_lines(finding.proof)
    if not example.evidence and example.expect in ("SUPPORTED", "CORRECTED"):
        yield "This example has no `evidence`, so only a rule that supports can establish it."
    in_force = {each.id for each in book.rules}
    for rule_id in dict.fromkeys((*([rule.id] if rule else []), *example.fires, *example.silent)):
        if rule_id in in_force:
            yield from account_of(rule_id, judgement, example.claim, book)
