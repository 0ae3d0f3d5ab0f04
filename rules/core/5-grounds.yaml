# Which evidence and which probabilities a report shows beside the verdict.
pack: core
version: 1

rules:
  - id: cite-support
    when:
      - the reading $r counts for the claim
    then: the reading $r is cited

  - id: cite-refutation
    when:
      - the reading $r counts against the claim by $reason
    unless:
      - the verdict is "SUPPORTED" because $why
    then: the reading $r is cited

  - id: cite-dispute
    when:
      - the sources disagree
      - the reading $r disputes the claim
    then: the reading $r is cited

  - id: cite-nearest
    when:
      - the reading $r is relevant
    unless_any:
      - the reading $other is nearer than the reading $r
      - the reading $backer counts for the claim
      - the reading $refuter counts against the claim by $reason
    then: the reading $r is cited

  - id: cite-reading
    when:
      - the reading $r is cited
      - the reading $r rests on the evidence $n
    then: the evidence $n is cited

  - id: cite-comparison
    when:
      - the evidence $n measures $thing at $value
    then: the evidence $n is cited

  - id: odds-of-exact-support
    when:
      - the verdict is "SUPPORTED" because $reason
      - $reason != "evidence"
    then: the odds of the claim are "1" for and "0" against

  - id: odds-of-exact-refutation
    when:
      - the comparison is "false"
    then: the odds of the claim are "0" for and "1" against

  - id: odds-of-conflicting-value
    when:
      - the claim is refuted by $reason
      - the reading $r has the $kind $found against $stated
      - the reading $r fits $found in place of $stated at $score
    then: the odds of the claim are "0" for and $score against
