"""Each mistake is reported where it is, with its cause and a fix."""

import re

import pytest

from support.rules import NOTHING, problems_of
from veridic import shipped
from veridic.errors import RuleError
from veridic.reasoning.rulebook import RuleBook

PACK = """\
terms: {drug: [velto]}
tables:
  - says: the limit of $drug is $limit
    rows: [[velto, 40 mg]]
rules:
  - id: too-high
    when:
      - the claim mentions the drug $drug
      - the claim states the quantity $dose for $drug
      - the limit of $drug is $limit
      - $dose > $limit
    then: reject
    because: it is over $limit
"""
MENTION = "the claim mentions the drug $drug"


@pytest.mark.parametrize(
    ("old", "new", "place", "cause", "fix"),
    [
        ("because:", "becuase:", (13, 5), "unknown key", "`because`"),
        ("    when:", "    if:", (7, 5), "unknown key", "`when`"),
        ("because: it is over $limit", "then: flag", (13, 5), "repeated", "line 12"),
        ("- the limit of", "- the limt of", (10, 9), "no built-in sentence", "`the limit of $drug is $limit`"),
        (MENTION, "the claim says child", (8, 9), "no built-in sentence", '`the claim says "child"`'),
        (MENTION, 'the claim contains "child"', (8, 9), "no built-in sentence", '`the claim says "child"`'),
        (MENTION, 'the claim does not say "child"', (8, 9), "no built-in sentence", "`unless:`"),
        (MENTION, 'the claim says "a" or "b"', (8, 9), "no built-in sentence", "one rule for each"),
        (MENTION, "the claim mentions $drug", (8, 9), "no built-in sentence", f"`{MENTION}`"),
        (MENTION, 'the claim mentions the drug "veltu"', (8, 9), "not listed", "`velto`"),
        (MENTION, 'the claim says "the #1 drug"', (8, 24), "not closed", "single quotes"),
        (MENTION, "the claim says $word", (8, 9), "unbound", "quotes"),
        (MENTION, '"velto" is listed', (8, 17), "not valid YAML", "single quotes"),
        (MENTION, 'the threshold "suport" is $t', (8, 9), "no threshold", "`support`"),
        (MENTION, "the as-of date is $today", (8, 9), "as-of date", "--as-of"),
        ("> $limit", "> $limt", (11, 17), "unbound", "`$limit`"),
        ("$dose > $limit", "$dsoe = $limit", (11, 9), "unbound", "`$dose`"),
        ("over $limit", "over $most", (13, 25), "unbound", "`when`"),
        ("> $limit", "is above $limit", (11, 9), "no built-in sentence", "`$dose > $limit`"),
        ("> $limit", "> 40 mgg", (11, 17), "bad unit", "`mg`"),
        ("> $limit", "> 40 blorps", (11, 17), "bad unit", '"40 blorps"'),
        ("> $limit", "> $limit > 1 g", (11, 24), "only one comparison", "its own line"),
        ("> $limit", "> ($limit + 1 g", (11, 17), "not closed", "`)`"),
        ("40 mg]", "1,200 mg]", (4, 12), "takes 2 cells", "in quotes"),
        ("then: reject", "then: rejct", (12, 11), "not an action", "`then: reject`"),
        ("then: reject", "then: block", (12, 11), "not an action", "`then: reject`"),
        ("then: reject", 'then: the claim says "x"', (12, 11), "built in", "your own"),
        ("then: reject", 'then: the verdict is "SUPPORTED" because "x"', (12, 11), "only the core", "replaces"),
        ("then: reject", "then: it is bad\n    unless: it is bad", (13, 13), "cycle through negation", "its own"),
        ("id: too-high", "id: support", (6, 9), "repeated", "`replaces: support`"),
        ("rules:\n", 'rules:\n  - {id: too-high, when: the claim says "x", then: flag}\n', (7, 9), "repeated", "id"),
        ("    then", "\tthen", (12, 1), "not valid YAML", "not tabs"),
        ("terms:", "format: 2\nterms:", (1, 9), "format 2", "Upgrade"),
        ("terms:", "thresholds: {suport: 0.7}\nterms:", (1, 14), "no threshold", "`support`"),
        ("terms:", "thresholds: {support: 70}\nterms:", (1, 14), "out of range", "default"),
        ("terms:", "switch_off: [suport]\nterms:", (1, 14), "no rule", "`support`"),
        ("[velto]", "{velto: [v], other: [v]}", (1, 28), "already names", "table"),
        ("[velto]", "!!python/name:os.getcwd ''", (1, 15), "tag", "Remove"),
    ],
)
def test_a_mistake_has_a_place_a_cause_and_a_fix(old, new, place, cause, fix):
    [problem] = problems_of(PACK.replace(old, new, 1))
    assert (problem.file, problem.line, problem.column) == ("pack.yaml", *place)
    assert cause in problem.message
    assert fix in problem.fix


def test_one_run_shows_every_mistake_of_a_rule():
    broken = PACK.replace("reject", "rejct").replace("mentions", "mentons").replace("> $limit", "> 4 mgg")
    assert [problem.line for problem in problems_of(broken)] == [8, 11, 12]


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("- the limit of $drug", "- the limit of $durg", "used only once"),
        ("then: reject", "then: it is too high", "changes nothing"),
        ("40 mg]", "40 mg], [corlexin, 1 g]", "`corlexin`"),
        ("- the limit of $drug", '- the limit of "veltto"', '"veltto"'),
        ("over $limit", "against rule #4", "start of a note"),
    ],
)
def test_a_likely_slip_is_a_warning(old, new, warning):
    [problem] = RuleBook.from_texts({"pack.yaml": PACK.replace(old, new, 1)}).warnings
    assert warning in problem.message


def test_a_pack_pasted_from_a_word_processor_loads():
    pasted = PACK.replace("  ", "\xa0\xa0").replace(MENTION, "The claim says “child”.").replace("reject", "Reject")
    assert RuleBook.from_texts({"pack.yaml": pasted.replace("\n", "\r\n")}).rules[-1].action == "reject"


def test_a_counted_thing_that_the_file_speaks_of_is_no_bad_unit():
    text = PACK.replace("> $limit", "> 2 kayaks").replace("it is over $limit", "no one may bring a third kayak")
    assert RuleBook.from_texts({"pack.yaml": text}).rules[-1].id == "too-high"


def test_nested_aliases_and_deep_nesting_hit_stated_limits():
    levels = ["a0: &a0 [x, x, x]", *(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12))]
    assert "limit of 100,000 values" in problems_of("\n".join(levels))[0].message
    assert "limit of 30 levels" in problems_of("rules: " + "[" * 500 + "]" * 500)[0].message


def test_an_alias_may_share_conditions():
    text = 'rules:\n- {id: a, when: &both [the claim says "x"], then: flag}\n- {id: b, when: *both, then: reject}'
    first, second = RuleBook.from_texts({"pack.yaml": text}).rules[-2:]
    assert first.when == second.when


def test_changes_to_the_core_take_effect_and_are_recorded():
    text = """
        thresholds: {support: 80%, fit: 0.7}
        switch_off: [reversed-roles]
        rules:
          - id: mine
            replaces: leave-unchecked
            when: the threshold "fit" is $any
            then: the verdict is "INSUFFICIENT" because "mine"
    """
    book = RuleBook.from_texts({"ours.yaml": text}, thresholds={"fit": "0.9"})
    assert (book.threshold("support"), book.threshold("fit")) == (0.8, 0.9)
    assert not {"reversed-roles", "leave-unchecked"} & {rule.id for rule in book.rules}
    assert book.derive(NOTHING).rows("the verdict is $v because $r") == [("INSUFFICIENT", "mine")]
    assert len(book.snapshot.overrides) == 5
    assert RuleBook.from_snapshot(book.snapshot).program.overrides == list(book.snapshot.overrides)


def test_an_unknown_threshold_in_the_settings_is_refused():
    with pytest.raises(RuleError, match="Did you mean `support`"):
        RuleBook.load(thresholds={"suport": "0.7"})


def test_an_edited_copy_of_a_core_file_stands_in_for_it(tmp_path):
    [original] = [path for path in (shipped.RULES / "core").iterdir() if "  support: " in path.read_text()]
    (tmp_path / original.name).write_text(re.sub(r"  support: [\d.]+", "  support: 0.93", original.read_text()))
    book = RuleBook.load([tmp_path])
    assert book.threshold("support") == RuleBook.from_snapshot(book.snapshot).threshold("support") == 0.93
    assert "is replaced by" in book.snapshot.overrides[0]
