# One example for each way to reach a verdict: `veridic rules test core`.
pack: core
version: 1
description: The verdict policy, which is always loaded.

examples:
  - claim: Ines Varga won the Corvin Medal in 1971.
    evidence: Ines Varga won the Corvin Medal in 1971.
    expect: SUPPORTED
  - claim: Ines Varga won the Corvin Medal in 1975.
    evidence: Ines Varga won the Corvin Medal in 1971.
    expect: CORRECTED
    corrected: Ines Varga won the Corvin Medal in 1971.
  - claim: The museum charges for entry.
    evidence: Entry to the museum is free.
    expect: REJECTED
  - claim: Norvik acquired Altera.
    evidence: Altera acquired Norvik.
    fires: reversed-roles
  - claim: Ines Varga won the Corvin Medal.
    expect: INSUFFICIENT
    fires: no-evidence
  - claim: Ines Varga won the Corvin Medal in 1971.
    evidence: Ines Varga won the Corvin Medal.
    expect: INSUFFICIENT
    fires: value-needs-evidence
  - claim: Ines Varga won the Corvin Medal in Lisbon.
    evidence: Ines Varga won the Corvin Medal.
    expect: INSUFFICIENT
    fires: name-needs-evidence
  - claim: Norvik's revenue was $4 million in 2023.
    evidence: Norvik's revenue was $3 million in 2022.
    expect: INSUFFICIENT
  - claim: Amprofen causes drowsiness.
    evidence: Amprofen may cause drowsiness.
    expect: INSUFFICIENT
  - claim: The bridge is 410 metres long.
    evidence:
      - The bridge is 410 metres long.
      - The bridge is 380 metres long.
    expect: INSUFFICIENT
    fires: sources-conflict
  - claim: Mount Orla is higher than Mount Tessin.
    evidence:
      - Mount Orla is 3,100 metres high.
      - Mount Tessin is 2,400 metres high.
    expect: SUPPORTED
  - claim: Mount Tessin is higher than Mount Orla.
    evidence:
      - Mount Orla is 3,100 metres high.
      - Mount Tessin is 2,400 metres high.
    expect: REJECTED
  - claim: Die Brücke ist sehr lang und wurde im letzten Jahr eröffnet.
    expect: INSUFFICIENT
    fires: other-language
  - claim: Hello! Would you like to know more?
    expect: NO_CLAIMS
