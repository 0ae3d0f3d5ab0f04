"""Reads one rule, with its examples."""

import re

from veridic.reasoning import limits
from veridic.reasoning.language import actions, keys
from veridic.reasoning.language.conditions import parse_condition
from veridic.reasoning.language.examples import read_examples
from veridic.reasoning.language.expressions import QUOTED, VARIABLE
from veridic.reasoning.language.nodes import Node
from veridic.reasoning.language.syntax import (
    ActionName,
    Condition,
    Constant,
    Pack,
    Rule,
    Sentence,
    Setting,
    Term,
    Variable,
)
from veridic.reasoning.language.written import quoted_value
from veridic.reasoning.problems import BrokenRules, Problems, closest, mistake

_THEN_FIX = "Write reject, withhold, support, flag, {replace: $a, with: $b}, or a sentence of several words."
_VERBS = {"reject": "rejects", "withhold": "withholds", "support": "supports", "flag": "flags", "replace": "corrects"}
_OTHER_ACTIONS = {
    **dict.fromkeys(("block", "deny", "forbid", "fail", "refuse"), "reject"),
    **dict.fromkeys(("hold", "hide", "insufficient"), "withhold"),
    **dict.fromkeys(("allow", "accept", "approve", "pass"), "support"),
    **dict.fromkeys(("warn", "warning", "note"), "flag"),
}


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
    lists = [fields.get(key, blank).items() for key in ("when", "unless", "unless_any")]
    when, unless, unless_any = parsed = [_conditions(items, problems) for items in lists]
    action, then = None, None
    with problems.gathered():
        if not fields.get("then", blank).empty:
            action, then = _conclusion(fields["then"], rule_id, problems)
    if then and action is None:
        pack.declared.append(then)
    if rule_id:
        pack.ids.append(Setting(rule_id, fields["id"].place))
    if not (rule_id and when and then) or list(map(len, parsed)) != list(map(len, lists)):
        pack.loose += when + unless + unless_any
        return
    default = f"the rule {rule_id.replace('$', '')} {_VERBS[action]} this" if action and not pack.core else ""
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
        because=" ".join(fields.get("because", blank).text("`because`").split()) or default,
        because_place=fields.get("because", blank).place,
        cites="; ".join(item.text("`cites`") for item in fields.get("cites", blank).items()),
        replaces=fields.get("replaces", blank).text("`replaces`") or None,
        examples=examples,
    )
    pack.rules.append(rule)


def _conditions(items: list[Node], problems: Problems) -> tuple[Condition, ...]:
    """Those that can be parsed."""
    if len(items) > limits.CONDITIONS:
        fix = "Move some into a rule of their own, or put a list of words in a table."
        problems.error(items[0].place, f"this list is past the limit of {limits.CONDITIONS} conditions", fix)
        return ()
    conditions: list[Condition] = []
    for item in items:
        with problems.gathered():
            conditions.append(parse_condition(_condition_text(item), item.place))
    return tuple(conditions)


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
    guess = _OTHER_ACTIONS.get(word) or closest(word, actions.ON_CLAIM)
    fix = f"Did you mean `then: {guess}`?" if guess and guess != "replace" else _THEN_FIX
    return mistake(node.place, f"`{node.value}` is not an action", fix)


def _term(node: Node) -> Term:
    text = node.text("a replacement")
    if re.fullmatch(VARIABLE, text):
        return Variable(text[1:].lower())
    if re.search(VARIABLE, text):
        raise mistake(node.place, "this mixes a variable with other text", "Write one $variable, or one fixed text.")
    return Constant(quoted_value(text[1:-1] if re.fullmatch(QUOTED, text) else text))
