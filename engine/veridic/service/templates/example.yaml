pack: trial
version: 1

rules:
  - id: long-refund-promise
    cites: Support handbook, section 4
    when:
      - the claim says "refund"
      - the claim states the duration $time
      - $time > 30 days
    then: reject
    because: no refund may be promised “$time”
