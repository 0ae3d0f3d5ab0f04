"""The proof checker, on proofs that a faulty evaluator might give."""

import subprocess
import sys

import pytest
from msgspec.structs import replace

from veridic.audit.proofs import Flaw, ProofChecker
from veridic.facts.statement import Statement
from veridic.reasoning.observation import Observation, Scene
from veridic.reasoning.rulebook import RuleBook

RULES = """\
pack: routes
version: 1
tables:
  - says: $from links to $to
    rows: [[a, b], [b, c], [c, a], [c, d]]
  - says: $stop weighs $load
    rows: [[a, 2 kg], [d, 500 g]]
  - says: $stop is closed
    rows: [[CLOSED]]
rules:
  - id: near
    when: [$from links to $to]
    then: $from reaches $to
  - id: far
    when: [$from links to $via, $via reaches $to]
    unless: [$via is closed]
    then: $from reaches $to
  - id: heavy
    cites: Timetable
    when:
      - $double > LIMIT
      - $double = $total * 2
      - $total is the sum of $load where $any weighs $load
      - $n is the number of $stop where "a" reaches $stop
      - $n >= 2
      - '"a" reaches "d"'
    then: reject
    because: $double is too much
"""


def derived(closed="z", limit="3 kg"):
    book = RuleBook.from_texts({"routes.yaml": RULES.replace("CLOSED", closed).replace("LIMIT", limit)})
    derivation = book.derive(Scene(Observation(Statement("A claim."))))
    return ProofChecker(book.rules, derivation.store.entries), derivation


def changed(proof, path, **fields):
    if not path:
        return replace(proof, **fields)
    premises = list(proof.premises)
    premises[path[0]] = changed(premises[path[0]], path[1:], **fields)
    return replace(proof, premises=tuple(premises))


@pytest.fixture(scope="module")
def proof():
    return derived()[1].actions[0].proof


def test_a_proof_with_recursion_negation_arithmetic_and_counts_is_accepted(proof):
    assert proof.because == "5 kg is too much"
    derived()[0].check(proof)


def test_a_claim_withheld_for_a_comparison_that_cannot_be_made_is_accepted():
    checker, derivation = derived(limit="3 mg/kg")
    (action,) = derivation.actions
    assert action.action == "withhold"
    checker.check(action.proof)
    with pytest.raises(Flaw, match="does not follow"):
        checker.check(replace(action.proof, origin="", statement='the rule "heavy" rejects the claim'))


@pytest.mark.parametrize(
    ("path", "fields", "message"),
    [
        ((5, 0), {"statement": '"a" links to "d"'}, "is not among the observations"),
        ((5, 0), {"origin": "observed"}, "is not among the observations"),
        ((5,), {"statement": '"a" reaches "z"'}, "does not follow"),
        ((5,), {"rule": "near"}, "one premise for each condition"),
        ((5,), {"rule": "invented"}, "names no rule"),
        ((5,), {"rule": None, "premises": ()}, "is not among the observations"),
        ((), {"because": "it is fine"}, "does not follow"),
        ((), {"cites": "Something else"}, "does not follow"),
    ],
)
def test_a_flawed_step_is_named_by_its_place(proof, path, fields, message):
    with pytest.raises(Flaw, match=message) as flaw:
        derived()[0].check(changed(proof, path, **fields))
    assert flaw.value.path == "proof" + "".join(f".premises[{index}]" for index in path)


def test_a_false_comparison_is_found_though_it_is_worded_as_the_rule_has_it(proof):
    with pytest.raises(Flaw, match="does not follow"):
        derived(limit="9 kg")[0].check(changed(proof, (0,), statement="5 kg > 9 kg"))


def test_an_absence_that_is_not_so_is_found(proof):
    with pytest.raises(Flaw, match="blocked by an exception of the rule far"):
        derived(closed="b")[0].check(proof.premises[5])


def test_the_checker_imports_nothing_of_the_evaluator():
    script = "import sys, veridic.audit.proofs; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    shared = {name.removeprefix("veridic.reasoning.") for name in modules if "datalog" in name.lower()}
    assert shared == {"datalog", "datalog.values", "datalog.wording"}
