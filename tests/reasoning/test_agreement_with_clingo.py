"""Random stratified programs with recursion, negation, comparisons and counts, against an independent solver."""

import json
import os
import random
import re

import clingo
import pytest

from support.rules import NOTHING, book_of
from veridic.reasoning import schedule
from veridic.reasoning.observation import Fact, Observation, Scene

PROGRAMS = int(os.environ.get("VERIDIC_RANDOM_PROGRAMS", "250"))
VALUES = range(1, 6)
OBSERVED = "the reading $r rests on the evidence $n"


class Program:
    """Written twice over: as a rule pack, and for clingo."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.arity = {"e0": 2, "e1": 2, "e2": 1, "seen": 2} | {
            f"p{i}": self.random.choice((0, 1, 2, 2)) for i in range(6)
        }
        self.level = {name: self.random.randrange(1, 4) if name[0] == "p" else 0 for name in self.arity}
        self.facts = {name: self.some_rows(name) for name in self.arity if name[0] != "p" or self.chance(0.15)}
        self.facts = {name: rows for name, rows in self.facts.items() if self.arity[name]}
        self.rules, self.clauses = [], []
        derived = [name for name in self.arity if name[0] == "p"]
        for name in derived + self.random.choices(derived, k=6):
            self.add_rule(name)

    def chance(self, probability):
        return self.random.random() < probability

    def some_rows(self, name):
        return sorted(
            {tuple(self.random.choices(VALUES, k=self.arity[name])) for _ in range(self.random.randint(2, 7))}
        )

    def atom(self, name, variables):
        return name, [
            self.random.choice(variables) if variables and self.chance(0.9) else self.random.choice(VALUES)
            for _ in range(self.arity[name])
        ]

    def add_rule(self, name):
        number = len(self.rules)
        level = self.level[name]
        below = [other for other in self.arity if self.level[other] < level]
        beside = [other for other in self.arity if self.level[other] == level]
        when = [
            self.atom(self.random.choice(beside if self.chance(0.35) else below), "XYZ")
            for _ in range(self.random.randint(1, 3))
        ]
        bound = sorted({term for _, terms in when for term in terms if isinstance(term, str)})
        rule = {"id": f"r{number}", "when": [sentence(*atom) for atom in when]}
        body = [literal(*atom) for atom in when]
        if len(bound) > 1 and self.chance(0.3):
            (a, b), operator = self.random.sample(bound, 2), self.random.choice(("<", "<=", "=", "!=", ">=", ">"))
            rule["when"].append(f"${a} {operator} ${b}")
            body.append(f"{a} {operator} {b}")
        if bound and self.chance(0.15):
            counted = self.random.choice([other for other in below if self.arity[other] == 2]), [bound[0], "C"]
            rule["when"] += [f"$N is the number of $C where {sentence(*counted)}", "$N + 1 > 1"]
            body += [f"N = #count {{ C : {literal(*counted)} }}", "N + 1 > 1"]
            bound.append("N")
        groups = []
        if self.chance(0.4):
            groups.append(
                [self.atom(self.random.choice(below), [*bound, "U"]) for _ in range(self.random.randint(1, 2))]
            )
            rule["unless"] = [sentence(*atom) for atom in groups[0]]
        if self.chance(0.25):
            singles = [self.atom(self.random.choice(below), [*bound, "U"]) for _ in range(2)]
            rule["unless_any"] = [sentence(*atom) for atom in singles]
            groups += [[atom] for atom in singles]
        for index, group in enumerate(groups):
            shared = sorted({term for _, terms in group for term in terms if term in bound})
            blocker = literal(f"blocked_{number}_{index}", shared)
            self.clauses.append(f"{blocker} :- {', '.join(literal(*atom) for atom in group)}.")
            body.append(f"not {blocker}")
        head = self.atom(name, bound)
        self.random.shuffle(rule["when"])
        self.rules.append(rule | {"then": sentence(*head)})
        self.clauses.append(f"{literal(*head)} :- {', '.join(body)}.")

    def derive(self):
        tables = [
            {"says": self.pattern(name), "rows": [list(map(str, row)) for row in rows]}
            for name, rows in self.facts.items()
            if name != "seen"
        ]
        book = book_of(json.dumps({"tables": tables, "rules": self.random.sample(self.rules, len(self.rules))}))
        facts = tuple(Fact(OBSERVED, tuple(map(str, row))) for row in self.facts["seen"])
        return book.derive(Scene(Observation(NOTHING.observation.statement, facts=facts)))

    def pattern(self, name):
        return sentence(name, "AB"[: self.arity[name]])

    def solve(self):
        control = clingo.Control(logger=lambda *_: None)
        facts = [f"{literal(name, row)}." for name, rows in self.facts.items() for row in rows]
        control.add("\n".join(facts + self.clauses))
        control.ground()
        with control.solve(yield_=True) as models:
            [atoms] = [model.symbols(atoms=True) for model in models]
        return {(atom.name, tuple(str(a.number) for a in atom.arguments)) for atom in atoms if atom.name in self.arity}


def sentence(name, terms):
    slots = [f"${term}" if isinstance(term, str) else f'"{term}"' for term in terms]
    if name == "seen":
        return "the reading {} rests on the evidence {}".format(*slots)
    return f"{name} holds " + " and ".join(slots)


def literal(name, terms):
    return f"{name}({', '.join(map(str, terms))})" if terms else name


def fact_of(statement):
    return "seen" if statement.startswith("the reading") else statement.split()[0], tuple(
        re.findall(r"\b\d+", statement)
    )


def assert_well_founded(proof, program, model, above=()):
    """Every step is an instance of its rule, rests on true sentences, and never on itself."""
    if proof.origin in ("absent", "comparison"):
        return
    if proof.origin != "count":
        assert fact_of(proof.statement) in model
        assert fact_of(proof.statement) not in above
        above = (*above, fact_of(proof.statement))
    if proof.rule:
        rule = program.rules[int(proof.rule[1:])]
        assert len(proof.premises) == len(rule["when"]) + ("unless" in rule) + len(rule.get("unless_any", ()))
        for written, step in zip([rule["then"], *rule["when"]], [proof, *proof.premises], strict=False):
            filled = re.sub(r"\$(\w)", lambda name: proof.bindings.get(name[1].lower(), name[0]), written)
            assert filled.replace('"', "").strip() == step.statement.replace('"', "")
    elif proof.origin != "count":
        name, row = fact_of(proof.statement)
        assert tuple(map(int, row)) in program.facts[name]
    for premise in proof.premises:
        assert_well_founded(premise, program, model, above)


@pytest.mark.parametrize("first", range(0, PROGRAMS, 50))
@pytest.mark.parametrize("large_table", [500, 0], ids=["at load", "on demand"])
def test_random_programs_agree_with_clingo_and_have_well_founded_proofs(first, large_table, monkeypatch):
    monkeypatch.setattr(schedule, "_LARGE_TABLE", large_table)
    derived = 0
    for seed in range(first, first + 50):
        program = Program(seed)
        derivation, model = program.derive(), program.solve()
        rows = [(name, row) for name in program.arity for row in derivation.rows(program.pattern(name))]
        assert {(name, tuple(map(str, row))) for name, row in rows} == model, f"seed {seed}"
        for name, row in rows:
            proof = derivation.proof(program.pattern(name), row)
            assert_well_founded(proof, program, model)
            derived += proof.rule is not None
    assert derived > 150


def test_the_cycle_on_which_pydatalog_alone_derives_a_false_negation():
    book = book_of("""
        tables:
          - {says: $a leads to $b, rows: [[2, 4], [4, 1], [4, 2]]}
        rules:
          - {id: step, when: $a leads to $b, then: $a reaches $b}
          - {id: path, when: [$a leads to $b, $b reaches $c], then: $a reaches $c}
          - {id: cut, when: [$a leads to $x, $y leads to $b], unless: $a reaches $b, then: $a misses $b}
    """)
    assert len(book.derive(NOTHING).rows("$a reaches $b")) == 6
    assert book.derive(NOTHING).rows("$a misses $b") == []
