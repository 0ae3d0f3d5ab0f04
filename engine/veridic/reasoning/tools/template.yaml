# A Veridic rule pack. Lines that start with # are notes, which you can delete.
#
#   veridic rules check FILE                  finds mistakes in this file
#   veridic rules test FILE                   runs its examples
#   veridic facts "some text" --rules FILE    prints sentences to paste under `when`
#   veridic check answer.txt --rules FILE     uses it
#
# Indent with spaces. Put a line in single quotes if it starts with a double quote, or holds ": " or " #".

pack: NAME
version: 1

# Kinds of things, each with its names and their synonyms.
# The kind `product` brings the sentence: the claim mentions the product $x
terms:
  product:
    Aster kettle: [Aster]
    Birch toaster: [Birch]

# Each row becomes a sentence. In place of `rows`, `file: warranties.csv` reads a CSV file from this folder,
# with a heading for each variable.
tables:
  - says: the warranty on $product lasts $period
    rows:
      - [Aster kettle, 2 years]
      - [Birch toaster, 12 months]

rules:
  - id: warranty-too-long
    cites: Terms of sale, section 4
    # All of these must hold, in any order. A $variable has one value throughout the rule.
    when:
      - the claim says "warranty"
      - the claim states the quantity $stated for $product
      - the warranty on $product lasts $period
      - $stated > $period
    # The rule is blocked when all of these hold. Use `unless_any` if one is enough.
    unless:
      - the claim affirms "extended"
    # reject, withhold, support, flag, {replace: $stated, with: $period}, or a sentence for other rules to use.
    then: reject
    because: the warranty on the $product lasts $period, not $stated
    # Give one example that the rule must catch, and one that it must let through.
    examples:
      - claim: The Birch has a warranty of 3 years.
        expect: REJECTED
      - claim: The Aster kettle has a warranty of 2 years.
        evidence: The Aster kettle has a warranty of 2 years.
        expect: SUPPORTED
