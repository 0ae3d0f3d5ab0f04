"""The JSON Schema of a rule file, for completion in editors. `veridic rules check` is the authority."""

from typing import Any

from veridic.reasoning.language import actions, keys
from veridic.reasoning.reading.builtins import catalogue

Schema = dict[str, Any]

# An editor's YAML parser reads `no` and `1.10` as a boolean and a number. Veridic keeps them as typed.
_TEXT: Schema = {"type": ["string", "number", "boolean"]}
_NOTHING: Schema = {"type": "null"}


def rule_schema() -> Schema:
    sentences = [builtin.text for builtin in catalogue(()).values()]
    condition = {"type": "string", "examples": sentences}
    source = {"anyOf": [_TEXT, _mapping(_TEXT) | {"required": ["text"]}]}
    example = _object(
        keys.EXAMPLE,
        ["claim"],
        evidence=_one_or_more(source),
        expect={"enum": [*keys.VERDICTS, *map(str.lower, keys.VERDICTS)]},
        fires=_one_or_more(_TEXT),
        silent=_one_or_more(_TEXT),
    )
    simple_actions = {"enum": [action for action in actions.ON_CLAIM if action != "replace"]}
    rule = _object(
        keys.RULE,
        ["id", "when", "then"],
        **dict.fromkeys(("when", "unless", "unless_any"), _one_or_more({"$ref": "#/definitions/condition"})),
        then={"anyOf": [simple_actions, _object(keys.REPLACEMENT, ["replace", "with"]), {"type": "string"}]},
        cites=_one_or_more(_TEXT),
        examples=_one_or_more({"$ref": "#/definitions/example"}),
    )
    table = _object(
        keys.TABLE,
        [],
        rows={"type": "array", "items": _one_or_more(_TEXT)},
        columns=_mapping(_TEXT),
        text=_one_or_more(_TEXT),
    )
    pack = _object(
        keys.PACK,
        [],
        format={"const": keys.FORMAT},
        terms=_mapping(_one_or_more({"anyOf": [_TEXT, _mapping(_one_or_more(_TEXT))]})),
        tables=_one_or_more(table),
        thresholds=_mapping(_TEXT),
        switch_off=_one_or_more(_TEXT),
        open=_one_or_more({"anyOf": [_TEXT, _mapping(_TEXT)]}),
        rules=_one_or_more(rule),
        examples=_one_or_more({"$ref": "#/definitions/example"}),
    )
    heading = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "A Veridic rule pack"}
    return heading | pack | {"definitions": {"condition": condition, "example": example}}


def _object(descriptions: dict[str, str], required: list[str], /, **shapes: Schema) -> Schema:
    properties = {key: {"description": text} | shapes.get(key, _TEXT) for key, text in descriptions.items()}
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def _mapping(value: Schema) -> Schema:
    return {"type": "object", "additionalProperties": value}


def _one_or_more(item: Schema) -> Schema:
    return {"anyOf": [{"type": "array", "items": item}, item, _NOTHING]}
