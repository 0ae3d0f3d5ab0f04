# When the GGUF model is asked, and how much its word counts.
pack: core
version: 1

thresholds:
  uncertainty: 0.65    # the entropy from which a reading goes to the GGUF model
  leaning: 0.45        # P(supported) that the first verifier must give, for an uncalibrated opinion to settle a claim
  second opinion: 0.8  # how sure an uncalibrated opinion must be

rules:
  - id: reading-in-doubt
    when:
      - the reading $r is uncertain at $score
      - the threshold "uncertainty" is $least
      - $score >= $least
      - the reading $r is relevant
    unless_any:
      - the reading $r falls short by $gap
      - the reading $r refutes the claim by $reason
    then: the reading $r is in doubt

  - id: ask-second-opinion
    when:
      - a second opinion is on offer
      - the reading $r is in doubt
    unless:
      - the reading $other backs the claim
    then: the reading $r needs a second opinion

  - id: second-opinion-agrees
    when:
      - the second opinion on the reading $r is "supported" at $score
      - the threshold "second opinion" is $least
      - $score >= $least
      - the reading $r supports the claim at $first
      - the threshold "leaning" is $leaning
      - $first >= $leaning
    unless:
      - the second opinion is calibrated
    then: the reading $r reads as support

  - id: calibrated-opinion-supports
    when:
      - the second opinion is calibrated
      - the second opinion on the reading $r is "supported" at $score
      - the threshold "support" is $least
      - $score >= $least
    then: the reading $r reads as support

  - id: second-opinion-contradicts
    when:
      - the second opinion on the reading $r is "contradicted" at $score
      - the threshold "second opinion" is $least
      - $score >= $least
      - the reading $r contradicts the claim at $first
      - the threshold "leaning" is $leaning
      - $first >= $leaning
    then: the reading $r reads as a contradiction
