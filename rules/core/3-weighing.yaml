# What the readings, taken together, say of the claim.
pack: core
version: 1

thresholds:
  conflict: 0.6  # P(contradicted) from which a model's word counts against another source that backs the claim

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

  - id: exact-conflict-between-sources
    when:
      - the reading $r counts for the claim
      - the reading $other counts against the claim by $reason
      - $reason != "contradicted"
    then: the sources disagree

  - id: read-conflict-between-sources
    when:
      - the reading $r counts for the claim
      - the reading $other counts against the claim by "contradicted"
      - the reading $other contradicts the claim at $score
      - the threshold "conflict" is $least
      - $score >= $least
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
