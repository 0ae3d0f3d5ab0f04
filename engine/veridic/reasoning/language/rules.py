"""Reads one rule, with its examples."""

import re

from veridic.reasoning import limits
from veridic.reasoning.language import actions, keys
from veridic.reasoning.language.conditions import parse_condition
from veridic.reasoning.language.expressions import QUOTED, VARIABLE
from veridic.reasoning.language.nodes import Node
from veridic.reasoning.language.syntax import (
    ActionName,
    Condition,
    Constant,
    Example,
    ExampleSource,
    Pack,
    Rule,
    Sentence,
    Term,
    Variable,
)
from veridic.reasoning.language.written import day_of, quoted_value
from veridic.reasoning.problems import BrokenRules, Problems, closest, mistake, suggestion

_THEN_FIX = "Write reject, withhold, support, flag, {replace: $a, with: $b}, or a sentence of several words."


def read_rule(node: Node, pack: Pack, problems: Problems) -> None:
    if isinstance(node.value, dict) and any(
        isinstance(v.value, dict) and "when" in v.value for v in node.value.values()
    ):
        raise mistake(node.place, "`rules` must be a list", "Start each rule with `- id: NAME`.")
    fields = node.fields("a rule", keys.RULE, problems)
    blank = Node(node.place, "")
    # A misspelt key has been reported already.
    misspelt = len(fields) < len(node.entries("a rule"))
    for required in ("id", "when", "then"):
        if fields.get(required, blank).empty and not misspelt:
            problems.error(node.place, f"this rule has no `{required}`", f"Add `{required}:`. {keys.RULE[required]}")
    rule_id = fields.get("id", blank).text("`id`")
    examples = read_examples(fields.get("examples", blank), problems)
    lists = [_conditions(fields.get(key, blank), problems) for key in ("when", "unless", "unless_any")]
    if fields.get("then", blank).empty:
        return
    action, then = _conclusion(fields["then"], rule_id, problems)
    if action is None:
        pack.declared.append(then)
    when, unless, unless_any = lists
    if not rule_id or not when or unless is None or unless_any is None:
        return
    rule = Rule(
        id=rule_id,
        pack=pack.name,
        core=pack.core,
        place=fields["id"].place,
        when=when,
        unless=unless,
        unless_any=unless_any,
        then=then,
        action=action,
        because=" ".join(fields.get("because", blank).text("`because`").split()),
        because_place=fields.get("because", blank).place,
        cites="; ".join(item.text("`cites`") for item in fields.get("cites", blank).items()),
        replaces=fields.get("replaces", blank).text("`replaces`") or None,
        examples=examples,
    )
    pack.rules.append(rule)


def _conditions(node: Node, problems: Problems) -> tuple[Condition, ...] | None:
    """None when any of them is broken."""
    items = node.items()
    if len(items) > limits.CONDITIONS:
        fix = "Move some into a rule of their own, or put a list of words in a table."
        problems.error(node.place, f"this list is past the limit of {limits.CONDITIONS} conditions", fix)
        return None
    conditions: list[Condition] = []
    for item in items:
        with problems.gathered():
            conditions.append(parse_condition(_condition_text(item), item.place))
    return tuple(conditions) if len(conditions) == len(items) else None


def _condition_text(node: Node) -> str:
    word = next(iter(node.value), "").lower() if isinstance(node.value, dict) else ""
    if word in ("or", "any", "either"):
        raise mistake(node.place, f"there is no `{word}`", "Write one rule for each alternative, or use a table.")
    if word in ("not", "unless", "none"):
        fix = "Put what must not hold under `unless:` or `unless_any:`, in line with `when:`."
        raise mistake(node.place, f"`{word}` cannot stand in a list of conditions", fix)
    return node.text("a condition")


def _conclusion(node: Node, rule_id: str, problems: Problems) -> tuple[ActionName | None, Sentence]:
    if isinstance(node.value, list):
        if len(node.value) > 1:
            raise mistake(node.place, "a rule has one `then`", "Write one rule for each result.")
        node = node.value[0]
    if isinstance(node.value, dict):
        fields = node.fields("a replacement", keys.REPLACEMENT, problems)
        if len(fields) < 2 or any(field.empty for field in fields.values()):
            raise mistake(node.place, "a replacement needs both `replace` and `with`", _THEN_FIX)
        terms = _term(fields["replace"]), _term(fields["with"])
        return "replace", actions.action_sentence(actions.ON_CLAIM["replace"], rule_id, node.place, *terms)
    text = node.text("`then`")
    words = text.lower().rstrip(".").split()
    for action, sentence in actions.ON_CLAIM.items():
        if words == [action] and action != "replace":
            return action, actions.action_sentence(sentence, rule_id, node.place)
    if len(words) < 2 or (words[0] in actions.ON_CLAIM and words[1] in ("the", "it", "this", "claim", "answer")):
        raise _unknown_action(node, words[0] if words else "")
    if words[0] == "replace" and "with" in words:
        raise _unknown_action(node, "replace")
    conclusion = parse_condition(text, node.place)
    if not isinstance(conclusion, Sentence):
        raise mistake(node.place, "`then` cannot compare or calculate", "Do that under `when`, as in `$sum = $a + $b`.")
    return None, conclusion


def _unknown_action(node: Node, word: str) -> BrokenRules:
    guess = closest(word, actions.ON_CLAIM)
    fix = f"Did you mean `then: {guess}`?" if guess and guess != "replace" else _THEN_FIX
    return mistake(node.place, f"`{node.value}` is not an action", fix)


def _term(node: Node) -> Term:
    text = node.text("a replacement")
    if re.fullmatch(VARIABLE, text):
        return Variable(text[1:].lower())
    if re.search(VARIABLE, text):
        raise mistake(node.place, "this mixes a variable with other text", "Write one $variable, or one fixed text.")
    return Constant(quoted_value(text[1:-1] if re.fullmatch(QUOTED, text) else text))


def read_examples(node: Node, problems: Problems) -> tuple[Example, ...]:
    examples: list[Example] = []
    for item in node.items():
        with problems.gathered():
            examples.append(_example(item, problems))
    return tuple(examples)


def _example(node: Node, problems: Problems) -> Example:
    fields = node.fields("an example", keys.EXAMPLE, problems)
    blank = Node(node.place, "")
    text = {key: fields.get(key, blank).text(f"`{key}`") for key in ("claim", "question", "expect", "as_of")}
    if len(fields) == len(node.entries("an example")):
        if not text["claim"]:
            raise mistake(node.place, "this example has no `claim`", "Add the text to check, as `claim: ...`.")
        if not any(fields.get(key, blank).value for key in ("expect", "corrected", "fires", "silent")):
            raise mistake(node.place, "this example expects nothing", "Add a line such as `expect: REJECTED`.")
    expect = text["expect"].upper().replace(" ", "_")
    if expect and expect not in keys.VERDICTS:
        fix = suggestion(expect, keys.VERDICTS, "verdicts")
        if expect.startswith(("WITHH", "FLAG")):
            fix = (
                "A withheld claim is INSUFFICIENT, and a flag changes no verdict. Add `fires: RULE` to test for either."
            )
        raise mistake(fields["expect"].place, f"`{text['expect']}` is not a verdict", fix)
    if text["as_of"] and not day_of(text["as_of"]):
        raise mistake(fields["as_of"].place, f"`{text['as_of']}` is not a single day", "Write it as in 2026-01-31.")
    return Example(
        claim=text["claim"],
        place=node.place,
        expect=expect or None,
        question=text["question"] or None,
        evidence=tuple(_source(item) for item in fields.get("evidence", blank).items()),
        corrected=fields["corrected"].text("`corrected`") if "corrected" in fields else None,
        fires=tuple(item.text("an id") for item in fields.get("fires", blank).items()),
        silent=tuple(item.text("an id") for item in fields.get("silent", blank).items()),
        as_of=text["as_of"] or None,
    )


def _source(node: Node) -> ExampleSource:
    if not isinstance(node.value, dict):
        return ExampleSource(node.text("`evidence`"))
    metadata = {key.lower(): value.text(f"`{key}`") for key, value in node.value.items()}
    if "text" not in metadata:
        fix = "Add `text: ...` beside its metadata. If this is itself the text, put it in quotes, since it holds `: `."
        raise mistake(node.place, "this source has no `text`", fix)
    return ExampleSource(metadata.pop("text"), metadata)
