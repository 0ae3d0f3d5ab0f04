# What the readings, taken together, say of the claim.
pack: core
version: 1

thresholds:
  # For a model's word alone to count against another source that backs the claim:
  conflict: 0.97            # its own score for a contradiction
  conflict relevance: 0.55  # and the relevance of that reading

rules:
  - id: counts-for
    when:
      - the reading $r backs the claim
    unless:
      - the reading $r is set aside
    then: the reading $r counts for the claim

  - id: counts-against
    when:
      - the reading $r refutes the claim by $reason
    unless:
      - the reading $r is set aside
    then: the reading $r counts against the claim by $reason

  - id: disputes-exactly
    when:
      - the reading $r counts against the claim by $reason
      - $reason != "contradicted"
    then: the reading $r disputes the claim

  - id: disputes-by-model
    when:
      - the reading $r is denied at $score
      - the threshold "conflict" is $least
      - $score >= $least
      - the reading $r is relevant at $relevance
      - the threshold "conflict relevance" is $near
      - $relevance >= $near
      - the reading $r quotes $quote from $source
    unless_any:
      - the reading $r backs the claim
      - the reading $r is not about $subject
      - the reading $r does not name $name
      - the reading $r gives the $kind $found in place of $stated
      - the reading $r is set aside
    then: the reading $r disputes the claim

  - id: conflict-between-sources
    when:
      - the reading $r counts for the claim
      - the reading $other disputes the claim
    then: the sources disagree

  # A comparison is worked out from its two values, which outrank a model's reading.

  - id: comparison-holds
    when:
      - the claim ranks $higher above $lower
      - the evidence $n measures $higher at $high
      - the evidence $m measures $lower at $low
      - all of $high > $low
    unless_any:
      - the evidence $n is set aside
      - the evidence $m is set aside
    then: the comparison is "true"
    because: the sources give $high for $higher and $low for $lower

  - id: comparison-fails
    when:
      - the claim ranks $higher above $lower
      - the evidence $n measures $higher at $high
      - the evidence $m measures $lower at $low
      - all of $high < $low
    unless_any:
      - the evidence $n is set aside
      - the evidence $m is set aside
    then: the comparison is "false"
    because: the sources give $high for $higher and $low for $lower, which is the other way round

  - id: refuted-by-comparison
    when:
      - the comparison is "false"
    then: the claim is refuted by "comparison_fails"

  - id: refuted-by-reading
    when:
      - the reading $r counts against the claim by $reason
    unless_any:
      - the reading $other counts for the claim
      - the comparison is "true"
    then: the claim is refuted by $reason

  - id: established-by-comparison
    when:
      - the comparison is "true"
    then: the claim is established by "comparison_holds"

  - id: established-by-reading
    when:
      - the reading $r counts for the claim
    unless_any:
      - the sources disagree
      - the claim ranks $higher above $lower
    then: the claim is established by "evidence"
    because: the evidence establishes this

  - id: established-by-rule
    when:
      - the rule $id supports the claim
    unless:
      - the reading $r counts against the claim by $reason
    then: the claim is established by "rule"

  - id: correct-conflicting-value
    when:
      - the reading $r has the $kind $found against $stated
      - the claim is refuted by $reason
    unless:
      - the reading $r is set aside
    then: {replace: $stated, with: $found}
