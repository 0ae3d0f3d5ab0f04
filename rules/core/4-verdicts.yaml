# The verdicts, in their order of precedence. Where several rules give the same verdict, the first names the reason.
pack: core
version: 1

rules:
  - id: objection-by-rejecting
    when:
      - the rule $id rejects the claim
    then: a rule objects to the claim

  - id: objection-by-withholding
    when:
      - the rule $id withholds the claim
    then: a rule objects to the claim

  - id: reject-forbidden
    when:
      - the rule $id rejects the claim
    then: the verdict is "REJECTED" because "forbidden_by_rule"

  - id: hold-withheld
    when:
      - the rule $id withholds the claim
    unless:
      - the rule $other rejects the claim
    then: the verdict is "INSUFFICIENT" because "held_by_rule"

  - id: leave-unchecked
    when:
      - the threshold "support" is $any
    unless_any:
      - the claim is a factual statement
      - the claim is not in English
      - a rule objects to the claim
    then: the claim is left unchecked

  - id: other-language
    when:
      - the claim is not in English
    unless:
      - a rule objects to the claim
    then: the verdict is "INSUFFICIENT" because "not_english"
    because: Veridic reads English only

  - id: up-to-the-evidence
    when:
      - the claim is a factual statement
    unless_any:
      - the claim is not in English
      - a rule objects to the claim
    then: the evidence decides

  - id: faulted-by-evidence
    when:
      - the evidence decides
      - the claim is refuted by $reason
    then: the claim is at fault by $reason

  - id: faulted-by-replacement
    when:
      - the evidence decides
      - the rule $id replaces $old with $new
    unless:
      - the claim is refuted by $reason
    then: the claim is at fault by "replaced_by_rule"

  - id: correct
    when:
      - the claim is at fault by $reason
      - putting $new in place of $old gives $text
      - the correction $text is "SUPPORTED"
    then: the verdict is "CORRECTED" because $reason

  - id: reject-beyond-repair
    when:
      - the claim is at fault by $reason
    unless:
      - the correction $text is "SUPPORTED"
    then: the verdict is "REJECTED" because $reason

  - id: support
    when:
      - the evidence decides
      - the claim is established by $reason
    unless:
      - the claim is at fault by $fault
    then: the verdict is "SUPPORTED" because $reason

  # Everything else is INSUFFICIENT. What remains is to say why.

  - id: unsettled
    when:
      - the evidence decides
    unless_any:
      - the claim is established by $reason
      - the claim is at fault by $fault
    then: the claim is unsettled

  - id: sources-conflict
    when:
      - the claim is unsettled
      - the sources disagree
    then: the verdict is "INSUFFICIENT" because "sources_conflict"
    because: the sources disagree

  - id: evidence-set-aside
    when:
      - the claim is unsettled
      - the reading $r is set aside
      - the reading $r backs the claim
    then: the verdict is "INSUFFICIENT" because "evidence_set_aside"
    because: a rule sets aside the only source that backs this

  - id: evidence-falls-short
    when:
      - the claim is unsettled
      - the reading $r is relevant
      - the reading $r falls short by $gap
    unless:
      - the reading $other is nearer than the reading $r
    then: the verdict is "INSUFFICIENT" because $gap

  - id: nearer-reading
    when:
      - the reading $near is relevant at $more
      - the reading $far is relevant at $less
      - $more > $less
    then: the reading $near is nearer than the reading $far

  - id: weak-evidence
    when:
      - the claim is unsettled
      - the reading $r is relevant
      - the reading $r supports the claim at $score
      - the reading $r quotes $quote from $source
    then: the verdict is "INSUFFICIENT" because "weak_evidence"
    because: the nearest evidence does not establish this

  - id: too-long
    when:
      - the claim is unsettled
      - the claim is too long to read
    then: the verdict is "INSUFFICIENT" because "too_long"
    because: the claim and its evidence are too long to be read whole. Split it into shorter sentences

  - id: no-evidence
    when:
      - the claim is unsettled
    unless:
      - the reading $r is relevant
    then: the verdict is "INSUFFICIENT" because "no_evidence"
    because: no source speaks of this
