"""Reads the examples of a rule or a pack."""

from veridic.reasoning.language import keys
from veridic.reasoning.language.nodes import Node
from veridic.reasoning.language.syntax import Example, ExampleSource
from veridic.reasoning.language.written import day_of
from veridic.reasoning.problems import Problems, mistake, suggestion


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
