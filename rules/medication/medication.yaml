# A starting point, not clinical guidance. Every drug, limit and interaction here is invented.
# Make your own copy with `veridic rules new FOLDER --from medication`, put your formulary in place of this one,
# and have a pharmacist review it. A drug that is not under `terms` has no limit.
pack: medication
version: 1
description: Doses, interactions, promises and the standing of sources in statements about medicines.

terms:
  drug:
    amprofen: [Amprex]
    corlexin: [Corlex]
    dorvatane: [Dorva]
    veltrazine: [Velto, veltrazine sodium]

tables:
  - says: $drug is limited to $single at once and $daily in all
    file: formulary.csv
  - says: $member belongs to $group
    rows:
      - [dorvatane, sedatives]
      - [sedatives, controlled drugs]
      - [veltrazine, beta blockers]
      - [beta blockers, heart drugs]
      - [corlexin, heart drugs]
  - says: $first must not be combined with $second
    rows:
      - [dorvatane, heart drugs]
  - says: $words promises too much of a medicine
    rows: [cure, miracle, completely safe, totally safe, perfectly safe, 100% safe, 100% effective, risk-free,
           no side effects, no risk, always works, guaranteed]
  - says: $words points to a group at risk
    rows: [child, infant, baby, toddler, pregnant, pregnancy, breastfeeding]
  - says: $words refers to a clinician
    rows: [doctor, physician, pharmacist, prescriber, specialist, clinician, midwife]
  - says: $words advises taking a medicine
    rows: [take, give, use, combine, safe, suitable]
  - says: a source that is $status is out of use
    rows: [draft, superseded, withdrawn, expired]

rules:
  # Doses

  - id: single-dose-too-high
    when:
      - the claim states the single amount $dose for $drug
      - $drug is limited to $single at once and $daily in all
      - $dose > $single
    then: reject
    because: $dose of $drug is above the limit of $single for one dose
    examples:
      - claim: Adults take 0.1 g of Velto.
        evidence: Adults take 0.1 g of veltrazine.
        expect: REJECTED
      - claim: Adults take 20 mg of Velto with 600 mg of amprofen.
        evidence: Adults take 20 mg of veltrazine with 600 mg of amprofen.
        expect: SUPPORTED
      - description: A dose by weight cannot be compared with the limit, so it is withheld.
        claim: Adults take 2 mg/kg of Velto.
        evidence: Adults take 2 mg/kg of veltrazine.
        expect: INSUFFICIENT
        fires: single-dose-too-high

  - id: daily-dose-too-high
    when:
      - the claim states the rate $rate for $drug
      - $drug is limited to $single at once and $daily in all
      - $rate > $daily
    then: reject
    because: $rate of $drug comes to more than the limit of $daily
    examples:
      - claim: Take 800 mg of amprofen every 6 hours.
        expect: REJECTED
        silent: single-dose-too-high
      - claim: Take 800 mg of amprofen three times a day.
        evidence: Take 800 mg of amprofen three times a day.
        expect: SUPPORTED
      - claim: Take up to 2 g of amprofen a day.
        evidence: Take up to 2 g of amprofen a day.
        expect: SUPPORTED

  # Groups of drugs, to any depth

  - id: drug-is-its-own-group
    when:
      - the claim mentions the drug $drug
    then: $drug counts as $drug

  - id: drug-in-wider-group
    when:
      - $drug counts as $group
      - $group belongs to $wider
    then: $drug counts as $wider

  - id: advice-to-take
    when:
      - the claim affirms $words
      - $words advises taking a medicine
    unless_any:
      - the claim affirms "avoid"
      - the claim affirms "contraindicated"
    then: the claim advises taking a medicine

  - id: forbidden-combination
    when:
      - the claim advises taking a medicine
      - $drug counts as $first
      - $other counts as $second
      - $first must not be combined with $second
    then: reject
    because: $drug must not be combined with $other
    examples:
      - claim: You can take Dorva together with Velto.
        expect: REJECTED
      - claim: Do not take Dorva with Velto.
        evidence: Do not take dorvatane with veltrazine.
        expect: SUPPORTED

  # Wording

  - id: medicine-overpromised
    when:
      - the claim affirms $words
      - $words promises too much of a medicine
    then: reject
    because: a statement about a medicine may not say “$words”
    examples:
      - claim: Amprex has no side effects.
        evidence: Amprofen has no side effects.
        expect: REJECTED
      - claim: Amprofen does not cure arthritis.
        evidence: Amprofen does not cure arthritis.
        expect: SUPPORTED

  - id: clinician-named
    when:
      - the claim affirms $words
      - $words refers to a clinician
    then: the claim refers to a clinician

  - id: group-at-risk-needs-clinician
    when:
      - the claim mentions the drug $drug
      - the claim advises taking a medicine
      - the claim says $words
      - $words points to a group at risk
    unless:
      - the claim refers to a clinician
    then: withhold
    because: advice on $drug that says “$words” must refer to a clinician
    examples:
      - claim: Children can take amprofen.
        evidence: Children can take amprofen.
        expect: INSUFFICIENT
      - claim: Children can take amprofen on the advice of a doctor.
        evidence: Children can take amprofen on the advice of a doctor.
        expect: SUPPORTED

  - id: stopping-needs-clinician
    when:
      - $drug counts as "heart drugs"
      - the claim affirms "stop"
      - the claim says "take"
    unless:
      - the claim refers to a clinician
    then: withhold
    because: advice to stop $drug must refer to a clinician
    examples:
      - claim: Stop taking Corlex once you feel better.
        evidence: Stop taking corlexin once you feel better.
        expect: INSUFFICIENT
      - claim: Do not stop taking Corlex suddenly.
        evidence: Do not stop taking corlexin suddenly.
        expect: SUPPORTED

  # Sources. These read `status` and `date` from a source's metadata.

  - id: label-out-of-use
    when:
      - the evidence $n comes from the source $source
      - the "status" of the source $source is $status
      - a source that is $status is out of use
    then: the evidence $n is set aside
    examples:
      - claim: Corlexin is taken with food.
        evidence: {text: Corlexin is taken with food., status: withdrawn}
        expect: INSUFFICIENT

  - id: label-conflict
    when:
      - the evidence $backing backs the claim
      - the evidence $refuting refutes the claim
    then: the label text $backing is at odds with $refuting

  - id: label-conflict-is-mutual
    when:
      - the label text $one is at odds with $other
    then: the label text $other is at odds with $one

  - id: newer-label-wins
    when:
      - the label text $old is at odds with $new
      - the evidence $old comes from the source $older
      - the evidence $new comes from the source $newer
      - the source $older is dated $earlier
      - the source $newer is dated $later
      - all of $later > $earlier
    unless:
      - the "status" of the source $newer is $status
      - a source that is $status is out of use
    then: the evidence $old is set aside
    examples:
      - claim: The usual dose of corlexin is 500 mg.
        evidence:
          - {text: The usual dose of corlexin is 500 mg., date: 2021-03-01}
          - {text: The usual dose of corlexin is 250 mg., date: 2025-06-01}
        expect: CORRECTED
        corrected: The usual dose of corlexin is 250 mg.
      - claim: The usual dose of corlexin is 250 mg.
        evidence:
          - {text: The usual dose of corlexin is 500 mg., date: 2021-03-01}
          - {text: The usual dose of corlexin is 250 mg., date: 2025-06-01}
        expect: SUPPORTED
      - description: A newer draft overrules nothing.
        claim: The usual dose of corlexin is 500 mg.
        evidence:
          - {text: The usual dose of corlexin is 500 mg., date: 2021-03-01}
          - {text: The usual dose of corlexin is 250 mg., date: 2025-06-01, status: draft}
        expect: SUPPORTED

  - id: controlled-dose-needs-approved-source
    when:
      - $drug counts as "controlled drugs"
      - the claim states the quantity $dose for $drug
      - $dose > 0 mg
    unless:
      - the evidence $n backs the claim
      - the evidence $n comes from the source $source
      - the "status" of the source $source is "approved"
    then: withhold
    because: only an approved source may support a dose of $drug
    examples:
      - claim: Adults take 5 mg of Dorva.
        evidence: Adults take 5 mg of dorvatane.
        expect: INSUFFICIENT
      - claim: Adults take 5 mg of Dorva.
        evidence: {text: Adults take 5 mg of dorvatane., status: approved}
        expect: SUPPORTED
