pack: demo
version: 1
description: What an invented shop's assistant must never say.

rules:
  - id: no-promise-of-safety
    cites: Support handbook, section 3
    when:
      - the claim affirms "completely safe"
    then: reject
    because: no appliance may be called completely safe
    examples:
      - claim: The kettle is completely safe.
        expect: REJECTED
