"""The keys of a rule file. The parser and the JSON Schema both read them from here."""

FORMAT = 1
VERDICTS = ("SUPPORTED", "CORRECTED", "REJECTED", "INSUFFICIENT", "NO_CLAIMS")

PACK = {
    "pack": "The pack's name.",
    "version": "The pack's own version.",
    "format": "The version of the rule language. It defaults to 1.",
    "description": "What the pack is for.",
    "terms": "Kinds of things, each with its names and their synonyms.",
    "tables": "Rows, from CSV files or written here, that become sentences.",
    "thresholds": "Named values: the core pack's to set, or your own to read with `the threshold $name is $value`.",
    "as_of": "The date that `the as-of date is $date` gives, unless --as-of is passed.",
    "switch_off": "The ids of rules in other packs that must not run.",
    "open": "Sentences that this pack reads and other packs may derive, each with its description.",
    "rules": "The rules.",
    "examples": "Examples that belong to no single rule.",
}
TABLE = {
    "says": "The sentence that each row becomes. Its variables name the columns of the file.",
    "terms": "In place of `says`: a kind of thing. Each row is a name, then its synonyms.",
    "file": "A CSV file in this file's folder.",
    "rows": "In place of `file`: the rows, each a list with one cell for each variable.",
    "columns": "The heading of a variable's column, where the two differ.",
    "text": "Variables whose cells are text even when they look like numbers or dates.",
}
RULE = {
    "id": "A name that no other rule has.",
    "description": "A note for readers of the file.",
    "cites": "The authority for the rule, shown in proofs.",
    "replaces": "The id of a rule in another pack, which this one stands in for.",
    "when": "Conditions that must all hold.",
    "unless": "Conditions that block the rule when all of them hold.",
    "unless_any": "Conditions that block the rule when any one of them holds.",
    "then": "reject, withhold, support, flag, {replace: $a, with: $b}, or a new sentence.",
    "because": "The explanation that readers see. It may use the rule's variables.",
    "examples": "Cases for `veridic rules test`.",
}
REPLACEMENT = {"replace": "What the claim says.", "with": "What it should say."}
EXAMPLE = {
    "claim": "The text to check: one sentence or a whole answer.",
    "question": "The question that it answers.",
    "evidence": "One source or a list of them. Each is a text, or `text` with metadata such as `date` and `status`.",
    "expect": "The verdict of the whole text.",
    "corrected": "The final answer that the check must give.",
    "fires": "The ids of rules that must fire.",
    "silent": "The ids of rules that must not fire.",
    "as_of": "The as-of date for this example.",
    "description": "A note for readers of the file.",
}
