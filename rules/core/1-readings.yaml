# What each reading of the evidence comes to. A reading is one look at the claim beside a few sentences of one
# source, or of two sources that a name links.
pack: core
version: 1
description: The verdict policy. It is always loaded.

thresholds:
  support: 0.6        # P(supported) from which a reading backs the claim
  contradiction: 0.5  # P(contradicted) from which it refutes the claim
  relevance: 0.5      # below this a contradiction does not count, and the reading is not cited
  entailment: 0.05    # the verifier's own score, below which no calibration makes a reading count
  same subject: 0.85  # P(supported) needed when the evidence seems to be about something else
  same name: 0.65     # and when it lacks one of the claim's names
  fit: 0.6            # how well the evidence's value must fit the claim for the two to describe the same thing

open:
  the evidence $n is set aside: Derive this to keep a sentence of evidence from counting toward the verdict.

rules:
  - id: reading-set-aside
    when:
      - the reading $r rests on the evidence $n
      - the evidence $n is set aside
    then: the reading $r is set aside

  - id: reading-relevant
    when:
      - the reading $r is relevant at $score
      - the threshold "relevance" is $least
      - $score >= $least
    then: the reading $r is relevant

  # Gaps. Names and subjects are often put in other words, so a confident reading passes over these two.

  - id: other-subject
    when:
      - the reading $r is not about $subject
      - the reading $r supports the claim at $score
      - the threshold "same subject" is $least
      - $score < $least
    then: the reading $r falls short by "other_subject"
    because: the nearest evidence is not about $subject

  - id: name-needs-evidence
    when:
      - the reading $r does not name $name
      - the reading $r supports the claim at $score
      - the threshold "same name" is $least
      - $score < $least
    then: the reading $r falls short by "name_not_in_evidence"
    because: the evidence does not mention $name

  # No confidence makes up for these.

  - id: value-needs-evidence
    when:
      - the reading $r has nothing for $stated
    then: the reading $r falls short by "value_not_in_evidence"
    because: the evidence does not establish $stated

  - id: qualifier-must-stay
    when:
      - the reading $r only says $qualifier
    then: the reading $r falls short by "qualifier_dropped"
    because: the source qualifies this with “$qualifier”, and the claim does not

  - id: shared-words-are-not-enough
    when:
      - the reading $r is entailed at $score
      - the threshold "entailment" is $least
      - $score < $least
    then: the reading $r falls short by "weak_evidence"
    because: the nearest evidence does not establish this

  # Contradictions. Two values conflict only when they describe the same thing.

  - id: values-conflict
    when:
      - the reading $r gives the $kind $found in place of $stated
      - the reading $r fits $found in place of $stated at $score
      - the threshold "fit" is $least
      - $score >= $least
    unless:
      - the reading $r is not about $subject
    then: the reading $r has the $kind $found against $stated

  - id: conflicting-value
    when:
      - the reading $r has the $kind $found against $stated
      - a conflicting $kind is called $reason
      - the reading $r quotes $quote from $source
    then: the reading $r refutes the claim by $reason
    because: the source has “$found”, not “$stated”

  - id: reversed-roles
    when:
      - the reading $r reverses the roles of $first and $second
      - the reading $r quotes $quote from $source
    then: the reading $r refutes the claim by "roles_reversed"
    because: the source has $first and $second the other way round

  - id: model-contradicts
    when:
      - the reading $r contradicts the claim at $score
      - the threshold "contradiction" is $least
      - $score >= $least
    then: the reading $r reads as a contradiction

  - id: relevant-contradiction
    when:
      - the reading $r reads as a contradiction
      - the reading $r is relevant
      - the reading $r quotes $quote from $source
    unless_any:
      - the reading $r is not about $subject
      - the reading $r does not name $name
      - the reading $r only says $qualifier
      # Unequal figures read as a contradiction even when they measure different things.
      - the reading $r gives the $kind $found in place of $stated
    then: the reading $r refutes the claim by "contradicted"
    because: the evidence contradicts this

  # Support.

  - id: model-supports
    when:
      - the reading $r supports the claim at $score
      - the threshold "support" is $least
      - $score >= $least
    then: the reading $r reads as support

  - id: reading-backs
    when:
      - the reading $r reads as support
      - the reading $r quotes $quote from $source
    unless_any:
      - the reading $r falls short by $gap
      - the reading $r refutes the claim by $reason
    then: the reading $r backs the claim

  # For packs on the authority, the age or the number of sources. These hold whether or not a source is set aside.

  - id: evidence-backs
    when:
      - the reading $r backs the claim
      - the reading $r rests on the evidence $n
    then: the evidence $n backs the claim

  - id: evidence-refutes
    when:
      - the reading $r refutes the claim by $reason
      - the reading $r rests on the evidence $n
    then: the evidence $n refutes the claim

tables:
  - says: a conflicting $kind is called $reason
    rows:
      - [quantity, quantity_conflict]
      - [date, date_conflict]
      - [name, name_conflict]
      - [polarity, negation_conflict]
