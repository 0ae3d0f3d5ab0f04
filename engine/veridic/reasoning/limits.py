"""What a rule file may ask of the engine. `docs/rules.md` states each limit."""

FILE_BYTES = 20_000_000
TABLE_BYTES = 100_000_000
# A report carries its tables so that it can be replayed, and a batch writes a report for every case.
RECORDED_TABLE_BYTES = 500_000

YAML_DEPTH = 30
# Counted as if every alias were written out, which is what stops a file of nested aliases.
YAML_ALIAS_VALUES = 100_000

CONDITIONS = 50
CONDITION_LENGTH = 1_000
BRACKET_DEPTH = 20

ROUNDS = 1_000
# Combinations of rows tried, for one claim and for the rules that read only tables.
CLAIM_STEPS = 250_000
TABLE_STEPS = 2_000_000
NUMBER_DIGITS = 100

# Deeper trees cannot be written as JSON or drawn.
PROOF_DEPTH = 200
PROOF_SIZE = 50_000
