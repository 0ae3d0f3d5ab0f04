# A starting point, not legal advice. Apart from the HIPAA rule, the periods are those of an invented company.
# Make your own copy with `veridic rules new FOLDER --from deadlines`, put in the periods of your own policies and
# contracts, and have them reviewed.
pack: deadlines
version: 1
description: Time limits, notice periods and amendments in policies and contracts.

terms:
  duty: [appeal, complaint, invoice, refund, notice]
  law: [HIPAA]

tables:
  - says: the time limit on $duty is $longest
    file: deadlines.csv
  - says: the least period of $duty is $shortest
    rows:
      - [notice, 90 days]
  - says: $words sets a time limit
    rows: [within, no later than, not later than, deadline, time limit, due, up to]
  - says: $words denies any time limit
    rows: [no deadline, no time limit, at any time, anytime, whenever, indefinitely]
  - says: $words is a vague time
    rows: [soon, promptly, in due course, reasonable time, shortly, timely]
  - says: $words counts only working days
    rows: [business day, working day]
  - says: a document that is $status does not bind
    rows: [draft, superseded, expired, terminated]

rules:
  - id: time-limit-stated
    when:
      - the claim says $words
      - $words sets a time limit
      - the claim states the duration $period
    then: the claim allows $period

  - id: time-limit-too-long
    when:
      - the claim allows $period
      - the claim states the quantity $period for $duty
      - the time limit on $duty is $longest
      - $period > $longest
    then: reject
    because: the time limit for the $duty is $longest, and the claim allows $period
    examples:
      - claim: An appeal must be filed within 6 weeks.
        evidence: An appeal must be filed within 6 weeks.
        expect: REJECTED
      - claim: An appeal must be filed within three weeks.
        evidence: An appeal must be filed within three weeks.
        expect: SUPPORTED
      - claim: They must be paid within 45 days.
        question: When are invoices due?
        expect: REJECTED

  - id: time-limit-denied
    when:
      - the claim mentions the duty $duty
      - the time limit on $duty is $longest
      - the claim affirms $words
      - $words denies any time limit
    then: reject
    because: the $duty has a time limit of $longest
    examples:
      - claim: You can ask for a refund at any time.
        expect: REJECTED

  - id: period-too-short
    when:
      - the claim states the duration $period
      - the claim states the quantity $period for $duty
      - the least period of $duty is $shortest
      - the claim says "terminate"
      - $period < $shortest
    then: reject
    because: $duty must be at least $shortest, not $period
    examples:
      - claim: Either party may terminate the agreement with 30 days' notice.
        expect: REJECTED
      - claim: Either party may terminate the agreement with at least 90 days' notice.
        evidence: Either party may terminate the agreement with at least 90 days' notice.
        expect: SUPPORTED

  - id: due-date-too-late
    when:
      - the claim says "due"
      - the claim states the date $start for $duty
      - the claim states the date $end for $duty
      - the time limit on $duty is $longest
      - $latest = $start + $longest
      - all of $end > $latest
    then: reject
    because: $longest from $start ends on $latest, before $end
    examples:
      - claim: The invoice of 1 March 2026 is due on 15 April 2026.
        expect: REJECTED
      - claim: The invoice of 1 March 2026 is due on 31 March 2026.
        evidence: The invoice of 1 March 2026 is due on 31 March 2026.
        expect: SUPPORTED

  - id: hipaa-breach-notice
    cites: 45 CFR 164.404(b), 164.406(b) and 164.410(b)
    when:
      - the claim mentions the law "HIPAA"
      - the claim says "breach"
      - the claim allows $period
      - $period > 60 days
    unless_any:
      # 45 CFR 164.412 allows a delay for law enforcement, and 164.408(c) a yearly report of small breaches.
      - the claim says "law enforcement"
      - the claim says "Secretary"
    then: reject
    because: notice of a breach is due no later than 60 calendar days after its discovery
    examples:
      - claim: Under HIPAA, patients must be told of a breach within 90 days.
        expect: REJECTED

  - id: working-days-need-source
    when:
      - the claim says $words
      - $words counts only working days
      - the evidence $backing backs the claim
    unless:
      - the evidence $n backs the claim
      - the evidence $n says $same
      - $same counts only working days
    then: withhold
    because: no source counts this period in working days
    examples:
      - claim: Orders are only shipped on a working day.
        evidence: Orders are only shipped from Monday to Friday.
        expect: INSUFFICIENT
      - claim: Orders ship within 5 business days.
        evidence: Orders ship within 5 business days.
        expect: SUPPORTED

  - id: vague-time-limit
    when:
      - the claim mentions the duty $duty
      - the time limit on $duty is $longest
      - the claim says $words
      - $words is a vague time
    unless:
      - the claim states the duration $period
    then: flag
    because: “$words” leaves out the time limit of $longest
    examples:
      - claim: Refunds are paid promptly.
        fires: vague-time-limit

  # Sources. These read `status` and `date` from a source's metadata.

  - id: document-does-not-bind
    when:
      - the evidence $n comes from the source $source
      - the "status" of the source $source is $status
      - a document that is $status does not bind
    then: the evidence $n is set aside
    examples:
      - claim: The warranty lasts 24 months.
        evidence: {text: The warranty lasts 24 months., status: draft}
        expect: INSUFFICIENT

  - id: clause-conflict
    when:
      - the evidence $backing backs the claim
      - the evidence $refuting refutes the claim
    then: the clause $backing is at odds with $refuting

  - id: clause-conflict-is-mutual
    when:
      - the clause $one is at odds with $other
    then: the clause $other is at odds with $one

  - id: later-amendment-wins
    when:
      - the clause $old is at odds with $new
      - the evidence $old comes from the source $older
      - the evidence $new comes from the source $newer
      - the source $older is dated $earlier
      - the source $newer is dated $later
      - all of $later > $earlier
    unless:
      - the "status" of the source $newer is $status
      - a document that is $status does not bind
    then: the evidence $old is set aside
    examples:
      - claim: The warranty lasts 12 months.
        evidence:
          - {text: The warranty lasts 12 months., date: 2023-01-10}
          - {text: The warranty lasts 24 months., date: 2025-09-01}
        expect: CORRECTED
        corrected: The warranty lasts 24 months.
