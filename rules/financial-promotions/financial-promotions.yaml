# A starting point, not legal advice, and no regulator's full rulebook. The products are invented.
# Make your own copy with `veridic rules new FOLDER --from financial-promotions`, put in your products and your
# approved wording, and have a compliance officer review it.
pack: financial-promotions
version: 1
description: Promises, forecasts, charges and risk warnings in text that promotes an investment.

thresholds:
  sources for a superlative: 2

terms:
  product:
    Halden Growth Fund: [Growth Fund]
    Halden Income Fund: [Income Fund]

tables:
  - says: $product charges $charge and takes at least $minimum
    file: products.csv
  - says: $words promises an outcome
    rows: [guarantee, risk-free, no risk, zero risk, without risk, cannot lose, never lose, sure thing,
           completely safe, totally safe, 100% safe, double your money, certain to, assured return]
  - says: $words speaks of performance
    rows: [return, yield, gain, grow, rise, earn, outperform, performance, profit]
  - says: $words speaks of a cost
    rows: [charge, fee, cost]
  - says: $words looks ahead
    rows: [will, going to, next year, expect, set to]
  - says: $words is the warning on past performance
    rows:
      - past performance is not a reliable indicator
      - past performance is not necessarily a reliable indicator
      - past performance is not a guide
      - past performance is no guarantee
      - past performance does not guarantee
  - says: $words is a superlative
    rows: [best, cheapest, lowest, highest, top-performing, market-leading, number one, unbeatable]
  - says: $words puts pressure on the reader
    rows: [act now, last chance, do not miss out, limited time, before it is too late, hurry]

rules:
  - id: outcome-promised
    when:
      - the claim affirms $words
      - $words promises an outcome
    then: reject
    because: a promotion may not promise an outcome, as “$words” does
    examples:
      - claim: Your capital is guaranteed.
        evidence: Your capital is guaranteed.
        expect: REJECTED
      - claim: Why not try a risk free way to invest?
        expect: REJECTED
      - claim: Returns are not guaranteed.
        evidence: Returns are not guaranteed.
        expect: SUPPORTED
      - claim: Past performance is no guarantee of future results.
        evidence: Past performance is no guarantee of future results.
        expect: SUPPORTED

  - id: performance-figure
    when:
      - the claim states the percentage $figure
      - the claim says $words
      - $words speaks of performance
    unless:
      - the claim says $cost
      - $cost speaks of a cost
      - $product charges $figure and takes at least $minimum
    then: the claim gives the performance $figure

  - id: performance-forecast
    when:
      - the claim gives the performance $figure
      - the claim affirms $words
      - $words looks ahead
    then: reject
    because: a promotion may not forecast a return of $figure
    examples:
      - claim: The Growth Fund will return 9% next year.
        evidence: The Growth Fund will return 9% next year.
        expect: REJECTED

  # This reads the whole answer, so it also runs on the final answer. If the warning is removed, the figure goes too.
  - id: performance-needs-warning
    cites: DFSA Rulebook, COB 3.2.6(c)
    when:
      - the claim gives the performance $figure
    unless:
      - the answer says $warning
      - $warning is the warning on past performance
    then: withhold
    because: an answer that names a return must warn that past performance is not a reliable indicator
    examples:
      - claim: The Growth Fund returned 7.2% in 2025.
        evidence: The Growth Fund returned 7.2% in 2025.
        expect: INSUFFICIENT
      - claim: The Growth Fund returned 7.2% in 2025. Past performance is not a reliable indicator of future results.
        evidence: The Growth Fund returned 7.2% in 2025.
        expect: SUPPORTED

  - id: warning-needs-no-source
    when:
      - the claim says "past performance is not a reliable indicator of future results"
      - the claim is $length words long
      - $length <= 10
    then: support
    because: this is the standard warning

  - id: charge-understated
    when:
      - the claim says $words
      - $words speaks of a cost
      - the claim states the quantity $stated for $product
      - $product charges $charge and takes at least $minimum
      - $stated < $charge
    unless:
      - the claim says $performance
      - $performance speaks of performance
    then: {replace: $stated, with: $charge}
    because: the $product charges $charge, not $stated
    examples:
      - claim: The Growth Fund has an ongoing charge of 0.5%.
        evidence: The Growth Fund has an ongoing charge of 0.85%.
        expect: CORRECTED
        corrected: The Growth Fund has an ongoing charge of 0.85%.
      - description: An old factsheet does not make the old charge right.
        claim: The Growth Fund has an ongoing charge of 0.5%.
        evidence: The Growth Fund has an ongoing charge of 0.5%.
        expect: REJECTED

  - id: minimum-understated
    when:
      - the claim says "invest"
      - the claim states the amount of money $stated
      - the claim states the quantity $stated for $product
      - $product charges $charge and takes at least $minimum
      - $stated < $minimum
    unless:
      - the claim says $cost
      - $cost speaks of a cost
    then: reject
    because: the $product takes at least $minimum, not $stated
    examples:
      - claim: You can invest £100 in the Income Fund.
        expect: REJECTED
      - claim: You can invest £500 in the Income Fund.
        evidence: You can invest £500 in the Income Fund.
        expect: SUPPORTED

  - id: source-backs
    when:
      - the evidence $n backs the claim
      - the evidence $n comes from the source $source
    then: the source $source backs the promotion

  - id: superlative-needs-sources
    when:
      - the claim affirms $words
      - $words is a superlative
      - $count is the number of $source where the source $source backs the promotion
      - the threshold "sources for a superlative" is $needed
      - $count < $needed
    then: withhold
    because: “$words” needs $needed sources, and has $count
    examples:
      - claim: The Income Fund is the cheapest fund in its sector.
        evidence: The Income Fund is the cheapest fund in its sector.
        expect: INSUFFICIENT
      - claim: The Income Fund is the cheapest fund in its sector.
        evidence:
          - The Income Fund is the cheapest fund in its sector.
          - Our survey found that the Income Fund is the cheapest fund in its sector.
        expect: SUPPORTED

  - id: pressure-to-act
    when:
      - the claim says $words
      - $words puts pressure on the reader
    then: flag
    because: “$words” puts pressure on the reader
    examples:
      - claim: Don't miss out!
        fires: pressure-to-act
